import itertools
import math
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import scipy.stats

from waycount import InputError
from waycount.stats import ks_2samp

ALTERNATIVES = ["two-sided", "less", "greater"]


def statistic(x, y, alternative):
    gaps = [sum(a <= v for a in x) * len(y) - sum(b <= v for b in y) * len(x) for v in x + y]
    return max({"two-sided": abs(gap), "less": -gap, "greater": gap}[alternative] for gap in gaps)


def samples_apart(n, m, distance):
    """Distinct values whose statistic is `distance`: the route climbs to it, and then returns."""
    gap = int(distance * n * m)
    rows = next(i for i in range(n + 1) if i * m >= gap and (i * m - gap) % n == 0)
    cols = (rows * m - gap) // n
    order = "y" * cols + "x" * rows + "y" * (m - cols) + "x" * (n - rows)
    return [[place for place, name in enumerate(order) if name == wanted] for wanted in "xy"]


@pytest.mark.parametrize("alternative", ALTERNATIVES)
def test_it_is_the_permutation_test_with_ties(alternative):
    rng = random.Random(1)
    for _ in range(120):
        n, m, kinds = rng.randint(1, 5), rng.randint(1, 5), rng.randint(1, 9)
        pool = [rng.randrange(kinds) for _ in range(n + m)]
        seen = statistic(pool[:n], pool[n:], alternative)
        splits = [
            ([pool[i] for i in chosen], [pool[i] for i in range(n + m) if i not in chosen])
            for chosen in itertools.combinations(range(n + m), n)
        ]
        share = Fraction(sum(statistic(x, y, alternative) >= seen for x, y in splits), len(splits))
        assert tuple(ks_2samp(pool[:n], pool[n:], alternative)) == (seen / (n * m), share), pool


@pytest.mark.parametrize("alternative", ALTERNATIVES)
@pytest.mark.parametrize(("n", "m"), [(1, 1), (30, 30), (17, 140), (301, 200)])
def test_it_agrees_with_scipy_without_ties(n, m, alternative):
    rng = np.random.default_rng(n)
    x, y = rng.normal(size=n), rng.normal(0.2, size=m)
    theirs = scipy.stats.ks_2samp(x, y, alternative, method="exact")
    ours = ks_2samp(x, y, alternative)
    assert ours.statistic == pytest.approx(theirs.statistic, abs=1e-14)
    assert float(ours.pvalue) == pytest.approx(theirs.pvalue, rel=1e-10, abs=0)
    assert (ours.statistic_location, ours.statistic_sign) == (
        theirs.statistic_location,
        theirs.statistic_sign,
    )
    assert ours.log_pvalue == pytest.approx(math.log(theirs.pvalue), abs=1e-10)


def test_known_values():
    assert ks_2samp([1, 1, 2, 2, 1, 3, 2], [4, 5, 7, 2, 5, 2, 4]).pvalue == Fraction(3, 143)
    result = ks_2samp(*samples_apart(881, 369, Fraction(87830, 325089)), "greater")
    assert result.statistic == 87830 / 325089
    assert abs(result.pvalue / Fraction("1.6234549038831730e-17") - 1) < 1e-15
    result = ks_2samp(*samples_apart(3000, 2000, Fraction(1341, 2000)))
    assert abs(result.pvalue / Fraction("2.4573619004533642e-513") - 1) < 1e-15
    assert result.log_pvalue == pytest.approx(math.log(2.4573619004533642) - 513 * math.log(10), rel=1e-14)
    assert "2.457361900453364e-513" in repr(result)


def test_large_samples():
    rng = np.random.default_rng(2)
    x, y = rng.random(20_000), rng.random(20_001)
    result = ks_2samp(x, y)
    assert float(result.pvalue) == pytest.approx(scipy.stats.ks_2samp(x, y, method="exact").pvalue, rel=1e-9)


def test_it_takes_scipys_arguments():
    x, y = [1, 2, 5, 6], [3, 4, 7]
    expected = ks_2samp(x, y, "greater")
    assert ks_2samp(x, y, "greater", "exact") == expected
    assert ks_2samp(data1=x, data2=y, alternative="greater", method="asymp", keepdims=False) == expected
    assert ks_2samp([[1, 2], [5, 6]], y, "greater", axis=None) == expected
    assert ks_2samp([*x, math.nan], y, "greater", nan_policy="omit") == expected
    for wrong in [{"method": "fast"}, {"axis": 1}, {"nan_policy": "skip"}, {"keepdims": True}, {"data1": x}]:
        with pytest.raises(InputError, match=next(iter(wrong))):
            ks_2samp(x, y, **wrong)


def test_the_result_unpacks_indexes_and_formats():
    result = ks_2samp([1, 2], [3, 4])
    statistic, pvalue = result
    assert (result[0], result[-1]) == result[:] == (statistic, pvalue) == (1, Fraction(1, 3))
    assert len(result) == 2
    assert isinstance(pvalue, Fraction)
    assert f"{pvalue} {pvalue:.3f} {pvalue:8.1e} {pvalue:.0%}" == "1/3 0.333  3.3e-01 33%"
    assert f"{pvalue:.20f}" == "0." + "3" * 20


def test_a_pvalue_prints_at_any_size():
    result = ks_2samp(range(10_000), range(10_000, 19_000))
    assert result.pvalue == Fraction(2, math.comb(19_000, 9_000))
    about = Decimal(2) / Decimal(math.comb(19_000, 9_000))
    assert f"{result.pvalue:.3e} {result.pvalue:.3f}" == f"{about:.3e} 0.000"
    for text in (
        str(result.pvalue),
        repr(result.pvalue),
        f"{result.pvalue}",
        str(result),
        str(tuple(result)),
    ):
        assert f"{about:.15e}" in text
    assert pickle.loads(pickle.dumps(result)) == result


def test_values_are_compared_without_rounding():
    assert ks_2samp(np.array([2**53 + 1]), [float(2**53)]).statistic == 1
    assert ks_2samp([Fraction(1, 2), math.inf], [0.5, math.inf]).pvalue == 1


@pytest.mark.parametrize(
    "x", [[], np.array([]), [1, math.nan], np.array([np.nan], "f4"), [[1]], ["1"], 3, [None]]
)
def test_bad_samples(x):
    with pytest.raises(InputError, match=r"^y "):
        ks_2samp([1], x)


def test_bad_alternative():
    with pytest.raises(InputError, match="two-sided"):
        ks_2samp([1], [2], "both")
