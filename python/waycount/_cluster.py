"""Spreads counts over a concurrent.futures executor.

An exact count takes two rounds. One task bounds its size; then many compute it modulo primes whose
product passes that bound, and the Chinese remainder theorem joins them. One more prime checks the lot.
"""

from __future__ import annotations

import math
import os
import pickle
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any, TypeVar

from waycount import _core, _inputs
from waycount._errors import Error, InputError, LimitError, VerifyError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from typing_extensions import Unpack

    from waycount._types import Count, CountOptions, Table

# The largest moduli that the engines run in 32-bit lanes, which are the quickest and the smallest.
_PRIME_BITS = 31
# Joining the residues takes quadratic time, some seconds for a count this long.
_MOST_BITS = 2**21
# Enough to balance a large cluster.
_MOST_TASKS = 1024
# Each task carries the board, and a scheduler holds them all at once. So a large board gets fewer tasks.
_BYTES_IN_ALL_TASKS = 2**30
_FEWEST_TASKS = 16

_Result = TypeVar("_Result")

_FILE_KEYWORDS = {"board"} | {keyword for _, keyword, _, names_file in _core.options() if names_file}


def count_on(executor: Executor, board: Table | None, options: Mapping[str, object]) -> Count:
    _check_executor(executor)
    question = _portable({"board": board, **options})
    progress = question.pop("progress", None)
    # Fractions and distributions are not joined from residues.
    if question.get("approx") or any(
        question.get(key) is not None for key in ("mod", "weight", "by", "sum", "mean")
    ):
        return _gather(executor, _count_each, [([question], None)], progress)[0]
    parcel = zlib.compress(pickle.dumps(question), 1)
    bits = _submit(executor, _bound_bits, parcel).result()
    if bits == math.inf:
        return math.inf
    if bits > _MOST_BITS:
        raise LimitError(
            f"the count may have {bits:.3g} bits, but an executor's residues are joined only up to "
            f"{_MOST_BITS}; give `mod` or `approx`"
        )
    moduli = _core.crt_primes(_PRIME_BITS, bits)
    tasks = [(parcel, moduli[part]) for part in _parts(len(moduli), _most_tasks(parcel))]
    found = _gather(executor, _residues, tasks, progress)
    residues = [
        r for r, modulus in zip(found, moduli, strict=True) if isinstance(r, int) and 0 <= r < modulus
    ]
    if len(residues) == len(moduli) and (value := _core.crt_join(moduli, residues)) is not None:
        return value
    raise VerifyError(
        "the residues from the executor disagree; check that every worker sees the same files and runs "
        "the same version of waycount"
    )


def series_on(executor: Executor, board: Table | None, options: Mapping[str, object]) -> list[Count]:
    _check_executor(executor)
    question = _portable({"board": board, **options})
    progress = question.pop("progress", None)
    parcel = zlib.compress(pickle.dumps(question), 1)
    ends = _core.range_of_n({"n": question.get("n")})
    if ends is None:
        return _gather(executor, _terms, [(parcel, None)], progress)
    indices = range(ends[0], ends[1] + 1)
    return _gather(
        executor,
        _terms,
        [(parcel, indices[part]) for part in _parts(len(indices), _most_tasks(parcel))],
        progress,
    )


def count_many(
    questions: Iterable[Mapping[str, Any] | Table],
    *,
    executor: Executor | None = None,
    **options: Unpack[CountOptions],
) -> list[Count]:
    """Count many questions, here or on an executor, and list the counts in order.

    A question is a board, or a dict of the arguments of `count`. The keywords apply to every question
    that does not set them itself. The first failure is raised, with its question's number from 0.

    >>> from concurrent.futures import ThreadPoolExecutor
    >>> with ThreadPoolExecutor() as pool:
    ...     count_many([{"size": (n, n)} for n in (2, 3, 4)] + [["..", "#."]], executor=pool, mod=1000)
    [2, 6, 20, 1]
    """
    if isinstance(questions, str | Mapping) or not isinstance(questions, Iterable):
        raise InputError("count_many takes a list of questions, each a board or a dict of keywords")
    shared = {name: _reusable(name, value) for name, value in options.items()}
    progress = shared.pop("progress", None)
    asked = [{**shared, **(q if isinstance(q, Mapping) else {"board": q})} for q in questions]
    if executor is not None:
        _check_executor(executor)
        asked = [_portable(question) for question in asked]
    return _gather(
        executor,
        _count_each,
        [(asked[part], part.start) for part in _parts(len(asked), _MOST_TASKS)],
        progress,
    )


