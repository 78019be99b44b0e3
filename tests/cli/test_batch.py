import json
import math
import os
import random
import signal
import subprocess
from contextlib import contextmanager

import pytest

SMALL = {"command": "count", "size": "3x3"}
# Hours of work in little memory.
ENDLESS = {"command": "count", "size": "3000x3000", "moves": "king", "steps": 10**6, "to": "any", "mod": 7}


@pytest.fixture
def batch(waycount):
    def run(requests, *flags):
        lines = (request if isinstance(request, str) else json.dumps(request) for request in requests)
        return list(map(json.loads, waycount("batch", *flags, stdin="\n".join(lines)).stdout.splitlines()))

    return run


@contextmanager
def conversation(binary, *flags):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([binary, "batch", *flags], text=True, bufsize=1, **pipes) as child:
        try:
            yield child
        finally:
            child.kill()


@pytest.mark.parametrize("threads", [1, 5])
def test_replies_keep_their_order(batch, threads):
    rng = random.Random(1)
    sides = [rng.choice([1, 2, 3, 4, 60]) for _ in range(10_000)]
    replies = batch(({"id": i, **SMALL, "size": [n, n]} for i, n in enumerate(sides)), "--threads", threads)
    expected = [(i, str(math.comb(2 * n - 2, n - 1))) for i, n in enumerate(sides)]
    assert [(reply["id"], reply["count"]) for reply in replies] == expected


def test_a_program_can_hold_a_conversation(binary):
    with conversation(binary, "--threads", "3") as child:
        for side in range(1, 6):
            print(json.dumps({**SMALL, "size": [side, 2]}), file=child.stdin)
            assert json.loads(child.stdout.readline())["count"] == str(side)
        print(json.dumps(SMALL), json.dumps(ENDLESS), sep="\n", file=child.stdin)
        assert json.loads(child.stdout.readline())["count"] == "6"
        child.send_signal(signal.SIGINT)
        assert child.wait(timeout=60) == 130


def test_a_closed_output_ends_the_work(binary):
    with conversation(binary, "--threads", "3") as child:
        child.stdout.close()
        child.stdin.write(f"{json.dumps(SMALL)}\n{json.dumps(ENDLESS)}\n")
        assert (child.wait(timeout=60), child.stderr.read()) == (1, "")


def test_reading_stops_while_a_slow_request_holds_the_replies_up(binary, tmp_path):
    os.mkfifo(tmp_path / "late")
    lines = [{"command": "count", "board": "late", "timeout": 1}, *[SMALL] * 100_000]
    (tmp_path / "requests").write_text("\n".join(map(json.dumps, lines)))
    with (tmp_path / "requests").open() as requests:
        command = [binary, "batch", "--threads", "2"]
        with subprocess.Popen(command, stdin=requests, stdout=subprocess.PIPE, cwd=tmp_path) as child:
            assert b"timeout" in child.stdout.readline()
            assert os.lseek(requests.fileno(), 0, os.SEEK_CUR) < 2**20
            assert len(child.stdout.readlines()) == 100_000


def test_spellings(batch, tmp_path):
    (tmp_path / "board.txt").write_text("..#.\n....\n.#..\n")
    spellings = [
        {"board": ["..#.", "....", ".#.."], "steps": None, "simple": False},
        {"board": [[0, 0, 1, 0], [0, 0, 0, 0], [0, 1, 0, 0]], "max-steps": "1e3"},
        {"board": "..#.\r\n....\r\n.#.."},
        {"board": "board.txt", "from": "0,0", "to": [2, 3]},
        {"board": ['__"_', "____", "_\\__"], "open": "_", "wall": '"\\'},
        {"size": "3x4", "close": [[0, 2], "2,1"], "start": [[0, 0]], "moves": [[0, 1], [1, 0]]},
        {"size": [3, 4], "closed": [[0, 2], [2, 1]]},
        {"spans": [[0, 1], [0, 3], [2, 3]]},
        {"costs": [[0, 0, 9, 0], [0, 0, 0, 0], [0, 9, 0, 0]], "budget": 8},
    ]
    replies = batch({"command": "count", **spelling} for spelling in spellings)
    assert [reply.get("count", reply) for reply in replies] == ["4"] * len(spellings)


