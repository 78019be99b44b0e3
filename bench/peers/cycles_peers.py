"""Times waycount, as a whole process on one thread, beside SciPy and rustworkx.

The peers are timed without building their graphs. Every answer is compared.
"""

import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import rustworkx
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph, linalg

BINARY = os.environ.get("WAYCOUNT", str(Path(__file__).resolve().parents[2] / "build/waycount"))
SIDE = 512
STEPS = 4000
QUERIES = 20
MODULUS = 1_000_000_007
FOUR = [(0, 1), (1, 0), (0, -1), (-1, 0)]
OCTILE = [*FOUR, (1, 1), (1, -1), (-1, -1), (-1, 1)]
# Far above the rounding of a sum of a thousand moves, and far below any gap between two such lengths.
TIE = 1e-7

Query = tuple[int, int]


def moves_matrix(is_open: NDArray[np.bool_], moves: list[tuple[int, int]]) -> Any:
    """The length of each legal move between cells, which are numbered row by row."""
    walled = np.pad(is_open, 1)

    def shifted(rows: int, cols: int) -> NDArray[np.bool_]:
        return walled[1 + rows : 1 + rows + SIDE, 1 + cols : 1 + cols + SIDE]

    matrix = sparse.csr_matrix((SIDE * SIDE, SIDE * SIDE))
    for rows, cols in moves:
        cells = np.flatnonzero(is_open & shifted(rows, cols) & shifted(rows, 0) & shifted(0, cols))
        lengths = np.full(len(cells), math.hypot(rows, cols))
        matrix += sparse.csr_matrix((lengths, (cells, cells + rows * SIDE + cols)), shape=matrix.shape)
    return matrix


def walks_by_products(matrix: Any) -> int:
    counts = np.zeros(SIDE * SIDE, dtype=matrix.dtype)
    counts[0] = 1
    for _ in range(STEPS):
        counts = matrix @ counts % MODULUS
    return int(counts.sum(dtype=np.uint64)) % MODULUS


def routes_from_distances(matrix: Any, distances: NDArray[np.float64], query: Query) -> int:
    """Adds Python integers back from the end, along only the moves that keep to the distances."""
    start, end = query
    if math.isinf(distances[end]):
        return 0
    near = np.flatnonzero(distances <= distances[end] + TIE)
    counts = {end: 1}
    for cell in near[np.argsort(-distances[near])].tolist():
        if cell not in counts:
            continue
        edges = slice(matrix.indptr[cell], matrix.indptr[cell + 1])
        for before, length in zip(matrix.indices[edges].tolist(), matrix.data[edges].tolist(), strict=True):
            if abs(distances[before] + length - distances[cell]) < TIE:
                counts[before] = counts.get(before, 0) + counts[cell]
    return counts[start]


def graph_of(matrix: Any) -> Any:
    edges = sparse.triu(matrix).tocoo()
    graph: Any = rustworkx.PyGraph()
    graph.add_nodes_from(range(SIDE * SIDE))
    graph.add_edges_from(list(zip(edges.row.tolist(), edges.col.tolist(), edges.data.tolist(), strict=True)))
    return graph


def distances_by_rustworkx(graph: Any, start: int) -> NDArray[np.float64]:
    found = rustworkx.dijkstra_shortest_path_lengths(graph, start, float)
    distances = np.full(SIDE * SIDE, math.inf)
    distances[list(found.keys())] = list(found.values())
    distances[start] = 0
    return distances


def routes_by_rustworkx(graph: Any, query: Query) -> int:
    found = rustworkx.num_shortest_paths_unweighted(graph, query[0])
    return int(found[query[1]]) if query[1] in found else 0


def best_of_three(arguments: list[str]) -> tuple[float, list[int]]:
    best = math.inf
    for _ in range(3):
        began = time.perf_counter()
        printed = subprocess.check_output([BINARY, "count", *arguments, "--threads", "1", "--quiet"])
        best = min(best, time.perf_counter() - began)
    return best, list(map(int, printed.split()))


