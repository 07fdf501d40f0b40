/** The cards that the player has picked and the claim to go with them. It needs no kernel. */

import { countWords, rankOf } from "../../cards/names";
import type { Card, Hint, PlayChoice, PlayOptions, Rank } from "../../protocol";

export type Choice = PlayChoice & { rank: Rank };

/** A unique key for each card of a hand. With several decks, two cards can have the same text. */
function keysOf(hand: Card[]): string[] {
  const seen = new Map<Card, number>();
  return hand.map((card) => {
    seen.set(card, (seen.get(card) ?? 0) + 1);
    return `${card}#${seen.get(card)}`;
  });
}

export class Selection {
  /** A key for each card of the hand. A card keeps its key while it stays there. */
  keys: string[] = [];
  chosenRank: Rank | null = null;
  chosenCount: number | null = null;
  private hand: Card[] = [];
  private readonly picked = new Set<string>();

  /** Takes in the new hand. The selection is cleared if any card has left it. */
  follow(hand: Card[]): void {
    const keys = keysOf(hand);
    if (this.keys.some((key) => !keys.includes(key))) this.clear();
    this.hand = hand;
    this.keys = keys;
  }

  clear(): void {
    this.picked.clear();
    this.chosenRank = null;
    this.chosenCount = null;
  }

  get isEmpty(): boolean {
    return this.picked.size === 0 && this.chosenRank === null;
  }

  cardOf(key: string): Card {
    return this.hand[this.keys.indexOf(key)] ?? "";
  }

  has(key: string): boolean {
    return this.picked.has(key);
  }

  toggle(key: string, options: PlayOptions | null): void {
    // A count that was chosen for other cards would be a lie that nobody meant.
    this.chosenCount = null;
    if (this.picked.delete(key)) return;
    if (options?.max_cards === 1) this.picked.clear();
    this.picked.add(key);
  }

  /** Picks one more card of this rank; when all are picked, puts them all back. */
  toggleRank(rank: Rank, options: PlayOptions | null): void {
    const keys = this.keys.filter((key) => rankOf(this.cardOf(key)) === rank);
    const next = keys.find((key) => !this.has(key));
    for (const key of next ? [next] : keys) this.toggle(key, options);
  }

  /** Selects the play that a hint suggests. */
  take(hint: Hint): void {
    this.clear();
    for (const index of hint.cards) this.picked.add(this.keys[index] ?? "");
    this.chosenRank = hint.rank;
    this.chosenCount = hint.count === hint.cards.length ? null : hint.count;
  }

  get cards(): Card[] {
    return this.keys.filter((key) => this.has(key)).map((key) => this.cardOf(key));
  }

  /** The rank to claim: the chosen one, the only one, or the commonest among the picked cards. */
  rank({ ranks }: PlayOptions): Rank | null {
    if (this.chosenRank && ranks.includes(this.chosenRank)) return this.chosenRank;
    if (ranks.length === 1) return ranks[0] ?? null;
    const picked = this.cards.map(rankOf);
    const counts = ranks.map((rank) => picked.filter((other) => other === rank).length);
    const most = Math.max(...counts);
    return most > 0 ? (ranks[counts.indexOf(most)] ?? null) : null;
  }

  /** The number of cards to claim, which some rules let differ from the number picked. */
  count({ count_lies, max_cards }: PlayOptions): number {
    if (!count_lies) return this.cards.length;
    return Math.max(1, Math.min(this.chosenCount ?? this.cards.length, max_cards));
  }

  /** The selected play, or null until it is complete and legal. */
  choice(options: PlayOptions): Choice | null {
    const { cards } = this;
    const rank = this.rank(options);
    if (!rank || !cards.length || cards.length > options.max_cards) return null;
    return options.count_lies ? { cards, rank, count: this.count(options) } : { cards, rank };
  }
}

export const isBluff = ({ cards, rank, count }: Choice, { true_cards }: PlayOptions): boolean =>
  (count ?? cards.length) !== cards.length ||
  cards.some((card) => !true_cards[rank]?.includes(card));

export const claimWords = ({ cards, rank, count }: Choice): string =>
  countWords(count ?? cards.length, rank);
