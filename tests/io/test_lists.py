"""The files of --costs, --closed and --spans, and --one-based."""

import io
import json

import numpy as np
import pytest


def npy(rows, dtype):
    file = io.BytesIO()
    np.save(file, np.array(rows, dtype))
    return file.getvalue()


def best_costs(ask, files, **options):
    """The least and the greatest cost, which between them add up every cell of two rows of three."""
    least, most = (
        ask(files, "costs", command="count", **{goal: True}, **options) for goal in ["cheapest", "richest"]
    )
    return [(a.get("cost", a), b.get("cost", b)) for a, b in zip(least, most, strict=True)]


def test_costs_in_every_spelling(ask):
    files = [
        "1 2000 30\n-4 5 600\n",
        "2 3\r\n1 2000 30\r\n-4 5 600",
        "2\n1 2000 30\n-4 5 600\n",
        'Tolls\n\na,b,c\n1,"2,000",30\n-4,5,600\n,,\n',
        ",0,1,2\n0,1,2000,30\n1,-4,5,600\n",
        "id,a,b,c\n17,1,2000,30\n4,-4,5,600\n",
        "1,0;2.000,00;30\n−4;5;600\n",
        "1.0e+00\t2e3\t030\n-4.\t+5\t600.00\n".encode("utf-16"),
        "cost = [[1, 2_000, 30], [-4, 5, 600],]",
        "[[1.e+00 2.e+03 3.e+01]\n [-4.e+00 5.e+00 6.e+02]]",
        npy([[1, 2000, 30], [-4, 5, 600]], ">f4"),
    ]
    assert best_costs(ask, files) == [(602, 2631)] * len(files)


def test_the_board_settles_what_costs_leave_open(ask):
    files = ["123\n456\n", "0,1,2\n1,2,3\n4,5,6\n", "0,1,2,3\n1,4,5,6\n"]
    assert best_costs(ask, files, board=["...", "..."]) == [(12, 16)] * 3


def test_costs_are_not_rounded_through_floats(ask):
    assert best_costs(ask, ["9007199254740993.0 0\n"]) == [(2**53 + 1,) * 2]


def test_the_smallest_square_of_costs_is_not_taken_for_a_size(waycount):
    done = waycount("count", "--costs", "-", "--total", 8, stdin="1 2\n3 4\n")
    assert (done.stdout, "--input-format judge" in done.stderr) == ("1\n", True)


def test_closed_cells_in_every_spelling(read):
    files = [
        "0 2\n1 0\n",
        "0,2\r\n1,0\r\n0,2\r\n",
        "2 3 2\n0 2\n1 0\n",
        "# walls\n0 2 # the pillar\n1 0\n",
        "col;row\n2;0\n0;1\n",
        "note,row,col\nwet,0,2\ndry,1,0\n",
        ",0,1\n0,0.0,2.0\n1,1.0,0.0\n",
        "walls = [(0, 2), (1, 0)]",
        "(0, 2)\n(1, 0)\n".encode("utf-16"),
        npy([[0, 2], [1, 0]], "u2"),
    ]
    assert read(files, "closed", size="2x3") == [["..#", "#.."]] * len(files)
    assert read(["1 3\n2 1\n"], "closed", size="2x3", one_based=True) == [["..#", "#.."]]


def test_spans_in_every_spelling(read):
    files = ["0 1\n1 2\n", "2\n0 1\n1 2\n", "hi,lo\n1,0\n2,1\n", "[[0, 1], [1, 2]]", "\ufeff0\t1\r\n1\t2\r\n"]
    assert read(files, "spans") == [["..#", "#.."]] * len(files)
    assert read(["1 2\n2 3\n"], "spans", one_based=True) == [["..#", "#.."]]


@pytest.mark.parametrize(
    ("flag", "text", "words"),
    [
        ("--costs", "5 2\n3 4.5\n", "line 2, column 3: '4.5' is not a whole number"),
        ("--costs", "NaN,2\n3,4\n", "line 1, column 1"),
        ("--costs", "X X\n3 4\n", "line 1, column 1"),
        ("--costs", "1.200;2\n3;4\n", "thousands or decimals"),
        ("--costs", "1e19 2\n", "out of range"),
        ("--costs", "2 2\n1 2\n3 4\n", "--input-format judge"),
        ("--costs", "12\n34\n", "--input-format text"),
        ("--closed", "x,y\n1,0\n", "either may be the row"),
        ("--closed", "A1\nB2\n", "'B2' is not a row of 2 numbers"),
        ("--closed", "3\n0 1\n1 0\n", "3 rows are promised"),
        ("--closed", "0 1\n1\n", "line 2"),
        ("--spans", "0 1\n2 1\n", "line 2: 2 to 1 is not a span"),
        ("--spans", "", "empty"),
    ],
)
def test_refusals(waycount, flag, text, words):
    board = ["--size", "2x2"] if flag == "--closed" else []
    assert words in waycount("count", *board, flag, "-", stdin=text, status=2).stderr


@pytest.mark.parametrize("text", ["", "row,col\n"])
def test_an_empty_list_of_closed_cells_gets_a_warning(waycount, text):
    done = waycount("count", "--size", "2x2", "--closed", "-", stdin=text)
    assert (done.stdout, "lists nothing" in done.stderr) == ("2\n", True)


def test_one_based_shifts_what_is_read_and_what_is_printed(waycount):
    board = ["--size", "3x3", "--one-based"]
    rules = ["--from", "1,1", "--to", "3,3", "--close", "2,1", "--via", "3,2", "--where", "c <= r + 1"]
    assert waycount("routes", *board, *rules).stdout == "1,1 1,2 2,2 3,2 3,3\n"
    reply = json.loads(waycount("routes", *board, *rules, "--format", "json").stdout)
    assert reply["routes"] == [[[1, 1], [1, 2], [2, 2], [3, 2], [3, 3]]]
    assert "1,1 to 3,3" in waycount("count", *board, "--from", "0,0", status=2).stderr
    done = waycount("count", "--size", "1x2", "--moves", "four", "--one-based", "--format", "json")
    assert {tuple(cell) for cell in json.loads(done.stdout)["cycle"]} == {(1, 1), (1, 2)}
