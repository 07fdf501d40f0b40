/** A player's name, cut short where room is tight. It keeps what tells it from the others. */

import { type Child, h } from "./dom";

/** Even the narrowest button shows this many letters. */
const ALWAYS_SHOWN = 3;
/** These fields hold no sentences: a name by itself, and a traceback. */
const VERBATIM = ["name", "detail"];

type Named = { name: string };

const letters = (text: string): string[] => text.match(/\P{M}\p{M}*/gu) ?? [];

/** A short last word is never cut: the 2 of "Player 2". */
function headAndTail(name: string): [head: string, tail: string] {
  const [, head = name, tail = ""] = name.match(/^(.+)( \S{1,2})$/u) ?? [];
  return [head, tail];
}

/** Keeps "Player 2" on one line in every sentence: "Player / 2 takes 5 cards" is easily misread. */
export function withWholeNames<Data>(data: Data, seats: Named[]): Data {
  const numbered = seats.map(({ name }) => headAndTail(name)).filter(([, tail]) => tail);
  if (!numbered.length) return data;
  const joined = (text: string): string =>
    numbered.reduce(
      (sentence, [head, tail]) => sentence.split(head + tail).join(`${head}\u00a0${tail.slice(1)}`),
      text,
    );
  return JSON.parse(JSON.stringify(data), (key, value) =>
    typeof value === "string" && !VERBATIM.includes(key) ? joined(value) : value,
  );
}

function sharedStart(ours: string[], theirs: string[]): number {
  const differs = ours.findIndex((letter, index) => letter !== theirs[index]);
  return differs < 0 ? ours.length : differs;
}

/** Skips what other names share: "M. Silva" beside Maria Santos, "A…er" beside Alexandra. */
function abbreviation(name: string[], shared: number): string {
  const word = name.lastIndexOf(" ", shared) + 1;
  const [gap, rest] = word > 0 && shared - word < 2 ? [".\u00a0", word] : ["…", shared];
  return name[0] + gap + name.slice(rest).join("");
}

export function nameParts(name: string, seats: Named[]): Child[] {
  const [head, tail] = headAndTail(name);
  const [own, whole] = [letters(head), h("span.name.one-line", {}, head)];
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
