#!/usr/bin/env python3
"""Time `raydial check` on files that grow in awkward ways: loading.py RAYDIAL"""
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]


def seconds(raydial: str, file: Path) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run([raydial, "check", file], capture_output=True, check=True)
        return time.perf_counter() - start

    return min(once() for _ in range(3))


def missing_textures(folder: Path, count: int) -> Path:
    (folder / f"{count}.mtl").write_text("".join(f"newmtl m{i}\nmap_Kd gone{i}.png\n" for i in range(count)))
    faces = "".join(f"usemtl m{i}\nf 1 2 3\n" for i in range(count))
    (file := folder / f"{count}.obj").write_text(f"mtllib {count}.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n{faces}")
    return file


def namesakes(folder: Path, count: int) -> Path:
    model = json.loads((ROOT / "tests/io/exports/gltf/repeated_name.gltf").read_text())
    mesh = model["meshes"][0]
    mesh["primitives"] = [{**mesh["primitives"][0], "material": i} for i in range(count)]
    model["materials"] = [{"name": "paint"}] * count
    (file := folder / f"{count}.gltf").write_text(json.dumps(model))
    return file


def triangles(raydial: str, folder: Path) -> tuple[Path, Path]:
    random.seed(1)
    corners = (" ".join(",".join(f"{random.uniform(-9, 9):.4f}" for _ in "xyz") for _ in "abc") for _ in range(200_000))
    file = folder / "a.rt"
    file.write_text("C 0,0,-30 0,0,1 70\n" + "".join(f"tr {three} 200,100,50\n" for three in corners))
    subprocess.run([raydial, "convert", file, "-o", folder / "a.toml"], capture_output=True, check=True)
    return file, folder / "a.toml"


def clouds(folder: Path, count: int) -> Path:
    (file := folder / f"{count}.xyz").write_text("".join(
        f"{665000 + i % 1000 / 100:.3f} {5648000 + i // 1000 / 100:.3f} {240 + i % 7 / 100:.3f} {i % 256} 90 40\n"
        for i in range(count)))
    return file


def foreign_scene(folder: Path, count: int, kind: str) -> Path:
    """So many shapes, each with a material of its own."""
    if kind == "pbrt":
        strip = " ".join(f"{i // 2} {i % 2} 0.125" for i in range(102))
        faces = " ".join(f"{i} {i + 1} {i + 2}" for i in range(100))
        text = 'WorldBegin\nLightSource "infinite"\n' + "".join(
            f'Material "diffuse" "rgb reflectance" [{i / count} 0.5 0.5] Translate 0 0 1\n'
            f'Shape "trianglemesh" "point3 P" [{strip}] "integer indices" [{faces}]\n' for i in range(count))
    else:
        text = '<scene version="3.0.0"><sensor type="perspective"/><emitter type="constant"/>' + "".join(
            f'<shape type="sphere"><point name="center" z="{i + 3}"/><bsdf type="plastic">'
            f'<rgb name="diffuse_reflectance" value="{i / count}"/></bsdf></shape>\n'
            for i in range(count)) + "</scene>"
    (file := folder / f"{count}.{kind}").write_text(text)
    return file


def main(raydial: str, folder: Path) -> None:
    for i in range(50_000):
        (folder / f"{i}.dat").touch()
    print("| Input | Seconds | Then |\n|---|---|---|")
    for label, files in {
        "10, then 100 missing textures, in a folder of 50,000 files": [missing_textures(folder, n) for n in (10, 100)],
        "1,000, then 10,000 materials of one name": [namesakes(folder, n) for n in (1000, 10_000)],
        "200,000 triangles as `.rt`, then converted to TOML": triangles(raydial, folder),
        "200,000, then 2,000,000 points as `.xyz`": [clouds(folder, n) for n in (200_000, 2_000_000)],
        "2,000, then 20,000 meshes of 100 triangles as `.pbrt`": [foreign_scene(folder, n, "pbrt")
                                                                  for n in (2000, 20_000)],
        "2,000, then 20,000 spheres as Mitsuba's `.xml`": [foreign_scene(folder, n, "xml") for n in (2000, 20_000)],
    }.items():
        print(f"| {label} |", *(f"{seconds(raydial, file):.2f} |" for file in files))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
