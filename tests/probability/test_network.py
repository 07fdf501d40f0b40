import numpy as np
import pytest

from doubt_widget.probability.network import as_row, as_rows, decode, encode, forward
from training import fit_odds
from training.layers import Trainable


def small_network():
    rng = np.random.default_rng(0)
    return [Trainable.at_random(rng, 3, 5, relu=True), Trainable.at_random(rng, 5, 1, relu=False)]


ROWS = [[0.5, -1.0, True], [2.0, 0.25, False]]


def test_a_saved_network_gives_for_each_row_what_the_trained_one_gave_for_all():
    layers = small_network()
    loaded = decode(encode({"net": layers}))["net"]
    alone = [forward(loaded, as_row(row)).item() for row in ROWS]
    assert alone == pytest.approx(forward(layers, as_rows(ROWS))[:, 0], abs=0.01)
    assert [layer.relu for layer in loaded] == [True, False]


def test_weights_of_one_byte_are_close_and_lose_nothing_when_saved_again():
    layers = small_network()
    layers[0].weights[:, 0] = 0  # A unit that is never used.
    once = decode(encode({"net": layers}, one_byte=True))
    twice = decode(encode(once, one_byte=True))
    for layer, saved, again in zip(layers, once["net"], twice["net"], strict=True):
        assert (abs(saved.weights - layer.weights) <= abs(layer.weights).max(axis=0) / 230).all()
        assert (saved.weights == again.weights).all()


def test_gradients_agree_with_a_small_step():
    (first, last), rows = small_network(), as_rows(ROWS)
    before = forward([first, last], rows).sum()
    first.backward(last.backward(np.ones((2, 1), np.float32)), first=True)
    slope = first.gradients[0]
    first.weights += 1e-3 * slope
    change = forward([first, last], rows).sum() - before
    assert change == pytest.approx(1e-3 * (slope**2).sum(), rel=0.01)
    assert change > 0


def test_the_fitting_script_repeats_itself_and_fits_the_package(tmp_path):
    for name in "ab":
        fit_odds.main(["--games", "5", "--epochs", "1", "--out", str(tmp_path / name)])
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()

    def shapes(path):
        networks = decode(path.read_bytes()).items()
        return {name: [layer.weights.shape for layer in layers] for name, layers in networks}

    assert shapes(tmp_path / "a") == shapes(fit_odds.WEIGHTS)


def test_fitting_one_network_leaves_the_other_as_it_is(tmp_path):
    fit_odds.main(["doubt", "--games", "5", "--epochs", "1", "--out", str(tmp_path / "a")])
    fitted, kept = (decode(path.read_bytes()) for path in (tmp_path / "a", fit_odds.WEIGHTS))
    same = {name: (fitted[name][0].weights == kept[name][0].weights).all() for name in kept}
    assert same == {"bluff": True, "doubt": False}
