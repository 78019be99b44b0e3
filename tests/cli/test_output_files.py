"""`-o` loses nothing, whatever its path leads to and however the command ends."""

import os
import resource
import signal
import subprocess

import pytest

COUNT = ["count", "--size", "3x3"]


@pytest.mark.parametrize("path", ["/dev/stderr", "/dev/fd/2", "/proc/self/fd/2", "link"])
def test_an_open_descriptor_is_written_in_place(binary, tmp_path, path):
    (tmp_path / "link").symlink_to("/dev/stderr")
    with (tmp_path / "log").open("wb", buffering=0) as log:
        log.write(b"before\n")
        subprocess.run([binary, *COUNT, "-o", path], stderr=log, cwd=tmp_path, check=True)
        log.write(b"after\n")
    assert (tmp_path / "log").read_text() == "before\n6\nafter\n"


def test_a_descriptor_of_the_callers_choice_is_appended_to(waycount, tmp_path):
    (tmp_path / "log").write_text("before\n")
    with (tmp_path / "log").open("a") as log:
        waycount(*COUNT, "-o", f"/dev/fd/{log.fileno()}", pass_fds=[log.fileno()])
    assert (tmp_path / "log").read_text() == "before\n6\n"
    assert "/dev/fd/99" in waycount(*COUNT, "-o", "/dev/fd/99", status=1).stderr


@pytest.mark.parametrize("exists", [True, False])
def test_links_are_followed_and_kept(waycount, tmp_path, exists):
    (tmp_path / "folder").mkdir()
    (tmp_path / "first").symlink_to("folder/second")
    (tmp_path / "folder/second").symlink_to("real")
    if exists:
        (tmp_path / "folder/real").write_text("old")
    waycount(*COUNT, "-o", "first")
    assert (tmp_path / "folder/real").read_text() == "6\n"
    assert [os.readlink(tmp_path / link) for link in ("first", "folder/second")] == ["folder/second", "real"]


def test_a_loop_of_links_is_an_error(waycount, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert "symbolic links" in waycount(*COUNT, "-o", "loop", status=1).stderr
    assert (tmp_path / "loop").is_symlink()


def test_the_bytes_are_on_the_disk_before_the_old_file_goes(binary, tmp_path):
    (tmp_path / "out").write_text("old")
    trace = ["strace", "--trace=/^(fsync|rename.*)$", binary, *COUNT, "-o", "out"]
    calls = subprocess.run(trace, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert calls.index("fsync(") < calls.index("rename")


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGQUIT, signal.SIGXCPU, signal.SIGTERM])
def test_a_kill_leaves_only_the_old_file(binary, tmp_path, ending):
    def prepare():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # A shell starts its background jobs with this signal ignored.
        signal.signal(signal.SIGQUIT, signal.SIG_DFL)

    (tmp_path / "out.csv").write_text("old")
    words = [binary, "atlas", "-", "--mod", "7", "-o", "out.csv"]
    with subprocess.Popen(words, cwd=tmp_path, stdin=subprocess.PIPE, preexec_fn=prepare) as child:
        # More than a pipe holds, so the command is at work when this returns.
        child.stdin.write(b"P4 8000 8000\n" + bytes(2_000_000))
        child.stdin.flush()
        child.send_signal(ending)
        assert child.wait(timeout=60) != 0
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.csv": "old"}
