"""Exact statistical tests that come down to counting routes."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from numbers import Real
from typing import Any, Literal

from waycount import InputError, count

__all__ = ["KSResult", "ks_2samp"]


@dataclass(frozen=True, repr=False)
class KSResult:
    """The outcome of `ks_2samp`. Like SciPy's, it unpacks as ``statistic, pvalue``.

    Attributes:
        statistic: The largest distance between the two empirical distribution functions.
        pvalue: The exact chance of a statistic this large, if both samples have one distribution.
    """

    statistic: float
    pvalue: Fraction

    @property
    def log_pvalue(self) -> float:
        """The natural logarithm of the p-value, which neither underflows nor loses digits near 0."""
        if 2 * self.pvalue > 1:
            return math.log1p(self.pvalue - 1)
        shift = self.pvalue.denominator.bit_length() - self.pvalue.numerator.bit_length()
        return math.log(self.pvalue * 2**shift) - shift * math.log(2)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.statistic, self.pvalue))

    def __repr__(self) -> str:
        if self.pvalue.denominator < 10**20:
            return f"KSResult(statistic={self.statistic!r}, pvalue={self.pvalue!r})"
        rounded = Decimal(self.pvalue.numerator) / Decimal(self.pvalue.denominator)
        return f"KSResult(statistic={self.statistic!r}, pvalue=<about {rounded:.15e}>)"


def ks_2samp(
    x: Iterable[Any], y: Iterable[Any], alternative: Literal["two-sided", "less", "greater"] = "two-sided"
) -> KSResult:
    """The exact two-sample Kolmogorov-Smirnov test, ties included.

    Merging the sorted samples traces a route: down for a value of ``x``, right for one of ``y``. The
    p-value is the share of all routes that stray as far from the diagonal. With ties, the distance is
    checked only where a group of equal values ends.

    As in SciPy, ``"greater"`` measures how far the distribution function of ``x`` rises above that of
    ``y``, and ``"less"`` how far it falls below. An empty sample or a NaN raises `InputError`.

    >>> ks_2samp([1, 1, 2, 2, 1, 3, 2], [4, 5, 7, 2, 5, 2, 4])
    KSResult(statistic=0.7142857142857143, pvalue=Fraction(3, 143))
    """
    if alternative not in ("two-sided", "less", "greater"):
        raise InputError(f"alternative is {alternative!r}, but must be 'two-sided', 'less' or 'greater'")
    xs, ys = _tally(x, "x"), _tally(y, "y")
    if alternative == "less":
        xs, ys = ys, xs
    n, m = xs.total(), ys.total()
    two_sided = alternative == "two-sided"

    values = sorted(xs.keys() | ys.keys())
    stops = list(zip(accumulate(xs[v] for v in values), accumulate(ys[v] for v in values), strict=True))
    # Distances are in units of 1 / (n m), so that they are integers.
    reach = max(abs(i * m - j * n) if two_sided else i * m - j * n for i, j in stops)
    spans = _spans_inside(n, m, reach, [i + j for i, j in stops], two_sided)
    inside = 0 if reach == 0 or any(lo > hi for lo, hi in spans) else int(count(spans=spans))
    routes = math.comb(n + m, n)
    return KSResult(reach / (n * m), Fraction(routes - inside, routes))


def _spans_inside(n: int, m: int, reach: int, checks: list[int], two_sided: bool) -> list[tuple[int, int]]:
    """For each row, the columns of the routes that are nearer than `reach` after each number of moves."""
    lows, highs = [0] * (n + 1), [m] * (n + 1)
    for moves in checks:
        # Row i is at the distance i (n + m) - moves n. A route that stays above the first row that is too
        # far also avoids every cell below and left of that one; so too on the other side.
        below = -((-reach - moves * n) // (n + m))
        if below <= min(n, moves):
            lows[below] = moves - below + 1
        above = (moves * n - reach) // (n + m)
        if two_sided and above >= max(0, moves - m):
            highs[above] = min(highs[above], moves - above - 1)
    highs = list(accumulate(reversed(highs), min))[::-1]
    return list(zip(accumulate(lows, max), highs, strict=True))


def _tally(sample: Iterable[Any], name: str) -> Counter[Any]:
    """How often each value occurs. Python compares integers, floats and fractions without rounding."""
    values = sample.tolist() if hasattr(sample, "tolist") else sample
    if not isinstance(values, Iterable) or isinstance(values, str | bytes):
        raise InputError(f"{name} must be a sequence of numbers, not {type(sample).__name__}")
    tally: Counter[Any] = Counter()
    for item in values:
        value = item.tolist() if hasattr(item, "tolist") else item
        if not isinstance(value, Real | Decimal):
            raise InputError(f"{name} must be a flat sequence of numbers, but holds a {type(value).__name__}")
        if value.is_nan() if isinstance(value, Decimal) else value != value:
            raise InputError(f"{name} holds NaN; drop the missing values first")
        tally[value] += 1
    if not tally:
        raise InputError(f"{name} is empty; each sample needs at least one value")
    return tally
