"""Fails if a folder includes one that lies above it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# From the bottom up. The public headers, included as "waycount/...", come first.
LAYERS = ["waycount", "base", "model", "arith", "engines", "plan", "io", "draw", "explain", "request", "api"]
INCLUDE = re.compile(r'^#\s*include "(\w+)/[^"]*"', re.MULTILINE)


def violations(root: Path) -> Iterator[str]:
    for folder in [root / "include" / "waycount", *sorted((root / "src").iterdir())]:
        if folder.name not in LAYERS:
            yield f"{folder.relative_to(root)} has no place in LAYERS of tools/check_layers.py"
            continue
        allowed = LAYERS[: LAYERS.index(folder.name) + 1]
        for path in sorted(folder.rglob("*.[ch]pp")):
            for include in INCLUDE.finditer(path.read_text()):
                if include[1] not in allowed:
                    yield f"{path.relative_to(root)}: {include[0]} reaches above {folder.name}"


if __name__ == "__main__":
    sys.exit("\n".join(violations(Path(sys.argv[1]) if sys.argv[1:] else ROOT)) or None)
