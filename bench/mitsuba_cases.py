"""The scenes of mitsuba_blocks.py: one for each material, light, texture, shape and camera that Raydial reads."""
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np

WIDTH, HEIGHT = 48, 32


def tag(kind: str, type_name: str, *inside: str, name: str = "", **values: Any) -> str:
    """A plug-in. A value's tag follows from its type; text that starts with < stands as it is, with its name put in."""
    def value(key: str, given: Any) -> str:
        if isinstance(given, str) and given.startswith("<"):
            return given.replace(" ", f' name="{key}" ', 1)
        if isinstance(given, tuple):
            return f'<rgb name="{key}" value="{", ".join(map(str, given))}"/>'
        word = {bool: "boolean", int: "integer", float: "float", str: "string"}[type(given)]
        return f'<{word} name="{key}" value="{str(given).lower() if word == "boolean" else given}"/>'
    label = f' id="{name}"' if name else ""
    settings = "".join(value(*item) for item in values.items())
    return f'<{kind} type="{type_name}"{label}>{settings}{"".join(inside)}</{kind}>\n'


def bsdf(kind: str, *inside: str, **values: Any) -> str:
    return tag("bsdf", kind, *inside, **values)


def shape(kind: str, *inside: str, **values: Any) -> str:
    return tag("shape", kind, *inside, **values)


def emitter(kind: str, **values: Any) -> str:
    return tag("emitter", kind, **values)


def bitmap(file: str, **values: Any) -> str:
    return tag("texture", "bitmap", filename=file, **values)


def point(x: float, y: float, z: float) -> str:
    return f'<point x="{x}" y="{y}" z="{z}"/>'


def placed(scale: Any = 1, turns: str = "", at: str = "0, 0, 0") -> str:
    """`turns` is like "x-90 y30"."""
    rotations = "".join(f'<rotate {turn[0]}="1" angle="{turn[1:]}"/>' for turn in turns.split())
    return f'<transform ><scale value="{scale}"/>{rotations}<translate value="{at}"/></transform>'


def aimed(origin: str, target: str = "0, 0.8, 0", up: str = "0, 1, 0", first: str = "") -> str:
    return f'<transform >{first}<lookat origin="{origin}" target="{target}" up="{up}"/></transform>'


def sensor(kind: str = "perspective", **values: Any) -> str:
    lens = {"fov": 40.0} if kind == "perspective" and not values else {}
    values = {"to_world": aimed("1, 2.2, 4.5")} | lens | values
    film = tag("film", "hdrfilm", tag("rfilter", "box"), width=WIDTH, height=HEIGHT)
    return tag("sensor", kind, film, tag("sampler", "multijitter"), **values)


MATTE = bsdf("diffuse", reflectance=(0.7, 0.5, 0.3))
FLOOR = shape("rectangle", bsdf("diffuse", reflectance=(0.4, 0.5, 0.6)), to_world=placed(5, "x-90"))
SKY = emitter("envmap", filename="sky.exr")
LAMP = shape("rectangle", emitter("area", radiance=(5, 4.5, 4)), to_world=placed(1.2, "x110", "-1, 4, 1.5"))
GLOW = emitter("constant", radiance=(0.1, 0.1, 0.15))
SLAB = placed(1.2, "x-35 y10", "0, 1.05, 0")


def scene(*things: str, camera: str = sensor(), lights: str = SKY + LAMP, depth: int = 12) -> str:
    integrator = tag("integrator", "path", max_depth=depth)
    return f'<scene version="3.0.0">\n{integrator}{camera}{lights}{"".join(things)}</scene>\n'


def ball(material: str = MATTE, **options: Any) -> str:
    return scene(FLOOR, shape("sphere", material, center=point(0, 1, 0)), **options)


def slab(*inside: str, **options: Any) -> str:
    return scene(FLOOR, shape("rectangle", *inside, to_world=SLAB), **options)


def mesh(kind: str, file: str, material: str = MATTE, to_world: str = placed(1, "y20", "0, 1, 0"),
         **values: Any) -> str:
    return scene(FLOOR, shape(kind, material, filename=file, to_world=to_world, **values))


def textured(**values: Any) -> str:
    return bsdf("diffuse", reflectance=bitmap("colors.png", **values))


