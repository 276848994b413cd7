"""A row of tabs over their pages."""

from __future__ import annotations

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTabWidget


class Pages(QTabWidget):
    """Qt's own paints itself whole whenever a label somewhere inside it changes, and so at every key."""

    _needs: object = None

    def event(self, event: QEvent) -> bool:
        if (kind := event.type()) == QEvent.Type.StyleChange:
            self._needs = None
        elif kind == QEvent.Type.LayoutRequest:
            corner = self.cornerWidget()
            needs = self.minimumSizeHint(), self.tabBar().sizeHint(), corner and corner.sizeHint()
            if needs == self._needs:
                return True
            self._needs = needs
        return super().event(event)
