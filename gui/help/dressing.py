"""Qt reads Markdown into a bare document. This gives it the program's colours and some air."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import groupby

from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)

from gui import theme

_MARKDOWN = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
_LINE_HEIGHT = 118
_HEADING_SIZES = {1: 1.8, 2: 1.35, 3: 1.12}
_CODE_SIZE = 0.93


def fill(document: QTextDocument, markdown: str, leads_somewhere: Callable[[str], bool]) -> None:
    """A link that leads nowhere in the manual becomes plain text."""
    document.setMarkdown(markdown.replace("<br>", "\u2028"), _MARKDOWN)
    editing = QTextCursor(document)
    editing.beginEditBlock()
    for block in blocks(document):
        _dress_block(block)
    # From the end, because an address that is written out moves what follows it.
    for cursor, look in reversed(list(runs(document))):
        _dress_run(cursor, look, leads_somewhere)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _dress_table(frame)
    _box_code(document)
    editing.endEditBlock()


def blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def runs(document: QTextDocument) -> Iterator[tuple[QTextCursor, QTextCharFormat]]:
    """Each stretch of one format, selected."""
    for block in blocks(document):
        for run in block.textFormats():
            start = block.position() + run.start
            yield _selected(document, start, start + run.length), QTextCharFormat(run.format)


def _selected(document: QTextDocument, start: int, end: int) -> QTextCursor:
    cursor = QTextCursor(document)
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def _is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeFence)


def _dress_block(block: QTextBlock) -> None:
    cursor, look = QTextCursor(block), block.blockFormat()
    above, below = theme.GAP, theme.GAP
    if look.headingLevel():
        above = 0 if block.position() == 0 else theme.WIDE + theme.GAP
    elif _is_code(block) or cursor.currentTable():
        above = below = 0
    elif block.textList():
        above = below = theme.TIGHT
    look.setTopMargin(above)
    look.setBottomMargin(below)
    look.setNonBreakableLines(False)
    if "\ufffc" not in block.text() and not cursor.currentTable():
        look.setLineHeight(_LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    cursor.setBlockFormat(look)


def _dress_run(cursor: QTextCursor, look: QTextCharFormat, leads_somewhere: Callable[[str], bool]) -> None:
    block, size = cursor.block(), cursor.document().defaultFont().pointSizeF()
    if level := block.blockFormat().headingLevel():
        look.clearProperty(QTextFormat.Property.FontSizeAdjustment)
        look.setFontPointSize(size * _HEADING_SIZES.get(level, 1))
    elif _is_code(block) or look.fontFixedPitch():
        look.setFontFamilies([QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()])
        look.setFontPointSize(size * _CODE_SIZE)
        if not _is_code(block):
            look.setBackground(QColor(theme.colours().window))
    link = look.anchorHref()
    if link and not leads_somewhere(link):
        for each in (QTextFormat.Property.IsAnchor, QTextFormat.Property.AnchorHref):
            look.clearProperty(each)
        look.clearForeground()
        look.setFontUnderline(False)
        if "://" in link and cursor.selectedText() not in link.split():
            cursor.insertText(f"{cursor.selectedText()} ({link})", look)
    elif link:
        look.setForeground(QColor(theme.colours().accent))
        look.setFontUnderline(True)
    cursor.setCharFormat(look)


def _dress_table(table: QTextTable) -> None:
    colours, look = theme.colours(), table.format()
    look.setBorderCollapse(True)
    look.setBorder(1)
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(QColor(colours.border))
    look.setCellSpacing(0)
    look.setCellPadding(theme.TIGHT + 2)
    look.setTopMargin(theme.TIGHT)
    look.setBottomMargin(theme.GAP)
    table.setFormat(look)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        heading = cell.format()
        heading.setBackground(QColor(colours.tint))
        heading.setFontWeight(QFont.Weight.DemiBold)
        cell.setFormat(heading)


def _box_code(document: QTextDocument) -> None:
    box = QTextFrameFormat()
    box.setBackground(QColor(theme.colours().window))
    box.setPadding(theme.GAP)
    box.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    listings = [list(lines) for is_code, lines in groupby(blocks(document), _is_code) if is_code]
    spans = [(lines[0].position(), lines[-1].position() + lines[-1].length() - 1) for lines in listings]
    for start, end in reversed(spans):
        frame = _selected(document, start, end).insertFrame(box)
        # Qt leaves an empty paragraph on each side of a frame.
        for position in (frame.firstPosition() - 1, frame.lastPosition() + 1):
            edge = QTextCursor(document.findBlock(position))
            if not edge.block().text():
                thin = QTextBlockFormat()
                thin.setLineHeight(1, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
                edge.setBlockFormat(thin)
