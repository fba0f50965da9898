"""Loading, building, changing and saving scenes."""
import copy
import pickle
import re
import unittest
from typing import Any

import numpy as np
import raydial
from support import ROOT, STUDENT_SCENE, InFolder, ball_scene


class Keys(InFolder):
    def test_every_key_of_the_manual_is_an_attribute_that_takes_its_own_value(self) -> None:
        parts = (raydial.Scene(), raydial.World(), raydial.Camera(), raydial.RenderSettings(), raydial.Light(),
                 raydial.Material(), raydial.Mapping(), raydial.Object(), raydial.View(), raydial.Look())
        tables = [re.findall(r"^\| `([\w.]+)` \|", table, re.MULTILINE)
                  for table in self.program("keys").split("### ")[1:] if not table.startswith("`rt`")]
        self.assertGreater(sum(map(len, tables)), 130)
        for part, keys in zip(parts, tables, strict=True):
            for key in keys:
                group, _, name = key.rpartition(".")
                owner = getattr(part, group) if group else part
                value = getattr(owner, name)
                setattr(owner, name, value)
                self.assertEqual(getattr(owner, name), value, key)

    def test_a_preset_comes_first_and_replaces_all_else(self) -> None:
        material = raydial.Material(roughness=0.75, preset="gold", mappings={"texture": raydial.Mapping(scale=4)})
        self.assertEqual((material.model, material.metallic, material.roughness), ("pbr", 1, 0.75))
        material.preset = "oak"
        self.assertEqual(material, raydial.Material(preset="oak"))
        with self.assertRaisesRegex(raydial.Error, "did you mean 'gold'"):
            setattr(material, "preset", "golf")

    def test_each_kind_of_value_survives_a_file(self) -> None:
        scene = ball_scene()
        scene.description = "Æ test"
        scene.world.section.normal = np.array([0, 1, 0])
        scene.materials["m"] = raydial.Material(specular=0.5, model="pbr", texture=ROOT / "assets/textures/planks.png",
                                                mappings={"texture": raydial.Mapping(scale=4, filter="nearest")})
        scene.objects += [raydial.Object(shape="triangle", points=np.eye(3), rotation={"axis": (1, 0, 0), "angle": 9}),
                          raydial.Object(shape="box", scale=2, rotation={"quaternion": (0, 1, 0, 0)}, visible=False)]
        scene.views.append(raydial.View(name="top", time=2, camera=raydial.Camera(pitch=-90)))
        raydial.save(scene, self.folder / "a.toml")
        again = raydial.load(self.folder / "a.toml")
        for name in ("description", "world", "camera", "render", "lights", "materials", "objects", "views"):
            self.assertEqual(getattr(again, name), getattr(scene, name))
        self.assertEqual(again.materials["m"].specular, 0.5)
        self.assertEqual(again.materials["m"].mappings["texture"].scale, (4, 4))
        self.assertEqual(again.objects[1].rotation, {"axis": (1, 0, 0), "angle": 9})
        self.assertEqual(again.objects[2].scale, (2, 2, 2))
        self.assertEqual(raydial.Object(animation=0).animation, "0")
        self.assertIsInstance(again.render.samples, int)

    def test_yaw_does_what_the_setting_does_to_an_aimed_camera(self) -> None:
        file = self.write("a.toml", 'version = 1\nworld.up = "z"\ncamera = { position = [3,-4,5], look_at = [0,0,0] }')
        scene = raydial.load(file)
        self.assertAlmostEqual(scene.camera.pitch, -45)
        scene.camera.yaw = 30
        self.assertEqual(scene.camera, raydial.load(file, ["camera.yaw=30"]).camera)
        self.assertIsNone(scene.camera.look_at)

    def test_a_group_of_keys_is_set_and_removed(self) -> None:
        material = raydial.Material()
        self.assertFalse(material.checker)
        material.checker.size = 2
        self.assertEqual(material.checker, {"color": (0, 0, 0), "size": 2})
        self.assertEqual(raydial.Material(checker=material.checker), material)
        with self.assertRaises(raydial.Error):
            material.checker = {"color": (1, 1, 1), "size": -1}
        self.assertEqual(material.checker, {"color": (0, 0, 0), "size": 2})
        material.checker = None
        self.assertEqual(material, raydial.Material())

    def test_parts_are_shared_as_python_shares_them_and_copies_are_not(self) -> None:
        scene = ball_scene()
        ball = scene.objects[0]
        scene.objects[:0] = [raydial.Object(visible=False) for _ in range(1000)]
        other = copy.deepcopy(scene)
        self.assertEqual(other, scene)
        ball.color = (0, 0, 1)
        self.assertNotEqual(other, scene)
        self.assertEqual(raydial.render(scene)[10, 15].tolist(), [0, 0, 255])
        self.assertEqual(raydial.render(other)[10, 15].tolist(), [255, 51, 0])
        del scene
        self.assertEqual(repr(ball), "Object(color=(0.0, 0.0, 1.0))")

    def test_a_mesh_is_made_of_arrays_that_cannot_be_changed_in_vain(self) -> None:
        scene = ball_scene()
        points = np.array([[-1, -1, 2], [1, -1, 2], [1, 1, 2], [-1, 1, 2]])
        scene.objects = [raydial.Object(shape="mesh", mesh={"points": points, "faces": [[0, 1, 2], [0, 2, 3]]})]
        self.assertAlmostEqual(raydial.render(scene, output="depth")[10, 15], 3, places=5)
        self.assertEqual(raydial.bounds(scene), ((-1, -1, 2), (1, 1, 2)))
        mesh = scene.objects[0].mesh
        assert mesh is not None
        self.assertEqual(mesh["points"].tolist(), points.tolist())
        with self.assertRaises(ValueError):
            mesh["points"][0] = 0

    def test_a_file_that_is_set_is_read_when_it_is_needed(self) -> None:
        raydial.save(np.full((2, 2, 3), (0, 255, 0), np.uint8), self.folder / "green.png")
        scene = ball_scene()
        scene.materials["default"].texture = self.folder / "green.png"
        self.assertEqual(raydial.render(scene)[10, 15].tolist(), [0, 51, 0])
        scene.materials["default"].texture = "missing.png"
        with self.assertWarns(raydial.SceneWarning):
            self.assertEqual(raydial.render(scene)[10, 15].tolist(), [255, 51, 0])


