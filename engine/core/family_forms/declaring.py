"""What a family declares.

Its formulas are `string.Template` texts over the parameters' names and the value `$x`. A name with `_` after
it is put in brackets unless it is a plain numeral.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Domain = Literal[
    "whole", "count", "count above 0", "chance", "chance above 0", "real", "not negative", "positive"
]
SHAPE_SLIDER = (0.1, 20, 0.1)
INCOMPLETE_GAMMA = "γ is the lower incomplete gamma function."
INCOMPLETE_BETA = "I is the regularised incomplete beta function."
PHI = "Φ is that of the standard normal."


@dataclass(frozen=True)
class Parameter:
    name: str
    label: str
    domain: Domain
    default: str
    slider: tuple[float, float, float]
    """From, to and step. Any value of the domain can be typed."""


@dataclass(frozen=True)
class TwoPieces:
    """A formula that changes where x reaches the value of a parameter."""

    parameter: str
    below: str
    onward: str


@dataclass(frozen=True)
class Formulas:
    """In LaTeX."""

    mean: str
    """Empty, as is the variance, if the family never has one. A law's `has_mean` says when it does."""
    variance: str
    point: str
    """The mass or the density at a possible `$x`."""
    cumulative: str | TwoPieces = ""
    """P(X <= x) between the ends of a continuous family."""
    symbols: str = ""
    """A sentence on what is unusual in `cumulative`."""


@dataclass(frozen=True)
class Spreadsheet:
    point: str
    cumulative: str
    """P(X <= x) at a possible x."""
    inverse: str = ""
    """For a continuous family, the quantile of the probability `$x`."""
    uses_arrays: bool = False
    """If so, `cumulative` is not a formula that the formula language reads."""
    rounded: tuple[str, ...] = ()
    """The parameters that the spreadsheet's function rounds down, although the family does not."""
    for_fractions: Spreadsheet | None = None
    """What to use instead when one of those is not whole."""


@dataclass(frozen=True)
class RampedWait:
    """For a spreadsheet, the chances of no drop in `$x` pulls of each stage of a pity timer."""

    before_ramp: str
    on_ramp: str


@dataclass(frozen=True)
class FamilyForm:
    name: str
    title: str
    about: str
    """What X is, and when the family applies."""
    parameters: tuple[Parameter, ...]
    bounds: tuple[str, str]
    """The low and high bound of its opening question."""
    formulas: Formulas
    sheet: Spreadsheet | RampedWait
    continuous: bool = False

    @property
    def defaults(self) -> tuple[str, ...]:
        return tuple(parameter.default for parameter in self.parameters)

    @property
    def signature(self) -> str:
        return self.call(tuple(parameter.name for parameter in self.parameters))

    def call(self, arguments: tuple[str, ...]) -> str:
        return f"{self.name}({', '.join(arguments)})"
