"""Work out again the view that is open on each tab of a workbook."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from engine.workbook import Workbook

if TYPE_CHECKING:
    from engine.core.results import Report

TABS = Workbook.__struct_fields__


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("workbook", type=Path, metavar="WORKBOOK", help="an .odds file")
    parser.add_argument(
        "--tab", action="append", choices=TABS, metavar="NAME", help=f"only {', '.join(TABS)}; repeatable"
    )


def run(options: argparse.Namespace) -> Report:
    from dataclasses import replace

    from engine.cli.sheets.reporting import report_on
    from engine.core.errors import InputError
    from engine.core.results import Report
    from engine.workbook import file

    workbook, report, names = file.load(options.workbook), Report(), set[str]()
    for tab in (each for each in TABS if each in (options.tab or TABS)):
        sheet = getattr(workbook, tab)
        try:
            own = report_on(sheet)
        except InputError as error:
            raise type(error)(f"The {tab} tab, in its {sheet.view} view: {error.message}") from None
        for result in own.results:
            name, copy = f"{tab}/{result.name}", 1
            while name in names:
                copy += 1
                name = f"{tab}/{result.name} ({copy})"
            names.add(name)
            report.results.append(replace(result, name=name))
        for note in own.notes:
            report.note(f"{tab}: {note}")
    return report
