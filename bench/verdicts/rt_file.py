"""What the trial's ray tracers share: a .rt file's contents, and vectors as columns of three rows."""
from dataclasses import dataclass, field

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[np.float64]
Levels = npt.NDArray[np.uint8]  # Rows from the top, of red, green and blue.


def vec(x: float, y: float, z: float) -> Array:
    return np.array([[x], [y], [z]], dtype=np.float64)


def dot(a: Array, b: Array) -> Array:
    return np.asarray(a[0] * b[0] + a[1] * b[1] + a[2] * b[2])


def cross(a: Array, b: Array) -> Array:
    return np.asarray(np.cross(a, b, axis=0))


def unit(a: Array) -> Array:
    return np.asarray(a / np.sqrt(dot(a, a)))


def pixel_grid(width: int, height: int) -> tuple[Array, Array]:
    rows, columns = np.divmod(np.arange(width * height, dtype=np.float64), width)
    return columns, rows


def as_picture(levels: Array, width: int) -> Levels:
    """Truncates, and wraps past 255, as a cast in C does."""
    return (np.nan_to_num(levels).T.astype(np.int64) & 255).astype(np.uint8).reshape(-1, width, 3)


@dataclass
class Thing:
    kind: str
    position: Array
    color: Array
    axis: Array
    diameter: float = 0
    height: float = 0
    specular: float = 0  # If the file asks for a highlight.
    shininess: float = 0


@dataclass
class Light:
    position: Array
    ratio: float
    color: Array


@dataclass
class Scene:
    eye: Array = field(default_factory=lambda: vec(0, 0, 0))
    direction: Array = field(default_factory=lambda: vec(0, 0, 1))
    fov: float = 0
    ambient: Array = field(default_factory=lambda: vec(0, 0, 0))
    lights: list[Light] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)


def read_scene(text: str) -> Scene:
    """Raises ValueError for anything but a lit scene of spheres, planes and cylinders."""
    def triple(word: str) -> Array:
        x, y, z = map(float, word.split(","))
        return vec(x, y, z)

    scene = Scene()
    for line in text.splitlines():
        words = line.split("#")[0].split()
        extras = {key: float(value) for key, value in (word.split("=") for word in words if "=" in word)}
        match [word for word in words if "=" not in word]:
            case [] | ["R", _, _]:
                pass
            case ["A", ratio, color]:
                scene.ambient = float(ratio) * triple(color) / 255
            case ["C" | "c", eye, direction, fov]:
                if scene.fov == 0:
                    scene.eye, scene.direction, scene.fov = triple(eye), unit(triple(direction)), float(fov)
            case ["L" | "l", position, ratio, *colors]:
                color_of_light = triple(colors[0]) / 255 if colors else vec(1, 1, 1)
                scene.lights.append(Light(triple(position), float(ratio), color_of_light))
            case ["sp", centre, diameter, color]:
                scene.things.append(
                    Thing("sp", triple(centre), triple(color) / 255, vec(0, 1, 0), float(diameter), 0, **extras))
            case ["pl", point, normal, color]:
                scene.things.append(Thing("pl", triple(point), triple(color) / 255, unit(triple(normal))))
            case ["cy", centre, axis, diameter, height, color]:
                scene.things.append(Thing("cy", triple(centre), triple(color) / 255, unit(triple(axis)),
                                          float(diameter), float(height)))
            case _:
                raise ValueError(f"the trial's ray tracers cannot draw: {line}")
    if not (scene.lights and scene.things and 0 < scene.fov < 180 and abs(scene.direction[1, 0]) < 0.99):
        raise ValueError("the trial needs a light, an object, and a camera that does not look straight up or down")
    return scene
