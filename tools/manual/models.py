"""The models in the manual's pictures: an impeller and a pulley as bare STL files, and a kettle in parts."""
import math
import struct
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

Point = tuple[float, float, float]
Sheet = list[list[Point]]
"""A surface as closed rings of points, each joined to the next."""


def spline(points: Sequence[Sequence[float]], steps: int = 10) -> list[list[float]]:
    """A Catmull-Rom curve through the points."""
    padded = [points[0], *points, points[-1]]
    curve = []
    for i in range(len(points) - 1):
        for t in (step / steps for step in range(steps)):
            curve.append([b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
                          for a, b, c, d in zip(*padded[i:i + 4])])
    return [*curve, list(points[-1])]


def rounded(outline: Sequence[tuple[float, float]], radius: float) -> list[Sequence[float]]:
    """The outline with a small curve in place of each corner."""
    def towards(start: Sequence[float], end: Sequence[float], length: float) -> list[float]:
        share = min(length / math.dist(start, end), 0.45)
        return [a + (b - a) * share for a, b in zip(start, end)]

    points: list[Sequence[float]] = [outline[0]]
    for before, corner, after in zip(outline, outline[1:], outline[2:]):
        enter, leave = towards(corner, before, radius), towards(corner, after, radius)
        points.append(towards(corner, before, 1.1 * radius))  # Keeps the face beside the curve flat.
        for t in (step / 5 for step in range(6)):
            points.append([(1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c for a, b, c in zip(enter, corner, leave)])
        points.append(towards(corner, after, 1.1 * radius))
    points.append(outline[-1])
    return [point for point, last in zip(points, [None, *points]) if point != last]


def turned(outline: Sequence[Sequence[float]], sides: int = 96) -> Sheet:
    """Turns an outline of radii and heights about z."""
    angles = [2 * math.pi * i / sides for i in range(sides)]
    return [[(radius * math.cos(a), radius * math.sin(a), height) for a in angles] for radius, height in outline]


def tube(path: Sequence[Sequence[float]], sides: int = 32) -> Sheet:
    """A closed tube along points of x, z and radius."""
    rings = []
    for i, (x, z, radius) in enumerate(path):
        before, after = path[max(i - 1, 0)], path[min(i + 1, len(path) - 1)]
        heading = math.atan2(after[1] - before[1], after[0] - before[0])
        rings.append([(x + radius * math.cos(a) * math.sin(heading), radius * math.sin(a),
                       z - radius * math.cos(a) * math.cos(heading))
                      for a in (2 * math.pi * side / sides for side in range(sides))])
    return [[(path[0][0], 0, path[0][1])] * sides, *rings, [(path[-1][0], 0, path[-1][1])] * sides]


def triangles(sheet: Sheet) -> Iterator[tuple[Point, Point, Point]]:
    for ring, following in zip(sheet, sheet[1:]):
        for i in range(len(ring)):
            a, b, c, d = ring[i - 1], ring[i], following[i], following[i - 1]
            yield from (corners for corners in ((a, b, c), (a, c, d)) if len(set(corners)) == 3)


def quarter_ellipse(top: tuple[float, float], rim: tuple[float, float]) -> Callable[[float], tuple[float, float]]:
    """Radius and height from 0 at `top`, where it runs down, to 1 at `rim`, where it runs outwards."""
    return lambda t: (rim[0] - (rim[0] - top[0]) * math.cos(t * math.pi / 2),
                      top[1] - (top[1] - rim[1]) * math.sin(t * math.pi / 2))


def blade(angle: float, start: float) -> Sheet:
    root, tip = quarter_ellipse((9, 36), (49.5, 3)), quarter_ellipse((33, 35), (49.5, 11))

    def point(along: float, out: float, side: float) -> Point:
        radius, height = (a + (b - a) * out for a, b in zip(root(along), tip(along)))
        turn = angle - 0.9 * (1 - along) ** 3 + 0.75 * along ** 2 + side * (0.75 - 0.3 * out) / radius
        return radius * math.cos(turn), radius * math.sin(turn), height

    outs = [step / 8 for step in range(9)]
    alongs = [start + (1 - start) * step / 48 for step in range(49)]
    rings = [(alongs[0], 0), *((along, 1) for along in alongs), (1, 0)]
    return [[*(point(along, out, -side) for out in outs), *(point(along, out, side) for out in reversed(outs))]
            for along, side in rings]


def write_stl(file: Path, *sheets: Sheet) -> None:
    faces = [face for sheet in sheets for face in triangles(sheet)]
    file.write_bytes(struct.pack("<80xI", len(faces)) +
                     b"".join(struct.pack("<12x9f2x", *a, *b, *c) for a, b, c in faces))


def write_impeller(file: Path) -> None:
    """100 mm across."""
    hub = quarter_ellipse((10, 36), (50, 4))
    outline = [(4, 0), (49.2, 0), (50, 0.8), *(hub(1 - step / 40) for step in range(41)),
               (10, 40), (9, 41), (5, 41), (4, 40), (4, 0)]
    blades = [blade(math.pi * i / 7, 0.3 * (i % 2)) for i in range(14)]
    write_stl(file, turned(outline, 160), *blades)


def write_pulley(file: Path) -> None:
    """48 mm across, with a hub whose wall is 5 mm thick."""
    outline = [(5, 0), (24, 0), (24, 3), (19, 7), (19, 9), (24, 13), (24, 16), (16, 16), (15, 8), (10, 8), (10, 28),
               (5, 28), (5, 0)]
    write_stl(file, turned(rounded(outline, 0.8)))


def write_kettle(file: Path) -> None:
    """In metres, as an OBJ file with a material for each kind of part."""
    materials = {"enamel": ("0.8 0.8 0.78", 0, 0.2), "steel": ("0.9 0.9 0.9", 1, 0.22),
                 "grip": ("0.03 0.03 0.03", 0, 0.5)}
    parts = [
        ("body", "enamel", turned(rounded([(0, 0.6), (8.4, 0.6), (5.6, 12.4), (0, 12.4)], 1.1))),
        ("foot", "steel", turned(rounded([(0, 0), (7.7, 0), (7.7, 0.9), (0, 0.9)], 0.2))),
        ("lid", "steel", turned(rounded([(4.5, 12.2), (4.5, 12.9), (0.5, 13.2), (0.5, 14.2), (0, 14.2)], 0.25))),
        ("knob", "grip", turned(rounded([(0, 13.9), (1.1, 13.9), (1.7, 15.7), (0, 15.7)], 0.35))),
        ("spout", "steel", tube(spline([(-6.5, 2.6, 0.95), (-9.6, 3.3, 0.85), (-11.2, 6.4, 0.7), (-11.6, 10.2, 0.58),
                                        (-12.7, 12.4, 0.5), (-14.8, 12.5, 0.42)]))),
        ("arm", "steel", tube(spline([(5, 10.4, 0.5), (8, 11.3, 0.5), (10.8, 11.7, 0.5), (12, 10.3, 0.5)]))),
        ("handle", "grip", tube([(11.7 + 0.36 * along, 11 - along, radius) for radius, along in
                                 rounded([(0.3, 0), (1, 0.01), (1.3, 8.4), (0.3, 8.41)], 0.3)])),
    ]
    lines = [f"mtllib {file.stem}.mtl", "s 1"]
    count = 0
    for name, material, sheet in parts:
        numbers = {point: count + 1 + i for i, point in enumerate(dict.fromkeys(p for ring in sheet for p in ring))}
        count += len(numbers)
        lines += [f"o {name}", f"usemtl {material}"]
        lines += [f"v {x / 100:.6f} {z / 100:.6f} {-y / 100:.6f}" for x, y, z in numbers]
        lines += [f"f {numbers[a]} {numbers[b]} {numbers[c]}" for a, b, c in triangles(sheet)]
    file.write_text("\n".join(lines) + "\n")
    file.with_suffix(".mtl").write_text("".join(f"newmtl {name}\nKd {color}\nPm {metallic}\nPr {roughness}\n"
                                                for name, (color, metallic, roughness) in materials.items()))
