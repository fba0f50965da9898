#!/usr/bin/env python3
"""Write the example of a sunlit room, and the few meshes that it needs, into assets/examples. Lengths are metres."""
import json
import math
import random
from collections.abc import Callable, Sequence
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "examples"
WEST, EAST, NORTH, SOUTH, HEIGHT, WALL = -2.6, 2.6, -2.8, 3.0, 2.8, 0.22

Point = Sequence[float]
Surface = Callable[[float, float], Point]

HEAD = """\
# Written by tools/make_room.py.
version = 1
description = "Path traced as you move. W, A, S and D walk, a drag looks around, a double click goes there, \
and Space plays a tour."

[world]
background = "environment"

[render]
indirect = "path"
samples = 64
bounces = 12
denoise = true
transfer = "filmic"
exposure = 3.4
white_balance = 5700

[[lights]]
type = "daylight"
name = "daylight"
time = 15.35
day = 268
"""

MATERIALS: dict[str, dict[str, object]] = {
    "default": {"roughness": 0.8},
    "plaster": {"color": [0.82, 0.8, 0.76], "roughness": 0.9, "specular": 0},
    "green paint": {"color": [0.15, 0.27, 0.29], "roughness": 0.9, "specular": 0},
    "white paint": {"color": [0.85, 0.84, 0.81], "roughness": 0.5},
    "boards": {"preset": "oak", "roughness": 0.38, "pattern": {"type": "wood", "color": [0.4, 0.245, 0.12], "size": 0}},
    "oak": {"preset": "oak"},
    "walnut": {"preset": "walnut"},
    "cloth": {"roughness": 1, "specular": 0},
    "glaze": {"roughness": 0.2},
    "leaf": {"color": [0.06, 0.2, 0.04], "roughness": 0.4},
    "iron": {"color": [0.02, 0.02, 0.022], "roughness": 0.45},
    "brass": {"color": [0.9, 0.68, 0.32], "metallic": 1, "roughness": 0.25},
    "mirror": {"color": [0.92, 0.93, 0.92], "metallic": 1, "roughness": 0},
    "glass": {"color": [0.9, 0.98, 0.95], "transmission": 1, "thickness": 1, "roughness": 0},
}
CREAM, RUST, OCHRE = (0.78, 0.72, 0.62), (0.58, 0.14, 0.06), (0.75, 0.42, 0.06)
TEAL, INK, ROSE = (0.06, 0.22, 0.26), (0.03, 0.05, 0.1), (0.72, 0.42, 0.33)

# Each has a name, a place, a point to look at, a field of view, and a time if it is a key of the tour.
VIEWS: list[tuple[str, Point, Point, float, float | None]] = [
    ("room", (1.45, 1.35, 2.35), (-0.4, 0.98, -2), 50, 0),
    ("window", (1.35, 1.35, 0.5), (-2.6, 1.15, -1.0), 50, 4),
    ("sofa", (-0.3, 1.25, 0.9), (0, 0.9, -2.5), 48, 8),
    ("mirror", (-0.9, 1.4, 1.75), (2.6, 1.2, -1.9), 48, 12),
    ("room again", (1.45, 1.35, 2.35), (-0.4, 0.98, -2), 50, 17),
    ("table", (0.95, 0.78, -0.05), (-0.2, 0.52, -1.15), 34, None),
]


def toml(value: object) -> str:
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(toml, value)) + "]"
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(inner)}" for key, inner in value.items()) + " }"
    return f"{round(value, 3) + 0:g}" if isinstance(value, float) else json.dumps(value)


def table(title: str, keys: dict[str, object]) -> str:
    return f"\n{title}\n" + "".join(f"{key} = {toml(value)}\n" for key, value in keys.items())


def write_mesh(name: str, surfaces: Sequence[Surface], columns: int, rows: int) -> None:
    """Each surface is sampled on a grid over the unit square. Points in one place are shared, so no seam shows."""
    points: dict[str, int] = {}
    faces = []
    for surface in surfaces:
        def index(i: int, j: int) -> int:
            text = " ".join(f"{round(c, 4) + 0:g}" for c in surface(i / columns, j / rows))
            return points.setdefault(text, len(points) + 1)

        for i in range(columns):
            for j in range(rows):
                corners = dict.fromkeys([index(i, j), index(i + 1, j), index(i + 1, j + 1), index(i, j + 1)])
                if len(corners) > 2:
                    faces.append("f " + " ".join(map(str, corners)))
    (FOLDER / "room").mkdir(exist_ok=True)
    (FOLDER / "room" / f"{name}.obj").write_text("\n".join([*("v " + p for p in points), "s 1", *faces, ""]))


