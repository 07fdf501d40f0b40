/**
 * Every message that the front end words itself passes through here, whole and with named
 * fields, under the names that gettext's tools look for.
 */

type Fields = Record<string, string | number>;

const FIELD = /\{(\w+)\}/g;

/** `_("Show {name}’s hand", { name })` */
export const _ = (message: string, fields: Fields = {}): string =>
  message.replace(FIELD, (field, name) => String(fields[name] ?? field));

/** The message that suits `count`, which is also the field `{count}`. */
export const ngettext = (one: string, many: string, count: number, fields: Fields = {}): string =>
  _(count === 1 ? one : many, { count, ...fields });

/** Marks a message in a table that is built once. `_` translates it where it is used. */
export const N_ = (message: string): string => message;

/** Puts elements in the fields that `_` left open: `marked(_("{size} in the pile"), { size })`. */
export const marked = (message: string, fields: Record<string, Node>): (Node | string)[] =>
  message.split(FIELD).map((piece, index) => (index % 2 ? (fields[piece] ?? "") : piece));
