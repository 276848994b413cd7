"""Runs a whole program: the statements that only stand outside functions, and the outputs that they make."""

from __future__ import annotations

from dataclasses import dataclass

from engine.anydice import operators
from engine.anydice import syntax as s
from engine.anydice.calling import Library
from engine.anydice.compiler import Action, Compiler
from engine.anydice.functions import Function
from engine.anydice.labels import label_of
from engine.anydice.parser import parse
from engine.anydice.reach import Reach
from engine.anydice.state import Mark, State
from engine.anydice.trails import RULES, Cut, Trail, written_by
from engine.anydice.values import Code, Pool, Value, Variables, die_of
from engine.core import limits
from engine.core.errors import InputError, did_you_mean
from engine.core.lattices import grid_of
from engine.core.recursing import room_to_recurse
from engine.core.table import Table

_PYTHON_FRAMES = 40 * limits.CALL_DEPTH
_NO_TRAIL = Trail()
_ORDERS = {"highest first": True, "lowest first": False}
_DEPTHS = {"explode depth": "explode_depth", "maximum function depth": "function_depth"}


@dataclass(frozen=True)
class Output:
    name: str
    is_named: bool
    table: Table
    """It has no rows for `d{}`."""
    marks: int
    cuts: frozenset[Cut]


@dataclass(frozen=True)
class Run:
    outputs: list[Output]
    cuts_of_choices: frozenset[Cut]
    """Behind the conditions and loops that decide which outputs there are."""


def run(text: str) -> Run:
    statements = parse(text)
    with room_to_recurse(_PYTHON_FRAMES, "This exceeds the limit on how deeply a program can nest."):
        program = _Program()
        program.block(statements)({})
    if not program.outputs and program.cuts_of_choices:
        raise InputError(
            "The program reaches no output, and a depth cut off what decides that. "
            'Try a higher "explode depth" or "maximum function depth".'
        )
    if not program.outputs:
        names = [statement.name for statement in statements if isinstance(statement, s.Assign)]
        raise InputError(f"The program shows nothing. Add a line such as output {(names or ['2d6'])[-1]}")
    return Run(program.outputs, program.cuts_of_choices)


