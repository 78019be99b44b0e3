"""What a user of version 0.1.0 may rely on, asked from outside. Add to this file, but change nothing in it.

Which method answers, and the wording of messages, are free to change.
"""

import inspect
import json
import math
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from http.client import HTTPConnection

import numpy as np
import pytest

import waycount as wc

OPEN = {"size": "3x3"}
FOUR = {"size": "3x3", "moves": "four"}
# Its six routes cost 7, 9, 9, 10, 11 and 12.
COSTLY = {"costs": "[[1,3,1],[1,5,1],[4,2,1]]"}
FILES = {
    "centre.txt": "...\n.#.\n...\n",
    "symbols.txt": "aaa\naba\naaa\n",
    "doubled.pbm": "P1 6 6\n" + "000000\n" * 2 + "001100\n" * 2 + "000000\n" * 2,
    "spans.txt": "0 0\n0 1\n0 2\n",
    "cells.txt": "1 1\n",
    "pairs.scen": "version 1\n0 m 3 3 0 0 2 2 4\n0 m 3 3 0 0 2 1 3\n",
    "a.fasta": ">a\nAB\n",
    "b.fasta": ">b\nBA\n",
}

# Each option decides the count of the question that shows it.
COUNTS = [
    (OPEN, 6),
    ({"board": "centre.txt"}, 2),
    ({"board": "[[0,0,0],[0,1,0],[0,0,0]]"}, 2),
    ({"board": "[[1,1,1],[1,0,1],[1,1,1]]", "invert": True}, 2),
    ({"board": "symbols.txt", "open": "a", "wall": "b"}, 2),
    ({"board": "centre.txt", "input_format": "text"}, 2),
    ({"board": "doubled.pbm", "cell_size": 2}, 2),
    ({"spans": "spans.txt"}, 2),
    ({"unbounded": True, "to": "2,2", "steps": 4}, 6),
    ({"size": "2x2x2", "moves": "1,0,0 0,1,0 0,0,1"}, 6),
    (OPEN | {"close": "0,1"}, 3),
    (OPEN | {"closed": "cells.txt"}, 2),
    (OPEN | {"where": "c <= r"}, 2),
    (OPEN | {"close": "2,2", "one_based": True}, 2),
    (OPEN | {"from": "0,1"}, 3),
    (OPEN | {"from": "any"}, 19),
    (OPEN | {"to": "1,1"}, 2),
    (OPEN | {"to": "any"}, 19),
    (OPEN | {"from": "0,1", "to": "last-row"}, 4),
    (OPEN | {"from": "0,1", "to": "last-col"}, 6),
    (OPEN | {"to": "last-row", "stop_at_end": True}, 6),
    (FOUR | {"steps": 6}, 60),
    (FOUR | {"max_steps": 6}, 66),
    (FOUR | {"simple": True}, 12),
    (FOUR | {"hamiltonian": True}, 2),
    (OPEN | {"moves": "king", "shortest": True}, 1),
    (COSTLY | {"budget": 9}, 3),
    (COSTLY | {"total": 9}, 2),
    (COSTLY | {"total_mod": 2}, 2),
    ({"costs": "[[0,0,0],[0,1,0],[0,0,0]]", "cheapest": True}, 2),
    ({"costs": "[[0,0,0],[0,1,0],[0,0,0]]", "richest": True}, 4),
    ({"board": "centre.txt", "breaks": 1}, 6),
    (OPEN | {"max_turns": 1}, 2),
    (OPEN | {"via": "1,1"}, 4),
    (OPEN | {"threads": 2, "memory": "1G", "timeout": 600}, 6),
]

# Routes of two moves from the middle of a board, to anywhere on it.
MOVES = {
    "right-down": 4,
    "forward-knight": 4,
    "delannoy": 9,
    "forward-rook": 44,
    "forward-queen": 74,
    "four": 16,
    "king": 64,
    "octile": 64,
    "knight": 64,
    "rook": 256,
    "bishop": 176,
    "queen": 864,
    "0,1:3": 9,
    "0,1*": 6,
}

