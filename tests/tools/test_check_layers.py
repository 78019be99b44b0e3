"""The layer check notices each kind of fault."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECK = Path(__file__).resolve().parents[2] / "tools" / "check_layers.py"
HEADERS = {
    "model/question.hpp": "",
    "model/leak.hpp": '#include "model/question.hpp"',
    "plan/planner.hpp": "",
    "engines/engine.hpp": "",
    "engines/sweep/frame.hpp": "",
    "engines/stencil/tiling.hpp": "",
}


@pytest.mark.parametrize(
    ("header", "complaint"),
    [
        ("engines/engine.hpp", ""),
        ("engines/sweep/frame.hpp", ""),
        ("plan/planner.hpp", "lies above engines"),
        ("engines/stencil/tiling.hpp", "belongs to another engine"),
        ("model/leak.hpp", "names the rules"),
    ],
)
def test_what_an_engine_may_include(tmp_path, header, complaint):
    for name, text in (HEADERS | {"engines/sweep/sweep.cpp": f'#include "{header}"'}).items():
        (tmp_path / "src" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "src" / name).write_text(text)
    done = subprocess.run([sys.executable, CHECK, tmp_path], capture_output=True, text=True, check=False)
    assert done.returncode == (1 if complaint else 0)
    assert complaint in done.stderr
