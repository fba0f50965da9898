#!/usr/bin/env python3
"""check_links.py [ROOT]: fails if a link in the manual leads nowhere, or nothing links to a page or picture."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path


def prose(page: Path) -> list[str]:
    """The page's lines, with those of its blocks of code left empty."""
    text = page.read_text(encoding="utf-8")
    return re.sub(r"(?ms)^```.*?^```", lambda block: "\n" * block.group().count("\n"), text).splitlines()


def anchors(page: Path) -> set[str]:
    """As GitHub makes them of the headings."""
    headings = (line.lstrip("#").strip() for line in prose(page) if re.match(r"#+ ", line))
    return {re.sub(r"[^\w -]", "", re.sub(r"\]\(.*?\)", "", words).lower()).replace(" ", "-") for words in headings}


def faults(root: Path) -> Iterator[str]:
    pages = [*sorted(root.glob("*.md")), *sorted(root.glob("docs/**/*.md"))]
    linked = set()
    for page in pages:
        for number, line in enumerate(prose(page), 1):
            for link in re.findall(r"\]\((?!\w+:)([^)]+)\)", line):
                name, _, anchor = link.partition("#")
                target = (page.parent / name).resolve() if name else page
                if target != page:
                    linked.add(target)
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    yield f"{page.relative_to(root)}:{number}: error: {link} leads nowhere"
    for file in sorted({*root.glob("docs/**/*.md"), *root.glob("docs/images/*")} - linked):
        yield f"{file.relative_to(root)}: error: nothing links to this"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parents[1]).resolve())) or None)
