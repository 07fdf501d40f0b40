/** Shows a player's name, shortened where room is tight so that it still differs from others. */

import { type Child, h } from "./dom";

/** The number of letters that even the narrowest button shows. */
const ALWAYS_SHOWN = 3;
/** The fields that `withWholeNames` leaves alone: a name by itself, and a traceback. */
const VERBATIM = ["name", "detail"];

type Named = { name: string };

/** Splits text into letters, each with its accents. */
const letters = (text: string): string[] => text.match(/\P{M}\p{M}*/gu) ?? [];

/** Splits off a short last word, which is never cut: the 2 of "Player 2". */
function headAndTail(name: string): [head: string, tail: string] {
  const [, head = name, tail = ""] = name.match(/^(.+)( \S{1,2})$/u) ?? [];
  return [head, tail];
}

/**
 * Copies data, with a no-break space in each name such as "Player 2". Broken over two lines,
 * "Player / 2 takes 5 cards" is easily misread.
 */
export function withWholeNames<Data>(data: Data, seats: Named[]): Data {
  const numbered = seats.map(({ name }) => headAndTail(name)).filter(([, tail]) => tail);
  if (!numbered.length) return data;
  function joined(text: string): string {
    let sentence = text;
    for (const [head, tail] of numbered) {
      sentence = sentence.split(head + tail).join(`${head}\u00a0${tail.trimStart()}`);
    }
    return sentence;
  }
  return JSON.parse(JSON.stringify(data), (key, value) =>
    typeof value === "string" && !VERBATIM.includes(key) ? joined(value) : value,
  );
}

/** How many letters two names have in common at their start. */
function sharedStart(ours: string[], theirs: string[]): number {
  const differs = ours.findIndex((letter, index) => letter !== theirs[index]);
  return differs < 0 ? ours.length : differs;
}

/** Shortens a name by the `shared` letters that another starts with: "M. Silva", or "A…er". */
function abbreviation(name: string[], shared: number): string {
  const wordStart = name.lastIndexOf(" ", shared) + 1;
  const differsEarlyInLaterWord = wordStart > 0 && shared - wordStart < 2;
  if (differsEarlyInLaterWord) return `${name[0]}.\u00a0${name.slice(wordStart).join("")}`;
  return `${name[0]}…${name.slice(shared).join("")}`;
}

/** The children of a name tag. The styles choose between the name and its abbreviation. */
export function nameParts(name: string, seats: Named[]): Child[] {
  const [head, tail] = headAndTail(name);
  const own = letters(head);
  const whole = h("span.name.one-line", {}, head);
  const overlaps = seats
    .map((seat) => headAndTail(seat.name))
    .filter(([, otherTail]) => otherTail === tail)
    .map(([otherHead]) => sharedStart(own, letters(otherHead)));
  // Beside itself, or a longer name that starts with it, a name has no letter that differs.
  const shared = Math.max(0, ...overlaps.filter((length) => length < own.length));
  if (shared < ALWAYS_SHOWN) return [whole, tail];
  const short = { "data-short": abbreviation(own, shared), "--shared": shared };
  return [h("span.alike", short, whole), tail];
}

export const nameTag = (name: string, seats: Named[]): HTMLElement =>
  h("span.name-tag", { title: name }, ...nameParts(name, seats));
