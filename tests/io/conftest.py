import json
import random
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

Rows = list[str]


@pytest.fixture
def ask(binary: Path, tmp_path: Path) -> Callable[..., list[Any]]:
    """Saves each file under the request's `key`, and gives the replies of one batch."""

    def run(files: list[str | bytes], key: str, **request: Any) -> list[Any]:
        lines = []
        for number, content in enumerate(files):
            path = tmp_path / f"file{number}"
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            lines.append(json.dumps({**request, key: path.name}) + "\n")
        done = subprocess.run(
            [binary, "batch"], cwd=tmp_path, input="".join(lines), capture_output=True, text=True
        )
        replies = [json.loads(line) for line in done.stdout.splitlines()]
        assert len(replies) == len(files), done.stderr
        return replies

    return run


@pytest.fixture
def read(ask: Callable[..., list[Any]]) -> Callable[..., list[Rows | str]]:
    """For each file, its board as rows of . and #, or the message that refuses it."""

    def run(files: list[str | bytes], key: str = "board", **options: Any) -> list[Rows | str]:
        # A route of no moves stands on each open cell.
        replies = ask(files, key, command="atlas", steps=0, **{"from": "any"}, **options)
        return [
            reply["error"]["message"]
            if "error" in reply
            else ["".join("#."[int(count)] for count in row) for row in reply["atlas"]]
            for reply in replies
        ]

    return run


@pytest.fixture
def noise() -> Callable[[int, int], Rows]:
    """Seeded random boards, with a third of their cells closed."""
    draw = random.Random(7)
    return lambda rows, cols: ["".join(draw.choices("..#", k=cols)) for _ in range(rows)]
