"""What becomes of a picture on its way from a student's window to a file."""
import io
from random import Random
from typing import Any

from PIL import Image, ImageDraw

from rt_file import Levels

Picture = Any  # Pillow has no stubs in Debian.

KINDS = ["plain", "cropped", "window", "scaled", "jpeg", "mixed"]


def cropped(picture: Picture, dice: Random) -> Picture:
    """As a rectangle that was dragged by hand within the window: up to 15% is lost on each side."""
    left, top, right, bottom = (round(dice.uniform(0, 0.15) * side) for side in picture.size * 2)
    return picture.crop((left, top, picture.width - right, picture.height - bottom))


def in_window(picture: Picture, dice: Random) -> Picture:
    """With a title bar, and perhaps a border and a strip of desktop."""
    bar, border = dice.choice([22, 28, 37]), dice.choice([0, 0, 1, 2])
    left, top, right, bottom = [dice.randint(2, 40) for _ in range(4)] if dice.random() < 0.5 else [0] * 4
    width, height = picture.width + 2 * border, picture.height + bar + border
    size = (left + width + right, top + height + bottom)
    desktop = Image.composite(Image.new("RGB", size, (94, 39, 80)), Image.new("RGB", size, (30, 80, 130)),
                              Image.linear_gradient("L").resize(size))
    pen = ImageDraw.Draw(desktop)
    frame, ink = dice.choice([("#e4e4e4", "#333333"), ("#2c2c2c", "#dddddd")])
    pen.rectangle((left, top, left + width - 1, top + height - 1), frame)
    pen.text((left + width // 2 - 18, top + bar // 2 - 5), "miniRT", ink)
    for place, color in enumerate(["#ff5f57", "#febc2e", "#28c840"]):
        x, y = left + 8 + 20 * place, top + bar // 2 - 6
        pen.ellipse((x, y, x + 12, y + 12), color)
    desktop.paste(picture, (left + border, top + bar))
    return desktop


def scaled(picture: Picture, dice: Random) -> Picture:
    factor = dice.choice([0.67, 0.8, 1.25, 1.5, 2])
    method = dice.choice([Image.BILINEAR, Image.BICUBIC, Image.LANCZOS])
    return picture.resize((round(picture.width * factor), round(picture.height * factor)), method)


def screenshot(levels: Levels, kind: str, dice: Random) -> tuple[bytes, str]:
    """A file's contents and suffix. A mixed one is cropped or in a window, and then scaled and saved as JPEG."""
    picture = Image.fromarray(levels)
    steps = {"cropped": [cropped], "window": [in_window], "scaled": [scaled],
             "mixed": [dice.choice([cropped, in_window]), scaled]}
    for step in steps.get(kind, []):
        picture = step(picture, dice)
    file = io.BytesIO()
    is_lossy = kind in ("jpeg", "mixed")
    picture.save(file, "JPEG" if is_lossy else "PNG", quality=dice.choice([75, 85, 92]))
    return file.getvalue(), ".jpg" if is_lossy else ".png"
