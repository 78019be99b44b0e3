"""Exact statistical tests that come down to counting routes."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from numbers import Real
from typing import Any, Literal

from waycount import InputError, count
from waycount._probability import Probability

__all__ = ["KSResult", "ks_2samp"]


@dataclass(frozen=True, repr=False)
class KSResult:
    """The outcome of `ks_2samp`. Like SciPy's, it unpacks and indexes as ``statistic, pvalue``.

    Attributes:
        statistic: The largest distance between the two empirical distribution functions.
        pvalue: The exact chance of a statistic this large, if both samples have one distribution.
        statistic_location: The value at which that distance is reached.
        statistic_sign: 1 if the first sample's distribution function is the higher there, and else -1.
    """

    statistic: float
    pvalue: Fraction
    statistic_location: Any = field(default=None, compare=False)
    statistic_sign: int = field(default=1, compare=False)

    @property
    def log_pvalue(self) -> float:
        """The natural logarithm of the p-value, which neither underflows nor loses digits near 0."""
        if 2 * self.pvalue > 1:
            return math.log1p(self.pvalue - 1)
        shift = self.pvalue.denominator.bit_length() - self.pvalue.numerator.bit_length()
        return math.log(self.pvalue * 2**shift) - shift * math.log(2)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.statistic, self.pvalue))

    def __len__(self) -> int:
        return 2

    def __getitem__(self, index: int | slice) -> Any:
        return tuple(self)[index]

    def __repr__(self) -> str:
        pvalue = Probability(self.pvalue)
        shown = repr(pvalue) if pvalue.denominator < 10**20 else f"<about {pvalue.rounded(28):.15e}>"
        return f"KSResult(statistic={self.statistic!r}, pvalue={shown})"


def ks_2samp(
    x: Iterable[Any] | None = None,
    y: Iterable[Any] | None = None,
    alternative: Literal["two-sided", "less", "greater"] = "two-sided",
    method: Literal["auto", "exact", "asymp"] = "auto",
    *,
    data1: Iterable[Any] | None = None,
    data2: Iterable[Any] | None = None,
    axis: Literal[0, -1] | None = 0,
    nan_policy: Literal["propagate", "omit", "raise"] = "raise",
    keepdims: Literal[False] = False,
) -> KSResult:
    """The exact two-sample Kolmogorov-Smirnov test, ties included.

    Merging the sorted samples traces a route: down for a value of ``x``, right for one of ``y``. The
    p-value is the share of all routes that stray as far from the diagonal. With ties, the distance is
    checked only where a group of equal values ends.

    As in SciPy, ``"greater"`` measures how far the distribution function of ``x`` rises above that of
    ``y``, and ``"less"`` how far it falls below. ``data1`` and ``data2`` are SciPy's names for the
    samples, which must be flat unless ``axis`` is None. The p-value is exact under every ``method``. An
    empty sample raises `InputError`, and so does a NaN unless ``nan_policy`` is ``"omit"``.

    >>> ks_2samp([1, 1, 2, 2, 1, 3, 2], [4, 5, 7, 2, 5, 2, 4])
    KSResult(statistic=0.7142857142857143, pvalue=Fraction(3, 143))
    """
    _check_choice("alternative", alternative, ("two-sided", "less", "greater"))
    _check_choice("method", method, ("auto", "exact", "asymp"))
    _check_choice("axis", axis, (0, -1, None))
    _check_choice("nan_policy", nan_policy, ("propagate", "omit", "raise"))
    _check_choice("keepdims", keepdims, (False,))
    if (x is not None and data1 is not None) or (y is not None and data2 is not None):
        raise InputError("data1 is another name for x, and data2 for y; give each sample once")
    samples = {"x": data1 if x is None else x, "y": data2 if y is None else y}
    xs, ys = (
        _tally(sample, name, flatten=axis is None, omit_nan=nan_policy == "omit")
        for name, sample in samples.items()
    )
    n, m = xs.total(), ys.total()
    two_sided = alternative == "two-sided"

    values = sorted(xs.keys() | ys.keys())
    # Distances are in units of 1 / (n m), so that they are integers.
    gaps = dict(zip(values, accumulate(xs[v] * m - ys[v] * n for v in values), strict=True))
    falls_further = two_sided and -min(gaps.values()) > max(gaps.values())
    sign = -1 if alternative == "less" or falls_further else 1
    # Of several places with the same distance, SciPy names the first in this order.
    location = max([*sorted(xs), *sorted(ys)], key=lambda value: sign * gaps[value])
    reach = sign * gaps[location]
    if alternative == "less":
        n, m = m, n
    spans = _spans_inside(n, m, reach, list(accumulate(xs[v] + ys[v] for v in values)), two_sided)
    inside = 0 if reach == 0 or any(lo > hi for lo, hi in spans) else int(count(spans=spans))
    routes = math.comb(n + m, n)
    return KSResult(reach / (n * m), Probability(routes - inside, routes), location, sign)


def _check_choice(name: str, given: object, choices: tuple[object, ...]) -> None:
    if given not in choices:
        raise InputError(f"{name} is {given!r}, but must be {' or '.join(map(repr, choices))}")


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


def _tally(sample: Any, name: str, *, flatten: bool, omit_nan: bool) -> Counter[Any]:
    """How often each value occurs. Python compares integers, floats and fractions without rounding."""
    if flatten:
        # NumPy is slow to import, and `import waycount` imports this module.
        import numpy as np

        sample = np.ravel(np.array(sample, dtype=object))
    values = sample.tolist() if hasattr(sample, "tolist") else sample
    if not isinstance(values, Iterable) or isinstance(values, str | bytes):
        raise InputError(f"{name} must be a sequence of numbers, not {type(sample).__name__}")
    tally: Counter[Any] = Counter()
    for item in values:
        value = item.tolist() if hasattr(item, "tolist") else item
        if not isinstance(value, Real | Decimal):
            raise InputError(f"{name} must be a flat sequence of numbers, but holds a {type(value).__name__}")
        if value.is_nan() if isinstance(value, Decimal) else value != value:
            if omit_nan:
                continue
            raise InputError(f"{name} holds NaN; drop the missing values, or give nan_policy='omit'")
        tally[value] += 1
    if not tally:
        raise InputError(f"{name} is empty; each sample needs at least one value")
    return tally
