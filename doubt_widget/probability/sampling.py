"""Guesses at the cards that a seat cannot see, which fit what it has counted.

Each place for a hidden card is a *slot*: the bits, as in `holdings`, of the cards that may fill
it. A guess gives every slot a card of its own.
"""

from functools import lru_cache
from random import Random

from doubt_widget.engine.cards import Card, matching_cards
from doubt_widget.engine.events import Played
from doubt_widget.engine.game import Game
from doubt_widget.engine.opening import checked_seed
from doubt_widget.engine.view import View
from doubt_widget.errors import DoubtError, whole_number
from doubt_widget.probability.argument_checks import require_view
from doubt_widget.probability.claim_odds import odds
from doubt_widget.probability.counting import CardCounter, count_cards, fewest_before
from doubt_widget.probability.holdings import BOTTOM, JOKERS, OUT

MOST_GAMES = 100_000
ATTEMPTS = 50


def sample_games(view: View, n: int, seed: int | None = None) -> list[Game]:
    """`n` games that look like `view`, each with a guess at the hidden cards.

    If another seat's claim is open, it is a bluff in the share of them that `odds.bluff` gives.
    """
    n = whole_number(n, "n", 0, MOST_GAMES)
    rng = Random(None if seed is None else f"guess {checked_seed(seed)}")
    guesser = Guesser(require_view(view))
    bluffs = int(n * guesser.bluff + rng.random()) if guesser.sampler.open_play else 0
    cases = [True] * bluffs + [False] * (n - bluffs)
    rng.shuffle(cases)
    return [guesser.sampler.game(bluff, rng) for bluff in cases]


class Guesser:
    """Guesses games for one View, one at a time. `bluff` is the share whose open claim is a lie."""

    def __init__(self, view: View) -> None:
        self.sampler = Sampler(view, count_cards(view))
        self.bluff = odds(view).bluff if self.sampler.open_play else 0.0

    def game(self, rng: Random) -> Game:
        return self.sampler.game(rng.random() < self.bluff, rng)


