#!/usr/bin/env python3
"""pictures.py RAYDIAL [NAME ...]: remakes the manual's screenshots, and the results of its jobs.

Most are made in the real window. It needs Xvfb, xdotool, ffmpeg, wkhtmltoimage, numpy and Pillow."""
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy
from PIL import Image, ImageDraw, ImageFont, ImageOps

import classroom
from desktop import Window, open_window, wait_until
from models import write_impeller, write_kettle, write_pulley

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "assets" / "examples"
ROOM = str(EXAMPLES / "00-sunlit-room.toml")
MOST_BYTES = 150_000
DRAFT = ["--samples", "1", "--set", "render.denoise=false"]  # The export dialog then asks for more.
# What stands in for a photograph.
TABLE = """
[materials.top]
model = "pbr"
roughness = 0.5
texture = {{ file = {planks}, projection = "box", size = 0.5 }}

[materials.lemon]
model = "pbr"
color = [0.85, 0.6, 0.03]
roughness = 0.35

[[objects]]
shape = "box"
position = [0, -0.02, 0]
size = [30, 0.04, 30]
material = "top"

[[objects]]
position = [-0.2, 0.027, 0.06]
radius = 0.027
material = "lemon"

[[objects]]
position = [0.07, 0.027, -0.24]
radius = 0.027
material = "lemon"
""".format(planks=json.dumps(str(EXAMPLES.parent / "textures" / "planks.png"), ensure_ascii=False))


def as_settings(*settings: str) -> list[str]:
    return [word for setting in settings for word in ("--set", setting)]


def save(picture: Image.Image, name: str) -> None:
    file = ROOT / "docs" / "images" / f"{name}.jpg"
    for quality in range(90, 50, -4):
        picture.convert("RGB").save(file, quality=quality, subsampling=0, optimize=True)
        if file.stat().st_size < MOST_BYTES:
            return


