/** Draws a card from its short text, such as "QD", "10H" or "JK". */

import { BACK } from "./back";
import { court, jester } from "./court-figures";
import { glyphs } from "./indices";
import { JOKER, rankOf, suitOf } from "./names";
import type { Placement } from "./paths";
import { isRed, pips, type Suit } from "./suits";

type Spot = [x: number, y: number];

const pairs = (...rows: number[]): Spot[] =>
  rows.flatMap((y): Spot[] => [
    [35, y],
    [65, y],
  ]);
const middle = (...rows: number[]): Spot[] => rows.map((y) => [50, y]);

const SPOTS: Record<string, Spot[]> = {
  "2": middle(30, 110),
  "3": middle(30, 70, 110),
  "4": pairs(30, 110),
  "5": [...pairs(30, 110), ...middle(70)],
  "6": pairs(30, 70, 110),
  "7": [...pairs(30, 70, 110), ...middle(50)],
  "8": [...pairs(30, 70, 110), ...middle(50, 90)],
  "9": [...pairs(28, 56, 84, 112), ...middle(70)],
  "10": [...pairs(28, 56, 84, 112), ...middle(42, 98)],
};

// The shade falls to the left, on the card that this one overlaps.
const EDGE =
  '<rect x="-3" y="6" width="3" height="130" fill="#0002"/>' +
  '<rect width="100" height="140" rx="8" fill="none" stroke="#888" stroke-width=".075em" vector-effect="non-scaling-stroke"/>';

/** A placement, and its twin upside down at the card's other end. */
const bothEnds = (x: number, y: number, scale: number): [Placement, Placement] => [
  [x, y, scale],
  [100 - x, 140 - y, -scale],
];

function centre(rank: string, suit: Suit): string {
  const spots = SPOTS[rank];
  if (spots) return pips(suit, ...spots.map(([x, y]): Placement => [x, y, y > 70 ? -1 : 1]));
  return court(rank, suit) ?? pips(suit, [50, 70, 2.3]);
}

function drawing(card: string): [colour: string, shapes: string] {
  if (card === JOKER) {
    const word = [..."JOKER"].map((letter, i) =>
      glyphs(letter, ...bothEnds(12, 8 + i * 12.5, 0.58)),
    );
    return ["#6b2fa0", jester() + word.join("")];
  }
  const rank = rankOf(card);
  const suit = suitOf(card);
  const corners = glyphs(rank, ...bothEnds(13, 9, 1.08)) + pips(suit, ...bothEnds(13, 38, 0.75));
  return [isRed(suit) ? "#c5202e" : "#1b2030", centre(rank, suit) + corners];
}

const templates = new Map<string, HTMLTemplateElement>();

/** Parses a drawing once, and copies it after that. Only our own markup comes this way. */
function copy(key: string, markup: () => string): Node {
  let template = templates.get(key);
  if (!template) {
    template = document.createElement("template");
    template.innerHTML = markup();
    templates.set(key, template);
  }
  return template.content.cloneNode(true);
}

/** A new picture of the card. It has no name of its own: its holder gives it one. */
export const cardFace = (card: string): Node =>
  copy(card, () => {
    const [colour, shapes] = drawing(card);
    return `<svg class="face" viewBox="0 0 100 140" color="${colour}" aria-hidden="true">${EDGE}${shapes}</svg>`;
  });

export const cardBack = (): Node =>
  copy("back", () => `<svg class="face" viewBox="0 0 100 140" aria-hidden="true">${BACK}</svg>`);

export const suitMark = (suit: Suit): Node =>
  copy(
    suit,
    () => `<svg viewBox="-11 -11 22 22" aria-hidden="true">${pips(suit, [0, 0, 1])}</svg>`,
  );

/** A rank as it is printed in a card's corner. */
export const rankMark = (rank: string): Node =>
  copy(
    `rank ${rank}`,
    () =>
      `<svg class="rank" viewBox="-10 -2 20 21" aria-hidden="true">${glyphs(rank, [0, 0, 1])}</svg>`,
  );
