"""Waiting for a worker on behalf of an export. The inputs cannot change meanwhile."""

from __future__ import annotations

from typing import Any

from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from engine.display import Failure
from gui import theme
from gui.runner import Lane, Listener
from gui.widgets.choices import Button
from gui.widgets.labels import Label
from gui.widgets.layouts import column, row


class WaitingDialog(QDialog):
    def __init__(self, parent: QWidget, doing: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setMinimumWidth(320)
        bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        bar.setAccessibleName(doing)
        column(Label(f"{doing}…"), bar, row(None, Button("Cancel", self.reject)), on=self, margin=theme.WIDE)


def wait_for(
    parent: QWidget, doing: str, lane: Lane, job: object, on_progress: Listener | None = None
) -> Any:
    """The reply, or a `Failure`."""
    dialog, replies = WaitingDialog(parent, doing), []

    def on_done(reply: object) -> None:
        replies.append(reply)
        dialog.accept()

    # Whoever else is using the worker hears that it was taken.
    lane.cancel()
    lane.ask(job, on_done, on_progress=on_progress)
    dialog.exec()
    dialog.deleteLater()
    if not replies:
        lane.forget()
    return replies[0] if replies else Failure("Cancelled.", cause="cancelled")
