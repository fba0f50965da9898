"""The pictures of marking, of the student's loop and of the exercises."""
import os
import subprocess
from pathlib import Path

from PIL import Image

from desktop import open_window

SCENE = str(Path(__file__).resolve().parents[2] / "assets" / "exercises" / "room.rt")
NO_SHADOWS, MIRRORED = "render.shadows=false", "world.handedness=right"
# Each picture of the class is the scene with these settings.
HANDED_IN: list[list[str]] = [[], [NO_SHADOWS], [MIRRORED], ["rt.size=radius"], [NO_SHADOWS, MIRRORED], [],
                              [NO_SHADOWS]]


def draw(program: Path, file: Path, settings: list[str]) -> None:
    overrides = [word for setting in settings for word in ("--set", setting)]
    subprocess.run([str(program), "render", SCENE, "--size", "640x400", "--samples", "4", *overrides, "-o", str(file)],
                   check=True)


def report_page(program: Path, folder: Path) -> Image.Image:
    (folder / "class").mkdir()
    for number, settings in enumerate(HANDED_IN, 1):
        draw(program, folder / "class" / f"seat-{number}.png", settings)
    subprocess.run([str(program), "compare", SCENE, "class", "--report", "marks.html"], cwd=folder, check=True)
    subprocess.run(["wkhtmltoimage", "-q", "--width", "1280", "--height", "800", "marks.html", "marks.png"], cwd=folder,
                   env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}, check=True)
    return Image.open(folder / "marks.png")


def judged_picture(program: Path, folder: Path) -> Image.Image:
    draw(program, folder / "mine.bmp", [NO_SHADOWS, MIRRORED])
    with open_window(program, folder, SCENE, "mine.bmp", "--samples", "1") as window:
        window.place("Side by side")
        return window.screenshot()


def solved_exercise(program: Path, folder: Path) -> Image.Image:
    with open_window(program, folder, SCENE, "--samples", "1") as window:
        window.search("name the mistake")
        choices = [f"choice {number}" for number in range(1, 5)]
        while not window.find("That is it."):
            window.click(choices.pop())
        window.click("choice 1" if choices else "choice 2")  # A wrong one, for the third picture.
        return window.screenshot()