def materials() -> dict[str, str]:
    tint = (0.9, 0.7, 0.5)
    red = (0.7, 0.2, 0.1)
    plain = {
        "diffuse": MATTE,
        "mirror": bsdf("conductor"),
        "gold": bsdf("conductor", material="Au"),
        "conductor-eta-k": bsdf("conductor", eta=(2.9, 2.1, 1.9), k=(3, 2.1, 1.6), specular_reflectance=tint),
        "roughconductor-beckmann": bsdf("roughconductor", material="Cu", alpha=0.3),
        "roughconductor-ggx": bsdf("roughconductor", material="Al", distribution="ggx", alpha=0.5),
        "roughconductor-anisotropic": bsdf("roughconductor", distribution="ggx", alpha_u=0.05, alpha_v=0.4),
        "dielectric": bsdf("dielectric"),
        "dielectric-tinted": bsdf("dielectric", int_ior="diamond", specular_transmittance=tint),
        "bubble": bsdf("dielectric", int_ior="air", ext_ior="water"),
        "roughdielectric-beckmann": bsdf("roughdielectric", alpha=0.2),
        "roughdielectric-ggx": bsdf("roughdielectric", distribution="ggx", alpha=0.4, int_ior=1.33),
        "thindielectric": bsdf("thindielectric", specular_transmittance=tint),
        "plastic": bsdf("plastic", diffuse_reflectance=red),
        "plastic-nonlinear": bsdf("plastic", diffuse_reflectance=tint, nonlinear=True, int_ior=1.9),
        "roughplastic-beckmann": bsdf("roughplastic", diffuse_reflectance=red, alpha=0.25),
        "roughplastic-ggx": bsdf("roughplastic", diffuse_reflectance=tint, distribution="ggx", alpha=0.4,
                                 nonlinear=True,
                                 int_ior=1.7),
        "principled": bsdf("principled", base_color=red, roughness=0.6, specular=0.7, spec_tint=0.3),
        "principled-metal": bsdf("principled", base_color=tint, metallic=0.8, roughness=0.4, anisotropic=0.5),
        "principled-glass": bsdf("principled", base_color=tint, spec_trans=1.0, roughness=0.3),
        "principled-half-glass": bsdf("principled", base_color=tint, spec_trans=0.6, metallic=0.2, roughness=0.5),
        "mask": bsdf("mask", bsdf("twosided", MATTE), opacity=0.6),
        "blend": bsdf("blendbsdf", MATTE, bsdf("diffuse", reflectance=red), weight=0.3),
        "spectrum": bsdf("diffuse", reflectance='<spectrum value="400:0.1, 550:0.3, 700:0.8"/>'),
    }
    back = placed(1.2, "x145", "0, 1.05, 0")
    return {name: ball(material) for name, material in plain.items()} | {
        "one-sided": scene(FLOOR, shape("rectangle", MATTE, to_world=back)),
        "twosided": scene(FLOOR, shape("rectangle", bsdf("twosided", MATTE), to_world=back)),
        "plastic-under-a-point": ball(bsdf("roughplastic", alpha=0.3),
                                      lights=GLOW + emitter("point", position=point(2, 4, 3), intensity=(40, 40, 40))),
    }


def textures() -> dict[str, str]:
    checker = tag("texture", "checkerboard", color0=(0.8, 0.1, 0.1), color1=(0.2, 0.6, 0.7), to_uv=placed("2, 1.5, 1"))
    return {
        "bitmap": slab(textured()),
        "bitmap-raw-mirrored": slab(textured(raw=True, wrap_mode="mirror",
                                             to_uv=placed("1.5, 2, 1", "z30", "0.2, 0.1, 0"))),
        "bitmap-clamped": slab(textured(wrap_mode="clamp", filter_type="nearest", to_uv=placed(1.5))),
        "checkerboard": slab(bsdf("diffuse", reflectance=checker)),
        "roughness-map": slab(bsdf("roughconductor", distribution="ggx", alpha=bitmap("waves.png"))),
        "mask-map": slab(bsdf("mask", bsdf("twosided", MATTE), opacity=bitmap("waves.png"))),
        "blend-map": slab(bsdf("blendbsdf", MATTE, textured(), weight=bitmap("waves.png", raw=True))),
        "bumpmap": slab(bsdf("bumpmap", bitmap("waves.png", raw=True), MATTE, scale=0.08)),
        "normalmap": slab(bsdf("normalmap", MATTE, normalmap=bitmap("normals.png", raw=True))),
        "vertex-colors": mesh("ply", "blob.ply", bsdf("diffuse", reflectance='<texture type="mesh_attribute">'
                                                      '<string name="name" value="vertex_color"/></texture>')),
    }


