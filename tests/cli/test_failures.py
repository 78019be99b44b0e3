"""Bad input and a failing world: the status, the message, and nothing lost."""

import resource
import subprocess

import pytest


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--size", "3x3", "--moves", "knigt"], "did you mean 'knight'"),
        (["--size", "3x3", "--stpes", "3"], "did you mean '--steps'"),
        (["--size", "3x3", "--ste", "3"], "did you mean '--steps'"),
        (["--size", "3x3", "--to", "lastrow"], "did you mean 'last-row'"),
        (["--size", "3x3", "--max_steps", "3"], "as --max-steps"),
        (["--size", "3x3", "--mod"], "--mod needs its M"),
        (["--size", "3x3", "--simple=no"], "--simple takes no value"),
        (["--size", "3x3", "-1,0"], "there is no option '-1,0'"),
        (["--size", "3x3", "--to", "3,0"], "--to 3,0 is outside the board"),
        (["--size", "3x3", "--mod", "0"], "from 1 to 2^64"),
        (["--size", "3x3", "--mod", "2^64+1"], "from 1 to 2^64"),
        (["--size", "3x3", "--mod", "1.5"], "--mod"),
        (["--size", "3x3", "--steps", "-1"], "out of range"),
        (["--size", "3x3", "--mod", "5", "--mod", "7"], "more than once"),
        (["--size", "3"], "--size"),
        (["--size", "3x3", "--method", "wavefront"], "does not apply"),
        (["--size", "3x3", "[[0]]"], "give one board"),
        ([], "no board"),
    ],
)
def test_bad_usage_is_named(waycount, args, words):
    done = waycount("count", *args, status=2)
    assert words in done.stderr
    assert done.stdout == ""


def test_a_word_of_another_meaning_is_not_suggested(waycount):
    assert "did you mean" not in waycount("count", "--size", "3x3", "--s", status=2).stderr
    assert "'last-row'" in waycount("count", "--size", "3x3", "--from", "lastrow", status=2).stderr


@pytest.mark.parametrize("score", ["-0.5", "1e-1", "1/2"])
def test_a_fractional_score_is_told_to_scale(waycount, score):
    assert "multiply all the scores" in waycount("align", "a", "b", "--gap", score, status=2).stderr


@pytest.mark.parametrize(
    ("text", "place"), [("...\n..\n...\n", "b.txt, line 2"), ("...\n.?.\n...\n", "b.txt, line 2, column 2")]
)
def test_a_bad_board_is_named_by_place(waycount, tmp_path, text, place):
    (tmp_path / "b.txt").write_text(text)
    assert place in waycount("count", "b.txt", status=2).stderr


def test_a_missing_file_is_an_io_failure(waycount):
    assert "absent.txt" in waycount("count", "absent.txt", status=1).stderr


def test_a_late_error_keeps_the_old_output(waycount, tmp_path):
    (tmp_path / "out.csv").write_text("old")
    cut_short = "P4\n8000 8000\n" + "\0" * 4_000_000
    waycount("atlas", "-", "--mod", "7", "-o", "out.csv", stdin=cut_short, status=2)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_full_disk_leaves_no_file(waycount, tmp_path):
    def allow_small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    done = waycount("atlas", "--size", "100x100", "-o", "out.csv", status=1, preexec_fn=allow_small_files)
    assert "cannot write to out.csv" in done.stderr
    assert list(tmp_path.iterdir()) == []
    assert "No space" in waycount("count", "--size", "3x3", "-o", "/dev/full", status=1).stderr


def test_a_closed_pipe_ends_the_command_in_silence(binary):
    command = [binary, "routes", "--size", "40x40", "--first", "1e12"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        child.stdout.readline()
        child.stdout.close()
        assert child.stderr.read() == ""
    assert child.returncode == 1


def test_a_job_too_large_is_refused_with_its_estimate(waycount):
    message = waycount("atlas", "--size", "1e5x1e5", "--mod", "7", "--memory", "1G", status=3).stderr
    assert "37.3 GB" in message
    assert "-o" in message
