"""An error is shown without the hidden cards that its message may quote, in any spelling."""

import pytest

import doubt_widget as dw
from tests.match.helpers import believer, do, screen_of


def quotes_ranks(view, rng):
    raise ValueError(f"stuck with {[card.rank.plural for card in view.hand]}")


def quotes_in_a_cause(view, rng):
    try:
        return {}[view.hand[0].rank.plural]
    except KeyError as error:
        raise RuntimeError("no plan") from error


def has_a_typo(view, rng):
    return dw.Play(veiw.hand)  # noqa: F821


@pytest.mark.parametrize(
    ("bot", "says"),
    [
        (quotes_ranks, "raised ValueError."),
        (quotes_in_a_cause, "raised RuntimeError: no plan"),
        (has_a_typo, "raised NameError: name 'veiw' is not defined"),
    ],
)
def test_a_message_is_shown_only_if_it_cannot_quote_a_card(bot, says):
    screen = screen_of(["human", bot, believer, believer], position={"turn": 1})
    do(screen, "step", manual=True)
    failure = screen.state["failure"]
    assert failure["text"].endswith(says)
    assert f"in {bot.__name__}" in failure["detail"]
    assert "Aces" not in str(failure)
    screen.viewer.settings.xray = True
    assert ("Aces" in str(screen.state["failure"])) == (bot is not has_a_typo)
