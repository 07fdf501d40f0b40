from itertools import combinations

import pytest

import doubt_widget as dw
from doubt_widget.engine import PRESETS


def test_the_presets():
    columns = {
        "desconfia": ["same", None, 2, None, "next", "QD", None, "winner", "any", False, False],
        "cheat": ["up", None, 0, 4, "anyone", "dealer_left", "A", "next", "continue", False, False],
        "one_card": [
            "same",
            None,
            0,
            1,
            "anyone",
            "dealer_left",
            None,
            "winner",
            "any",
            True,
            False,
        ],
    }
    assert {
        name: list(dw.Rules.preset(name).options().values())[:11] for name in columns
    } == columns
    assert {dw.Rules(), dw.Rules.preset("DESCONFIA")} == {dw.Rules()}


@pytest.mark.parametrize(
    ("order", "followers"),
    [
        ("same", "K"),
        ("up", "A"),
        ("down", "Q"),
        ("up_or_down", "A Q"),
        ("up_down_or_same", "A Q K"),
        ("any", "A 2 3 4 5 6 7 8 9 10 J Q K"),
    ],
)
def test_ranks_form_a_cycle(order, followers):
    assert dw.Rules(rank_order=order).ranks_after("kings") == tuple(followers.split())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colour": "red"}, "no option 'colour'.*rank_order"),
        ({"rank_order": "sideways"}, "one of same, up"),
        ({"decks": 5}, "from 1 to 4"),
        ({"jokers": True}, "from 0 to 4"),
        ({"max_cards": 0}, "1 or more"),
        ({"starter": "ZZ"}, "dealer_left"),
        ({"first_rank": "joker"}, "never a claim"),
        ({"passing": "no"}, "True or False"),
        ({"fresh_rank": "continue"}, "could never change"),
    ],
)
def test_bad_options_say_what_is_allowed(options, message):
    with pytest.raises(dw.RulesError, match=message):
        dw.Rules(**options)


def test_an_unknown_preset_lists_the_presets():
    with pytest.raises(dw.RulesError, match="desconfia, cheat, one_card"):
        dw.Game("poker")


def test_house_rules():
    cheat = dw.Rules.preset("cheat")
    assert cheat.with_house_rules("wild_jokers", "passing") == cheat.replace(jokers=2, passing=True)
    assert cheat.with_house_rules("same_rank").fresh_rank == "any_unless_true"
    with pytest.raises(dw.RulesError, match="exclude each other"):
        cheat.with_house_rules("same_rank", "up_or_down")


def test_the_repr_is_short_and_makes_the_same_rules():
    rules = dw.Rules.preset("cheat", jokers=2, first_rank=7)
    assert repr(rules) == 'Rules.preset("cheat", jokers=2, first_rank="7")'
    assert eval(rules.code(), {"dw": dw}) == rules


def test_how_to_play_follows_the_rules_in_force():
    desconfia = dict(dw.Rules().describe(4))
    cheat = dict(dw.Rules.preset("cheat", passing=True).describe(5))
    assert "Queen of Diamonds" in desconfia["Start"]
    assert "One deck and two Jokers" in desconfia["Cards"]
    assert "Passing" not in desconfia
    assert "Two decks, without Jokers" in cheat["Cards"]
    assert "carries the ranks on" in cheat["Passing"]


@pytest.mark.parametrize("players", [1, 11, "four"])
def test_there_is_no_pack_for_an_impossible_table(players):
    with pytest.raises(dw.RulesError, match="from 2 to 10"):
        dw.Rules().pack(players)


@pytest.mark.parametrize(("limit", "is_told"), [(1, False), (2, True)])
def test_a_lie_about_the_count_is_described_only_where_one_can_be_told(limit, is_told):
    sections = dict(dw.Rules(count_lies=True, max_cards=limit).describe(4))
    assert ("Lying about the count" in sections) == is_told


@pytest.mark.parametrize("preset", PRESETS)
def test_house_rules_all_hold_under_their_presets_name_or_are_refused_with_the_reason(preset):
    base, refused = PRESETS[preset], set()
    for keys in (keys for size in (1, 2, 3) for keys in combinations(dw.HOUSE_RULES, size)):
        if reason := base.house_rule_conflict(keys):
            with pytest.raises(dw.RulesError) as error:
                base.with_house_rules(*keys)
            assert str(error.value) == reason
            assert any(dw.HOUSE_RULES[key].title in reason for key in keys)
            if not any(set(smaller) < set(keys) for smaller in refused):
                refused.add(keys)
            continue
        rules = base.with_house_rules(*keys)
        for key in keys:
            assert dw.HOUSE_RULES[key].options.items() <= rules.options().items()
        assert rules.title in (base.title, f"{base.title} with house rules")
        assert rules.code().startswith(f'dw.Rules.preset("{preset}"')
        assert eval(rules.code(), {"dw": dw}) == rules
        name, spelt = rules.spelling()
        assert (name, base.with_house_rules(*spelt)) == (preset, rules)
    pairs = {("taker_leads", "same_rank"), ("up_or_down", "same_rank")}
    assert refused == pairs | ({("count_lies",)} if preset == "one_card" else set())


def test_a_house_rule_added_later_does_not_undo_half_of_an_earlier_one():
    with pytest.raises(dw.RulesError, match="one frees the rank, and the other keeps it"):
        dw.Rules.preset("cheat").with_house_rules("taker_leads").with_house_rules("same_rank")


def test_rules_that_no_house_rule_makes_keep_their_presets_name():
    rules = dw.Rules.preset("cheat").with_house_rules("same_rank").replace(jokers=4)
    assert (rules.title, rules.spelling()) == ("Cheat with house rules", None)
    assert dw.Rules.preset("one_card", count_lies=True).spelling() is None


@pytest.mark.parametrize(
    ("options", "heading", "words"),
    [
        ({"decks": 2}, "Start", "the first who holds the Queen of Diamonds"),
        ({"starter": "JK", "jokers": 0}, "Start", "The player on the dealer's left"),
        ({"rank_order": "any", "fresh_rank": "continue"}, "After a doubt", "chooses any rank"),
        ({"fresh_rank": "any_unless_true"}, "After a doubt", "the rank stays the same"),
        ({"doubters": "together"}, "After a doubt", "the first clockwise"),
    ],
)
def test_how_to_play_is_true_of_unusual_options(options, heading, words):
    assert words in dict(dw.Rules(**options).describe(4))[heading]


def test_a_pack_knows_what_it_is_made_of():
    pack = dw.Rules().pack(5)
    assert (len(pack), pack.ranks, pack.copies, pack.jokers, pack.decks) == (106, dw.RANKS, 8, 2, 2)
