"""A miniRT in which every shape is a unit shape with a matrix.

The field of view spans the longer side, and the world is left-handed. Cylinders are centred and open. Surfaces have a
diffuse coefficient of 0.9, and a tight Phong highlight. There is no gamma, and levels are rounded.
"""
import math

import numpy as np

from rt_file import Array, Levels, Scene, Thing, as_picture, cross, dot, pixel_grid, unit, vec

MISTAKES = ["screen_doubled", "pitch_reversed", "diameter_as_radius", "ambient_dropped_in_shadows", "lights_not_added",
            "highlight_in_shadow", "cosine_not_clamped", "small_object_missing", "highlight_missing",
            "one_shadow_missing", "cylinder_axis_ignored", "normal_in_object_space"]
EPSILON = 1e-5
DIFFUSE, SPECULAR, SHININESS = 0.9, 0.9, 200


def inverse_transform(thing: Thing, mistake: str) -> Array:
    y = vec(0, 1, 0) if thing.kind == "cy" and mistake == "cylinder_axis_ignored" else thing.axis
    x = unit(cross(y, vec(0, 0, 1) if abs(y[2, 0]) < 0.9 else vec(1, 0, 0)))
    radius = thing.diameter if mistake == "diameter_as_radius" else thing.diameter / 2
    scale = {"pl": [1.0] * 3, "sp": [radius] * 3, "cy": [radius, thing.height / 2, radius]}[thing.kind]
    return np.asarray(np.linalg.inv(np.hstack([x, y, cross(x, y)]) @ np.diag(scale)))


def first_hit(thing: Thing, origin: Array, direction: Array, mistake: str) -> Array:
    inverse = inverse_transform(thing, mistake)
    o, d = inverse @ (origin - thing.position), inverse @ direction
    if thing.kind == "pl":
        return np.where(-o[1] / d[1] > 0, -o[1] / d[1], np.inf)
    mask = vec(1, 1 if thing.kind == "sp" else 0, 1)
    a, b, c = dot(d * mask, d), 2 * dot(o * mask, d), dot(o * mask, o) - 1
    root = np.sqrt(b * b - 4 * a * c)
    hit = np.full(d.shape[1], np.inf)
    for t in ((-b + root) / (2 * a), (-b - root) / (2 * a)):
        hit = np.where((t > 0) & (abs(o[1] + t * d[1]) <= 1 + EPSILON), t, hit)
    return hit


def normal_at(thing: Thing, point: Array, mistake: str) -> Array:
    inverse = inverse_transform(thing, mistake)
    local = inverse @ (point - thing.position)
    normal = {"sp": local, "cy": local * vec(1, 0, 1), "pl": 0 * local + vec(0, 1, 0)}[thing.kind]
    return unit(normal if mistake == "normal_in_object_space" else inverse.T @ normal)


def lighting(scene: Scene, thing: Thing, point: Array, eyev: Array, mistake: str) -> Array:
    normalv = normal_at(thing, point, mistake)
    normalv = np.where(dot(normalv, eyev) < 0, -normalv, normalv)
    over_point = point + (eyev if mistake == "normal_in_object_space" else normalv) * EPSILON
    ambient = thing.color * scene.ambient + 0 * point
    total = 0 * point
    for light in scene.lights:
        lightv = unit(light.position - point)
        cosine = dot(lightv, normalv)
        shadowed = np.zeros(point.shape[1], dtype=bool)
        for other in scene.things[:-1] if mistake == "one_shadow_missing" else scene.things:
            shadowed |= first_hit(other, over_point, light.position - over_point, mistake) < 1
        lit = ~shadowed & (cosine > 0)
        diffuse = DIFFUSE * thing.color * cosine * (lit | (cosine < 0) if mistake == "cosine_not_clamped" else lit)
        shine = np.maximum(dot(2 * cosine * normalv - lightv, eyev), 0)**(thing.shininess or SHININESS)
        specular = (thing.specular or SPECULAR) * shine * (cosine > 0 if mistake == "highlight_in_shadow" else lit)
        is_missing = thing.specular and mistake == "highlight_missing"  # Only one that the file asks for can be.
        share = light.color * light.ratio * (diffuse + (0 if is_missing else specular))
        total = np.maximum(total, share) if mistake == "lights_not_added" else total + share
        if mistake == "ambient_dropped_in_shadows":
            ambient = ambient * ~shadowed
    return np.asarray(ambient + total)


def draw(scene: Scene, width: int, height: int, mistake: str) -> Levels:
    half_view = math.tan(math.radians(scene.fov) / 2) * (2 if mistake == "screen_doubled" else 1)
    pixel_size = 2 * half_view / max(width, height)
    forward = scene.direction * vec(1, -1 if mistake == "pitch_reversed" else 1, 1)
    left = unit(cross(forward, vec(0, 1, 0)))
    view_transform = np.hstack([left, cross(left, forward), -forward]).T
    px, py = pixel_grid(width, height)
    on_canvas = np.array([(width / 2 - px - 0.5) * pixel_size, (height / 2 - py - 0.5) * pixel_size, 0 * px - 1])
    directions = unit(np.linalg.inv(view_transform) @ on_canvas)

    hits = np.array([first_hit(thing, scene.eye, directions, mistake) for thing in scene.things])
    t, nearest = hits.min(axis=0), hits.argmin(axis=0)
    canvas = np.zeros_like(directions)
    for index, thing in enumerate(scene.things):
        own = (nearest == index) & np.isfinite(t)
        canvas[:, own] = lighting(scene, thing, scene.eye + directions[:, own] * t[own], -directions[:, own], mistake)
    return as_picture(np.clip(canvas, 0, 1) * 255 + 0.5, width)
