"""Writing what is on show to a file. Each export returns what to tell the user, which may be nothing."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileInfo, QLocale, QStandardPaths, Qt
from PySide6.QtWidgets import QApplication

from engine.core.errors import InputError
from engine.core.safe_write import write_whole
from engine.display import Answer, Failure
from engine.sharing.spreadsheet import as_csv
from engine.sharing.words import caveats
from engine.workbook.file import SUFFIX
from engine.worker.jobs import Formulas, Typeset, WholeTable
from gui import dialogs, settings
from gui.export.paper import COLOURS
from gui.export.poster import as_png, as_svg
from gui.export.report import as_pdf
from gui.export.shown import Table, on_show, open_table
from gui.export.waiting import wait_for
from gui.tabs.base import Tab

_FOLDER = "export/folder"
_KINDS = {"csv": "CSV tables", "png": "PNG pictures", "svg": "SVG drawings", "pdf": "PDF documents"}


def export_csv(tab: Tab[Any]) -> str:
    table = open_table(tab)
    if not (path := _path_for(tab, table.name, "csv")):
        return ""
    whole = _with_all_rows(tab, table) if table.grid.is_shortened and not tab.failure else table
    if whole is None:
        return ""
    said = _write(tab, path, lambda: as_csv(whole.grid, whole.notes, point=QLocale().decimalPoint()))
    return said and said + ". The table is shortened, as its last lines say." * whole.grid.is_shortened


def export_png(tab: Tab[Any]) -> str:
    poster = on_show(tab).needed_poster()
    path = _path_for(tab, "Plot", "png")
    return _write(tab, path, lambda: as_png(poster)) if path else ""


def export_svg(tab: Tab[Any]) -> str:
    poster = on_show(tab).needed_poster()
    path = _path_for(tab, "Plot", "svg")
    return _write(tab, path, lambda: as_svg(poster)) if path else ""


def export_pdf(tab: Tab[Any]) -> str:
    shown = on_show(tab)
    if not (path := _path_for(tab, "Report", "pdf")) or (formulas := _typeset(tab, shown.answer)) is None:
        return ""
    return _write(tab, path, lambda: as_pdf(shown, tab.document.name, formulas))


def _with_all_rows(tab: Tab[Any], table: Table) -> Table | None:
    """None if the user gave up. If the rows cannot be had, the shortened table stands, and says so."""
    reply = wait_for(tab, "Working out every row", tab.runner.files, WholeTable(tab.question(tab.sheet)))
    if isinstance(reply, Failure):
        return None if reply.cause == "cancelled" else table
    return Table(table.name, reply.table, caveats(reply))


def _typeset(tab: Tab[Any], answer: Answer) -> dict[str, str] | None:
    """None if the user gave up."""
    formulas: dict[str, str] = {}

    def keep(typeset: Typeset) -> None:
        formulas[typeset.latex] = typeset.svg

    if wanted := tuple(dict.fromkeys(step.latex for step in answer.working if step.latex)):
        reply = wait_for(
            tab, "Typesetting the working", tab.runner.files, Formulas(wanted, COLOURS.text), keep
        )
        if isinstance(reply, Failure) and reply.cause == "cancelled":
            return None
    return formulas


def _path_for(tab: Tab[Any], part: str, suffix: str) -> Path | None:
    start = Path(tab.document.name).stem if tab.document.path else on_show(tab).title
    name = re.sub(r"[^\w ()-]", "", f"{start} {part.lower()}")
    suggested = _folder(tab) / f"{name}.{suffix}"
    path = dialogs.path_to_write(tab, f"Export {part}", suggested, _KINDS[suffix], f".{suffix}")
    # The dialog lets any name be typed, and its own question does not know what the file is.
    if path and path.suffix.lower() == SUFFIX:
        dialogs.warn(tab, f"Nothing was exported: {SUFFIX} is for workbooks. End the name with .{suffix}.")
        return None
    return path


def _folder(tab: Tab[Any]) -> Path:
    """That of the last export, else the workbook's, else the user's documents."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (settings.text(_FOLDER), tab.document.path and tab.document.path.parent, documents)
    return next((Path(each) for each in folders if each and QFileInfo(str(each)).isDir()), Path.home())


def _write(tab: Tab[Any], path: Path, make: Callable[[], bytes]) -> str:
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        data = make()
    finally:
        QApplication.restoreOverrideCursor()
    try:
        write_whole(path, data)
    except InputError as error:
        dialogs.warn(tab, error.message)
        return ""
    settings.store().setValue(_FOLDER, str(path.absolute().parent))
    return f"Saved {path.name}"
