#!/usr/bin/python3
"""Time to an equally good picture of a real room: race_rooms.py RAYDIAL ROOMS [--peer NAME]... [--samples N] [NAME...]

A peer draws its samples twice, and its error is only the noise between the two, in RMS sRGB levels. Raydial's error is
its distance from the room's truth.png, so any bias counts against it, and so does that picture's own noise. Its samples
are doubled until it is as good as the peer, and the time is read between the last two. Nobody denoises, and loading
counts for nobody. Whatever is learned or cached for a picture does count.

docs/performance.md says what the folder ROOMS holds, and where to get it. The makers' bpy and mitsuba are installed
into build/peers on first use, which needs micromamba.
"""
import argparse
import functools
import json
import math
import re
import statistics
import subprocess
import tempfile
import time
import tomllib
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
PEERS = ["debian-cycles", "cycles", "guided-cycles", "mitsuba"]
MOST_DOUBLINGS = 10


def apart(one: Path, other: Path) -> float:
    a, b = (np.asarray(Image.open(path).convert("RGB"), float) for path in (one, other))
    return float(np.sqrt(((a - b) ** 2).mean()))


def makers_python() -> Path:
    prefix = HERE.parent / "build/peers"
    if not list(prefix.glob("lib/*/site-packages/mitsuba")):
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", "python=3.13", "pip",
                        "libllvm20"], check=True)  # Mitsuba's code makes Debian's LLVM abort.
        subprocess.run([prefix / "bin/python", "-m", "pip", "install", "-q", "bpy", "mitsuba"], check=True)
    return prefix / "bin/python"


def run_peer(peer: str, room: Path, samples: int, folder: Path) -> tuple[float, float]:
    """Its seconds and its error."""
    scene = tomllib.loads((room / "scene.toml").read_text())
    job = {"room": str(room), "folder": str(folder), "scene": scene, "samples": samples,
           "guided": peer == "guided-cycles"}
    script = HERE / ("mitsuba_room.py" if peer == "mitsuba" else "cycles_room.py")
    blender = "blender -b --factory-startup --python-exit-code 1 -P".split()
    program = blender if peer == "debian-cycles" else [str(makers_python())]
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(folder)}
    if peer == "mitsuba":
        environment["DRJIT_LIBLLVM_PATH"] = str(next(makers_python().parents[1].glob("lib/libLLVM.so.*")))
    log = subprocess.run([*program, script, "--", json.dumps(job)], stdout=subprocess.PIPE, text=True, check=True,
                         env=environment).stdout
    seconds = min(map(float, re.findall(r"^seconds (\S+)", log, re.M)[1:]))
    return seconds, apart(folder / "peer-1.png", folder / "peer-2.png") / 2**0.5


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
    parser.add_argument("--peer", action="append", choices=PEERS, help="default: all")
    parser.add_argument("--samples", type=int, default=128, help="that the peers take")
    args = parser.parse_intermixed_args()
    names = args.names or sorted(path.parent.name for path in args.rooms.glob("*/truth.png"))
    ratios: dict[str, list[float]] = {peer: [] for peer in args.peer or PEERS}
    print("| room | peer | error | its seconds | Raydial's | times faster |\n" + "|---" * 6 + "|")
    for room in (args.rooms.resolve() / name for name in names):
        with tempfile.TemporaryDirectory() as folder:
            for peer in ratios:
                theirs, error = run_peer(peer, room, args.samples, Path(folder))
                ours = seconds_to(args.raydial, room, Path(folder), error)
                ratios[peer].append(theirs / ours)
                print(f"| {room.name} | {peer} | {error:.1f} | {theirs:.1f} | {ours:.2f} | {theirs / ours:.1f} |",
                      flush=True)
    for peer, found in ratios.items():
        print(f"{peer}: geometric mean {statistics.geometric_mean(found) if min(found) else 0:.1f}, "
              f"least {min(found):.1f}")


if __name__ == "__main__":
    main()
