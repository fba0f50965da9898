#!/usr/bin/env python3
"""cliffs.py RAYDIAL: inputs whose cost could grow far faster than they do, each at a small and a large size."""
import json
import math
import os
import random
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOM = ['{ shape = "plane" }', '{ shape = "box", position = [0, 1, 0] }']


def frame_ms(*arguments: object) -> float:
    command = [sys.argv[1], "bench", "--json", "--repeat", "3", "--size", "960x540", *map(str, arguments)]
    return float(json.loads(subprocess.check_output(command))["frame_ms"])


def scene(path: Path, objects: list[str], lights: list[str], rest: str) -> Path:
    path.write_text(f"version = 1\ncamera = {{ position = [0, 5, 12], look_at = [0, 1, 0] }}\n{rest}\n"
                    f"objects = [{', '.join(objects)}]\nlights = [{', '.join(lights)}]\n")
    return path


def places(count: int, height: float) -> list[list[float]]:
    rng = random.Random(1)
    return [[rng.uniform(-4, 4), height + rng.uniform(0, 3), rng.uniform(-4, 4)] for _ in range(count)]


def glass(folder: Path, bounces: int) -> float:
    balls = [f'{{ shape = "sphere", position = {at}, radius = 0.5, material = "glass" }}' for at in places(200, 0.5)]
    rest = f"render.bounces = {bounces}\nmaterials.glass.transmission = 1\nworld.sky = [1, 1, 1]"
    return frame_ms(scene(folder / "glass.toml", balls, ['{ type = "ambient" }'], rest))


def lamps(folder: Path, count: int) -> float:
    lights = [f'{{ type = "point", position = {at} }}' for at in places(count, 4)]
    return frame_ms(scene(folder / "lamps.toml", ROOM, lights, 'render.indirect = "path"'))


def emitters(folder: Path, count: int) -> float:
    balls = [f'{{ shape = "sphere", position = {at}, radius = 0.03, material = "glow" }}' for at in places(count, 4)]
    rest = 'render.indirect = "path"\nmaterials.glow.emission = [9, 9, 9]'
    return frame_ms(scene(folder / "emitters.toml", ROOM + balls, [], rest))


def tube(folder: Path, triangles: int) -> float:
    """It lies along (1, 1, 1), and its caps are fans from a point on the rim."""
    sides = triangles // 4
    lines = []
    for i in range(sides):
        c, s = 0.7 * math.cos(math.tau * i / sides), 0.4 * math.sin(math.tau * i / sides)
        lines += [f"v {c + s + end} {s - c + end} {end - 2 * s}" for end in (-2, 2)]
    for i in range(sides):
        a, b = 2 * i + 1, 2 * ((i + 1) % sides) + 1
        lines += [f"f {a} {b} {a + 1}", f"f {b} {b + 1} {a + 1}"]
        if 0 < i < sides - 1:
            lines += [f"f 1 {b} {a}", f"f 2 {a + 1} {b + 1}"]
    (folder / "tube.obj").write_text("\n".join(lines))
    return frame_ms(folder / "tube.obj")


def cloud(folder: Path, points: int) -> float:
    side = math.isqrt(points)
    with (folder / "cloud.ply").open("wb") as file:
        file.write(f"ply\nformat binary_little_endian 1.0\nelement vertex {side * side}\n"
                   "property float x\nproperty float y\nproperty float z\nend_header\n".encode())
        for z in range(side):
            file.write(b"".join(struct.pack("<3f", x, side / 12 * math.sin(9 * x / side) * math.cos(7 * z / side), z)
                                for x in range(side)))
    return frame_ms(folder / "cloud.ply")


def at_4k(folder: Path, denoise: str) -> str:
    path = scene(folder / "room.toml", ROOM, ['{ type = "ambient" }'], 'render.indirect = "path"')
    start = time.perf_counter()
    child = subprocess.Popen([sys.argv[1], "render", str(path), "-o", str(folder / "room.bmp"), "--size", "3840x2160",
                              "--samples", "2", "--set", f"render.denoise={denoise}"], stderr=subprocess.DEVNULL)
    megabytes = os.wait4(child.pid, 0)[2].ru_maxrss / 1024
    return f"{time.perf_counter() - start:.1f} s, {megabytes:.0f} MB"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for label, measure, sizes in (("bounces among 200 glass balls", glass, (8, 64)),
                                      ("triangles in a slanted tube", tube, (1000, 10_000)),
                                      ("lamps under `path`", lamps, (10, 100)),
                                      ("glowing balls under `path`", emitters, (10, 1000)),
                                      ("points in a cloud", cloud, (50_000, 5_000_000))):
            small, large = (measure(folder, size) for size in sizes)
            print(f"| {sizes[0]:,}, then {sizes[1]:,} {label} | {small:.0f} ms | {large:.0f} ms |", flush=True)
        print(f"| A 4K picture, then the same denoised | {at_4k(folder, 'false')} | {at_4k(folder, 'true')} |")


if __name__ == "__main__":
    main()
