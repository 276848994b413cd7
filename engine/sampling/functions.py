"""The built-in functions that roll nothing themselves."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from engine.core import limits
from engine.core.errors import InputError
from engine.sampling.values import Face, Value, dice_of, like, number, rising, tidy, total, whole, written

_RANKS = dict(zip([*map(str, range(2, 11)), *"JQKA"], range(2, 15), strict=True))
CARDS = {
    f"{name} of {suit}": (rank, suit)
    for name, rank in _RANKS.items()
    for suit in ("clubs", "diamonds", "hearts", "spades")
}


def _bits(value: Face) -> int:
    return 0 if type(value) is float else int(max(abs(value.numerator), value.denominator).bit_length())


def _times(a: Face, b: Face) -> Face:
    product = a * b
    limits.check_number(_bits(product))
    return product


def _divide(a: Face, b: Face) -> Face:
    return Fraction(a, b) if type(a) is type(b) is int else a / b


def _power(base: Face, exponent: Face) -> Face:
    if type(base) is float or type(exponent := tidy(exponent)) is not int:
        return math.pow(base, exponent)
    limits.check_number((_bits(base) - 1) * abs(exponent))
    return (Fraction(base) if exponent < 0 else base) ** exponent


def _round(value: Face, places: Face = 0) -> Face:
    scale = _power(Fraction(10), whole(places, "The number of places", None))
    size = math.floor(abs(value) * scale + Fraction(1, 2)) / scale
    return size if value > 0 else -size


def _counting(function: Callable[..., int]) -> Callable[..., int]:
    def count(*values: Face) -> int:
        wholes = [whole(value, "A number to count with") for value in values]
        limits.check_number(min(wholes) * wholes[0].bit_length())
        return function(*wholes)

    return count


def _of_numbers(function: Callable[..., Face]) -> Callable[..., Face]:
    def call(*values: Value) -> Face:
        try:
            return tidy(function(*map(number, values)))
        except InputError:
            raise
        except ZeroDivisionError:
            raise InputError("This can divide by zero.") from None
        except ValueError:
            raise InputError("This can have no real value, as with the root of a negative number.") from None

    return call


def _pool(*parts: Value) -> Value:
    dice = [face for part in parts for face in dice_of(part)]
    return dice if list in map(type, parts) else tuple(dice)


def _nth(place: Value, pool: Value) -> Face:
    return at(tuple(reversed(rising(pool))), place)


def at(pool: Value, place: Value) -> Face:
    if type(pool) is list:
        raise InputError("These dice no longer have an order. Use nth to pick one by its rank.")
    dice, position = dice_of(pool), whole(place, "The place of a die", 1)
    if position > len(dice):
        raise InputError(f"This asks for die {written(position)}, but the pool can hold only {len(dice)}.")
    return dice[position - 1]


def _sets(pool: Value, size: Value) -> int:
    least = whole(size, "The size of a set", 1)
    return sum(copies >= least for copies in Counter(dice_of(pool)).values())


def _longest_straight(pool: Value) -> int:
    ending_at: dict[Face, int] = {}
    for face in rising(pool):
        ending_at[face] = ending_at.get(face - 1, 0) + 1
    return max(ending_at.values(), default=0)


def _cancel(pool: Value, others: Value) -> Value:
    left = rising(pool)
    for face in rising(others):
        if place := bisect_right(left, face):
            del left[place - 1]
    return left


def _symbols(pool: Value, symbol: Value) -> int:
    wanted = total(symbol)
    return sum(face.split().count(wanted) for face in dice_of(pool) if type(face) is str)


def _cards(hand: Value) -> list[tuple[int, str]]:
    try:
        return [CARDS[card] for card in dice_of(hand)]
    except KeyError:
        raise InputError("This needs playing cards, such as cards(5).") from None


def _poker(hand: Value) -> str:
    cards = _cards(hand)
    if len(cards) not in (3, 5):
        raise InputError("poker needs a hand of five or three cards.")
    ranks = [rank for rank, _ in cards]
    most, *rest = sorted(Counter(ranks).values(), reverse=True)
    is_flush = len({suit for _, suit in cards}) == 1
    is_straight = _longest_straight([*ranks, 1] if 14 in ranks else ranks) == len(cards)
    if is_straight and is_flush:
        return "royal flush" if min(ranks) == 10 and len(cards) == 5 else "straight flush"
    if most >= 4:
        return "four of a kind"
    if most == 3 and rest == [2]:
        return "full house"
    if is_flush or is_straight:
        return "flush" if is_flush else "straight"
    if most == 2:
        return "two pair" if 2 in rest else "pair"
    return "three of a kind" if most == 3 else "high card"


_ARITHMETIC: dict[str, Callable[..., Face]] = {
    "*": _times, "/": _divide, "^": _power, "mod": lambda a, b: a % b, "abs": abs,
    "floor": math.floor, "ceil": math.ceil, "trunc": math.trunc, "round": _round,
    "min": lambda *values: min(values), "max": lambda *values: max(values),
    "sum": lambda *values: sum(values),
    "power": _power, "sqrt": math.sqrt, "exp": math.exp, "ln": math.log,
    "factorial": _counting(math.factorial), "comb": _counting(math.comb), "perm": _counting(math.perm),
}  # fmt: skip
FUNCTIONS: dict[str, Callable[..., Value]] = {
    **{name: _of_numbers(function) for name, function in _ARITHMETIC.items()},
    "pool": _pool,
    "nth": _nth,
    "largest_set": lambda pool: max(Counter(dice_of(pool)).values(), default=0),
    "sets": _sets,
    "longest_straight": _longest_straight,
    "distinct": lambda pool: len(set(dice_of(pool))),
    "cancel": _cancel,
    "symbols": _symbols,
    "rank": lambda hand: like(hand, [rank for rank, _ in _cards(hand)]),
    "suit": lambda hand: like(hand, [suit for _, suit in _cards(hand)]),
    "poker": _poker,
}
