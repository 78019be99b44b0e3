"""`--memory` holds on every front, and no cap lets a process be aborted for lack of memory."""

import json
import resource
import subprocess
import sys

import pytest

MEGABYTE = 2**20


@pytest.fixture
def measured(tmp_path):
    """Runs a program, and gives its outcome and its peak in bytes."""

    def run(*words):
        # Measured by GNU time: a child of Python starts with Python's pages in its peak.
        timed = ["time", "-q", "-o", "peak", "-f", "%M", *map(str, words)]
        done = subprocess.run(timed, cwd=tmp_path, capture_output=True, text=True)
        return done, int((tmp_path / "peak").read_text()) * 1024

    return run


@pytest.fixture
def within_cap(measured, binary):
    def run(*words, megabytes):
        at_start = measured(binary, "count", "--size", "1x1")[1]
        done, peak = measured(binary, *words, "--memory", f"{megabytes}M")
        assert peak <= 1.25 * megabytes * MEGABYTE + at_start
        return done

    return run


@pytest.mark.parametrize("picture", ["a.svg", "a.png"])
@pytest.mark.parametrize(
    ("size", "sample", "status"), [("2x50000", 1000, 3), ("200x200", 1000, 3), ("200x200", 100, 0)]
)
def test_draw_counts_its_samples(within_cap, picture, size, sample, status):
    done = within_cap("draw", "--size", size, "--sample", sample, "-o", picture, megabytes=32)
    assert done.returncode == status, done.stderr


@pytest.mark.parametrize(
    ("asked", "times", "threads", "key"),
    [
        ({"command": "atlas", "size": "300x300"}, 14, 7, "atlas"),
        ({"command": "count", "size": "9x9", "to": [[1, 1]] * 300_000}, 14, 7, "error"),
        ({"command": "count", "size": "9x9", "to": [[1, 1]] * 30_000}, 14, 7, "count"),
        ({"command": "count", "size": "10x10", "moves": "king", "simple": True}, 3, 1, "error"),
    ],
    ids=["long replies", "requests too long", "long requests", "freed memory"],
)
def test_a_batch_counts_all_that_it_holds(within_cap, tmp_path, asked, times, threads, key):
    (tmp_path / "requests").write_text(f"{json.dumps(asked, separators=(',', ':'))}\n" * times)
    done = within_cap("batch", "requests", "--threads", threads, megabytes=64)
    assert [key in json.loads(line) for line in done.stdout.splitlines()] == [True] * times


@pytest.mark.parametrize(
    "call",
    [
        "sample(size=(2, 50000), n=1000",
        "sample(size=(2, 1000), n=10**6, letters=True",
        "align('a' * 400, 'a' * 200, first=10**6",
        "atlas(size=(900, 900), approx=True",
        "series(size=(1, 1), moves='0,0:3', steps=2 * 10**6, mod=10**9 + 7",
        "draw(size=(2, 50000), sample=1000",
    ],
)
def test_python_counts_the_objects_that_it_returns(measured, call):
    start = "import numpy, waycount; waycount.count(size=(1, 1))"
    at_start = measured(sys.executable, "-c", start)[1]
    done, peak = measured(sys.executable, "-c", f"{start}; waycount.{call}, memory='32M')")
    assert "LimitError" in done.stderr
    assert peak <= 1.25 * 32 * MEGABYTE + at_start


# Questions whose memory GMP or FLINT allocates.
HUNGRY = [
    {"size": "4e10x4e10", "mod": "2^61-1"},
    {"size": "1e7x1e7"},
    {"size": "1e18x200000"},
    {"size": "1x2e7", "moves": "0,1:3"},
    {"size": "40x40", "moves": "king", "steps": 10**18, "mod": "2^61-1", "method": "recurrence"},
]

UNDER_A_LIMIT = """
import json, resource, sys, waycount
question, room = json.loads(sys.argv[1]), int(sys.argv[2])
mapped = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (mapped + room, resource.RLIM_INFINITY))
try:
    waycount.count(**question, memory="8G", timeout=1)
except waycount.LimitError:
    pass
print(waycount.count(size=(3, 3)))
"""


@pytest.mark.parametrize("megabytes", [4, 16, 64])
@pytest.mark.parametrize("question", HUNGRY, ids=lambda question: question["size"])
def test_a_cap_above_the_address_space_does_not_abort_the_host(question, megabytes):
    words = [sys.executable, "-c", UNDER_A_LIMIT, json.dumps(question), str(megabytes * MEGABYTE)]
    done = subprocess.run(words, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "6\n"), done.stderr


@pytest.mark.parametrize("limit", [resource.RLIMIT_AS, resource.RLIMIT_DATA])
@pytest.mark.parametrize("flags", [[], ["--memory", "8G"]])
def test_the_cap_follows_ulimit(waycount, limit, flags):
    def confine():
        resource.setrlimit(limit, (300 * MEGABYTE, 300 * MEGABYTE))

    atlas = ["atlas", "--size", "10000x10000", "--mod", "7", "--of", "departures"]
    assert "over the cap of 2" in waycount(*atlas, *flags, status=3, preexec_fn=confine).stderr


def test_a_thread_that_has_counted_leaves_nothing_behind(measured):
    def peak_after(threads):
        script = (
            "import threading, waycount\n"
            f"for _ in range({threads}):\n"
            "    thread = threading.Thread(target=lambda: waycount.count(size=(900, 900), mod=10**6))\n"
            "    thread.start(); thread.join()"
        )
        done, peak = measured(sys.executable, "-c", script)
        assert (done.returncode, done.stderr) == (0, "")
        return peak

    # FLINT's table of primes takes 64 KB in each.
    assert peak_after(400) - peak_after(10) < 5 * MEGABYTE
