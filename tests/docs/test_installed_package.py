"""`cmake --install` gives a package that an outside project uses: the one in docs/library.md."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def block(language):
    return re.search(f"^```{language}\n(.*?)^```", (ROOT / "docs/library.md").read_text(), re.M | re.S)[1]


def test_an_outside_project_builds_against_the_installed_package(binary, tmp_path):
    def run(*words):
        return subprocess.run(words, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True).stdout

    prefix = tmp_path / "prefix"
    run("cmake", "--install", binary.parent, "--prefix", prefix)
    (tmp_path / "CMakeLists.txt").write_text(block("cmake"))
    (tmp_path / "main.cpp").write_text(block("cpp"))
    run("cmake", "-S", ".", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "build")
    assert run("build/demo") == block("text")

    assert run(prefix / "bin/waycount", "count", "--size", "3x3") == "6\n"
    assert "\\-\\-max\\-steps" in (prefix / "share/man/man1/waycount.1").read_text()
    completing = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _waycount; echo "${COMPREPLY[@]}"'
    script = prefix / "share/bash-completion/completions/waycount"
    for typed, offered in [
        (["at"], "atlas"),
        (["count", "--max-"], "--max-steps --max-turns"),
        (["count", "--moves", "ki"], "king"),
    ]:
        assert run("bash", "-c", completing, script, prefix / "bin/waycount", *typed) == offered + "\n"
