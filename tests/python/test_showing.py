import numpy as np
import pytest

import waycount as wc

BOARD = [[0, 0, 1, 0], [0, 0, 0, 0], [0, 1, 0, 0]]


def test_explain_shows_the_text_of_the_command(waycount):
    text = wc.explain(np.array(BOARD), question="atlas", cell=(1, 1), mod=7)
    assert text == waycount("explain", "atlas", BOARD, "--cell", "1,1", "--mod", 7).stdout
    assert repr(text).splitlines() == text.splitlines()
    assert (
        wc.explain(question="align", a="ab", b="ba", gap=-2)
        == waycount("explain", "align", "ab", "ba", "--gap=-2").stdout
    )
    with pytest.raises(wc.InputError, match="question"):
        wc.explain(BOARD, question="everything")


def test_draw_gives_the_picture_of_the_command(waycount, tmp_path):
    for kind in ("svg", "png"):
        waycount("draw", BOARD, "--of", "traffic", "-o", f"theirs.{kind}")
        picture = wc.draw(np.array(BOARD), of="traffic", output=tmp_path / f"ours.{kind}")
        assert picture.data == (tmp_path / f"ours.{kind}").read_bytes()
        assert picture.data == (tmp_path / f"theirs.{kind}").read_bytes()
    assert (picture._repr_png_(), picture._repr_svg_()) == (picture.data, None)
    inline = wc.draw(BOARD, of="traffic")
    assert (inline._repr_png_(), inline._repr_svg_()) == (None, (tmp_path / "theirs.svg").read_text())


def test_a_failed_picture_leaves_the_file_alone(tmp_path):
    (tmp_path / "kept.svg").write_text("old")
    with pytest.raises(wc.InputError, match="outside"):
        wc.draw(BOARD, start=(9, 9), output=tmp_path / "kept.svg")
    with pytest.raises(wc.InputError, match="end its name"):
        wc.draw(BOARD, output=tmp_path / "picture.gif")
    with pytest.raises(wc.FileError):
        wc.draw(BOARD, output=tmp_path / "missing/picture.svg")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept.svg", "old")]
