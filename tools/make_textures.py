#!/usr/bin/env python3
"""Write the examples' textures into assets/textures. All of them tile."""
import math
import struct
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "textures"


def write_png(name: str, side: int, shade: Callable[[float, float], Sequence[float]]) -> None:
    """`shade(u, v)` gives one level for grey or three for colour, from 0 to 1."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    def row(y: int) -> bytes:
        return b"\0" + bytes(round(255 * c) for x in range(side) for c in shade((x + 0.5) / side, (y + 0.5) / side))

    header = struct.pack(">IIBBBBB", side, side, 8, 0 if len(shade(0, 0)) == 1 else 2, 0, 0, 0)
    pixels = zlib.compress(b"".join(map(row, range(side))), 9)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    (FOLDER / name).write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def studs(u: float, v: float) -> list[float]:
    """Round bumps, at the corners and the middle."""
    distance = min(math.hypot(u - a, v - b) for a, b in ((0, 0), (0, 1), (1, 0), (1, 1), (0.5, 0.5)))
    return [0.5 + 0.5 * math.cos(math.pi * min(distance / 0.27, 1))]


def planks(u: float, v: float) -> list[float]:
    """Four boards with wavy grain and a dark seam between them."""
    board, across = divmod(4 * v, 1)
    wave = math.sin(math.tau * (u + 0.37 * board)) * 0.35 + math.sin(math.tau * (3 * u + 0.61 * board)) * 0.08
    grain = math.sin(math.tau * (5 * across + wave * (1 + across)))
    grain += 0.5 * math.sin(math.tau * (17 * across + 2 * wave))
    tone = (0.9 + 0.08 * math.sin(2.4 * board) + 0.035 * grain) * min(1, 0.55 + 25 * min(across, 1 - across))
    return [tone * c for c in (0.80, 0.62, 0.43)]


if __name__ == "__main__":
    write_png("studs.png", 64, studs)
    write_png("planks.png", 256, planks)
