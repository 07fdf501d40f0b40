/** The words for cards, ranks and counts. */

import { _, formOf, N_, ngettext } from "../common/text";
import type { Suit } from "./suits";

export const JOKER = "JK";

const RANKS: Record<string, (count: number) => string> = {
  A: (count) => ngettext("Ace", "Aces", count),
  "2": (count) => ngettext("Two", "Twos", count),
  "3": (count) => ngettext("Three", "Threes", count),
  "4": (count) => ngettext("Four", "Fours", count),
  "5": (count) => ngettext("Five", "Fives", count),
  "6": (count) => ngettext("Six", "Sixes", count),
  "7": (count) => ngettext("Seven", "Sevens", count),
  "8": (count) => ngettext("Eight", "Eights", count),
  "9": (count) => ngettext("Nine", "Nines", count),
  "10": (count) => ngettext("Ten", "Tens", count),
  J: (count) => ngettext("Jack", "Jacks", count),
  Q: (count) => ngettext("Queen", "Queens", count),
  K: (count) => ngettext("King", "Kings", count),
  [JOKER]: (count) => ngettext("Joker", "Jokers", count),
};
const CARDS: Record<Suit, string> = {
  C: N_("{rank} of Clubs"),
  D: N_("{rank} of Diamonds"),
  H: N_("{rank} of Hearts"),
  S: N_("{rank} of Spades"),
};
const NUMBERS = [
  N_("no"),
  N_("one"),
  N_("two"),
  N_("three"),
  N_("four"),
  N_("five"),
  N_("six"),
  N_("seven"),
  N_("eight"),
  N_("nine"),
  N_("ten"),
];

export const rankOf = (card: string): string => (card === JOKER ? JOKER : card.slice(0, -1));
export const suitOf = (card: string): Suit => card.slice(-1) as Suit;

const rankName = (rank: string, count: number, form?: string): string =>
  formOf(RANKS[rank]?.(count) ?? rank, form);
export const rankPlural = (rank: string): string => rankName(rank, 2);

export function cardName(card: string): string {
  const rank = rankName(rankOf(card), 1);
  return card === JOKER ? rank : _(CARDS[suitOf(card)], { rank });
}

/** A count of a rank in words, such as "two Sevens". */
export function countWords(count: number, rank: string): string {
  const number = formOf(_(NUMBERS[count] ?? String(count)), rankName(rank, count, "gender"));
  return _("{number} {rank}", { number, rank: rankName(rank, count) });
}
