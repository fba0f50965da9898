#!/usr/bin/env python3
"""check_includes.py [ROOT]: fails if a file includes a header that its folder may not, or a folder is unknown."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# The folders of core/src. Each may include those before it.
CORE = ["base", "simd", "platform", "scene", "mesh", "animation", "shapes", "placement", "image", "io", "accel",
        "textures", "materials", "lights", "integrators", "render", "export", "inspect", "opening", "compare",
        "facade"]
# The same for the folders of compare. The files at its top put them together.
COMPARE = ["fitting", "hypotheses", "pixels", "probing", "camera", "shading", "imitation", "judging", "exercises",
           "marking", ""]
# Readers and writers know nothing of tracing.
IO_MAY_USE = set(CORE[:CORE.index("io") + 1]) - {"simd"}

# All that ui, app and python may include of core/src. The rest they reach through the public headers.
NAMED = {*(f"facade/{name}.hpp" for name in ("basics", "files", "hardware", "materials", "scene", "schema",
                                             "system", "teaching")),
         "export/export.hpp", "inspect/explain.hpp", "compare/compare.hpp", "compare/exercises/exercise.hpp",
         "compare/marking/marks.hpp"}
POSIX = re.compile(r"(sys/.*|unistd|fcntl|spawn|poll|pwd|dlfcn|malloc|signal)[.]h|csignal")

# The folders of ui. Each may include itself and those of a lower rank. The workspace is the files at the top.
UI_RANKS = {"background": 0, "document": 1, "edits": 2, "session": 3, "studies": 4, "files": 5, "widgets": 1,
            "overlays": 6, "tools": 7, "lessons": 7, "viewport": 8, "menus": 8, "panels": 9, "bars": 9, "dialogs": 9,
            "search": 10, "": 11}

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def folder_of(name: str) -> str:
    """The first folder of a relative name, or nothing for a file at the top."""
    return name.split("/")[0] if "/" in name else ""


def core_complaint(file: str, header: str) -> str | None:
    own, other = folder_of(file), folder_of(header)
    if own not in CORE or other not in CORE:
        return None  # `stray_folders` tells of it.
    if CORE.index(other) > CORE.index(own) or (own == "io" and other not in IO_MAY_USE):
        return f"{own} may not include {other}"
    if own == other == "compare" and header not in NAMED:
        inner, outer = (folder_of(name.removeprefix("compare/")) for name in (file, header))
        if COMPARE.index(outer) > COMPARE.index(inner):
            return f"{inner} may not include {outer or 'the top of compare'}"
    if file in NAMED and other in CORE[CORE.index("accel"):CORE.index("render")]:
        return "a header that ui and app include must not lead them to the tracing"
    return None


def ui_complaint(file: str, header: str) -> str | None:
    own, other = folder_of(file), folder_of(header)
    if own not in UI_RANKS or other not in UI_RANKS:
        return None
    if own != other and UI_RANKS[other] >= UI_RANKS[own]:
        return f"{own} may not include {other or 'the workspace'}"
    return None


def complaint(root: Path, part: str, file: str, header: str) -> str | None:
    """What is wrong with `file`, named from the folder `part`, including `header`."""
    if ".." in Path(header).parts:
        return "name a header from the top of its part"
    if POSIX.fullmatch(header) and not (part == "core/src" and folder_of(file) == "platform"):
        return "only core/src/platform may call the system"
    if (root / "core/src" / header).is_file() and part != "core/helpers":
        if part == "core/src":
            return core_complaint(file, header)
        return None if header in NAMED else f"{part} may include only the public headers and the named internal ones"
    if part == "ui" and (root / "ui" / header).is_file():
        return ui_complaint(file, header)
    return None


def sources(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".cpp", ".hpp", ".h"))


def stray_folders(root: Path) -> Iterator[str]:
    """A folder with no place in the order could include anything."""
    for part, known in (("core/src", CORE), ("ui", list(UI_RANKS))):
        found = {folder_of(path.relative_to(root / part).as_posix()) for path in sources(root / part)}
        for folder in sorted(found.difference(known)):
            yield f"{part}/{folder}: error: this folder has no place in the order of tools/check_includes.py"


def complaints(root: Path) -> Iterator[str]:
    yield from stray_folders(root)
    for part in ("core/src", "core/helpers", "ui", "app", "python/src"):
        for path in sources(root / part):
            for number, line in enumerate(path.read_text().splitlines(), 1):
                found = INCLUDE.match(line)
                cause = found and complaint(root, part, path.relative_to(root / part).as_posix(), found[1])
                if found and cause:
                    yield f"{path.relative_to(root)}:{number}: error: {found[1]}: {cause}"


def main() -> None:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    sys.exit("\n".join(complaints(root)) or None)


if __name__ == "__main__":
    main()
