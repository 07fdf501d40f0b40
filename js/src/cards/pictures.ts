/** Cards as they lie on the table: face up, face down, or as small tiles. */

import { _ } from "../common/text";
import { type Attributes, type Child, h, range, set } from "../ui/dom";
import { cardBack, cardFace, suitMark } from "./face";
import { cardName, countWords, JOKER, rankOf, suitOf } from "./names";
import { isRed } from "./suits";

/** The board draws up to this many tiles larger. */
const FEW_TILES = 7;

export const faceUp = (card: string): HTMLElement =>
  h("span.card", { role: "img", "aria-label": cardName(card) }, cardFace(card));

export const faceDown = (attributes?: Attributes): HTMLElement =>
  h("span.card.back", attributes, cardBack());

export const backs = (count: number): HTMLElement[] => range(count).map(() => faceDown());

/** Fans cards out by giving each its `--offset`. More than `widest` close up to that width. */
export function fanned(cards: HTMLElement[], widest = cards.length): HTMLElement[] {
  const gaps = cards.length - 1;
  const step = cards.length > widest ? (widest - 1) / gaps : 1;
  for (const [index, card] of cards.entries()) set(card, { "--offset": (index - gaps / 2) * step });
  return cards;
}

/** A fan of five cards that decorates a win and the join page. */
export function laurels(): HTMLElement {
  const cards = fanned(["JC", "QD", "JK", "KH", "AS"].map(faceUp));
  return h("div.laurels", { "aria-hidden": true }, ...cards);
}

function tile(card: string): HTMLElement {
  if (card === JOKER) return h("span.tile", { "data-ink": "joker" }, "JK", h("small", {}, "★"));
  const suit = suitOf(card);
  return h("span.tile", { "data-ink": isRed(suit) ? "red" : null }, rankOf(card), suitMark(suit));
}

export function countByRank(cards: string[]): [rank: string, count: number][] {
  const counts = new Map<string, number>();
  for (const rank of cards.map(rankOf)) counts.set(rank, (counts.get(rank) ?? 0) + 1);
  return [...counts];
}

const tally = (rank: string, count: number): Child[] => [rank, h("small", {}, `×${count}`)];

const tilesByRank = (cards: string[]): HTMLElement[] =>
  countByRank(cards).map(([rank, count]) => h("span.tile", {}, ...tally(rank, count)));

/** One card that stands for all those of a rank. */
export function tallyCard(rank: string, count: number): HTMLElement {
  const label = countWords(count, rank);
  return h("span.card.tally", { role: "img", "aria-label": label }, ...tally(rank, count));
}

/** Draws cards as small tiles. Past `most` cards, there is one tile for each rank. */
export function tiles(cards: string[], most = Number.POSITIVE_INFINITY): HTMLElement {
  const label = cards.map(cardName).join(", ") || _("No cards");
  const shown = cards.length > most ? tilesByRank(cards) : cards.map(tile);
  const isFew = shown.length <= FEW_TILES;
  return h("span.tiles", { role: "img", "aria-label": label, "data-few": isFew }, ...shown);
}
