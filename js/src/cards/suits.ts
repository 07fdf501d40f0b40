/** The four suit marks, each drawn in a box from -10 to 10. */

import { type Placement, placed } from "./paths";

export type Suit = "C" | "D" | "H" | "S";

// Clockwise, like the marks that it joins, so that their overlap is filled.
const STEM = "M.7 3C.9 6.5 2 8.5 4 10H-4C-2 8.5-.9 6.5-.7 3Z";

const PATHS: Record<Suit, string> = {
  C: "M0-10a4.5 4.5 0 0 1 3.3 7.6A4.5 4.5 0 1 1 1 3.6H-1A4.5 4.5 0 1 1-3.3-2.4A4.5 4.5 0 0 1 0-10Z",
  D: "M0-10.5Q3.5-4.5 8.2 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.2 0Q-3.5-4.5 0-10.5Z",
  H: "M0 10C-2.5 5-9.3.5-9.3-4.6C-9.3-10.4-1.6-11.4 0-4.8C1.6-11.4 9.3-10.4 9.3-4.6C9.3.5 2.5 5 0 10Z",
  S: "M0-10.5C2.5-6 9-2.5 9 2.4C9 7.6 2 8.2 0 3.4C-2 8.2-9 7.6-9 2.4C-9-2.5-2.5-6 0-10.5Z",
};

export const isRed = (suit: Suit): boolean => suit === "D" || suit === "H";

/** Suit marks in the current colour, each centred on its place. */
export function pips(suit: Suit, ...places: Placement[]): string {
  const outline = PATHS[suit] + (isRed(suit) ? "" : STEM);
  return `<path fill="currentColor" stroke="none" d="${placed(outline, ...places)}"/>`;
}
