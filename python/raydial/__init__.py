"""Raydial, a CPU ray tracer: load or build a scene, render it to numpy, explain a pixel, or judge a picture."""
from __future__ import annotations

import os as _os
import typing as _t
from collections import abc as _abc

import numpy as _np
import numpy.typing as _npt

from . import _core, _errors
from ._core import Camera, Light, Look, Mapping, Material, Object, RenderSettings, Scene, View, World
from ._errors import Error, SceneWarning

__all__ = ["Camera", "Error", "Light", "Look", "Mapping", "Material", "Object", "RenderSettings", "Scene",
           "SceneWarning", "View", "World", "bounds", "compare", "explain", "export", "load", "passes", "render",
           "save"]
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
           output: _t.Literal["picture"] = "picture", threads: int = 0, view: str | None = None,
           look: str | None = None) -> _npt.NDArray[_np.uint8]: ...


@_t.overload
def render(scene: Scene, size: _core._Numbers | None = None, samples: int | None = None, *,
           output: _t.Literal["linear", "depth", "normals"], threads: int = 0, view: str | None = None,
           look: str | None = None) -> _npt.NDArray[_np.float32]: ...


def render(scene: Scene, size: _core._Numbers | None = None, samples: int | None = None, *,
           output: str = "picture", threads: int = 0, view: str | None = None,
           look: str | None = None) -> _npt.NDArray[_t.Any]:
    """Renders to an array of rows and columns. `size` is (width, height), and 0 `threads` means all cores.

    `size` and `samples` take the place of the scene's own, for this call only, and so do the saved `view` and the
    `look` of these names. `output` is one of:

    - "picture": uint8 RGB, or RGBA if the background is transparent.
    - "linear": the same as float32 light, before any finishing, with premultiplied alpha.
    - "depth": the float32 distance along each pixel's central ray, or infinity where that hits nothing.
    - "normals": float32 unit vectors in world space, on the camera's side of the surface, or zero likewise.
    """
    return _core.render(_scene(scene), size, samples, output, threads, _settings(view, look))


def passes(scene: Scene, names: str | _abc.Iterable[str] = "all", *, threads: int = 0, view: str | None = None,
           look: str | None = None) -> dict[str, _npt.NDArray[_np.float32]]:
    """The channels that `--passes` writes, such as "R", "Z" and "light.key.R", each as an array of rows and columns."""
    return _core.passes(_scene(scene), _joined(names), threads, _settings(view, look))


def export(scene: Scene, file: _core._Path, *, passes: str | _abc.Iterable[str] | None = None,
           frames: str | None = None, skip_existing: bool = False, threads: int = 0, view: str | None = None,
           look: str | None = None) -> list[str]:
    """Renders to files as `raydial render` does, and returns their names.

    {look}, {view} and {variant} in `file` draw every one. `frames`, such as "1-6", takes only some of those pictures.
    """
    wanted = None if passes is None else _joined(passes)
    return _core.export(_scene(scene), file, wanted, frames, skip_existing, threads, _settings(view, look))


def explain(scene: Scene, pixel: _core._Numbers, size: _core._Numbers | None = None) -> dict[str, _t.Any]:
    """How the pixel (x, y), counted from the top left, gets its colour: the dictionary of `explain --json`."""
    return _core.explain(_scene(scene), pixel, size)


def compare(scene: Scene, picture: _core._Path | _npt.ArrayLike) -> dict[str, _t.Any]:
    """Whether a file or a uint8 array shows the scene, and if not, why: the dictionary of `compare --json`.

    Its `correct` also allows for other conventions, and its `result` is match, convention, bug, unsure or unrelated.
    """
    if isinstance(picture, (str, _os.PathLike)):
        return _core.compare_file(_scene(scene), picture)
    return _core.compare_levels(_scene(scene), _levels(picture))


def bounds(scene: Scene) -> tuple[_core._Vector, _core._Vector]:
    """The lowest and the highest corner of the box around all that the scene shows, but for endless planes."""
    return _core.bounds(_scene(scene))


def save(what: Scene | _npt.ArrayLike, file: _core._Path) -> None:
    """Writes a scene as .toml or .rt, a uint8 array as .png, .jpg, .bmp or .ppm, or a float array as .exr.

    A scene that is written as .zip brings every file that it needs.
    """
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


def _settings(view: str | None, look: str | None) -> list[str]:
    return [f"{key}={name}" for key, name in (("view", view), ("look", look)) if name is not None]


def _joined(names: str | _abc.Iterable[str]) -> str:
    return names if isinstance(names, str) else ",".join(names)


def _levels(picture: object) -> _npt.NDArray[_np.uint8]:
    """Other types are refused, since their numbers might run to 1, to 255 or to 65535."""
    array = _np.asarray(picture)
    if array.dtype != _np.uint8:
        raise _errors.WrongType(f"the picture must be an array of uint8, not of {array.dtype}")
    return array
