"""What the races' rooms and models use of glTF, for a peer that reads none. Skins and morphs are left at rest."""
import json
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

Json = dict[str, Any]
COMPONENTS = {5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3}
JSON_START, CHUNK_HEAD = 20, 8


def node_matrix(node: Json) -> Any:
    if "matrix" in node:
        return np.reshape(node["matrix"], (4, 4)).T
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", (1, 1, 1))
    matrix[:3, 3] = node.get("translation", (0, 0, 0))
    return matrix


class Gltf:
    def __init__(self, path: Path) -> None:
        self.folder, text, own_buffer = path.parent, path.read_bytes(), b""
        if text.startswith(b"glTF"):
            end = JSON_START + struct.unpack_from("<I", text, JSON_START - CHUNK_HEAD)[0]
            text, own_buffer = text[JSON_START:end], text[end + CHUNK_HEAD:]
        self.json: Json = json.loads(text)
        self.buffers = [self.beside(each["uri"]) if "uri" in each else own_buffer for each in self.json["buffers"]]

    def beside(self, uri: str) -> bytes:
        return (self.folder / unquote(uri)).read_bytes()

    def view(self, index: int) -> bytes:
        view = self.json["bufferViews"][index]
        start = view.get("byteOffset", 0)
        return bytes(self.buffers[view["buffer"]][start:start + view["byteLength"]])

    def image(self, texture: int) -> bytes:
        image = self.json["images"][self.json["textures"][texture]["source"]]
        return self.beside(image["uri"]) if "uri" in image else self.view(image["bufferView"])

    def rows(self, index: int) -> Any:
        accessor = self.json["accessors"][index]
        kind, width = np.dtype(COMPONENTS[accessor["componentType"]]), WIDTHS[accessor["type"]]
        stride = self.json["bufferViews"][accessor["bufferView"]].get("byteStride", width * kind.itemsize)
        return np.ndarray((accessor["count"], width), kind, self.view(accessor["bufferView"]),
                          accessor.get("byteOffset", 0), (stride, kind.itemsize))

    def primitives(self) -> Iterator[tuple[Json, Any]]:
        """Each one of the scene, with its matrix."""
        waiting = [(index, np.eye(4)) for index in self.json["scenes"][self.json.get("scene", 0)]["nodes"]]
        while waiting:
            index, above = waiting.pop()
            node = self.json["nodes"][index]
            matrix = above @ node_matrix(node)
            waiting += [(child, matrix) for child in node.get("children", [])]
            if "mesh" in node:
                yield from ((primitive, matrix) for primitive in self.json["meshes"][node["mesh"]]["primitives"])


def extension(material: Json, name: str) -> Json:
    found: Json = material.get("extensions", {}).get(f"KHR_materials_{name}", {})
    return found


def is_matte(material: Json) -> bool:
    return bool(extension(material, "specular").get("specularFactor") == 0)


def radiance(material: Json) -> list[float] | None:
    """Of a material that glows evenly, as a room's lamps do."""
    if "emissiveTexture" in material or not any(material.get("emissiveFactor", [])):
        return None
    strength = extension(material, "emissive_strength").get("emissiveStrength", 1)
    return [strength * share for share in material["emissiveFactor"]]
