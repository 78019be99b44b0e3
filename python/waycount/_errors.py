"""The exceptions, and the wording of their messages for Python."""

import re
import warnings

from waycount import _core


class Error(Exception):
    """Every failure that waycount reports. The message names the cause and the way out."""

    __module__ = "waycount"


class InputError(Error, ValueError):
    """The question, or something in one of its files, is wrong."""

    __module__ = "waycount"


class FileError(OSError, InputError):
    """A file cannot be read or written."""

    __module__ = "waycount"


class LimitError(Error):
    """The question would pass the memory cap, the timeout or a stated limit."""

    __module__ = "waycount"


class VerifyError(Error):
    """Two methods disagree under ``verify=True``, or the residues from an executor fail their check."""

    __module__ = "waycount"


def with_keywords(message: str) -> str:
    """Respell flags as keywords. Text in quotes and lines after the first are the user's, and stay."""
    keywords = {flag: f"`{keyword}`" for flag, keyword, _, _ in _core.options()}
    first, end, rest = message.partition("\n")
    first = re.sub(r"(?<!\w)'[^']*'|(?<!\S)--[a-z-]+", lambda found: keywords.get(found[0], found[0]), first)
    return first + end + rest


def warn(message: str) -> None:
    # The third frame is the one that called the public function.
    warnings.warn(with_keywords(message), stacklevel=3)
