"""`--journal`: a job goes on from what it has finished, and a journal is never harmed."""

import fcntl
import json
import shlex
import shutil
import subprocess
import time
from pathlib import Path

import pytest

import waycount as package

KEPT = Path(__file__).parent / "journals"
CYCLES = shlex.split("series --n 1..6 --size nxn --moves four --cycles --journal j")
CYCLE_TERMS = "1 0\n2 1\n3 13\n4 213\n5 9349\n6 1222363\n"


# These files were written by the first release that had journals. Every later one must open them.
@pytest.mark.parametrize(
    ("name", "question"),
    [
        ("terms", "series --n 1..6 --size nxn --moves four --cycles"),
        ("residues", "count --size 15x15 --moves four --simple"),
        (
            "floats",
            "count --values [[1,2,3],[4,5,6]] --close 1,0 --close 0,1:0,2 --weight 1/v --by sum(turn)"
            " --cheapest --move-cost 2 --approx",
        ),
        ("drawn", 'count ["S.#","...","#.E"] --moves octile --shortest --mod 7'),
    ],
)
def test_a_journal_of_version_1_opens(waycount, tmp_path, name, question):
    shutil.copy(KEPT / f"version-1-{name}.txt", tmp_path / "j")
    counted = json.loads(waycount(*question.split(), "--format", "json").stdout)
    recalled = json.loads(waycount(*question.split(), "--format", "json", "--journal", "j").stdout)
    assert recalled == counted | {"method": "journal"}


def test_a_killed_job_goes_on(binary, waycount, tmp_path):
    job = shlex.split("count --size 17x17 --moves four --simple --threads 1 --journal j")
    journal = tmp_path / "j"
    with subprocess.Popen([binary, *job], cwd=tmp_path, stdout=subprocess.DEVNULL) as child:
        while child.poll() is None and not (journal.exists() and "residue" in journal.read_text()):
            time.sleep(0.005)
        child.kill()
    before = journal.read_text()
    assert "residue" in before
    # OEIS A007764.
    assert waycount(*job).stdout == "68745445609149931587631563132489232824587945968099457285419306\n"
    lines = journal.read_text().splitlines()
    assert journal.read_text().startswith(before[: before.rindex("\n")])
    assert len(set(lines)) == len(lines)


def test_a_journal_cut_anywhere_is_made_whole(waycount, tmp_path):
    whole = (KEPT / "version-1-terms.txt").read_bytes()
    for size in range(0, len(whole), 7):
        (tmp_path / "j").write_bytes(whole[:size])
        assert waycount(*CYCLES).stdout == CYCLE_TERMS
        assert (tmp_path / "j").read_bytes() == whole


def test_a_series_may_go_further(tmp_path):
    shutil.copy(KEPT / "version-1-terms.txt", tmp_path / "j")
    terms = package.series(n="6..7", size="nxn", moves="four", cycles=True, journal=tmp_path / "j", threads=1)
    assert terms == [1222363, 487150371]
    assert (tmp_path / "j").read_text().count("term") == 7


@pytest.mark.parametrize(
    ("change", "job", "words"),
    [
        (("", ""), "series --n 1..6 --size nxn --moves king --cycles", "another question"),
        (("", ""), "series --n 1..6 --size 1xn --moves four --cycles", "another question"),
        (("", ""), "count --size 6x6 --moves four --cycles", "another question"),
        (("journal 1", "journal 2"), "series --n 1..6 --size nxn --moves four --cycles", "version"),
        (
            ("waycount journal 1", "my thesis"),
            "series --n 1..6 --size nxn --moves four --cycles",
            "not a waycount",
        ),
        ((" 213 ", " 214 "), "series --n 1..6 --size nxn --moves four --cycles", "line 6"),
    ],
)
def test_a_wrong_journal_is_left_as_it_was(waycount, tmp_path, change, job, words):
    text = (KEPT / "version-1-terms.txt").read_text().replace(*change) + "term 7 torn"
    (tmp_path / "j").write_text(text)
    done = waycount(*job.split(), "--journal", "j", status=2)
    assert words in done.stderr
    assert done.stdout == ""
    assert (tmp_path / "j").read_text() == text


def test_a_changed_board_is_another_question(waycount, tmp_path):
    (tmp_path / "board.txt").write_text("...\n...\n")
    waycount("count", "board.txt", "--journal", "j")
    (tmp_path / "board.txt").write_text("...\n#..\n")
    assert "another question" in waycount("count", "board.txt", "--journal", "j", status=2).stderr


def test_two_jobs_cannot_share_a_journal(waycount, tmp_path):
    with (tmp_path / "j").open("w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "another job" in waycount(*CYCLES, status=1).stderr


def test_each_record_is_synced_before_its_term_is_shown(binary, tmp_path):
    tracing = ["strace", "-f", "-o", "calls", "-e", "trace=pwrite64,fdatasync,write"]
    subprocess.run([*tracing, binary, *CYCLES], cwd=tmp_path, check=True, capture_output=True)
    calls = [
        line.split()[1].split("(")[0] for line in (tmp_path / "calls").read_text().splitlines() if "(" in line
    ]
    assert calls == ["pwrite64", "fdatasync"] + ["pwrite64", "fdatasync", "write"] * 6
