"""Holds the list of bets, which every tab and the examples can add to, to what a file can store."""

from __future__ import annotations

from engine.workbook import Sheet
from engine.workbook.checks import LONGEST_LIST
from engine.workbook.gambling import GamblingSheet
from gui.widgets.notice import Notice


def refuses_bets(sheet: Sheet, notice: Notice) -> bool:
    """Whether the sheet has too many. If so, the notice says why."""
    is_over = isinstance(sheet, GamblingSheet) and len(sheet.bet.wagers) > LONGEST_LIST
    if is_over:
        notice.show_value(f"A workbook holds {LONGEST_LIST} bets. Remove one to add another.")
    return is_over
