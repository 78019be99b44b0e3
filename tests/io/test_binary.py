"""Arrays, pictures and robot maps."""

import io
import itertools
import struct
import zlib

import numpy as np
import pytest

# For each pass of an interlaced PNG: its first row and column, and its steps.
ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6


def closed(board):
    return np.array([[cell == "#" for cell in row] for row in board])


def npy(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def scanline(samples, depth):
    bits = samples.reshape(-1, 1) >> np.arange(depth)[::-1] & 1
    return b"\0" + np.packbits(bits).tobytes()


def png_file(size, data, colour=GREY, depth=8, interlaced=False, **chunks):
    header = struct.pack(">2I5B", *size, depth, colour, 0, 0, interlaced)
    file = b"\x89PNG\r\n\x1a\n"
    for name, body in {"IHDR": header, **chunks, "IDAT": zlib.compress(data), "IEND": b""}.items():
        named = name.encode() + body
        file += struct.pack(">I", len(body)) + named + struct.pack(">I", zlib.crc32(named))
    return file


def png(pixels, colour=GREY, depth=8, interlaced=False, **chunks):
    pixels = np.array(pixels)
    parts = [pixels[r::down, c::right] for r, c, down, right in ADAM7] if interlaced else [pixels]
    data = b"".join(scanline(row, depth) for part in parts if part.size for row in part)
    return png_file(pixels.shape[1::-1], data, colour, depth, interlaced, **chunks)


def test_npy_of_every_version_type_order_and_layout(read, noise):
    board = noise(67, 70)
    types = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "g", "c8", "c16"]
    forms = itertools.product(types, "<>", "CF")
    files = [npy(closed(board).astype(order + kind, order=layout)) for kind, order, layout in forms]
    files += [npy(closed(board), (version, 0)) for version in [1, 2, 3]]
    files += [npy(np.array(rows, kind)) for rows in [board, [list(row) for row in board]] for kind in "SU"]
    assert read(files) == [board] * len(files)


