"""What each function returns, and how boards and keywords may be spelled."""

import ast
import io
import itertools
import json
import math
import pickle
import re
from collections import Counter
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse

import waycount as wc

PRIME = 10**9 + 7
BOARD = [[0, 0, 1, 0], [0, 0, 0, 0], [0, 1, 0, 0]]


def arrivals(closed):
    table = np.zeros((closed.shape[0] + 1, closed.shape[1] + 1), dtype=object)
    table[0, 1] = 1
    for r, c in np.ndindex(closed.shape):
        table[r + 1, c + 1] = 0 if closed[r, c] else table[r, c + 1] + table[r + 1, c]
    return table[1:, 1:]


def noise(rows, cols):
    closed = np.random.default_rng(rows).random((rows, cols)) < 0.08
    closed[:2, :2] = closed[-2:, -2:] = False
    return closed


@pytest.mark.parametrize(
    "board",
    [
        BOARD,
        tuple(map(tuple, BOARD)),
        [[bool(cell) for cell in row] for row in BOARD],
        [[float(cell) for cell in row] for row in BOARD],
        list(np.array(BOARD)),
        [list(row) for row in np.array(BOARD, dtype=bool)],
        np.array(BOARD, dtype=object),
        np.ma.array(BOARD),
        scipy.sparse.csr_matrix(BOARD),
        ["..#.", "....", ".#.."],
        [list("..#."), list("...."), list(".#..")],
        np.array(["..#.", "....", ".#.."]),
        np.array([list("..#."), list("...."), list(".#..")], dtype="S1"),
        "..#.\n....\n.#..",
        b"..#.\n....\n.#..",
        str(BOARD),
    ],
)
def test_every_spelling_of_a_board(board):
    assert wc.count(board) == 4


