"""The README and the manual, taken apart."""

import re
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(DOCS.glob("*.md")))
}
_FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)


def listings(page):
    """The language and text of each fenced block."""
    return _FENCE.findall(page)


def prose(page):
    return _FENCE.sub("", page)


def rows(page):
    """Each row of each table, by its headings."""
    for is_table, lines in groupby(prose(page).splitlines(), lambda line: line.startswith("|")):
        if is_table:
            head, _, *body = (
                [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
                for line in lines
            )
            yield from (dict(zip(head, cells, strict=True)) for cells in body)


def cells(page, *headings):
    """These columns of each row, from every table that has them all."""
    found = [tuple(row[each] for each in headings) for row in rows(page) if set(headings) <= set(row)]
    assert found
    return found


def code(text):
    return re.findall(r"`([^`]+)`", text)
