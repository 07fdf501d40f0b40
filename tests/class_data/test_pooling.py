"""Several rooms as one."""

from pathlib import Path
from random import Random

import pandas as pd
import pytest

import doubt_widget as dw
from doubt_widget.class_data.columns import TABLES
from tests.class_data.helpers import seated

OLD = Path(__file__).parent / "samples/class-results-1.zip"


def test_every_table_rate_and_slide_works_on_pooled_rooms(played, rehearsed, hall, tmp_path):
    sources = [played.folder, hall.folder / "room.sqlite", str(rehearsed), OLD]
    labels = ["monday", "room", "tuesday", "class-results-1"]
    rooms, pool = (
        dict(zip(labels, map(dw.load_results, sources), strict=True)),
        dw.load_results(sources),
    )
    for title in TABLES:
        sizes = getattr(pool, title)["room"].value_counts(sort=False).to_dict()
        assert sizes == {label: len(getattr(room, title)) for label, room in rooms.items()}
    assert pool.games["game"].tolist() == pool.games.index.tolist() == list(range(len(pool.games)))
    for of, column in (("plays", "bluff"), ("answers", "doubted")):
        for label, rate in pool.rate(column, by="room", of=of).iterrows():
            assert rate.tolist() == rooms[label].rate(column, of=of).iloc[0].tolist()
    last = pool.games["game"].max()
    assert (
        dw.history(pool.game(last))["name"].tolist()
        == pool.plays.query("game == @last")["name"].tolist()
    )
    assert [pool.names[entry] for entry in pool.plays["entry"]] == pool.plays["name"].tolist()
    assert pool.summary().loc[pool.people["name"], "wins"].tolist() == pool.people["wins"].tolist()
    pd.testing.assert_frame_equal(pool.experiment(), rooms["tuesday"].experiment())
    assert all(slide.rows for slide in pool.debrief().slides.values())
    assert pool.codebook()["meaning"].notna().all()
    pool.save(tmp_path / "term.zip")
    again = dw.load_results([tmp_path / "term.zip"])
    assert again.about["room"].tolist() == labels
    assert (repr(again), again.plays["room"].tolist()) == (repr(pool), pool.plays["room"].tolist())


def test_one_name_in_two_rooms_is_two_people_and_their_tables_stay_apart(hall_in):
    halls = {label: hall_in(label, seed=seed) for seed, label in enumerate(("a", "b"))}
    for hall, other in zip(halls.values(), ("Rui", "Eva"), strict=True):
        hall.play(seated(hall, "Ana", other, coach="half")[1], Random(1))
    pool = dw.load_results({2025: halls["a"].folder, "=b": dw.load_results(halls["b"].folder)})
    assert pool.people["name"].tolist() == ["Ana (2025)", "Rui", "Ana (=b)", "Eva"]
    assert pool.summary()["games"].tolist() == [1] * 4
    assert pool.without_names().people["name"].tolist()[1:3] == ["Player 2 (2025)", "Player 1 (=b)"]
    assert pool.experiment().loc["agreement", ["people", "tables"]].tolist() == [4, 2]
    halls["b"].order("hide_names", on=True)
    assert "Ana" not in repr(dw.load_results([hall.folder for hall in halls.values()]).debrief())


def test_a_link_can_be_pooled_and_is_no_label(open_room, played):
    room = open_room()
    pool = dw.load_results((played.folder, room.board_url))
    assert pool.about["room"].tolist() == ["monday", "room 2"]


def test_what_cannot_be_pooled_is_refused(played, results, tmp_path):
    results.save(tmp_path / "copy.zip")
    for given, message in [
        ([], "nothing to pool"),
        ([played.folder, tmp_path / "copy.zip"], "monday and copy are the same room"),
        ([OLD, OLD], "same room"),
        ([played.folder, dw.simulate(["honest"] * 2, games=2)], "item 2 is 2 games"),
        ([played.folder, tmp_path / "missing"], "Cannot read"),
        ([played.folder, [played.folder]], "path"),
    ]:
        with pytest.raises(dw.DoubtError, match=message):
            dw.load_results(given)
