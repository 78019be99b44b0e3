"""Boards too large to hold, and files long enough to be mapped piece by piece."""

import math
import os
import re
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

MOD = 1_000_000_007


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


@pytest.mark.parametrize(("form", "rows"), [("text", 8192), ("pbm", 32768)])
def test_a_count_from_a_pipe_holds_only_a_few_rows(binary, form, rows):
    cols = 32768
    header, row = (b"", b"." * cols + b"\n") if form == "text" else (b"P4 32768 32768\n", bytes(cols // 8))
    command = [binary, "count", "-", "--mod", str(MOD), "--threads", "2"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(header)
        for _ in range(rows // 64):
            process.stdin.write(row * 64)
        # Either board would take 32 MB or more as bits.
        assert peak_megabytes(process) < 32
        assert int(process.communicate()[0]) == math.comb(rows + cols - 2, rows - 1) % MOD


def count_by_rows(is_open):
    ways = np.zeros(is_open.shape[1], np.int64)
    ways[0] = 1
    for row in is_open:
        sums = np.cumsum(ways * row)
        ways = (sums - np.maximum.accumulate(sums * ~row)) % MOD
    return ways[-1]


@pytest.fixture(scope="module")
def large():
    """Rows of an odd length, so that they straddle every piece of the file."""
    is_open = np.random.default_rng(1).integers(16, size=(9000, 4099), dtype=np.uint8) > 0
    is_open[:9, :9] = is_open[-9:, -9:] = True
    lines = np.hstack(
        [np.where(is_open, *np.frombuffer(b".#", np.uint8)), np.full((9000, 2), [13, 10], np.uint8)]
    )
    count = count_by_rows(is_open)
    assert count != 0
    return is_open, lines.tobytes(), f"{count}\n"


def test_a_long_file_gives_its_count(waycount, tmp_path, large):
    is_open, text, count = large
    for content in [b"9000 4099\n" + text, b"P4 4099 9000\n" + np.packbits(~is_open, axis=1).tobytes()]:
        (tmp_path / "board").write_bytes(content)
        for flags in [[], ["--memory", "20M"]]:
            assert waycount("count", "board", "--mod", MOD, *flags).stdout == count


@pytest.mark.parametrize(
    ("last", "words"), [(b"..\n", "line 9001: this row has 2"), (b".?", "line 9001, column 2")]
)
def test_a_fault_in_the_last_row_of_a_stream_is_refused(waycount, tmp_path, large, last, words):
    (tmp_path / "board").write_bytes(large[1] + last)
    done = waycount("count", "board", "--mod", MOD, status=2)
    assert (done.stdout, words in done.stderr) == ("", True)


def append(board):
    with board.open("ab") as file:
        file.write(b"\n")


def rewrite_within_the_second(board):
    before = board.stat().st_mtime_ns
    with board.open("r+b") as file:
        file.seek(-1, os.SEEK_END)
        file.write(b"\x02")
    os.utime(board, ns=(before, before ^ 1))


def cut_short(board):
    os.truncate(board, 100)


@pytest.mark.parametrize("change", [append, rewrite_within_the_second, cut_short])
def test_a_file_that_changes_while_it_streams_is_an_error(binary, tmp_path, change):
    board = tmp_path / "board"
    # Its exact count would take far longer than this test does.
    board.write_bytes(b"P4 4096 400000\n")
    os.truncate(board, board.stat().st_size + 512 * 400000)
    with subprocess.Popen(
        [binary, "count", board, "--verbose"], stderr=subprocess.PIPE, text=True
    ) as process:
        assert "PBM" in process.stderr.readline()
        process.send_signal(signal.SIGSTOP)
        change(board)
        process.send_signal(signal.SIGCONT)
        assert "changed while it was being read" in process.stderr.read()
    assert process.returncode == 1
