"""Simple routes through the command: published counts, boards too large for brute force, and the caps."""

import json
import random
import re
import subprocess
from collections import Counter

import pytest

FOUR = ["--moves", "four", "--simple"]

# Routes between opposite corners of a square, from the OEIS (https://oeis.org).
A007764 = [
    1, 2, 12, 184, 8512, 1262816, 575780564, 789360053252, 3266598486981642, 41044208702632496804,
    1568758030464750013214100, 182413291514248049241470885236, 64528039343270018963357185158482118,
    69450664761521361664274701548907358996488, 227449714676812739631826459327989863387613323440,
    2266745568862672746374567396713098934866324885408319028,
]  # fmt: skip
A001184 = [
    1, 2, 104, 111712, 2688307514, 1445778936756068, 17337631013706758184626, 4628650743368437273677525554148,
]  # fmt: skip
A140518 = [1, 5, 235, 96371, 447544629, 22132498074021, 10621309947362277575, 50819542770311581606906543]
A212715 = [1, 0, 2, 138, 88920, 752404294]


def square(side):
    return ["--size", f"{side}x{side}"]


def holes(rows, cols, seed):
    draw = random.Random(seed).random
    corners = {(0, 0), (0, 1), (rows - 1, cols - 2), (rows - 1, cols - 1)}
    cells = [
        ["#" if draw() < 0.1 and (r, c) not in corners else "." for c in range(cols)] for r in range(rows)
    ]
    return "\n".join(map("".join, cells))


@pytest.fixture
def count(waycount):
    return lambda *args, **options: int(waycount("count", *args, **options).stdout)


@pytest.mark.parametrize(
    ("terms", "stride", "rules"),
    [
        pytest.param(A007764, 1, FOUR, id="A007764"),
        pytest.param(A001184, 2, ["--moves", "four", "--hamiltonian"], id="A001184"),
        pytest.param(A140518, 1, ["--moves", "king", "--simple"], id="A140518"),
        pytest.param(A212715, 1, ["--moves", "knight", "--simple"], id="A212715"),
    ],
)
def test_oeis(count, terms, stride, rules):
    assert [count(*square(1 + n * stride), *rules) for n in range(len(terms))] == terms


@pytest.mark.parametrize("modulus", [1, 6, 2**31 - 1, 2**31, 2**31 + 1, 2**64 - 59, 2**64])
def test_residues(count, modulus):
    assert count(*square(13), *FOUR, "--mod", modulus) == A007764[12] % modulus


@pytest.mark.parametrize("ends", [[], ["--to", "any"], ["--from", "0,1", "--to", "last-row"]])
def test_the_frontiers_agree_on_counts_of_many_limbs(count, ends):
    board = holes(40, 9, seed=3)
    ranked, hashed = (
        count("-", *FOUR, *ends, "--method", method, stdin=board)
        for method in ["ranked-frontier", "hashed-frontier"]
    )
    assert ranked == hashed > 2**124


@pytest.mark.parametrize("limit", [["--max-steps", 30], ["--steps", 30], ["--max-steps", 11, "--to", "any"]])
def test_the_search_agrees_with_the_frontier_under_a_tight_limit(count, limit):
    board = holes(14, 10, seed=3) + "\n" + "." * 10
    search, hashed = (
        count("-", *FOUR, "--to", "13,9", *limit, "--method", method, stdin=board)
        for method in ["search", "hashed-frontier"]
    )
    assert search == hashed > 1000


def test_counts_by_length_add_up(waycount):
    ranked, hashed = (
        waycount("series", *square(9), *FOUR, "--steps", 80, "--method", method).stdout
        for method in ["ranked-frontier", "hashed-frontier"]
    )
    counts = [int(line.split()[1]) for line in ranked.splitlines()]
    assert ranked == hashed
    assert (counts[16], counts[80], sum(counts)) == (12870, A001184[4], A007764[8])


@pytest.mark.parametrize("rules", [[], ["--moves", "four", "--shortest"]])
def test_simple_is_the_plain_count_where_no_route_can_loop(waycount, rules):
    ask = ["count", *square(300), *rules, "--format", "json"]
    assert waycount(*ask, "--simple").stdout == waycount(*ask).stdout


def test_pockets_are_cut_away(count):
    # A room far too wide for any frontier hangs on one cell.
    rows = ["S..", "...", "..E", "#.#"] + ["." * 60] * 60
    assert count("-", *FOUR, stdin="\n".join(row.ljust(60, "#") for row in rows)) == 12


def test_a_long_strip_names_the_method_that_ran(waycount):
    reply = json.loads(
        waycount("count", "--size", "2x9000", *FOUR, "--mod", "1e9+7", "--format", "json").stdout
    )
    assert reply == {"count": str(pow(2, 8999, 10**9 + 7)), "method": "strip-frontier"}