class _Program(Compiler):
    """Outside functions, each variable keeps the trail of its value, so that an output has only its own."""

    def __init__(self) -> None:
        state = State()
        self._library = Library(state)
        super().__init__(state, self._library.call)
        self.outputs: list[Output] = []
        self.cuts_of_choices: frozenset[Cut] = frozenset()
        self._trails: dict[str, Trail] = {}
        self._latest = _NO_TRAIL
        """Of the value that was worked out last."""
        self._control = _NO_TRAIL
        """Of the conditions and loops that led to the running statement."""

    def statement(self, node: s.Node) -> Action:
        if isinstance(node, s.Function):
            function = Function(node, self._state, self._library.call)
            return lambda _: self._define(function)
        if isinstance(node, s.Setting):
            value = node.value
            code = (lambda _: value) if isinstance(value, str) else self._traced(value)
            return lambda variables: self._set(node, code(variables))
        if isinstance(node, s.Output):
            shown = self._traced(node.value)
            return lambda variables: self._output(node, shown, variables)
        action = super().statement(node)
        return self._deciding(node, action) if isinstance(node, s.If | s.Loop) else action

    def _deciding(self, node: s.If | s.Loop, action: Action) -> Action:
        """A variable that a branch would have written depends on the condition even if it is left alone."""
        written, has_outputs = written_by(node), any(isinstance(each, s.Output) for each in node.walk())

        def decide(variables: Variables) -> None:
            outer = self._control
            action(variables)
            if self._control != outer:
                for name in written:
                    self._add_to(name, self._control)
                if has_outputs:
                    self.cuts_of_choices |= self._control.cuts
                self._control = outer

        return decide

    def _decider(self, node: s.Node) -> Code:
        traced = self._traced(node)

        def decider(variables: Variables) -> Value:
            value = traced(variables)
            self._control = self._control.joined(self._latest.doubts())
            return value

        return decider

    def _turn(self, node: s.Loop) -> Action:
        body = self.block(node.body)

        def turn(variables: Variables) -> None:
            self._trails[node.name] = self._control
            body(variables)

        return turn

    def _assign(self, node: s.Assign) -> Action:
        name, traced = node.name, self._traced(node.value)

        def assign(variables: Variables) -> None:
            variables[name] = traced(variables)
            self._trails[name] = self._latest

        return assign

    def _traced(self, node: s.Node) -> Code:
        """Code that leaves the trail of its value in `_latest`."""
        state, code, reach = self._state, self.expression(node), Reach([node])
        picks = any(isinstance(each, s.Binary) and each.sign == "@" for each in node.walk())
        reads = (reach.reads | {RULES}) if reach.calls or picks else reach.reads

        def traced(variables: Variables) -> Value:
            trail = self._control
            for name in reach.through_calls(self._library.free()) | reads if reach.calls else reads:
                trail = trail.joined(self._trails.get(name, _NO_TRAIL))
            state.marks, state.has_rounded = 0, bool(trail.marks & Mark.ROUNDED)
            value = code(variables)
            if state.marks:
                trail = trail.joined(Trail(state.marks, self._new_cuts()))
            if trail.marks & Mark.ROUNDED and not isinstance(value, Pool):
                # Rounding keeps every result possible, and a number or a sequence can know no more of a die.
                trail = trail._replace(marks=trail.marks & ~Mark.ROUNDED)
            self._latest, state.marks = trail, trail.marks
            return value

        return traced

    def _new_cuts(self) -> frozenset[Cut]:
        state = self._state
        depths = {Mark.EXPLODE_DEPTH: state.explode_depth, Mark.FUNCTION_DEPTH: state.function_depth}
        return frozenset(Cut(mark, depth) for mark, depth in depths.items() if state.marks & mark)

    def _add_to(self, name: str, trail: Trail) -> None:
        self._trails[name] = self._trails.get(name, _NO_TRAIL).joined(trail)

    def _define(self, function: Function) -> None:
        self._library.define(function)
        self._add_to(RULES, self._control)

    def _set(self, node: s.Setting, value: Value | str) -> None:
        if node.name == "position order":
            if not isinstance(value, str) or value not in _ORDERS:
                raise InputError('"position order" is "highest first" or "lowest first".', place=node.place)
            self._state.highest_first = _ORDERS[value]
        elif node.name in _DEPTHS:
            if not isinstance(value, int) or value < 1:
                raise InputError(f'"{node.name}" must be a number, 1 or more.', place=node.place)
            setattr(self._state, _DEPTHS[node.name], value)
        else:
            known = [f'"{name}"' for name in ("position order", *_DEPTHS)]
            advice = did_you_mean(f'"{node.name}"', known) or f" The settings are {', '.join(known)}."
            raise InputError(f'There is no setting "{node.name}".{advice}', place=node.place)
        self._add_to(RULES, self._control if isinstance(value, str) else self._latest.doubts())
        self._library.forget()

    def _output(self, node: s.Output, code: Code, variables: Variables) -> None:
        state, value = self._state, code(variables)
        try:
            limits.check(len(self.outputs) + 1, limits.OUTPUTS, "outputs", "Loop over fewer values.")
            table = operators.total(state, die_of(value) if isinstance(value, tuple) else value)
        except InputError as error:
            raise error.at(node.place) from None
        if (grid := table and grid_of(table)) and max(-grid[0], grid[1]) >= 2**operators.SITE_BITS:
            state.marks |= Mark.HUGE_NUMBER
        label = label_of(node, variables)
        name = label or f"output {len(self.outputs) + 1}"
        self.outputs.append(Output(name, bool(label), table, state.marks, self._latest.cuts))
