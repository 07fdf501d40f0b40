/**
 * Translates the messages that the front end words itself. Each is a whole sentence with named
 * fields, and the functions have the names that gettext's tools look for.
 */

import type { Messages } from "../messages";

type Fields = Record<string, string | number>;

const FIELD = /\{(\w+)\}/g;

let catalogue: Messages = { language: "en", languages: {}, plurals: [], translations: {} };

/** Sets the language of all that is drawn from now on, from the translations that Python sent. */
export function speak(messages: Messages): void {
  catalogue = messages;
}

/** The current language and its translations. */
export const spoken = (): Messages => catalogue;

const filled = (message: string, fields: Fields): string =>
  message.replace(FIELD, (field, name) => String(fields[name] ?? field));

/** Translates a message and fills in its fields: `_("Show {name}’s hand", { name })`. */
export const _ = (message: string, fields: Fields = {}): string =>
  filled(catalogue.translations[message]?.[0] ?? message, fields);

/** Translates the singular or the plural, as `count` needs. It also fills the field `{count}`. */
export function ngettext(one: string, many: string, count: number, fields: Fields = {}): string {
  // The table has the forms of 0 to 199, and larger counts follow their last two digits.
  const listed = count < 100 ? count : 100 + (count % 100);
  const form = catalogue.plurals[listed] ?? 0;
  const message = catalogue.translations[one]?.[form] ?? (count === 1 ? one : many);
  return filled(message, { count, ...fields });
}

/** Picks one form of a word whose translation lists several, as "dois|f=duas" does. */
export function formOf(word: string, form = ""): string {
  const [plain = "", ...others] = word.split("|");
  const prefix = `${form}=`;
  const found = others.find((other) => other.startsWith(prefix));
  return found ? found.slice(prefix.length) : plain;
}

/** Marks a message for the catalogue without translating it. `_` does that where it is used. */
export const N_ = (message: string): string => message;

/** Puts elements in the fields that `_` left open: `marked(_("{size} in the pile"), { size })`. */
export const marked = (message: string, fields: Record<string, Node>): (Node | string)[] =>
  // Split by a pattern with a group, the pieces are text and field names by turns.
  message.split(FIELD).map((piece, index) => (index % 2 ? (fields[piece] ?? "") : piece));
