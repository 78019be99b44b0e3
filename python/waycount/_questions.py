"""The public functions. Each hands its keywords to the option table, which checks them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from waycount import _cluster, _core, _inputs
from waycount._errors import InputError

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from concurrent.futures import Executor
    from os import PathLike

    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from waycount._types import (
        AlignOptions,
        AtlasOptions,
        Count,
        CountOptions,
        Distribution,
        Route,
        RoutesOptions,
        SeriesOptions,
        Table,
    )


@dataclass(frozen=True, repr=False, eq=False)
class Reply:
    """What `solve` returns. A field that does not apply is None.

    Attributes:
        method: The engine that answered.
        count, atlas, series, routes: The answer, as the function of that name gives it.
        steps, length: The moves and the length of a shortest route. They differ only for octile moves.
        cost: The cost of a cheapest or richest route.
        score: The score of a best alignment.
        cycle: When a count is infinite, the cells of a cycle on one of its routes.
        origin: The cell of ``atlas[0, 0]`` on an unbounded board.
        distribution: Under ``by``, in place of the count.
    """

    method: str
    count: Count | None = None
    atlas: NDArray[Any] | None = None
    series: list[Count] | None = None
    routes: Iterator[Any] | None = None
    steps: int | None = None
    length: float | None = None
    cost: int | None = None
    score: int | None = None
    cycle: Route | None = None
    origin: tuple[int, ...] | None = None
    distribution: Distribution | None = None

    def __repr__(self) -> str:
        fields = (f"{name}={_shown(value)}" for name, value in vars(self).items() if value is not None)
        return f"Reply({', '.join(fields)})"


def _shown(value: object) -> str:
    try:
        return repr(value)
    except ValueError:  # Python refuses to print very long integers.
        return "..."


@overload
def count(
    board: Table | None = None,
    *,
    executor: Executor | None = None,
    each: Literal[False] = False,
    **options: Unpack[CountOptions],
) -> Count: ...
@overload
def count(
    board: Table | None = None, *, scenarios: Table, **options: Unpack[CountOptions]
) -> list[Count]: ...
@overload
def count(board: Table, *, each: Literal[True], **options: Unpack[CountOptions]) -> list[Count]: ...
@overload
def count(board: Table | None = None, *, by: str, **options: Unpack[CountOptions]) -> Distribution: ...
def count(
    board: Table | None = None, *, executor: Executor | None = None, **options: Any
) -> Count | list[Count] | Distribution:
    """Count the routes from the start to the end.

    The board is a list of lists or of strings, a NumPy array (0 or False is open), a path, or a text
    of several lines. Without one, give ``size``, ``spans``, ``costs``, ``values`` or ``unbounded``. The
    keywords are the options of ``waycount count --help``, with ``start`` and ``end`` for ``--from`` and
    ``--to``.

    The count is an int of any size, ``math.inf`` if it is infinite, or a Decimal under ``approx=True``.
    With ``weight``, ``sum`` or ``mean`` it may be a Fraction, and with ``by`` it is a dict of counts.
    With ``scenarios``, a Moving AI file of pairs of ends, the result is a list of counts. So it is with
    ``each=True``, for a file that holds several boards.

    With an ``executor``, an exact count is computed there modulo many primes, one thread to each
    unless ``threads`` is given, and joined here. One more prime checks the result.

    >>> count(["..#.", "....", ".#.."])
    4
    >>> count(size=(100, 100), mod=10**9 + 7)
    690285631
    >>> count(size=(3, 3), moves="four")
    inf
    >>> count(size=(3, 3), moves="four", simple=True)
    12
    """
    if executor is None:
        return _core.count(board, options)
    if options.get("each"):
        raise InputError("`each` cannot go with `executor`; give the boards to count_many")
    return _cluster.count_on(executor, board, options)


def atlas(board: Table | None = None, **options: Unpack[AtlasOptions]) -> NDArray[Any]:
    """Give a count for every cell: ``of="arrivals"`` (the default), ``"departures"`` or ``"traffic"``.

    Under ``mod`` the array is uint32, or uint64 for a modulus over 2**32. It holds objects if the counts
    are exact or approximate, or if one is infinite.

    >>> atlas(["...", ".#.", "..."], mod=1000)
    array([[1, 1, 1],
           [1, 0, 1],
           [1, 1, 2]], dtype=uint32)
    """
    array: NDArray[Any] = _core.atlas_reply(board, options)["atlas"]
    return array


@overload
def series(
    board: Table | None = None, *, executor: Executor | None = None, **options: Unpack[SeriesOptions]
) -> list[Count]: ...
@overload
def series(
    board: Table | None = None, *, by: str, executor: Executor | None = None, **options: Unpack[SeriesOptions]
) -> list[Distribution]: ...
def series(
    board: Table | None = None, *, executor: Executor | None = None, **options: Any
) -> list[Count] | list[Distribution]:
    """List the counts for 0, 1, ..., ``steps`` moves, to ``terms`` cells ``along`` a line, or for each ``n``.

    With an ``executor``, the terms for each ``n`` are counted there side by side.

    >>> series(size=(7, 7), where="c <= r", along=(1, 1), terms=7)
    [1, 1, 2, 5, 14, 42, 132]
    >>> series(n=range(1, 6), size="nxn", avoid="RRR")
    [1, 2, 6, 16, 45]
    """
    if executor is not None:
        return _cluster.series_on(executor, board, options)
    terms: list[Count] = _core.series_reply(board, options)["series"]
    return terms


def routes(board: Table | None = None, **options: Unpack[RoutesOptions]) -> Iterator[Route | str]:
    """Iterate over the routes in order: all of them, the ``first`` few, the ``nth``, or a ``sample``.

    A route is a list of cells, or the names of its moves under ``letters=True``. Routes are found as
    they are asked for, and ``timeout`` applies to each.

    >>> list(routes(size=(2, 3), letters=True))
    ['RRD', 'RDR', 'DRR']
    >>> next(routes(size=(2, 2), nth=1))
    [(0, 0), (1, 0), (1, 1)]
    """
    listing: Iterator[Route | str] = _core.routes_reply(board, options)["routes"]
    return listing


def sample(
    board: Table | None = None, n: SupportsIndex | None = None, **options: Unpack[RoutesOptions]
) -> list[Route | str]:
    """Draw ``n`` routes (one by default), with replacement: exactly uniformly, or by ``weight``.

    >>> drawn = sample(size=(50, 50), n=3, seed=7)
    >>> len(drawn), len(drawn[0])
    (3, 99)
    >>> drawn == sample(size=(50, 50), n=3, seed=7)
    True
    """
    if options.get("sample") is None:
        options["sample"] = 1 if n is None else n
    elif n is not None:
        raise InputError("give `n` or `sample`, not both")
    drawn: list[Route | str] = _core.routes_reply(board, options)["routes"].rest()
    return drawn


def align(
    a: str | PathLike[str], b: str | PathLike[str] | None = None, **options: Unpack[AlignOptions]
) -> Count | list[tuple[str, str]]:
    """Count the best global alignments of two strings; by default those of least edit distance.

    With ``first``, ``nth`` or ``sample``, list alignments instead, each a pair of strings with ``-`` for
    a gap. Under ``files=True``, ``a`` and ``b`` name FASTA or plain files; one FASTA file may hold both.
    `solve` gives the score.

    >>> align("ab", "ba")
    3
    >>> align("rabbbit", "rabbit", subsequences=True)
    3
    >>> align("cart", "cat", first=5)
    [('cart', 'ca-t')]
    """
    reply = _align_reply(None, {"a": a, "b": b, **options})
    answer: Count | list[tuple[str, str]] = reply["routes"].rest() if "routes" in reply else reply["count"]
    return answer


def _align_reply(board: Table | None, options: dict[str, object]) -> dict[str, Any]:
    if board is not None:
        raise InputError("align takes no board; give its strings as `a` and `b`")
    a, b, files = options.pop("a", None), options.pop("b", None), bool(options.get("files"))
    second = None if b is None else _inputs.string_or_path(b, "b", files)
    return _core.align_reply(_inputs.string_or_path(a, "a", files), second, options)


_REPLIES: dict[str, Callable[[Table | None, dict[str, object]], dict[str, Any]]] = {
    "count": _core.count_reply,
    "atlas": _core.atlas_reply,
    "series": _core.series_reply,
    "routes": _core.routes_reply,
    "align": _align_reply,
}


def solve(
    board: Table | None = None,
    *,
    command: Literal["count", "atlas", "series", "routes", "align"] = "count",
    **options: Any,
) -> Reply:
    """Answer a command with the whole reply: the method, and a length, cost, score or cycle if there is one.

    The keywords are those of the command's function, so a JSON request can be passed as ``**request``.

    >>> reply = solve(size=(8, 8), moves="knight", shortest=True)
    >>> reply.count, reply.steps
    (108, 6)
    >>> solve(command="align", a="kitten", b="sitting").score
    -3
    """
    if not isinstance(command, str) or command not in _REPLIES:
        raise InputError(f"there is no command {command!r}; the commands are {', '.join(_REPLIES)}")
    return Reply(**_REPLIES[command](board, options))
