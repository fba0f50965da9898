"""The mandatory part of miniRT, to the letter.

The field of view is horizontal, the world is left-handed, and rays go through pixels' centres. Lights are white
whatever the file says. Cylinders are centred and closed. There is no gamma, and no highlight unless the file asks.
"""
import math

import numpy as np

from rt_file import Array, Levels, Scene, Thing, as_picture, cross, dot, pixel_grid, unit, vec

MISTAKES = ["fov_not_halved", "aspect_as_integer", "upside_down", "diameter_as_radius", "ambient_not_multiplied",
            "no_shadows", "shadow_beyond_light", "shadow_acne", "channels_wrap", "small_object_missing",
            "highlight_missing", "one_shadow_missing", "last_hit_wins", "cylinder_endless"]
EPSILON = 1e-4


def solve(a: Array, b: Array, c: Array) -> list[Array]:
    root = np.sqrt(b * b - 4 * a * c)
    return [(-b - root) / (2 * a), (-b + root) / (2 * a)]


def intersect(thing: Thing, origin: Array, ray: Array, mistake: str) -> Array:
    radius = thing.diameter if mistake == "diameter_as_radius" else thing.diameter / 2
    oc = origin - thing.position
    if thing.kind == "pl":
        roots = [-dot(oc, thing.axis) / dot(ray, thing.axis)]
    elif thing.kind == "sp":
        roots = solve(dot(ray, ray), 2.0 * dot(oc, ray), dot(oc, oc) - radius**2)
    else:
        dv, xv = dot(ray, thing.axis), dot(oc, thing.axis)
        half = math.inf if mistake == "cylinder_endless" else thing.height / 2
        roots = [np.where(abs(dv * t + xv) <= half, t, np.inf)
                 for t in solve(1.0 - dv * dv, 2.0 * (dot(ray, oc) - dv * xv), dot(oc, oc) - xv * xv - radius**2)]
        for end in (-half, half):
            t = (end - xv) / dv
            off = oc + ray * t - thing.axis * end
            roots.append(np.where(dot(off, off) <= radius**2, t, np.inf))
    least = 0 if mistake == "shadow_acne" else EPSILON
    return np.asarray(np.min([np.where(t > least, t, np.inf) for t in roots], axis=0))


def normal_at(thing: Thing, point: Array, mistake: str) -> Array:
    out = point - thing.position
    if thing.kind == "sp":
        return unit(out)
    if thing.kind == "pl":
        return thing.axis + 0 * out
    along = dot(out, thing.axis)
    is_cap = (abs(abs(along) - thing.height / 2) < EPSILON) & (mistake != "cylinder_endless")
    return np.where(is_cap, thing.axis, unit(out - thing.axis * along))


def shade(scene: Scene, thing: Thing, point: Array, ray: Array, mistake: str) -> Array:
    normal = normal_at(thing, point, mistake)
    normal = np.where(dot(normal, ray) > 0, -normal, normal)
    color = (scene.ambient if mistake == "ambient_not_multiplied" else scene.ambient * thing.color) + 0 * point
    blockers = [] if mistake == "no_shadows" else scene.things[:-1] if mistake == "one_shadow_missing" else scene.things
    for light in scene.lights:
        to_light = unit(light.position - point)
        distance = dot(light.position - point, to_light) + (np.inf if mistake == "shadow_beyond_light" else 0)
        lit = dot(normal, to_light) > 0
        for other in blockers:
            lit &= intersect(other, point, to_light, mistake) >= distance
        color += lit * light.ratio * thing.color * dot(normal, to_light)
        if thing.specular and mistake != "highlight_missing":
            mirrored = 2 * dot(normal, to_light) * normal - to_light
            color += lit * light.ratio * thing.specular * np.maximum(-dot(mirrored, ray), 0)**thing.shininess
    return color if mistake == "channels_wrap" else np.minimum(color, 1)


def draw(scene: Scene, width: int, height: int, mistake: str) -> Levels:
    half_width = math.tan(math.radians(scene.fov if mistake == "fov_not_halved" else scene.fov / 2))
    aspect = width // height if mistake == "aspect_as_integer" else width / height
    right = unit(cross(vec(0, 1, 0), scene.direction))
    up = cross(scene.direction, right)
    x, y = pixel_grid(width, height)
    u = (2 * (x + 0.5) / width - 1) * half_width
    v = (1 - 2 * (y + 0.5) / height) * half_width / aspect
    rays = unit(scene.direction + right * u + up * (-v if mistake == "upside_down" else v))

    closest = np.full(width * height, np.inf)
    seen = np.full(width * height, -1)
    for index, thing in enumerate(scene.things):
        t = intersect(thing, scene.eye, rays, mistake)
        wins = t < (np.inf if mistake == "last_hit_wins" else closest)
        closest[wins], seen[wins] = t[wins], index
    colors = np.zeros_like(rays)
    for index, thing in enumerate(scene.things):
        own = seen == index
        colors[:, own] = shade(scene, thing, scene.eye + rays[:, own] * closest[own], rays[:, own], mistake)
    return as_picture(colors * 255, width)
