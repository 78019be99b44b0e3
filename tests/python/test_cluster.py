import math
import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import distributed
import numpy as np
import pytest

import waycount as wc


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield pool


@pytest.mark.parametrize(
    "question",
    [
        {"board": []},
        {"board": [".#", "#."]},
        {"size": (1, 1)},
        {"size": (1, 2), "moves": f"0,1:{2**31 - 1}"},
        {"size": (1, 900), "moves": "0,1:1e18"},
        {"size": (10**18, 4), "close": (5, 2)},
        {"size": (30, 30), "moves": "forward-queen"},
        {"size": (8, 8), "moves": "knight", "steps": 300},
        {"size": (40, 50), "moves": "octile", "shortest": True},
        {"size": (7, 7), "moves": "four", "simple": True},
        {"size": (5, 5), "moves": "four", "hamiltonian": True},
        {"size": (9, 9), "simple": True},
        {"costs": np.ones((4, 4), dtype=int), "moves": "king", "budget": 60},
        {"size": (3, 3), "moves": "four"},
        {"size": (50, 50), "mod": 1000},
        {"size": (50, 50), "approx": True},
    ],
)
def test_residues_join_to_the_exact_count(question, threads):
    assert wc.count(**question, executor=threads) == wc.count(**question)


@pytest.mark.parametrize("spoiled", [0, 3, -1])
def test_a_wrong_residue_is_caught(spoiled):
    class Faulty(ThreadPoolExecutor):
        def submit(self, run, key, work, parcel, *moduli):
            if not moduli:
                return super().submit(work, parcel)
            seen.append(moduli)
            error = len(seen) - 1 == target
            return super().submit(lambda: [residue ^ error for residue in work(parcel, *moduli)])

    seen, target = [], None
    with Faulty() as pool:
        assert wc.count(size=(99, 99), executor=pool) == math.comb(196, 98)
        seen, target = [], spoiled % len(seen)
        with pytest.raises(wc.VerifyError, match="disagree"):
            wc.count(size=(99, 99), executor=pool)


def test_what_cannot_be_spread_is_refused(threads):
    with pytest.raises(wc.LimitError, match="joined only up to"):
        wc.count(size=(3, 3), moves="king", steps=10**7, executor=threads)
    with pytest.raises(wc.InputError, match="not int"):
        wc.count(size=(3, 3), executor=4)


def test_arguments_that_can_be_read_only_once(threads):
    expected = wc.count(size=(40, 40), close=[(1, 1), (2, 3)])
    assert wc.count(size=(40, 40), close=iter([(1, 1), (2, 3)]), executor=threads) == expected
    assert wc.count_many([{"size": (40, 40)}] * 2, closed=iter([(1, 1), (2, 3)])) == [expected] * 2
    with pytest.raises(wc.InputError, match="cannot share"):
        wc.count("-", executor=threads)


def test_processes_get_paths_and_send_errors_back(tmp_path, monkeypatch):
    with ProcessPoolExecutor(2) as pool:
        sizes = [(rows, cols) for rows in range(1, 41) for cols in range(1, 41)]
        counts = wc.count_many(({"size": size} for size in sizes), executor=pool, mod=1009)
        assert counts == [math.comb(rows + cols - 2, rows - 1) % 1009 for rows, cols in sizes]
        monkeypatch.chdir(tmp_path)
        Path("board.txt").write_text(("." * 40 + "\n") * 40)
        assert wc.count("board.txt", executor=pool) == math.comb(78, 39)
        with pytest.raises(wc.InputError, match="question 1: `mod`"):
            wc.count_many([["."], {"size": (2, 2), "mod": 0}], executor=pool, mod=5)
        assert wc.count_many([], executor=pool) == []


@contextmanager
def dask_client(folder, **options):
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(folder)}
    with (
        distributed.LocalCluster(threads_per_worker=1, **loopback, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_dask_never_answers_from_a_file_as_it_was(tmp_path):
    board = tmp_path / "board.txt"
    kept = []
    with dask_client(tmp_path, n_workers=1, processes=False, protocol="tcp://") as client:
        # Dask remembers a result for as long as its future lives, which is otherwise up to a race.
        submit = client.submit
        client.submit = lambda *words, **options: kept.append(submit(*words, **options)) or kept[-1]
        executor = client.get_executor()
        for width in (2, 3, 4):
            board.write_text(("." * width + "\n") * 2)
            assert wc.count(board, mod=1000, executor=executor) == width
            assert wc.count(board, executor=executor) == width
            assert wc.count_many([board], executor=executor) == [width]
    assert len({future.key for future in kept}) == len(kept) > 0


def test_a_dask_cluster_survives_the_loss_of_a_worker(tmp_path):
    mark = tmp_path / "killed"

    class DiesOnce(distributed.WorkerPlugin):
        """Kills the worker called 0 as it starts its fourth task."""

        started = 0

        def setup(self, worker):
            self.doomed = worker.name == 0

        def transition(self, key, start, finish, **_):
            self.started += finish == "executing"
            if self.doomed and self.started == 4 and not mark.exists():
                mark.touch()
                os.kill(os.getpid(), signal.SIGKILL)

    with dask_client(tmp_path, n_workers=2, processes=True) as client:
        client.register_plugin(DiesOnce())
        executor = client.get_executor()
        assert wc.count(np.zeros((600, 600), dtype=bool), executor=executor) == math.comb(1198, 599)
        assert mark.exists()
        counts = wc.count_many([{"size": (n, n)} for n in range(1, 21)], executor=executor)
        assert counts == [math.comb(2 * n, n) for n in range(20)]
