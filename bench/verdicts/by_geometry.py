"""A miniRT of the old subject, which finds its hits by geometry and keeps its colours as whole numbers.

The screen stands at the distance that makes a pixel one unit wide, with a horizontal field of view, and rays go through
pixels' corners. The world is right-handed. Cylinders start at their base and are open. Lights fade with distance, and
their sum is capped before it meets the object's colour. Highlights are Blinn's, where the file asks for one.
"""
import math

import numpy as np

from rt_file import Array, Levels, Scene, Thing, as_picture, cross, dot, pixel_grid, unit, vec

MISTAKES = ["fov_without_tangent", "off_centre", "upside_down", "normal_not_normalised", "no_ambient", "no_shadows",
            "plane_lit_from_one_side", "shadow_beyond_light", "small_object_missing", "highlight_missing",
            "one_shadow_missing", "positions_as_integers", "green_as_blue"]
BIAS = 1e-3
LINEAR_FADING, SQUARE_FADING = 0.02, 0.001


def distance_to(thing: Thing, start: Array, ray: Array, mistake: str) -> Array:
    to_centre = (np.trunc(thing.position) if mistake == "positions_as_integers" else thing.position) - start
    radius = thing.diameter / 2
    if thing.kind == "pl":
        t = dot(to_centre, thing.axis) / dot(ray, thing.axis)
        return np.where(t > 0, t, np.inf)
    if thing.kind == "sp":
        tca = dot(to_centre, ray)
        thc = np.sqrt(radius**2 - dot(to_centre, to_centre) + tca**2)
    else:
        across = cross(ray, thing.axis)
        sine_squared = dot(across, across)
        tca = dot(cross(to_centre, thing.axis), across) / sine_squared
        thc = np.sqrt((radius**2 - dot(to_centre, across)**2 / sine_squared) / sine_squared)
    found = np.full(ray.shape[1], np.inf)
    for t in (tca + thc, tca - thc):
        along = dot(ray * t - to_centre, thing.axis)
        found = np.where((t > 0) & ((thing.kind == "sp") | (along >= 0) & (along <= thing.height)), t, found)
    return found


def normal_of(thing: Thing, point: Array, ray: Array, mistake: str) -> Array:
    normal = point - (np.trunc(thing.position) if mistake == "positions_as_integers" else thing.position)
    if thing.kind == "cy":
        normal = normal - thing.axis * dot(normal, thing.axis)
    if thing.kind == "pl":
        normal = 0 * normal + thing.axis
        if mistake == "plane_lit_from_one_side":
            return normal
    normal = np.where(dot(normal, ray) > 0, -normal, normal)
    return normal if mistake == "normal_not_normalised" else unit(normal)


def levels_of(scene: Scene, thing: Thing, point: Array, ray: Array, mistake: str) -> Array:
    normal = normal_of(thing, point, ray, mistake)
    light_sum = 0 * point + (0 if mistake == "no_ambient" else scene.ambient)
    shine = 0 * point
    blockers = [] if mistake == "no_shadows" else scene.things[:-1] if mistake == "one_shadow_missing" else scene.things
    for light in scene.lights:
        distance = np.linalg.norm(light.position - point, axis=0)
        to_light = (light.position - point) / distance
        arriving = light.color * light.ratio / (1 + LINEAR_FADING * distance + SQUARE_FADING * distance**2)
        arriving *= dot(normal, to_light) > 0
        for other in blockers:
            t = distance_to(other, point + unit(normal) * BIAS, to_light, mistake)
            arriving *= np.isinf(t) if mistake == "shadow_beyond_light" else t > distance
        light_sum += arriving * dot(normal, to_light)
        if thing.specular and mistake != "highlight_missing":
            halfway = np.maximum(dot(unit(normal), unit(to_light - ray)), 0)
            shine += arriving * thing.specular * halfway**thing.shininess
    color = thing.color[[0, 1, 1]] if mistake == "green_as_blue" else thing.color
    return np.asarray(np.minimum(np.floor(255 * color * np.minimum(light_sum, 1)) + np.floor(255 * shine), 255))


def draw(scene: Scene, width: int, height: int, mistake: str) -> Levels:
    half_angle = math.radians(scene.fov) / 2
    screen = width / 2 / (half_angle if mistake == "fov_without_tangent" else math.tan(half_angle))
    right = unit(cross(scene.direction, vec(0, 1, 0)))
    up = cross(right, scene.direction)
    x, y = pixel_grid(width, height)
    above = (width if mistake == "off_centre" else height) // 2 - y
    rays = unit(scene.direction * screen + right * (x - width // 2) + up * above)

    nearest = np.full(width * height, np.inf)
    levels = np.zeros_like(rays)
    for thing in scene.things:
        t = distance_to(thing, scene.eye, rays, mistake)
        own = t < nearest
        nearest[own] = t[own]
        levels[:, own] = levels_of(scene, thing, scene.eye + rays[:, own] * t[own], rays[:, own], mistake)
    picture = as_picture(levels, width)
    return picture[::-1] if mistake == "upside_down" else picture
