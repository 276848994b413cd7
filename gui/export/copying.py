"""Putting what is on show on the clipboard. Each function returns what to tell the user."""

from __future__ import annotations

from typing import Any

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication

from engine.sharing.latex import as_latex
from engine.sharing.markdown import as_markdown
from engine.sharing.spreadsheet import as_pasted, cells_as_pasted
from gui.export.poster import as_image
from gui.export.shown import NothingToShare, Table, current_answer, on_show, open_table
from gui.tabs.base import Tab


def copy_answer(tab: Tab[Any]) -> str:
    QApplication.clipboard().setText(on_show(tab).sentences)
    return "Copied the answer"


def copy_table(tab: Tab[Any]) -> str:
    table = open_table(tab)
    QApplication.clipboard().setText(as_pasted(table.grid, table.notes, point=QLocale().decimalPoint()))
    return _copied(table, "for a spreadsheet")


def copy_cells(tab: Tab[Any], places: list[tuple[int, int]]) -> str:
    """With none chosen, or all, it is the whole table with its headers."""
    table = open_table(tab)
    grid = table.grid
    if len(places) in (0, len(grid.rows) * len(grid.headers)):
        return copy_table(tab)
    QApplication.clipboard().setText(cells_as_pasted(grid, places, point=QLocale().decimalPoint()))
    said = f"Copied {len(places):,} cell{'s' * (len(places) > 1)}"
    return f"{said}, without the notes that Copy Table adds" if table.notes else said


def copy_markdown(tab: Tab[Any]) -> str:
    table = open_table(tab)
    QApplication.clipboard().setText(as_markdown(table.grid, table.notes))
    return _copied(table, "as Markdown")


def copy_plot(tab: Tab[Any]) -> str:
    QApplication.clipboard().setImage(as_image(on_show(tab).needed_poster()))
    return "Copied the plot as a picture"


def copy_working(tab: Tab[Any]) -> str:
    answer = current_answer(tab)
    if not answer.working:
        raise NothingToShare("This answer has no working.")
    QApplication.clipboard().setText(as_latex(answer))
    return "Copied the working as LaTeX"


def copy_code(tab: Tab[Any], code: str) -> str:
    current_answer(tab)
    QApplication.clipboard().setText(code)
    return "Copied"


def _copied(table: Table, how: str) -> str:
    more = ". It is shortened; a CSV export holds more rows." if table.grid.is_shortened else ""
    return f"Copied the {table.name.lower()} {how}{more}"