def _check_executor(executor: object) -> None:
    if not hasattr(executor, "submit"):
        raise InputError(f"`executor` must be a concurrent.futures executor, not {type(executor).__name__}")


def _most_tasks(parcel: bytes) -> int:
    return min(_MOST_TASKS, max(_FEWEST_TASKS, _BYTES_IN_ALL_TASKS // len(parcel)))


def _parts(items: int, most: int) -> list[slice]:
    size = max(1, math.ceil(items / most))
    return [slice(first, first + size) for first in range(0, items, size)]


def _submit(executor: Executor, work: Callable[..., _Result], *arguments: object) -> Future[_Result]:
    # Dask reuses the result of a task with the same arguments, though a file that they name has changed.
    return executor.submit(_run, uuid.uuid4().hex, work, *arguments)


def _gather(
    executor: Executor | None,
    work: Callable[..., list[Count]],
    tasks: list[tuple[Any, Any]],
    progress: Callable[[float], object] | None,
) -> list[Count]:
    """Join the lists that the tasks return. A failure or Ctrl-C cancels the tasks that have not started."""
    if progress is not None and not callable(progress):
        raise InputError("progress must be a function of the share that is done")
    futures = []
    counts: list[Count] = []
    try:
        if executor is not None:
            for task in tasks:
                futures.append(_submit(executor, work, *task))
        for done, task in enumerate(tasks):
            counts += futures[done].result() if futures else work(*task)
            if progress is not None:
                progress((done + 1) / len(tasks))
    except BaseException:
        for future in futures:
            future.cancel()
        raise
    return counts


def _reusable(name: str, value: Any) -> Any:
    """The same argument in a form that can be read many times, and from another working folder."""
    if name in _FILE_KEYWORDS:
        if hasattr(value, "read"):
            return _inputs.source_of(value, name)[1]
        if isinstance(value, os.PathLike) or (isinstance(value, str) and os.path.exists(value)):
            return os.path.abspath(value)
    if isinstance(value, Iterator | list | tuple):
        return [list(item) if isinstance(item, Iterator) else item for item in value]
    return value


def _portable(question: Mapping[str, object]) -> dict[str, Any]:
    if question.get("scenarios") is not None:
        raise InputError("`scenarios` does not go with an executor; give the pairs of ends to count_many")
    if question.get("journal") is not None:
        raise InputError("`journal` does not go with an executor, since only one job may write it")
    portable = {name: _reusable(name, value) for name, value in question.items()}
    for name in _FILE_KEYWORDS:
        if isinstance(path := portable.get(name), str) and (
            path == "-" or (os.path.exists(path) and not os.path.isfile(path))
        ):
            raise InputError(f"{name}: workers cannot share {path!r}; give a regular file, or its content")
    # The executor already fills the cores.
    if portable.get("threads") is None:
        portable["threads"] = 1
    return portable


# The workers run the functions below.


def _run(_unique_key: str, work: Callable[..., _Result], *arguments: object) -> _Result:
    return work(*arguments)


def _count(question: Mapping[str, object], **changes: object) -> Count:
    options = {**question, **changes}
    return _core.count(options.pop("board", None), options)


def _count_each(questions: list[dict[str, Any]], first: int | None) -> list[Count]:
    counts: list[Count] = []
    try:
        for question in questions:
            counts.append(_count(question))
    except Error as error:
        if first is None:
            raise
        raise type(error)(f"question {first + len(counts)}: {error}") from None
    return counts


def _residues(parcel: bytes, moduli: list[int]) -> list[Count]:
    question = pickle.loads(zlib.decompress(parcel))
    return [_count(question, mod=modulus) for modulus in moduli]


def _terms(parcel: bytes, indices: range | None) -> list[Count]:
    question = pickle.loads(zlib.decompress(parcel))
    terms: list[Count] = _core.series_reply(question.pop("board"), {**question, "n": indices})["series"]
    return terms


def _bound_bits(parcel: bytes) -> float:
    """At least log2 of the count."""
    question = pickle.loads(zlib.decompress(parcel))
    options = dict(question)
    if any(options.get(rule) for rule in ("simple", "hamiltonian", "cycles")):
        # Their approximation would take more memory than a residue, and memory is what they lack.
        bits = _core.simple_bits(options.pop("board"), options)
        if bits is not None:
            return bits
    estimate = _count(question, approx=True, verify=False, method=None)
    if not isinstance(estimate, Decimal):
        return math.inf
    # The spare bit is far more than the estimate's error.
    return (max(estimate.adjusted(), 0) + 1) * math.log2(10) + 1
