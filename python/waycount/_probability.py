"""A fraction that can be shown at any size."""

from __future__ import annotations

import re
import sys
from decimal import MAX_EMAX, MIN_EMIN, ROUND_05UP, Context, Decimal
from fractions import Fraction

# Python refuses to spell an int of over 4,300 digits.
_LARGEST_SPELLED = 10**4300 - 1
_NUMERIC_FORMAT = re.compile(r"(?:\.(\d+)[eEfFgG%]?|[eEfFgG%])$")


class Probability(Fraction):
    """An exact Fraction that takes a float's formats, and prints rounded when its terms are too long."""

    __slots__ = ()

    def rounded(self, digits: int) -> Decimal:
        # With this rounding, rounding again to fewer digits is still right.
        context = Context(prec=digits, rounding=ROUND_05UP, Emin=MIN_EMIN, Emax=MAX_EMAX)
        return context.divide(self.numerator, self.denominator)

    def __str__(self) -> str:
        return super().__str__() if self.denominator <= _LARGEST_SPELLED else format(self, ".16g")

    def __repr__(self) -> str:
        return repr(Fraction(self)) if self.denominator <= _LARGEST_SPELLED else f"<about {self}>"

    def __format__(self, spec: str, /) -> str:
        numeric = _NUMERIC_FORMAT.search(spec)
        if numeric is None:
            return format(str(self), spec)
        digits = int(numeric[1] or 0)
        fits_float = digits < sys.float_info.dig and self >= sys.float_info.min
        return format(float(self) if fits_float else self.rounded(digits + 20), spec)

    def __reduce__(self) -> tuple[type[Probability], tuple[int, int]]:
        # Python 3.10 would pickle the printed form.
        return Probability, (self.numerator, self.denominator)
