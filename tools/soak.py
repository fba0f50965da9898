#!/usr/bin/env python3
"""soak.py RAYDIAL SCENE SECONDS SEED: gives the real window random input.

It must live, and its memory must stay level.
The program runs as if the disk were full, so that no random click can write over a file.
"""
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KEYS = ("w a s d q e z x Left Right Up Down f Home 1 3 5 7 g r t m k c l o space i h F1 F2 F12 Tab Tab Delete Return "
        "ctrl+z ctrl+z ctrl+y ctrl+d ctrl+s").split()
NUMBERS = ["0", "1", "0.5", "2", "9", "-3", "1e9", "1e-9", "nan", "%s%n", "##"]
SIZES = ["1 1", "200 90", "640 480", "1280 720", "1280 720", "1280 720"]
MOST_GROWTH = 1.5  # From the first half's peak to the last quarter's median.


def gesture(rng: random.Random) -> str:
    """One thing that a user might do, as words for xdotool."""
    def place() -> str:
        x = rng.randrange(920, 1280) if rng.random() < 0.5 else rng.randrange(920)
        return f"mousemove {x} {rng.randrange(24, 720)}"

    button = rng.choice([1, 1, 1, 2, 3])
    modifier = rng.choice(["alt", "shift", "ctrl"])
    weights = {
        f"{place()} click 1": 30,
        f"{place()} mousedown {button} {place()} sleep 0.03 {place()} mouseup {button}": 20,
        f"{place()} keydown {modifier} click {rng.choice([1, 4, 5])} keyup {modifier}": 8,
        f"{place()} click --repeat 2 --delay 20 {rng.choice([1, 4, 5])}": 8,
        f"key {rng.choice(KEYS)}": 25,
        f"{place()} click 1 sleep 0.05 type -- {rng.choice(NUMBERS)}": 4,
        f"mousemove {rng.randrange(55, 200)} 12 click 1 sleep 0.05 "
        f"mousemove_relative 20 {rng.randrange(20, 330)} click 1": 6,
        "key Escape sleep 0.1 key Return": 3,  # If that asks to quit, the answer is to save, which fails.
        f"search --name Raydial windowsize {rng.choice(SIZES)} sleep 0.1 windowsize 1280 720": 1,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def resident_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def soak(raydial: str, scene: Path, seconds: float, rng: random.Random, environment: dict[str, str]) -> list[float]:
    """Returns the resident memory after each gesture."""
    def xdotool(words: str) -> None:
        subprocess.run(["xdotool", *words.split()], env=environment, check=False)

    command = ["prlimit", "--fsize=0", raydial, str(scene)]
    program = subprocess.Popen(command, env=environment, cwd=scene.parent)
    xdotool("search --sync --onlyvisible --name Raydial windowmove 0 0 windowfocus sleep 2")
    scene.unlink()  # The scene now counts as unsaved, so Esc asks before it quits.
    memory: list[float] = []
    end = time.monotonic() + seconds
    try:
        while time.monotonic() < end:
            xdotool(gesture(rng))
            if program.poll() is not None:
                sys.exit(f"The program ended with status {program.returncode} after {len(memory)} gestures.")
            memory.append(resident_megabytes(program.pid))
        program.terminate()
        if program.wait(60) < 0:
            sys.exit(f"The program crashed while it closed, with status {program.returncode}.")
    finally:
        program.kill()
    return memory


def main() -> None:
    raydial, original, seconds, seed = sys.argv[1:]
    server_command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with (tempfile.TemporaryDirectory() as folder,
          subprocess.Popen(server_command, stdout=subprocess.PIPE, text=True) as server):
        try:
            assert server.stdout
            scene = Path(folder, "scene.toml")
            subprocess.run([raydial, "convert", original, "-o", scene], check=True)
            environment = os.environ | {"DISPLAY": ":" + server.stdout.readline().strip(), "XDG_STATE_HOME": folder}
            memory = soak(os.path.abspath(raydial), scene, float(seconds), random.Random(int(seed)), environment)
        finally:
            server.terminate()
    tenth = len(memory) // 10
    medians = [statistics.median(memory[i * tenth:(i + 1) * tenth]) for i in range(10)]
    print(f"{len(memory)} gestures. Resident MB in each tenth: {' '.join(f'{m:.0f}' for m in medians)}; "
          f"peak {max(memory):.0f}")
    if statistics.median(memory[-len(memory) // 4:]) > MOST_GROWTH * max(memory[:len(memory) // 2]):
        sys.exit("Memory grew.")


if __name__ == "__main__":
    main()
