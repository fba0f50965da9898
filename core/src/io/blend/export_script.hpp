// What Blender is told to do. It asks Raydial about every file that the model names, and then writes binary glTF.
#pragma once

#include <string_view>

namespace raydial::io::blend {

/// Its arguments are the model and the file to write. Over descriptor 3 it sends a kind, a text and a folder, each
/// ended by a zero byte. The kinds "picture" and "file" are answered with the path to read, or with nothing.
constexpr std::string_view export_script = R"py(
import os
import sys

import bpy


def tell(kind: str, text: str = "", folder: str = "") -> None:
    os.write(3, b"".join(os.fsencode(word) + b"\0" for word in (kind, text, folder)))


def ask(kind: str, name: str, library: "bpy.types.Library | None" = None) -> str:
    folder = os.path.dirname(os.path.normpath(bpy.path.abspath(library.filepath))) if library else ""
    tell(kind, name[2:] if name.startswith("//") else name, folder)
    answer = b""
    while (byte := os.read(3, 1)) not in (b"\0", b""):
        answer += byte
    return os.fsdecode(answer)


def check_libraries() -> None:
    checked = set()
    while fresh := [library for library in bpy.data.libraries if library.name not in checked]:
        library = fresh[0]
        checked.add(library.name)
        if library.packed_file:
            continue
        path = ask("file", library.filepath)
        if not path:
            bpy.data.libraries.remove(library)
        elif os.path.realpath(path) != os.path.realpath(bpy.path.abspath(library.filepath)):
            library.filepath = path
            library.reload()


def check_files() -> None:
    for kind, blocks in (("picture", bpy.data.images), ("file", bpy.data.fonts), ("file", bpy.data.cache_files)):
        for block in list(blocks):
            if getattr(block, "packed_file", None) or block.filepath in ("", "<builtin>"):
                continue
            if getattr(block, "source", "") in ("GENERATED", "VIEWER"):
                continue
            if block.users > block.use_fake_user and (path := ask(kind, block.filepath, block.library)):
                if kind == "picture":
                    block.source = "FILE"
                block.filepath = path
            else:
                blocks.remove(block)
    # These name files too, and Raydial would not draw what they hold.
    for volume in list(bpy.data.volumes):
        tell("drop", "volumes")
        bpy.data.volumes.remove(volume)
    for tree in bpy.data.node_groups:
        for node in [node for node in tree.nodes if node.bl_idname.startswith("GeometryNodeImport")]:
            tell("drop", "the files that its geometry nodes import")
            tree.nodes.remove(node)
    for thing in bpy.data.objects:
        for modifier in [modifier for modifier in thing.modifiers if modifier.type in ("MESH_CACHE", "FLUID")]:
            tell("drop", "mesh caches and fluids")
            thing.modifiers.remove(modifier)


def show_as_rendered() -> None:
    for thing in bpy.context.view_layer.objects:
        thing.hide_viewport = thing.hide_render
        thing.hide_set(False)
    for thing in bpy.data.objects:
        for modifier in thing.modifiers:
            modifier.show_viewport = modifier.show_render
            if modifier.type in ("SUBSURF", "MULTIRES"):
                modifier.levels = modifier.render_levels


def tell_of_losses() -> None:
    if bpy.data.version[:2] > bpy.app.version[:2]:
        tell("drop", "what Blender %d.%d has and the installed %d.%d lacks" % (*bpy.data.version[:2], *bpy.app.version[:2]))
    if len(bpy.data.scenes) > 1:
        tell("drop", "all scenes but the one that was open")
    world = bpy.context.scene.world
    if world and world.node_tree and any(node.type.startswith("TEX_") for node in world.node_tree.nodes):
        tell("drop", "its world's sky")
    for thing in bpy.context.scene.objects:
        if thing.hide_render:
            continue
        if thing.type == "LIGHT" and thing.data.type == "AREA":
            tell("drop", "area lights")
        if thing.type in ("CURVES", "GPENCIL", "GREASEPENCIL") or len(thing.particle_systems) > 0:
            tell("drop", "hair, particles and grease pencil")
        trees = [slot.material.node_tree for slot in thing.material_slots if slot.material and slot.material.node_tree]
        for kind in {node.type for tree in trees for node in tree.nodes if any(out.is_linked for out in node.outputs)}:
            if kind.startswith("TEX_") and kind not in ("TEX_IMAGE", "TEX_COORD"):
                tell("drop", "its procedural textures")
            if kind.startswith("BSDF_") and kind not in ("BSDF_PRINCIPLED", "BSDF_TRANSPARENT"):
                tell("drop", "the shaders other than Principled BSDF")


def export(model: str, output: str) -> None:
    bpy.ops.wm.open_mainfile(filepath=model, load_ui=False, use_scripts=False)
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    check_libraries()
    check_files()
    show_as_rendered()
    tell_of_losses()
    wanted = dict(export_format="GLB", export_apply=True, export_cameras=True, export_lights=True, use_visible=True,
                  use_renderable=True, use_active_scene=True, export_current_frame=True, export_gn_mesh=True)
    known = bpy.ops.export_scene.gltf.get_rna_type().properties
    bpy.ops.export_scene.gltf(filepath=output, **{key: value for key, value in wanted.items() if key in known})


try:
    export(*sys.argv[sys.argv.index("--") + 1:])
    tell("done")
except Exception as error:
    tell("error", "Blender %s cannot read it (%s)" % (bpy.app.version_string, str(error).strip().split("\n")[-1]))
)py";

}  // namespace raydial::io::blend
