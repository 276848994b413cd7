"""What a tab has on show, gathered only if it answers the inputs as they now stand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from engine.display import Answer, Grid
from engine.sharing import words
from engine.workbook import Sheet
from gui.export.chart import draw_chart
from gui.export.paper import COLOURS
from gui.export.poster import Poster
from gui.tabs.base import Tab
from gui.tabs.views import ViewsTab
from gui.widgets.picture import Sketch

_MOST_LEGEND_NAMES = 40


class NothingToShare(Exception):
    """Its message says why."""


class Table(NamedTuple):
    name: str
    grid: Grid
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Shown:
    title: str
    sheet: Sheet
    answer: Answer
    poster: Poster | None
    simulated: Table | None
    """Trials that were set against the answer."""
    sentences: str

    def needed_poster(self) -> Poster:
        if self.poster is None:
            raise NothingToShare("This answer has no plot.")
        return self.poster


def on_show(tab: Tab[Any]) -> Shown:
    answer, trials = current_answer(tab), _trials(tab)
    sentences, notes, simulated = words.sentences(answer), words.caveats(answer), None
    if trials and trials is not answer:
        accuracy = words.full_stop(trials.accuracy)
        simulated, notes = (
            Table("Simulation", tab.simulation.table.grid, (accuracy,)),
            (*notes, f"Points: {accuracy}"),
        )
        if tab.simulation.isVisible():
            sentences += f" By simulation: {words.sentences(trials)}"
    view = tab.open_view.title if isinstance(tab, ViewsTab) else tab.title
    title = view if view == tab.title else f"{tab.title}: {view}"
    poster = _poster(tab)
    poster = poster and replace(
        poster, title=words.headline(answer), notes=(words.full_stop(answer.assumptions), *notes)
    )
    return Shown(title, tab.sheet, answer, poster, simulated, sentences)


def open_table(tab: Tab[Any]) -> Table:
    """That of the open page of the details, or the main one if that page is the working."""
    answer, results = current_answer(tab), tab.results
    if tab.simulation.isVisible():
        trials = _trials(tab)
        if not trials or not tab.simulation.table.isVisible():
            raise NothingToShare("Simulate has no table yet. Start makes one.")
        grid = tab.simulation.table.grid
        return Table(
            "Simulation", grid, tuple(each for each in words.caveats(trials) if each not in grid.caption)
        )
    name, view = ("Summary", results.summary) if results.summary.isVisible() else ("Table", results.table)
    if not view.grid.rows:
        raise NothingToShare(f"This answer has no {name.lower()}.")
    return Table(name, view.grid, words.caveats(answer))


def _trials(tab: Tab[Any]) -> Answer | None:
    return tab.simulation.simulated.answer if tab.simulation.simulated else None


def current_answer(tab: Tab[Any]) -> Answer:
    if not tab.is_current:
        raise NothingToShare("Still calculating. Try again when the answer is in.")
    if tab.simulation.is_busy:
        raise NothingToShare("Still simulating. Stop it, or let it finish.")
    # Trials that stand in for an answer, and the part of one that was stopped, are not dimmed.
    if tab.results.is_dimmed or tab.results.shown is None:
        raise NothingToShare("These inputs have no answer yet, so nothing was copied or exported.")
    return tab.results.shown


def _poster(tab: Tab[Any]) -> Poster | None:
    plot = tab.results.plot
    if picture := tab.results.pictures.shown:
        return Poster(_on_paper(picture.canvas), caption=picture.caption)
    if plot.chart and plot.chart.heat_map:
        return Poster(_on_paper(plot.heat_map))
    if plot.chart and any(series.x for series in plot.chart.series):
        drawing = replace(plot.drawing, colours=COLOURS)
        return Poster(partial(draw_chart, drawing), drawing.legend(_MOST_LEGEND_NAMES))
    return None


def _on_paper(sketch: Sketch) -> Callable[[QPainter, QSizeF], None]:
    return lambda painter, size: sketch.draw_on_paper(painter, size, COLOURS)
