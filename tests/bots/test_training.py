"""Training the expert and its adversaries, at a very small size."""

from itertools import islice

import numpy as np
import pytest

import doubt_widget as dw
from benchmarks.expert_wins import always, expert, win_rate
from doubt_widget.bots.expert.player import FAMILIES, family_of
from doubt_widget.probability import network
from training import adversary, fit_odds, train_expert
from training.batched_games import NetworkPlayer
from training.deals import USUAL_DEALS, deal
from training.league import League
from training.policy import Policy
from training.ppo import Trainer, cpu_minutes
from training.weights_file import WEIGHTS, latest_layers, read_weights


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr("training.league.OTHER_DEALS", 3)


@pytest.fixture
def trained(tmp_path, monkeypatch):
    """Trains one family for a round of one update, and gives the weights file's bytes."""
    schedule = train_expert.CONTINUING._replace(steps=100, warm_up=2, rate=(0.01, 0.01))
    monkeypatch.setattr(train_expert, "ADVERSARY", schedule)

    def train(seed):
        (path := tmp_path / "weights.npz").unlink(missing_ok=True)
        trainer = Trainer(latest_layers("steady_two", path), schedule, seed)
        train_expert.train("steady_two", path, trainer, 1, lambda *_: [0.5], seed)
        return path.read_bytes()

    return train


def test_a_round_repeats_from_its_seed_and_changes_only_its_family(trained):
    weights = trained(1)
    assert weights == trained(1) != trained(2)
    old, new = network.decode(WEIGHTS.read_bytes()), network.decode(weights)
    changed = [name for name in old if (old[name][0].weights != new[name][0].weights).any()]
    assert {name.split("/")[0] for name in changed} == {"steady_two"}


def test_each_family_trains_on_its_own_deals():
    for family in FAMILIES:
        assert {family_of(each.rules, each.players) for each in USUAL_DEALS[family]} == {family}


def test_the_league_has_short_deals_long_games_and_its_adversaries():
    learner = expert(deal("desconfia", 4))
    league = League("steady", learner, seed=1)
    league.adversaries.append(rival := NetworkPlayer(learner.policy, 1.0))
    matchups = list(islice(league.matchups(), 500))
    assert all(learner in matchup.seats for matchup in matchups)
    assert any(rival in matchup.seats for matchup in matchups)
    assert any(matchup.game.plays > 250 and matchup.game.winner is None for matchup in matchups)
    tables = {(m.game.players, len(m.game.hands[0])) for m in matchups if not m.game.plays}
    assert tables >= {(3, 5), (4, 5), (3, 18)}
    assert len({len(matchup.traits) for matchup in matchups}) == 1


def test_an_adversary_learns_to_beat_what_random_weights_cannot():
    game, start = deal("desconfia", 2, 3), Policy.at_random(np.random.default_rng(1))
    schedule = adversary.SCHEDULE._replace(steps=400, warm_up=0, rate=(3e-3, 3e-3))

    def victim():
        return dw.bots.get("honest")

    found = adversary.train_adversary(start.layers, victim, {game: 1}, [0] * 8, 1, schedule, 20)
    before, after = (
        win_rate(always(lambda player=player: player), always(victim), game, 100, 20)
        for player in (NetworkPlayer(start, adversary.TEMPERATURE), found.player)
    )
    assert after.low > before.high


def test_a_budget_is_counted_in_cpu_time(monkeypatch):
    monkeypatch.setattr("training.ppo.process_time", iter(range(0, 600, 30)).__next__)
    assert list(cpu_minutes(2, start=0.5, end=1)) == [0.625, 0.75, 0.875]


@pytest.mark.parametrize(
    "data", [b"", b"text", WEIGHTS.read_bytes()[:999], fit_odds.WEIGHTS.read_bytes()], ids=len
)
def test_a_file_of_anything_but_the_experts_weights_is_refused(tmp_path, data):
    (tmp_path / "w.npz").write_bytes(data)
    with pytest.raises(SystemExit, match="does not hold the expert's weights"):
        read_weights(tmp_path / "w.npz")


def test_a_fresh_start_that_is_interrupted_saves_nothing(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(train_expert, "train_adversary", interrupt)
    monkeypatch.setattr(train_expert.gc, "set_threshold", lambda _: None)
    monkeypatch.setattr("sys.argv", ["", "sets", "--afresh", "--weights", str(tmp_path / "w.npz")])
    with pytest.raises(KeyboardInterrupt):
        train_expert.main()
    assert not list(tmp_path.iterdir())
