"""Questions put to a program, answered as results that say how exact they are."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager

from engine.core import limits
from engine.core.distribution import Distribution
from engine.core.errors import InputError, LimitError
from engine.core.formatting import plain
from engine.core.numbers import (
    Ball,
    Number,
    floor,
    is_last_try,
    refuse_underflow,
    sharp,
    ties_so_far,
    with_enough_precision,
)
from engine.core.recursing import room_to_recurse
from engine.core.results import Accuracy, Report, Result, TableResult, ValueResult
from engine.core.spans import Span
from engine.core.table import Outcome, Table
from engine.dice.readers import TEXT_HAS_NO_SUM
from engine.families.law import Law
from engine.families.sheet_function import Kind
from engine.families.spreadsheet import FUNCTIONS as SHEET_FUNCTIONS
from engine.formula import checks, settling
from engine.formula import syntax as s
from engine.formula.builder import Builder, Scope
from engine.formula.evaluator import Context
from engine.formula.lines import parse, parse_expression
from engine.formula.operations import TUPLE, Operation
from engine.formula.pool_terms import as_hand, as_number
from engine.formula.program import Program
from engine.formula.terms import Const, Term, apply
from engine.formula.vocabulary import STATISTICS, TRUTH_VALUES

_PYTHON_FRAMES = 8_000
Values = Mapping[str, Outcome]


def _room_to_nest() -> AbstractContextManager[None]:
    refusal = "This exceeds the limit on how deeply a formula can nest; it may never end."
    return room_to_recurse(_PYTHON_FRAMES, refusal)


def calculate(text: str) -> Report:
    """One result for each output of a text."""
    ties: list[str] = []

    def work() -> Report:
        with _room_to_nest():
            lines = parse(text)
        session = Session(lines)
        outputs = [line for line in lines if isinstance(line, s.Output)]
        if not outputs:
            advice = (
                f" Put {lines[-1].name} on a line of its own to see it."
                if lines and isinstance(lines[-1], s.Definition)
                else ""
            )
            raise InputError(f"There is nothing to work out.{advice or ' Try 2d6 + 3.'}")
        return Report([result for line in outputs for result in session.output(line)], session.notes)

    report = with_enough_precision(work, ties.append)
    report.notes += ties
    return report


def number(text: str) -> Number:
    """The value of a field that holds one number, such as 1/6, 35% or sqrt(2)."""
    with _room_to_nest():
        expression = parse_expression(text)
    has_word = isinstance(expression, s.Name) and expression.name.lower() not in TRUTH_VALUES
    result = None if has_word else Session(()).result(expression)
    if not isinstance(result, ValueResult) or isinstance(result.value, str):
        raise InputError("Enter one plain number, such as 3, 0.25, 1/6 or 35%.", place=expression.place)
    if result.omitted:
        raise InputError(
            "This number can only be cut off, which this field cannot show.", place=expression.place
        )
    return result.value


class Session:
    def __init__(self, lines: Sequence[s.Line]) -> None:
        with _room_to_nest():
            self._program = Program(lines)
            for line in lines:
                checks.check_line(self._program, line)
            self._asked: list[s.Line] = list(lines)
        self._context = Context(self._program)

    @property
    def notes(self) -> list[str]:
        """About the lines, and about all that has been asked so far."""
        return list(dict.fromkeys([*checks.notes(self._program, self._asked), *self._context.notes]))

    def output(self, line: s.Output) -> list[Result]:
        results: list[Result] = []
        for values in self.loop_values(line.loops):
            where = ", ".join(f"{name} = {plain(value)}" for name, value in values.items())
            name = line.label or line.text
            results.append(self._result(line.expression, f"{name} ({where})" if where else name, values))
        return results

    def loop_values(self, loops: Sequence[s.Loop]) -> list[Values]:
        """The loop variables' values, for each turn of some nested loops."""
        turns: list[Values] = [{}]
        for loop in loops:
            turns = [
                {**outer, loop.variable: value} for outer in turns for value in self._members(loop, outer)
            ]
            limits.check(len(turns), limits.OUTPUTS, "results from one line", "Try a shorter range.")
        return turns

    def result(
        self, expression: s.Node, name: str = "", values: Values | None = None
    ) -> ValueResult | TableResult:
        """`values` fixes some names, as a loop does."""
        self._admit(expression, values or {})
        return self._result(expression, name, values or {})

    def chance(self, condition: s.Node, name: str = "", values: Values | None = None) -> ValueResult:
        self._admit(s.Call("P", (condition,), place=condition.place), values or {})
        with self._answering(condition):
            listing = self._context.listing(lambda builder: builder.number(condition, _scope(values or {})))
            return self._value(name, self._context.use(settling.chance(listing)), "chance")

    def joint(self, *expressions: s.Node) -> Table:
        """The distribution of the tuple of values. With endless rolls, some of the values are spans."""
        for expression in expressions:
            self._admit(expression, {})
        listing = self._context.listing(lambda builder: apply(TUPLE, *builder.numbers(expressions, Scope())))
        with self._answering(expressions[0]):
            return listing(settling.FIRST_DEPTH).table(settling.FIRST_DEPTH)

    def law(self, expression: s.Node) -> Distribution:
        """A `Law` if it is continuous or one named family; else a `Table`, with spans if it is endless."""
        self._admit(expression, {})
        with self._answering(expression):
            listing = self._context.listing(lambda builder: builder.number(expression, Scope()))
            law = listing(settling.FIRST_DEPTH)
            return law if isinstance(law, Law) else settling.rows(listing)

    def every_row(self, expression: s.Node) -> Table:
        """With even the rows that are too unlikely for `result` to list, as those of min(d6!, 500) are."""
        self._admit(expression, {})
        with self._answering(expression):
            return settling.every_row(self._context.listing(lambda builder: _shown(builder, expression, {})))

    def _admit(self, expression: s.Node, values: Values) -> None:
        line = s.Output(expression, loops=tuple(s.Loop(name, ()) for name in values))
        with _room_to_nest():
            checks.check_line(self._program, line)
            self._program.notice_pools(expression)
        self._asked.append(line)

    @contextmanager
    def _answering(self, node: s.Node) -> Iterator[None]:
        self._context.omitted = 0
        try:
            with _room_to_nest():
                yield
        except InputError as error:
            raise error.at(node.place) from None

    def _members(self, loop: s.Loop, values: Values) -> Iterator[Outcome]:
        def certain(node: s.Node) -> Outcome:
            result = self._result(node, "", values)
            if not isinstance(result, ValueResult):
                raise InputError("A for needs plain values, not a roll.", place=node.place)
            return result.value

        for member in loop.members:
            if not isinstance(member, s.Range):
                yield certain(member)
                continue
            low, high = certain(member.low), certain(member.high)
            if str in (type(low), type(high)) or low > high:
                raise InputError(
                    "A range runs from a lower number to a higher one, as in 1..5.", place=member.place
                )
            turns = floor(high - low) + 1
            limits.check(turns, limits.OUTPUTS, "results from one line", "Try a shorter range.")
            yield from (low + turn for turn in range(turns))

    def _result(self, expression: s.Node, name: str, values: Values) -> ValueResult | TableResult:
        with self._answering(expression):
            table = settling.rows(self._context.listing(lambda builder: _shown(builder, expression, values)))
            if len(table) == 1 and not table.spans and not self._rolls_something(expression, set()):
                return self._value(name, next(iter(table.weights)), self._kind(expression, values))
            balls = (
                []
                if table.lattice
                else [each for row in table.listed().items() for each in row if type(each) is Ball]
            )
            is_cut = bool(self._context.omitted) or not settling.rows_are_sure(table)
            for ball in () if is_cut else balls:
                sharp(ball)
            return TableResult(name, table, Accuracy.CUT_OFF if is_cut else _accuracy(*balls))

    def _value(self, name: str, value: Outcome, kind: Kind) -> ValueResult:
        if type(value) is str:
            return ValueResult(
                name, value, Accuracy.CUT_OFF if self._context.omitted else _accuracy(), "text"
            )
        omitted = self._context.omitted
        if not omitted and kind == "chance" and is_last_try() and value and _may_be_zero(value):
            # Only a bound is known, and a rounded 0 would say that it cannot happen.
            refuse_underflow(value.arb)
            omitted = Ball(value.arb.abs_upper())
        value = value if omitted else sharp(value)
        if not omitted and _may_be_zero(value) and value.arb.rad() > 1e-6:
            raise LimitError("This exceeds the limit on working digits: not one digit of the answer is sure.")
        accuracy = Accuracy.CUT_OFF if omitted else _accuracy(value)
        if kind == "density":
            self._context.notes.append(f"{name} is a density, not a chance.")
        return ValueResult(name, value, accuracy, kind, omitted)

    def _kind(self, node: s.Node, values: Values) -> Kind:
        """Whether a plain number is a chance, a density or just a number."""
        if isinstance(node, s.Name) and node.name not in values and node.name in self._program.values:
            return self._kind(self._program.values[node.name], {})
        if isinstance(node, s.Sum) and node.signs == ("+", "-") and node.parts[0] == s.Numeral(1):
            return "chance" if self._kind(node.parts[1], values) == "chance" else "number"
        name = self._program.built_in(node)
        if isinstance(node, s.Call) and name in SHEET_FUNCTIONS:
            listing = self._context.listing(
                lambda builder: apply(TUPLE, *builder.numbers(node.arguments, _scope(values)))
            )
            return SHEET_FUNCTIONS[name].kind(*next(iter(listing(0).table(0).weights)))
        return "chance" if name == "p" else "number"

    def _rolls_something(self, node: s.Node, seen: set[str]) -> bool:
        name = self._program.built_in(node)
        if isinstance(node, s.Call) and name in STATISTICS:
            return False
        if isinstance(node, s.Dice) or name in ("cards", "draw"):
            return True
        if isinstance(node, s.Over) and node.name.lower() == "density":
            return True
        if isinstance(node, s.Call) and checks.is_family(name, len(node.arguments)):
            return True
        parts = list(node.children())
        if isinstance(node, s.Name | s.Call) and not name and (key := f"{type(node)}{node.name}") not in seen:
            seen.add(key)
            meaning = (
                self._program.functions[node.name]
                if isinstance(node, s.Call)
                else self._program.values.get(node.name)
            )
            parts += [meaning] if meaning else []
        return any(self._rolls_something(part, seen) for part in parts)


def _may_be_zero(value: Outcome) -> bool:
    return isinstance(value, Ball) and bool(value.arb.contains(0))


def _accuracy(*values: Number) -> Accuracy:
    return Accuracy.ROUNDED if ties_so_far() else Accuracy.of(*values)


def _scope(values: Values) -> Scope:
    return Scope({name: Const(value) for name, value in values.items()})


def _shown(builder: Builder, expression: s.Node, values: Values) -> Term:
    """A line's value. Several dice with text faces have no sum, so they show as their faces."""
    term = builder.term(expression, _scope(values))
    try:
        if term.is_pool:
            builder.host.table(as_number(term))
    except InputError as error:
        if error.message != TEXT_HAS_NO_SUM.message:
            raise
        return apply(_LISTED_FACES, as_hand(term))
    return as_number(term)


_LISTED_FACES = Operation(lambda hand: hand if type(hand) is Span else ", ".join(map(plain, reversed(hand))))
