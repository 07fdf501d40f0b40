from collections import Counter

import doubt_widget as dw
from doubt_widget.probability.inference import Inference
from doubt_widget.probability.player_record import RecordKeeper
from tests.probability.games import played, positions


class Recorder(RecordKeeper):
    def _on_start(self, view):
        super()._on_start(view)
        self.heard = []

    def _on_showdown(self, reveal, shares):
        self.heard.append((self.claimed, self.doubters, [share.count for share in shares]))
        super()._on_showdown(reveal, shares)


def test_a_showdown_comes_once_with_every_share_and_the_pile_as_it_was():
    rules = dw.Rules.preset("cheat", doubters="together")
    moves = dw.Play("AC AD AH"), dw.Doubt(), dw.Doubt()
    reader = Recorder().update(played(["AC AD AH 5C", "2C", "3C"], rules, *moves).view(0))
    assert reader.heard == [(3, (1, 2), [2, 1])]
    assert (reader.plays, reader.claimed, reader.sizes) == ((), 0, [1, 3, 2])


def test_it_keeps_up_with_the_table():
    for seed in range(30):
        reader = RecordKeeper()
        for game in positions(seed, 80):
            view = game.view(1)
            reader.update(view)
            assert reader.bottom + reader.claimed == view.pile_size
            assert view.rules.count_lies or tuple(reader.sizes) == view.hand_sizes
        kinds = Counter(event.kind for event in view.events)
        records = [reader.record(seat) for seat in range(view.players)]
        assert sum(record.plays for record in records) == kinds["played"]
        assert sum(record.revealed for record in records) == kinds["revealed"]
        assert (sum(reader.accepts), sum(reader.doubts)) == (kinds["accepted"], kinds["doubted"])


def test_the_odds_know_which_ranks_the_engine_allows():
    for seed in range(20):
        inference = Inference()
        for game in positions(seed, 60):
            view = game.view(1)
            assert inference.update(view)._allowed_ranks() == view.claimable


def test_a_seat_that_a_doubt_out_of_turn_cut_off_has_believed_nothing():
    hands = ["2C 3C 4C", "5C 6C", "7C 8C", "9C 10C"]
    game = played(hands, "cheat", dw.Play("2C"), dw.Accept(), dw.Doubt(seat=3), turn=0)
    records = [dw.track_record(game.view(2), seat) for seat in range(4)]
    assert [(each.chances, each.doubts) for each in records] == [(0, 0), (1, 0), (0, 0), (1, 1)]
    assert dw.count_cards(game.view(2)).bounds(0, "2")[0] == 1
    game.apply(dw.Play("5C"))
    assert not any("believed it" in reason.text for reason in dw.odds(game.view(3)).evidence)
