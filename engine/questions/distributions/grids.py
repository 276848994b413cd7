"""A law's table of values, and its summary."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, partial

from msgspec.structs import replace

from engine.core import formatting
from engine.core.distribution import Interval
from engine.core.errors import InputError
from engine.core.numbers import Number, sharp, simplest, to_float, with_enough_precision
from engine.display import Grid
from engine.families.discrete import DiscreteLaw
from engine.families.law import InfiniteDensityError, Law, NoMomentError
from engine.families.normal import STANDARD_NORMAL, Normal
from engine.questions import showing
from engine.questions.distributions.bars import drawn_values, heights
from engine.questions.distributions.listed import ListedLaw
from engine.questions.distributions.stretch import Stretch, quantile

_PERCENTILES = {
    "Median": 50,
    "5th percentile": 5,
    "25th percentile": 25,
    "75th percentile": 75,
    "95th percentile": 95,
}
# Past this, a discrete law's percentiles would hold up every move of a slider.
_WIDEST_SUMMED = 1_000


def values_grid(law: Law, stretch: Stretch, region: Sequence[Interval]) -> Grid | None:
    def is_chosen(value: Number) -> bool:
        return any(part.holds(value) for part in region)

    if isinstance(law, ListedLaw):
        return showing.rows_grid([("X", law.listing)], "x", is_chosen)
    if not stretch.is_drawable:
        return None
    values, grid = _mass_grid(law, stretch) if isinstance(law, DiscreteLaw) else _density_grid(law, stretch)
    return replace(grid, marked=tuple(i for i, value in enumerate(values) if is_chosen(value)))


@lru_cache(maxsize=4)
def _mass_grid(law: DiscreteLaw, stretch: Stretch) -> tuple[Sequence[Number], Grid]:
    values = drawn_values(law, stretch)
    masses = heights(law, values, "density")
    columns = {"x": list(map(str, values)), "Chance": list(map(formatting.percent, masses))}
    if any(fractions := list(map(formatting.short_fraction, masses))):
        columns["Fraction"] = fractions
    columns["Odds"] = list(map(formatting.one_in, masses))
    if values.step > 1:
        caption = f"One value in {values.step:,} is listed."
    else:
        columns["At least"] = list(map(formatting.percent, heights(law, values, "tail")))
        columns["At most"] = list(map(formatting.percent, heights(law, values, "cumulative")))
        rest = law.chance_in(Interval(low=values[-1] + 1)) + law.chance_in(Interval(high=values[0] - 1))
        caption = f"The values not listed have a chance of {formatting.percent(rest)}." if rest else ""
    return values, Grid(tuple(columns), tuple(zip(*columns.values(), strict=True)), caption=caption)


@lru_cache(maxsize=4)
def _density_grid(law: Law, stretch: Stretch) -> tuple[Sequence[Number], Grid]:
    unit = Fraction(10) ** math.floor(math.log10(stretch.width / 20))
    step = next(unit * size for size in (1, 2, 5, 10) if stretch.width / (unit * size) <= 50)
    step = max(step, Fraction(1)) if stretch.is_log else step
    places = [step * i for i in range(math.ceil(stretch.low / step), math.floor(stretch.high / step) + 1)]
    xs = [stretch.value(float(place)) if stretch.is_log else simplest(place) for place in places]
    columns = {"x": [formatting.decimal(x, 15) for x in xs]}
    if isinstance(law, Normal):
        columns["z-score"] = [formatting.decimal(law.z_score(x), usual=4) for x in xs]
    columns["Density"] = [_density_text(law, x) for x in xs]
    columns["At least"] = [formatting.percent(law.chance_in(Interval(low=x))) for x in xs]
    columns["At most"] = [formatting.percent(law.chance_in(Interval(high=x))) for x in xs]
    caption = "A density is the height of the curve. A chance is an area under it."
    return xs, Grid(tuple(columns), tuple(zip(*columns.values(), strict=True)), caption=caption)


def _density_text(law: Law, x: Number) -> str:
    try:
        return formatting.decimal(law.density(x), usual=4, keep_zeros=True)
    except InfiniteDensityError:
        return "infinite"


def moments_of(law: Law) -> list[Number | str]:
    """The mean, variance and SD, or for each that there is not, a few words on why."""
    found: list[Number | str] = []
    for moment in (law.mean, law.variance, law.sd):
        try:
            found.append(sharp(moment()))
        except InputError as error:
            is_absent = isinstance(error, NoMomentError) and not isinstance(law, ListedLaw)
            found.append("does not exist" if is_absent else "not worked out")
    return found


def within(law: Law, sds: int) -> Interval:
    return Interval(law.mean() - sds * law.sd(), law.mean() + sds * law.sd())


def summary(named: Sequence[tuple[str, Law]]) -> Grid:
    """A column for each law."""
    columns = [_summary(law) for _, law in named]
    labels = dict.fromkeys(label for column in columns for label in column)
    rows = tuple((label, *(column.get(label, "") for column in columns)) for label in labels)
    caption = ""
    if "Within 1 SD of the mean" in labels and not all(isinstance(law, Normal) for _, law in named):
        usual = (formatting.percent(STANDARD_NORMAL.chance_in(Interval(-k, k))) for k in (1, 2, 3))
        caption = "Within 1, 2 and 3 SD, a normal distribution has {}, {} and {}.".format(*usual)
    return Grid(("", *(name for name, _ in named)), rows, (0,), caption=caption)


@lru_cache(maxsize=16)
def _summary(law: Law) -> dict[str, str]:
    moments = moments_of(law)
    texts = (each if isinstance(each, str) else formatting.both(each) for each in moments)
    cells = dict(zip(("Mean", "Variance", "Standard deviation"), texts, strict=True))
    if isinstance(law, DiscreteLaw) and to_float(law.sd()) > _WIDEST_SUMMED:
        return cells
    for k in () if isinstance(moments[-1], str) else (1, 2, 3):
        cells[f"Within {k} SD of the mean"] = with_enough_precision(partial(_band_text, law, k))
    for label, percent in _PERCENTILES.items():
        # A median that lies on a step takes thousands of digits to settle; the rest of the answer does not.
        value = with_enough_precision(partial(quantile, law, Fraction(percent, 100)))
        cells[label] = formatting.plain(value)
    return cells


def _band_text(law: Law, sds: int) -> str:
    band = within(law, sds)
    ends = " to ".join(formatting.decimal(end or 0) for end in (band.low, band.high))
    return f"{formatting.percent(law.chance_in(band))}, from {ends}"
