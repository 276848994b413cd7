"""Rows of cell texts, for small tables such as a pay table."""

from __future__ import annotations

import re

from engine.core.cells import separators
from engine.core.textfiles import with_plain_line_ends

DECLARED_SEPARATOR = re.compile(r'"?sep=([,;|\t])"?\n', re.IGNORECASE)
_HEAD_LINES = 200


def rows_of_text(text: str, separator: str | None = None) -> list[list[str]]:
    """Trimmed cells, with no empty ones at the end of a row. A blank line stays, as an empty row.

    >>> rows_of_text("Prize;Chance\\r\\n10; 1,5%;")
    [['Prize', 'Chance'], ['10', '1,5%']]
    """
    text = with_plain_line_ends(text).lstrip("\ufeff")
    if declared := DECLARED_SEPARATOR.match(text):
        separator, text = declared[1], text[declared.end() - 1 :]
    lines = text.rstrip().split("\n")
    separator = separator or separators.find_separator(lines[:_HEAD_LINES], "auto")
    return [trimmed(row) for row in separators.split(lines, separator)]


def trimmed(row: list[str]) -> list[str]:
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
