#!/usr/bin/env python3
"""python_stubs.py [--write]: checks, or rewrites, the classes in _core.pyi, which come from the property tables."""
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from raydial import _core

STUB = Path(__file__).resolve().parent.parent / "python/raydial/_core.pyi"
MARK = "# The rest is made from the property tables by ./dev docs.\n"


class Row(NamedTuple):
    key: str
    read_as: str
    set_to: str
    help: str


def attribute_lines(rows: list[Row]) -> Iterator[str]:
    for key, read_as, set_to, help in rows:
        yield f"    {key}: {read_as}" if read_as == set_to else f"    {key}: _Key[{read_as}, {set_to}]"
        yield f'    """{help}"""'


def class_lines(name: str, table: list[Row]) -> Iterator[str]:
    rows: list[Row] = []
    groups: dict[str, list[Row]] = {}
    for row in table:
        group, _, key = row.key.partition(".")
        kind = f"_{name}{group.title()}"
        if not key:
            rows.append(row)
            continue
        if kind not in groups:
            rows.append(Row(group, kind, f"{kind} | abc.Mapping[str, Any] | None", "It is false if it is not set."))
        groups.setdefault(kind, []).append(row._replace(key=key))
    for kind, members in groups.items():
        yield from ("", f"class {kind}:", *attribute_lines(members))
    yield from ("", "@final", f"class {name}:", f'    """{getattr(_core, name).__doc__}"""', *attribute_lines(rows))
    yield from ("    def __init__(", "        self,", "        *,")
    yield from (f"        {row.key}: {row.set_to} = ...," for row in rows)
    yield "    ) -> None: ..."


def main() -> None:
    text = STUB.read_text()
    lines = [line for name, table in _core.tables.items() for line in class_lines(name, [Row(*row) for row in table])]
    wanted = text[:text.index(MARK)] + MARK + "\n".join(lines) + "\n"
    if sys.argv[1:] == ["--write"]:
        STUB.write_text(wanted)
    elif text != wanted:
        sys.exit("python/raydial/_core.pyi is out of date: run ./dev docs")


if __name__ == "__main__":
    main()