def test_big_integers_and_ids_stay_exact(batch):
    name = {"n": [10**400, -0.5, None, True], 'é"\n': {}}
    last = math.comb(78, 39) - 1
    replies = batch(
        [
            {**SMALL, "size": "40x40", "mod": 2**64, "id": name},
            {"command": "routes", "size": "40x40", "nth": last, "letters": True},
            {"command": "align", "a": "é😀", "b": "😀é"},
        ]
    )
    assert (replies[0]["id"], replies[0]["count"]) == (name, str((last + 1) % 2**64))
    assert replies[1]["routes"] == ["D" * 39 + "R" * 39]
    assert (replies[2]["count"], replies[2]["score"]) == ("3", -2)


def test_a_bad_request_does_not_stop_the_rest(batch):
    cases = [
        ("{", "input", "not JSON"),
        ('{"command": "count"} x', "input", "not JSON"),
        ('{"command": "count", "size": "1x1"}\0x', "input", "zero byte"),
        ("[" * 10**6, "input", "JSON object"),
        ('{"command": "count", "board": ' + "[" * 10**5 + "]" * 10**5 + "}", "input", "nest too deeply"),
        ('{"command": "routes", "nth": ' + "9" * 5000 + "}", "input", "in quotes"),
        ('{"command": "count", "mod": 5, "mod": 7}', "input", "more than once"),
        ({}, "input", "no command"),
        ({"command": "play"}, "input", "the commands are count"),
        ({**SMALL, "max_step": 1}, "input", "'max_steps'"),
        ({**SMALL, "output": "x"}, "input", "only the command line"),
        ({**SMALL, "mod": 1.5}, "input", "not an integer"),
        ({**SMALL, "to": []}, "input", "empty list"),
        ({**SMALL, "via": [[1, 1], 2]}, "input", "--via"),
        ({"command": "count", "board": "-"}, "input", "standard input"),
        ({"command": "count", "board": "missing"}, "io", "cannot open"),
        ({**ENDLESS, "timeout": 0.01}, "limit", "timeout"),
    ]
    replies = batch(line for request, _, _ in cases for line in (request, " \r", SMALL))
    assert [reply["count"] for reply in replies[1::2]] == ["6"] * len(cases)
    for (_, kind, words), reply in zip(cases, replies[::2], strict=True):
        assert (reply["error"]["kind"], words in reply["error"]["message"]) == (kind, True), reply
    assert [reply["id"] for reply in batch([{"x": 1, "id": 1}, '{"id": 2, ]'])] == [1, 2]


def test_caps_hold_for_each_request_and_cannot_be_raised(batch):
    replies = batch([{**ENDLESS, "timeout": 10**6}] * 2 + [SMALL], "--timeout", 0.4, "--threads", 1)
    assert [reply.get("count") or reply["error"]["kind"] for reply in replies] == ["limit", "limit", "6"]
    requests = [
        {"command": "routes", "size": "30x30", "first": 10**9, "memory": "1G"},
        {**SMALL, "id": "x" * 2**20},
        # More than an eighth of the cap, which is one worker's share.
        {"command": "atlas", "size": "400x400", "mod": 10**9 + 7},
    ]
    listing, too_long, atlas = batch(requests, "--memory", "16M", "--threads", 8)
    assert listing["error"]["kind"] == too_long["error"]["kind"] == "limit"
    assert atlas["atlas"][-1][-1] == str(math.comb(798, 399) % (10**9 + 7))


def test_files_in_and_out(waycount, tmp_path):
    (tmp_path / "in.jsonl").write_bytes(b"\xef\xbb\xbf" + json.dumps(SMALL).encode() + b'\r\n{"id": "\xff"}')
    waycount("batch", "in.jsonl", "-o", "out.jsonl")
    good, bad = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert (good["count"], bad["error"]["kind"]) == ("6", "input")
    waycount("batch", "missing.jsonl", status=1)
