"""Seeded games under random variants, played loosely enough to reach every kind of event."""

from random import Random

from doubt_widget.engine import RANKS, Accept, Claim, Doubt, Game, Pass, Play, Rules


def random_rules(rng):
    order = rng.choice(["same", "up", "down", "up_or_down", "up_down_or_same", "any"])
    ranks = rng.choice([RANKS, RANKS, RANKS[:7] + RANKS[10:], rng.sample(RANKS, rng.randint(2, 5))])
    return Rules(
        deck_ranks=" ".join(ranks),
        deck_suits=rng.choice(["CDHS", "CDHS", "CDHS", "CDH", "CD", "S"]),
        removed=rng.choice([0, 0, 0, 1, 4]),
        discard_sets=rng.random() < 0.4,
        ending=rng.choice(["first_out", "last_loses"]),
        rank_order=order,
        decks=rng.choice([None, 1, 1, 2, 4]),
        jokers=rng.randrange(5),
        max_cards=rng.choice([None, 1, 2, 4]),
        doubters=rng.choice(["next", "anyone", "together"]),
        starter=rng.choice(["QD", "dealer_left"]),
        first_rank=rng.choice([None, ranks[0]]),
        leader=rng.choice(["winner", "taker", "next", "after_taker"]),
        fresh_rank=rng.choice(["any", "any_unless_true"] + ["continue"] * (order != "same")),
        passing=rng.random() < 0.4,
        count_lies=rng.random() < 0.3,
    )


def random_game(rng):
    """A full deal, a short deal, or given hands with a pile and perhaps a claim."""
    rules, players = random_rules(rng), rng.choice([2, 2, 3, 3, 4, 4, 6, 10])
    spare = len(rules.pack(players)) - 4
    if spare < players:
        return random_game(rng)
    kind, seed = rng.random(), rng.randrange(10**6)
    if kind < 0.5:
        return Game(rules, players, seed)
    if kind < 0.7:
        return Game(rules, players, seed, hand_size=rng.randint(1, min(5, spare // players)))
    pack = list(rules.pack(players))
    rng.shuffle(pack)
    pile = [pack.pop() for _ in range(rng.randint(1, 4))]
    dealt = pack if rng.random() < 0.5 else pack[: players * 4]
    hands = [dealt[seat::players] for seat in range(players)]
    ranks = rules.pack(players).ranks
    claim = Claim(rng.randrange(players), rng.choice(ranks), 1) if rng.random() < 0.6 else None
    return Game.from_hands(hands, rules, pile=pile, claim=claim)


def loose_action(view, rng):
    if view.phase == "doubt":
        return Doubt() if rng.random() < 0.3 else Accept()
    if view.may_pass and rng.random() < 0.55:
        return Pass()
    rank = rng.choice(view.ranks)
    true = [card for card in view.hand if card.rank == rank or card.is_joker]
    source = true if true and rng.random() < 0.6 else view.hand
    cards = rng.sample(source, rng.randint(1, min(3, view.max_cards, len(source))))
    lies_about_count = view.rules.count_lies and rng.random() < 0.3
    return Play(cards, rank, rng.randint(1, min(4, view.max_cards)) if lies_about_count else None)


def endgame(rng):
    """Two players, of whom the first has a few cards left, and the other knows which."""
    rules = random_rules(rng).replace(decks=1, starter="dealer_left")
    rules = rules.replace(deck_ranks=" ".join(RANKS), deck_suits="CDHS", discard_sets=False)
    pack, start = rules.pack(2), rng.randrange(48)
    end = start + rng.randint(1, 4)
    rules = rules.replace(first_rank=pack[start].rank)
    return Game.from_hands([pack[start:end], pack[:start] + pack[end:]], rules)


def positions(seed, moves, deal=random_game):
    """The same Game, after each of its first `moves` actions."""
    rng = Random(seed)
    game = deal(rng)
    yield game
    for _ in range(moves):
        if game.actor is None:
            return
        game.apply(loose_action(game.view(game.actor), rng))
        yield game


def is_lie(game):
    play = next(event for event in reversed(game.events) if event.kind == "played")
    is_true = all(card.is_joker or card.rank == play.rank for card in play.cards)
    return not is_true or len(play.cards) != play.count


def held_before(game):
    play = next(event for event in reversed(game.events) if event.kind == "played")
    return sum(c.is_joker or c.rank == play.rank for c in game.hands[play.seat] + play.cards)


def played(hands, rules, *actions, **options):
    game = Game.from_hands(hands, rules, **options)
    for action in actions:
        game.apply(action)
    return game
