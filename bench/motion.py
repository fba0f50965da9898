#!/usr/bin/python3
"""How true the picture is while it moves, and how soon it is clean: motion.py RAYDIAL ROOMS SAMPLES [NAME...]

motion.cpp drives the public LiveRenderer at 1280x720 in real time: it looks for 2 seconds, moves for 3, and stops.
Rooms are walked through with denoising on. Models are opened directly, with their defaults, and orbited. "light" turns
the first light instead. Errors are RMS sRGB levels from 1,024 samples of the same view, on a grid of 60 tiles, and so
include that picture's own noise.

docs/performance.md says what the folders ROOMS and SAMPLES hold, and where to get them.
"""
import argparse
import subprocess
from pathlib import Path

from fidelity import scenarios


def trials(rooms: Path, samples: Path) -> dict[str, tuple[Path, str]]:
    models = {scenario.name: scenario.model for scenario in scenarios(samples)}
    return ({name: (rooms / name / "scene.toml", "walk") for name in ("living-room", "classroom", "staircase2")}
            | {name: (models[name], "orbit") for name in ("ToyCar", "SheenChair", "GlassHurricaneCandleHolder")}
            | {"classroom-light": (rooms / "classroom/scene.toml", "light")})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("raydial", "rooms", "samples"):
        parser.add_argument(name, type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--pictures", type=Path, help="a folder for a picture in motion and one at rest of each")
    args = parser.parse_intermixed_args()
    known = trials(args.rooms, args.samples)
    print("| Scene | Way | Pictures a second | Delay, ms | Error in motion | After 0.5 s | 2 s | 8 s |")
    print("|---" * 8 + "|")
    for name in args.names or known:
        scene, way = known[name]
        command = [args.raydial.parent / "bench/motion", scene, way, *([args.pictures / name] if args.pictures else [])]
        figures = subprocess.check_output(command, text=True).split()
        print(f"| {name} | {way} | " + " | ".join(f"{float(figure):.1f}" for figure in figures) + " |", flush=True)


if __name__ == "__main__":
    main()