ALIGNMENTS = [
    ({"a": "ab", "b": "ba"}, 3, -2),
    ({"a": "ab", "b": "ba", "match": 5}, 2, 3),
    ({"a": "ab", "b": "ba", "mismatch": 0}, 1, 0),
    ({"a": "ab", "b": "ba", "gap": -2}, 1, -2),
    ({"a": "abbb", "b": "a", "gap_open": -5, "gap_extend": -2}, 1, -9),
    ({"a": "a.fasta", "b": "b.fasta", "files": True}, 3, -2),
    ({"a": "rabbbit", "b": "rabbit", "subsequences": True}, 3, None),
    ({"a": "ab", "b": "ba", "mod": 2, "verify": True, "threads": 1, "memory": "1G", "timeout": 600}, 1, -2),
]

PRIME = 10**9 + 7
SIMPLE = ({"size": "5x6", "moves": "four", "simple": True}, 79384)
WALKS = ({"size": "5x6", "moves": "four", "steps": 21, "mod": PRIME}, 597674191)
SHORTEST = ({"size": "9x9", "moves": "four", "shortest": True, "close": "4,4"}, 7970)
AROUND_A_CELL = math.comb(88, 39) - math.comb(7, 3) * math.comb(81, 36)
EXACT = ({"size": "40x50", "close": "3,4"}, AROUND_A_CELL)
RESIDUE = (EXACT[0] | {"mod": PRIME}, AROUND_A_CELL % PRIME)
COUNTING_METHODS = {
    "ranked-frontier": SIMPLE,
    "hashed-frontier": SIMPLE,
    "search": SIMPLE,
    "survey": ({"size": "2x9000", "moves": "four", "simple": True, "mod": PRIME}, pow(2, 8999, PRIME)),
    "general": RESIDUE,
    "memo": RESIDUE,
    "stencil": WALKS,
    "recurrence": WALKS,
    "matrix": WALKS,
    "shortest": SHORTEST,
    "direct": SHORTEST,
    "sparse": RESIDUE,
    "planes": ({"size": "5x5x5", "moves": "1,0,0 0,1,0 0,0,1"}, 34650),
    "breaks": ({"size": "9x9", "close": "4,4", "breaks": 1}, 12870),
    "shear": ({"size": "31x31", "moves": "1,2 2,-1 -1,2", "mod": PRIME}, 853224671),
    "exclusion": ({"size": "9x9", "moves": "delannoy", "via": "3,3"}, 106029),
    "budget": (COSTLY | {"budget": 9}, 3),
    "best": (COSTLY | {"cheapest": True}, 1),
    "cells": RESIDUE,
    "rows": ({"size": "40x40", "moves": "forward-knight", "mod": PRIME}, math.comb(26, 13)),
    "wavefront": RESIDUE,
    "tiles": EXACT,
    "residues": EXACT,
}


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)


def words_of(options):
    words = []
    for key, value in options.items():
        flag = [] if key in ("board", "a", "b") else ["--" + key.replace("_", "-")]
        words += flag if value is True else [*flag, value]
    return words


def keywords_of(options):
    return {{"from": "start", "to": "end"}.get(key, key): value for key, value in options.items()}


@pytest.fixture
def batch(waycount):
    return lambda request: json.loads(waycount("batch", stdin=json.dumps(request)).stdout)


@pytest.fixture
def reply(waycount, batch):
    """The JSON reply without its method, which the command and a batch must agree on."""

    def ask(command, options):
        printed = json.loads(waycount(command, *words_of(options), "--format", "json").stdout)
        served = batch({"command": command, **options})
        assert printed.pop("method")
        assert served.pop("method")
        assert printed == served
        return served

    return ask


