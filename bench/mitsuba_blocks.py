"""mitsuba_blocks.py RAYDIAL [CASE...]: holds Raydial's pictures of Mitsuba scenes against those of Mitsuba 3 itself.

A case fails if any channel of any block of 8 by 8 pixels is off by more than 3%. A block that is darker than a
twentieth of the picture's mean counts as that bright. Mitsuba's pictures are kept in build/bench/mitsuba-blocks.
"""
import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np
from mitsuba_cases import HEIGHT, WIDTH, cases, pictures, write_meshes

mi.set_variant("scalar_rgb")
SAMPLES = int(os.environ.get("SAMPLES", 4096))
BLOCK, LIMIT = 8, 0.03
FOLDER = Path(__file__).resolve().parents[1] / "build/bench/mitsuba-blocks"


def blocks(picture: Any) -> Any:
    return np.array(picture)[..., :3].reshape(HEIGHT // BLOCK, BLOCK, WIDTH // BLOCK, BLOCK, 3).mean((1, 3))


def reference(file: Path) -> Any:
    kept = file.with_suffix(f".{hashlib.sha256(file.read_bytes()).hexdigest()[:12]}-{SAMPLES}.npy")
    if not kept.exists():
        np.save(kept, np.array(mi.render(mi.load_file(str(file)), spp=SAMPLES)))
    return np.load(kept)


def main() -> None:
    raydial, wanted = sys.argv[1], sys.argv[2:]
    FOLDER.mkdir(parents=True, exist_ok=True)
    write_meshes(FOLDER)
    for name, pixels in pictures().items():
        mi.Bitmap(pixels).write(str(FOLDER / name))
    worst = {}
    print("| Case | Mean error | Worst block |\n|---|---|---|")
    for name, text in cases().items():
        if wanted and name not in wanted:
            continue
        file, own = FOLDER / f"{name}.xml", FOLDER / f"{name}.out.exr"
        file.write_text(text)
        subprocess.run([raydial, "render", file, "-o", own, "--samples", str(SAMPLES), "--strict"], check=True,
                       stdout=subprocess.DEVNULL)
        right = blocks(reference(file))
        errors = abs(blocks(mi.Bitmap(str(own))) - right) / np.maximum(right, right.mean() / 20)
        worst[name] = errors.max()
        print(f"| {name} | {errors.mean():.2%} | {errors.max():.2%} |", flush=True)
    failed = [name for name, error in worst.items() if not error <= LIMIT]
    print(f"{len(worst) - len(failed)} of {len(worst)} are within {LIMIT:.0%} in every block; "
          f"the worst is {max(worst.values()):.2%}")
    sys.exit(f"not: {' '.join(failed)}" if failed else None)


if __name__ == "__main__":
    main()
