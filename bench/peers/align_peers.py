"""Times `waycount align` beside Biopython, and compares scores, and counts wherever Biopython's fits.

Biopython runs in this process. waycount answers the same pairs as one `batch` process on one thread.
"""

import json
import math
import os
import random
import subprocess
import sys
import time
from pathlib import Path

from Bio.Align import PairwiseAligner

BINARY = os.environ.get("WAYCOUNT", str(Path(__file__).resolve().parents[2] / "build/waycount"))
# From here on Biopython mostly raises OverflowError, but now and then returns a wrong count.
BIOPYTHON_LIMIT = 2**63
SCORINGS = {
    "edit distance": {"match": 0, "mismatch": -1, "gap_open": -1, "gap_extend": -1},
    "affine": {"match": 2, "mismatch": -3, "gap_open": -5, "gap_extend": -2},
}

Pair = tuple[str, str]


def by_biopython(pair: Pair, scoring: dict[str, int]) -> tuple[int, int | None]:
    aligner = PairwiseAligner(
        mode="global",
        match_score=scoring["match"],
        mismatch_score=scoring["mismatch"],
        open_gap_score=scoring["gap_open"],
        extend_gap_score=scoring["gap_extend"],
    )
    alignments = aligner.align(*pair)
    try:
        return int(alignments.score), len(alignments)
    except OverflowError:
        return int(alignments.score), None


def by_waycount(pairs: list[Pair], scoring: dict[str, int]) -> list[tuple[int, int]]:
    requests = "".join(json.dumps({"command": "align", "a": a, "b": b, **scoring}) + "\n" for a, b in pairs)
    printed = subprocess.check_output([BINARY, "batch", "--threads", "1"], input=requests, text=True)
    return [(reply["score"], int(reply["count"])) for reply in map(json.loads, printed.splitlines())]


def race(name: str, pairs: list[Pair], scoring: dict[str, int]) -> None:
    theirs = ours = math.inf
    for _ in range(2):
        began = time.perf_counter()
        expected = [by_biopython(pair, scoring) for pair in pairs]
        between = time.perf_counter()
        got = by_waycount(pairs, scoring)
        theirs, ours = min(theirs, between - began), min(ours, time.perf_counter() - between)
    overflows = unnoticed = 0
    for (their_score, their_count), (score, count) in zip(expected, got, strict=True):
        if their_score != score or (count < BIOPYTHON_LIMIT and their_count != count):
            sys.exit(f"{name}: Biopython gives {their_score, their_count}, waycount {score, count}")
        overflows += count >= BIOPYTHON_LIMIT
        unnoticed += count >= BIOPYTHON_LIMIT and their_count is not None
    print(
        f"{name}: Biopython {theirs:.3f} s, waycount {ours:.3f} s, ratio {theirs / ours:.1f}; "
        f"Biopython's count overflows on {overflows} of {len(pairs)}, {unnoticed} of them without an error",
        flush=True,
    )


def main() -> None:
    draw = random.Random(1)

    def bases(length: int) -> str:
        return "".join(draw.choices("ACGT", k=length))

    for length, pairs in ((100, 1000), (300, 200), (10_000, 1)):
        strings = [(bases(length), bases(length)) for _ in range(pairs)]
        for name, scoring in SCORINGS.items():
            race(f"{pairs} x {length} bases, {name}", strings, scoring)


if __name__ == "__main__":
    main()
