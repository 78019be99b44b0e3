"""The timeout and Ctrl-C are heard even while the work is a single huge number."""

import json
import resource
import subprocess
import sys

import pytest

HUGE = [{"size": "3e8x3e8"}, {"size": "1e18x1e7"}, {"size": "1x1e9", "moves": "0,1:7"}]
each_question = pytest.mark.parametrize("question", HUGE, ids=lambda question: question["size"])


def end_a_deaf_process():
    """Each question takes several times this long to finish, however busy the machine is."""
    resource.setrlimit(resource.RLIMIT_CPU, (4, 4))


@each_question
def test_a_timeout_in_a_batch(waycount, question):
    request = json.dumps({"command": "count", **question})
    done = waycount("batch", "--timeout", "0.2", stdin=request, preexec_fn=end_a_deaf_process)
    assert "timeout" in json.loads(done.stdout)["error"]["message"]


@each_question
@pytest.mark.parametrize(
    ("call", "raised"),
    [
        ("waycount.count(**question, timeout=0.2)", "LimitError"),
        ("signal.setitimer(signal.ITIMER_REAL, 0.2); waycount.count(**question)", "KeyboardInterrupt"),
    ],
    ids=["timeout", "Ctrl-C"],
)
def test_in_python(question, call, raised):
    start = "import signal, waycount; signal.signal(signal.SIGALRM, signal.default_int_handler)"
    words = [sys.executable, "-c", f"{start}; question = {question}; {call}"]
    done = subprocess.run(words, capture_output=True, text=True, preexec_fn=end_a_deaf_process)
    assert raised in done.stderr