def power(value: float, exponent: float) -> float:
    return math.copysign(math.pow(abs(round(value, 9)), exponent), value)


def cushion(u: float, v: float) -> Point:
    """A superellipsoid in the unit cube."""
    turn, rise = -math.tau * u, math.pi * (v - 0.5)
    ring = power(math.cos(rise), 0.3) / 2
    return ring * power(math.cos(turn), 0.18), power(math.sin(rise), 0.5) / 2, ring * power(math.sin(turn), 0.18)


def pillow_side(side: int) -> Surface:
    def surface(u: float, v: float) -> Point:
        x, y = side * math.sin(math.pi * (u - 0.5)), math.sin(math.pi * (v - 0.5))
        plump = power((1 - x * x) * (1 - y * y), 0.42)
        return x * (0.46 + 0.04 * y * y), y * (0.46 + 0.04 * x * x), side * plump / 2

    return surface


def vase(u: float, v: float) -> Point:
    radius = 0.11 + 0.27 * math.exp(-(((v - 0.33) / 0.3) ** 2)) + 0.04 * v**8
    return radius * math.cos(math.tau * u), v, -radius * math.sin(math.tau * u)


def tree(u: float, v: float) -> Point:
    """A cypress of height 1."""
    tufts = 1 + 0.12 * math.sin(3 * math.tau * u + 31 * v) * math.sin(2 * math.tau * u - 47 * v)
    radius = 0.125 * power(math.sin(math.pi * v**0.6), 0.7) * tufts
    return radius * math.cos(math.tau * u), v, -radius * math.sin(math.tau * u)


def curtain(u: float, v: float) -> Point:
    fold = math.sin(math.tau * (5 * u + 0.12 * math.sin(9 * u + 2 * v)))
    return fold * (0.045 - 0.02 * v), v, (u - 0.5) * (1 - 0.12 * v)


def leaves() -> list[Surface]:
    """Long leaves on arching stalks, set round by the golden angle."""
    def leaf(number: int) -> Surface:
        age = number / 17
        turn, length, lean = 2.4 * number, 1.45 - 0.6 * age, 0.12 + 0.5 * age

        def surface(u: float, v: float) -> Point:
            blade = max(v - 0.5, 0) / 0.5
            across = (2 * u - 1) * (0.006 + 0.105 * power(math.sin(math.pi * blade**0.8), 0.8))
            out = length * lean * (0.25 * v + 0.6 * v**3)
            up = length * (v - 0.55 * lean * v**4)
            out, up = out - 0.35 * abs(across), up + 0.25 * abs(across)
            return out * math.cos(turn) - across * math.sin(turn), up, out * math.sin(turn) + across * math.cos(turn)

        return surface

    return [leaf(number) for number in range(18)]


class Group:
    """A piece of furniture. Its parts are placed in its own space, where it faces +z."""

    def __init__(self, text: list[str], name: str, position: Point = (0, 0, 0), yaw: float = 0) -> None:
        self.text, self.name = text, name
        keys: dict[str, object] = {"shape": "group", "name": name, "position": position, "rotation": [yaw, 0, 0]}
        text.append(table("[[objects]]", keys))

    def add(self, shape: str, position: Point, material: str, **keys: object) -> None:
        placed = {"shape": shape, "parent": self.name, "position": position, "material": material}
        self.text.append(table("[[objects]]", placed | keys))

    def box(self, xs: Point, ys: Point, zs: Point, material: str, **keys: object) -> None:
        spans = (xs, ys, zs)
        self.add("box", [sum(s) / 2 for s in spans], material, size=[abs(s[1] - s[0]) for s in spans], **keys)

    def post(self, foot: Point, radius: float, height: float, material: str, **keys: object) -> None:
        self.add("cylinder", (foot[0], foot[1] + height / 2, foot[2]), material, radius=radius, height=height, **keys)

    def mesh(self, name: str, position: Point, scale: Point | float, material: str, **keys: object) -> None:
        self.add("model", position, material, file=f"room/{name}.obj", scale=scale, **keys)


