"""A count of 0 says why, where the user has probably not meant the reason, and only there."""

from typing import Any

import pytest

WALLED = "###.###\n#.....#\n#.###.#\n#...#.#\n#####.#\n"
VAST = ["--size", "1e9x1e9"]


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        (WALLED, [], ["0,0 is closed", "--from 0,3 --to 4,5 --moves four --shortest"]),
        (WALLED, ["--one-based", "--moves", "four", "--shortest"], ["--from 1,4 --to 5,6\n"]),
        ("...\n..#\n", [], ["the end 1,2 is closed", "--to"]),
        ("...\n...\n", ["--close", "0,0", "--approx"], ["the start 0,0 is closed"]),
        ("...\n...\n", ["--where", "c < 2", "--mod", 7], ["1,2 is off the board"]),
        ("1 1 0\n0 1 1\n", [], ["--invert"]),
        ("0 0 1\n1 0 0\n", ["--invert"], ["drop it"]),
        ("S,1,0\n1,1,1\n0,1,E\n", [], ["--invert"]),
        ("..E\nS..\n", [], ["from 1,0 to 0,2", "--moves four"]),
        (".#...\n.#.#.\n...#.\n", [], ["only right and down"]),
        ("...\n...\n", ["--moves", "bishop", "--shortest"], ["these moves cannot"]),
    ],
)
def test_the_reason_is_given(waycount: Any, text: str, flags: list[Any], words: list[str]) -> None:
    done = waycount("count", "-", *flags, stdin=text)
    assert float(done.stdout) == 0
    assert [word for word in words if word not in done.stderr] == []


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (".#.\n.#.\n", []),
        ("0 1 0\n0 1 0\n", ["--moves", "four", "--shortest"]),
        ("..\n..\n", ["--mod", 2]),
        ("..\n..\n", ["--steps", 3]),
        ("#.\n.#\n", ["--breaks", 1]),
        ("#.\n..\n", ["--quiet"]),
    ],
)
def test_no_false_hint(waycount: Any, text: str, flags: list[Any]) -> None:
    done = waycount("count", "-", *flags, stdin=text)
    assert (done.stdout, done.stderr) == ("0\n", "")


def test_a_drawn_wall_is_not_taken_for_an_inverted_board(waycount: Any) -> None:
    assert "--invert" not in waycount("count", "-", stdin="##.\n.##\n").stderr


def test_a_board_that_streams_gets_its_hint(waycount: Any, tmp_path: Any) -> None:
    (tmp_path / "b.pbm").write_bytes(b"P4 8000 5000\n\x80" + bytes(5_000_000 - 1))
    assert "the start 0,0 is closed" in waycount("count", "b.pbm", "--mod", 7).stderr


@pytest.mark.parametrize(
    ("flags", "has_hint"),
    [
        (["--from", "5,5", "--to", "0,0"], True),
        (["--moves", "forward-knight", "--to", "7,100"], True),
        (["--moves", "bishop", "--to", "0,1"], True),
        (["--moves", "0,2 2,0 2,2", "--close", "4,4"], True),
        (["--moves", "0,2 2,0 0,-2 -2,0", "--simple"], True),
        (["--moves", "four", "--shortest", "--close", "H-1,W-2", "--close", "H-2,W-1"], False),
    ],
)
def test_a_vast_box_whose_end_cannot_be_reached(waycount: Any, flags: list[str], has_hint: bool) -> None:
    done = waycount("count", *VAST, *flags, "--timeout", 20)
    assert (done.stdout, "--moves" in done.stderr) == ("0\n", has_hint)
