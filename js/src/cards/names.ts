/** English for cards, ranks and counts. */

import type { Suit } from "./suits";

export const JOKER = "JK";

const RANK_WORDS: Record<string, string> = {
  A: "Ace",
  "2": "Two",
  "3": "Three",
  "4": "Four",
  "5": "Five",
  "6": "Six",
  "7": "Seven",
  "8": "Eight",
  "9": "Nine",
  "10": "Ten",
  J: "Jack",
  Q: "Queen",
  K: "King",
  [JOKER]: "Joker",
};
const SUIT_WORDS: Record<Suit, string> = { C: "Clubs", D: "Diamonds", H: "Hearts", S: "Spades" };
const NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split(" ");

export const rankOf = (card: string): string => (card === JOKER ? JOKER : card.slice(0, -1));
export const suitOf = (card: string): Suit => card.slice(-1) as Suit;

export const rankWord = (rank: string): string => RANK_WORDS[rank] ?? rank;
export const rankPlural = (rank: string): string => rankWord(rank) + (rank === "6" ? "es" : "s");

export const cardName = (card: string): string =>
  card === JOKER ? "Joker" : `${rankWord(rankOf(card))} of ${SUIT_WORDS[suitOf(card)]}`;

/** "two Sevens" */
export const countWords = (count: number, rank: string): string =>
  `${NUMBERS[count] ?? count} ${count === 1 ? rankWord(rank) : rankPlural(rank)}`;

/** "1 card", "12 cards" */
export const cardCount = (count: number): string => `${count} card${count === 1 ? "" : "s"}`;
