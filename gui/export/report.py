"""The PDF report: the answer, its inputs, its plot, its working and its tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QBuffer, QByteArray, QLocale, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgRenderer

from engine.display import Answer, Grid, Step
from engine.sharing import words
from engine.sharing.inputs import described
from engine.sharing.inputs.entries import Entry
from gui import theme
from gui.export.pages import Pages
from gui.export.paper import COLOURS, DOTS_PER_INCH, Lettering
from gui.export.poster import Poster, PosterLayout
from gui.export.shown import Shown
from gui.export.tables import set_table

_MARGIN_MILLIMETRES = 18
_LABEL_SHARE = 0.36
_STEP_INDENT = 26
_FORMULA_SCALE = 0.78
_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


def as_pdf(shown: Shown, workbook_name: str, formulas: Mapping[str, str]) -> bytes:
    """`formulas` has the SVG of each step's LaTeX. One that it lacks is printed as its source."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DOTS_PER_INCH)
    writer.setTitle(f"{workbook_name}: {shown.title}")
    writer.setCreator("Oddsmith")
    is_letter = QLocale().territory() in _LETTER_COUNTRIES
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF() + _MARGIN_MILLIMETRES, QPageLayout.Unit.Millimeter)
    with QPainter(writer) as painter:
        _Report(Pages(writer, painter, f"Oddsmith · {workbook_name} · {shown.title}")).write(shown, formulas)
    return bytes(buffer.data().data())


class _Report:
    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._plain, self._quiet = Lettering(9), Lettering(9, COLOURS.muted)
        self._strong, self._typed = Lettering(9, bold=True), Lettering(9, fixed=True)

    def write(self, shown: Shown, formulas: Mapping[str, str]) -> None:
        answer = shown.answer
        self._pages.paragraph(Lettering(15, bold=True), shown.title)
        self._answer(answer)
        self._inputs(described(shown.sheet))
        if shown.poster:
            self._plot(shown.poster)
        if shown.simulated:
            self._table("Simulation", shown.simulated.grid, shown.simulated.notes)
        if answer.working:
            self._working(answer.working, formulas)
        for title, grid in (("Summary", answer.summary), ("Table", answer.table)):
            if grid and grid.rows:
                self._table(title, grid)

    def _heading(self, text: str, kept_with: float = 0) -> None:
        lettering = Lettering(11, COLOURS.accent, bold=True)
        self._pages.y += theme.MARGIN
        self._pages.make_room(lettering.height + theme.TIGHT + max(kept_with, 5 * self._plain.height))
        self._pages.paragraph(lettering, text)
        self._pages.y += theme.TIGHT

    def _answer(self, answer: Answer) -> None:
        pages = self._pages
        self._heading("Answer")
        figures = [figure for figure in answer.figures if not figure.claim]
        for first in figures[:1]:
            pages.paragraph(self._strong, first.label)
            pages.paragraph(Lettering(20, bold=True), first.text)
            pages.paragraph(self._quiet, "   ·   ".join(filter(None, first.also)))
            pages.y += theme.TIGHT
        for figure in figures[1:]:
            pages.side_by_side(
                (self._quiet, figure.label), (self._plain, words.readings(figure)), pages.width * _LABEL_SHARE
            )
        for figure in answer.figures:
            if figure.claim:
                pages.paragraph(self._strong, words.verdict(figure))
        pages.y += theme.TIGHT
        pages.paragraph(
            self._quiet,
            "\n".join(filter(None, (answer.assumptions, *words.caveats(answer, even_if_exact=True)))),
        )

    def _inputs(self, entries: Sequence[Entry]) -> None:
        pages = self._pages
        self._heading("Inputs")
        for entry in entries:
            if isinstance(entry, Grid):
                pages.y += theme.TIGHT
                set_table(pages, entry)
            else:
                pages.side_by_side(
                    (self._quiet, entry.label), (self._typed, entry.text), pages.width * _LABEL_SHARE
                )

    def _plot(self, poster: Poster) -> None:
        # The answer above has said what a title and notes would.
        layout = PosterLayout(Poster(poster.draw_body, poster.legend, poster.caption), self._pages.width, 8)
        self._heading("Plot", kept_with=layout.height)
        layout.draw(self._pages.painter, self._pages.place(layout.height))

    def _table(self, title: str, grid: Grid, notes: Sequence[str] = ()) -> None:
        self._heading(title, kept_with=7 * self._plain.height)
        # Above the table, where a reader of its first page learns that it was shortened.
        self._pages.paragraph(self._quiet, " ".join(filter(None, (grid.caption, *notes))))
        set_table(self._pages, grid)

    def _working(self, steps: Sequence[Step], formulas: Mapping[str, str]) -> None:
        pages = self._pages
        self._heading("Working")
        for number, step in enumerate(steps, 1):
            pages.make_room(4 * self._plain.height)
            pages.side_by_side(
                (self._quiet, f"{number}."),
                (self._plain, step.text),
                max(_STEP_INDENT, self._quiet.width(f"{len(steps)}.") + theme.GAP),
            )
            if svg := formulas.get(step.latex):
                self._formula(svg)
            else:
                pages.paragraph(self._typed, step.latex, _STEP_INDENT)
            pages.paragraph(self._typed, step.code, _STEP_INDENT)
            pages.y += theme.GAP

    def _formula(self, svg: str) -> None:
        # In a PDF, Qt would outline every letter, which makes it bold.
        svg = svg.replace("<svg ", '<svg stroke-width="0" ', 1)
        pages, renderer = self._pages, QSvgRenderer(QByteArray(svg.encode()))
        natural = QSizeF(renderer.defaultSize())
        size = natural * min(_FORMULA_SCALE, (pages.width - _STEP_INDENT) / max(1, natural.width()))
        pages.y += theme.TIGHT
        renderer.render(pages.painter, QRectF(pages.place(size.height(), _STEP_INDENT), size))
