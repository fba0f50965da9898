"""Drives the real window under Xvfb with xdotool, and finds things by the names in its file of landmarks."""
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

Place = tuple[int, int]


def wait_until(condition: Callable[[], object], what: str, seconds: float = 600) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.05)


class Window:
    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self.folder = folder
        self.environment = environment

    def lines(self) -> list[str]:
        file = self.folder / "landmarks"
        return file.read_text().splitlines() if file.exists() else [""]

    def find(self, path: str) -> list[float] | None:
        """Left, top, width and height of the topmost whose name ends in the path's last step, and has the others."""
        wanted = path.split("/")
        for line in reversed(self.lines()[1:]):
            *box, name = line.split(" ", 4)
            steps = iter(name.split("/"))
            if name.split("/")[-1] == wanted[-1] and all(step in steps for step in wanted):
                return [float(number) for number in box]
        return None

    def place(self, path: str, across: float = 0.5, down: float = 0.5) -> Place:
        wait_until(lambda: self.find(path), path, 60)
        left, top, width, height = self.find(path) or []
        return round(left + across * width), round(top + down * height)

    def act(self, *words: object) -> None:
        """Returns once the window has drawn the result. It tells which key was last released, so two keys follow."""
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True)
        for key, code in (("F7", 0x40000040), ("F8", 0x40000041)):
            subprocess.run(["xdotool", "key", key], env=self.environment, check=True)
            wait_until(lambda: self.lines()[0] == f"{code} 1", "the window", 60)

    def click(self, *paths: str) -> None:
        for path in paths:
            self.act("mousemove", *self.place(path))
            self.act("click", 1)

    def drag(self, start: Place, end: Place) -> None:
        self.act("mousemove", *start)
        self.act("mousedown", 1)
        self.act("mousemove", (start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
        self.act("mousemove", *end)
        self.act("mouseup", 1)

    def orbit(self, right: int, down: int = 0) -> None:
        x, y = self.place("picture", 0.5, 0.08)
        self.drag((x - right // 2, y + 40), (x - right // 2 + right, y + 40 + down))

    def step_back(self, notches: int) -> None:
        self.act("mousemove", *self.place("picture"), "click", "--repeat", notches, 5)

    def type(self, words: str) -> None:
        self.act("type", "--", words)

    def fill(self, path: str, words: str) -> None:
        self.click(path)
        self.act("key", "ctrl+a")
        self.type(words)
        self.act("key", "Return")

    def search(self, words: str) -> None:
        self.act("key", "ctrl+k")
        self.type(words)
        self.act("key", "Return")

    def is_finished(self) -> bool:
        """Whether the picture has all its samples, and each thumbnail in sight is there."""
        names = [line.split(" ", 4)[4] for line in self.lines()[1:]]
        is_sharp = any(re.fullmatch(r"status/\d+ samples?", name) for name in names)
        return is_sharp and not any(name.endswith(" is coming") for name in names)

    def screenshot(self) -> Image.Image:
        self.act("mousemove", 1279, 719)
        wait_until(lambda: self.is_finished() and not self.find("notice"), "the picture")
        grab = ["ffmpeg", "-v", "error", "-f", "x11grab", "-draw_mouse", "0", "-i", self.environment["DISPLAY"],
                "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
        return Image.frombytes("RGB", (1280, 720), subprocess.run(grab, capture_output=True, check=True).stdout)


@contextmanager
def running(command: list[str], folder: Path, environment: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def open_window(program: Path, folder: Path, *arguments: str) -> Iterator[Window]:
    """It has a display of its own, and sees none of the user's state or materials."""
    server_command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with running(server_command, folder, dict(os.environ)) as server:
        assert server.stdout is not None
        number = server.stdout.readline().decode().strip()
        own = str(folder / f"home-{time.monotonic_ns()}")
        environment = {**os.environ, "DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11", "RAYDIAL_SCALE": "1",
                       "RAYDIAL_LANDMARKS": "landmarks", "XDG_STATE_HOME": own, "XDG_DATA_HOME": own}
        (folder / "landmarks").unlink(missing_ok=True)
        with running([str(program), *arguments], folder, environment):
            window = Window(folder, environment)
            window.act("mousemove", *window.place("status"), "search", "--name", "Raydial$", "windowfocus", "--sync")
            wait_until(lambda: any(" sample" in line for line in window.lines()), "the first picture")
            yield window
