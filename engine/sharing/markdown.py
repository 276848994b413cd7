"""A table as Markdown, in the dialect of GitHub, Reddit and most forums."""

from __future__ import annotations

import re
from collections.abc import Sequence

from engine.display import Grid
from engine.sharing.words import one_line

_MARKUP = re.compile(r"[\\`*_\[\]|~$^]")
_TAG_OR_ENTITY = re.compile(r"<(?=\S)|&(?=\S)")
_BLOCK_START = re.compile(r"^(\d+(?=[.)]\s)|(?=[-+#>=]))")
_WIDEST_PADDED = 40


def as_markdown(grid: Grid, notes: Sequence[str] = ()) -> str:
    """The rows that belong to the answer are bold."""
    columns, marked = range(len(grid.headers)), set(grid.marked)
    rows = [[_escaped(header) for header in grid.headers]]
    for row in range(len(grid.rows)):
        cells = (_escaped(grid.cell(row, column)) for column in columns)
        rows.append([f"**{cell}**" if cell and row in marked else cell for cell in cells])
    widths = [min(_WIDEST_PADDED, max(3, *map(len, cells))) for cells in zip(*rows, strict=True)]
    rule = [
        f":{'-' * (width - 1)}" if column in grid.text_columns else f"{'-' * (width - 1)}:"
        for column, width in enumerate(widths)
    ]
    rows.insert(1, rule)
    sides = ["<" if column in grid.text_columns else ">" for column in columns]
    table = "\n".join(
        f"| {' | '.join(f'{cells[i]:{sides[i]}{widths[i]}}' for i in columns)} |" for cells in rows
    )
    paragraphs = (_BLOCK_START.sub(r"\1\\", _escaped(note)) for note in (grid.caption, *notes) if note)
    return "\n\n".join((table, *paragraphs)) + "\n"


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", one_line(text))
    return _TAG_OR_ENTITY.sub(lambda found: {"<": "&lt;", "&": "&amp;"}[found[0]], text)
