#!/usr/bin/python3
"""Time to an equally good picture of a real room: race_rooms.py RAYDIAL ROOMS [--peer NAME]... [--samples N] [NAME...]

A peer draws its samples twice, and its error is only the noise between the two, in RMS sRGB levels. Raydial's error is
its distance from the room's truth.png, so any bias counts against it, and so does that picture's own noise. Its samples
are doubled until it is as good as the peer, and the time is read between the last two. Nobody denoises, and loading
counts for nobody. Whatever is learned or cached for a picture does count.

docs/performance.md says what the folder ROOMS holds, and where to get it.
"""
import argparse
import functools
import math
import subprocess
import tempfile
import time
import tomllib
from pathlib import Path

import numpy as np
from PIL import Image

import peers

FEW, MOST_DOUBLINGS = 4, 10


def apart(one: Path, other: Path) -> float:
    a, b = (np.asarray(Image.open(path).convert("RGB"), float) for path in (one, other))
    return float(np.sqrt(((a - b) ** 2).mean()))


def run_peer(peer: str, room: Path, samples: int, folder: Path) -> tuple[float, float]:
    """Its seconds and its error."""
    scene = tomllib.loads((room / "scene.toml").read_text())
    camera, render, sky = scene["camera"], scene["render"], room / "sky.hdr"
    view = peers.View(room / "scene.glb", sky if sky.exists() else None, camera["position"], camera["look_at"],
                      camera["fov"], camera.get("fov_axis") == "horizontal", render["size"], render["bounces"],
                      room=True)
    seconds = samples * peers.seconds_per_sample(peer, view, FEW, samples, folder)
    return seconds, apart(folder / f"{peer}-{samples}-0.png", folder / f"{peer}-{samples}-1.png") / 2**0.5


@functools.cache
def draw(raydial: str, room: Path, folder: Path, *words: str) -> tuple[float, float]:
    """The seconds from start to end, and the error."""
    picture, start = folder / "ours.png", time.perf_counter()
    subprocess.run([raydial, "render", room / "scene.toml", "-o", picture, *words], capture_output=True, check=True)
    return time.perf_counter() - start, math.nan if "--size" in words else apart(picture, room / "truth.png")


def seconds_to(raydial: str, room: Path, folder: Path, wanted: float) -> float:
    loading = min(draw(raydial, room, folder, "--samples", "1", "--size", size, "--set", "render.indirect=none")[0]
                  for size in ("15x15", "16x16"))
    errors: list[float] = []
    times: list[float] = []
    while len(errors) < 2 or errors[-1] > wanted:
        if len(errors) > MOST_DOUBLINGS:
            return math.inf
        seconds, error = draw(raydial, room, folder, "--samples", str(2 ** len(errors)))
        times.append(max(seconds - loading, 0.01))
        errors.append(error)
    return float(np.exp(np.interp(np.log(wanted), np.log(errors[:-3:-1]), np.log(times[:-3:-1]))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("raydial")
    parser.add_argument("rooms", type=Path)
    parser.add_argument("names", nargs="*", default=[])
    parser.add_argument("--peer", action="append", choices=[*peers.PATH_TRACERS, "guided-cycles"],
                        help="default: cycles and mitsuba")
    parser.add_argument("--samples", type=int, default=64, choices=[16, 64, 256], help="that the peers take")
    args = parser.parse_intermixed_args()
    names = args.names or sorted(path.parent.name for path in args.rooms.glob("*/truth.png"))
    ratios: dict[str, dict[str, float]] = {name: {} for name in names}
    peers.start_table("room", "peer", "error", "its seconds", "Raydial's", "times faster")
    for name in names:
        room = args.rooms.resolve() / name
        with tempfile.TemporaryDirectory() as folder:
            for peer in args.peer or peers.PATH_TRACERS:
                theirs, error = run_peer(peer, room, args.samples, Path(folder))
                ours = seconds_to(args.raydial, room, Path(folder), error)
                ratios[name][peer] = theirs / ours
                print(f"| {name} | {peer} | {error:.1f} | {theirs:.1f} | {ours:.2f} | {theirs / ours:.1f} |",
                      flush=True)
    peers.sum_up_each(ratios)


if __name__ == "__main__":
    main()
