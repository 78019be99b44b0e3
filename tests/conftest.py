import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("WAYCOUNT", ROOT / "build" / "waycount")).resolve()


@pytest.fixture(scope="session")
def binary():
    return BINARY


@pytest.fixture
def waycount(tmp_path):
    """Runs the command in the test's scratch folder, and checks its exit status."""

    def run(*args, status=0, stdin="", **options):
        done = subprocess.run(
            [BINARY, *map(str, args)], cwd=tmp_path, input=stdin, capture_output=True, text=True, **options
        )
        assert done.returncode == status, done.stderr
        return done

    return run
