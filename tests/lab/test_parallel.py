import os
import threading
import time

import joblib
import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster
from jupyter_client.manager import start_new_kernel

import doubt_widget as dw
from doubt_widget.lab import pickling
from doubt_widget.lab.parallel import as_finished

PATIENCE = 180


def entries():
    class Local:
        """Like a class from a notebook cell, this cannot be imported by name."""

        def __call__(self, view, rng):
            if rng.random() < 0.01:
                raise RuntimeError("bad luck")
            return dw.bots.get("bluffer")(view, rng)

    return [Local(), lambda view, rng: dw.bots.get("honest")(view, rng), "counter", "random"]


@pytest.fixture(scope="module")
def alone():
    return dw.tournament(entries(), games=30, seed=1, n_jobs=1)


def assert_same(alone, **options):
    spread = dw.tournament(entries(), games=30, seed=1, **options)
    assert len(alone.forfeits)
    for table in ("games", "plays", "forfeits"):
        pd.testing.assert_frame_equal(getattr(alone, table), getattr(spread, table))
    pd.testing.assert_frame_equal(alone.summary(), spread.summary())


def leaves_pid_in(folder):
    def bot(view, rng):
        (folder / str(os.getpid())).touch()
        return dw.bots.get("honest")(view, rng)

    return bot


@pytest.mark.parametrize("backend", ["loky", "threading", "multiprocessing"])
def test_every_backend_gives_the_same_results(alone, backend):
    with joblib.parallel_config(backend=backend):
        assert_same(alone, n_jobs=2)


def test_the_expert_plays_the_same_on_any_number_of_workers():
    one, two = (dw.simulate(["expert"] * 4, games=8, seed=1, n_jobs=n).plays for n in (1, 2))
    pd.testing.assert_frame_equal(one, two)


def test_workers_share_out_the_cores_for_numpy(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    threads = as_finished(lambda name: os.environ[name], ["OPENBLAS_NUM_THREADS"] * 2, n_jobs=2)
    assert set(map(int, threads)) == {max(1, joblib.cpu_count() // 2)}


def test_a_dask_cluster_gives_the_same_results(alone, tmp_path):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path / "dask",
        ) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        assert_same(alone)
        (pids := tmp_path / "pids").mkdir()
        dw.simulate([leaves_pid_in(pids), "honest"], games=4)
        used = {int(path.name) for path in pids.iterdir()}
        assert used
        assert used <= set(client.run(os.getpid).values())


def test_the_same_failure_is_raised_whatever_the_workers():
    def message(n_jobs):
        with pytest.raises(dw.BotError, match=r'raise RuntimeError\("bad luck"\)') as caught:
            dw.simulate(entries(), games=5000, seed=2, n_jobs=n_jobs)
        error = caught.value
        return str(error), error.game.to_json(), error.results.plays.to_csv()

    assert message(1) == message(2)


def test_the_settings_of_the_backend_reach_the_workers():
    with joblib.parallel_config("loky", n_jobs=2, inner_max_num_threads=3):
        assert list(as_finished(os.getenv, ["OPENBLAS_NUM_THREADS"], None)) == ["3"]


def test_a_cached_function_and_the_global_generators_reach_a_worker_as_themselves():
    cell = {"__name__": "__main__"}
    exec(
        "from functools import lru_cache\nfrom random import choice, random\n"
        "from numpy.random import rand\n"
        "@lru_cache(5)\ndef steps(n): return n and 1 + steps(n - 1)\n"
        "def bot(): return steps(3), steps.cache_info().maxsize, choice, random, rand",
        cell,
    )
    assert pickling.loads(pickling.dumps(cell["bot"]))() == cell["bot"]()


def test_a_bot_that_cannot_travel_is_refused_but_plays_at_home():
    lock = threading.Lock()

    def locked(view, rng):
        with lock:
            return dw.bots.get("honest")(view, rng)

    with pytest.raises(dw.DoubtError, match="cannot be sent to other processes"):
        dw.simulate([locked, "honest"], games=2, n_jobs=2)
    assert len(dw.simulate([locked, "honest"], games=2).games) == 2


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


CELL = """
import os, pathlib, doubt_widget as dw

def from_a_cell(view, rng):
    if len(view.events) < 8:
        with open(f"{os.getpid()}.pid", "a") as file:
            file.write(".")
    return dw.bots.get("honest")(view, rng)

def broken(view, rng):
    return view.no_such_thing

results = dw.simulate([from_a_cell, "bluffer"], games=5_000_000, seed=1, n_jobs=2, max_plays=6)
"""

AFTERWARDS = """
assert results.partial and 0 < len(results.games) < 5_000_000
assert len(results.plays) == results.games["plays"].sum()
assert results.game(results.games.index[-1]).plays == results.games["plays"].iloc[-1]
dw.simulate([broken, "honest"], games=2, n_jobs=2)
"""


def test_interrupting_a_kernel_stops_the_workers_and_keeps_the_games(tmp_path):
    manager, client = start_new_kernel(PATIENCE, cwd=str(tmp_path))
    try:
        client.execute(CELL)
        # Far more games than the first batches hold, so that some have surely come back.
        wait_until(lambda: sum(path.stat().st_size for path in tmp_path.glob("*.pid")) > 1500)
        manager.interrupt_kernel()
        assert client.get_shell_msg(timeout=PATIENCE)["content"]["status"] == "ok"
        workers = [int(path.stem) for path in tmp_path.glob("*.pid")]
        wait_until(lambda: not any(map(is_running, workers)))
        reply = client.execute(AFTERWARDS, reply=True, timeout=PATIENCE)["content"]
        assert reply["ename"].endswith("BotError")
        assert "return view.no_such_thing" in reply["evalue"]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