def test_png_of_every_colour_type_and_depth(read, noise):
    board = noise(11, 13)
    dark = closed(board)
    files = []
    for interlaced in [False, True]:
        for depth in [1, 2, 4, 8, 16]:
            most = 2**depth - 1
            grey = np.where(dark, most // 2, most // 2 + 1)
            files.append(png(grey, GREY, depth, interlaced, gAMA=struct.pack(">I", 100_000)))
            if depth <= 8:
                files.append(png(dark * 1, PALETTE, depth, interlaced, PLTE=b"\xff\xff\0\0\0\xff"))
                files.append(png(dark * 1, PALETTE, depth, interlaced, PLTE=bytes(6), tRNS=b"\0"))
            if depth >= 8:
                files.append(png(np.dstack([grey] * 3), RGB, depth, interlaced))
                files.append(png(np.dstack([0 * grey, most - grey]), GREY_ALPHA, depth, interlaced))
                files.append(png(np.dstack([0 * grey] * 3 + [most - grey]), RGBA, depth, interlaced))
                files.append(png(dark * 1, GREY, depth, interlaced, tRNS=bytes(2)))
    assert read(files) == [board] * len(files)


def test_netpbm(read):
    files = [
        b"P4 # width first\n3 2\n\x3f\x95",
        b"P1 3 2 001100",
        b"P5\n3 2\n20\n\x0a\x14\x09\0\x0a\x0d",
        b"P5 3 2 65535\n\x80\0\xff\0\x7f\xff\0\xff\x80\0\x80\0",
        b"P6 3 2 255\n" + bytes([0, 255, 0] * 2 + [255, 0, 0] * 2 + [255] * 6),
        b"P3 3 2 1\n1 1 1 1 1 0 0 0 1\n0 0 0 1 1 1 1 1 1\n",
    ]
    assert read(files) == [["..#", "#.."]] * len(files)
    assert read(files, invert=True) == [["##.", ".##"]] * len(files)


@pytest.mark.parametrize("target", ["portable", "avx2", "avx512"])
def test_widths_around_each_vector_length(read, noise, waycount, monkeypatch, target):
    monkeypatch.setenv("WAYCOUNT_SIMD", target)
    if "the widest that this processor runs" in waycount("count", "[", status=2).stderr:
        pytest.skip("this processor lacks the target")
    boards = [noise(3, cols + more) for cols in [16, 32, 64, 128, 256, 512, 1024] for more in [-1, 0, 1]]
    for spell in [
        "\n".join,
        lambda board: "\n".join(map(",".join, board)),
        lambda board: str((closed(board) * 1).tolist()),
        lambda board: b"P4 %d 3\n" % len(board[0]) + np.packbits(closed(board), axis=1).tobytes(),
    ]:
        assert read([spell(board) for board in boards]) == boards
    # A stray byte is found wherever it lies in a vector, among cells or between them.
    for row in ["." * 130, ",".join("0" * 66), ", ".join("0" * 66)]:
        files = [f"{row}\n{row}\n{row[:at]}?{row[at + 1 :]}\n" for at in range(len(row))]
        assert all("line 3" in message for message in read(files))


def test_cell_size(read, noise, waycount, tmp_path):
    board = noise(5, 15)
    picture = png(np.kron(~closed(board), np.full((5, 5), 255)))
    assert read([picture], cell_size=5) == [board]
    assert "does not divide" in read([picture], cell_size=4)[0]
    (tmp_path / "maze.png").write_bytes(picture)
    assert "--cell-size 5" in waycount("count", "maze.png").stderr


@pytest.mark.parametrize(
    ("settings", "cells"),
    [
        ("negate: 0\nfree_thresh: 0.196", "[[1,0,0,0]]"),
        ("negate: 0\nfree_thresh: 0.25\nmode: trinary", "[[1,1,0,0]]"),
        ("negate: 1\nfree_thresh: 0.25", "[[0,0,0,1]]"),
    ],
)
def test_a_ros_map_opens_only_free_pixels(waycount, tmp_path, settings, cells):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps/hall.pgm").write_bytes(b"P5 4 1 255\n" + bytes([254, 205, 128, 0]))
    (tmp_path / "maps/hall.yaml").write_text(f"image: hall.pgm\noccupied_thresh: 0.65\n{settings}\n")
    done = waycount("atlas", "maps/hall.yaml", "--steps", 0, "--from", "any", "--format", "list")
    assert done.stdout == cells + "\n"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"P4\n2000000000 2000000000\nxx", "more than the file holds"),
        (b"P5 2 1 255\nabc", "data follows"),
        (b"P2 2 1 9\n3 10", "from 0 to 9"),
        (
            npy(np.zeros((2, 2))).replace(b"(2, 2), }" + b" " * 18, b"(2000000000, 2000000000), }"),
            "more than",
        ),
        (npy(np.zeros((2, 2)))[:-1], "cut short"),
        (npy(np.zeros((2, 2, 2))), "3 axes"),
        (npy(np.array([[0, None]])), "pickle"),
        (npy(np.array([[0, np.nan]])), "item [0, 1]"),
        (npy(np.array([[0, 256]])), "'256' is neither"),
        (png_file((2_000_000_000, 2_000_000_000), b""), "more than the file holds"),
        (png([[0, 0]])[:-20], "damaged PNG"),
        (png([[0, 3]], PALETTE, PLTE=b"\xff" * 6), "palette"),
        (b"image: a.pgm\noccupied_thresh: 0.65\nfree_thresh: low\n", "line 3: free_thresh"),
        (b"free_thresh: " + b"[" * 10_000, "not valid YAML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_allocate_nothing_for_a_promise(waycount, tmp_path, content, words):
    (tmp_path / "board").write_bytes(content)
    assert words in waycount("count", "board", "--memory", "2M", status=2).stderr


def test_a_picture_that_inflates_past_the_memory_cap_is_over_a_limit(waycount, tmp_path):
    (tmp_path / "dark.png").write_bytes(png_file((8000, 8000), bytes(1001 * 8000), GREY, 1))
    assert "8000 x 8000 pixels" in waycount("count", "dark.png", "--memory", "4M", status=3).stderr
    assert waycount("count", "dark.png", "--mod", 7).stdout == "0\n"
