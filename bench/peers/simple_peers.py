"""Times simple routes, counted exactly by a whole process on one thread, beside Graphillion.

Graphillion gets its edges in row order, and is timed without its import and its universe. Give sides as
arguments to run other boards than the usual ones.
"""

import os
import random
import subprocess
import sys
import time
from itertools import product
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"

from graphillion import GraphSet

BINARY = os.environ.get("WAYCOUNT", str(Path(__file__).resolve().parents[2] / "build/waycount"))
# The side, and the share of closed cells.
BOARDS = [(12, 0.0), (13, 0.0), (12, 0.1), (14, 0.1), (15, 0.1)]


def board(side: int, closed: float) -> list[str]:
    """The cells near the two corners stay open."""
    draw = random.Random(1).random
    return [
        "".join(
            "#" if draw() < closed and max(r, c) > 1 and min(r, c) < side - 2 else "." for c in range(side)
        )
        for r in range(side)
    ]


def by_graphillion(rows: list[str]) -> tuple[int, float]:
    side = len(rows)
    cells = {(r, c): 1 + r * side + c for r, c in product(range(side), repeat=2) if rows[r][c] == "."}
    edges = [(cells[r, c], cells[to]) for r, c in cells for to in [(r, c + 1), (r + 1, c)] if to in cells]
    GraphSet.set_universe(edges, traversal="as-is")
    began = time.perf_counter()
    count = GraphSet.paths(1, side * side).len()
    return count, time.perf_counter() - began


def by_waycount(rows: list[str]) -> tuple[int, float]:
    command = [BINARY, "count", "-", "--moves", "four", "--simple", "--threads", "1", "--quiet"]
    began = time.perf_counter()
    printed = subprocess.check_output(command, input="\n".join(rows), text=True)
    return int(printed), time.perf_counter() - began


def main() -> None:
    for side, closed in list(product(map(int, sys.argv[1:]), [0.0, 0.1])) or BOARDS:
        rows = board(side, closed)
        count, ours = min(by_waycount(rows) for _ in range(5))
        expected, theirs = by_graphillion(rows)
        name = f"{side} x {side}, {closed:.0%} closed"
        if count != expected:
            sys.exit(f"{name}: the answers differ")
        print(
            f"{name}: Graphillion {theirs:.2f} s, waycount {ours:.4f} s, ratio {theirs / ours:.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
