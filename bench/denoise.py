#!/usr/bin/python3
"""The built-in denoiser beside Open Image Denoise: denoise.py RAYDIAL SAMPLES ROOMS [--pictures FOLDER] [NAME...]

Both get the same film and guides. Errors are RMS sRGB levels from a room's truth.png, or from 256 samples of a model
that is opened directly, 320 pixels wide. They include that picture's own noise. Times are CPU seconds for a 1280x720
picture of the first scene with 4 samples. Those of the denoisers are what they add to the whole run, guides and all.

RAYDIAL_OIDN must name the library, unless the program finds it. docs/performance.md says what the folders hold.
"""
import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from fidelity import scenarios

MODELS = ["ToyCar", "SheenChair", "GlassHurricaneCandleHolder"]
WAYS = ["raw", "ours", "oidn"]


def draw(raydial: str, scene: Path, way: str, samples: int, out: Path, size: str | None) -> float:
    """Returns the CPU's seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    words = ["render", str(scene), "-o", str(out), "--samples", str(samples), *(["--size", size] if size else []),
             "--set", f"render.denoise={str(way != 'raw').lower()}", "--set", "render.dither=false"]
    environment = os.environ | ({"RAYDIAL_OIDN": "none"} if way == "ours" else {})
    subprocess.run([raydial, *words], env=environment, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def apart(one: Path, other: Path) -> float:
    a, b = (np.asarray(Image.open(path).convert("RGB"), float) for path in (one, other))
    return float(np.sqrt(((a - b) ** 2).mean()))


def ratios(raydial: str, name: str, scene: Path, folder: Path) -> list[float]:
    truth, size = scene.with_name("truth.png"), None
    if not truth.exists():
        truth, size = folder / f"{name}-truth.png", "320x180"
        if not truth.exists():
            draw(raydial, scene, "raw", 256, truth, size)
    found = []
    for samples in (4, 16):
        pictures = [folder / f"{name}-{samples}-{way}.png" for way in WAYS]
        for way, picture in zip(WAYS, pictures):
            draw(raydial, scene, way, samples, picture, size)
        if apart(pictures[1], pictures[2]) == 0:
            sys.exit("denoise.py: the program did not find Open Image Denoise")
        raw, ours, oidn = (apart(picture, truth) for picture in pictures)
        print(f"| {name} | {samples} | {raw:.2f} | {ours:.2f} | {oidn:.2f} | {ours / oidn:.2f} |", flush=True)
        found.append(ours / oidn)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("raydial")
    parser.add_argument("samples", type=Path)
    parser.add_argument("rooms", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--pictures", type=Path, help="keeps them here, and uses the truths that it finds")
    parser.add_argument("--rounds", type=int, default=5, help="of timing, of which the least counts")
    args = parser.parse_intermixed_args()
    scenes = ({truth.parent.name: truth.with_name("scene.toml") for truth in sorted(args.rooms.glob("*/truth.png"))}
              | {each.name: each.model for each in scenarios(args.samples) if each.name in MODELS})
    names = args.names or list(scenes)
    with tempfile.TemporaryDirectory() as temporary:
        folder = args.pictures or Path(temporary)
        print("| scene | samples | raw | ours | OIDN | ours / OIDN |\n" + "|---" * 6 + "|")
        found = [ratio for name in names for ratio in ratios(args.raydial, name, scenes[name], folder)]
        print(f"geometric mean {statistics.geometric_mean(found):.2f}, worst {max(found):.2f}")
        scene, out = scenes[names[0]], Path(temporary) / "timed.bmp"
        rounds = [[draw(args.raydial, scene, way, 4, out, "1280x720") for way in WAYS] for _ in range(args.rounds)]
    raw, ours, oidn = (min(times[way] for times in rounds) for way in range(len(WAYS)))
    ours, oidn = ours - raw, oidn - raw
    print(f"{raw:.2f} s to draw; ours adds {ours:.2f} s and OIDN {oidn:.2f} s, {oidn / ours:.1f} times as long")


if __name__ == "__main__":
    main()
