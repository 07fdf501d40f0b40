/** Draws a card from its short text, such as "QD", "10H" or "JK". */

import { court, jester } from "./figures";
import { glyph } from "./indices";
import { JOKER, rankOf, suitOf } from "./names";
import { isRed, pip, type Suit } from "./suits";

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
  '<path d="M-1.5 7V135" stroke="#0002" stroke-width="3" stroke-linecap="round"/>' +
  '<rect width="100" height="140" rx="8" fill="none" stroke="#888" stroke-width=".075em" vector-effect="non-scaling-stroke"/>';

const bothEnds = (shapes: string): string =>
  `${shapes}<g transform="rotate(180 50 70)">${shapes}</g>`;

function centre(rank: string, suit: Suit): string {
  const spots = SPOTS[rank];
  if (spots) return spots.map(([x, y]) => pip(suit, x, y, 20, y > 70)).join("");
  return court(rank, suit) ?? pip(suit, 50, 70, 46);
}

function drawing(card: string): [colour: string, shapes: string] {
  if (card === JOKER) {
    const word = [..."JOKER"].map((letter, i) => glyph(letter, 12, 8 + i * 12.5, 0.58));
    return ["#6b2fa0", jester() + bothEnds(word.join(""))];
  }
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const corner = glyph(rank, 13, 9, 1.08) + pip(suit, 13, 38, 15);
  return [isRed(suit) ? "#c5202e" : "#1b2030", centre(rank, suit) + bothEnds(corner)];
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

export const suitMark = (suit: Suit): Node =>
  copy(suit, () => `<svg viewBox="-11 -11 22 22" aria-hidden="true">${pip(suit, 0, 0, 20)}</svg>`);

/** A rank as it is printed in a card's corner. */
export const rankMark = (rank: string): Node =>
  copy(
    `rank ${rank}`,
    () => `<svg class="rank" viewBox="-10 -2 20 21" aria-hidden="true">${glyph(rank, 0, 0)}</svg>`,
  );
