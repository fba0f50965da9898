"""Mitsuba's path tracer, compiled by LLVM, draws the pictures of a View. The answer is the seconds of each."""
import functools
import time
from pathlib import Path
from typing import Any

import drjit
import mitsuba as mi
import numpy as np
from gltf import Gltf, Json, radiance
from job import answer, job
from mitsuba_materials import bsdf_of

mi.set_variant("llvm_ad_rgb")
model = Gltf(Path(job["model"]))
CLAY = {"type": "twosided", "inner": {"type": "diffuse", "reflectance": 0.8}}


@functools.cache
def loaded_bsdf(material: int) -> Any:
    return mi.load_dict(CLAY if job["clay"] else bsdf_of(model, model.json["materials"][material]))


def mesh_of(primitive: Json, matrix: Any) -> Any:
    properties = mi.Properties()
    properties["bsdf"] = loaded_bsdf(primitive["material"])
    if glow := radiance(model.json["materials"][primitive["material"]]):
        properties["emitter"] = mi.load_dict({"type": "area", "radiance": {"type": "rgb", "value": glow}})
    attributes = primitive["attributes"]
    points = model.rows(attributes["POSITION"]) @ matrix[:3, :3].T + matrix[:3, 3]
    faces = model.rows(primitive["indices"]).astype(np.uint32).ravel()
    mesh = mi.Mesh("mesh", len(points), len(faces) // 3, props=properties,
                   has_vertex_normals="NORMAL" in attributes, has_vertex_texcoords="TEXCOORD_0" in attributes)
    values = mi.traverse(mesh)
    values["vertex_positions"], values["faces"] = points.astype(np.float32).ravel(), faces
    if "TEXCOORD_0" in attributes:
        values["vertex_texcoords"] = model.rows(attributes["TEXCOORD_0"]).ravel()
    values.update()
    if "NORMAL" in attributes:  # Moving the points has made new ones.
        normals = model.rows(attributes["NORMAL"]) @ np.linalg.inv(matrix[:3, :3])
        values["vertex_normals"] = (normals / np.linalg.norm(normals, axis=1, keepdims=True)).astype(np.float32).ravel()
        values.update()
    return mesh


def save(image: Any, file: str) -> None:
    pixels = np.array(image)
    if not job["room"]:  # A PNG's colours are not multiplied by its alpha.
        pixels[..., :3] /= np.maximum(pixels[..., 3:], 1e-6)
    bitmap = mi.Bitmap(pixels)
    bitmap.set_premultiplied_alpha(False)
    bitmap.convert(component_format=mi.Struct.Type.UInt8, srgb_gamma=True).write(file)


description = {
    "type": "scene",
    "integrator": {"type": "path", "max_depth": job["bounces"] + 1, "hide_emitters": not job["room"]},
    "sensor": {"type": "perspective", "fov": job["fov"], "fov_axis": "x" if job["horizontal_fov"] else "y",
               "near_clip": 1e-4, "to_world": mi.ScalarTransform4f().look_at(job["eye"], job["target"], [0, 1, 0]),
               "sampler": {"type": "ldsampler"},  # A little cheaper than multijitter. It takes only powers of four.
               "film": {"type": "hdrfilm", "width": job["size"][0], "height": job["size"][1],
                        "pixel_format": "rgb" if job["room"] else "rgba", "rfilter": {"type": "box"}}}}
for number, placed in enumerate(model.primitives()):
    description[f"mesh{number}"] = mesh_of(*placed)
if job["clay"]:
    description["sky"] = {"type": "constant"}
elif job["environment"]:
    description["sky"] = {"type": "envmap", "filename": job["environment"],
                          "to_world": mi.ScalarTransform4f().rotate([0, 1, 0], 90)}
scene = mi.load_dict(description)

seconds = []
for picture in job["pictures"]:
    start = time.perf_counter()
    image = mi.render(scene, seed=picture["seed"], spp=picture["samples"])
    drjit.eval(image)
    drjit.sync_thread()
    seconds.append(time.perf_counter() - start)
    save(image, picture["file"])
answer(seconds)
