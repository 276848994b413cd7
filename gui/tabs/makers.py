"""The four tabs. Each is imported only when it is first wanted."""

from __future__ import annotations

from typing import Any

from PySide6.QtWidgets import QWidget

from gui.document import Document
from gui.runner import Runner
from gui.tabs.base import Tab


def _dice(document: Document, runner: Runner, page: QWidget) -> Tab[Any]:
    from gui.tabs.dice.tab import DiceTab

    return DiceTab(document, runner, page)


def _deck(document: Document, runner: Runner, page: QWidget) -> Tab[Any]:
    from gui.tabs.deck.tab import DeckTab

    return DeckTab(document, runner, page)


def _distributions(document: Document, runner: Runner, page: QWidget) -> Tab[Any]:
    from gui.tabs.distributions.tab import DistributionsTab

    return DistributionsTab(document, runner, page)


def _gambling(document: Document, runner: Runner, page: QWidget) -> Tab[Any]:
    from gui.tabs.gambling.tab import GamblingTab

    return GamblingTab(document, runner, page)


MAKERS = {"dice": _dice, "deck": _deck, "distributions": _distributions, "gambling": _gambling}
