"""The two functions that are for people. A notebook shows what they return inline."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from waycount import _core
from waycount._errors import InputError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from waycount._types import DrawOptions, ExplainOptions, Table


class _Text(str):
    """A string that a prompt or a notebook shows line by line, without quotes."""

    def __repr__(self) -> str:
        return self.rstrip("\n")


@dataclass(frozen=True, repr=False)
class Picture:
    """What `draw` returns.

    Attributes:
        data: The bytes of the SVG or PNG file.
    """

    data: bytes

    @property
    def format(self) -> Literal["svg", "png"]:
        return "png" if self.data.startswith(b"\x89PNG") else "svg"

    def __repr__(self) -> str:
        return f"<waycount.Picture: {len(self.data)} bytes of {self.format.upper()}>"

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == "svg" else None

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None


def explain(
    board: Table | None = None,
    *,
    question: Literal["count", "atlas", "series", "routes", "align"] | None = None,
    a: str | None = None,
    b: str | None = None,
    **options: Unpack[ExplainOptions],
) -> str:
    """Say how a question is answered: its recurrence, its method, and the time and memory that it takes.

    The keywords are those of the function that ``question`` names; by default they tell which it is.
    ``cell`` asks for the sum that gives one cell. No long computation is started.

    >>> "infinite" in explain(size=(3, 3), moves="four").lower()
    True
    """
    operands = {
        name: text for name, text in {"question": question, "a": a, "b": b}.items() if text is not None
    }
    for name, text in operands.items():
        if not isinstance(text, str):
            raise InputError(f"`{name}` must be a string, not {type(text).__name__}")
    return _Text(_core.explanation(board, {**operands, **options}))


def draw(
    board: Table | None = None,
    *,
    output: str | os.PathLike[str] | None = None,
    **options: Unpack[DrawOptions],
) -> Picture:
    """Draw an atlas as a heat map, with ``sample`` routes laid over it.

    The picture is SVG, unless ``output`` names a ``.png`` file. That file is replaced only on success.

    >>> draw(["...", ".#.", "..."], of="traffic").format
    'svg'
    >>> draw(size=(30, 30), sample=5, seed=1, output="routes.png").format
    'png'
    """
    if output is not None and not isinstance(output, str | os.PathLike):
        raise InputError(f"`output` must be a path, not {type(output).__name__}")
    return Picture(_core.picture(board, options, os.fsencode(output or "")))