def window_wall(wall: Group, half: float, left: float, right: float, panes: int) -> None:
    """Its inner face is at z = 0."""
    sill, head, depth, bar = 0.5, 2.5, (-WALL, 0), (-0.15, -0.11)
    wall.box((-half, left), (0, HEIGHT), depth, "plaster")
    wall.box((right, half), (0, HEIGHT), depth, "plaster")
    wall.box((left, right), (0, sill), depth, "plaster")
    wall.box((left, right), (head, HEIGHT), depth, "plaster")
    wall.box((left - 0.05, right + 0.05), (sill - 0.02, sill + 0.02), (-0.1, 0.06), "white paint")
    wall.box((-half, half), (0, 0.11), (0, 0.018), "white paint")
    for i in range(panes + 1):
        x, width = left + (right - left) * i / panes, 0.04 if i % 2 == 0 else 0.014
        wall.box((x - width, x + width), (sill, head), (-0.16, -0.1), "white paint")
    for y, width in ((sill, 0.07), (1.2, 0.014), (1.85, 0.014), (head, 0.05)):
        wall.box((left, right), (y - width, y + width), bar, "white paint")
    wall.add("cylinder", ((left + right) / 2, 2.66, 0.12), "iron", radius=0.011, height=right - left + 1.0,
             rotation=[0, 0, 90])
    for x in (left - 0.2, right + 0.2):
        wall.mesh("curtain", (x, 0.02, 0.12), (1, 2.63, 0.55), "cloth", color=(0.8, 0.76, 0.68), rotation=[90, 0, 0])


def shell(text: list[str]) -> None:
    room, across, along = Group(text, "shell"), (WEST - WALL, EAST + WALL), (NORTH - WALL, SOUTH + WALL)
    room.box(across, (-0.3, -0.02), along, "plaster", name="foundation")
    room.box(across, (HEIGHT, HEIGHT + 0.2), along, "plaster", name="ceiling")
    room.box(across, (0, HEIGHT), (NORTH - WALL, NORTH), "green paint", name="north wall")
    room.box((EAST, EAST + WALL), (0, HEIGHT), (NORTH, SOUTH), "plaster", name="east wall")
    room.box((WEST, EAST), (0, 0.11), (NORTH, NORTH + 0.018), "white paint")
    room.box((EAST - 0.018, EAST), (0, 0.11), (NORTH, SOUTH), "white paint")
    room.box((EAST - 0.03, EAST), (0, 2.15), (1.6, 2.66), "white paint")
    room.box((EAST - 0.045, EAST), (0.01, 2.07), (1.68, 2.58), "oak", name="door")
    room.add("sphere", (EAST - 0.07, 1.02, 1.77), "brass", radius=0.03)
    window_wall(Group(text, "west wall", (WEST, 0, 0.1), 90), 2.9, -1.55, 1.95, 8)
    window_wall(Group(text, "south wall", (0, 0, SOUTH), 180), EAST + WALL, -0.9, 0.9, 4)


def floor(text: list[str]) -> None:
    """Each board has its own length and shade, and so its own figure."""
    boards, dice, rows = Group(text, "floor"), random.Random(1), 26
    width = (EAST - WEST) / rows
    for row in range(rows):
        x, joint = WEST + row * width, dice.uniform(-1.2, 1.2)
        for ends in ((NORTH, round(joint, 2)), (round(joint, 2), SOUTH)):
            shade = dice.uniform(0.72, 1)
            boards.box((x, x + width), (-0.03, 0), ends, "boards", color=(shade, shade, shade))


def sofa(text: list[str]) -> None:
    seat = Group(text, "sofa", (0.1, 0, -2.25))
    seat.box((-1.12, 1.12), (0.15, 0.2), (-0.42, 0.42), "walnut")
    for side in (-1, 1):
        for z in (-0.35, 0.35):
            seat.post((side * 1.03, 0, z), 0.022, 0.15, "walnut")
        seat.mesh("cushion", (side * 1.07, 0.42, 0), (0.46, 0.2, 0.92), "cloth", color=CREAM, rotation=[0, 0, 90])
        seat.mesh("cushion", (side * 0.49, 0.39, 0.06), (0.99, 0.18, 0.82), "cloth", color=CREAM)
        seat.mesh("cushion", (side * 0.49, 0.67, -0.27), (0.98, 0.22, 0.48), "cloth", color=CREAM, rotation=[0, 78, 0])
    seat.mesh("cushion", (0, 0.255, 0), (2.1, 0.13, 0.9), "cloth", color=CREAM)
    seat.mesh("cushion", (0, 0.49, -0.39), (2.2, 0.14, 0.6), "cloth", color=CREAM, rotation=[0, 90, 0])
    for x, z, yaw, size, color in ((-0.74, -0.03, 24, 0.48, OCHRE), (0.76, -0.03, -26, 0.48, RUST),
                                   (0.45, 0.03, -8, 0.38, ROSE)):
        seat.mesh("pillow", (x, 0.46 + size / 2.2, z), (size, size, 0.17), "cloth", color=color, rotation=[yaw, -20, 0])


