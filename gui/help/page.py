"""One page of the manual on screen."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from gui import theme
from gui.help import dressing
from gui.help.manual import INDEX, Manual, Place, anchors

_MARGIN = 20
_MOST_MARKS = 500


class PageView(QTextBrowser):
    """It follows no link itself, and reads no file but the manual's images."""

    def __init__(self, manual: Manual) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page")
        # Otherwise the bar's coming would rescale the images, which could make it go again.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() + 1)
        self.setFont(font)
        self.page = INDEX
        self._manual = manual
        self._colours: theme.Colours | None = None
        self._images: dict[str, QImage] = {}

    def show_page(self, page: str) -> None:
        if (page, theme.colours()) == (self.page, self._colours):
            return
        self.page, self._colours, self._images = page, theme.colours(), {}
        self.setExtraSelections([])
        self.document().setDefaultFont(self.font())
        dressing.fill(self.document(), self._manual.pages[page], self._leads_somewhere)
        self.document().setDocumentMargin(_MARGIN)
        self._fit_images()

    def position_of(self, anchor: str) -> int:
        headings = [each for each in dressing.blocks(self.document()) if each.blockFormat().headingLevel()]
        found: dict[str, QTextBlock] = dict(
            zip(anchors(each.text() for each in headings), headings, strict=True)
        )
        return found[anchor].position() if anchor in found else 0

    def top_position(self) -> int:
        """Of the text that is at the top of the view."""
        if not self.verticalScrollBar().value():
            return 0
        return self.cursorForPosition(QPoint(_MARGIN, theme.MARGIN + 2)).position()

    def scroll_to(self, position: int) -> None:
        document, bar = self.document(), self.verticalScrollBar()
        cursor = QTextCursor(document)
        cursor.setPosition(min(position, document.characterCount() - 1))
        # A long page is laid out bit by bit, and the bar cannot yet reach what is left.
        bar.setMaximum(max(0, round(document.size().height()) - self.viewport().height()))
        self.setTextCursor(cursor)
        bar.setValue(bar.value() + self.cursorRect(cursor).top() - theme.MARGIN if position else 0)

    def mark(self, words: Sequence[str], start: int) -> None:
        """Highlight the words, and see that the first after `start` is in view."""
        marks: list[QTextEdit.ExtraSelection] = []
        for word in words:
            found = self.document().find(word, start)
            while not found.isNull() and len(marks) < _MOST_MARKS:
                mark = QTextEdit.ExtraSelection()
                mark.cursor = found
                mark.format.setBackground(theme.series_colour(1, 0.45))
                marks.append(mark)
                found = self.document().find(word, found)
        self.setExtraSelections(marks)
        first = min((mark.cursor for mark in marks), key=QTextCursor.position, default=None)
        if first and not self.viewport().rect().contains(self.cursorRect(first)):
            self.scroll_to(first.position())

    def loadResource(self, _kind: int, name: QUrl | str) -> QImage:
        return self._image(QUrl(name).toString())

    def resizeEvent(self, event: QResizeEvent) -> None:
        position = self.top_position()
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_images()
            self.scroll_to(position)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        is_restyled = event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange)
        if is_restyled and getattr(self, "_colours", None) not in (None, theme.colours()):
            position = self.top_position()
            self.show_page(self.page)
            self.scroll_to(position)

    def _leads_somewhere(self, link: str) -> bool:
        return self._manual.has(Place(self.page).follow(link))

    def _image(self, name: str) -> QImage:
        if name not in self._images:
            path = self._manual.folder / "images" / name.removeprefix("images/")
            self._images[name] = QImage(str(path)) if path.parent.name == "images" else QImage()
        return self._images[name]

    def _fit_images(self) -> None:
        document, room = self.document(), max(1, self.viewport().width() - 2 * _MARGIN - 2)
        for cursor, look in list(dressing.runs(document)):
            picture = look.toImageFormat()
            if look.isImageFormat() and not (image := self._image(picture.name())).isNull():
                width = min(room, image.width())
                # Qt's own scaling, as it paints, leaves small text unreadable.
                pixels = round(width * self.devicePixelRatioF())
                scaled = image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
                document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(picture.name()), scaled)
                picture.setWidth(width)
                picture.setHeight(round(width * image.height() / image.width()))
                cursor.setCharFormat(picture)
