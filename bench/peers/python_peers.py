"""Times the Python package and `waycount batch` beside what a user would otherwise write.

Every count is modulo 1e9+7, and each pair must agree. Name parts to run only those: small, large, batch, ks.
"""

import json
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

import waycount

MOD = 10**9 + 7
BUILD = Path(__file__).resolve().parents[2] / "build"


def noise(side: int) -> NDArray[np.bool_]:
    """One cell in eight is closed, except near the first and the last corner, as in the C++ benchmarks."""
    closed: NDArray[np.bool_] = np.random.default_rng(1).integers(8, size=(side, side), dtype=np.uint8) == 0
    clear = min(32, side // 16 + 1)
    closed[:clear, :clear] = closed[-clear:, -clear:] = False
    return closed


def best_seconds(work: Callable[[], object], calls: int = 1, turns: int = 7) -> float:
    return min(timeit.repeat(work, number=calls, repeat=turns)) / calls


def race(
    ours: Callable[[], object], our_calls: int, theirs: Callable[[], object], their_calls: int
) -> tuple[float, float]:
    """The best time of each. They take short turns, so that both meet the same state of the machine."""
    turns = [(best_seconds(ours, our_calls, 1), best_seconds(theirs, their_calls, 1)) for _ in range(150)]
    return min(mine for mine, _ in turns), min(other for _, other in turns)


def report(job: str, ours: float, peer: str, theirs: float, target: str = "") -> None:
    ratio = f"{theirs / ours:.1f}x faster" if theirs > ours else f"{ours / theirs:.2f}x the time"
    print(f"{job:<20} waycount {ours:9.3g} s   {peer:<26} {theirs:9.3g} s   {ratio:<16} {target}")


def agree(ours: object, theirs: object) -> None:
    if ours != theirs:
        sys.exit(f"the answers differ: {ours} against {theirs}")


def python_loop(rows: list[list[bool]]) -> int:
    counts = [1] + [0] * (len(rows[0]) - 1)
    for row in rows:
        left = 0
        for col, closed in enumerate(row):
            counts[col] = left = 0 if closed else (counts[col] + left) % MOD
    return counts[-1]


def compiled_loop(board: NDArray[np.bool_]) -> Any:
    counts = np.zeros(board.shape[1], dtype=np.int64)
    counts[0] = 1
    for row in range(board.shape[0]):
        left = 0
        for col in range(board.shape[1]):
            total = counts[col] + left
            counts[col] = left = 0 if board[row, col] else total - MOD if total >= MOD else total
    return counts[-1]


def small() -> None:
    board, tiny = noise(150), noise(3)
    # The loop gets lists, which it reads faster than an array.
    rows = board.tolist()
    agree(waycount.count(board, mod=MOD), python_loop(rows))
    ours, theirs = race(lambda: waycount.count(board, mod=MOD), 200, lambda: python_loop(rows), 2)
    report("150 x 150", ours, "plain Python loop", theirs, "target 100x faster")
    ours, theirs = race(lambda: waycount.count(tiny, mod=MOD), 1000, lambda: np.add(tiny, tiny), 10_000)
    report("3 x 3", ours, "numpy.add", theirs, "target 10x the time")


def large() -> None:
    import numba

    board = noise(8192)
    loop = numba.njit(compiled_loop)
    agree(waycount.count(board, mod=MOD), loop(board))
    ours = best_seconds(lambda: waycount.count(board, mod=MOD, threads=1), turns=15)
    native = subprocess.check_output(
        [BUILD / "bench_python", "--benchmark_format=json"], stderr=subprocess.DEVNULL
    )
    theirs = json.loads(native)["benchmarks"][0]["waycount_s"]
    report("8192 x 8192", ours, "C++ on a packed board", theirs, "target 3x the time")
    report("8192 x 8192", ours, "Numba loop", best_seconds(lambda: loop(board), turns=3))


def batch(boards: int = 100_000, launched: int = 500) -> None:
    walls = np.random.default_rng(1).integers(8, size=(boards, 8, 8)) == 0
    texts = np.where(walls, "#", ".").view("U8")[..., 0].tolist()
    with tempfile.NamedTemporaryFile("w") as requests:
        requests.writelines(
            json.dumps({"command": "count", "board": text, "mod": MOD}) + "\n" for text in texts
        )
        requests.flush()
        started = time.perf_counter()
        replies = subprocess.check_output([BUILD / "waycount", "batch", requests.name])
        ours = time.perf_counter() - started
    started = time.perf_counter()
    counts = [
        subprocess.check_output([BUILD / "waycount", "count", json.dumps(text), "--mod", str(MOD)], text=True)
        for text in texts[:launched]
    ]
    theirs = (time.perf_counter() - started) * boards / launched
    agree(len(replies.splitlines()), boards)
    agree([json.loads(reply)["count"] + "\n" for reply in replies.splitlines()[:launched]], counts)
    report(f"{boards} of 8 x 8", ours, f"a process each (from {launched})", theirs, "target 100x faster")


def ks() -> None:
    rng = np.random.default_rng(1)
    x, y = rng.random(20_000), rng.random(20_001)
    alternatives: tuple[Literal["two-sided", "greater"], ...] = ("two-sided", "greater")
    for alternative in alternatives:
        started = time.perf_counter()
        result = waycount.stats.ks_2samp(x, y, alternative)
        print(f"ks_2samp, 20000 x 20001, {alternative}: {time.perf_counter() - started:.3g} s, {result}")


if __name__ == "__main__":
    parts: dict[str, Callable[[], None]] = {"small": small, "large": large, "batch": batch, "ks": ks}
    for name in sys.argv[1:] or parts:
        parts[name]()
