"""What the Python tests share."""
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import raydial

ROOT = Path(__file__).resolve().parents[2]
STUDENT_SCENE = """A 0.2 255,255,255
C 1,4,-9 0,-0.28,0.96 70
L -3,6,-4 0.7 255,255,255
sp -2,1,0 2 255,60,40
cy 2,1,0 0,1,0 1.5 2 40,90,255
pl 0,0,0 0,1,0 200,200,200
"""


def ball_scene() -> raydial.Scene:
    """A ball of radius 1, which the camera sees from 5 along z. With only white ambient light, it shows its colour."""
    return raydial.Scene(camera=raydial.Camera(position=(0, 0, 5)),
                         render=raydial.RenderSettings(size=(31, 21), samples=1, transfer="linear"),
                         lights=[raydial.Light(type="ambient")], objects=[raydial.Object(color=(1, 0.2, 0))])


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def run_here(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.folder, text=True, capture_output=True, timeout=600)

    def program(self, *arguments: str | Path) -> str:
        """What the raydial program prints."""
        return self.run_here(os.environ["RAYDIAL_PROGRAM"], *arguments).stdout

    def python(self, *arguments: str | Path) -> str:
        result = self.run_here(sys.executable, "-B", *arguments)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout
