import re
import subprocess

import pytest


@pytest.fixture(scope="module")
def serve(binary):
    """Starts `waycount play` on a free port, and gives the process and its address."""
    started = []

    def start(*options, program=binary):
        process = subprocess.Popen(
            [program, "play", "--port", "0", *options], stdout=subprocess.PIPE, text=True
        )
        started.append(process)
        return process, re.search(r"http://(127\.0\.0\.1:\d+)/", process.stdout.readline())[1]

    yield start
    for process in started:
        process.terminate()
        process.communicate()