class Sampler:
    """Deals the hidden cards of one View at random, within what its `counter` has proved."""

    def __init__(self, view: View, counter: CardCounter) -> None:
        self._view, self._counter = view, counter
        self._rivals = view.order.starting(view.seat)[1:]
        self._plays = {s: [play for play in counter.plays if play.seat == s] for s in self._rivals}
        is_open = view.phase == "doubt" and view.claim and view.claim.seat != view.seat
        self.open_play = counter.plays[-1] if is_open else None
        self._ranges = counter.size_ranges()

    def game(self, bluff: bool, rng: Random) -> Game:
        """One guessed game. Its open claim is a bluff if `bluff` says so, where the cards allow."""
        for case in (bluff, not bluff):
            for _ in range(ATTEMPTS):
                if holdings := self._holdings(case, rng):
                    return self._laid_out(holdings, case, rng)
        raise DoubtError("No deal fits this View: it comes from a guess that did not fit either.")

    def _holdings(self, bluff: bool, rng: Random) -> dict[int, list[Card]] | None:
        """The cards of each rival's hand and plays together, of the pile's bottom, and aside."""
        sizes = self._sizes(bluff, rng)
        if sizes is None:
            return None
        slots = [(mask, p) for p, size in sizes.items() for mask in self._slots(p, size, bluff)]
        if len(slots) != sum(sizes.values()):
            return None
        slots.sort(key=lambda slot: slot[0].bit_count())
        masks, places = [mask for mask, _ in slots], [place for _, place in slots]
        while (bits := _fill(masks, rng)) is not None:
            if not (surplus := self._complete_set(bits, places, rng)):
                pack = self._view.pack
                holdings: dict[int, list[Card]] = {place: [] for place in sizes}
                for bit, place in zip(bits, places, strict=True):
                    holdings[place].append(pack[bit.bit_length() - 1])
                return holdings
            seat, bit = surplus
            masks = [m & ~bit if p == seat else m for m, p in zip(masks, places, strict=True)]
        return None

    def _sizes(self, bluff: bool, rng: Random) -> dict[int, int] | None:
        """A size for each holding, or None if none fit. Only count lies leave any choice."""
        view, counter, play = self._view, self._counter, self.open_play
        places = (*self._rivals, BOTTOM, OUT)
        ranges = {place: self._ranges[place] for place in places}
        if play and not bluff:
            ranges[play.seat] = counter.sizes_if_true(*ranges[play.seat])
        sizes = {p: max(least, sum(counter.floor[p])) for p, (least, _) in ranges.items()}
        left = sum(counter.layout.counts) - self._ranges[view.seat][0] - sum(sizes.values())
        for _ in range(left):
            if roomy := [place for place in places if sizes[place] < ranges[place][1]]:
                sizes[rng.choice(roomy)] += 1
                left -= 1
        return None if left or any(sizes[p] > ranges[p][1] for p in places) else sizes

    def _slots(self, place: int, size: int, bluff: bool) -> list[int]:
        """A bit mask of what each card of a place may be, given whether the open play is a lie."""
        counter, play = self._counter, self.open_play
        maybe, ranks, floor = counter.maybe[place], counter.layout.ranks, counter.floor[place]
        slots = [maybe & ranks[order] for order, n in enumerate(floor) if n for _ in range(n)]
        if play and play.seat == place:
            matching = ranks[play.rank.order] | ranks[JOKERS]
            sure = floor[play.rank.order] + floor[JOKERS]
            if not bluff:
                slots += [maybe & matching] * (play.count - sure)
            elif sure == len(slots) and not counter.counts_lie:
                slots.append(maybe & ~matching)
        return slots + [maybe] * (size - len(slots))

    def _complete_set(
        self, bits: list[int], places: list[int], rng: Random
    ) -> tuple[int, int] | None:
        """A rival that holds a set which it would have discarded, and one of those cards."""
        counter = self._counter
        if counter.most_alike < self._view.pack.copies:
            held = dict.fromkeys(places, 0)
            for bit, place in zip(bits, places, strict=True):
                held[place] |= bit
            for seat in self._rivals:
                for rank in counter.layout.ranks[:JOKERS]:
                    if rank and held.get(seat, 0) & rank == rank:
                        # If it can be, a card that could as well be elsewhere.
                        others = [m for p, m in enumerate(counter.maybe) if p != seat]
                        free = [b for b in _bits_of(rank) if any(m & b for m in others)]
                        return seat, rng.choice(free or _bits_of(rank))
        return None

    def _laid_out(self, holdings: dict[int, list[Card]], bluff: bool, rng: Random) -> Game:
        """Split holdings into hands and plays, which are true if they can be, but for a `bluff`."""
        sizes = {}
        for seat in self._rivals:
            if self._plays[seat]:
                rng.shuffle(holdings[seat])
                sizes[seat] = self._play_sizes(seat, holdings[seat], bluff)
        pile: list[Card] = []
        latest = None
        for play in reversed(self._counter.plays):
            laid = list(play.cards or ())
            if play.seat in sizes:
                is_true = not (bluff and self.open_play and not pile)
                laid = _take(holdings[play.seat], sizes[play.seat].pop(), play, is_true)
            pile, latest = laid + pile, len(laid) if latest is None else latest
        hands = [holdings.get(seat) for seat in range(self._view.players)]
        return Game.from_view(self._view, hands, holdings[BOTTOM] + pile, laid=latest or None)

    def _play_sizes(self, seat: int, holding: list[Card], bluff: bool) -> list[int]:
        """How many cards each of a rival's plays really had: as claimed, if its holding allows."""
        view, play = self._view, self.open_play
        counts = [each.count for each in self._plays[seat]]
        if not self._counter.counts_lie:
            return counts
        left, kept = len(holding), min(1, view.hand_sizes[seat])
        limit, wanted, last = view.rules.max_cards or left, counts[:], []
        if play and play.seat == seat and not bluff:
            last = [counts.pop()]
            left -= play.count
        elif play and play.seat == seat and matching_cards(holding, play.rank) == holding:
            wanted[-1] += 1 if play.count == 1 else -1  # Only its count can be false.
        sizes = []
        for at in range(len(counts)):
            later = counts[at + 1 :]
            most = left + sum(last) - fewest_before(later, kept + sum(last))
            least = 1 if kept else left - limit * len(later)
            sizes.append(max(least, min(wanted[at], most, limit)))
            left -= sizes[-1]
        return sizes + last


def _take(holding: list[Card], size: int, play: Played, is_true: bool) -> list[Card]:
    """Remove the cards of a play, matching ones first if it is to be true and last if not."""
    matching = matching_cards(holding, play.rank)
    holding.sort(key=lambda card: (card in matching) != is_true)
    laid, holding[:] = holding[:size], holding[size:]
    return laid


def _fill(masks: list[int], rng: Random) -> list[int] | None:
    """A bit of each mask, all different, drawn at random; None if there is no such choice."""
    slot_of: dict[int, int] = {}
    taken, random = 0, rng.random
    for slot, mask in enumerate(masks):
        if mask & ~taken:
            bits = _bits_of(mask)
            while (bit := bits[int(random() * len(bits))]) & taken:
                pass
            slot_of[bit] = slot
        elif not (bit := _make_room(slot, masks, slot_of, rng)):
            return None
        taken |= bit
    return sorted(slot_of, key=slot_of.__getitem__)


def _make_room(slot: int, masks: list[int], slot_of: dict[int, int], rng: Random) -> int:
    """Fill the slot by moving others along a shortest chain. Returns the bit that it uses up."""
    wanted_by: dict[int, tuple[int, int]] = {}  # For a bit, the slot and what that gives up.
    waiting, seen = [(slot, 0)], 0
    for asker, given_up in waiting:
        bits = list(_bits_of(masks[asker] & ~seen))
        rng.shuffle(bits)
        seen |= masks[asker]
        for bit in bits:
            wanted_by[bit] = asker, given_up
            if bit not in slot_of:
                moved = bit
                while moved:
                    slot_of[moved], moved = wanted_by[moved]
                return bit
            waiting.append((slot_of[bit], bit))
    return 0


@lru_cache(maxsize=1024)
def _bits_of(mask: int) -> tuple[int, ...]:
    return tuple(1 << at for at in range(mask.bit_length()) if mask >> at & 1)
