"""The nearest of Mitsuba's BSDFs to each glTF material, and the cheapest where several would do.

Mitsuba's sheen has no colour of its own, its path tracer's glass absorbs nothing, and glowing textures are left out,
since they would take samples from the sky. Each of these leaves it less to do than the others have.
"""
import functools
import math
import tempfile
from typing import Any

import mitsuba as mi
import numpy as np
from gltf import Gltf, Json, extension, is_matte

RED, GREEN, BLUE, ALPHA = range(4)
RGB = slice(3)


@functools.cache
def texels(model: Gltf, texture: int, srgb: bool) -> Any:
    with tempfile.NamedTemporaryFile() as file:
        file.write(model.image(texture))
        file.flush()
        bitmap = mi.Bitmap(file.name)
    bitmap.set_srgb_gamma(srgb)
    return np.array(bitmap.convert(mi.Bitmap.PixelFormat.RGBA, mi.Struct.Type.Float32, False))


def texture_of(values: Any, reference: Json) -> Json:
    moved = reference.get("extensions", {}).get("KHR_texture_transform", {})
    to_uv = mi.ScalarTransform3f().translate(moved.get("offset", [0, 0])).rotate(
        -math.degrees(moved.get("rotation", 0))).scale(moved.get("scale", [1, 1]))
    return {"type": "bitmap", "bitmap": mi.Bitmap(np.ascontiguousarray(values, np.float32)), "raw": True,
            "to_uv": to_uv}


def bsdf_of(model: Gltf, material: Json) -> Json:
    def number(owner: Json, factor: str, default: float, texture: str, channel: int) -> Json | float:
        scale = float(owner.get(factor, default))
        if not scale or texture not in owner:
            return scale
        return texture_of(scale * texels(model, owner[texture]["index"], False)[..., channel], owner[texture])

    def blend(weight: Json | float, at_zero: Json, at_one: Json) -> Json:
        if weight in (0, 1):
            return at_one if weight else at_zero
        return {"type": "blendbsdf", "weight": weight, "a": at_zero, "b": at_one}

    pbr = material.get("pbrMetallicRoughness", {})
    tint, picture = pbr.get("baseColorFactor", [1.0] * 4)[RGB], pbr.get("baseColorTexture")
    color = {"type": "rgb", "value": tint}
    if picture:
        color = texture_of(texels(model, picture["index"], True)[..., RGB] * tint, picture)
    metallic = number(pbr, "metallicFactor", 1, "metallicRoughnessTexture", BLUE)
    roughness = number(pbr, "roughnessFactor", 1, "metallicRoughnessTexture", GREEN)
    through = number(extension(material, "transmission"), "transmissionFactor", 0, "transmissionTexture", RED)
    eta = float(extension(material, "ior").get("ior", 1.5))
    surface = {"type": "principled", "base_color": color, "metallic": metallic, "roughness": roughness, "eta": eta}

    if coat := extension(material, "clearcoat"):
        surface["clearcoat"] = number(coat, "clearcoatFactor", 0, "clearcoatTexture", RED)
        surface["clearcoat_gloss"] = 1.0 - coat.get("clearcoatRoughnessFactor", 0)
    if sheen := extension(material, "sheen"):
        surface |= {"sheen": float(max(sheen.get("sheenColorFactor", [0]))), "sheen_tint": 1.0}
    if is_matte(material):
        surface = {"type": "diffuse", "reflectance": color}

    bsdf: Json = {"type": "twosided", "inner": surface}
    if through and not extension(material, "volume").get("thicknessFactor"):
        thin = {"type": "principledthin", "base_color": color, "roughness": roughness, "spec_trans": through}
        bsdf = blend(metallic, thin, {"type": "twosided", "inner": surface | {"metallic": 1.0}})
    elif through == 1 and roughness == 0:
        bsdf = {"type": "dielectric", "int_ior": eta, "specular_transmittance": color}
    elif through:
        bsdf = surface | {"spec_trans": through}

    if bumps := material.get("normalTexture"):
        steepness = [bumps.get("scale", 1), -bumps.get("scale", 1), 1]  # glTF's v runs down, and its green up.
        normals = (texels(model, bumps["index"], False)[..., RGB] - 0.5) * steepness + 0.5
        bsdf = {"type": "normalmap", "normalmap": texture_of(normals, bumps), "inner": bsdf}
    if picture and material.get("alphaMode") == "MASK":
        solid = texels(model, picture["index"], True)[..., ALPHA] >= material.get("alphaCutoff", 0.5)
        bsdf = {"type": "mask", "opacity": texture_of(solid, picture), "inner": bsdf}
    return bsdf
