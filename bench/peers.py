#!/usr/bin/python3
"""Today's Cycles, Mitsuba 3 and F3D, as their makers publish them on PyPI. Run alone, it prints their Python's path.

They are installed into build/peers on first use, which needs micromamba. Delete that folder to race newer ones. The
scripts that run in their Python are in in_peers. Each takes a job as JSON, and writes its answer as JSON.
"""
import functools
import json
import statistics
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PREFIX = (HERE.parent / "build/peers").resolve()
FROM_MAKERS = ["bpy", "mitsuba", "f3d"]
# Each bpy is for one Python. Mitsuba's code makes Debian's LLVM abort, and F3D should have today's software OpenGL.
FROM_CONDA = ["python=3.13", "pip", "libllvm20", "mesa-llvmpipe", "libegl", "libgl", "libopengl"]
PATH_TRACERS = ["cycles", "mitsuba"]


@functools.cache
def python() -> Path:
    program, mark = PREFIX / "bin/python", PREFIX / ".complete"
    if not mark.exists():
        install = functools.partial(subprocess.run, check=True, stdout=sys.stderr)
        install(["micromamba", "create", "-y", "-q", "-p", PREFIX, "--override-channels", "-c", "conda-forge",
                 *FROM_CONDA])
        install([program, "-m", "pip", "install", "-q", *FROM_MAKERS])
        mark.touch()
    return program


def versions() -> str:
    python()
    found = [folder.stem for name in FROM_MAKERS for folder in PREFIX.glob(f"lib/python3.13/*/{name}-*.dist-info")]
    found += [record.stem.rpartition("-")[0] for record in PREFIX.glob("conda-meta/mesa-llvmpipe-*.json")]
    return ", ".join(" ".join(name.rsplit("-", 1)) for name in found)


def run(script: str, job: dict[str, Any], folder: Path, before: Sequence[str] = (),
        variables: dict[str, str] | None = None) -> Any:
    """What the script answers. Its caches and its pictures go into the folder."""
    # Only the peer gets the variables, and not a program that comes before it.
    settings = [f"{name}={value}" for name, value in (variables or {}).items()]
    command = [*before, "env", *settings, str(python()), "-B", str(HERE / "in_peers" / script),
               json.dumps(job, default=str)]
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(folder),
                   "DRJIT_LIBLLVM_PATH": str(next(PREFIX.glob("lib/libLLVM.so.20*")))}
    done = subprocess.run(command, cwd=folder, env=environment, text=True, capture_output=True)
    if done.returncode:
        raise RuntimeError(f"{script} ended with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return json.loads((folder / "answer.json").read_text())


@dataclass
class View:
    """What a path tracer is to draw. A model stands in the open on a transparent background, and a room does not."""
    model: Path
    environment: Path | None
    eye: list[float]
    target: list[float]
    fov: float
    horizontal_fov: bool
    size: tuple[int, int]
    bounces: int
    room: bool = False
    clay: bool = False


def seconds_per_sample(peer: str, view: View, few: int, many: int, folder: Path) -> float:
    """Draws PEER-SAMPLES-0.png and PEER-SAMPLES-1.png, with two seeds, at both counts of samples.

    The time is the slope between the quicker of each pair, so that loading, compiling and saving do not count.
    """
    pictures = [{"samples": n, "seed": seed, "file": f"{peer}-{n}-{seed}.png"} for n in (few, many) for seed in (0, 1)]
    job = asdict(view) | {"pictures": pictures, "guided": peer == "guided-cycles"}
    seconds: list[float] = run("draw_mitsuba.py" if peer == "mitsuba" else "draw_cycles.py", job, folder)
    return (min(seconds[2:]) - min(seconds[:2])) / (many - few)


def start_table(*columns: str) -> None:
    print(f"{versions()}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)


def sum_up(label: str, ratios: dict[str, float]) -> None:
    least = min(ratios.values())
    mean = statistics.geometric_mean(ratios.values()) if least > 0 else 0
    each = ", ".join(f"{scene} {ratio:.1f}" for scene, ratio in ratios.items())
    print(f"{label}: geometric mean {mean:.1f}, least {least:.1f} ({each})")


def sum_up_each(ratios: dict[str, dict[str, float]]) -> None:
    """The ratios are by scene, and then by peer."""
    for peer in next(iter(ratios.values())):
        sum_up(peer, {scene: found[peer] for scene, found in ratios.items()})
    sum_up("the faster peer of each scene", {scene: min(found.values()) for scene, found in ratios.items()})


if __name__ == "__main__":
    print(versions(), file=sys.stderr)
    print(python())
