"""Guesses the linear recurrence of a sequence."""

from __future__ import annotations

import json
import math
import numbers
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from waycount import _core
from waycount._errors import InputError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from waycount._types import GuessOptions


@dataclass(frozen=True)
class Guess:
    """A recurrence that fits the terms that were given. It is not proved.

    Attributes:
        recurrence: As text, like ``a(n) = a(n-1) + a(n-2)``.
        order, degree, coefficients: The sum of ``coefficients[i][k] * n**k * a(n - i)`` is 0, for i up to
            the order and k up to the degree.
        confirmed: How many more terms it fits than it took to find it.
        growth: The limit of ``abs(a(n)) ** (1 / n)`` that it allows; ``math.inf`` for factorial growth.
        series: With ``terms``, that many terms from the first that was given.
    """

    recurrence: str
    order: int
    degree: int
    coefficients: list[list[int]] = field(repr=False)
    confirmed: int
    growth: float
    series: list[int | Fraction] | None = field(default=None, repr=False)


def guess(
    sequence: str | bytes | os.PathLike[str] | Iterable[int | Fraction] | Mapping[int, int | Fraction],
    **options: Unpack[GuessOptions],
) -> Guess | None:
    """Find the recurrence with the fewest unknowns that 8 spare terms confirm, or None.

    The sequence is a list of terms from n = 0, a dict from n to its term, or the path or text of a b-file.

    >>> found = guess([1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144], terms=14)
    >>> found.recurrence, found.confirmed, found.series[-1]
    ('a(n) = a(n-1) + a(n-2)', 8, 377)
    """
    reply = json.loads(_core.guess_reply(_readable(sequence), options))
    if reply["order"] is None:
        return None
    return Guess(
        reply["guess"],
        reply["order"],
        reply["degree"],
        [list(map(_core.integer_of, polynomial)) for polynomial in reply["coefficients"]],
        reply["confirmed"],
        math.inf if reply["growth"] == "infinite" else float(reply["growth"]),
        list(map(_term_of, reply["series"])) if "series" in reply else None,
    )


def _readable(sequence: Any) -> object:
    if isinstance(sequence, str | bytes | os.PathLike) or hasattr(sequence, "read"):
        return sequence
    if not isinstance(sequence, Iterable):
        raise InputError(f"the sequence must be a list, a dict or a b-file, not {type(sequence).__name__}")
    pairs = sorted(sequence.items()) if isinstance(sequence, Mapping) else enumerate(sequence)
    return "".join(f"{n} {_digits_of(term, n)}\n" for n, term in pairs).encode()


def _digits_of(term: object, n: int) -> str:
    if not isinstance(term, numbers.Rational):
        raise InputError(f"a({n}) is {term!r}, but a guess needs exact terms: ints or Fractions")
    return f"{_core.digits_of(int(term.numerator))}/{_core.digits_of(int(term.denominator))}"


def _term_of(digits: str) -> int | Fraction:
    top, _, bottom = digits.partition("/")
    return Fraction(_core.integer_of(top), _core.integer_of(bottom)) if bottom else _core.integer_of(top)
