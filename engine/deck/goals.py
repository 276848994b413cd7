"""The text of a goal, to terms over the cards of one deck."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Literal

from engine.core import limits
from engine.core.errors import InputError, LimitError, did_you_mean
from engine.core.formatting import plain
from engine.core.words import listed
from engine.deck import terms as t
from engine.deck.cards import CardSet, Deck
from engine.deck.roles import cards_needed
from engine.deck.spelling import folded, quoted
from engine.deck.terms import Term
from engine.formula import syntax as s
from engine.formula.lines import parse_expression

DEPTH = 120
"""Levels of operators inside one another."""
_EXAMPLES = {
    "count": "Land", "names": "Land", "separate": "Starter, Extender", "left": "Garnet", "aside": "Charizard",
    "by": "2, Land >= 3", "min": "Land, Rock", "max": "Land, Rock",
}  # fmt: skip
_FUNCTIONS = tuple(_EXAMPLES)


@dataclass(frozen=True)
class Goal:
    text: str
    subject: Term
    """A condition; or, if `counts`, the number whose distribution is wanted."""
    counts: bool
    given: Term | None
    notes: tuple[str, ...]

    @property
    def zones(self) -> set[t.Zone]:
        return {count.zone for count in t.counts([self.subject, self.given or 0])}

    @property
    def is_about_the_hand(self) -> bool:
        """Whether it looks only at the final hand, with no `left`, `aside` or `by`."""
        return self.zones <= {"hand"}

    @property
    def last_deadline(self) -> int:
        """The ordinary draws that its `by` parts need."""
        return max((zone for zone in self.zones if isinstance(zone, int)), default=0)


def read_goal(text: str, deck: Deck) -> Goal:
    try:
        return _GoalReader(text, deck).goal(parse_expression(text, dice=False))
    except LimitError:
        raise
    except InputError as error:
        raise _with_spelling_advice(error, text, deck) from None


def read_hand_condition(text: str, deck: Deck, purpose: str) -> Term:
    """The condition of `needs`, `until` or a keep rule."""
    goal = read_goal(text, deck)
    if goal.counts or goal.given is not None or not goal.is_about_the_hand:
        raise InputError(
            f"{purpose} looks only at the hand, so it cannot use count, given, left, aside or by."
        )
    return goal.subject


def _with_spelling_advice(error: InputError, text: str, deck: Deck) -> InputError:
    """A bare name of several words fails in many ways, and all have the same cure."""
    bare = folded(re.sub(r'"[^"]*"', '""', text))
    for name in sorted(deck.known_names(), key=len, reverse=True):
        spelled = rf"(?<!\w){re.escape(folded(name))}(?!\w)"
        if quoted(name).startswith('"') and re.search(r"\W", name) and re.search(spelled, bare):
            return InputError(f"Put this name in quotes: {quoted(name)}.", place=error.place)
    if re.search(r"#\w", bare):
        return InputError("In a goal a tag has no #, which starts a comment there.", place=error.place)
    return error


class _GoalReader:
    def __init__(self, text: str, deck: Deck) -> None:
        self._text, self._deck = text, deck
        self._notes: list[str] = []
        self._names_a_card = False
        self._zone: t.Zone = "hand"

    def goal(self, tree: s.Node) -> Goal:
        level, depth = [tree], 0
        while level := [child for node in level for child in node.children()]:
            limits.check(depth := depth + 1, DEPTH, "levels in a goal", "Write it more simply.")
        given = None
        if isinstance(tree, s.Given):
            self._refuse_bar(tree)
            given, tree = self._condition(tree.condition), tree.subject
        counts = isinstance(tree, s.Call) and tree.name.lower() == "count"
        subject = self._number(tree) if counts else self._condition(tree)
        if not self._names_a_card:
            raise InputError('This goal names no card. A name made of digits takes quotes, as in "7".')
        return Goal(" ".join(self._text.split()), subject, counts, given, tuple(dict.fromkeys(self._notes)))

    def _typed(self, node: s.Node) -> str:
        return self._text[slice(*node.place)].strip()

    def _refuse_bar(self, node: s.Given) -> None:
        if node.bar:
            left, right = self._typed(node.subject), self._typed(node.condition)
            message = f"| could mean two things. Write {left} or {right}; or {left} given {right}."
            raise InputError(message, place=node.place)

    def _condition(self, node: s.Node) -> Term:
        match node:
            case s.Logic(word, parts):
                return self._joined(word, [self._condition(part) for part in parts])
            case s.Not(operand):
                return t.negate(self._condition(operand))
            case s.Comparison(operands, signs):
                sides = [self._compared(operand, node) for operand in operands]
                return t.join("and", map(_compare, sides, signs, sides[1:]))
            case s.Within(operand, members):
                number = self._compared(operand, node)
                return t.join("or", [self._member(number, member) for member in members])
            case s.If(test, then, otherwise):
                chosen = self._condition(test)
                branches = ((chosen, self._condition(then)), (t.negate(chosen), self._condition(otherwise)))
                return t.join("or", [t.join("and", branch) for branch in branches])
            case s.Call(name, roles) if name.lower() == "separate":
                return self._separate(roles, node)
            case s.Call() if _zoned(node):
                return self._in_zone(node, self._condition)
        number = self._number(node)
        if not _counts_cards(node):
            message = f"{self._typed(node)} is a number, not a condition. Compare it, as in Land >= 2."
            raise InputError(message, place=node.place)
        return t.compare(number, ">=", 1)

    def _joined(self, word: Literal["and", "or"], parts: list[Term]) -> Term:
        """`A or B` asks only for one card of the two together, and `not A and not B` for none."""
        sign, bound = (">=", 1) if word == "or" else ("<=", 0)
        together, rest = 0, list[Term]()
        for part in parts:
            match part:
                case t.Compare(term=t.Count(zone=self._zone)) if (part.sign, part.bound) == (sign, bound):
                    together |= part.cards
                case _:
                    rest.append(part)
        return t.join(word, [*rest, t.compare(self._count(together), sign, bound)])

    def _compared(self, node: s.Node, whole: s.Node) -> Term:
        """One side of a comparison, or what is counted."""
        if isinstance(node, s.Call) and _zoned(node):
            return self._in_zone(node, lambda inner: self._compared(inner, whole))
        if isinstance(node, s.Logic):
            start, end = whole.place
            summed = " + ".join(map(self._typed, node.parts))
            mended = self._text[start : node.place[0]] + summed + self._text[node.place[1] : end]
            advice = f" To count the cards together, write {mended}." * all(map(_counts_cards, node.parts))
            raise InputError(f"{self._typed(node)} is true or false, not a count.{advice}", place=node.place)
        if _is_condition(node):
            raise InputError(f"{self._typed(node)} is true or false, not a count.", place=node.place)
        return self._number(node)

    def _member(self, number: Term, member: s.Node) -> Term:
        if not isinstance(member, s.Range):
            return _compare(number, "==", self._number(member))
        low, high = self._number(member.low), self._number(member.high)
        if not isinstance(low, t.Open) and not isinstance(high, t.Open) and low > high:
            message = f"No count is at least {plain(low)} and at most {plain(high)}."
            raise InputError(message, place=member.place)
        return t.join("and", [_compare(number, ">=", low), _compare(number, "<=", high)])

    def _number(self, node: s.Node) -> Term:
        if _is_condition(node):
            return self._condition(node)
        match node:
            case s.Numeral(value):
                return value
            case s.Name() | s.Text():
                return self._count(self._cards(node))
            case s.Sum():
                return self._sum(node)
            case s.Negative(operand):
                return t.add([(-1, self._number(operand))])
            case s.Binary("*", left, right):
                return _product(self._number(left), self._number(right))
            case s.Binary("/", left, right):
                divisor = self._number(right)
                if isinstance(divisor, t.Open) or not divisor:
                    raise InputError(
                        "A goal can divide only by a fixed number other than 0.", place=right.place
                    )
                return t.add([(1 / Fraction(divisor), self._number(left))])
            case s.If(test, then, otherwise):
                chosen = self._condition(test)
                branches = ((chosen, then), (t.negate(chosen), otherwise))
                return t.add((1, _product(taken, self._number(branch))) for taken, branch in branches)
            case s.Call():
                return self._call(node)
            case s.Given():
                self._refuse_bar(node)
                raise InputError(
                    "given applies to the whole goal, so it takes no brackets.", place=node.place
                )
        raise InputError(f"{self._typed(node)} cannot be used in a deck goal.", place=node.place)

    def _sum(self, node: s.Sum) -> Term:
        together, rest = 0, list[tuple[int, Term]]()
        for sign, part in zip(node.signs, map(self._number, node.parts), strict=True):
            if sign == "+" and isinstance(part, t.Count) and not part.distinct and part.zone == self._zone:
                if not (shared := together & part.cards):
                    together |= part.cards
                    continue
                twice = self._deck.describe(shared)
                self._notes.append(f"In {self._typed(node)}, {twice} is counted more than once.")
            rest.append((1 if sign == "+" else -1, part))
        return t.add([(1, self._count(together)), *rest])

    def _call(self, node: s.Call) -> Term:
        name, arguments = node.name.lower(), node.arguments
        if name == "count" and len(arguments) == 1:
            return self._compared(arguments[0], node)
        if name == "names" and arguments:
            cards = reduce(operator.or_, map(self._cards, arguments))
            return t.count(cards, self._deck.names(cards), distinct=True, zone=self._zone)
        if name in ("min", "max") and len(arguments) > 1:
            limits.check(len(arguments), DEPTH, f"numbers in one {name}", "Write it more simply.")
            pick = min if name == "min" else max
            return reduce(lambda a, b: t.apply(pick, a, b), map(self._number, arguments))
        if _zoned(node):
            return self._in_zone(node, self._number)
        if name in _FUNCTIONS:
            raise InputError(f"{name} is written as in {name}({_EXAMPLES[name]}).", place=node.place)
        known = f"Deck goals have {listed(_FUNCTIONS)}."
        message = f"{node.name}(…) is not available. {known}{did_you_mean(name, _FUNCTIONS)}"
        raise InputError(message, place=node.place)

    def _in_zone(self, node: s.Call, read: Callable[[s.Node], Term]) -> Term:
        if self._zone != "hand":
            raise InputError("left, aside and by cannot go inside one another.", place=node.place)
        if (name := node.name.lower()) == "by":
            draws = self._number(node.arguments[0])
            if isinstance(draws, t.Open) or draws < 0 or draws != int(draws):
                message = "by starts with a whole number of ordinary draws, as in by(2, Land >= 3)."
                raise InputError(message, place=node.arguments[0].place)
            if draws > limits.DECK_SIZE:
                message = f"A deck has at most {limits.DECK_SIZE:,} cards, so by cannot wait for more draws."
                raise InputError(message, place=node.arguments[0].place)
            self._zone = int(draws)
        else:
            self._zone = "left" if name == "left" else "aside"
        term = read(node.arguments[-1])
        self._zone = "hand"
        return term

    def _separate(self, roles: Sequence[s.Node], node: s.Node) -> Term:
        if not roles:
            raise InputError("separate is written as in separate(Starter, Extender).", place=node.place)
        needs = cards_needed([self._cards(role) for role in roles])
        return t.join("and", [t.compare(self._count(cards), ">=", need) for cards, need in needs.items()])

    def _cards(self, node: s.Node) -> CardSet:
        if isinstance(node, s.Logic) and node.operator == "or":
            return reduce(operator.or_, map(self._cards, node.parts))
        if not isinstance(node, s.Name | s.Text):
            raise InputError(f"A card or a tag is needed here, not {self._typed(node)}.", place=node.place)
        self._names_a_card = True
        try:
            return self._deck.called(node.name if isinstance(node, s.Name) else node.value)
        except InputError as error:
            raise error.at(node.place) from None

    def _count(self, cards: CardSet) -> Term:
        return t.count(cards, self._deck.copies(cards), zone=self._zone)


def _compare(left: Term, sign: str, right: Term) -> Term:
    if isinstance(right, t.Open):
        return t.compare(t.add([(1, left), (-1, right)]), sign, 0)
    return t.compare(left, sign, right)


def _product(left: Term, right: Term) -> Term:
    if not isinstance(left, t.Open):
        return t.add([(left, right)])
    return t.apply(operator.mul, left, right) if isinstance(right, t.Open) else t.add([(right, left)])


def _zoned(node: s.Call) -> bool:
    return (node.name.lower(), len(node.arguments)) in (("left", 1), ("aside", 1), ("by", 2))


def _is_condition(node: s.Node) -> bool:
    if isinstance(node, s.Call):
        return _is_condition(node.arguments[-1]) if _zoned(node) else node.name.lower() == "separate"
    return isinstance(node, s.Logic | s.Not | s.Comparison | s.Within)


def _counts_cards(node: s.Node) -> bool:
    """Whether "at least one" is the plain meaning of this number as a condition."""
    if isinstance(node, s.Sum):
        return "-" not in node.signs and all(map(_counts_cards, node.parts))
    if isinstance(node, s.Call) and _zoned(node):
        return _counts_cards(node.arguments[-1])
    if isinstance(node, s.Call):
        return all(isinstance(part, s.Logic) or _counts_cards(part) for part in node.arguments)
    return isinstance(node, s.Name | s.Text)
