"""Raydial, a CPU ray tracer: load or build a scene, render it to numpy, explain a pixel, or judge a picture."""
from __future__ import annotations

import os as _os
import typing as _t
from collections import abc as _abc

import numpy as _np
import numpy.typing as _npt

from . import _core, _errors
from ._core import Camera, Light, Mapping, Material, Object, RenderSettings, Scene, View, World
from ._errors import Error, SceneWarning

__all__ = ["Camera", "Error", "Light", "Mapping", "Material", "Object", "RenderSettings", "Scene", "SceneWarning",
           "View", "World", "bounds", "compare", "explain", "load", "render", "save"]
__version__ = _core.version


def load(file: _core._Path, settings: _abc.Iterable[str] = (), *, strict: bool = False,
         allow: _core._Path | _abc.Iterable[_core._Path] = ()) -> Scene:
    """Reads a .toml scene, a .rt scene or a model. `settings` are as for `--set`, like "render.indirect=path".

    What is skipped or mended gives a `SceneWarning` or, if `strict`, an `Error`. A model reads only its own files, and
    those in the folders of `allow`.
    """
    folders = [allow] if isinstance(allow, str) or not isinstance(allow, _abc.Iterable) else list(allow)
    return _core.load(file, [settings] if isinstance(settings, str) else list(settings), strict, folders)


@_t.overload
def render(scene: Scene, size: _core._Numbers | None = None, samples: int | None = None, *,
           output: _t.Literal["picture"] = "picture", threads: int = 0) -> _npt.NDArray[_np.uint8]: ...


@_t.overload
def render(scene: Scene, size: _core._Numbers | None = None, samples: int | None = None, *,
           output: _t.Literal["linear", "depth", "normals"], threads: int = 0) -> _npt.NDArray[_np.float32]: ...


def render(scene: Scene, size: _core._Numbers | None = None, samples: int | None = None, *,
           output: str = "picture", threads: int = 0) -> _npt.NDArray[_t.Any]:
    """Renders to an array of rows and columns. `size` is (width, height), and 0 `threads` means all cores.

    `size` and `samples` take the place of the scene's own, for this call only. `output` is one of:

    - "picture": uint8 RGB, or RGBA if the background is transparent.
    - "linear": the same as float32 light, before exposure and transfer, with premultiplied alpha.
    - "depth": the float32 distance along each pixel's central ray, or infinity where that hits nothing.
    - "normals": float32 unit vectors in world space, on the camera's side of the surface, or zero likewise.
    """
    return _core.render(_scene(scene), size, samples, output, threads)


def explain(scene: Scene, pixel: _core._Numbers, size: _core._Numbers | None = None) -> dict[str, _t.Any]:
    """How the pixel (x, y), counted from the top left, gets its colour: the dictionary of `explain --json`."""
    return _core.explain(_scene(scene), pixel, size)


def compare(scene: Scene, picture: _core._Path | _npt.ArrayLike) -> dict[str, _t.Any]:
    """Whether a file or a uint8 array shows the scene, and if not, why: the dictionary of `compare --json`."""
    if isinstance(picture, (str, _os.PathLike)):
        return _core.compare_file(_scene(scene), picture)
    return _core.compare_levels(_scene(scene), _levels(picture))


def bounds(scene: Scene) -> tuple[_core._Vector, _core._Vector]:
    """The lowest and the highest corner of the box around all that the scene shows, but for endless planes."""
    return _core.bounds(_scene(scene))


def save(what: Scene | _npt.ArrayLike, file: _core._Path) -> None:
    """Writes a scene as .toml or .rt, a uint8 array as .png, .jpg, .bmp or .ppm, or a float array as .exr."""
    if isinstance(what, Scene):
        _core.save_scene(what, file)
    elif not _os.fsdecode(file).lower().endswith(".exr"):
        _core.save_levels(_levels(what), file)
    elif _np.asarray(what).dtype.kind == "f":
        _core.save_light(what, file)
    else:
        raise _errors.WrongType('an .exr file takes floats, as from render(scene, output="linear")')


def _scene(scene: object) -> Scene:
    if not isinstance(scene, Scene):
        raise _errors.WrongType(f"expected a Scene, as from raydial.load(file), not a {type(scene).__name__}")
    return scene


def _levels(picture: object) -> _npt.NDArray[_np.uint8]:
    """Other types are refused, since their numbers might run to 1, to 255 or to 65535."""
    array = _np.asarray(picture)
    if array.dtype != _np.uint8:
        raise _errors.WrongType(f"the picture must be an array of uint8, not of {array.dtype}")
    return array
