"""Every method stops at a memory cap, at a timeout and on Ctrl-C; and streams stay small.

The methods are those that the command lists, so a new one is covered as soon as one of the jobs suits it.
"""

import re
import shlex
import signal
import subprocess

import pytest

MOD = "--mod 1e9+7"
VAST_VALUES = str([[pow(7, 99 + 24 * r + c, 2**59 - 55) for c in range(24)] for r in range(24)]).replace(
    " ", ""
)
# A method gets the first of these that it takes. Each runs for seconds at least.
LONG_JOBS = [
    f"count --size 3e6x3e6 --moves delannoy {MOD}",
    "count --size 60000x60000",
    f"count --size 400x400 --moves knight --steps 1e18 {MOD}",
    "count --size 20x20 --moves king --steps 1e15 --approx",
    f"count --size 2000x2000 --moves king --steps 1e6 {MOD}",
    "count --size 8000x8000 --moves four --shortest --close 0,1",
    f"count --size 3e6x3e6 --moves 'delannoy 1,2' --max-steps 1e9 {MOD}",
    "count --size 1e9x1e9 --close 5,5",
    f"count --size 1e10x1e10 --to last-row {MOD}",
    f"count --size 3e5x3e5 --moves 'delannoy 1,2' --via 0,0 --via 9,9 {MOD}",
    f"count --size 20x20 --moves four --simple {MOD}",
    "count --size 12x12 --moves king --simple",
    "count --size 40x40 --moves four --simple --max-steps 94",
    f"count --size 300x300 --moves king --max-turns 8 --max-steps 400 {MOD}",
    f"count --size 9000x9000 --moves four --allow 'just(\"^R*D*L*\")' {MOD}",
    "count --size 1e5x1e5 --moves '1..9,-9..9' --from first-row",
    f"count --values {VAST_VALUES} --accept 'xor(v) = 5'",
    f"count --size 4000x4000 --by 'sum(turn)' {MOD}",
    "count --unbounded --moves four --simple --steps 32",
    f"count --size 11x1e18 --moves four --simple {MOD}",
    f"count --size 500x1e18 --moves '0,1 1,1 -1,1' --max-turns 5 {MOD}",
    "count --size 12x12 --moves king --simple --move-cost 1 --richest",
    "routes --size 3000x3000 --moves delannoy --max-turns 40"
    " --close 2998,2998 --close 2998,2999 --close 2999,2998",
]


def start(binary, job, method, *more, **options):
    words = [binary, *shlex.split(job), "--method", method, "-o", "out.txt", *more]
    return subprocess.Popen(words, stderr=subprocess.PIPE, **options)


def outcome(binary, folder, job, method, *more):
    with start(binary, job, method, *more, cwd=folder) as child:
        message = child.communicate(timeout=60)[1].decode()
    return child.returncode, message


@pytest.fixture(scope="module")
def jobs(binary, tmp_path_factory):
    """For each method, a job that it is still busy with when its time runs out."""
    folder = tmp_path_factory.mktemp("jobs")
    listed = re.search("the engines are (.*)", outcome(binary, folder, LONG_JOBS[0], "?")[1])[1].split(", ")
    assert len(listed) >= 20
    found = {}
    for method in listed:
        for job in LONG_JOBS:
            status, message = outcome(binary, folder, job, method, "--timeout", "0.1")
            if status == 3 and "timeout" in message:
                found[method] = job
                break
            (folder / "out.txt").unlink(missing_ok=True)
        assert method in found, f"no job keeps {method} busy until a timeout stops it"
        assert list(folder.iterdir()) == []
    return found


def test_every_method_shows_progress_and_answers_ctrl_c(binary, tmp_path, jobs):
    for method, job in jobs.items():
        with start(binary, job, method, "--progress", cwd=tmp_path) as child:
            assert child.stderr.read(1), method
            child.send_signal(signal.SIGINT)
            assert b"interrupted" in child.communicate(timeout=60)[1], method
        assert child.returncode == 130, method
        assert list(tmp_path.iterdir()) == []


def test_every_method_stops_at_a_memory_cap(binary, tmp_path, jobs):
    for method, job in jobs.items():
        status, message = outcome(binary, tmp_path, job, method, "--memory", "20K", "--timeout", "30")
        assert (status, "memory" in message) == (3, True), (method, message)


@pytest.mark.parametrize(
    ("header", "row", "command"),
    [
        (b"P4\n32768 32768\n", bytes(4096), "count"),
        (b"", b"." * 32768 + b"\n", "count"),
        (b"P4\n1024 32768\n", bytes(128), "atlas"),
    ],
    ids=["pbm", "text", "atlas"],
)
def test_a_piped_board_streams(binary, tmp_path, header, row, command):
    # Measured by GNU time: a child of Python starts with Python's pages in its peak.
    words = ["time", "-o", "peak", "-f", "%M", binary, command, "-", "--mod", "1e9+7", "-o", "out.npy"]
    with subprocess.Popen(words, cwd=tmp_path, stdin=subprocess.PIPE) as child:
        child.stdin.write(header)
        for _ in range(32768 // 64):
            child.stdin.write(row * 64)
    assert child.returncode == 0
    assert int((tmp_path / "peak").read_text()) * 1024 <= 64e6
    (tmp_path / "out.npy").unlink()
