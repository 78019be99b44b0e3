"""Fails if a folder includes one that lies above it, or an engine includes another engine or knows a rule."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# From the bottom up. The public headers, included as "waycount/...", come first.
LAYERS = [
    *("waycount", "base", "model", "arith", "rules", "system", "passes", "engines", "plan"),
    *("io", "draw", "explain", "request", "api"),
]
INCLUDE = re.compile(r'^#\s*include "((\w+)/[^"]*)"', re.MULTILINE)
# These layers see a System only. The rules as the user gave them are in the headers below.
BLIND_TO_RULES = ("system", "passes", "engines")
RULES_BY_NAME = ("model/question.hpp", "rules/rule.hpp")


def headers_reached(path: Path, source: Path) -> set[str]:
    reached: set[str] = set()
    pending = [path]
    while pending:
        for header, _ in INCLUDE.findall(pending.pop().read_text()):
            if header not in reached and (source / header).exists():
                reached.add(header)
                pending.append(source / header)
    return reached


def is_own(header: str, path: Path, source: Path) -> bool:
    return Path(header).parts[1] == path.relative_to(source).parts[1]


def faults_of(path: Path, layer: str, source: Path) -> Iterator[str]:
    for header, folder in INCLUDE.findall(path.read_text()):
        if folder not in LAYERS[: LAYERS.index(layer) + 1]:
            yield f"{header} lies above {layer}"
        elif (
            layer == folder == "engines"
            and header != "engines/engine.hpp"
            and not is_own(header, path, source)
        ):
            yield f"{header} belongs to another engine"
    if layer in BLIND_TO_RULES:
        for header in sorted(headers_reached(path, source).intersection(RULES_BY_NAME)):
            yield f"it reaches {header}, which names the rules"


def violations(root: Path) -> Iterator[str]:
    for folder in [root / "include" / "waycount", *sorted((root / "src").iterdir())]:
        if folder.name not in LAYERS:
            yield f"{folder.relative_to(root)} has no place in LAYERS of tools/check_layers.py"
            continue
        for path in sorted(folder.rglob("*.[ch]pp")):
            for fault in faults_of(path, folder.name, root / "src"):
                yield f"{path.relative_to(root)}: {fault}"


if __name__ == "__main__":
    sys.exit("\n".join(violations(Path(sys.argv[1]) if sys.argv[1:] else ROOT)) or None)
