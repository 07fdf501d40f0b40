from fractions import Fraction
from xml.etree import ElementTree

import pytest

import doubt_widget as dw
from doubt_widget.classroom import bars, crowd, curves, explore, guess


def drawn(picture, tag):
    return list(ElementTree.fromstring(picture._repr_html_()).iter(tag))


def test_bars_are_as_long_as_their_chances():
    picture = bars({"a": Fraction(1, 4), "b": 1, "c": 0.00001, "d": 0}, "Title")
    track, quarter, _, whole, *_ = (float(box.get("width")) for box in drawn(picture, "rect"))
    assert track == whole == 4 * quarter
    assert repr(picture) == "Title\na: 25.0%; b: 100%; c: under 0.1%; d: 0%"


def test_a_negative_bar_ends_where_a_positive_one_starts():
    _, loss, _, gain = drawn(bars({"loss": -1, "gain": 3}, percent=False), "rect")
    assert float(loss.get("x")) + float(loss.get("width")) == float(gain.get("x"))


def test_a_crowd_has_a_mark_for_each_case_in_a_hundred():
    picture = crowd({"a": 1, "b": 2, "c": 4, "d": 0})
    assert repr(picture) == "14  a; 29  b; 57  c; 0  d"
    assert len(drawn(picture, "path")) == 100 + 4  # And one for each line of the key.


@pytest.mark.parametrize("points", [{0: 0}, {0: 5, 1: 5}, {0: -1.5, 1: 1.5}, {1: 1e-4, 2000: 0}])
def test_curves_stay_inside_the_picture(points):
    picture = curves({"line": points}, x="x %", y="y")
    places = " ".join(line.get("points") for line in drawn(picture, "polyline")).split()
    for x, y in (map(float, place.split(",")) for place in places):
        assert 0 <= x <= picture.width
        assert 0 <= y <= picture.height


def test_labels_stay_text():
    label = '"><script>$x$</script>'
    for picture in (bars({label: 1}, label), crowd({label: 1}), curves({label: {0: 1}}, x=label)):
        assert drawn(picture, "script") == []
        assert any(label in text.text for text in drawn(picture, "text") if text.text)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: bars({"a": "many"}),
        lambda: crowd({"a": 0}),
        lambda: crowd({"a": 2, "b": -1}),
        lambda: curves({"a": {}}),
        lambda: explore(lambda pile=1: "", heap=(0, 1)),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw):
    with pytest.raises(dw.DoubtError):
        draw()


def test_a_slider_redraws_its_picture_and_shows_a_failure():
    slider, screen = explore(lambda cards=4: bars({"one": 1 / cards}), cards=(0, 9)).children
    assert "25.0%" in screen.value
    slider.value = 5
    assert "20.0%" in screen.value
    slider.value = 0
    assert "ZeroDivisionError" in screen.value


def test_a_guess_is_a_chance():
    slider = guess("Well?")
    assert (slider.min, slider.value, slider.max) == (0, 0.5, 1)
