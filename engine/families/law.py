"""What every named distribution adds to `Distribution`, and the checks on its parameters."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from engine.core import formatting, limits
from engine.core.distribution import Distribution, Interval
from engine.core.errors import InputError, LimitError
from engine.core.family_forms import FamilyForm, Parameter
from engine.core.numbers import (
    Number,
    ceil,
    compare,
    floor,
    log10,
    needs_complement,
    ratio,
    simplest,
    square_root,
)
from engine.core.table import Moments
from engine.core.words import counted

LARGEST_COUNT = 10**30


class Law(Distribution):
    __slots__ = ()

    @abstractmethod
    def density(self, x: Number) -> Number:
        """The height of the curve at x, or `InfiniteDensityError`; for a discrete law, the chance of x."""

    @property
    def has_mean(self) -> bool:
        """If not, `mean` raises a `NoMomentError` that says why."""
        return _exists(self.mean)

    @property
    def has_variance(self) -> bool:
        return _exists(self.variance)

    def sd(self) -> Number:
        return square_root(self.variance())

    def z_score(self, x: Number) -> Number:
        return ratio(x - self.mean(), self.sd())

    def moments(self) -> Moments:
        return Moments(self.mean(), self.variance())

    def _with_its_complement(self, chance: Number, interval: Interval) -> Number:
        if not needs_complement(chance):
            return chance
        low, high = interval.low, interval.high
        below = 0 if low is None else self.chance_in(Interval(high=low, with_high=not interval.with_low))
        above = 0 if high is None else self.chance_in(Interval(low=high, with_low=not interval.with_high))
        return simplest(1 - (below + above))


class NoMomentError(InputError):
    """The tails are too heavy for a mean or a variance."""

    @staticmethod
    def of(order: int, reason: str) -> NoMomentError:
        name = {1: "mean", 2: "variance"}.get(order, f"moment of order {order}")
        return NoMomentError(f"The {name} does not exist: {reason}. Try median(X) or quantile(X, p).")


class InfiniteDensityError(InputError):
    def __init__(self, x: Number, state: str = "infinite") -> None:
        super().__init__(f"The density is {state} at {formatting.plain(x)}.")


def _exists(moment: Callable[[], Number]) -> bool:
    try:
        moment()
    except NoMomentError:
        return False
    return True


class ParameterError(InputError):
    """Knows which parameter is at fault, so that a form can point at its field."""

    parameter = ""
    problem = ""
    """The message without the family's signature."""

    @staticmethod
    def of(form: FamilyForm, parameter: str, requirement: str) -> ParameterError:
        problem = f"{parameter} {requirement}."
        error = ParameterError(f"In {form.signature}, {problem}")
        error.parameter, error.problem = parameter, problem
        return error


@dataclass(frozen=True)
class Family:
    form: FamilyForm
    build: Callable[..., Law]
    """Takes parameters that each lie in their own domain."""

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.form.parameters

    def make(self, *numbers: Number) -> Law:
        if len(numbers) != (wanted := len(self.parameters)):
            raise InputError(f"{self.form.signature} takes {counted(wanted, 'number')}, not {len(numbers)}.")
        return self.build(*map(self.checked, self.parameters, numbers))

    def checked(self, parameter: Parameter, value: Number) -> Number:
        """The value, if it lies in its own domain, whatever the other parameters are."""
        if problem := _problem(parameter, value):
            raise ParameterError.of(self.form, parameter.name, f"{problem}, not {formatting.plain(value)}")
        if parameter.domain in ("whole", "count", "count above 0"):
            limits.check(abs(floor(value)), LARGEST_COUNT, "for a whole parameter", "Try a smaller one.")
            return floor(value)
        # 0 and 1 are special cases of several laws, so they must not hide in a ball.
        return next((edge for edge in (0, 1) if compare(value, edge) == 0), simplest(value))


def _problem(parameter: Parameter, value: Number) -> str:
    match parameter.domain:
        case "whole" if floor(value) != ceil(value):
            return "must be a whole number"
        case "count" if value < 0 or floor(value) != ceil(value):
            return "must be a whole number, 0 or more"
        case "count above 0" if value < 1 or floor(value) != ceil(value):
            return "must be a whole number, 1 or more"
        case "chance" if not 0 <= value <= 1:
            return "is a probability, so it must be between 0 and 1"
        case "chance above 0" if not 0 < value <= 1:
            return "is a probability that must be above 0 and at most 1"
        case "not negative" if value < 0:
            return "must be 0 or positive"
        case "positive" if value <= 0:
            return "must be positive"
    return ""


def check_shape(shape: Number) -> Number:
    if not -30 <= log10(shape) <= 30:
        raise LimitError(
            f"A shape or df of {formatting.plain(shape)} exceeds the limit: it must be from 1e-30 to 1e30."
        )
    return shape


def check_chance(chance: Number) -> None:
    if not 0 <= chance <= 1:
        raise InputError(f"A probability must be between 0 and 1, not {formatting.plain(chance)}.")