def armchair(text: list[str]) -> None:
    chair = Group(text, "armchair", (-1.6, 0, -0.7), 78)
    for x in (-0.35, 0.35):
        for z in (-0.3, 0.32):
            chair.post((x, 0, z), 0.02, 0.56, "oak")
        chair.box((x - 0.035, x + 0.035), (0.56, 0.585), (-0.36, 0.38), "oak")
    chair.box((-0.35, 0.35), (0.24, 0.28), (-0.31, 0.33), "oak")
    chair.mesh("cushion", (0, 0.355, 0.03), (0.65, 0.16, 0.66), "cloth", color=OCHRE)
    chair.mesh("cushion", (0, 0.64, -0.29), (0.64, 0.14, 0.54), "cloth", color=OCHRE, rotation=[0, 74, 0])


def coffee_table(text: list[str]) -> None:
    top = 0.42
    stand = Group(text, "table", (0.1, 0, -0.95))
    stand.post((0, top - 0.03, 0), 0.5, 0.03, "walnut")
    for i in range(3):
        angle = math.tau * i / 3 + 0.4
        stand.add("cylinder", (0.34 * math.sin(angle), 0.2, 0.34 * math.cos(angle)), "walnut", radius=0.019, height=0.4,
                  rotation=[math.degrees(angle), -12, 0])
    things = Group(text, "still life", (0.1, top, -0.95))
    things.add("sphere", (0.17, 0.1, 0.2), "glass", radius=0.1, name="glass ball")
    things.add("box", (-0.2, 0.015, 0.12), "default", size=(0.3, 0.03, 0.22), color=TEAL, rotation=[20, 0, 0])
    things.add("box", (-0.2, 0.042, 0.12), "default", size=(0.25, 0.024, 0.18), color=CREAM, rotation=[38, 0, 0])
    things.add("torus", (-0.2, 0.068, 0.12), "brass", radius=0.05, tube_radius=0.014)
    things.mesh("vase", (0.26, 0, -0.17), 0.27, "glaze", color=(0.85, 0.83, 0.78))


def sideboard(text: list[str]) -> None:
    board = Group(text, "sideboard", (EAST - 0.23, 0, -1.8), -90)
    board.box((-0.9, 0.9), (0.2, 0.76), (-0.2, 0.2), "walnut")
    for x in (-0.585, 0, 0.585):
        board.box((x - 0.287, x + 0.287), (0.225, 0.735), (0.2, 0.212), "oak")
        board.add("sphere", (x, 0.65, 0.222), "brass", radius=0.014)
    for x in (-0.8, 0.8):
        for z in (-0.14, 0.14):
            board.post((x, 0, z), 0.018, 0.2, "iron")
    board.mesh("vase", (-0.65, 0.76, 0), (0.3, 0.42, 0.3), "glaze", color=TEAL)
    board.mesh("vase", (-0.43, 0.76, 0.05), (0.26, 0.2, 0.26), "glaze", color=RUST)
    dice, x = random.Random(3), 0.35
    for color in (INK, CREAM, RUST, OCHRE, CREAM, TEAL, ROSE, INK, CREAM):
        width, top, front = dice.uniform(0.025, 0.05), dice.uniform(0.96, 1.04), dice.uniform(0.06, 0.1)
        board.box((x, x + width), (0.76, top), (-0.1, front), "default", color=color)
        x += width + 0.003
    mirror = Group(text, "mirror", (EAST, 1.55, -1.95), -90)
    mirror.add("cylinder", (0, 0, 0.012), "mirror", radius=0.45, height=0.02, rotation=[0, 90, 0])
    mirror.add("torus", (0, 0, 0.018), "brass", radius=0.45, tube_radius=0.016, rotation=[0, 90, 0])


