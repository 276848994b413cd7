"""Copying and exporting the answer on show. What does the work is imported when it is first used."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMainWindow, QMenu

from gui.desk import Desk
from gui.menus.commands import EDIT, FILE, Command, CommandSet
from gui.tabs.base import Tab

_POP_UPS = {
    "table": ("copy_table", "copy_markdown", "", "export_csv", "export_pdf"),
    "plot": ("copy_plot", "", "export_png", "export_svg", "export_pdf"),
    "working": ("copy_working", "", "export_pdf"),
    "answer": ("copy_answer", "", "export_pdf"),
    "all": (
        *("copy_answer", "copy_table", "copy_markdown", "copy_plot", "copy_working", ""),
        *("export_csv", "export_png", "export_svg", "export_pdf"),
    ),
}
"""The commands for each part of the results. A blank is a line."""


class SharingCommands(CommandSet):
    commands = (
        Command(EDIT, 3, "Copy &Answer", "copy_answer", ("Ctrl+Shift+A",)),
        Command(EDIT, 3, "Copy Ta&ble", "copy_table", ("Ctrl+Shift+C",)),
        Command(EDIT, 3, "Copy Table as &Markdown", "copy_markdown", ("Ctrl+Shift+M",)),
        Command(EDIT, 3, "Copy Pl&ot", "copy_plot", ("Ctrl+Shift+P",)),
        Command(EDIT, 3, "Copy Working as &LaTeX", "copy_working", ("Ctrl+Shift+L",)),
        Command(FILE, 4, "Export Table as &CSV…", "export_csv"),
        Command(FILE, 4, "Export Plot as &PNG…", "export_png"),
        Command(FILE, 4, "Export Plot as S&VG…", "export_svg"),
        Command(FILE, 4, "&Export Report as PDF…", "export_pdf", ("Ctrl+Shift+E",)),
    )

    def __init__(self, window: QMainWindow, desk: Desk) -> None:
        super().__init__(window, desk)
        self._pop_up: QMenu | None = None
        desk.tab_built.connect(self._serve)
        for tab in desk.built_tabs.values():
            self._serve(tab)

    def copy_answer(self) -> None:
        from gui.export.copying import copy_answer

        self._share(copy_answer)

    def copy_table(self) -> None:
        from gui.export.copying import copy_table

        self._share(copy_table)

    def copy_markdown(self) -> None:
        from gui.export.copying import copy_markdown

        self._share(copy_markdown)

    def copy_plot(self) -> None:
        from gui.export.copying import copy_plot

        self._share(copy_plot)

    def copy_working(self) -> None:
        from gui.export.copying import copy_working

        self._share(copy_working)

    def export_csv(self) -> None:
        from gui.export.saving import export_csv

        self._share(export_csv)

    def export_png(self) -> None:
        from gui.export.saving import export_png

        self._share(export_png)

    def export_svg(self) -> None:
        from gui.export.saving import export_svg

        self._share(export_svg)

    def export_pdf(self) -> None:
        from gui.export.saving import export_pdf

        self._share(export_pdf)

    def _copy_cells(self, places: list[tuple[int, int]]) -> None:
        from gui.export.copying import copy_cells

        self._share(partial(copy_cells, places=places))

    def _copy_code(self, code: str) -> None:
        from gui.export.copying import copy_code

        self._share(partial(copy_code, code=code))

    def _share(self, command: Callable[[Tab[Any]], str]) -> None:
        from gui.export.shown import NothingToShare

        tab = self.desk.tab
        try:
            said = command(tab)
        except NothingToShare as why:
            said = str(why)
        tab.results.notice.show_value(said)

    def _serve(self, tab: Tab[Any]) -> None:
        tab.results.menu_wanted.connect(self._show_pop_up)
        tab.results.working.copy_wanted.connect(self._copy_code)
        for grid in (tab.results.table, tab.results.summary, tab.simulation.table):
            grid.copy_wanted.connect(self._copy_cells)

    def _show_pop_up(self, part: str, at: QPoint) -> None:
        menu = self._pop_up = self._pop_up or QMenu(self.window)
        menu.clear()
        if part == "table" and (grid := self.desk.tab.results.open_grid) and grid.selected:
            menu.addAction("Copy &Selected Cells", partial(self._copy_cells, grid.selected))
        for method in _POP_UPS[part]:
            menu.addAction(self.actions[method]) if method else menu.addSeparator()
        menu.popup(at)
