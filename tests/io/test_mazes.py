"""Mazes as a user meets them. tests/io/maze_test.cpp checks each wall, in many more styles."""

import io
import json
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

MAZE = """\
+--+  +--+--+--+
|        |     |
+  +--+  +  +  +
|  |        |  |
+  +  +--+--+  +
|     |        |
+--+  +  +--+  +
|           |  |
+--+--+--+  +--+
"""
BY_GAPS = "4 x 5 rooms; the start is 0,1 (inside a gap), and the end 3,3 (inside a gap)"
BY_MARKS = "4 x 5 rooms; the start is 3,0 (as marked), and the end 0,4 (as marked)"
AS_MAZE = ["--input-format", "maze"]
Said = Callable[..., str]


@pytest.fixture
def said(binary: Path, tmp_path: Path) -> Said:
    """What --verbose says about the file."""

    def run(content: str | bytes, *flags: str) -> str:
        (tmp_path / "maze").write_bytes(content.encode() if isinstance(content, str) else content)
        command = [str(binary), "count", "maze", "--verbose", *flags]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr

    return run


def marked(start: str, end: str) -> str:
    lines = MAZE.splitlines()
    lines[7] = "|" + start + lines[7][3:]
    lines[1] = lines[1][:13] + end + "|"
    return "\n".join(lines) + "\n"


def drawn(wall: str = "black", floor: str = "white", width: int = 3) -> Image.Image:
    """Rooms of 24 pixels in a margin of 30."""
    image = Image.new("RGB", (180, 156), floor)
    pen = ImageDraw.Draw(image)
    for y, line in enumerate(MAZE.splitlines()):
        for x, symbol in enumerate(line):
            if symbol in "-|":
                across, down = (8, 0) if symbol == "-" else (0, 12)
                pen.line(
                    [30 + 8 * x - across, 30 + 12 * y - down, 30 + 8 * x + across, 30 + 12 * y + down],
                    wall,
                    width,
                )
    return image


def with_spots(image: Image.Image, *spots: tuple[int, int, str]) -> Image.Image:
    for row, col, colour in spots:
        ImageDraw.Draw(image).ellipse([36 + 24 * col, 36 + 24 * row, 48 + 24 * col, 48 + 24 * row], colour)
    return image


def saved(image: Image.Image, kind: str = "png") -> bytes:
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        (MAZE, [], BY_GAPS),
        (MAZE.replace("\n", "\n\n"), [], BY_GAPS),
        (f"Level 3\n=======\n```\n{MAZE}```\nGood luck!\n", [], BY_GAPS),
        (json.dumps(MAZE.splitlines()), [], BY_GAPS),
        (MAZE.encode("utf-16"), [], BY_GAPS),
        (MAZE, ["--one-based"], "the start is 1,2 (inside a gap), and the end 4,4"),
        (marked("S ", " E"), [], BY_MARKS),
        (marked("🤖", "🏁"), [], BY_MARKS),
        (marked("🤖 ", "🏁 "), [], BY_MARKS),
        (marked("A ", "X "), ["--start-symbol", "A", "--end-symbol", "X"], BY_MARKS),
        (f"    E\n{MAZE}", [], "the start is 3,3 (inside a gap), and the end 0,1 (as marked)"),
        (MAZE.replace("+--+  +--+--+--+", "+--+--+--+--+--+"), [], "has 1 gap, which cannot tell the ends"),
        (marked("P ", "G "), [], "line 2, column 14: 'G' has no meaning in a maze"),
        (marked("* ", "  "), [], "'*' has no meaning in a maze"),
        (MAZE.replace("|  |        |", "| |         |"), [], "line 4"),
        (MAZE[:-17], [], "cut short"),
        (f"{MAZE}\n{MAZE}", [], "--each"),
        (MAZE, ["--moves", "king"], "--moves: in a maze"),
        (MAZE, ["--moves", "0,2*"], "--moves: in a maze"),
        ("|---|---|\n| S     |\n|---|   |\n| E     |\n|---|---|\n", [], "line 3: this rule has an opening"),
        (" ___\n|  _|\n|___|\n", [], "drawn with _ and |"),
        ("..#\n...\n", AS_MAZE, "is no maze"),
    ],
    ids=lambda value: ascii(value)[-20:],
)
def test_text(said: Said, text: str | bytes, flags: list[str], words: str) -> None:
    assert words in said(text, *flags)


@pytest.mark.parametrize("kind", ["png", "bmp", "gif", "jpeg", "ppm"])
def test_pictures_in_every_format(said: Said, kind: str) -> None:
    assert BY_GAPS in said(
        saved(drawn("navy", "ivory").resize((311, 269), Image.Resampling.LANCZOS), kind), *AS_MAZE
    )
    assert BY_MARKS in said(saved(with_spots(drawn(), (3, 0, "green"), (0, 4, "red")), kind), *AS_MAZE)


def test_the_axes_and_the_title_of_a_plot_are_no_walls(said: Said) -> None:
    image = drawn(width=1)
    pen = ImageDraw.Draw(image)
    pen.rectangle([6, 6, 174, 150], outline="black")
    page = Image.new("RGB", (220, 200), "white")
    page.paste(image, (20, 30))
    ImageDraw.Draw(page).text((60, 8), "A small maze", "black")
    assert BY_GAPS in said(saved(page), *AS_MAZE)


def test_light_walls(said: Said) -> None:
    picture = saved(drawn("white", "black"))
    unasked, asked = said(picture, *AS_MAZE), said(picture, *AS_MAZE, "--invert")
    assert (BY_GAPS in unasked, "--invert" in unasked) == (True, True)
    assert (BY_GAPS in asked, "--invert" in asked) == (True, False)


def test_colour_that_marks_no_ends_gets_a_warning(said: Said) -> None:
    solved = drawn()
    ImageDraw.Draw(solved).line(
        [66, 20, 66, 42, 42, 42, 42, 90, 66, 90, 66, 114, 114, 114, 114, 135], "red", 3
    )
    for image, warning in [
        (solved, "runs over several rooms"),
        (with_spots(drawn(), (1, 1, "blue")), "one spot"),
    ]:
        text = said(saved(image), *AS_MAZE)
        assert (BY_GAPS in text, warning in text) == (True, True), text


def test_a_picture_that_is_no_maze_is_refused(said: Said) -> None:
    random = np.random.default_rng(1)
    rings = Image.new("L", (200, 200), 255)
    for radius in range(20, 100, 15):
        ImageDraw.Draw(rings).arc([100 - radius] * 2 + [100 + radius] * 2, radius * 9, radius * 9 + 330, 0, 2)
    paper = np.ones((101, 101), bool)
    paper[::10] = paper[:, ::10] = False
    cells = np.pad(random.random((19, 19)) < 0.7, 1).repeat(5, 0).repeat(5, 1)
    arrays = [paper, cells, np.ones((40, 40), bool), random.integers(0, 255, (90, 90, 3), "u1")]
    for image in [rings, drawn().rotate(5, fillcolor="white"), *map(Image.fromarray, arrays)]:
        assert "is no maze" in said(saved(image), *AS_MAZE)


def test_a_maze_read_by_pixels_gets_a_warning(said: Said) -> None:
    assert "--input-format maze" in said(saved(drawn()))
