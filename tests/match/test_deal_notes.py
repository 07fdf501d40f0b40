import pytest

import doubt_widget as dw
from doubt_widget.bots.game_loop import play_out
from doubt_widget.match.deal_notes import endless_warning
from tests.match.helpers import dealt, do

FORTY = dw.Rules.preset("cheat").with_house_rules("forty_cards")


def unfinished(rules, players, hand_size):
    games = (dw.Game(rules, players, seed, hand_size=hand_size) for seed in range(4))
    played = (play_out(game, ["counter"] * players, seed=game.seed) for game in games)
    return any(game.phase != "over" for game in played)


@pytest.mark.parametrize(
    ("rules", "players", "hand_size", "is_endless"),
    [
        (FORTY, 2, None, True),
        (FORTY, 5, None, True),
        (FORTY.with_house_rules("up_or_down"), 2, None, True),
        (FORTY.with_house_rules("places"), 3, None, True),
        (FORTY, 4, None, False),
        (FORTY, 2, 5, False),
        (FORTY.with_house_rules("passing"), 2, None, False),
        (dw.Rules.preset("cheat"), 2, None, False),
        (dw.Rules.preset("dubito"), 2, None, False),
    ],
    ids=range(9),
)
def test_the_warning_comes_where_bots_fail_to_finish_and_its_rule_mends_that(
    rules, players, hand_size, is_endless
):
    warning = endless_warning(rules, players, hand_size)
    assert bool(warning) == unfinished(rules, players, hand_size) == is_endless
    if warning:
        mended = rules.with_house_rules(warning["mend"]["key"])
        assert not endless_warning(mended, players, hand_size)
        assert not unfinished(mended, players, hand_size)


def test_a_preview_has_the_warning_and_the_size_of_a_set():
    def preview(players):
        seats = [{"player": "counter", "name": ""}] * players
        rules = {"preset": "cheat", "house_rules": ["forty_cards"]}
        return do(dealt(), "preview", setup=rules | {"seats": seats, "hand_size": None, "seed": ""})

    assert ("warning" in preview(4), preview(4)["rule_notes"]) == (False, {})
    assert "often never ends" in preview(5)["warning"]["text"]
    assert preview(5)["rule_notes"]["discard_sets"] == "With two decks, that takes eight of a kind."
