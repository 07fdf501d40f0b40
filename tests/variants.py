"""Random variants, and random games of them, for property tests."""

from random import Random

from hypothesis import strategies as st

import doubt_widget as dw
from doubt_widget.engine.options import CHOICES


def random_rules(rng):
    options = {name: rng.choice(values) for name, values in CHOICES.items()}
    if (options["rank_order"], options["fresh_rank"]) == ("same", "continue"):
        options["fresh_rank"] = "any"
    if rng.random() < 0.5:  # A short pack, which may be tiny.
        ranks = {"A", "K", *rng.sample(dw.RANKS, rng.choice([0, 1, 3, 9]))}
        options |= {"deck_ranks": ranks, "deck_suits": rng.sample("CDHS", rng.randint(1, 4))}
    return dw.Rules(
        **options,
        removed=rng.choice([0, 0, 0, 1, 4]),
        discard_sets=rng.random() < 0.4,
        decks=rng.choice([None, None, 1, 2, 4]),
        jokers=rng.randint(0, 4),
        max_cards=rng.choice([None, 1, 2, 4]),
        starter=rng.choice(["QD", "AS", "JK", "dealer_left"]),
        first_rank=rng.choice([None, "A", "K"]),
        passing=rng.random() < 0.5,
        count_lies=rng.random() < 0.4,
    )


def any_action(view, rng):
    """A legal action, with passes, true plays and count lies all common."""
    if view.phase == "doubt":
        return dw.Doubt() if rng.random() < 0.25 else dw.Accept()
    if view.may_pass and rng.random() < 0.6:
        return dw.Pass()
    rank = rng.choice(view.ranks)
    true = [card for card in view.hand if card.rank == rank or card.is_joker]
    pool = true if true and rng.random() < 0.6 else view.hand
    cards = rng.sample(pool, rng.randint(1, min(4, len(pool), view.max_cards)))
    lies = view.rules.count_lies and rng.random() < 0.4
    return dw.Play(cards, rank, rng.randint(1, min(6, view.max_cards)) if lies else None)


def random_game(seed, most_moves=120):
    rng = Random(seed)
    players, rules = rng.choice([2, 3, 4, 4, 5, 7, 10]), random_rules(rng)
    while (most := (len(rules.pack(players)) - rules.removed) // players) < 1:
        rules = random_rules(rng)
    game = dw.Game(
        rules,
        players,
        seed,
        dealer=rng.randrange(players),
        hand_size=rng.choice([None, None, min(3, most)]),
    )
    for _ in range(rng.randint(0, most_moves)):
        if game.actor is not None:
            game.apply(any_action(game.view(game.actor), rng))
    return game


seeds = st.integers(0, 2**32)
games = seeds.map(random_game)
# With discards, a tiny pack's game can be over at the deal.
games_with_a_move = games.filter(lambda game: game.actions or game.actor is not None)


def everything(game):
    """All that can be read from a game, for comparing two."""
    facts = ["rules", "names", "seed", "dealer", "phase", "actor", "claim", "winner", "hands"]
    facts += ["pile", "aside", "events", "actions", "plays", "places", "discarded"]
    return [getattr(game, fact) for fact in facts], [game.view(s) for s in range(game.players)]
