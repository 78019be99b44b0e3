"""Counts routes on a grid: exactly, modulo M or approximately.

>>> import waycount
>>> waycount.count([[0, 0, 1, 0], [0, 0, 0, 0], [0, 1, 0, 0]])
4
>>> waycount.count(size=(8, 8), moves="knight", shortest=True)
108

Every function takes the options of the command of its name as keywords: ``--max-steps`` is ``max_steps``,
and ``--from`` and ``--to`` are ``start`` and ``end``. Calls release the GIL, and Ctrl-C stops them.
"""

from waycount._cluster import count_many
from waycount._core import version as __version__
from waycount._errors import Error, FileError, InputError, LimitError, VerifyError
from waycount._guess import Guess, guess
from waycount._questions import Reply, align, atlas, count, routes, sample, series, solve
from waycount._showing import Picture, draw, explain

# isort: split
from waycount import stats

__all__ = [
    "Error",
    "FileError",
    "Guess",
    "InputError",
    "LimitError",
    "Picture",
    "Reply",
    "VerifyError",
    "__version__",
    "align",
    "atlas",
    "count",
    "count_many",
    "draw",
    "explain",
    "guess",
    "routes",
    "sample",
    "series",
    "solve",
    "stats",
]
