#!/usr/bin/env python3
"""Measure how frame time grows, or how the real window keeps up.

measure.py RAYDIAL growth PLOT.svg     prints a table and draws it
measure.py RAYDIAL window SCENE...     needs Xvfb and xdotool
"""
import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

Series = list[tuple[float, float]]


class Shown(NamedTuple):
    """A line of the window's log."""
    began: float
    ended: float
    width: float
    samples: float
    request: float
    picture: float


def write_scene(path: Path, spheres: int, lights: int) -> None:
    """Balls that fill about the same share of one cube, however many they are, over a floor."""
    rng = random.Random(1)
    lines = ["A 0.1 255,255,255", "C 0,6,16 0,-0.25,-1 60", "pl 0,-0.5,0 0,1,0 200,200,200"]
    lines += [f"L {rng.uniform(-12, 12):.3f},14,{rng.uniform(0, 14):.3f} {0.9 / lights:.4f}" for _ in range(lights)]
    size = 3 / spheres ** (1 / 3)
    lines += [f"sp {rng.uniform(-4, 4):.4f},{rng.uniform(0, 5):.4f},{rng.uniform(-4, 4):.4f} {size:.4f} 230,120,60"
              for _ in range(spheres)]
    path.write_text("\n".join(lines))


def growth(raydial: str, folder: Path) -> dict[str, Series]:
    def frame_ms(spheres: int = 100, lights: int = 1, width: int = 1920, threads: int = os.cpu_count() or 1) -> float:
        write_scene(folder / "a.rt", spheres, lights)
        command = [raydial, "bench", str(folder / "a.rt"), "--json", "--repeat", "3", "--threads", str(threads),
                   "--size", f"{width}x{width * 9 // 16}"]
        return float(json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["frame_ms"])

    return {
        "Megapixels": [(round(w * w * 9 / 16e6, 1), frame_ms(width=w)) for w in (960, 1920, 3840, 7680)],
        "Spheres": [(n, frame_ms(spheres=n)) for n in (100, 10_000, 1_000_000)],
        "Lights": [(n, frame_ms(lights=n)) for n in (1, 10, 100)],
        "Threads": [(n, frame_ms(threads=n)) for n in sorted({1, 2, os.cpu_count() or 1})],
    }


def plot(results: dict[str, Series]) -> str:
    """One small chart for each series, with both axes logarithmic."""
    parts = ['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 230" font-family="sans-serif" font-size="12" '
             'text-anchor="middle"><rect width="880" height="230" fill="white"/>']
    top = math.log(max(ms for series in results.values() for _, ms in series))
    for column, (name, series) in enumerate(results.items()):
        first, last = math.log(series[0][0]), math.log(series[-1][0])
        points = [(220 * column + 35 + 150 * (math.log(x) - first) / (last - first),
                   180 - 150 * math.log(max(ms, 1)) / top)
                  for x, ms in series]
        parts.append(f'<path d="M{220 * column + 20} 180h180" stroke="#999"/>'
                     f'<text x="{220 * column + 110}" y="218">{name}</text>')
        parts.append(f'<polyline points="{" ".join(f"{x:.0f},{y:.0f}" for x, y in points)}" '
                     'fill="none" stroke="#36c" stroke-width="2"/>')
        for (x, y), (value, ms) in zip(points, series):
            parts.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="3" fill="#36c"/>'
                         f'<text x="{x:.0f}" y="{y - 9:.0f}">{ms:.0f} ms</text>'
                         f'<text x="{x:.0f}" y="196">{value:,}</text>')
    return "\n".join(parts) + "</svg>\n"


def orbit(raydial: str, scene: str, folder: Path, environment: dict[str, str]) -> str:
    log = folder / f"{Path(scene).stem}.log"
    program = subprocess.Popen([raydial, scene], env=environment | {"RAYDIAL_FRAME_LOG": str(log)})

    def xdotool(script: str) -> None:
        subprocess.run(["xdotool", *script.split()], env=environment, check=True)

    def cpu_seconds() -> float:
        return sum(map(int, Path(f"/proc/{program.pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")

    def busy_share(seconds: float) -> float:
        before = cpu_seconds()
        time.sleep(seconds)
        return (cpu_seconds() - before) / seconds

    xdotool("search --sync --onlyvisible --name Raydial windowmove 0 0 windowsize 1920 1080")
    while busy_share(1) > 0.1:
        pass
    idle = busy_share(4)
    start = len(log.read_text().splitlines())
    moves = " ".join(f"mousemove {300 + abs(i % 200 - 100) * 2} 950 sleep 0.007" for i in range(500))
    xdotool(f"mousemove 500 950 mousedown 1 {moves} mouseup 1")
    moving = len(log.read_text().splitlines())
    while busy_share(1) > 0.1:
        pass
    program.terminate()
    program.wait()
    lines = [Shown(*map(float, line.split())) for line in log.read_text().splitlines()]
    frames, last = lines[start + 10:moving], lines[-1]
    asked = {frame.request: frame.began for frame in reversed(frames)}
    shown = {frame.picture: frame.ended for frame in reversed(frames)}
    delays = [next(at for picture, at in sorted(shown.items()) if picture >= request) - began
              for request, began in asked.items() if request <= max(shown)]
    rate = 1000 * len(shown) / (frames[-1].ended - frames[0].ended)
    size = statistics.median(frame.width for frame in frames) / last.width
    at_rest = [frame for frame in lines[moving:] if (frame.picture, frame.width) == (last.picture, last.width)]
    finished = next(frame for frame in at_rest if frame.samples == last.samples)
    sharp, done = ((frame.ended - frames[-1].ended) / 1000 for frame in (at_rest[0], finished))
    return (f"| {Path(scene).stem} | {rate:.0f} | {size:.2f} | {statistics.median(delays):.0f} | {sharp:.2f} "
            f"| {done:.1f} | {idle:.1%} |")


def main() -> None:
    raydial, kind, *names = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        if kind == "growth":
            results = growth(raydial, Path(folder))
            Path(names[0]).write_text(plot(results))
            for name, series in results.items():
                print(f"| {name} | {', '.join(f'{x:,}: {ms:.1f}' for x, ms in series)} |")
            return
        server_command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24"]
        with subprocess.Popen(server_command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            environment = os.environ | {"DISPLAY": ":" + server.stdout.readline().strip(), "XDG_STATE_HOME": folder}
            try:
                print("| Scene | Pictures a second | Their size | Input to picture, ms | Full size after, s "
                      "| All samples after, s | Idle, of a core |\n" + "|---" * 7 + "|")
                for scene in names:
                    print(orbit(raydial, scene, Path(folder), environment), flush=True)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