def sheet(pictures: Sequence[Image.Image], columns: int) -> Image.Image:
    gap = 4
    width, height = (side + gap for side in pictures[0].size)
    whole = Image.new("RGB", (columns * width - gap, len(pictures) // columns * height - gap), "white")
    for i, picture in enumerate(pictures):
        whole.paste(picture, (i % columns * width, i // columns * height))
    return whole


def export(window: Window, choices: Sequence[str], size: tuple[int, int], samples: int,
           names: Sequence[str]) -> list[Path]:
    """Takes the names that the dialog offers, which must be `names`."""
    window.click("panel/Export…", *(f"dialog/{choice}" for choice in choices))
    for field, number in (("Size/0", size[0]), ("Size/1", size[1]), ("Samples/0", samples)):
        window.fill(f"dialog/{field}", str(number))
    window.click("dialog/Export…", "dialog/Save")
    files = [window.folder / name for name in names]
    wait_until(lambda: all(file.exists() for file in files), "the export")
    return files


def keep_look(window: Window, name: str) -> None:
    window.click("New look")
    window.fill("Look/name", name)


def wear(window: Window, family: str, material: str) -> None:
    window.click("Family/list", f"Family/{family}", f"Library/{material}")


def materials(program: Path, folder: Path) -> None:
    listed = subprocess.run([program, "materials", "--json"], capture_output=True, check=True).stdout
    font = ImageFont.truetype("Inter-Medium.otf", 13)
    tiles = []
    for name in (preset["name"] for preset in json.loads(listed)["presets"]):
        settings = as_settings(f"materials.default.preset={name}", "orbit=0,8")
        subprocess.run([program, "render", "pulley.stl", "-o", f"{name}.png", "--size", "156x128", "--samples", "48",
                        *settings], cwd=folder, check=True)
        tile = ImageOps.expand(Image.open(folder / f"{name}.png").convert("RGB"), (0, 0, 0, 20), "white")
        ImageDraw.Draw(tile).text((tile.width / 2, tile.height - 2), name, "#202020", font, anchor="md")
        tiles.append(tile)
    save(sheet(tiles, 8), "materials")


def section(program: Path, folder: Path) -> None:
    with open_window(program, folder, "pulley.stl", "--samples", "12") as window:
        window.click("panel/Inspect")
        window.act("key", "y")
        window.click("Face the cut")
        window.act("key", "u")
        for across in (0.572, 0.644):  # The two sides of the hub's wall.
            window.act("mousemove", *window.place("picture", across, 0.35), "click", 1)
        window.orbit(-50, 30)
        status_top = window.place("status", 0, 0)[1]
        save(window.screenshot().crop((0, 0, 1280, status_top)), "section")


def colours(program: Path, folder: Path) -> None:
    looks = {"red": ("Paint", "Car paint"), "yellow": ("Paint", "Powder coat"), "green": ("Ceramic", "Celadon")}
    views = ["view", "view-2", "view-3", "view-4"]
    with open_window(program, folder, "kettle.obj", *DRAFT) as window:
        window.act("mousemove", *window.place("picture", 0.5, 0.6), "click", 1)
        for name, (family, material) in looks.items():
            wear(window, family, material)
            keep_look(window, name)
        window.click("panel/Camera")
        window.step_back(1)
        for right, down in ((100, -40), (130, 40), (300, 0), (260, 110)):
            window.orbit(right, down)
            window.click("Views/Save")
        names = [f"kettle-{look}-{view}.png" for look in looks for view in views]
        files = export(window, ["Look", "View", "Denoise/"], (280, 210), 16, names)
        save(sheet([Image.open(file) for file in files], len(views)), "job-colours")


def room(program: Path, folder: Path) -> None:
    hours = ["9", "13", "18"]
    with open_window(program, folder, ROOM, *DRAFT) as window:
        window.click("panel/Picture", "Automatic/", "panel/Lighting")
        window.fill("Day/0", "225")
        window.fill("North/0", "-30")
        for hour in hours:
            window.fill("Time/0", hour)
            keep_look(window, hour)
        names = [f"00-sunlit-room-{hour}.png" for hour in hours]
        files = export(window, ["This view", "Look", "Denoise/"], (420, 315), 32, names)
        save(sheet([Image.open(file) for file in files], len(hours)), "job-room")


def over(layer_file: Path, photograph: Image.Image) -> Image.Image:
    """What a compositor does with the EXR's premultiplied light."""
    read = ["ffmpeg", "-v", "error", "-i", str(layer_file), "-f", "rawvideo", "-pix_fmt", "gbrapf32le", "-"]
    planes = numpy.frombuffer(subprocess.run(read, capture_output=True, check=True).stdout, "<f4")
    green, blue, red, alpha = planes.reshape(4, photograph.height, photograph.width)
    behind = (numpy.asarray(photograph.convert("RGB")) / 255) ** 2.2
    light = numpy.dstack([red, green, blue]) + behind * (1 - alpha[..., None])
    return Image.fromarray((255 * light.clip(0, 1) ** (1 / 2.2)).round().astype(numpy.uint8))


def photograph(program: Path, folder: Path) -> None:
    size = (600, 400)
    shape = ["--size", "{}x{}".format(*size)]
    subprocess.run([program, "convert", "kettle.obj", "-o", "table.toml", *shape], cwd=folder, check=True)
    with open(folder / "table.toml", "a") as scene:
        scene.write(TABLE)
    settings = as_settings("objects.0.visible=false", "world.floor=none", "render.denoise=true", "render.samples=16")
    subprocess.run([program, "render", "table.toml", "-o", "table.png", *shape, *settings], cwd=folder, check=True)
    with open_window(program, folder, "kettle.obj", *DRAFT, *shape) as window:
        window.click("panel/Camera", "Show one behind…", "dialog/table.png", "dialog/Open")
        [file] = export(window, ["EXR", "Passes/", "Denoise/"], size, 24, ["kettle.exr"])
    table = Image.open(folder / "table.png")
    save(sheet([table, over(file, table)], 2), "job-photograph")


def studio(program: Path, folder: Path) -> None:
    settings = as_settings("objects.0.material=anodised-aluminium", "rig=soft", "world.floor=backdrop",
                           "render.denoise=true")
    with open_window(program, folder, "impeller.stl", "--samples", "16", *settings) as window:
        save(window.screenshot(), "studio")


def welcome(program: Path, folder: Path) -> None:
    with open_window(program, folder) as window:
        save(window.screenshot(), "window")
        window.act("key", "c", "ctrl+k")
        window.type("shad")
        save(window.screenshot().crop((0, 0, 1280, 440)), "search")
        window.act("key", "Escape")
        window.act("key", "l")
        time.sleep(5)  # The status line tells only of the sum.
        save(window.screenshot(), "terms")
        window.act("key", "l")
        window.act("mousemove", *window.place("picture", 0.42, 0.40), "keydown", "alt", "click", 1, "keyup", "alt")
        window.orbit(-70, 10)
        save(window.screenshot(), "explain")


def outside(program: Path, folder: Path) -> None:
    with open_window(program, folder, str(EXAMPLES / "15-from-outside.toml")) as window:
        window.act("key", "c", "o")
        window.click("Fill")
        window.act("key", *["Return"] * 3)
        time.sleep(2)  # The last ray grows.
        save(window.screenshot(), "outside")


def lessons(program: Path, folder: Path) -> None:
    with open_window(program, folder, "--samples", "1") as window:
        window.search("lesson 2")
        window.click("lesson/Clip")
        save(window.screenshot(), "lessons")
        window.search("lesson 3")
        stages = [window.screenshot()]
        window.search("lesson 4")
        stages.append(window.screenshot())
        window.search("lesson 5")
        window.click("lesson/Cost")
        time.sleep(5)  # The heat map is coarse at first.
        stages.append(window.screenshot())
        save(sheet([stage.crop((0, 24, 880, 696)).reduce(2) for stage in stages], len(stages)), "lessons-more")


def strip(program: Path, folder: Path) -> None:
    models = sorted(folder.iterdir())
    (folder / "things").mkdir()
    for model in models:
        shutil.move(model, folder / "things")
    shutil.copytree(EXAMPLES.parent / "textures", folder / "textures")
    for number, example in enumerate(sorted(EXAMPLES.glob("0[3-9]-*.toml"))):
        shutil.copy(example, folder / "things" / f"scene-{number + 1}.toml")
    with open_window(program, folder, "things", "--samples", "12") as window:
        window.act("key", "Next")
        save(window.screenshot(), "folder")


def teaching(program: Path, folder: Path) -> None:
    save(classroom.report_page(program, folder), "marks")
    save(classroom.judged_picture(program, folder), "compare")
    save(classroom.solved_exercise(program, folder), "exercise")


def books(program: Path, folder: Path) -> None:
    tiles = []
    for chapter in ("weekend/09-cover", "next-week/05-marble", "next-week/08-two-lights", "next-week/10-cornell-box"):
        scene = EXAMPLES.parent / "books" / f"{chapter}.toml"
        subprocess.run([program, "render", scene, "-o", "tile.png", "--size", "448x252", "--samples", "32",
                        *as_settings("render.denoise=true")], cwd=folder, check=True)
        tiles.append(Image.open(folder / "tile.png").convert("RGB"))
    save(sheet(tiles, 2), "books")


def steps(program: Path, folder: Path) -> None:
    with open_window(program, folder) as window:
        window.act("key", "c")
        window.act("mousemove", *window.place("picture", 0.42, 0.40), "keydown", "alt", "click", 1, "keyup", "alt")
        window.click("Hit steps")
        save(window.screenshot(), "explain-steps")


def main() -> None:
    makers = {maker.__name__: maker
              for maker in (materials, section, colours, room, photograph, studio, welcome, outside, strip, teaching,
                            lessons, books, steps)}
    if len(sys.argv) < 2 or not makers.keys() >= set(sys.argv[2:]):
        sys.exit(f"{__doc__}\nThe names are: {', '.join(makers)}")
    for name in sys.argv[2:] or makers:
        with tempfile.TemporaryDirectory() as folder:
            write_impeller(Path(folder, "impeller.stl"))
            write_kettle(Path(folder, "kettle.obj"))
            write_pulley(Path(folder, "pulley.stl"))
            makers[name](Path(sys.argv[1]).resolve(), Path(folder))


if __name__ == "__main__":
    main()
