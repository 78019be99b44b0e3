"""A judge's lines around a board, files of several boards, and the rows of a list that are no cells."""

import json
from typing import Any

import pytest

SEVERAL = [
    "..#\n...\n\n...\n...\n...\n",
    "2\n\n..#\n...\n\n...\n...\n...\n",
    "2\n..#\n...\n\n...\n...\n...\n",
    "2\n2 3\n..#\n...\n3 3\n...\n...\n...\n",
    "2 3\r\n..#\r\n...\r\n\r\n3 3\r\n...\r\n...\r\n...\r\n0 0\r\n",
    "Sample Input\n2\n2 3 9\n..#\n...\n1 1 2 3\n3 7\n...\n...\n...\n1 1 3 3\nSample Output\n2\n6\n",
    "2\n2 3\n0 0 1\n0 0 0\n3 3\n0 0 0\n0 0 0\n0 0 0\n",
    "2 3\n001\n000\n3\n000\n000\n000\n0\n",
    "0,0,1\n0,0,0\n\n0,0,0\n0,0,0\n0,0,0\n",
    "0,0,1\n0,0,0\n,,\n0,0,0\n0,0,0\n0,0,0\n",
    "Case 1:\n..#\n...\n\nCase 2:\n...\n...\n...\n",
    "[[0,0,1],[0,0,0]]\n[[0,0,0],[0,0,0],[0,0,0]]\n",
    "[0, 0, 1]\n[0, 0, 0]\n\n[0, 0, 0]\n[0, 0, 0]\n[0, 0, 0]\n",
    "2 3\n001\n000\n6 2\n00\n00\n00\n00\n00\n00\n",
]


@pytest.mark.parametrize("text", SEVERAL)
def test_several_boards_are_counted_under_each_and_else_refused(waycount: Any, text: str) -> None:
    assert waycount("count", "-", "--each", stdin=text).stdout == "2\n6\n"
    assert "--each" in waycount("count", "-", stdin=text, status=2).stderr


def test_each_in_other_formats_and_in_a_request(waycount: Any) -> None:
    assert waycount("count", "-", "--each", "--format", "list", stdin=SEVERAL[0]).stdout == "[2,6]\n"
    request = {"id": 7, "command": "count", "board": SEVERAL[0], "each": True, "mod": 5}
    reply = json.loads(waycount("batch", stdin=json.dumps(request)).stdout)
    assert (reply["id"], [one["count"] for one in reply["each"]]) == (7, ["2", "1"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3\n1 2\n..\n1 3\n...\n", "line 1: 3 boards are promised"),
        ("2\n1 2\n..\n..\n1 3\n...\n", "line 4"),
        ("2 2\n..\n..\n3 3\n...\n...\n", "board 2: standard input, line 4: 3 rows are promised"),
        ("..\n..\n\n...\n.?.\n", "board 2: standard input, line 5, column 2"),
    ],
)
def test_each_names_the_line_of_a_fault_and_prints_nothing(waycount: Any, text: str, words: str) -> None:
    done = waycount("count", "-", "--each", stdin=text, status=2)
    assert (done.stdout, words in done.stderr, "--each" in done.stderr) == ("", True, False), done.stderr


def test_input_format_says_that_parted_rows_are_one_board(read: Any) -> None:
    assert read(["0,1\n0,0\n\n1,0\n"], input_format="table") == [[".#", "..", "#."]]


@pytest.mark.parametrize(
    "text",
    [
        "3 100\n..#\n...\n#..\n",
        "3 2\n..#\n...\n#..\n",
        "3 9\n0 0 1\n0 0 0\n1 0 0\n",
        "3 3\n..#\n...\n#..\n4\n",
        "3 3\n001\n000\n100\n10\n",
        "3 3 2\n..#\n...\n#..\n1 1 3 3\n2 2 3 3\n\n0 0\n",
        "3 3\n0 0 1\n0 0 0\n1 0 0\n1 2 3\n0 0\n",
        "Sample Input\n3 3\n..#\n...\n#..\nSample Output\n4\n",
    ],
)
def test_a_judges_lines_are_no_rows(read: Any, text: str) -> None:
    assert read([text]) == [["..#", "...", "#.."]]


def test_a_row_too_many_is_not_taken_for_an_answer(read: Any) -> None:
    for message in read(["2 3\n0 0 1\n0 0 0\n1 0 0\n", "2 3\n001\n000\n100\n"]):
        assert "line 4: this is row 3" in message


@pytest.mark.parametrize(
    ("text", "flags", "count", "warning"),
    [
        ("4 1\n2 2\n", ["--one-based"], 7, "--input-format judge"),
        ("4 1\n2 2\n", ["--one-based", "--input-format", "judge"], 8, ""),
        ("4 1\n1 1\n", ["--input-format", "judge"], 8, ""),
        ("0 1\n3 0\n", ["--input-format", "judge"], 9, ""),
        ("name,row,col\npond,0,1\nrock,2,1\nTotal,2,2\n", [], 4, "row of totals"),
        ("0 1\n2 1\nSum: 2 2\n", [], 4, "row of totals"),
        ("0 1\n1 0\n1 1\n2 2\n", ["--quiet"], 0, ""),
        ("0 1\n0 2\n1 0\n1 3\n", ["--from", "1,1"], 5, "the sums of those above"),
    ],
)
def test_rows_of_a_list_that_may_be_no_cells(
    waycount: Any, text: str, flags: list[str], count: int, warning: str
) -> None:
    done = waycount("count", "--size", "4x4", "--closed", "-", *flags, stdin=text)
    assert done.stdout == f"{count}\n"
    assert warning in done.stderr if warning else done.stderr == ""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4 1\n1 1\n", "--input-format judge"),
        ("x1,y1,x2,y2\n0,0,0,1\n", "either may be the row"),
        ("id,from,to,weight\n1,0,0,1\n", "name the columns r1, c1, r2 and c2"),
        ("0 0 0 1\n3 3 3 4\n", "line 2: the closed cell 3,4 is outside"),
    ],
)
def test_refusals_of_a_list(waycount: Any, text: str, words: str) -> None:
    assert words in waycount("count", "--size", "4x4", "--closed", "-", stdin=text, status=2).stderr


@pytest.mark.parametrize("first", [b"\xe9\xe8,\xe0\xf1", "ÿþ,ï»¿".encode(), "\ufffda,bc".encode()])
@pytest.mark.parametrize("flags", [["b"], ["--costs", "b"], ["--size", "3x3", "--closed", "b"]])
def test_a_damaged_first_row_is_not_dropped_in_silence(
    waycount: Any, tmp_path: Any, first: bytes, flags: list[str]
) -> None:
    (tmp_path / "b").write_bytes(first + b"\n0,1\n1,0\n")
    assert "line 1" in waycount("atlas", *flags).stderr


def test_damaged_utf16_is_refused(read: Any) -> None:
    whole = "ab\n..\n.#\n".encode("utf-16")
    for message in read([whole[:-1], whole[:2] + b"\x00\xd8" + whole[4:]]):
        assert "not valid UTF-16" in message


@pytest.mark.parametrize("ending", ["\r", "\r\n", "\r\r\n"])
def test_a_batch_loses_no_request_to_its_line_ends(waycount: Any, ending: str) -> None:
    requests = ending.join(json.dumps({"command": "count", "size": [n, n]}) for n in [2, 3, 4])
    replies = waycount("batch", stdin=requests).stdout.splitlines()
    assert [json.loads(reply)["count"] for reply in replies] == ["2", "6", "20"]