def test_files_and_iterators(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("[board].txt").write_text("..#.\n....\n.#..\n")
    Path("[closed].txt").write_text("0 2\n2 1\n")
    assert wc.count(Path("[board].txt")) == wc.count(str(tmp_path / "[board].txt")) == 4
    assert wc.count(io.StringIO("..#.\n....\n.#..")) == wc.count(row for row in BOARD) == 4
    assert wc.count(size=(3, 4), closed=Path("[closed].txt")) == 4


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", ">i2", "<u4", ">u8", "i8", "f2", ">f4", "f8", "g"])
def test_arrays_of_any_type_and_layout(dtype):
    closed = noise(37, 131)
    expected = arrivals(closed)[-1, -1]
    assert expected > 2**64
    array = closed.astype(dtype)
    spread = np.ones((74, 393), dtype=dtype)
    spread[::2, ::3] = array
    unaligned = np.frombuffer(b"\0" + array.tobytes(), dtype=dtype, offset=1).reshape(array.shape)
    backwards = array[::-1, ::-1].copy()[::-1, ::-1]
    for view in (array, np.asfortranarray(array), spread[::2, ::3], unaligned, backwards, array.T):
        assert wc.count(view) == expected
    assert wc.count((~closed).astype(dtype), invert=True) == expected


@pytest.mark.parametrize("dtype", ["u1", "i4", "f8"])
def test_arrays_of_every_width_are_read_to_their_last_cell(dtype):
    for cols in range(1, 200):
        closed = noise(cols, cols)[:5].astype(dtype)
        assert wc.atlas(closed, start="any", steps=0, mod=2).tolist() == (1 - closed).tolist()
        closed[-1, -1] = 2
        with pytest.raises(wc.InputError, match="unknown symbol '2'"):
            wc.count(closed)


def test_empty_and_broadcast_arrays():
    assert wc.count([]) == wc.count([[]]) == wc.count(np.zeros((0, 5))) == 0
    assert wc.atlas(np.zeros((0, 0)), mod=7).size == 0
    assert wc.count(np.broadcast_to(False, (9, 70))) == math.comb(77, 8)


@pytest.mark.parametrize(
    "keywords",
    [
        {"size": "3x4", "close": ["0,2", "2,1"], "moves": "0,1 1,0", "start": "0,0", "mod": "1e9+7"},
        {
            "size": [3, 4],
            "close": {(0, 2), (2, 1)},
            "moves": [(0, 1), "1,0"],
            "end": [(2, 3)],
            "mod": 1e9 + 7,
        },
        {"size": np.array([3, 4]), "close": np.argwhere(BOARD), "mod": np.uint64(PRIME), "simple": np.True_},
        {"size": (3, 4), "closed": np.argwhere(BOARD), "via": [], "steps": None, "shortest": False},
        {"size": (3, 4), "closed": zip((1, 3), (3, 2), strict=True), "one_based": True, "from": (1, 1)},
        {"costs": np.array(BOARD) * 5, "budget": 4},
        {"costs": [[0, 0, 256, 0], [0, 0, 0, 0], [0, 128, 0, 0]], "budget": 127},
        {"costs": BOARD, "total": 0, "memory": "1G", "timeout": 60.5, "threads": 2, "verify": False},
    ],
)
def test_every_spelling_of_a_keyword(keywords):
    assert wc.count(**keywords) == 4


def test_integers_pass_the_limit_on_decimal_digits():
    ways = 10**18
    assert wc.count(size=(1, 301), moves=f"0,1:{ways}") == ways**300
    last = next(wc.routes(size=(1, 301), moves=f"0,1:{ways}", nth=ways**300 - 1))
    assert last == [(0, c) for c in range(301)]
    assert "count=..." in repr(wc.solve(size=(1, 301), moves=f"0,1:{ways}"))


def test_infinite_and_approximate_counts():
    assert wc.count(size=(2, 2), moves="four", mod=7) == math.inf
    approx = wc.count(size=(1, 101), moves="0,1:1e18", approx=True)
    assert isinstance(approx, Decimal)
    assert abs(approx / 10**1800 - 1) < 1e-10
    assert wc.atlas(size=(3, 3), approx=True)[2, 2] == 6


@pytest.mark.parametrize(
    ("mod", "dtype"), [(PRIME, "u4"), (2**32, "u4"), (2**32 + 1, "u8"), (2**64, "u8"), (None, "O")]
)
def test_an_atlas_is_an_array(mod, dtype):
    closed = noise(40, 70)
    table = wc.atlas(closed, mod=mod)
    assert table.dtype == dtype
    assert table.flags.writeable
    assert table.tolist() == (arrivals(closed) % mod if mod else arrivals(closed)).tolist()


def test_atlases_with_infinite_cells_three_axes_and_an_origin():
    table = wc.atlas(["..#."], moves="four", mod=7)
    assert (table.dtype, table.tolist()) == (object, [[math.inf, math.inf, 0, 0]])
    assert wc.atlas(size=(2, 3, 4), moves=np.eye(3, dtype=int))[1, 2, 3] == 60
    reply = wc.solve(command="atlas", unbounded=True, moves="four", steps=2)
    assert reply.atlas[-reply.origin[0], -reply.origin[1]] == 4


def test_solve_gives_the_whole_reply():
    reply = wc.solve(size=(3, 4), moves="octile", shortest=True, method="general")
    assert (reply.method, reply.count, reply.steps) == ("general", 3, 3)
    assert reply.length == pytest.approx(1 + 2 * math.sqrt(2))
    assert wc.solve(costs=[[1, 5], [2, 1]], cheapest=True).cost == 4
    cycle = wc.solve(size=(1, 2), moves="four", one_based=True).cycle
    assert (set(cycle), cycle[0]) == ({(1, 1), (1, 2)}, cycle[-1])
    assert pickle.loads(pickle.dumps(reply)).count == 3


def test_routes_are_lazy_and_have_no_default_limit():
    assert len(set(wc.routes(size=(6, 6), letters=True))) == 252
    first = itertools.islice(wc.routes(size=(60, 60), letters=True), 2)
    assert list(first) == ["R" * 59 + "D" * 59, "R" * 58 + "DR" + "D" * 58]
    listing = wc.routes(np.zeros((2, 2)), first=1, one_based=True)
    assert (list(listing), list(listing)) == ([[(1, 1), (1, 2), (2, 2)]], [])


def test_samples_are_uniform_and_match_the_command(waycount):
    drawn = wc.sample(BOARD, 2000, seed=5, letters=True)
    assert drawn == waycount("routes", BOARD, "--sample", 2000, "--seed", 5, "--letters").stdout.split()
    assert drawn == wc.sample(BOARD, sample=2000, seed=5, letters=True)
    assert [400 < times < 600 for times in Counter(drawn).values()] == [True] * 4


def test_align(tmp_path):
    assert wc.align("é😀", "😀é") == 3
    assert set(wc.align("ab", "ba", first=9)) == {("ab", "ba"), ("ab-", "-ba"), ("-ab", "ba-")}
    assert wc.align("a" * 200, "a" * 100, subsequences=True, mod=PRIME) == math.comb(200, 100) % PRIME
    (tmp_path / "a.fa").write_text(">a\nAC\nGT\n")
    (tmp_path / "b.fa").write_text(">b\nAGT\n")
    reply = wc.solve(command="align", a=tmp_path / "a.fa", b=tmp_path / "b.fa", files=True, match=2)
    assert (reply.count, reply.score) == (1, 5)
    for a, b, words in [
        (tmp_path / "a.fa", "AGT", "files=True"),
        ("A", 5, "not int"),
        ("A", None, "two strings"),
    ]:
        with pytest.raises(wc.InputError, match=words):
            wc.align(a, b)


def test_scenarios_give_a_list_and_warn_of_a_wrong_length():
    lines = "version 1\n0 m 4 3 0 0 3 2 3.82842712\n0 m 4 3 0 0 1 0 7\n"
    with pytest.warns(UserWarning, match="the shortest is 1") as caught:
        assert wc.count(size=(3, 4), moves="octile", shortest=True, scenarios=lines) == [3, 1]
    assert [warning.filename for warning in caught] == [__file__]
    with pytest.raises(wc.InputError, match="pass it to count"):
        wc.solve(size=(3, 4), scenarios=lines)


def test_a_json_request_is_a_call_of_solve(waycount):
    request = {"command": "series", "size": [4, 4], "moves": "king", "to": "any", "steps": 30}
    reply = json.loads(waycount("batch", stdin=json.dumps(request)).stdout)
    assert wc.solve(**request).series == list(map(int, reply["series"]))


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "no board"),
        ({"board": 5}, "not int"),
        ({"board": {"a": 1}}, "dict"),
        ({"board": [[0, object()]]}, "object"),
        ({"board": [[0, 0], [0]]}, "the board"),
        ({"board": [[0, 0], [0, 0, 0]]}, "equally long"),
        ({"board": [[0, -1]]}, "item [0, 1]"),
        ({"board": [[0, 256]]}, "256"),
        ({"board": [[0, None]]}, "the board"),
        ({"board": nested(100_000)}, "list of rows"),
        ({"board": np.zeros((2, 2, 2))}, "3 axes"),
        ({"board": np.zeros((2, 2), dtype="M8[s]")}, "dtype"),
        ({"board": np.array([[0, math.nan]])}, "the board"),
        ({"board": np.ma.array([[0, 0]], mask=[[0, 1]])}, "masked"),
        ({"board": "no such file"}, "cannot open"),
        ({"board": BOARD, "max_step": 3}, "did you mean 'max_steps'"),
        ({"board": BOARD, "output": "x"}, "only the command line"),
        ({"board": BOARD, "of": "traffic"}, "does not take"),
        ({"board": BOARD, "steps": 1, "max_steps": 1}, "`steps` or `max_steps`"),
        ({"board": BOARD, "start": (9, 9)}, "`start` 9,9 is outside"),
        ({"board": BOARD, "start": []}, "empty list"),
        ({"board": BOARD, "via": nested(100_000)}, "nest too deeply"),
        ({"board": BOARD, "mod": 0}, "`mod`"),
        ({"board": BOARD, "mod": -(10**5000)}, "out of range"),
        ({"board": BOARD, "mod": 2.5}, "not an integer"),
        ({"board": BOARD, "mod": 1e18 + 9}, "rounded"),
        ({"board": BOARD, "mod": True}, "true or false"),
        ({"board": BOARD, "mod": [7]}, "a list"),
        ({"board": BOARD, "mod": 1j}, "complex"),
        ({"board": BOARD, "simple": "no"}, "switch"),
        ({"board": BOARD, "where": "r < \udc80"}, "surrogate"),
        ({"board": ["\ud800"]}, "surrogate"),
        ({"board": BOARD, "progress": True}, "function"),
    ],
)
def test_bad_input_is_a_value_error(arguments, words):
    with pytest.raises(ValueError, match=re.escape(words)) as caught:
        wc.count(**arguments)
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), wc.InputError)


def test_a_missing_file_is_an_os_error_too(tmp_path):
    with pytest.raises(OSError, match="cannot open"):
        wc.count(tmp_path / "missing-\udcff")


# In the order of their bits in the option table.
COMMANDS = ["count", "atlas", "series", "routes", "align", "explain", "draw"]


@pytest.mark.parametrize("command", COMMANDS)
def test_the_stubs_list_the_keywords_of_the_option_table(command):
    stubs = ast.parse((Path(__file__).parents[2] / "python/waycount/_types.pyi").read_text())
    classes = {node.name: node for node in stubs.body if isinstance(node, ast.ClassDef)}

    def keys(name):
        own = {field.target.id for field in classes[name].body if isinstance(field, ast.AnnAssign)}
        return own.union(*(keys(base.id) for base in classes[name].bases if base.id in classes))

    bit = 1 << COMMANDS.index(command)
    table = {keyword for _, keyword, commands, _ in wc._core.options() if commands & bit}
    overloaded = {"each", "by"} if command in ("count", "series") else set()
    assert keys(f"{command.title()}Options") == (table | {"progress"}) - overloaded
