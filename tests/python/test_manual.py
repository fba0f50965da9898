"""The scripts of docs/reference/python.md, and the type stubs."""
import re
import sys
import unittest

import numpy as np
from support import ROOT, InFolder

EXAMPLES = ROOT / "docs/examples"
SCRIPTS = re.findall(r"```python\n(.*?)```", (ROOT / "docs/reference/python.md").read_text(), re.DOTALL)


class Manual(InFolder):
    def test_its_links_lead_somewhere(self) -> None:
        self.python(ROOT / "tools/check_links.py")

    def test_the_first_script_draws_a_ball(self) -> None:
        self.assertIn("sphere-1", self.python("-c", SCRIPTS[0]))
        self.assertTrue((self.folder / "ball.png").is_file())

    def test_a_model_is_rendered_from_100_sides(self) -> None:
        model = self.write("a.obj", "v 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n")
        self.python(EXAMPLES / "sides.py", model, "out")
        self.assertEqual(len(list(self.folder.glob("out/*.png"))), 100)
        for side in range(100):
            with np.load(self.folder / f"out/{side:03}.npz") as arrays:
                depth, normals = arrays["depth"], arrays["normals"]
            hits = np.isfinite(depth)
            self.assertTrue(hits[128, 128] and not hits[[0, -1]].any() and not hits[:, [0, -1]].any(), side)
            self.assertLessEqual(np.abs(depth[hits] - 3 * np.sqrt(3)).max(), np.sqrt(3))
            np.testing.assert_allclose(np.abs(normals[hits]), np.sqrt(1 / 3), atol=1e-4)


class Stubs(InFolder):
    def test_they_are_up_to_date(self) -> None:
        self.python(ROOT / "tools/python_stubs.py")

    def test_mypy_passes_the_manual_and_catches_slips(self) -> None:
        slips = ["scene.camera.yow = 3", 'scene.render.indirect = "paht"', 'scene.objects[0].radius = "2"',
                 "scene.lights.append(raydial.Object())", "raydial.Material(colour=(1, 1, 1))"]
        self.write("script.py", "\n".join([SCRIPTS[0], *slips]))
        report = self.run_here(sys.executable, "-m", "mypy", "--strict", "script.py")
        first = SCRIPTS[0].count("\n") + 2
        self.assertEqual(re.findall(r"^(.*): error", report.stdout, re.MULTILINE),
                         [f"script.py:{first + i}" for i in range(len(slips))], report.stdout + report.stderr)


if __name__ == "__main__":
    unittest.main()
