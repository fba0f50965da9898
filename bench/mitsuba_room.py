"""Run by race_rooms.py: Mitsuba's LLVM path tracer draws a room once to compile, then with two seeds.

Mitsuba reads no glTF, so this reads what the rooms use of it: meshes in world space, and a few kinds of material.
"""
import json
import struct
import sys
import time
from pathlib import Path
from typing import Any

import drjit
import mitsuba as mi
import numpy as np

mi.set_variant("llvm_ad_rgb")
job = json.loads(sys.argv[-1])
room, folder = Path(job["room"]), Path(job["folder"])
raw = (room / "scene.glb").read_bytes()
json_length = struct.unpack_from("<I", raw, 12)[0]
model = json.loads(raw[20:20 + json_length])


def view(index: int) -> bytes:
    own = model["bufferViews"][index]
    start = 28 + json_length + own.get("byteOffset", 0)
    return raw[start:start + own["byteLength"]]


def numbers(index: int) -> Any:
    accessor = model["accessors"][index]
    kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
    width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3}[accessor["type"]]
    return np.frombuffer(view(accessor["bufferView"]), kind, accessor["count"] * width, accessor.get("byteOffset", 0))


def bsdf_of(material: dict[str, Any]) -> dict[str, Any]:
    pbr, extensions = material["pbrMetallicRoughness"], material.get("extensions", {})
    if "KHR_materials_transmission" in extensions:
        return {"type": "dielectric", "int_ior": extensions["KHR_materials_ior"]["ior"]}
    color, picture = {"type": "rgb", "value": pbr["baseColorFactor"][:3]}, None
    if "baseColorTexture" in pbr:
        source = model["textures"][pbr["baseColorTexture"]["index"]]["source"]
        file = folder / f"texture-{source}"
        file.write_bytes(view(model["images"][source]["bufferView"]))
        picture = mi.Bitmap(str(file))
        color = {"type": "bitmap", "bitmap": picture}
    inner: dict[str, Any]
    if "KHR_materials_specular" in extensions:
        inner = {"type": "diffuse", "reflectance": color}
    else:
        inner = {"type": "principled", "base_color": color, "metallic": float(pbr["metallicFactor"]),
                 "roughness": float(pbr["roughnessFactor"])}
    bsdf = {"type": "twosided", "inner": inner}
    if material.get("alphaMode") != "MASK" or picture is None or not picture.has_alpha():
        return bsdf
    alpha = mi.Bitmap((np.array(picture)[..., -1] > 127).astype(np.float32))
    return {"type": "mask", "opacity": {"type": "bitmap", "bitmap": alpha, "raw": True}, "inner": bsdf}


def mesh_of(primitive: dict[str, Any]) -> Any:
    material, attributes = model["materials"][primitive["material"]], primitive["attributes"]
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict(bsdf_of(material))
    if "emissiveFactor" in material:
        strength = material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"]
        radiance = {"type": "rgb", "value": [strength * share for share in material["emissiveFactor"]]}
        properties["emitter"] = mi.load_dict({"type": "area", "radiance": radiance})
    points, faces = numbers(attributes["POSITION"]), numbers(primitive["indices"])
    mesh = mi.Mesh("mesh", len(points) // 3, len(faces) // 3, props=properties,
                   has_vertex_normals="NORMAL" in attributes, has_vertex_texcoords="TEXCOORD_0" in attributes)
    values = mi.traverse(mesh)
    values["vertex_positions"], values["faces"] = points, faces.astype(np.uint32)
    if "TEXCOORD_0" in attributes:
        values["vertex_texcoords"] = numbers(attributes["TEXCOORD_0"])
    values.update()
    if "NORMAL" in attributes:  # Moving the points has made new ones.
        values["vertex_normals"] = numbers(attributes["NORMAL"])
        values.update()
    return mesh


camera, render = job["scene"]["camera"], job["scene"]["render"]
description = {
    "type": "scene",
    "integrator": {"type": "path", "max_depth": render["bounces"] + 1},
    "sensor": {"type": "perspective", "fov": camera["fov"],
               "fov_axis": "x" if camera.get("fov_axis") == "horizontal" else "y",
               "to_world": mi.ScalarTransform4f().look_at(camera["position"], camera["look_at"], [0, 1, 0]),
               "sampler": {"type": "multijitter"},
               "film": {"type": "hdrfilm", "width": render["size"][0], "height": render["size"][1],
                        "rfilter": {"type": "box"}}}}
for number, primitive in enumerate(each for mesh in model["meshes"] for each in mesh["primitives"]):
    description[f"mesh{number}"] = mesh_of(primitive)
if (room / "sky.hdr").exists():
    description["sky"] = {"type": "envmap", "filename": str(room / "sky.hdr"),
                          "to_world": mi.ScalarTransform4f().rotate([0, 1, 0], 90)}
scene = mi.load_dict(description)
for seed in range(3):
    start = time.perf_counter()
    image = mi.render(scene, seed=seed, spp=job["samples"])
    drjit.eval(image)
    drjit.sync_thread()
    print("seconds", time.perf_counter() - start)
    mi.util.write_bitmap(str(folder / f"peer-{seed}.png"), image, write_async=False)
