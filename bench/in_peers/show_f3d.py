"""F3D opens a model, writes its picture, and then turns it. The answer is the seconds to that file, and of a frame.

The clock starts after Python has, and before F3D's libraries are loaded. OpenGL need not finish a frame until it is
read, so the last one is read, and the time of reading is taken off.
"""
import importlib
import time

from job import answer, job

start = time.perf_counter()
f3d = importlib.import_module("f3d")
engine = f3d.Engine.create_glx(True) if job["backend"] == "glx" else f3d.Engine.create_egl()
engine.options["render.effect.ambient_occlusion"] = job["occlusion"]
window = engine.window
window.size = job["size"]
engine.scene.add(job["model"])
window.render_to_image().save("f3d.png")
first = time.perf_counter() - start


def turn(frames: int) -> float:
    begun = time.perf_counter()
    for _ in range(frames):
        window.camera.azimuth(1)
        window.render()
    window.render_to_image()
    return time.perf_counter() - begun


reading = turn(0)
answer([first, (turn(job["frames"]) - reading) / job["frames"]])
