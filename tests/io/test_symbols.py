"""Symbols for the ends, numbers as symbols, tables in frames, and what people paste."""

import json
from typing import Any

import numpy as np
import pytest

# Unique Paths III: 1 is the start, 2 the end and -1 a wall. Two routes visit every open cell.
TOUR = [[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 2, -1]]
TOUR_FLAGS = ["--start-symbol", "1", "--end-symbol", "2", "--wall", "-1", "--moves", "four", "--hamiltonian"]


def test_numbers_mark_ends_and_walls_in_every_form(waycount: Any, tmp_path: Any) -> None:
    np.save(tmp_path / "c.npy", np.array(TOUR, "i1"))
    np.save(tmp_path / "f.npy", np.asfortranarray(np.array(TOUR, float)))
    np.savetxt(tmp_path / "floats.txt", TOUR)
    np.savetxt(tmp_path / "table.csv", TOUR, "%d", ",")
    for board in ["c.npy", "f.npy", "floats.txt", "table.csv", json.dumps(TOUR)]:
        assert waycount("count", board, *TOUR_FLAGS).stdout == "2\n"


@pytest.mark.parametrize(
    ("text", "options", "board"),
    [
        ("0 100 0\n0 0 1\n", {"wall": "100"}, [".#.", "..#"]),
        ("0,255\n255,0\n", {"wall": 0, "open": 255}, ["#.", ".#"]),
        ("0 2 0\n0 0 3\n", {"wall": "23"}, [".#.", "..#"]),
        ("0,2,0\n0,0,3\n", {"wall": "2,3"}, [".#.", "..#"]),
        ("0,-1,-1\n-1,-1,17\n", {"wall": "0,1,17", "open": -1}, ["#..", "..#"]),
        ("0 0 0\n0 0 1\n", {"open": -1}, ["...", "..#"]),
        ("%1-\n--1\n", {"open": "-1", "wall": "%"}, ["#..", "..."]),
        ("🤖⬜🚫\n⛔⬜🏁\n", {}, ["..#", "#.."]),
        ("PS.\n.EF\n", {"start_symbol": "P", "end_symbol": "F", "wall": "SE"}, [".#.", ".#."]),
        ("+---+---+\n|   |   |\n+---+---+\n| # |   |\n+---+---+\n", {}, ["..", "#."]),
        ("┏━┳━┳━┓\n┃.┃#┃.┃\n┣━╋━╋━┫\n┃.┃.┃.┃\n┗━┻━┻━┛\n", {}, [".#.", "..."]),
        (
            "╒════╤═════╕\n│ a  │ b   │\n╞════╪═════╡\n│ 0  │ 1   │\n│ 0  │ 0   │\n╘════╧═════╛\n",
            {},
            [".#", ".."],
        ),
        ("+---+---+\n|   |   |\n| # |   |\n+---+---+\n|   | x |\n|   |   |\n+---+---+\n", {}, ["#.", ".#"]),
        ("---------\n|   |   |\n---------\n| # |   |\n---------\n", {}, ["..", "#."]),
        ("+---+\n|   |\n+---+\n| # |\n+---+\n|   |\n+---+\n", {"open": " "}, [".", "#", "."]),
        ("┌───┐\n│..#│\n│...│\n└───┘\n", {}, ["..#", "..."]),
        ("+-+-+\n|   |\n+-+-+\n", {"open": " ", "wall": "+-|"}, ["#####", "#...#", "#####"]),
    ],
)
def test_readings(read: Any, text: str, options: dict[str, Any], board: list[str]) -> None:
    assert read([text], **options) == [board]


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        ("SFFF\nFHFH\nHFFG\n", [], ["'F' (7 times)", "'H' (3 times)", "'G' (once)", "--end-symbol"]),
        (json.dumps(TOUR), [], ["'2' (once)", "'-1' (once)", "The one '1'"]),
        ("%%%%%\n%P F%\n%%%%%\n", [], ["'%'", "'P'", "'F'", "--open ' '"]),
        ("0 23 0\n0 0 2\n", ["--wall", "23"], ["unknown symbol '2'"]),
        ("S..\n..E\n", ["--end-symbol", "G", "--open", "E"], ["no cell holds 'G'"]),
        ("S..\n..G\n", ["--end-symbol", "G", "--wall", "G"], ["--wall and --end-symbol both name 'G'"]),
        ('<?xml version="1.0"?>\n<map tilewidth="8">\n<data>\n0,1,\n0,0\n</data>', [], ["Tiled", "CSV"]),
        ('{"infinite": false, "layers": [{"data": [0, 1, 0, 0]}]}', [], ["Tiled", "CSV"]),
        ("map:\n  dimensions: [2, 2]\n  obstacles:\n  - [0, 1]\n  - [1, 1]\n", [], ["MAPF", "--close"]),
    ],
)
def test_refusals(waycount: Any, text: str, flags: list[str], words: list[str]) -> None:
    said = waycount("count", "-", *flags, stdin=text, status=2).stderr
    assert [word for word in words if word not in said] == []


@pytest.mark.parametrize(
    "words",
    [
        ["grid = [[0,0,1,0],[0,0,0,0],[0,1,0,0]]"],
        ["Input: obstacleGrid = [[0,0,1,0],[0,0,0,0],[0,1,0,0]], k = 3"],
        ["np.array([[0, 0, 1, 0], [0, 0, 0, 0], [0, 1, 0, 0]])"],
        ["int g[3][4] = {{0,0,1,0},{0,0,0,0},{0,1,0,0}};"],
        ["--size", "3x4", "--close", "0,2", "2,1"],
        ["--size", "3x4", "--close", "(0, 2)", "(2, 1)"],
        ["--size", "3x4", "--close", "0,2 2,1"],
        ["--size", "3x4", "--close", "[(0, 2), (2, 1)]"],
        ["--close", "0,2", "2,1", "[[0,0,0,0],[0,0,0,0],[0,0,0,0]]"],
        ["--size", "3x4", "--close", "0,2", "2,1", "--moves", "[(0, 1), (1, 0)]"],
        ["--size", "3x4", "--close", "0,2", "2,1", "--moves", "{{0,1},{1,0}}"],
        ["--size", "3x4", "--close", "0,2", "2,1", "--moves", "R=(0, 1) D=(1, 0):1"],
    ],
)
def test_what_people_paste(waycount: Any, words: list[str]) -> None:
    assert waycount("count", *words).stdout == "4\n"


@pytest.mark.parametrize("name", ["run=[1].txt", "level[2]", "2,1"])
def test_a_file_with_a_name_like_pasted_text_is_still_a_file(waycount: Any, tmp_path: Any, name: str) -> None:
    (tmp_path / name).write_text("...\n...\n")
    assert waycount("count", "--close", "0,2", name).stdout == "2\n"


def test_hex_moves_have_six_neighbours(waycount: Any) -> None:
    # The closed walks of the triangular lattice, OEIS A002898.
    done = waycount(
        "series", "--unbounded", "--moves", "hex", "--to", "0,0", "--steps", 6, "--format", "list"
    )
    assert done.stdout == "[1,0,6,12,90,360,2040]\n"
