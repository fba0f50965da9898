"""Blender's Cycles draws the pictures of a View. The answer is the seconds of each.

In a room, Blender's own shortcuts (clamping, blurred gloss, a threshold for lights) are off, since they lose much of
the light there. A model keeps them.
"""
import math
import time
from pathlib import Path
from typing import Any

import bpy
from gltf import Gltf, is_matte, radiance
from job import answer, job
from mathutils import Vector


def simplify(tree: Any, glow: list[float] | None) -> None:
    """Gives a matte material a plain node, which is quicker than the Principled one."""
    old, output = (next(n for n in tree.nodes if n.type == t) for t in ("BSDF_PRINCIPLED", "OUTPUT_MATERIAL"))
    new = tree.nodes.new("ShaderNodeEmission" if glow else "ShaderNodeBsdfDiffuse")
    new.inputs[0].default_value = (*glow, 1) if glow else old.inputs["Base Color"].default_value
    for link in old.inputs["Base Color"].links:
        tree.links.new(link.from_socket, new.inputs[0])
    for link in old.inputs["Alpha"].links:
        mix = tree.nodes.new("ShaderNodeMixShader")
        sources = link.from_socket, tree.nodes.new("ShaderNodeBsdfTransparent").outputs[0], new.outputs[0]
        for source, socket in zip(sources, mix.inputs):
            tree.links.new(source, socket)
        new = mix
    tree.links.new(new.outputs[0], output.inputs[0])


def load_model(scene: Any) -> None:
    bpy.ops.import_scene.gltf(filepath=job["model"])
    for thing in list(scene.objects):
        thing.animation_data_clear()
        if thing.type == "ARMATURE":
            thing.data.pose_position = "REST"
        if thing.type == "LIGHT":
            bpy.data.objects.remove(thing)
    for material in filter(is_matte, Gltf(Path(job["model"])).json["materials"]):
        simplify(bpy.data.materials[material["name"]].node_tree, radiance(material))
    if not job["room"]:
        for material in bpy.data.materials:  # A glowing texture would take samples from the sky.
            material.cycles.emission_sampling = "NONE"
    if job["clay"]:
        clay = bpy.data.materials.new("clay")
        simplify(clay.node_tree, None)
        bpy.context.view_layer.material_override = clay


def add_camera(scene: Any) -> None:
    eye, target = (Vector((x, -z, y)) for x, y, z in (job["eye"], job["target"]))
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit = "HORIZONTAL" if job["horizontal_fov"] else "VERTICAL"
    lens.angle = math.radians(job["fov"])
    lens.clip_start, lens.clip_end = (eye - target).length / 1000, (eye - target).length * 1000
    scene.camera = bpy.data.objects.new("camera", lens)
    scene.camera.location, scene.camera.rotation_euler = eye, (target - eye).to_track_quat("-Z", "Y").to_euler()
    scene.collection.objects.link(scene.camera)


def add_sky(scene: Any) -> None:
    scene.world = bpy.data.worlds.new("world")
    tree = scene.world.node_tree
    color = tree.nodes["Background"].inputs[0]
    color.default_value = (1, 1, 1, 1) if job["clay"] else (0, 0, 0, 1)
    if job["environment"] and not job["clay"]:
        picture = tree.nodes.new("ShaderNodeTexEnvironment")
        picture.image = bpy.data.images.load(job["environment"])
        tree.links.new(picture.outputs[0], color)


bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
load_model(scene)
add_camera(scene)
add_sky(scene)
render, cycles = scene.render, scene.cycles
render.engine, render.use_persistent_data, render.film_transparent = "CYCLES", True, not job["room"]
render.resolution_x, render.resolution_y = job["size"]
render.dither_intensity, scene.view_settings.view_transform = 0, "Standard"
cycles.use_denoising = cycles.use_adaptive_sampling = False
cycles.use_light_tree = False  # With these few lamps it takes up to half as long again, and leaves the same noise.
cycles.pixel_filter_type, cycles.use_guiding = "BOX", job["guided"]
cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = cycles.transmission_bounces = job["bounces"]
if job["room"]:
    cycles.sample_clamp_indirect = cycles.blur_glossy = cycles.light_sampling_threshold = 0

seconds = []
for picture in job["pictures"]:
    cycles.samples, cycles.seed = picture["samples"], picture["seed"]
    render.filepath = str(Path(picture["file"]).resolve())
    start = time.perf_counter()
    bpy.ops.render.render(write_still=True)
    seconds.append(time.perf_counter() - start)
answer(seconds)