class Faults(InFolder):
    def test_an_error_has_its_file_line_and_hint(self) -> None:
        file = self.write("a\udce9.rt", STUDENT_SCENE + "sp 0,0,0 1\npl 0,0,0\n")
        with self.assertRaises(raydial.Error) as caught:
            raydial.load(file)
        for error in (caught.exception, pickle.loads(pickle.dumps(caught.exception))):
            self.assertEqual((error.file, error.line, error.message), (str(file), 7, "'sp' lacks its colour"))
            self.assertEqual(error.hint[:33], "expected: sp centre diameter r,g,")
            self.assertIn(".rt:8: 'pl' lacks its normal", str(error))

    def test_a_warning_points_at_the_script_and_names_the_line(self) -> None:
        file = self.write("a.rt", STUDENT_SCENE + "py 1 2 3\n")
        with self.assertWarns(raydial.SceneWarning) as caught:
            raydial.load(file)
        self.assertEqual(caught.filename, __file__)
        self.assertEqual(getattr(caught.warning, "line"), 7)
        with self.assertRaisesRegex(raydial.Error, "unknown element"):
            raydial.load(file, strict=True)
        with self.assertWarnsRegex(raydial.SceneWarning, "cannot hold"):
            raydial.save(raydial.Scene(description="lost"), self.folder / "b.rt")

    def test_a_model_reads_the_folders_that_are_allowed(self) -> None:
        library, model = self.folder / "library", self.folder / "chair/a.obj"
        library.mkdir()
        model.parent.mkdir()
        (library / "wood.mtl").write_text("newmtl oak\n")
        model.write_text("mtllib ../library/wood.mtl\nusemtl oak\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        with self.assertWarnsRegex(raydial.SceneWarning, "outside the folders"):
            raydial.load(model)
        self.assertEqual(raydial.load(model, strict=True, allow=library).objects[0].allow, {str(library)})

    def test_a_bad_value_is_refused_when_it_is_set(self) -> None:
        cases: list[tuple[str, Any, type[Exception], str]] = [
            ("radios", 1, AttributeError, "did you mean 'radius'"),
            ("radius", -1, ValueError, "must be from"),
            ("radius", float("nan"), ValueError, "not nan"),
            ("radius", "2", TypeError, "takes a number, not '2'"),
            ("radius", True, TypeError, "takes a number"),
            ("radius", None, TypeError, "takes a number"),
            ("visible", 1, TypeError, "true or false"),
            ("color", (255, 0, 0), ValueError, "divide by 255"),
            ("position", (1, 2), TypeError, "three numbers"),
            ("shape", "sfere", ValueError, "did you mean 'sphere'"),
            ("hidden", "Door", TypeError, "a list of names"),
            ("mesh", {"points": [[0, 0]]}, ValueError, r"shape \(n, 3\)"),
            ("mesh", {"points": np.eye(3), "faces": [[0, 1, 3]]}, ValueError, "names point 3"),
            ("mesh", {"points": np.eye(3), "faces": [[0, 1, -1]]}, ValueError, "whole numbers"),
            ("mesh", {"point": np.eye(3)}, AttributeError, "did you mean 'points'")]
        for key, value, kind, words in cases:
            with self.subTest(key=key, value=value):
                thing = raydial.Object()
                with self.assertRaisesRegex(raydial.Error, words) as caught:
                    setattr(thing, key, value)
                self.assertIsInstance(caught.exception, kind)
                self.assertEqual(thing, raydial.Object())
                self.assertRaisesRegex(raydial.Error, words, raydial.Object, **{key: value})

    def test_a_bad_scene_is_refused_when_it_is_used_and_can_be_mended(self) -> None:
        scene: Any = ball_scene()
        before = raydial.render(scene)
        scene.objects[0].material = "defualt"
        self.assertRaisesRegex(raydial.Error, "did you mean 'default'", raydial.render, scene)
        scene.objects[0].material = ""
        scene.objects.append(raydial.Light())
        self.assertRaisesRegex(TypeError, "raydial.Object", raydial.render, scene)
        scene.objects.pop()
        self.assertRaisesRegex(TypeError, "raydial.Camera", setattr, scene, "camera", None)
        np.testing.assert_array_equal(raydial.render(scene), before)


if __name__ == "__main__":
    unittest.main()
