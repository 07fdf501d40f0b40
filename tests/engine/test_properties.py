import copy
import gc
import os
import pickle
import random
import subprocess
import sys
from itertools import chain

import pytest
from hypothesis import assume, given

import doubt_widget as dw
from tests.variants import any_action, everything, games, seeds


@given(games)
def test_cards_are_conserved_and_hands_sorted(game):
    for move in range(len(game.actions) + 1):
        then = game.at(move)
        assert tuple(sorted(chain(*then.hands, then.pile, then.aside, then.discarded))) == then.pack
        assert all(list(hand) == sorted(hand) for hand in then.hands)


@given(games, seeds)
def test_undo_is_exact_and_old_views_never_change(game, seed):
    rng, past = random.Random(seed), []
    while game.actor is not None and len(past) < 40:
        past.append((everything(game), pickle.dumps(game.view(0)), game.view(0)))
        game.apply(any_action(game.view(game.actor), rng))
    for was, pickled, view in reversed(past):
        game.undo()
        game.apply(any_action(game.view(game.actor), rng))
        game.undo()
        assert everything(game) == was
        assert view == pickle.loads(pickled)


@given(games, seeds)
def test_copies_are_exact_and_independent(game, seed):
    was = everything(game)
    copies = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    for twin in [*copies, dw.Game.from_json(game.to_json())]:
        assert everything(twin) == was
        if twin.actor is not None:
            twin.apply(any_action(twin.view(twin.actor), random.Random(seed)))
    assert everything(game) == was


@given(games, seeds)
def test_a_right_guess_plays_on_like_the_game_itself(game, seed):
    rng = random.Random(seed)
    while game.phase == "doubt" and game.rules.doubters == "together" and game.actions:
        game.undo()
    seat = rng.randrange(game.players)
    plays = [event for event in game.events if event.kind == "played"]
    laid = len(plays[-1].cards) if game.claim else None
    guess = dw.Game.from_view(game.view(seat), hands=game.hands, pile=game.pile, laid=laid)
    for _ in range(30):
        assert guess.view(seat) == game.view(seat)
        assert all(guess.view(s).hand_sizes == game.view(s).hand_sizes for s in range(game.players))
        if game.actor is not None:
            action = any_action(game.view(game.actor), rng)
            assert guess.apply(action) == game.apply(action)


def unseen_rank_swaps(game, seen, rng):
    shown = {card.rank for card in (*seen, *game.discarded)}
    ranks = [rank for rank in game.pack.ranks if rank not in shown]
    others = dict(zip(ranks, rng.sample(ranks, len(ranks)), strict=True))
    return {c: dw.Card(others[c.rank] + c.suit) for c in game.pack if c.rank in others}


def twin_with_other_secrets(game, seat, rng):
    """The same actions, with the cards that `seat` has never seen swapped among themselves."""
    seen = {card for event in game.view(seat).events for card in getattr(event, "cards", ()) or ()}
    unseen = sorted({card for card in game.view(0).pack if not card.is_joker} - seen)
    swaps = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    if game.rules.discard_sets:  # Sets are shown, so only whole ranks can be swapped unnoticed.
        swaps = unseen_rank_swaps(game, seen, rng)
    start, dealt = game.at(0), game.events[: game.players]
    hands = [[swaps.get(card, card) for card in event.cards] for event in dealt]
    twin = dw.Game.from_hands(hands, game.rules, turn=start.actor, dealer=game.dealer)
    for action in game.actions:
        if isinstance(action, dw.Play):
            action = dw.Play([swaps.get(c, c) for c in action.cards], action.rank, action.count)
        twin.apply(action)
    return twin


@given(games, seeds)
def test_what_a_seat_cannot_see_changes_neither_its_view_nor_its_bots(game, seed):
    # A shared pile is dealt in the order of its cards, which a swap would change.
    for move in range(len(game.actions)):
        if [event.kind for event in game.at(move).apply(game.actions[move])].count("took") > 1:
            game = game.at(move)
            break
    assume(game.at(0).actor is not None)
    if game.actor is None:
        game.undo()
    twin = twin_with_other_secrets(game, game.actor, random.Random(seed))
    view, twin_view = game.view(game.actor), twin.view(game.actor)
    assert view == twin_view
    assert (repr(game), game._repr_html_()) == (repr(twin), twin._repr_html_())
    for name in dw.bots.NAMES:
        moves = [dw.bots.get(name)(each, random.Random(seed)) for each in (view, twin_view)]
        assert moves[0] == moves[1]


def test_no_hidden_card_can_be_reached_from_a_view():
    game = dw.Game("cheat", seed=3)
    view = game.view(1)
    game.apply(dw.Play(game.hands[0][:2]))
    found, waiting, visited = set(), [view, game.view(1)], set()
    while waiting:
        item = waiting.pop()
        assert item is not game
        if isinstance(item, dw.Card):
            found.add(item)
        elif id(item) not in visited and not isinstance(item, type):
            visited.add(id(item))
            waiting += gc.get_referents(item)
    assert found == set(view.hand)


def test_a_seed_gives_the_same_deal_in_any_process():
    code = "import random, doubt_widget as dw; random.seed(); print(dw.Game(seed=7).hands)"
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    printed = subprocess.check_output([sys.executable, "-c", code], text=True, env=environment)
    assert printed.strip() == str(dw.Game(seed=7).hands) != str(dw.Game(seed=8).hands)


def test_the_event_log_is_a_sequence_that_ends_at_its_moment():
    game = dw.Game("cheat", seed=1)
    events = game.events
    game.apply(dw.Play(game.hands[0][0]))
    assert [event.seat for event in events[::-1]] == [3, 2, 1, 0]
    assert (len(events), events[-1].seat, events[2:99]) == (4, 3, list(events)[2:])
    assert game.events.continues(events)
    with pytest.raises(IndexError):
        events[4]


def test_names_stay_text_and_only_xray_turns_cards_up():
    game = dw.Game.from_hands(["QD", "7S"], names=["<b>A</b>", "B"])
    for html in (game._repr_html_(), game.view(0)._repr_html_(), game.show(True)._repr_html_()):
        assert "&lt;b&gt;A" in html
        assert "<b>A" not in html
    assert "7S" not in repr(game.show())
    assert "7S" in repr(game.show(xray=True))


def test_a_guess_must_fit_the_view():
    view = dw.Game.from_hands(["QD 2C", "7S"]).view(0)
    assert dw.Game.from_view(view, hands={1: "8S"}).hands[1] == (dw.Card("8S"),)
    with pytest.raises(dw.RulesError, match="shows 1 card, but was given 2"):
        dw.Game.from_view(view, hands=[None, "8S 9S"])
    with pytest.raises(dw.RulesError, match="Seat 0 holds 2C QD"):
        dw.Game.from_view(view, hands=["3C 4C", "8S"])