def shapes() -> dict[str, str]:
    both = bsdf("twosided", textured())
    group = shape("shapegroup", shape("cube", textured(), to_world=placed(0.4)), shape("sphere", MATTE, radius=0.3,
                  center=point(0, 0.7, 0)), name="pair")
    copies = [shape("instance", '<ref id="pair"/>', to_world=placed(scale, "y30", at))
              for scale, at in (("1", "-1, 0.5, 0"), ("-1.2, 1.5, 1", "0.7, 0.7, 0"))]
    return {
        "sphere": ball(textured()),
        "cube": scene(FLOOR, shape("cube", textured(), to_world=placed(0.7, "y-25", "0, 0.8, 0"))),
        "cube-from-behind": scene(FLOOR, shape("cube", textured(), to_world=placed(0.7, "x180 y60", "0, 0.8, 0"))),
        "disk": scene(FLOOR, shape("disk", textured(), to_world=SLAB)),
        "cylinder": scene(FLOOR, shape("cylinder", both, p0=point(-1, 0.7, -0.5), p1=point(0.8, 1.2, 0.6), radius=0.6)),
        "ground-sphere": scene(shape("sphere", MATTE, center=point(0, -500, 0), radius=500.0),
                               shape("sphere", MATTE, center=point(0, 1, 0))),
        "obj": mesh("obj", "blob.obj", textured()),
        "obj-flat-mirrored": mesh("obj", "blob.obj", MATTE, placed("-1, 1, 1", "", "0, 1, 0"), face_normals=True),
        "ply": mesh("ply", "blob.ply", textured()),
        "serialized": mesh("serialized", "blobs.serialized", textured(), shape_index=1),
        "instances": scene(FLOOR, group, *copies),
        "inside-a-sphere": ball(lights=LAMP + shape("sphere", MATTE, radius=8.0, flip_normals=True)),
    }


def lights() -> dict[str, str]:
    warm = (30, 25, 20)
    return {
        "area": ball(lights=LAMP + GLOW),
        "area-from-behind": slab(MATTE, emitter("area", radiance=(1, 2, 3)),
                                 camera=sensor(fov=40.0, to_world=aimed("2, 2, -4"))),
        "area-sphere": ball(lights=GLOW + shape("sphere", emitter("area", radiance=(9, 8, 7)), center=point(2, 4, 2))),
        "area-textured": slab(emitter("area", radiance=bitmap("colors.png")), lights=GLOW),
        "area-spectrum": ball(lights=GLOW + shape("disk",
                                                  emitter("area", radiance='<spectrum value="400:2, 500:8, 700:15"/>'),
                                                  to_world=placed(1, "x90", "0, 4, 1"))),
        "point": ball(lights=GLOW + emitter("point", position=point(2, 3, 2), intensity=warm)),
        "spot": ball(lights=GLOW + emitter("spot", to_world=aimed("2, 4, 2"), intensity=warm, cutoff_angle=35.0,
                                           beam_width=10.0)),
        "directional": ball(lights=GLOW + emitter("directional", direction='<vector x="-1" y="-2" z="-1"/>',
                                                  irradiance=(3, 2, 1))),
        "constant": ball(lights=emitter("constant", radiance='<spectrum value="0.8"/>')),
        "envmap-tilted": ball(lights=emitter("envmap", filename="sky.exr", scale=1.5, to_world=placed(1, "y70 x25"))),
        "envmap-large": ball(lights=emitter("envmap", filename="large.exr", to_world=placed(1, "y130"))),
        "direct-only": ball(depth=2),
        "one-bounce-of-a-point": ball(depth=3, lights=emitter("point", position=point(2, 3, 4), intensity=warm)),
    }


def cameras() -> dict[str, str]:
    given = {
        "fov-y": sensor(fov=35.0, fov_axis="y"),
        "fov-diagonal": sensor(fov=55.0, fov_axis="diagonal"),
        "fov-smaller": sensor(fov=30.0, fov_axis="smaller"),
        "focal-length": sensor(focal_length="35mm"),
        "rolled": sensor(fov=40.0, to_world=aimed("3, 2, 3", up="0.5, 1, 0")),
        "mirrored": sensor(fov=40.0, to_world=aimed("1, 2.2, 4.5", first='<scale x="-1"/>')),
        "thinlens": sensor("thinlens", fov=40.0, aperture_radius=0.4, focus_distance=2.5),
        "orthographic": sensor("orthographic", to_world=aimed("1, 2.2, 4.5", first='<scale x="2" y="2"/>')),
    }
    old = ball(bsdf("roughplastic", diffuseReflectance=(0.2, 0.5, 0.7), intIOR=1.6),
               camera=sensor(fov=30.0, fovAxis="y"))
    old = old.replace("3.0.0", "0.6.0").replace("to_world", "toWorld").replace("max_depth", "maxDepth")
    return {name: ball(textured(), camera=camera) for name, camera in given.items()} | {"version-0.6": old}


