"""Turns the less common kinds of argument into those that the extension module reads itself."""

import json
import operator
import os
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import SupportsIndex

from waycount._errors import InputError


def plain_value(value: object, name: str) -> object:
    """A bool, an int, a float, a str, a list or None for a NumPy value, a set, an iterator and the like."""
    if hasattr(value, "tolist"):
        plain = value.tolist()
        if plain is None or isinstance(plain, int | float | str | list):
            return plain
        # A long double has no Python type, and stays itself.
        return str(plain)
    if isinstance(value, SupportsIndex):
        return operator.index(value)
    if isinstance(value, Decimal | Fraction):
        return str(value)
    if isinstance(value, Iterable) and not isinstance(value, Mapping | bytes | bytearray):
        return list(value)
    raise InputError(f"{name} cannot be or hold a value of type {type(value).__name__}")


def plain_table(table: object, name: str) -> object:
    """A plain NumPy array for whatever stands for one; anything else as it is."""
    if hasattr(table, "toarray"):  # A SciPy sparse matrix.
        table = table.toarray()
    if not hasattr(table, "__array__") or isinstance(table, str | bytes):
        return table
    import numpy

    if "numpy.ma" in sys.modules and numpy.ma.is_masked(table):
        raise InputError(f"{name} has masked cells; say what they are with its method filled()")
    array = numpy.asarray(table)
    if array.ndim > 2:
        raise InputError(f"{name} has {array.ndim} axes, but must have 2: rows and columns")
    if array.dtype.kind not in "biufSUTO":
        raise InputError(f"{name} has the dtype {array.dtype}; give booleans, integers, floats or strings")
    return array.astype(str) if array.dtype.kind == "S" else array


def source_of(data: object, name: str) -> tuple[str, bytes]:
    """A "path", the "content" of a file, or a string "as typed" on the command line, which may be either."""
    if isinstance(data, os.PathLike):
        return "path", os.fsencode(data)
    if isinstance(data, str):
        return "as typed", _encoded(data, name, "surrogateescape")
    if isinstance(data, bytes | bytearray):
        return "content", bytes(data)
    if hasattr(data, "read"):
        content = data.read()
        return "content", _encoded(content, name) if isinstance(content, str) else bytes(content)
    rows = data if isinstance(data, list | tuple) else _plain_rows(plain_table(data, name), name)
    try:
        literal = json.dumps(
            rows, ensure_ascii=False, separators=(",", ":"), default=lambda item: plain_value(item, name)
        )
    except InputError:
        raise
    except (RecursionError, TypeError, ValueError) as error:
        raise InputError(f"{name} must be a list of rows, each a string or a list: {error}") from None
    return "content", _encoded(literal, name)


def string_or_path(operand: object, name: str, files: bool) -> bytes:
    """An operand of `align`. Without `files` a path is refused, rather than aligned letter by letter."""
    if isinstance(operand, str):
        return _encoded(operand, name, "surrogateescape" if files else "strict")
    if not isinstance(operand, os.PathLike):
        raise InputError(f"`{name}` must be a string, not {type(operand).__name__}")
    if not files:
        raise InputError(f"`{name}` is a path; add files=True to read it")
    return os.fsencode(operand)


def _encoded(text: str, name: str, errors: str = "strict") -> bytes:
    try:
        return text.encode(errors=errors)
    except UnicodeEncodeError as error:
        raise InputError(f"{name} holds the lone surrogate {text[error.start]!r}; remove it") from None


def _plain_rows(data: object, name: str) -> object:
    rows = plain_value(data, name) if isinstance(data, Iterable) else None
    if not isinstance(rows, list):
        raise InputError(f"{name} must be a list, an array, a path or a text, not {type(data).__name__}")
    return rows
