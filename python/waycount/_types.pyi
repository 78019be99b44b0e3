# Types for checkers and editors. At run time keywords go straight to the option table, and a test holds
# these classes against it.
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

from numpy.typing import ArrayLike

Count: TypeAlias = int | float | Decimal | Fraction
Distribution: TypeAlias = dict[int, Count]
Expression: TypeAlias = str | int | Fraction
Route: TypeAlias = list[tuple[int, ...]]
Table: TypeAlias = str | bytes | PathLike[str] | Iterable[str] | Iterable[Iterable[Any]] | ArrayLike
Integer: TypeAlias = SupportsIndex | float | str
Cell: TypeAlias = str | Sequence[SupportsIndex | str] | ArrayLike
Cells: TypeAlias = Cell | Iterable[str | Sequence[object] | ArrayLike]
Symbols: TypeAlias = str | int
Texts: TypeAlias = str | Iterable[str]

class CapOptions(TypedDict, total=False):
    threads: Integer | None
    memory: Integer | None
    timeout: float | None
    progress: Callable[[float], object] | None

class ControlOptions(CapOptions, total=False):
    method: str | None

class GuessOptions(CapOptions, total=False):
    terms: Integer | None

class BoardOptions(ControlOptions, total=False):
    size: Cell | None
    spans: Table | None
    unbounded: bool
    close: Cells | None
    closed: Table | None
    wrap: Literal["rows", "cols", "both"] | None
    where: str | None
    costs: Table | None
    values: Table | None
    open: Symbols | None
    wall: Symbols | None
    start_symbol: Symbols | None
    end_symbol: Symbols | None
    invert: bool
    input_format: str | None
    cell_size: Integer | None
    one_based: bool

    moves: Cells | None
    start: Cells | None
    end: Cells | None
    stop_at_end: bool

    steps: Integer | None
    max_steps: Integer | None
    simple: bool
    hamiltonian: bool
    cycles: bool
    budget: Integer | None
    total: Integer | None
    total_mod: Integer | None
    breaks: Integer | None
    max_turns: Integer | None
    via: Cells | None
    shortest: bool
    cheapest: bool
    richest: bool
    allow: Texts | None
    avoid: Texts | None
    accept: Texts | None
    let: Texts | None
    move_cost: str | None
    weight: Expression | None

class ArithmeticOptions(TypedDict, total=False):
    mod: Integer | None
    approx: bool

class StatisticOptions(TypedDict, total=False):
    sum: Expression | None
    mean: Expression | None

class SampleOptions(TypedDict, total=False):
    sample: Integer | None
    seed: Integer | None

class SelectionOptions(SampleOptions, total=False):
    first: Integer | None
    nth: Integer | None

class OfOptions(TypedDict, total=False):
    of: Literal["arrivals", "departures", "traffic"] | None

class AlongOptions(TypedDict, total=False):
    n: str | range | tuple[SupportsIndex, SupportsIndex] | None
    along: Cell | None
    terms: Integer | None

class NumberOptions(BoardOptions, ArithmeticOptions, StatisticOptions, total=False):
    verify: bool

class CountOptions(NumberOptions, total=False):
    journal: str | PathLike[str] | None

class AtlasOptions(NumberOptions, OfOptions, total=False): ...
class SeriesOptions(CountOptions, AlongOptions, total=False): ...

class DrawOptions(BoardOptions, ArithmeticOptions, StatisticOptions, OfOptions, SampleOptions, total=False):
    by: str | None

class RoutesOptions(BoardOptions, SelectionOptions, total=False):
    letters: bool

class ScoringOptions(TypedDict, total=False):
    match: Integer | None
    mismatch: Integer | None
    gap: Integer | None
    gap_open: Integer | None
    gap_extend: Integer | None
    subsequences: bool
    files: bool

class AlignOptions(ControlOptions, ArithmeticOptions, SelectionOptions, ScoringOptions, total=False):
    verify: bool

class ExplainOptions(
    BoardOptions,
    ArithmeticOptions,
    StatisticOptions,
    OfOptions,
    AlongOptions,
    SelectionOptions,
    ScoringOptions,
    total=False,
):
    by: str | None
    cell: Cell | None