def cases() -> dict[str, str]:
    return materials() | textures() | shapes() | lights() | cameras()


def pictures() -> dict[str, Any]:
    """Floats are light, and bytes are levels."""
    def sky(height: int) -> Any:
        v, u = np.meshgrid(np.linspace(0, 1, height), np.linspace(0, 1, 2 * height, endpoint=False), indexing="ij")
        patch = 3 * np.exp(-((u - 0.35) ** 2 * 4 + (v - 0.3) ** 2) * 40)
        return np.stack([0.3 + 0.2 * np.sin(6.283 * u) + patch, 0.5 - 0.3 * v + patch, 0.4 + 0.2 * np.cos(6.283 * u)],
                        -1).astype("f")
    v, u = np.mgrid[0:128, 0:128] / 127
    waves = 0.5 + 0.25 * np.sin(6.283 * u) + 0.2 * np.cos(6.283 * v + 1)
    normals = np.stack([0.3 * np.sin(6.283 * u), 0.4 * np.cos(3.1 * v), np.ones_like(u)], -1)
    levels = {"colors.png": np.stack([0.3 + 0.6 * u, 0.3 + 0.6 * v, 0.9 - 0.6 * u * v], -1),
              "waves.png": np.stack([waves] * 3, -1),
              "normals.png": 0.5 + 0.5 * normals / np.linalg.norm(normals, axis=-1, keepdims=True)}
    return {"sky.exr": sky(16), "large.exr": sky(512)} | {name: (255 * own + 0.5).astype(np.uint8) for name,
                                                          own in levels.items()}


def write_meshes(folder: Path) -> None:
    """A lumpy ball with no normals, in each format."""
    rows, columns = 24, 49
    v, u = np.meshgrid(np.linspace(0.01, 0.99, rows), np.linspace(0, 1, columns), indexing="ij")
    radius = 0.9 + 0.08 * np.sin(3 * 2 * np.pi * u) * np.sin(np.pi * v)
    ring = radius * np.sin(np.pi * v)
    points = np.stack([-ring * np.sin(2 * np.pi * u), -radius * np.cos(np.pi * v), -ring * np.cos(2 * np.pi * u)],
                      -1).reshape(-1, 3)
    uvs = np.stack([u, v], -1).reshape(-1, 2)
    firsts = [row * columns + column for row in range(rows - 1) for column in range(columns - 1)]
    faces = np.array([face for i in firsts
                      for face in ((i, i + 1, i + columns + 1), (i, i + columns + 1, i + columns))])

    def lines(start: str, table: Any) -> str:
        return "".join(f"{start}{' '.join(map(str, row))}\n" for row in table)
    corners = [[f"{i + 1}/{i + 1}" for i in face] for face in faces]
    (folder / "blob.obj").write_text(lines("v ", points.round(6)) + lines("vt ", uvs.round(6)) + lines("f ", corners))
    names = "".join(f"property float {name}\n" for name in "x y z u v r g b".split())
    (folder / "blob.ply").write_text(
        f"ply\nformat ascii 1.0\nelement vertex {len(points)}\n{names}element face {len(faces)}\n"
        "property list uchar int vertex_indices\nend_header\n"
        + lines("", np.hstack([points, uvs, 0.5 + 0.4 * points]).round(6)) + lines("3 ", faces))

    def stream(scale: float) -> bytes:
        head = struct.pack("<I", 0x1002) + b"blob\0" + struct.pack("<2Q", len(points), len(faces))
        body = (points * scale).astype("<f4").tobytes() + uvs.astype("<f4").tobytes() + faces.astype("<u4").tobytes()
        return struct.pack("<2H", 0x041C, 4) + zlib.compress(head + body)
    first = stream(0.1)
    (folder / "blobs.serialized").write_bytes(first + stream(1) + struct.pack("<2QI", 0, len(first), 2))
