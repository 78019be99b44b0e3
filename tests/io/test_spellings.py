"""Random boards, spelt as people and programs spell them, are read as the clean ones are."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

Rows = list[str]
Spelling = Callable[[Rows], str]


def cells(board: Rows, open_: Any = 0, closed: Any = 1) -> list[list[Any]]:
    return [[open_ if cell == "." else closed for cell in row] for row in board]


def table(board: Rows, between: str = "", open_: str = ".", closed: str = "#", line: str = "{}") -> str:
    """`line` places a row's cells at {0} and its number, from 0 and from 1, at {1} and {2}."""
    rows = enumerate(cells(board, open_, closed))
    return "".join(line.format(between.join(row), r, r + 1) + "\n" for r, row in rows)


def digits(board: Rows, between: str = ",", line: str = "{}") -> str:
    return table(board, between, "0", "1", line)


def labels(board: Rows, between: str = ",", form: str = "{}") -> str:
    return between.join(form.format(c, chr(ord("A") + c)) for c in range(len(board[0]))) + "\n"


def size(board: Rows) -> str:
    return f"{len(board)} {len(board[0])}\n"


SPELLINGS: dict[str, Spelling] = {
    "clean": table,
    "no last line end": lambda b: table(b)[:-1],
    "indented": lambda b: table(b, line="    {}"),
    "indented by a tab": lambda b: table(b, line="\t{}"),
    "trailing spaces": lambda b: table(b, line="{}  "),
    "blank lines around": lambda b: f"\n \n{table(b)}\n\n",
    "double spaced": lambda b: table(b, line="{}\n"),
    "title": lambda b: f"Practice board 2\n\n{table(b)}",
    "comment": lambda b: f"# saved by the level editor\n{table(b)}",
    "fenced": lambda b: f"```text\n{table(b)}```\n",
    "judge": lambda b: size(b) + table(b),
    "judge with a parameter": lambda b: size(b)[:-1] + " 1000000007\n" + table(b),
    "judge, spaced": lambda b: size(b) + table(b, " "),
    "judge, digits": lambda b: size(b) + digits(b, ""),
    "judge, spaced digits": lambda b: size(b) + digits(b, " "),
    "judge, height alone": lambda b: f"{len(b)}\n{table(b)}",
    "problem page": lambda b: f"Sample Input 1\n{size(b)}{table(b)}",
    "spaced": lambda b: table(b, " "),
    "fixed spaces": lambda b: table(b, "\xa0"),
    "digits": lambda b: digits(b, ""),
    "spaced digits": lambda b: digits(b, " "),
    "aligned digits": lambda b: digits(b, "   ", "   {}"),
    "x": lambda b: table(b, closed="x"),
    "X": lambda b: table(b, " ", closed="X"),
    "stars": lambda b: table(b, closed="*"),
    "blocks": lambda b: table(b, "", "·", "█"),
    "boxes": lambda b: table(b, " ", "□", "■"),
    "emoji": lambda b: table(b, "", "⬜\ufe0f", "⬛\ufe0f"),
    "full width": lambda b: table(b, "", "．", "＃"),
    "commas": digits,
    "commas and spaces": lambda b: digits(b, ", "),
    "semicolons": lambda b: digits(b, ";"),
    "tabs": lambda b: digits(b, "\t"),
    "symbols in a table": lambda b: table(b, ","),
    "quoted": lambda b: table(b, ",", '"0"', '"1"'),
    "points": lambda b: table(b, ",", "0.0", "1.0"),
    "decimal commas": lambda b: table(b, ";", "0,0", "1,0"),
    "quoted decimal commas": lambda b: table(b, ",", '"0,0"', '"1,0"'),
    "exponents": lambda b: table(b, " ", "0e+00", "1.000e+00"),
    "truth values": lambda b: table(b, "\t", "FALSE", "TRUE"),
    "trailing commas": lambda b: digits(b, line="{},"),
    "empty rows": lambda b: digits(b) + ("," * (len(b[0]) - 1) + "\n") * 2,
    "named columns": lambda b: labels(b, form="col{}") + digits(b),
    "lettered columns": lambda b: labels(b, form="{1}") + digits(b),
    "numbered columns": lambda b: labels(b) + digits(b),
    "pandas": lambda b: "," + labels(b) + digits(b, line="{1},{0}"),
    "pandas, float labels": lambda b: "," + labels(b, form="{}.0") + digits(b, line="{1}.0,{0}"),
    "pandas print": lambda b: "   " + labels(b, "  ") + digits(b, "  ", "{1}  {0}"),
    "R": lambda b: '"",' + labels(b, form='"V{}"') + digits(b, line='"{2}",{0}'),
    "Markdown": lambda b: f"|{labels(b, '|', '{1}')[:-1]}|\n|{'---|' * len(b[0])}\n{digits(b, '|', '|{}|')}",
    "sheet": lambda b: table(b, ",", "", "x"),
    "sheet of ones": lambda b: table(b, ";", "", "1"),
    "pasted sheet": lambda b: table(b, "\t", "", "X"),
    "labelled sheet": lambda b: "," + labels(b, form="{1}") + table(b, ",", "", "#", "{2},{0}"),
    "JSON": lambda b: json.dumps(cells(b), separators=(",", ":")),
    "indented JSON": lambda b: json.dumps(cells(b, False, True), indent=2),
    "JSON object": lambda b: json.dumps({"name": "hall", "grid": cells(b)}),
    "JSON strings": json.dumps,
    "escaped strings": lambda b: json.dumps(table(b, "", "·", "█").split()),
    "Python": lambda b: f"grid = {cells(b)}\n",
    "Python characters": lambda b: str(cells(b, ".", "#")),
    "Python tuples": lambda b: str(tuple(map(tuple, cells(b)))),
    "Python with trailing commas": lambda b: f"grid = [\n{digits(b, ', ', '    [{},],')}]\n",
    "Python with comments": lambda b: f"grid = [\n{digits(b, ', ', '    [{0}],  # row {1}')}]\n",
    "printed rows": lambda b: digits(b, ", ", "[{}]"),
    "NumPy print": lambda b: str(np.array(cells(b), float)),
    "NumPy truth values": lambda b: str(np.array(cells(b), bool)),
    "NumPy repr": lambda b: repr(np.array(cells(b), np.uint8)),
    "C": lambda b: f"int grid[{len(b)}][{len(b[0])}] = {{\n{digits(b, line='  {{{}}},')}}};\n",
    "C++ strings": lambda b: "vector<string> grid = {" + json.dumps(b)[1:-1] + "};",
    "Java": lambda b: f"int[][] grid = new int[][] {{\n{digits(b, line='{{{}}},')}}};\n",
    "LeetCode": lambda b: f"Input: obstacleGrid = {cells(b)}\nOutput: 2\n",
    "MATLAB": lambda b: f"A = [{digits(b, ' ', '{};')[:-2]}];",
    "Moving AI": lambda b: f"type octile\nheight {len(b)}\nwidth {len(b[0])}\nmap\n{table(b, closed='T')}",
    "plain PBM": lambda b: f"P1\n# drawn\n{len(b[0])} {len(b)}\n{digits(b, ' ')}",
    "plain PGM": lambda b: f"P2 {len(b[0])} {len(b)} 255\n{table(b, ' ', '128', '127')}",
}

ENCODINGS: list[Callable[[str], bytes]] = [
    str.encode,
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r").encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: ("\ufeff" + text).encode("utf-16-be"),
]


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_spelling_gives_the_clean_board(read: Any, noise: Any, name: str) -> None:
    boards = [noise(rows, cols) for rows, cols in [(4, 4), (4, 7), (5, 5), (9, 4), (6, 20)]]
    boards.append(["#####", "#..##", "##..#", "#####"])
    files = [encode(SPELLINGS[name](board)) for board in boards for encode in ENCODINGS]
    assert read(files) == [board for board in boards for _ in ENCODINGS]