def race(name: str, peer: Callable[[], list[int]], arguments: list[str]) -> None:
    began = time.perf_counter()
    expected = peer()
    theirs = time.perf_counter() - began
    ours, got = best_of_three(arguments)
    if got != expected:
        sys.exit(f"{name}: the answers differ")
    print(f"{name}: {theirs:.2f} s, waycount {ours:.3f} s, ratio {theirs / ours:.1f}", flush=True)


def compare_lengths(folder: Path, is_open: NDArray[np.bool_]) -> None:
    """How many times longer 10^18 steps take than 2,000, starting the program included."""
    board = folder / "small.txt"
    write_board(board, is_open)
    for moves in ("four", "king", "knight"):
        question = [str(board), "--moves", moves, "--to", "any", "--mod", str(MODULUS), "--steps"]
        huge, short = (best_of_three([*question, steps])[0] for steps in ("1e18", "2000"))
        times = f"10^18 steps {huge * 1e3:.1f} ms, 2,000 steps {short * 1e3:.1f} ms"
        print(f"30 x 30, {moves}: {times}, ratio {huge / short:.1f}", flush=True)


def write_board(path: Path, is_open: NDArray[np.bool_]) -> None:
    path.write_text("".join("".join(row) + "\n" for row in np.where(is_open, ".", "#")))


def mean_time_by_scipy(is_open: NDArray[np.bool_]) -> float:
    """Each cell's time is 1 more than the mean of its neighbours', and the last cell's is 0."""
    moves = moves_matrix(is_open, FOUR)
    parts = csgraph.connected_components(moves, directed=False)[1]
    cells = np.flatnonzero(parts == parts[0])[:-1]
    choices = np.asarray(moves.sum(axis=1)).ravel()[cells]
    matrix = sparse.diags(choices) - moves[cells][:, cells]
    return float(linalg.spsolve(matrix.tocsc(), choices)[0])


def compare_mean_times(board: Path) -> None:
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
    print(f"mean time, spsolve: {theirs:.2f} s, waycount {ours:.2f} s, ratio {theirs / ours:.2f}")
    print(f"relative difference: {difference:.1e}")


def main(folder: Path) -> None:
    random = np.random.default_rng(1)
    is_open = random.integers(8, size=(SIDE, SIDE)) != 0
    is_open[:32, :32] = True
    board, scenarios = folder / "noise.txt", folder / "noise.scen"
    write_board(board, is_open)
    compare_lengths(folder, is_open[20:50, 20:50])
    compare_mean_times(folder / "room.txt")
    ends = random.choice(np.flatnonzero(is_open), size=(QUERIES, 2), replace=False)
    queries = [(int(start), int(end)) for start, end in ends]
    lines = (f"0 noise {SIDE} {SIDE} {a % SIDE} {a // SIDE} {b % SIDE} {b // SIDE} 0\n" for a, b in queries)
    scenarios.write_text("version 1\n" + "".join(lines))

    four, octile = moves_matrix(is_open, FOUR), moves_matrix(is_open, OCTILE)
    four_graph, octile_graph = graph_of(four), graph_of(octile)
    four_in_words = four.astype(np.uint32)
    shortest = [str(board), "--shortest", "--scenarios", str(scenarios), "--moves"]
    race(
        "walks, SciPy sparse products",
        lambda: [walks_by_products(four_in_words)],
        [str(board), "--moves", "four", "--steps", str(STEPS), "--to", "any", "--mod", str(MODULUS)],
    )
    race(
        "octile, SciPy csgraph and a loop",
        lambda: [routes_from_distances(octile, csgraph.dijkstra(octile, indices=q[0]), q) for q in queries],
        [*shortest, "octile"],
    )
    race(
        "octile, rustworkx Dijkstra and a loop",
        lambda: [
            routes_from_distances(octile, distances_by_rustworkx(octile_graph, q[0]), q) for q in queries
        ],
        [*shortest, "octile"],
    )
    race(
        "four, rustworkx num_shortest_paths_unweighted",
        lambda: [routes_by_rustworkx(four_graph, q) for q in queries],
        [*shortest, "four"],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
