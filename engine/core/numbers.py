"""Exact rationals, and balls that carry their own error bound.

FLINT's `fmpq` compares unequal to `Fraction` without complaint, so it stays behind the functions here.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from contextvars import ContextVar
from fractions import Fraction
from typing import Any, TypeVar

from flint import arb, ctx, fmpq, fmpz

from engine.core.errors import LimitError
from engine.core.near import Near

T = TypeVar("T")
Rational = int | Fraction

GOOD_BITS = 64
"""A ball is fit to show once this many bits are sure: 17 digits, and some to spare."""
PRECISIONS = (128, 512, 2048, 8192)
# Above this size FLINT reduces a fraction faster than Python does, conversions included.
_FLINT_GCD_BITS = 2500
_ties: ContextVar[list[int] | None] = ContextVar("ties", default=None)
"""For each pair of numbers that had to be taken as equal, the decimal places to which they agreed."""


class NeedsPrecision(Exception):
    """A ball is too wide for what is asked of it; `with_enough_precision` tries again."""


class Ball:
    """A real number known to lie within a radius of a midpoint."""

    __slots__ = ("arb", "near")

    def __init__(self, value: arb, near: Near | None = None) -> None:
        if not value.is_finite():
            raise NeedsPrecision
        self.arb = value
        self.near = near
        """The same number, where it is too near a fraction for even the highest precision."""

    @staticmethod
    def between(low: Number, high: Number) -> Ball:
        return Ball(to_arb(low).union(to_arb(high)))

    def _with(self, other: Number, operation: Callable[[Any, Any], Any]) -> Ball:
        if not isinstance(other, int | Fraction | Ball):
            return NotImplemented
        if self.near or (other.near if isinstance(other, Ball) else is_last_try()):
            return _from_near(operation(_to_near(self), _to_near(other)))
        return Ball(operation(self.arb, to_arb(other)))

    def __add__(self, other: Number) -> Ball:
        return self._with(other, lambda a, b: a + b)

    def __sub__(self, other: Number) -> Ball:
        return self._with(other, lambda a, b: a - b)

    def __rsub__(self, other: Number) -> Ball:
        return self._with(other, lambda a, b: b - a)

    def __mul__(self, other: Number) -> Ball:
        return self._with(other, lambda a, b: a * b)

    def __truediv__(self, other: Number) -> Ball:
        return self._with(other, lambda a, b: a / b)

    def __rtruediv__(self, other: Number) -> Ball:
        return self._with(other, lambda a, b: b / a)

    def __pow__(self, exponent: int) -> Ball:
        return _from_near(self.near**exponent) if self.near else Ball(self.arb**exponent)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Ball:
        return Ball(-self.arb, self.near and -self.near)

    def __abs__(self) -> Ball:
        if self.near:
            return self if self.arb > 0 else -self
        return Ball(abs(self.arb))

    def __bool__(self) -> bool:
        return not self.arb.is_zero()

    def __float__(self) -> float:
        return float(self.arb.mid())

    def __lt__(self, other: Number) -> bool:
        return compare(self, other) < 0

    def __le__(self, other: Number) -> bool:
        return compare(self, other) <= 0

    def __gt__(self, other: Number) -> bool:
        return compare(self, other) > 0

    def __ge__(self, other: Number) -> bool:
        return compare(self, other) >= 0

    # Identity as a key. Whether two numbers are equal is a question for `compare`.
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ball) or self.arb.mid() != other.arb.mid():
            return False
        return not (self.near or other.near) or bool(_to_near(self).gap.mid() == _to_near(other).gap.mid())

    def __hash__(self) -> int:
        return hash(self.arb.mid().man_exp())

    def __repr__(self) -> str:
        return f"Ball({self.arb})"

    @property
    def sure_bits(self) -> int:
        return int(self.arb.rel_accuracy_bits())


Number = int | Fraction | Ball


def to_arb(value: Number) -> arb:
    if isinstance(value, Ball):
        return value.arb
    return arb(value) if isinstance(value, int) else arb(fmpq(value.numerator, value.denominator))


def _to_near(value: Number) -> Near:
    if isinstance(value, Ball):
        return value.near or Near.unanchored(value.arb)
    return Near(to_fmpq(value), arb(0))


def _from_near(near: Near) -> Ball:
    return Ball(near.value, near if near.hides_its_gap else None)


def real(function: Callable[[arb], arb], value: Number) -> Ball:
    return Ball(function(to_arb(value)))


def coprime_fraction(numerator: int, denominator: int) -> Fraction:
    """A `Fraction` from parts already in lowest terms, without paying for a second reduction."""
    fraction: Any = object.__new__(Fraction)
    fraction._numerator = numerator
    fraction._denominator = denominator
    return fraction  # type: ignore[no-any-return]


def from_fmpq(value: fmpq) -> Rational:
    return int(value.p) if value.q == 1 else coprime_fraction(int(value.p), int(value.q))


def to_fmpq(value: Rational) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def ratio(numerator: Number, denominator: Number) -> Number:
    """The quotient: reduced if exact, and an `int` if whole."""
    if type(numerator) is int and type(denominator) is int:
        if denominator.bit_length() > _FLINT_GCD_BITS:
            return from_fmpq(fmpq(numerator, denominator))
        return simplest(Fraction(numerator, denominator))
    if not numerator:
        return 0
    quotient: Any = numerator / denominator
    return simplest(quotient)  # type: ignore[no-any-return]


def simplest(value: T) -> T:
    """A whole `Fraction` as an `int`, which hashes and adds much faster."""
    if type(value) is Fraction and value.denominator == 1:  # type: ignore[attr-defined]
        return value.numerator  # type: ignore[attr-defined, no-any-return]
    return value


def magnitude(value: Number) -> Number:
    return value.__abs__()


def size_in_bits(value: Number) -> int:
    if isinstance(value, Ball):
        return int(ctx.prec)
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def identical(a: Number | None, b: Number | None) -> bool:
    """Equal with no need for more digits. Balls must match in radius too: a tiny term changes only that."""
    return a == b and (not isinstance(a, Ball) or not isinstance(b, Ball) or bool(a.arb.rad() == b.arb.rad()))


def compare(a: Number, b: Number) -> int:
    """The sign of a − b. Numbers that agree even at the highest precision count as equal."""
    if not isinstance(a, Ball) and not isinstance(b, Ball):
        return (a > b) - (a < b)
    difference = (_to_near(a) - _to_near(b)).value if is_last_try() else to_arb(a) - to_arb(b)
    if difference > 0:
        return 1
    if difference < 0:
        return -1
    if not difference.is_zero() and not identical(a, b):
        _give_up_or_retry(difference)
        # More digits would have narrowed it, had it not been cut off.
        if _ties.get() and difference.rad() > (1 + abs(to_arb(a))) * arb(2) ** (-ctx.prec // 2):
            raise LimitError(
                "A number here was cut off at a limit, and is too uncertain for what is asked of it."
            )
    return 0


def _give_up_or_retry(unsure: arb) -> None:
    ties = _ties.get()
    if ties is not None:
        if not is_last_try():
            raise NeedsPrecision
        places = -float(unsure.rad().max(arb(2) ** -4000).log_base(10))
        ties.append(int(max(0, min(1000, places))))


def floor(value: Number) -> int:
    if not isinstance(value, Ball):
        return math.floor(value)
    if abs(value.arb.mid()) > arb(2) ** (ctx.prec - 16):
        raise NeedsPrecision
    nearest = math.floor(_dyadic(value.arb.mid()) + Fraction(1, 2)) if abs(value.arb.mid()) > 0.25 else 0
    return nearest if compare(value, nearest) >= 0 else nearest - 1


def ceil(value: Number) -> int:
    return -floor(-value)


def _dyadic(exact: arb) -> Fraction:
    mantissa, exponent = exact.man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def bounds(value: Number) -> tuple[Rational, Rational]:
    """Rationals that surely enclose the number."""
    if isinstance(value, Ball):
        return _dyadic(value.arb.lower()), _dyadic(value.arb.upper())
    return value, value


def sharp(value: Number) -> Number:
    """The number, once enough of its digits are sure, or once no more can be had."""
    if isinstance(value, Ball) and value.sure_bits < GOOD_BITS:
        _give_up_or_retry(value.arb)
        refuse_underflow(value.arb)
    return 0 if isinstance(value, Ball) and not value else value


def refuse_underflow(unsure: arb) -> None:
    """No subtraction leaves so narrow a ball around 0. It is e to a power too far below 0 to work out."""
    if unsure.contains(0) and unsure.rad().man_exp()[1] < -(2**8000):
        raise LimitError("A number here is not 0, but exceeds the limit on how small a number can be.")


def needs_complement(chance: Number) -> bool:
    """Whether it had better be found as 1 less the rest, which a ball remembers however small that is."""
    return isinstance(chance, Ball) and is_last_try() and not chance.near and bool(chance.arb > 0.99)


def ties_so_far() -> int:
    """How often two numbers had to be taken as equal. A result that depends on that is not exact."""
    return len(_ties.get() or ())


def to_float(value: Number) -> float:
    """For plotting only: what a float cannot hold becomes 0 or the largest float."""
    try:
        return max(-1e308, min(1e308, float(value)))
    except OverflowError:
        return 1e308 if value > 0 else -1e308


def log10(value: Number) -> float:
    """The logarithm of a positive number, however far beyond the range of floats."""
    if isinstance(value, Ball):
        size = value.arb.mid() if value.arb > 0 else value.arb.abs_upper()
        return float(size.log()) / math.log(10)
    return math.log10(value.numerator) - math.log10(value.denominator)


def square_root(value: Number) -> Number:
    if isinstance(value, Ball):
        return Ball(value.arb.sqrt()) if compare(value, 0) else 0
    top, bottom = math.isqrt(value.numerator), math.isqrt(value.denominator)
    if top * top == value.numerator and bottom * bottom == value.denominator:
        return ratio(top, bottom)
    return real(arb.sqrt, value)


def digits_of(whole: int) -> str:
    """`str` refuses integers past 4,300 digits."""
    return str(whole) if whole.bit_length() < 10_000 else str(fmpz(whole))


def working_bits() -> int:
    return int(ctx.prec)


def is_last_try() -> bool:
    """Whether `with_enough_precision` has no more digits to offer."""
    return bool(ctx.prec >= PRECISIONS[-1])


def with_enough_precision(work: Callable[[], T], on_tie: Callable[[str], None] | None = None) -> T:
    """Run `work`, and again with more digits whenever a ball turns out too wide."""
    before, ties = ctx.prec, list[int]()
    token = _ties.set(ties)
    try:
        for precision in PRECISIONS:
            ctx.prec = precision
            try:
                result = work()
            except NeedsPrecision:
                continue
            if ties and on_tie:
                on_tie(f"Two numbers agree to {min(ties):,} decimal places, so they were taken to be equal.")
            return result
    finally:
        ctx.prec = before
        _ties.reset(token)
    raise LimitError(
        "This exceeds the limit of 2,400 working digits: a number in it is too large or too uncertain."
    )
