"""A script written against the Python package and the commands of 0.1.0. It must keep passing, so never edit it."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import raydial

SCENE = "A 0.2 255,255,255\nC 0,1,6 0,0,-1 60\nL 4,6,4 0.7\nsp 0,1,0 2 255,60,40\npl 0,0,0 0,1,0 200,200,200\n"
TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


def run(words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([os.environ["RAYDIAL_PROGRAM"], *words.split()], capture_output=True, text=True)


class Script(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        Path("a.rt").write_text(SCENE)
        Path("part.obj").write_text(TETRAHEDRON)

    def has(self, found: Any, fields: str) -> None:
        self.assertEqual(set(fields.split()) - set(found), set())

    def test_commands_and_their_exit_statuses(self) -> None:
        for words in ("a.rt --save --size 32x18", "convert a.rt -o a.toml", "convert a.toml -o b.rt", "keys",
                      "render a.toml -o a.png --size 32x18 --samples 2 --threads 1 --set camera.yaw=5",
                      "render a.rt -o a.exr --size 32x18 --region 0,0,8,8", "check a.toml b.rt",
                      "render a.rt -o f/####.jpg --size 8x8 --turntable 1 --frames 1-3x2 --skip-existing",
                      "compare a.rt a.bmp -o diff.png", "--version"):
            self.assertEqual(run(words).returncode, 0, words)
        self.assertEqual(sorted(os.listdir("f")), ["0001.jpg", "0003.jpg"])
        self.assertEqual(run("check missing.rt").returncode, 1)
        self.assertEqual(run("check --strict a.rt").returncode, 0)
        self.assertEqual(run("render a.rt").returncode, 2)

    def test_json_fields(self) -> None:
        check = json.loads(run("check part.obj --measure --json").stdout)
        self.has(check, "ok errors warnings objects lights triangles points materials textures bounds size unit "
                        "closed open_edges volume parts animations files")
        self.assertAlmostEqual(check["volume"], 1)
        self.has(json.loads(run("check missing.rt --json").stdout)["errors"][0], "file line message hint")
        ray = json.loads(run("explain a.rt --size 33x33 --pixel 16,16 --json").stdout)
        self.has(ray, "origin direction color hit levels")
        self.has(ray["hit"], "object line distance point normal base emission ambient indirect environment model "
                             "values texels lookups lights bounce reflected refracted")
        self.has(ray["hit"]["lights"][0], "name n_dot_l blocked_by diffuse specular direction highlight_cosine "
                                          "falloff cone terms")
        run("a.rt --save --size 32x18")
        self.has(json.loads(run("compare a.rt a.bmp --json").stdout),
                 "match matching_pixels verdict findings best faults differences crop search_ms")
        self.has(json.loads(run("bench a.rt --size 32x18 --repeat 1 --json").stdout),
                 "frame_ms material_ms light_ms load_ms build_ms simd threads")

    def test_python_names(self) -> None:
        scene = raydial.Scene(world=raydial.World(sky=(0, 0, 1)), camera=raydial.Camera(position=(0, 0, 5)),
                              render=raydial.RenderSettings(transfer="linear"), views=[raydial.View(name="front")])
        scene.lights.append(raydial.Light(type="ambient"))
        scene.materials["red"] = raydial.Material(color=(1, 0.2, 0))
        scene.materials["red"].mappings["texture"] = raydial.Mapping(scale=4)
        scene.objects += [raydial.Object(shape="sphere", material="red")]
        picture = raydial.render(scene, (33, 33), 1, threads=1)
        self.assertEqual(picture[16, 16].tolist(), [255, 51, 0])
        self.assertAlmostEqual(raydial.render(scene, size=(33, 33), output="depth")[16, 16], 4, 4)
        self.assertAlmostEqual(raydial.explain(scene, (16, 16), size=(33, 33))["hit"]["distance"], 4, 4)
        self.assertTrue(raydial.compare(scene, picture)["match"])
        self.assertEqual(raydial.bounds(scene)[1], (1, 1, 1))
        raydial.save(picture, "a.png")
        raydial.save(scene, "a.toml")
        self.assertEqual(raydial.load("a.toml", ["camera.fov=30"], strict=True).camera.fov, 30)
        self.assertTrue(issubclass(raydial.SceneWarning, Warning))
        with self.assertRaises(raydial.Error) as caught:
            raydial.load("missing.toml")
        self.has(dir(caught.exception), "message file line hint")


if __name__ == "__main__":
    unittest.main()
