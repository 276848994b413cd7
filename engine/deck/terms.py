"""Numbers and conditions that depend on a hand.

A term can be told how many cards of one class the hand holds, which leaves a simpler term over the other
classes. Hands that leave equal terms need never be told apart again.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal, TypeAlias

from engine.core.signs import COMPARISONS
from engine.deck.cards import CardClass, CardSet

Rational = int | Fraction
Term: TypeAlias = "Rational | Open"
"""A condition is a term that is 1 or 0."""
Zone = Literal["hand", "left", "aside"] | int
"""Where cards are counted. A number is a deadline: the hand after that many ordinary draws."""
Reader: TypeAlias = "Callable[[Count], int]"

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


class Open:
    """A term that still depends on `cards`, and lies between `low` and `high`.

    Not an `ABC`, which would make the many `isinstance` tests several times slower.
    """

    __slots__ = ("_hash", "_key", "below", "cards", "high", "low")

    def __init__(self, key: Hashable, below: Sequence[Open], low: Rational, high: Rational) -> None:
        self._key, self._hash = key, hash(key)
        self.below, self.low, self.high = below, low, high
        self.cards: CardSet = 0
        for term in below:
            self.cards |= term.cards

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self._key == other._key)

    def __hash__(self) -> int:
        return self._hash

    def holding(self, group: CardClass, held: int) -> Term:
        raise NotImplementedError

    def value(self, read: Reader) -> Rational:
        raise NotImplementedError


class Count(Open):
    """How many of some cards the zone holds; if `distinct`, how many of their names."""

    __slots__ = ("distinct", "zone")

    def __init__(self, cards: CardSet, most: int, distinct: bool, zone: Zone) -> None:
        super().__init__((cards, distinct, zone), (), 0, most)
        self.cards, self.distinct, self.zone = cards, distinct, zone

    def gain(self, group: CardClass, held: int) -> int:
        # Under a distinct count, a class is either one name or names of one copy each.
        return min(held, group.names) if self.distinct else held

    def holding(self, group: CardClass, held: int) -> Term:
        most = int(self.high) - self.gain(group, group.copies)
        rest = count(self.cards & ~group.cards, most, self.distinct, self.zone)
        return add([(1, rest)], self.gain(group, held))

    def value(self, read: Reader) -> Rational:
        return read(self)


class Add(Open):
    __slots__ = ("constant", "parts")

    def __init__(self, parts: tuple[tuple[Rational, Open], ...], constant: Rational) -> None:
        low = constant + sum(factor * (term.low if factor > 0 else term.high) for factor, term in parts)
        high = constant + sum(factor * (term.high if factor > 0 else term.low) for factor, term in parts)
        super().__init__((parts, constant), [term for _, term in parts], low, high)
        self.parts, self.constant = parts, constant

    def holding(self, group: CardClass, held: int) -> Term:
        return add([(factor, holding(term, group, held)) for factor, term in self.parts], self.constant)

    def value(self, read: Reader) -> Rational:
        return self.constant + sum(factor * term.value(read) for factor, term in self.parts)


class Compare(Open):
    __slots__ = ("bound", "sign", "term")

    def __init__(self, term: Open, sign: str, bound: Rational) -> None:
        super().__init__((term, sign, bound), (term,), 0, 1)
        self.term, self.sign, self.bound = term, sign, bound

    def holding(self, group: CardClass, held: int) -> Term:
        return compare(self.term.holding(group, held), self.sign, self.bound)

    def value(self, read: Reader) -> Rational:
        return int(COMPARISONS[self.sign](self.term.value(read), self.bound))


class Join(Open):
    __slots__ = ("word",)

    def __init__(self, word: Literal["and", "or"], parts: frozenset[Open]) -> None:
        super().__init__((word, parts), tuple(parts), 0, 1)
        self.word = word

    def holding(self, group: CardClass, held: int) -> Term:
        cards = group.cards
        return join(
            self.word, [part.holding(group, held) if part.cards & cards else part for part in self.below]
        )

    def value(self, read: Reader) -> Rational:
        return int((all if self.word == "and" else any)(part.value(read) for part in self.below))


class Apply(Open):
    """A function of two terms that takes its extremes at the corners: a product, `min` or `max`."""

    __slots__ = ("function", "left", "right")

    def __init__(self, function: Callable[[Rational, Rational], Rational], left: Term, right: Term) -> None:
        corners = [function(a, b) for a in _ends(left) for b in _ends(right)]
        below = [term for term in (left, right) if isinstance(term, Open)]
        super().__init__((function, left, right), below, min(corners), max(corners))
        self.function, self.left, self.right = function, left, right

    def holding(self, group: CardClass, held: int) -> Term:
        return apply(self.function, holding(self.left, group, held), holding(self.right, group, held))

    def value(self, read: Reader) -> Rational:
        return self.function(value(self.left, read), value(self.right, read))


def _ends(term: Term) -> tuple[Rational, Rational]:
    return (term.low, term.high) if isinstance(term, Open) else (term, term)


def holding(term: Term, group: CardClass, held: int) -> Term:
    """What is left of the term in hands with `held` cards of the class."""
    return term.holding(group, held) if isinstance(term, Open) and term.cards & group.cards else term


class Holding(dict[Term, Term]):
    """`holding` for many terms that share their parts, each of which is worked out once."""

    def __init__(self, group: CardClass, held: int) -> None:
        self._group, self._held = group, held

    def __missing__(self, term: Term) -> Term:
        if type(term) is Join and term.cards & (cards := self._group.cards):
            parts = [self[part] if part.cards & cards else part for part in term.below]
            return self.setdefault(term, join(term.word, parts))
        return self.setdefault(term, holding(term, self._group, self._held))


def value(term: Term, read: Reader) -> Rational:
    return term.value(read) if isinstance(term, Open) else term


def walk(term: Term) -> Iterator[Open]:
    waiting = [term] if isinstance(term, Open) else []
    while waiting:
        yield (node := waiting.pop())
        waiting.extend(node.below)


def count(cards: CardSet, most: int, distinct: bool = False, zone: Zone = "hand") -> Term:
    return Count(cards, most, distinct, zone) if most else 0


def counts(terms: Iterable[Term]) -> set[Count]:
    return {node for term in terms for node in walk(term) if isinstance(node, Count)}


def replacing(term: Term, cards: CardSet, replace: Callable[[Count], Term]) -> Term:
    """The term with something else in place of each count that includes any of the cards."""
    if not isinstance(term, Open) or not term.cards & cards:
        return term
    if isinstance(term, Compare):
        return compare(replacing(term.term, cards, replace), term.sign, term.bound)
    if isinstance(term, Count):
        return replace(term)
    if isinstance(term, Join):
        return join(term.word, [replacing(part, cards, replace) for part in term.below])
    if isinstance(term, Add):
        return add([(factor, replacing(part, cards, replace)) for factor, part in term.parts], term.constant)
    assert isinstance(term, Apply)
    return apply(term.function, replacing(term.left, cards, replace), replacing(term.right, cards, replace))


def only_grows(term: Term) -> bool:
    """Whether it is plain to see that no further card in the hand can make this condition fail."""
    if isinstance(term, Join):
        return all(map(only_grows, term.below))
    if isinstance(term, Compare) and isinstance(term.term, Count):
        return term.sign == ">=" or term.term.zone in ("left", "aside")
    return not isinstance(term, Open)


def add(parts: Iterable[tuple[Rational, Term]], constant: Rational = 0) -> Term:
    factors: dict[Open, Rational] = {}
    for factor, term in parts:
        if isinstance(term, Add):
            constant += factor * term.constant
            for inner_factor, inner in term.parts:
                factors[inner] = factors.get(inner, 0) + factor * inner_factor
        elif isinstance(term, Open):
            factors[term] = factors.get(term, 0) + factor
        else:
            constant += factor * term
    kept = tuple((factor, term) for term, factor in factors.items() if factor)
    if len(kept) == 1 and kept[0][0] == 1 and not constant:
        return kept[0][1]
    return Add(kept, constant) if kept else constant


def apply(function: Callable[[Rational, Rational], Rational], left: Term, right: Term) -> Term:
    term = Apply(function, left, right)
    return term.low if term.low == term.high else term


def compare(term: Term, sign: str, bound: Rational) -> Term:
    if not isinstance(term, Open):
        return int(COMPARISONS[sign](term, bound))
    if isinstance(term, Add) and len(term.parts) == 1:
        factor, inner = term.parts[0]
        moved = bound - term.constant if factor == 1 else Fraction(bound - term.constant) / factor
        return compare(inner, sign if factor > 0 else _MIRRORED[sign], moved)
    if isinstance(term, Apply) and term.function in (min, max) and sign not in ("==", "!="):
        sides = [compare(side, sign, bound) for side in (term.left, term.right)]
        return join("and" if (term.function is min) == (">" in sign) else "or", sides)
    if isinstance(term, Count):
        sign, bound = _for_whole_numbers(sign, bound)
    if sign in ("==", "!="):
        return Compare(term, sign, bound) if term.low <= bound <= term.high else int(sign == "!=")
    at_low, at_high = COMPARISONS[sign](term.low, bound), COMPARISONS[sign](term.high, bound)
    return int(at_low) if at_low == at_high else Compare(term, sign, bound)


def _for_whole_numbers(sign: str, bound: Rational) -> tuple[str, Rational]:
    """One spelling for each condition on a count, so that equal conditions are seen to be equal."""
    if sign in (">=", "<"):
        return (">=", math.ceil(bound)) if sign == ">=" else ("<=", math.ceil(bound) - 1)
    if sign in ("<=", ">"):
        return ("<=", math.floor(bound)) if sign == "<=" else (">=", math.floor(bound) + 1)
    if bound == 0:
        return ("<=", 0) if sign == "==" else (">=", 1)
    return sign, bound


def join(word: Literal["and", "or"], conditions: Iterable[Term]) -> Term:
    decisive = int(word == "or")
    parts: set[Open] = set()
    for condition in conditions:
        if type(condition) is Join and condition.word == word:
            parts.update(condition.below)
        elif isinstance(condition, Open):
            parts.add(condition)
        elif condition == decisive:
            return decisive
    if len(parts) < 2:
        return parts.pop() if parts else 1 - decisive
    return Join(word, frozenset(parts))


def negate(condition: Term) -> Term:
    if isinstance(condition, Compare):
        return compare(condition.term, _OPPOSITE[condition.sign], condition.bound)
    if isinstance(condition, Join):
        return join("or" if condition.word == "and" else "and", map(negate, condition.below))
    return int(not condition)
