"""Text that could be misread: what it gives, what is said about it, and what is refused."""

import pytest

OPEN_CELLS = ["--steps", 0, "--from", "any", "--format", "list"]


@pytest.mark.parametrize(
    ("text", "options", "board"),
    [
        ("####\n#..#\n", {}, ["####", "#..#"]),
        ("# # #\n# . .\n# # #\n", {}, ["###", "#..", "###"]),
        ("1 1\n0 0\n", {}, ["##", ".."]),
        ("1\n0\n", {}, ["#", "."]),
        ("1\n0\n", {"input_format": "judge"}, ["."]),
        ("2\n0 0\n0 1\n", {}, ["..", ".#"]),
        ("1\n..#\n", {}, ["..#"]),
        ("10\n" + ".#\n" * 10, {}, [".#"] * 10),
        ("1\n2 3\n..#\n...\n", {}, ["..#", "..."]),
        ("0 1\n. .\n. #\n", {}, ["..", ".#"]),
        ("0.0\n1.0\n", {}, [".", "#"]),
        ("0.0\n1.0\n", {"input_format": "text"}, ["...", "#.."]),
        ("+--+\n|..|\n|.#|\n+--+\n", {}, ["..", ".#"]),
        ("x,y,z\n0,0,1\n", {}, ["..#"]),
        ("id,a,b\n10,0,1\n12,0,0\n", {}, [".#", ".."]),
        ("[[0,1], #top\n# [1,1],\n[0,0]]", {}, [".#", ".."]),
        ("S #\n\u3000\u3000E\n#\n", {"open": " "}, ["..#", "...", "#.."]),
        ("oO~\n🌲oo\n", {"open": "o", "wall": "~🌲"}, ["..#", "#.."]),
        (r'["_\"\\", "\"_\""]', {"open": "_\\", "wall": '"'}, [".#.", "#.#"]),
        ("110\n011\n", {"invert": True}, ["..#", "#.."]),
        ("type octile\nheight 1\nwidth 7\nmap\n.GS@OTW", {}, ["...####"]),
        ("[]", {}, []),
        ("[[]]", {}, []),
    ],
)
def test_readings(read, text, options, board):
    assert read([text], **options) == [board]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", ["is empty"]),
        ("...\n..\n...\n", ["line 2", "has 2 cells", "3 are expected"]),
        ("...\n...\n....\n", ["line 3", "has 4 cells"]),
        ("0,0\n0,0,1\n", ["line 2", "has 3 cells"]),
        ("[[0,0],\n [0]]", ["line 2", "has 1 cell"]),
        ("...\n.?.\n", ["line 2, column 2", "'?'", "--wall"]),
        ("⬜⬜\n⬜🟥\n", ["line 2, column 2", "🟥"]),
        ("?..\n...\n...\n", ["line 1, column 1"]),
        ("0,0\n0,0.5\n", ["line 2, column 3", "--costs"]),
        ("0,0\n0,\n", ["line 2", "blank"]),
        ("a,b,c\n0,1,\n0,0,\n", ["line 2", "blank"]),
        ("3 3\n...\n...\n", ["line 1", "3 rows are promised"]),
        ("2 3\n...\n...\n...\n", ["line 4", "promises 2"]),
        ("2 4\n...\n...\n", ["line 1", "2 x 4"]),
        ("####\n#  #\n####\n", ["line 2", "--open ' '"]),
        ("..\n..\n\n.#\n..\n", ["line 3", "two boards", "--input-format text"]),
        ("+--+\n|..|\n+--+\n|..|\n+--+\n", ["line 4", "more rows follow"]),
        ("[0,1,0]", ["flat"]),
        ("[[0,1],[0,0]", ["cut short"]),
        ("[[0,1],[0,0]] * 2", ["column 15", "follows the end"]),
        ("[[0, ..., 0]]", ["left out"]),
        ("[# 1;\n0 0;\n0 0 0]", ["has 3 cells"]),
        ("[" * 1_000_000, ["nested"]),
        ("type octile\nheight 2000000000\nwidth 2000000000\nmap\n..", ["more than the file holds"]),
        ("PK\3\4", ["CSV"]),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_refusals_name_the_place_and_the_cause(waycount, tmp_path, text, words):
    (tmp_path / "b.txt").write_text(text)
    done = waycount("count", "b.txt", "--memory", "16M", status=2)
    assert [word for word in ["b.txt", *words] if word not in done.stderr] == []


@pytest.mark.parametrize(
    ("text", "cells", "warning"),
    [
        (".#oops ..\n....\n..#.\n", "[[1,1,1,1],[1,1,0,1]]", "line 1"),
        ("....\n\n..#.\n\n#.oops .\n", "[[1,1,1,1],[1,1,0,1]]", "line 5"),
        ("0ab0,0\n0,1,0\n0,0,0\n", "[[1,0,1],[1,1,1]]", "line 1"),
        ("ABC\n...\n.#.\n", "[[1,1,1],[1,0,1]]", "--open"),
        ("1,2\n0,0\n0,1\n", "[[1,1],[1,0]]", "skipped as labels"),
        ("3 2\n...\n.#.\n", "[[1,1,1],[1,0,1]]", "the width, then the height"),
        ("x,,\n,x,\n", "[[0,1,1],[1,0,1]]", "2 x 3"),
        ("x,\n,x\n", "[[0,1],[1,0]]", ""),
        ("Level 1\n....\n..#.\n", "[[1,1,1,1],[1,1,0,1]]", ""),
        ("c0,c1\n0,1\n0,0\n", "[[1,0],[1,1]]", ""),
    ],
)
def test_a_doubtful_reading_is_never_silent(waycount, text, cells, warning):
    done = waycount("atlas", "-", *OPEN_CELLS, stdin=text)
    assert done.stdout == cells + "\n"
    assert warning in done.stderr if warning else done.stderr == ""


@pytest.mark.parametrize("text", ["#s.\n#..\n#e.\n", ",S,\nx,,\n,E,x\n", '["#S.", "#..", "#E."]'])
def test_marks_are_the_ends(waycount, text):
    assert waycount("routes", "-", stdin=text).stdout == "0,1 1,1 2,1\n"
    assert waycount("routes", "-", "--one-based", stdin=text).stdout == "1,2 2,2 3,2\n"


@pytest.mark.parametrize("command", [["count", "--verbose"], ["explain"]])
def test_what_was_understood_and_skipped_is_said(waycount, command):
    said = waycount(*command, "-", stdin="My maze\n;A;B\n1;0;1\n2;0;0\n").stderr
    for part in ["'My maze'", "column labels", "first column", "semicolons", "2 rows and 2 columns"]:
        assert part in said


@pytest.mark.parametrize(
    ("start", "piece", "status"),
    [
        ("[[0]]", ",", 0),
        ("[[", '\\"', 2),
        ("." * 500_000 + "\n", "// remark\n", 0),
        ("#," * 500_000 + "\n", "\n", 0),
        ("", "title\n", 2),
    ],
    ids=lambda value: ascii(value)[:8],
)
def test_a_piece_that_fills_megabytes_is_got_through(waycount, start, piece, status):
    # A reader that went back over the text for each piece would take hours.
    text = start + piece * (2_000_000 // len(piece))
    waycount("count", "-", "--memory", "64M", "--timeout", 60, stdin=text, status=status)


def test_a_misspelt_format_gets_the_nearest(waycount):
    assert "'table'" in waycount("count", "-", "--input-format", "tabel", stdin="0", status=2).stderr