@pytest.mark.parametrize("method", ["ranked-frontier", "hashed-frontier", "search"])
def test_samples_are_uniform(waycount, method):
    ask = ["routes", *square(3), *FOUR, "--letters"]
    seen = Counter(waycount(*ask, "--sample", 2400, "--seed", 1, "--method", method).stdout.split())
    assert sorted(seen) == sorted(waycount(*ask).stdout.split())
    # Chi-squared with 11 degrees of freedom passes 40 once in 25,000 times.
    assert sum((times - 200) ** 2 / 200 for times in seen.values()) < 40


def test_the_last_route_by_its_number(waycount):
    ask = ["routes", *square(9), *FOUR, "--letters", "--nth"]
    assert waycount(*ask, A007764[8] - 1).stdout.startswith("D" * 8 + "R" + "U" * 8 + "R")
    assert "past the last" in waycount(*ask, A007764[8], status=2).stderr


def test_the_first_tours_of_a_board_too_wide_to_count(waycount):
    for route in waycount(
        "routes", *square(31), "--moves", "four", "--hamiltonian", "--first", 2
    ).stdout.splitlines():
        assert len(route.split()) == len(set(route.split())) == 31 * 31


@pytest.fixture
def run_with_peak(binary, tmp_path):
    """Gives the finished process, and the most megabytes that it held."""

    def run(*args):
        command = ["time", "-q", "-o", "peak", "-f", "%M", binary, *map(str, args)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done, int((tmp_path / "peak").read_text()) / 1024

    return run


# The program and its libraries, which the cap leaves out.
PROGRAM_MEGABYTES = 10


@pytest.mark.parametrize(
    "question",
    [
        pytest.param([*square(14), *FOUR], id="corners"),
        pytest.param([*square(13), *FOUR, "--from", "4,5", "--to", "8,6"], id="inside"),
    ],
)
def test_the_least_memory_that_it_names_is_enough(waycount, run_with_peak, count, question):
    question = [*question, "--method", "ranked-frontier"]
    refusal = waycount("count", *question, "--memory", "2M", status=3).stderr
    least = float(re.findall(r"at least ([\d.]+) MB", refusal)[0]) + 0.2
    done, peak = run_with_peak("count", *question, "--memory", int(least * 2**20))
    assert int(done.stdout) == count(*question)
    assert least / 4 < peak < least + PROGRAM_MEGABYTES


@pytest.mark.parametrize(
    "question",
    [
        pytest.param(
            [*square(9), "--moves", "0,1:2 1,0 0,-1:2 -1,0 1,1 1,-1 -1,1 -1,-1", "--simple"], id="hashed"
        ),
        pytest.param([*square(7), "--moves", "knight", "--simple"], id="packed"),
        pytest.param([*square(8), *FOUR, "--max-turns", 40], id="search"),
    ],
)
def test_growing_tables_stop_at_the_cap(run_with_peak, question):
    done, peak = run_with_peak("count", *question, "--memory", "24M")
    assert (done.returncode, done.stdout) == (3, "")
    assert "cap of 24 MB" in done.stderr
    assert 8 < peak < 24 + PROGRAM_MEGABYTES


def test_the_width_that_it_names_fits_and_the_next_does_not(waycount, count):
    ask = [*FOUR, "--mod", "1e9+7", "--memory", "10M"]
    width = int(
        re.findall(r"a board (\d+) wide would fit", waycount("count", *square(26), *ask, status=3).stderr)[0]
    )
    assert count(*square(width), *ask) == A007764[width - 1] % (10**9 + 7)
    waycount("count", *square(width + 1), *ask, status=3)


@pytest.mark.parametrize(
    ("question", "advice"),
    [
        (["--size", "1e9x1e9", *FOUR], "wide would fit"),
        (["--size", "127x200", *FOUR], "crosses 127 open cells"),
        (["--size", "1e9x3", *FOUR], "over 2097152 cells"),
        ([*square(15), "--moves", "king", "--simple"], "holds 16 cells at once, and one of about"),
        ([*square(30), "--moves", "king", "--simple"], "a narrower board"),
    ],
)
def test_hopeless_questions_are_refused_with_a_way_out(waycount, question, advice):
    assert advice in waycount("count", *question, "--memory", "1G", "--timeout", 20, status=3).stderr


@pytest.mark.parametrize(
    "question",
    [
        [*square(21), *FOUR, "--mod", 7],
        [*square(11), "--moves", "king", "--simple"],
        [*square(30), *FOUR, "--max-steps", 74],
    ],
    ids=["ranked", "hashed", "search"],
)
def test_progress_shows_the_time_left(binary, question):
    command = [
        binary,
        "count",
        *map(str, question),
        "--progress",
        "--threads",
        "1",
        "--memory",
        "4G",
        "--timeout",
        "30",
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as job:
        assert job.stderr
        shown = any(re.search(r"\d+% done, about .* left", line) for line in job.stderr)
        job.kill()
    assert shown
