"""Caps, Ctrl-C, threads, fork and exit: the interpreter survives them all."""

import math
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import waycount as wc

# Hours of work in little memory.
ENDLESS = {"size": (3000, 3000), "moves": "king", "steps": 10**6, "end": "any", "mod": 10**9 + 7}


def python(script):
    command = [sys.executable, "-c", f"import waycount as wc; ENDLESS = {ENDLESS}\n{script}"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_cap_has_its_own_error():
    with pytest.raises(wc.LimitError, match="`timeout`"):
        wc.count(**ENDLESS, timeout=0.05)
    with pytest.raises(wc.LimitError, match="`memory`"):
        wc.atlas(size=(3000, 3000), memory="1M")
    with pytest.raises(wc.LimitError):
        wc.atlas(size=(10**9, 10**9), mod=7)
    with pytest.raises(wc.LimitError):
        wc.count(np.broadcast_to(False, (10**9, 10**9)))
    assert not issubclass(wc.LimitError, ValueError)


@pytest.mark.parametrize("work", ["wc.count(**ENDLESS)", "max(wc.routes(size=(40, 40), letters=True))"])
def test_ctrl_c_raises_and_the_package_still_works(work):
    with python(
        "import os, signal\n"
        "signal.signal(signal.SIGALRM, lambda *_: os.kill(os.getpid(), signal.SIGINT))\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"try: signal.setitimer(signal.ITIMER_REAL, 0.2); {work}\n"
        "except KeyboardInterrupt: print(wc.count(size=(3, 3)))"
    ) as child:
        try:
            assert child.communicate(timeout=60) == ("6\n", "")
        finally:
            child.send_signal(signal.SIGKILL)


def test_a_file_that_is_cut_short_during_a_call_is_an_error(tmp_path):
    board = tmp_path / "board"
    board.write_bytes(b"P4 4096 400000\n")
    os.truncate(board, board.stat().st_size + 512 * 400000)
    with pytest.raises(wc.FileError, match="changed while it was being read"):
        wc.count(board, progress=lambda _: os.truncate(board, 100))


def test_progress_is_told_and_may_raise():
    shares = []

    def watch(done):
        shares.append(done)
        if len(shares) == 2:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        wc.count(**ENDLESS, progress=watch)
    assert 0 <= shares[0] <= shares[1] <= 1


def test_other_threads_run_while_a_call_waits():
    # The call reads a pipe that only another Python thread fills, and no callback hands over the lock.
    with python(
        "import os, sys, threading\n"
        "sys.setswitchinterval(1000)\n"
        "source, sink = os.pipe()\n"
        "counter = threading.Thread(target=lambda: print(wc.count(f'/dev/fd/{source}', timeout=30)))\n"
        "counter.start(); os.write(sink, b'...\\n' * 3); os.close(sink); counter.join()"
    ) as child:
        assert child.communicate() == ("6\n", "")


def test_many_threads_call_at_once():
    with ThreadPoolExecutor(8) as pool:
        counts = pool.map(lambda n: wc.count(np.zeros((n, n), dtype=bool)), range(1, 120))
    assert list(counts) == [math.comb(2 * n, n) for n in range(119)]


def test_a_forked_child_counts_with_threads():
    board = np.zeros((6000, 6000), dtype=bool)
    expected = math.comb(11998, 5999) % 1000003
    assert wc.count(board, mod=1000003, threads=2) == expected
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert pool.submit(wc.count, board, mod=1000003, threads=2).result(timeout=60) == expected


def test_python_exits_cleanly_while_daemon_threads_count():
    with python(
        "import threading, time\n"
        "def small():\n"
        "    while True: wc.count(size=(9, 9))\n"
        "class Slow:\n"
        "    def __del__(self, sleep=time.sleep): sleep(0.3)\n"
        "import sys, types\n"
        "sys.modules['slow'] = types.ModuleType('slow'); sys.modules['slow'].slow = Slow()\n"
        "threading.Thread(target=wc.count, kwargs=ENDLESS, daemon=True).start()\n"
        "threading.Thread(target=small, daemon=True).start()\n"
        "time.sleep(0.1)"
    ) as child:
        assert (child.communicate(), child.returncode) == (("", ""), 0)
