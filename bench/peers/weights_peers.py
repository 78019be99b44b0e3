"""Times the mean length of a random walk across a map: waycount as a whole process, beside SciPy's spsolve."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from cycles_peers import BINARY, FOUR, SIDE, moves_matrix, write_board
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph, linalg


def mean_time_by_scipy(is_open: NDArray[np.bool_]) -> float:
    """Each cell's time is 1 more than the mean of its neighbours', and the last cell's is 0."""
    moves = moves_matrix(is_open, FOUR)
    parts = csgraph.connected_components(moves, directed=False)[1]
    cells = np.flatnonzero(parts == parts[0])[:-1]
    choices = np.asarray(moves.sum(axis=1)).ravel()[cells]
    matrix = sparse.diags(choices) - moves[cells][:, cells]
    return float(linalg.spsolve(matrix.tocsc(), choices)[0])


def main(board: Path) -> None:
    is_open = np.random.default_rng(1).integers(8, size=(SIDE, SIDE)) != 0
    is_open[:8, :8] = is_open[-8:, -8:] = True
    write_board(board, is_open)
    question = "--moves four --weight 1/choices --stop-at-end --mean t --approx --threads 1".split()
    theirs = ours = float("inf")
    for _ in range(3):
        began = time.perf_counter()
        expected = mean_time_by_scipy(is_open)
        between = time.perf_counter()
        got = float(subprocess.check_output([BINARY, "count", str(board), *question]))
        theirs, ours = min(theirs, between - began), min(ours, time.perf_counter() - between)
    difference = abs(got / expected - 1)
    if difference > 1e-9:
        sys.exit(f"the answers differ: {got} and {expected}")
    print(
        f"spsolve: {theirs:.2f} s, waycount {ours:.2f} s, ratio {theirs / ours:.2f}, difference {difference:.1e}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch) / "noise.txt")
