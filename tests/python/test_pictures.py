"""Rendering, explaining and comparing."""
import json
import mmap
import shutil
import unittest
from pathlib import Path

import numpy as np
import raydial
from support import ROOT, STUDENT_SCENE, InFolder, ball_scene


class Pictures(InFolder):
    def test_a_picture_is_the_programs_own(self) -> None:
        file = ROOT / "assets/welcome.toml"
        self.program("render", file, "--size", "48x30", "--samples", "2", "--set", "camera.yaw=10", "-o", "a.ppm")
        scene = raydial.load(file)
        raydial.render(scene, (8, 8), 1)
        scene.camera.yaw = 10
        picture = raydial.render(scene, size=(48, 30), samples=2)
        self.assertEqual((picture.shape, picture.dtype), ((30, 48, 3), np.uint8))
        self.assertEqual(picture.tobytes(), (self.folder / "a.ppm").read_bytes()[-picture.size:])
        np.testing.assert_array_equal(raydial.render(scene, (48, 30), 2, threads=1), picture)
        self.assertEqual(scene.render, raydial.load(file).render)

    def test_looks_and_views_make_a_set(self) -> None:
        scene = ball_scene()
        scene.looks = [raydial.Look(name="blue", set=["objects.0.color=0,0,1"]), raydial.Look(name="plain")]
        scene.views = [raydial.View(name="away", camera=raydial.Camera(position=(0, 0, 5), yaw=180))]
        self.assertEqual(raydial.render(scene, look="blue")[10, 15].tolist(), [0, 0, 255])
        self.assertEqual(raydial.render(scene, view="away").max(), 0)
        files = raydial.export(scene, self.folder / "out/{look}.ppm")
        self.assertEqual([Path(file).name for file in files], ["blue.ppm", "plain.ppm"])
        self.assertTrue(Path(files[1]).read_bytes().endswith(raydial.render(scene).tobytes()))
        raydial.save(scene, self.folder / "a.toml")
        self.assertEqual(raydial.load(self.folder / "a.toml").looks, scene.looks)

    def test_passes_are_arrays_by_name(self) -> None:
        channels = raydial.passes(ball_scene(), ["depth", "object"])
        self.assertEqual(sorted(channels), ["A", "B", "G", "R", "Z", "object.id", "part.id"])
        np.testing.assert_array_equal(channels["Z"], raydial.render(ball_scene(), output="depth"))

    def test_a_transparent_background_adds_alpha(self) -> None:
        scene = ball_scene()
        scene.world.background = "transparent"
        picture = raydial.render(scene)
        self.assertEqual((picture[10, 15].tolist(), picture[0, 0, 3]), ([255, 51, 0, 255], 0))
        self.assertEqual(raydial.render(scene, output="linear").shape, (21, 31, 4))

    def test_a_texture_is_read_again_once_its_file_has_changed(self) -> None:
        scene = ball_scene()
        scene.objects[0].color = (1, 1, 1)
        scene.materials["default"].texture = self.folder / "map.png"
        for color in ([255, 0, 0], [0, 255, 0], [0, 0, 255]):
            raydial.save(np.full((2, 2, 3), color, np.uint8), self.folder / "map.png")
            self.assertEqual(raydial.render(scene)[10, 15].tolist(), color)
        (self.folder / "map.png").unlink()
        self.assertEqual(raydial.render(scene)[10, 15].tolist(), color)

    def test_textures_that_are_no_longer_named_are_let_go(self) -> None:
        def megabytes() -> float:
            return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20

        scene = ball_scene()
        raydial.save(np.zeros((2048, 2048, 3), np.uint8), self.folder / "map.png")
        sizes = []
        for turn in range(10):
            scene.materials["default"].texture = shutil.copy(self.folder / "map.png", self.folder / f"{turn}.png")
            raydial.render(scene)
            sizes.append(megabytes())
        self.assertLess(sizes[-1] - sizes[1], 60)  # Each takes 21.

    def test_linear_light_is_not_clipped(self) -> None:
        scene = ball_scene()
        scene.lights[0].intensity = 5
        np.testing.assert_allclose(raydial.render(scene, output="linear")[10, 15], (5, 1, 0), rtol=1e-5)

    def test_depth_and_normals_are_those_of_a_ball_whatever_the_settings(self) -> None:
        scene = ball_scene()
        scene.world = raydial.World(sky=(1, 1, 1), floor="shadow")
        scene.render = raydial.RenderSettings(size=(31, 21), samples=9, denoise=True, exposure=2, indirect="path")
        scene.camera.aperture = 0.5
        depth, normals = raydial.render(scene, output="depth"), raydial.render(scene, output="normals")
        self.assertEqual((depth.shape, depth.dtype, normals.shape), ((21, 31), np.float32, (21, 31, 3)))

        down, right = (np.mgrid[-10:11, -15:16]) * np.tan(np.radians(30)) / 10.5
        rays = np.dstack([right, -down, -np.ones_like(right)])
        rays /= np.linalg.norm(rays, axis=2, keepdims=True)
        nearest = -5 * rays[..., 2]
        hits = nearest**2 > 24
        distances = nearest[hits] - np.sqrt(nearest[hits]**2 - 24)
        np.testing.assert_allclose(depth[hits], distances, rtol=1e-5)
        np.testing.assert_allclose(normals[hits], rays[hits] * distances[:, None] + (0, 0, 5), atol=1e-4)
        self.assertTrue(np.isposinf(depth[~hits]).all())
        self.assertFalse(normals[~hits].any())

    def test_explain_gives_the_programs_dictionary(self) -> None:
        file = self.write("a.rt", STUDENT_SCENE)
        wanted = json.loads(self.program("explain", file, "--size", "64x36", "--pixel", "18,18", "--json"))
        self.assertEqual(raydial.explain(raydial.load(file), (18, 18), (64, 36)), wanted)

    def test_compare_gives_the_programs_dictionary_and_knows_the_conventions(self) -> None:
        file = self.write("a.rt", STUDENT_SCENE)
        theirs = raydial.render(raydial.load(file, ["rt.cylinder_anchor=base"]), (320, 180), 1)
        raydial.save(theirs, self.folder / "theirs.png")
        wanted = json.loads(self.program("compare", file, "theirs.png", "--json"))
        self.assertEqual(wanted["best"]["settings"], ["rt.cylinder_anchor=base"])
        self.assertEqual((wanted["match"], wanted["correct"], wanted["result"]), (False, True, "convention"))
        for result in (raydial.compare(raydial.load(file), self.folder / "theirs.png"),
                       raydial.compare(raydial.load(file), np.asfortranarray(theirs))):
            self.assertEqual(result | {"search_ms": 0}, wanted | {"search_ms": 0})

    def test_an_array_with_a_see_through_margin_is_cropped_as_a_file_is(self) -> None:
        scene = raydial.load(self.write("a.rt", STUDENT_SCENE))
        shot = np.random.default_rng(1).integers(0, 99, (110, 180, 4), np.uint8)
        shot[10:100, 10:170] = np.dstack([raydial.render(scene, (160, 90), 1), np.full((90, 160), 255)])
        raydial.save(shot, self.folder / "shot.png")
        for result in (raydial.compare(scene, shot), raydial.compare(scene, self.folder / "shot.png")):
            self.assertEqual((result["crop"], result["matching_pixels"]), ([10, 10, 160, 90], 1))

    def test_floats_are_saved_as_exr(self) -> None:
        raydial.save(np.full((4, 8, 3), (3, 2, 0.5)), self.folder / "sky.exr")
        scene = ball_scene()
        scene.lights = [raydial.Light(type="environment", file=self.folder / "sky.exr")]
        scene.world.background = "environment"
        np.testing.assert_allclose(raydial.render(scene, output="linear")[0, 0], (3, 2, 0.5), rtol=0.01)

    def test_a_scene_saved_as_zip_brings_its_pictures(self) -> None:
        raydial.save(np.full((4, 8, 3), (3, 2, 0.5)), self.folder / "sky.exr")
        scene = ball_scene()
        scene.lights = [raydial.Light(type="environment", file=self.folder / "sky.exr")]
        before = raydial.render(scene)
        raydial.save(scene, self.folder / "sent.zip")
        (self.folder / "sky.exr").unlink()
        np.testing.assert_array_equal(raydial.render(raydial.load(self.folder / "sent.zip")), before)

    def test_bad_arguments_are_errors(self) -> None:
        scene = ball_scene()
        self.assertRaisesRegex(raydial.Error, "raydial.load", raydial.render, "a.rt")
        self.assertRaisesRegex(raydial.Error, "size must be from 1", raydial.render, scene, (0, 5))
        self.assertRaisesRegex(raydial.Error, "samples must be whole", raydial.render, scene, samples=1.5)
        self.assertRaisesRegex(raydial.Error, "did you mean 'normals'", raydial.render, scene, output="normal")
        self.assertRaisesRegex(raydial.Error, "31", raydial.explain, scene, (31, 0))
        self.assertRaisesRegex(raydial.Error, "uint8", raydial.compare, scene, np.zeros((4, 4, 3)))
        for shape in ((4,), (4, 4, 2), (0, 4, 3)):
            self.assertRaisesRegex(raydial.Error, "shape", raydial.compare, scene, np.zeros(shape, np.uint8))
        self.assertRaisesRegex(raydial.Error, "floats", raydial.save, raydial.render(scene), self.folder / "a.exr")
        self.assertRaisesRegex(raydial.Error, "no bounds", raydial.bounds, raydial.Scene())


if __name__ == "__main__":
    unittest.main()
