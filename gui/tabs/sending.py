"""Takes a tab's rolls and chances to the Gambling EV tab."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from engine.display import Answer
from engine.forms.sending import Sendable, sendables
from engine.workbook.bet import BetInputs
from gui.tabs.base import Tab
from gui.tabs.bet_limit import refuses_bets

_LONGEST_ITEM = 60


class Sender(QObject):
    def __init__(self, tab: Tab[Any], show_gambling: Callable[[], object]) -> None:
        super().__init__(tab)
        self._tab, self._show_gambling = tab, show_gambling
        tab.results.answered.connect(self._on_answered)
        tab.results.answer.send.clicked.connect(self._send_headline)
        tab.results.answer.send.fill_menu = self._fill_menu

    def _sendables(self) -> list[Sendable]:
        """None while the answer on show is not that of the inputs."""
        tab = self._tab
        is_sound = tab.is_current and not tab.failure
        return sendables(tab.sheet, tab.answer) if is_sound and tab.answer else []

    def _on_answered(self, answer: Answer) -> None:
        has_any = any(each.chance for each in answer.figures) or sendables(self._tab.sheet, answer)
        self._tab.results.answer.send.setVisible(bool(has_any))

    def _send_headline(self) -> None:
        for first in self._sendables()[:1]:
            self._send(first.as_bet)

    def _fill_menu(self, menu: QMenu) -> None:
        found, inputs = self._sendables(), self._tab.document.workbook.gambling.bet
        for each in found:
            words = f"New bet on {'the roll' if each.roll else 'the chance'} {_item(each.name)}"
            menu.addAction(words, partial(self._send, each.as_bet))
        menu.addSeparator()
        for each in found:
            if each.fits(inputs):
                words = f"Add {_item(each.name)} to “{_item(inputs.wager.name)}”"
                menu.addAction(words, partial(self._send, each.as_row))

    def _send(self, change: Callable[[BetInputs], BetInputs]) -> None:
        sheet = self._tab.document.workbook.gambling
        sheet = replace(sheet, view="bet", bet=change(sheet.bet))
        if not refuses_bets(sheet, self._tab.results.notice):
            self._tab.document.edit("Send to Gambling", "gambling", sheet)
            self._show_gambling()


def _item(name: str) -> str:
    return " ".join(name.split())[:_LONGEST_ITEM].replace("&", "&&")
