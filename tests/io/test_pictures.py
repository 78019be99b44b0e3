"""Pictures as Pillow saves them: BMP, GIF and JPEG, the images of ROS maps, and scaled boards."""

import io
import struct
from typing import Any

import numpy as np
import pytest
from PIL import Image

OPEN_CELLS = ["--steps", 0, "--from", "any", "--format", "list"]


def picture(board: list[str], scale: float = 1) -> Image.Image:
    image = Image.fromarray(np.array([[255 * (cell == ".") for cell in row] for row in board], "u1"))
    return image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.NEAREST)


def saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def top_down(bmp: bytes, rows: int) -> bytes:
    start = struct.unpack_from("<I", bmp, 10)[0]
    lines = np.frombuffer(bmp[start:], "u1").reshape(rows, -1)
    return bmp[:22] + struct.pack("<i", -rows) + bmp[26:start] + lines[::-1].tobytes()


def test_bmp_gif_and_jpeg(read: Any, noise: Any) -> None:
    board = noise(7, 13)
    files = [saved(picture(board).convert(mode), "bmp") for mode in ["1", "L", "P", "RGB", "RGBA"]]
    files += [
        top_down(files[3], 7),
        saved(picture(board), "gif"),
        saved(picture(board), "gif", interlace=False),
    ]
    assert read(files) == [board] * len(files)
    large = picture(board, 8)
    files = [
        saved(large.convert(mode), "jpeg", progressive=way) for mode in ["L", "RGB", "CMYK"] for way in [0, 1]
    ]
    assert read(files, cell_size=8) == [board] * len(files)


@pytest.mark.parametrize("kind", ["bmp", "gif", "jpeg"])
def test_a_picture_that_is_cut_short_is_refused(read: Any, noise: Any, kind: str) -> None:
    whole = saved(picture(noise(40, 40)), kind)
    for message in read([whole[: len(whole) * tenths // 10] for tenths in range(2, 10)]):
        assert "cut short" in message or "damaged" in message


@pytest.mark.parametrize("kind", ["gif", "jpeg", "png"])
@pytest.mark.parametrize("flags", [[], ["--input-format", "maze"]])
def test_the_size_is_held_against_the_cap_first(
    waycount: Any, tmp_path: Any, kind: str, flags: list[str]
) -> None:
    (tmp_path / "b").write_bytes(saved(Image.new("L", (3000, 3000)), kind))
    assert "3000 x 3000 pixels" in waycount("count", "b", "--memory", "1M", *flags, status=3).stderr


def test_a_header_that_promises_too_much_is_refused(read: Any) -> None:
    bmp = saved(picture([".."]), "bmp")
    assert "more than the file holds" in read([bmp[:18] + struct.pack("<2i", 30_000, 30_000) + bmp[26:]])[0]


@pytest.mark.parametrize(
    ("name", "negate", "cells"),
    [
        ("map.png", "no", "[[1,0,0,0,0]]"),
        ("map.png", "Off", "[[1,0,0,0,0]]"),
        ("map.png", "yes", "[[0,0,0,1,0]]"),
        ("map.bmp", "0", "[[1,1,1,0,0]]"),
    ],
)
def test_a_ros_map_is_free_only_where_it_is_opaque(
    waycount: Any, tmp_path: Any, name: str, negate: str, cells: str
) -> None:
    pixels = np.array([[[254, 255], [254, 0], [254, 250], [0, 255], [0, 0]]], "u1")
    Image.fromarray(pixels if name.endswith("png") else pixels[..., 0]).save(tmp_path / name)
    settings = f"image: {name}\nnegate: {negate}\nfree_thresh: 0.2\noccupied_thresh: 0.65\n"
    (tmp_path / "map.yaml").write_text(settings)
    assert waycount("atlas", "map.yaml", *OPEN_CELLS).stdout == cells + "\n"


@pytest.mark.parametrize(
    ("scale", "warning"), [(1, ""), (2, "--cell-size 2"), (3.4, "looks scaled"), (9.7, "looks scaled")]
)
def test_a_scaled_picture_gets_a_warning(
    waycount: Any, tmp_path: Any, noise: Any, scale: float, warning: str
) -> None:
    picture(noise(20, 21), scale).save(tmp_path / "b.png")
    said = waycount("atlas", "b.png", "--mod", 7).stderr
    assert warning in said if warning else said == ""
    assert waycount("atlas", "b.png", "--mod", 7, "--cell-size", 1).stderr == ""
