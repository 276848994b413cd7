"""An answer as the window shows it: floats and short strings, sized for a screen.

All text here is plain text, never markup. This module imports nothing heavy, because the window loads it.
"""

from __future__ import annotations

from contextvars import ContextVar
from typing import Literal

from msgspec import Struct

TABLE_ROWS = 2_000
"""A longer table is shortened, and says so in its caption."""
EXPORTED_ROWS = 100_000
"""The same, for a table that goes to a file."""
table_rows = ContextVar("table_rows", default=TABLE_ROWS)
"""Whichever of the two holds for the answer being made."""
CHART_POINTS = 2_000
"""More bars than this are binned, and the axis label says so."""


class Figure(Struct, frozen=True):
    """One labelled number."""

    label: str
    text: str
    """What to read first: `58.33%`, `-1`, `No`."""
    also: tuple[str, ...] = ()
    """Other readings: `7/12`, `1 in 1.714`."""
    colour: int | None = None
    """Its series in the plot's palette."""
    claim: str = ""
    """A verdict in words, such as `Not fair`. It gets a line of its own, with `also` as its reason."""
    chance: str = ""
    """A chance in full, as text for a pay table. It starts with ≈ if it is not exact."""
    exact: str = ""
    """Any other number as an integer or a fraction, if it is one. It may be too long to show."""


class Series(Struct, frozen=True):
    name: str
    kind: Literal["bars", "curve", "points", "guide", "band", "path"]
    """A guide is a thin dashed line, such as that of a Q-Q plot. A path is a faint one among several."""
    x: tuple[float, ...]
    y: tuple[float, ...]
    colour: int = 0
    width: float = 1.0
    """Of a bar's slot, on the x axis."""
    shaded: tuple[float, ...] | None = None
    """For bars, how much of each height belongs to the answer. That part is solid and the rest pale."""
    readings: tuple[str, ...] = ()
    """What hovering over each point says."""
    log_y: tuple[float, ...] = ()
    """Base-10 logarithms of y, for chances too small for a float."""
    observed: tuple[float, ...] = ()
    """For each x, the height that a simulation found, drawn as a point. NaN where it found none."""
    floor: tuple[float, ...] = ()
    """A band is filled from here up to y. Where bands overlap they are darker."""


class Area(Struct, frozen=True):
    """A filled stretch under the first curve. Areas may nest; a label is drawn inside its area."""

    low: float
    high: float
    label: str = ""


class Marker(Struct, frozen=True):
    """A vertical line. One with a `field` can be dragged, which edits that field."""

    x: float
    label: str = ""
    field: str = ""
    step: float = 1.0
    """A drag lands on multiples of this."""


class Cell(Struct, frozen=True):
    text: str
    shade: float | None
    """From 0 for the palest to 1 for the darkest. None if the cell has no value."""
    reading: str


class HeatMap(Struct, frozen=True):
    title: str
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    cells: tuple[tuple[Cell, ...], ...]
    """Row by row, from the top."""
    chosen: tuple[int, int] | None = None
    """The row and column of the headline."""


class Chart(Struct, frozen=True):
    x_label: str
    y_label: str
    series: tuple[Series, ...]
    whole_x: bool = False
    chance_y: bool = True
    """Whether heights are chances, to be shown as percentages."""
    categories: tuple[str, ...] = ()
    """For text outcomes, the names of x = 0, 1, 2…"""
    areas: tuple[Area, ...] = ()
    markers: tuple[Marker, ...] = ()
    heat_map: HeatMap | None = None
    """Drawn instead of any series."""


class Grid(Struct, frozen=True):
    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    text_columns: tuple[int, ...] = ()
    """Aligned left; the others hold numbers."""
    marked: tuple[int, ...] = ()
    """The rows that belong to the answer."""
    caption: str = ""
    is_shortened: bool = False
    """Whether it would have more rows if `table_rows` were larger."""

    def cell(self, row: int, column: int) -> str:
        """A row may stop short of the last columns."""
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""


class Step(Struct, frozen=True):
    """One step of the working: a sentence, then any formula, then any text to copy."""

    text: str
    latex: str = ""
    """Numbers and symbols only, short enough for one line. User text goes in `text`."""
    code: str = ""


class Offer(Struct, frozen=True):
    """A change to the inputs that the user may take up."""

    label: str
    fills: dict[str, str]
    """The new text of each field that changes."""


class Answer(Struct, frozen=True, tag=True):
    figures: tuple[Figure, ...]
    """The first is the headline."""
    accuracy: str
    """`Exact`, or how the answer falls short of that."""
    chart: Chart | None = None
    table: Grid | None = None
    summary: Grid | None = None
    working: tuple[Step, ...] = ()
    notes: tuple[str, ...] = ()
    fills: dict[str, str] = {}
    """Text for fields whose value was worked out, such as the bound for a typed probability."""
    offers: tuple[Offer, ...] = ()
    assumptions: str = ""
    """What the figures take for granted, which is always in sight beside them."""
    progress: str = ""
    """What is still being worked out. Empty once the answer is whole."""


class Failure(Struct, frozen=True, tag=True):
    message: str
    field: str = ""
    place: tuple[int, int] | None = None
    cause: Literal["input", "limit", "cancelled", "bug"] = "input"
