/**
 * Every message that the front end words itself passes through here, whole and with named
 * fields, under the names that gettext's tools look for.
 */

import type { Messages } from "../messages";

type Fields = Record<string, string | number>;

const FIELD = /\{(\w+)\}/g;

let catalogue: Messages = { language: "en", languages: {}, plurals: [], translations: {} };

/** Words all that is drawn from now on in the language that the kernel or the room sent. */
export function speak(messages: Messages): void {
  catalogue = messages;
}

export const spoken = (): Messages => catalogue;

const filled = (message: string, fields: Fields): string =>
  message.replace(FIELD, (field, name) => String(fields[name] ?? field));

/** `_("Show {name}’s hand", { name })` */
export const _ = (message: string, fields: Fields = {}): string =>
  filled(catalogue.translations[message]?.[0] ?? message, fields);

/** The message that suits `count`, which is also the field `{count}`. */
export function ngettext(one: string, many: string, count: number, fields: Fields = {}): string {
  const form = catalogue.plurals[count < 100 ? count : 100 + (count % 100)] ?? 0;
  const message = catalogue.translations[one]?.[form] ?? (count === 1 ? one : many);
  return filled(message, { count, ...fields });
}

/** One form of a word whose translation lists several, as "dois|f=duas" does. */
export function formOf(word: string, form = ""): string {
  const [plain = "", ...others] = word.split("|");
  return others.find((other) => other.startsWith(`${form}=`))?.slice(form.length + 1) ?? plain;
}

/** Marks a message in a table that is built once. `_` translates it where it is used. */
export const N_ = (message: string): string => message;

/** Puts elements in the fields that `_` left open: `marked(_("{size} in the pile"), { size })`. */
export const marked = (message: string, fields: Record<string, Node>): (Node | string)[] =>
  message.split(FIELD).map((piece, index) => (index % 2 ? (fields[piece] ?? "") : piece));
