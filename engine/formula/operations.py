"""The language's operators and functions on single values, and shortcuts for whole tables."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial, reduce

from flint import arb, fmpz

from engine.core import combine, limits, numbers
from engine.core.errors import InputError
from engine.core.formatting import plain
from engine.core.lattices import grid_of
from engine.core.numbers import Ball, Number, compare, ratio, real, simplest, size_in_bits
from engine.core.outcomes import RATIONAL, Test, Unsettled, comparison, number, whole
from engine.core.signs import COMPARISONS
from engine.core.spans import UNKNOWN, Span, as_span, span
from engine.core.table import Outcome, Table
from engine.core.tails import rising_product
from engine.dice.ranks import die_at_rank
from engine.dice.sources import Dice


@dataclass(frozen=True)
class Operation:
    on_values: Callable[..., Outcome]
    on_tables: Callable[[Sequence[Table]], Table | None] | None = field(default=None, compare=False)
    """A quicker way to the same result for independent tables; it may decline."""
    compares: bool = False
    """Whether the result depends only on how the first argument is ordered against each of the others."""
    is_cheap: bool = True
    """Whether it may be tried on values that the answer turns out not to need."""

    def __call__(self, *values: Outcome) -> Outcome:
        try:
            return self.on_values(*values)
        except Unsettled:
            return UNKNOWN


def _amount(value: Outcome, use: str) -> Outcome:
    """A number, or a span of numbers."""
    return value if type(value) is Span else number(value, use)


def _all_numeric(tables: Sequence[Table]) -> bool:
    return all(table.is_numeric for table in tables)


def _only_number(table: Table) -> Number | None:
    return next(iter(table.weights)) if len(table) == 1 and not table.spans else None


def _add(*values: Outcome) -> Outcome:
    return simplest(reduce(operator.add, [_amount(value, "Adding") for value in values]))


def _add_tables(tables: Sequence[Table]) -> Table | None:
    if not _all_numeric(tables):
        return None
    # In halves, so that a long sum multiplies polynomials of like size.
    while len(tables) > 1:
        tables = [reduce(combine.add, tables[i : i + 2]) for i in range(0, len(tables), 2)]
    return tables[0]


def _multiply(a: Outcome, b: Outcome) -> Outcome:
    if type(a) in RATIONAL and type(b) in RATIONAL:
        limits.check_number(size_in_bits(a) + size_in_bits(b))
    elif any(
        type(value) is int and not value for value in (_amount(a, "Multiplying"), _amount(b, "Multiplying"))
    ):
        return 0
    return simplest(a * b)


def _multiply_tables(tables: Sequence[Table]) -> Table | None:
    if not _all_numeric(tables):
        return None
    for table, other in (tables, tables[::-1]):
        if (factor := _only_number(other)) is not None:
            return combine.rescaled(table, factor, 0)
    if any(table.spans for table in tables):
        product = rising_product(*tables) or combine.pairwise(_multiply, *tables)
        return product.knowing(combine.product_moments(*tables))
    is_small = all(
        type(value) is int and value.bit_length() < 1000 for table in tables for value in table.weights
    )
    return combine.pairwise(operator.mul, *tables) if is_small else None


def _divide(a: Outcome, b: Outcome) -> Outcome:
    _amount(a, "Dividing")
    if type(b) is Span:
        if b.covers(0):
            return Span(None, None, b.closing)
        low, high = (0 if end is None else 1 / Fraction(end) for end in (b.high, b.low))
        return a * Span(low, high, b.closing)
    if compare(number(b, "Dividing"), 0) == 0:
        raise InputError("This can divide by zero.")
    return a * ratio(1, b) if type(a) is Span else ratio(a, b)


def _divide_tables(tables: Sequence[Table]) -> Table | None:
    divisor = _only_number(tables[1]) if _all_numeric(tables) else None
    return None if divisor is None else combine.rescaled(tables[0], _divide(1, divisor), 0)


def _power(base: Outcome, exponent: Outcome) -> Outcome:
    if type(base) is Span or type(exponent) is Span:
        return _power_of_span(base, exponent)
    base, exponent = number(base, "A power"), number(exponent, "A power")
    if compare(base, 0) == 0:
        return _divide(1, 0) if exponent < 0 else int(compare(exponent, 0) == 0)
    if type(exponent) is int:
        if isinstance(base, Ball):
            limits.check_number(exponent.bit_length() * 1000)
        elif abs(base) == 1:
            exponent %= 2
        else:
            limits.check_number(abs(exponent) * max(1, size_in_bits(base) - 1))
        return base**exponent if exponent >= 0 else ratio(1, base**-exponent)
    if base < 0:
        raise InputError(f"A negative number has no real power {plain(exponent)}.")
    if (
        isinstance(exponent, Fraction)
        and not isinstance(base, Ball)
        and exponent.denominator <= size_in_bits(base)
    ):
        top, bottom = (
            int(fmpz(part).root(exponent.denominator)) for part in (base.numerator, base.denominator)
        )
        if Fraction(top, bottom) ** exponent.denominator == base:
            return _power(ratio(top, bottom), exponent.numerator)
    return 1 if base == 1 else _exp(exponent * real(arb.log, base))


def _power_of_span(base: Outcome, exponent: Outcome) -> Outcome:
    if type(exponent) in RATIONAL and exponent > 0 and base.low is not None and base.low >= 0:
        return _rising(lambda value: _power(value, exponent), "A power")(base)
    if type(base) in RATIONAL and base > 1:
        return _rising(partial(_power, base), "A power")(exponent)
    return UNKNOWN


def _rising(function: Callable[[Number], Number], use: str) -> Callable[[Outcome], Outcome]:
    """A function that never falls takes a span to the span between the images of its ends."""

    def lifted(value: Outcome) -> Outcome:
        if type(value) is not Span:
            return function(number(value, use))
        try:
            low = None if value.low is None else numbers.bounds(function(value.low))[0]
            high = None if value.high is None else numbers.bounds(function(value.high))[1]
        except InputError:
            return UNKNOWN
        return span(low, high, value.closing)

    return lifted


def _exp(value: Number) -> Number:
    limits.check(abs(value), 10**15, "in a power of e", "Try a smaller number.")  # type: ignore[arg-type]
    return real(arb.exp, value) if value else 1


def _ln(value: Number) -> Number:
    if value <= 0:
        raise InputError(f"ln needs a number above zero, but it can be {plain(value)}.")
    return 0 if value == 1 else real(arb.log, value)


def _sqrt(value: Number) -> Number:
    if value < 0:
        raise InputError(f"sqrt needs a number that is not negative, but it can be {plain(value)}.")
    return numbers.square_root(value)


def _trunc(value: Number) -> int:
    return numbers.floor(value) if value >= 0 else numbers.ceil(value)


def _round(value: Outcome, places: Outcome = 0) -> Outcome:
    scale = _power(10, whole(places, "The number of places", least=None))

    def rounded(amount: Number) -> Number:
        return ratio(_trunc(amount * scale + Fraction(1 if amount >= 0 else -1, 2)), scale)

    return _rising(rounded, "round")(value)


def _abs(value: Outcome) -> Outcome:
    if type(value) is not Span:
        return abs(number(value, "abs"))
    if value.covers(0):
        return span(
            0, None if value.low is None or value.high is None else max(-value.low, value.high), value.closing
        )
    return value if value.low is not None and value.low > 0 else -value


def _greatest(*values: Outcome) -> Outcome:
    if Span not in {type(_amount(value, "min or max")) for value in values}:
        return max(values)
    spans = [as_span(value) for value in values]
    low = max((each.low for each in spans if each.low is not None), default=None)
    highs = [each.high for each in spans if each.high is not None]
    return span(low, max(highs) if len(highs) == len(spans) else None, all(each.closing for each in spans))


def _least(*values: Outcome) -> Outcome:
    return -_greatest(*(-_amount(value, "min or max") for value in values))


def _extreme_of_tables(tables: Sequence[Table], *, greatest: bool) -> Table | None:
    if any(grid_of(table) is None for table in tables):
        return None
    return die_at_rank([Dice(1, table) for table in tables], 1 if greatest else len(tables))


def _mod(value: Outcome, divisor: Outcome) -> Outcome:
    if compare(number(divisor, "mod"), 0) == 0:
        raise InputError("mod can divide by zero here.")
    if type(value) is Span:
        ends = as_span(divisor).hull(as_span(0))
        return Span(ends.low, ends.high, closing=False)
    return simplest(value - divisor * numbers.floor(ratio(number(value, "mod"), divisor)))


def _perm(things: Outcome, taken: Outcome) -> int:
    things, taken = whole(things, "The number of things"), whole(taken, "The number taken")
    limits.check_number(taken * max(1, things.bit_length() - 2) if taken <= things else 0)
    return math.perm(things, taken) if taken <= things else 0


def _comb(things: Outcome, chosen: Outcome) -> int:
    things, chosen = whole(things, "The number of things"), whole(chosen, "The number chosen", least=None)
    if not 0 <= chosen <= things:
        return 0
    fewer = min(chosen, things - chosen)
    limits.check_number(fewer * (things // max(fewer, 1)).bit_length())
    return int(fmpz.bin_uiui(things, fewer)) if things < 2**32 else math.comb(things, fewer)


def truth(value: Outcome, use: str = "This") -> Outcome:
    """The value of a condition, which is refused unless it is true or false."""
    if type(value) is Span:
        return Span(0, 1, value.closing)
    if type(value) is not int or value not in (0, 1):
        shown = f'the text "{value}"' if type(value) is str else plain(value)
        raise InputError(f"{use} needs a condition, such as 2d6 >= 7, but what it was given can be {shown}.")
    return value


def _compare_tables(sign: str, tables: Sequence[Table]) -> Table | None:
    if min(map(len, tables)) < 30 or any(grid_of(table) is None for table in tables):
        return None
    gap = combine.add(tables[0], combine.rescaled(tables[1], -1, 0))
    return gap.map(lambda value: comparison(sign, value, 0))


def membership(is_range: Sequence[bool], ends: Sequence[Outcome]) -> Test:
    """`ends` has one value for each single member and two for each range."""
    values = iter(ends)
    return Test(
        tuple(
            ((">=", next(values)), ("<=", next(values))) if both else (("==", next(values)),)
            for both in is_range
        )
    )


@cache
def within(is_range: tuple[bool, ...]) -> Operation:
    return Operation(lambda value, *ends: membership(is_range, ends)(value), compares=True)


ADD = Operation(_add, _add_tables)
NEGATE = Operation(
    lambda value: -_amount(value, "A minus sign"),
    lambda tables: combine.rescaled(tables[0], -1, 0) if _all_numeric(tables) else None,
)
MULTIPLY = Operation(_multiply, _multiply_tables)
DIVIDE = Operation(_divide, _divide_tables)
ABS = Operation(_abs)
TRUTH = Operation(truth)
NOT = Operation(lambda value: 1 - truth(value, "not"))
TUPLE = Operation(lambda *values: values, combine.joint)
POWER = Operation(_power)
FLOOR = Operation(_rising(numbers.floor, "floor"))
CEIL = Operation(_rising(numbers.ceil, "ceil"))
ROUND = Operation(_round)
MIN = Operation(_least, partial(_extreme_of_tables, greatest=False))
MAX = Operation(_greatest, partial(_extreme_of_tables, greatest=True))
SQRT = Operation(_rising(_sqrt, "sqrt"))
EXP = Operation(_rising(_exp, "exp"))
LN = Operation(_rising(_ln, "ln"))
BINARY = {"*": MULTIPLY, "/": DIVIDE, "^": POWER}
COMPARE = {
    sign: Operation(partial(comparison, sign), partial(_compare_tables, sign), compares=True)
    for sign in COMPARISONS
}
FUNCTIONS = {
    "floor": FLOOR,
    "ceil": CEIL,
    "trunc": Operation(_rising(_trunc, "trunc")),
    "round": ROUND,
    "abs": ABS,
    "min": MIN,
    "max": MAX,
    "sum": ADD,
    "mod": Operation(_mod),
    "power": POWER,
    "sqrt": SQRT,
    "exp": EXP,
    "ln": LN,
    "factorial": Operation(lambda things: _perm(things, things)),
    "comb": Operation(_comb),
    "perm": Operation(_perm),
}
