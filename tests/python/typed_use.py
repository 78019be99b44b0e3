"""Checked by mypy, not run. Strict mode reports an ignore that is not needed, so each one is a test."""

from fractions import Fraction
from pathlib import Path

import numpy as np

import waycount


def accepted() -> Fraction:
    waycount.count(["..", ".."], mod=10**9 + 7, start=(0, 0), end=[(1, 1), "last-row"])
    waycount.count(np.zeros((3, 3), dtype=bool), moves=[(0, 1), (1, 0)], via={(1, 1)})
    waycount.atlas(Path("board.txt"), of="traffic").sum()
    waycount.count_many([{"size": "3x3"}, [[0, 0]]], mod="1e9+7")
    return waycount.stats.ks_2samp([1.5], np.arange(3)).pvalue


def refused() -> None:
    waycount.count(size=(3, 3), max_step=4)  # type: ignore[call-overload]
    waycount.atlas(size=(3, 3), of="arrival")  # type: ignore[arg-type]
    waycount.routes(size=(3, 3), mod=7)  # type: ignore[call-arg]