def pictures(text: list[str]) -> None:
    """Two prints of disks and bars."""
    for name, x, disks, bar in (("left print", -0.38, ((0.06, 0.14, 0.17, RUST), (-0.1, -0.02, 0.1, OCHRE)), TEAL),
                                ("right print", 0.58, ((-0.04, 0.03, 0.21, ROSE), (0.12, 0.24, 0.07, INK)), OCHRE)):
        frame = Group(text, name, (x, 1.72, NORTH))
        frame.box((-0.39, 0.39), (-0.5, 0.5), (0, 0.025), "oak")
        frame.box((-0.365, 0.365), (-0.475, 0.475), (0, 0.027), "default", color=(0.85, 0.82, 0.75))
        frame.box((-0.25, 0.25), (-0.34, -0.13), (0, 0.03), "default", color=bar)
        for layer, (u, v, radius, color) in enumerate(disks):
            frame.add("disk", (u, v, 0.028 + 0.001 * layer), "default", radius=radius, color=color, rotation=[0, 90, 0])


def trimmings(text: list[str]) -> None:
    rug = Group(text, "rug", (-0.1, 0, -0.65))
    rug.box((-1.5, 1.5), (0, 0.01), (-1.1, 1.1), "cloth", color=(0.5, 0.44, 0.36))
    for x in (-1.36, -1.26, 1.26, 1.36):
        rug.box((x - 0.018, x + 0.018), (0, 0.011), (-1.099, 1.099), "cloth", color=RUST)
    plant = Group(text, "plant", (-1.8, 0, -2.15))
    plant.post((0, 0, 0), 0.2, 0.42, "glaze", color=(0.8, 0.78, 0.72))
    plant.post((0, 0.4, 0), 0.18, 0.022, "cloth", color=(0.04, 0.025, 0.015))
    plant.mesh("leaves", (0, 0.4, 0), 1.1, "leaf")
    lamp = Group(text, "lamp", (1.6, 0, -2.45))
    lamp.post((0, 0, 0), 0.16, 0.025, "brass")
    lamp.post((0, 0, 0), 0.011, 1.5, "brass")
    lamp.post((0, 1.38, 0), 0.23, 0.3, "cloth", color=(0.85, 0.8, 0.7), caps=False)
    stool = Group(text, "footstool", (1.2, 0, -0.75), -20)
    stool.mesh("cushion", (0, 0.31, 0), (0.52, 0.2, 0.52), "cloth", color=RUST)
    for x in (-0.17, 0.17):
        for z in (-0.17, 0.17):
            stool.post((x, 0, z), 0.018, 0.25, "oak")


def garden(text: list[str]) -> None:
    """The trees stand where they shade no window in the afternoon."""
    outside = Group(text, "garden")
    outside.add("plane", (0, -0.25, 0), "cloth", color=(0.1, 0.11, 0.06), name="lawn")
    for x, z, height in ((-9, -6, 4.2), (-10.5, -4.6, 3.2), (-13, -4.2, 4.6), (-12, -9.5, 5), (-15, -1.5, 3.4)):
        outside.mesh("tree", (x, -0.25, z), height, "cloth", color=(0.03, 0.06, 0.022), rotation=[70 * x, 0, 0])


def main() -> None:
    write_mesh("cushion", [cushion], 32, 16)
    write_mesh("pillow", [pillow_side(1), pillow_side(-1)], 12, 12)
    write_mesh("vase", [vase], 32, 14)
    write_mesh("tree", [tree], 16, 30)
    write_mesh("curtain", [curtain], 60, 4)
    write_mesh("leaves", leaves(), 2, 24)
    text = [HEAD]
    for number, (name, position, target, fov, time) in enumerate(VIEWS):
        camera: dict[str, object] = {"position": position, "look_at": target, "fov": fov}
        camera |= {"aperture": 0.008, "focus": 1.0} if time is None else {"upright": True}
        if number == 0:
            text.append(table("[camera]", camera))
        text.append(table("[[views]]", {"name": name} | camera | ({} if time is None else {"time": time})))
    text += [table(f"[materials.{toml(name)}]", {"model": "pbr"} | keys) for name, keys in MATERIALS.items()]
    for furnish in (shell, floor, sofa, armchair, coffee_table, sideboard, pictures, trimmings, garden):
        furnish(text)
    (FOLDER / "00-sunlit-room.toml").write_text("".join(text))


if __name__ == "__main__":
    main()