@pytest.mark.parametrize(("options", "count"), COUNTS, ids=str)
def test_each_option_keeps_its_meaning_in_every_command(waycount, reply, batch, options, count):
    keywords = keywords_of(options)
    assert waycount("count", *words_of(options)).stdout == f"{count}\n"
    assert reply("count", options)["count"] == str(count)
    assert len(reply("routes", options)["routes"]) == count
    assert wc.count(**keywords) == len(list(wc.routes(**keywords))) == count
    traffic = options | {"of": "traffic"}
    visits = sum(map(len, wc.routes(**keywords)))
    assert np.array(reply("atlas", traffic)["atlas"], int).sum() == visits
    assert wc.atlas(**keywords_of(traffic)).sum() == visits
    assert waycount("explain", *words_of(options)).stdout.strip()
    assert batch({"command": "explain", **options})["explanation"].strip()
    assert "<svg" in waycount("draw", *words_of(options)).stdout
    assert "<svg" in batch({"command": "draw", **options})["svg"]


@pytest.mark.parametrize(
    ("options", "count"),
    [
        case
        for case in COUNTS
        if not {"steps", "max_steps", "shortest", "cheapest", "richest"} & case[0].keys()
    ],
    ids=str,
)
def test_a_series_by_length_takes_the_same_options(reply, options, count):
    terms = list(map(int, reply("series", options | {"steps": 8})["series"]))
    assert (len(terms), sum(terms)) == (9, count)
    assert wc.series(**keywords_of(options), steps=8) == terms


@pytest.mark.parametrize("moves", MOVES)
def test_moves(moves):
    assert wc.count(size=(9, 9), start=(4, 4), end="any", steps=2, moves=moves) == MOVES[moves]


@pytest.mark.parametrize("method", COUNTING_METHODS)
def test_methods_that_count(reply, method):
    options, count = COUNTING_METHODS[method]
    assert reply("count", options | {"method": method})["count"] == str(count)


def test_methods_that_list_or_align(reply):
    letters = OPEN | {"letters": True}
    assert reply("routes", letters | {"first": 2, "method": "listing"}) == {"routes": ["RRDD", "RDRD"]}
    assert reply("routes", letters | {"nth": 2, "method": "checkpoints"}) == {"routes": ["RDDR"]}
    for method in ("trace", "table", "letters"):
        options = {"a": "rabbbit", "b": "rabbit", "subsequences": True, "method": method}
        assert reply("align", options) == {"count": "3"}


@pytest.mark.parametrize(("options", "count", "score"), ALIGNMENTS, ids=str)
def test_scores(reply, options, count, score):
    found = reply("align", options)
    assert (found["count"], found.get("score")) == (str(count), score)
    assert (wc.align(**options), wc.solve(command="align", **options).score) == (count, score)


@pytest.mark.parametrize(
    ("command", "options", "members"),
    [
        ("count", OPEN | {"mod": 4, "verify": True}, {"count": "2"}),
        ("count", OPEN | {"approx": True}, {"count": "6.00000000000e+00"}),
        ("count", FOUR | {"shortest": True}, {"count": "6", "steps": 4, "length": 4}),
        ("count", COSTLY | {"cheapest": True}, {"count": "1", "cost": 7}),
        ("count", {"size": "1x1", "moves": "0,0"}, {"count": "infinite", "cycle": [[0, 0], [0, 0]]}),
        ("atlas", {"size": "2x3"}, {"atlas": [["1", "1", "1"], ["1", "2", "3"]]}),
        ("atlas", {"size": "2x3", "of": "arrivals", "mod": 3}, {"atlas": [["1", "1", "1"], ["1", "2", "0"]]}),
        ("atlas", {"size": "2x3", "of": "departures"}, {"atlas": [["3", "2", "1"], ["1", "1", "1"]]}),
        (
            "atlas",
            {"unbounded": True, "moves": "0,-1", "steps": 1},
            {"atlas": [["1", "0"]], "origin": [0, -1]},
        ),
        ("series", OPEN | {"along": "1,1", "terms": 3, "mod": 5}, {"series": ["1", "2", "1"]}),
        ("routes", {"size": "2x2", "first": 1}, {"routes": [[[0, 0], [0, 1], [1, 1]]]}),
        ("routes", {"size": "1x2", "sample": 2, "seed": 1, "letters": True}, {"routes": ["R", "R"]}),
        ("align", {"a": "cart", "b": "cat", "first": 5}, {"routes": [["cart", "ca-t"]], "score": -1}),
        ("align", {"a": "cart", "b": "cat", "nth": 0}, {"routes": [["cart", "ca-t"]], "score": -1}),
        ("align", {"a": "a", "b": "a", "sample": 2, "seed": 1}, {"routes": [["a", "a"]] * 2, "score": 0}),
        ("align", {"a": "ab", "b": "ba", "approx": True}, {"count": "3.00000000000e+00"}),
    ],
)
def test_replies_keep_their_keys(reply, command, options, members):
    assert reply(command, options).items() >= members.items()


