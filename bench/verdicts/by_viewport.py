"""A miniRT that grew from a first path tracer.

The field of view is vertical, the world is right-handed, and a viewport is spanned from its lower left corner, with
two samples in a pixel. Cylinders start at their base and are closed. Every surface has a Phong highlight, and colours
get a gamma of 2.
"""
import math
from dataclasses import dataclass

import numpy as np

from rt_file import Array, Levels, Scene, Thing, as_picture, cross, dot, pixel_grid, unit, vec

MISTAKES = ["fov_in_degrees", "camera_axes_not_normalised", "direction_ignored", "far_root", "cosine_absolute",
            "no_shadows", "swapped_channels", "light_ratio_ignored", "small_object_missing", "one_shadow_missing",
            "light_as_direction", "cylinder_normal_as_sphere"]
T_MIN = 0.001
SPECULAR, SHININESS = 0.5, 32
SAMPLES = [(0.25, 0.25), (0.75, 0.75)]


@dataclass
class Record:
    t: Array
    normal: Array
    index: Array

    def offer(self, t: Array, normal: Array, index: int) -> None:
        nearer = (t > T_MIN) & (t < self.t)
        np.copyto(self.t, t, where=nearer)
        np.copyto(self.normal, normal, where=nearer)
        self.index[nearer] = index


def hit_round(offset: Array, direction: Array, radius: float) -> list[Array]:
    a, half_b = dot(direction, direction), dot(offset, direction)
    sqrtd = np.sqrt(half_b * half_b - a * (dot(offset, offset) - radius * radius))
    return [(-half_b - sqrtd) / a, (-half_b + sqrtd) / a]


def hit_world(world: list[Thing], origin: Array, direction: Array, t_max: float, mistake: str) -> Record:
    count = direction.shape[1]
    record = Record(np.full(count, t_max), np.zeros((3, count)), np.full(count, -1.0))
    for index, thing in enumerate(world):
        oc, axis, radius = origin - thing.position, thing.axis, thing.diameter / 2
        if thing.kind == "pl":
            record.offer(-dot(oc, axis) / dot(direction, axis), axis, index)
        elif thing.kind == "sp":
            for t in hit_round(oc, direction, radius)[1 if mistake == "far_root" else 0:]:
                record.offer(t, (oc + direction * t) / radius, index)
        else:
            flat_oc, flat_direction = oc - axis * dot(oc, axis), direction - axis * dot(direction, axis)
            for t in hit_round(flat_oc, flat_direction, radius):
                along = dot(oc, axis) + t * dot(direction, axis)
                normal = (unit(oc + direction * t) if mistake == "cylinder_normal_as_sphere" else
                          (flat_oc + flat_direction * t) / radius)
                record.offer(np.where((along >= 0) & (along <= thing.height), t, np.nan), normal, index)
            for along_axis in (0, thing.height):
                t = (along_axis - dot(oc, axis)) / dot(direction, axis)
                spoke = flat_oc + flat_direction * t
                record.offer(np.where(dot(spoke, spoke) <= radius * radius, t, np.nan), axis, index)
    record.normal *= np.where(dot(direction, record.normal) < 0, 1, -1)
    return record


def ray_color(scene: Scene, direction: Array, mistake: str) -> Array:
    record = hit_world(scene.things, scene.eye, direction, math.inf, mistake)
    index = record.index.astype(int)
    albedo = np.hstack([thing.color for thing in scene.things])[:, index]
    specular = np.array([thing.specular or SPECULAR for thing in scene.things])[index]
    shininess = np.array([thing.shininess or SHININESS for thing in scene.things])[index]
    point = scene.eye + direction * record.t
    color = albedo * scene.ambient
    blockers = [] if mistake == "no_shadows" else scene.things[:-1] if mistake == "one_shadow_missing" else scene.things
    for light in scene.lights:
        to_light = light.position - (0 * point if mistake == "light_as_direction" else point)
        cosine = dot(record.normal, unit(to_light))
        lit = hit_world(blockers, point + record.normal * T_MIN, to_light, 1.0, mistake).index < 0
        reflected = 2 * cosine * record.normal - unit(to_light)
        highlight = (cosine > 0) * lit * specular * np.maximum(-dot(reflected, unit(direction)), 0)**shininess
        diffuse = lit * np.maximum(cosine, 0)
        if mistake == "cosine_absolute":
            diffuse = np.where(cosine < 0, -cosine, diffuse)
        color += light.color * (1 if mistake == "light_ratio_ignored" else light.ratio) * (albedo * diffuse + highlight)
    return np.where(index >= 0, color, 0)


def draw(scene: Scene, width: int, height: int, mistake: str) -> Levels:
    theta = scene.fov if mistake == "fov_in_degrees" else math.radians(scene.fov)
    viewport_height = 2 * math.tan(theta / 2)
    w = vec(0, 0, 1) if mistake == "direction_ignored" else -scene.direction
    u = cross(vec(0, 1, 0), w)
    if mistake != "camera_axes_not_normalised":
        u = unit(u)
    horizontal, vertical = viewport_height * width / height * u, viewport_height * cross(w, u)
    lower_left = -horizontal / 2 - vertical / 2 - w
    i, row = pixel_grid(width, height)
    j = height - 1 - row
    color = np.zeros((3, width * height))
    for di, dj in SAMPLES:
        direction = lower_left + horizontal * (i + di) / (width - 1) + vertical * (j + dj) / (height - 1)
        color += ray_color(scene, direction, mistake) / len(SAMPLES)
    levels = 256.0 * np.clip(np.sqrt(color), 0, 0.999)
    return as_picture(levels[::-1] if mistake == "swapped_channels" else levels, width)
