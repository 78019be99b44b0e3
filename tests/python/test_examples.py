"""Runs the examples in the docstrings, and the ```python blocks of the README and the manual."""

import doctest
import importlib
import pkgutil
import re
import shutil
from pathlib import Path

import pytest

import waycount

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    page for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))] if ">>>" in page.read_text()
]
MODULES = ["waycount", *(module.name for module in pkgutil.iter_modules(waycount.__path__, "waycount."))]


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch, binary):
    monkeypatch.setenv("PATH", str(binary.parent), prepend=":")
    if (ROOT / "examples").exists():
        shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_docstrings():
    results = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) >= len(waycount.__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page):
    # The rest of the page becomes blank lines, so that a failure has the right line number.
    parts = re.split(r"^```python\n(.*?)^```", page.read_text(), flags=re.DOTALL | re.MULTILINE)
    text = "".join(part if i % 2 else "\n" * (part.count("\n") + 1) for i, part in enumerate(parts))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.failed == 0
    assert result.attempted > 0