def test_requests_keep_their_keys(batch):
    found = batch({"id": [1], "command": "count", "board": ["...", "..."], "start": [0, 1], "end": [1, 2]})
    assert (found["id"], found["count"]) == ([1], "2")
    explained = batch({"command": "explain", "question": "count", "cell": [1, 1], **FOUR})
    assert explained["finite"]
    assert batch({"command": "explain", "question": "align", "a": "ab", "b": "ba"})["explanation"]
    assert batch({"command": "explain", **OPEN})["method"]
    for options, kind in [
        ({"size": "3"}, "input"),
        ({"board": "missing"}, "io"),
        ({"size": "9000x9000", "memory": "1M"}, "limit"),
    ]:
        error = batch({"command": "atlas", **options})["error"]
        assert (error["kind"], type(error["message"])) == (kind, str)


def test_formats_and_files(waycount, tmp_path):
    atlas = ["atlas", "--size", "2x2"]
    for name, text in {"text": "1 1\n1 2\n", "list": "[[1,1],[1,2]]\n", "csv": "1,1\n1,2\n"}.items():
        assert waycount(*atlas, "--format", name).stdout == text
    waycount(*atlas, "--format", "npy", "--output", "a")
    assert np.load("a").tolist() == [[1, 1], [1, 2]]
    waycount(*atlas, "-o", "a.csv")
    assert (tmp_path / "a.csv").read_text() == "1,1\n1,2\n"
    waycount("draw", "--size=3x3", "--of", "traffic", "--sample", 1, "--seed", 1, "--mod", 5, "-o", "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    (tmp_path / "in").write_text(json.dumps({"command": "count", **OPEN}))
    waycount("batch", "in", "-o", "out", "--threads", 1, "--memory", "1G", "--timeout", 600, "--quiet")
    assert json.loads((tmp_path / "out").read_text())["count"] == "6"
    assert waycount("count", "-", stdin=FILES["centre.txt"]).stdout == "2\n"


def test_flags_of_the_command_line_alone(waycount):
    assert waycount("count", "--size", "3x3", "--scenarios", "pairs.scen").stdout.split() == ["6", "3"]
    assert wc.count(size=(3, 3), scenarios="pairs.scen") == [6, 3]
    assert waycount("count", *words_of(FOUR)).stderr
    assert not waycount("count", *words_of(FOUR), "--quiet").stderr
    assert waycount("count", *words_of(OPEN), "--verbose").stderr
    assert waycount("count", *words_of(OPEN), "--progress").stdout == "6\n"
    assert "ways(1,1)" in waycount("explain", "atlas", *words_of(OPEN), "--cell", "1,1").stdout
    assert re.fullmatch(r"waycount \d+\.\d+\.\d+\n", waycount("--version").stdout)
    assert "--size" in waycount("count", "-h").stdout
    assert "atlas" in waycount("--help").stdout


def test_exit_statuses(waycount):
    waycount("count", "missing", status=1)
    waycount("count", "--size", "3", status=2)
    waycount("atlas", "--size", "9000x9000", "--memory", "1M", status=3)


@pytest.mark.parametrize(
    ("function", "by_place", "by_name"),
    [
        (wc.count, ["board"], ["executor"]),
        (wc.atlas, ["board"], []),
        (wc.series, ["board"], []),
        (wc.routes, ["board"], []),
        (wc.sample, ["board", "n"], []),
        (wc.align, ["a", "b"], []),
        (wc.solve, ["board"], ["command"]),
        (wc.explain, ["board"], ["question", "a", "b"]),
        (wc.draw, ["board"], ["output"]),
        (wc.count_many, ["questions"], ["executor"]),
        (wc.stats.ks_2samp, ["x", "y", "alternative"], []),
    ],
)
def test_python_arguments(function, by_place, by_name):
    parameters = inspect.signature(function).parameters
    either_way = [name for name, one in parameters.items() if one.kind == one.POSITIONAL_OR_KEYWORD]
    assert either_way[: len(by_place)] == by_place
    assert set(by_name) <= parameters.keys()


def test_python_answers(tmp_path):
    assert re.fullmatch(r"\d+\.\d+\.\d+", wc.__version__)
    assert wc.count(**FOUR) == math.inf
    assert repr(wc.count(**OPEN, approx=True)) == repr(Decimal("6.00000000000e+00"))
    assert wc.count(**OPEN, progress=lambda done: None) == 6
    assert [wc.atlas(**OPEN, mod=mod).dtype for mod in (2**32, 2**33, None)] == [np.uint32, np.uint64, object]
    assert next(wc.routes(size=(1, 2))) == [(0, 0), (0, 1)]
    assert wc.sample([".."], 2, letters=True) == ["R", "R"]
    assert wc.align("cart", "cat", first=5) == [("cart", "ca-t")]
    assert isinstance(wc.explain(**OPEN, question="atlas"), str)
    with ThreadPoolExecutor(1) as pool:
        assert wc.count(**OPEN, executor=pool) == 6
        assert wc.count_many([OPEN, [".."]], executor=pool, mod=4) == [2, 1]

    picture = wc.draw(**OPEN, output="a.png")
    assert isinstance(picture, wc.Picture)
    assert (picture.format, picture.data) == ("png", (tmp_path / "a.png").read_bytes())
    found = wc.solve(**FOUR, shortest=True)
    assert isinstance(found, wc.Reply)
    assert (found.count, found.steps, found.length, type(found.method)) == (6, 4, 4, str)
    absent = ("atlas", "series", "routes", "cost", "score", "cycle", "origin")
    assert {getattr(found, name) for name in absent} == {None}
    result = wc.stats.ks_2samp([1, 2], [3, 4], "greater")
    assert result == wc.stats.KSResult(statistic=1.0, pvalue=Fraction(1, 6))
    assert (*result, result.log_pvalue) == (1.0, Fraction(1, 6), pytest.approx(-math.log(6)))


def test_python_errors():
    bases = {
        wc.InputError: (wc.Error, ValueError),
        wc.FileError: (wc.InputError, OSError),
        wc.LimitError: (wc.Error,),
        wc.VerifyError: (wc.Error,),
    }
    assert all(issubclass(error, base) for error in bases for base in bases[error])
    for error, options in {
        wc.InputError: {"size": "3"},
        wc.FileError: {"board": "missing"},
        wc.LimitError: {"size": "9000x9000", "memory": "1M"},
    }.items():
        with pytest.raises(error):
            wc.atlas(**options)


def test_the_playgrounds_routes(binary):
    flags = ["--port", "0", "--threads", "1", "--memory", "1G", "--timeout", "600"]

    def fetch(path, request=None):
        connection = HTTPConnection(address, timeout=60)
        body = request and json.dumps(request)
        connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
        with connection.getresponse() as response:
            assert response.status == 200
            return json.load(response) if body else response.read()

    with subprocess.Popen([binary, "play", *flags], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://(127\.0\.0\.1:\d+)/", server.stdout.readline())[1]
            assert fetch("/") == fetch("/index.html")
            assert b"<html" in fetch("/")
            assert fetch("/ask?lane=a&turn=1", {"command": "count", **OPEN})["count"] == "6"
            assert fetch("/ask", {"command": "rows", "board": [[0, 1]]})["rows"] == [".#"]
            assert fetch("/ask", {"command": "order", "size": "1x2"})["order"] == [[0, 0], [0, 1]]
            summed = fetch("/ask", {"command": "sum", "cell": [1, 1], **OPEN})
            assert sorted(summed["feeders"]) == [[0, 1], [1, 0]]
            assert {"sum", "note"} <= summed.keys()
        finally:
            server.kill()
