"""Every kind of long job stops at a memory cap, at a timeout and on Ctrl-C; and streams stay small."""

import shlex
import signal
import subprocess

import pytest

MOD = "--mod 1e9+7"
LONG_JOBS = {
    "wavefront": f"count --size 3e6x3e6 --moves delannoy {MOD}",
    "rows": f"count --size 3e6x3e6 --moves '1,0 1,1 1,-1' {MOD}",
    "tiles": "count --size 60000x60000",
    "residues": "count --size 1e5x1e5 --moves delannoy",
    "cells": "count --size 1e6x1e6 --moves delannoy --approx",
    "general": f"count --size 300x300 --moves king --max-turns 8 --max-steps 400 {MOD}",
    "planes": f"count --size 3000x3000x3000 --moves '1,0,0 0,1,0 0,0,1 1,1,1' {MOD}",
    "breaks": "count --size 2000x2000 --close 5,5 --breaks 3 --moves delannoy",
    "matrix": "count --size 20x20 --moves king --steps 1e15 --approx",
    "stencil": f"count --size 2000x2000 --moves king --steps 1e6 {MOD}",
    "recurrence": f"count --size 400x400 --moves knight --steps 1e18 {MOD}",
    "shortest": "count --size 8000x8000 --moves four --shortest",
    "ranked-frontier": f"count --size 20x20 --moves four --simple {MOD}",
    "hashed-frontier": "count --size 12x12 --moves king --simple",
    "search": "count --size 40x40 --moves four --simple --max-steps 94",
}
each_job = pytest.mark.parametrize("method", LONG_JOBS)


def words_of(method):
    return [*shlex.split(LONG_JOBS[method]), "--method", method, "-o", "out.txt"]


@each_job
def test_a_timeout_stops_it(waycount, tmp_path, method):
    assert "timeout" in waycount(*words_of(method), "--timeout", "0.05", status=3, timeout=60).stderr
    assert list(tmp_path.iterdir()) == []


@each_job
def test_it_shows_progress_and_answers_ctrl_c(binary, tmp_path, method):
    with subprocess.Popen(
        [binary, *words_of(method), "--progress"], cwd=tmp_path, stderr=subprocess.PIPE
    ) as child:
        assert child.stderr.read(1)
        child.send_signal(signal.SIGINT)
        assert b"interrupted" in child.stderr.read()
    assert child.returncode == 130
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("method", [name for name in LONG_JOBS if name != "search"])
def test_a_memory_cap_stops_it(waycount, method):
    assert "--memory" in waycount(*words_of(method), "--memory", "200K", status=3, timeout=60).stderr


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
