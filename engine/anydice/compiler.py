"""Turns expressions and function bodies into closures, so that a body is read once however often it runs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from engine.anydice import operators, sequences
from engine.anydice import syntax as s
from engine.anydice.state import Mark, State
from engine.anydice.values import Code, Pool, Value, Variables, kind_of
from engine.core.errors import InputError, Place, did_you_mean

Action: TypeAlias = Callable[[Variables], Value | None]
"""A statement. It gives a value only when its function returns."""
Caller: TypeAlias = Callable[[s.Call, list[Value], Variables], Value]

_IF_ON_A_DIE = (
    "if needs a number, but this is a die, which has many. Put the if in a function with a parameter such "
    "as ROLL:n, and pass the die to it: function: hit ROLL:n { if ROLL > 10 { result: 1 } result: 0 }"
)
_IF_ON_A_CUT_CALL = (
    "if needs a number, but this is a die. A call went past the maximum function depth, and such a call "
    'gives the empty die. If that is the cause, raise the depth, as in set "maximum function depth" to {}.'
)


def unknown_variable(name: str, variables: Variables, place: Place) -> InputError:
    advice = (
        did_you_mean(name, filter(str.isidentifier, variables)) or f" Give it one first, as in {name}: 3."
    )
    advice = " Dice take a small d, as in 2d6." if name == "D" else advice
    advice = " For Fate dice, write 4d{-1..1}." if name == "F" else advice
    return InputError(f"The variable {name} has no value.{advice}", place=place)


class Compiler:
    def __init__(
        self, state: State, call: Caller, answered: Mapping[s.Node, tuple[str, int]] | None = None
    ) -> None:
        """The value of a node in `answered` is not worked out, but read from a position in a variable."""
        self._state, self._call, self._answered = state, call, answered or {}
        self._constants: set[s.Node] = set()

    def block(self, statements: Sequence[s.Node]) -> Action:
        actions = [self.statement(statement) for statement in statements]
        if len(actions) == 1:
            return actions[0]

        def run(variables: Variables) -> Value | None:
            for action in actions:
                if (result := action(variables)) is not None:
                    return result
            return None

        return run

    def statement(self, node: s.Node) -> Action:
        if isinstance(node, s.Result):
            return self.expression(node.value)
        if isinstance(node, s.If):
            return self._if(node)
        if isinstance(node, s.Loop):
            return self._loop(node)
        assert isinstance(node, s.Assign)
        return self._assign(node)

    def _assign(self, node: s.Assign) -> Action:
        name, value = node.name, self.expression(node.value)

        def assign(variables: Variables) -> None:
            variables[name] = value(variables)

        return assign

    def _if(self, node: s.If) -> Action:
        branches = [
            (
                self._decider(test := branch.condition or s.Number(node.place, 1)),
                self.block(branch.body),
                test.place,
            )
            for branch in node.branches
        ]

        def choose(variables: Variables) -> Value | None:
            for condition, body, place in branches:
                value = condition(variables)
                if type(value) is not int:
                    raise InputError(self._not_a_condition(value), place=place)
                if value:
                    return body(variables)
            return None

        return choose

    def _not_a_condition(self, value: Value) -> str:
        if type(value) is tuple:
            return "if needs a number, but this is a sequence. Compare it, or add 0 to sum it."
        if self._state.marks & Mark.FUNCTION_DEPTH and isinstance(value, Pool) and len(value.die) <= 1:
            return _IF_ON_A_CUT_CALL.format(2 * self._state.function_depth)
        return _IF_ON_A_DIE

    def _decider(self, node: s.Node) -> Code:
        """The code of a condition, or of what a loop goes over."""
        return self.expression(node)

    def _turn(self, node: s.Loop) -> Action:
        return self.block(node.body)

    def _loop(self, node: s.Loop) -> Action:
        name, over, body = node.name, self._decider(node.over), self._turn(node)

        def loop(variables: Variables) -> Value | None:
            values = over(variables)
            if type(values) is not tuple:
                advice = "{1..5}" if type(values) is int else "{d6}, which lists its results"
                message = f"loop needs a sequence, but this is {kind_of(values)}. Use braces, as in {advice}."
                raise InputError(message, place=node.over.place)
            for variables[name] in values:
                if (result := body(variables)) is not None:
                    return result
            return None

        return loop

    def expression(self, node: s.Node) -> Code:
        if node in self._answered:
            name, position = self._answered[node]
            return lambda variables: variables[name][position]  # type: ignore[index]
        if isinstance(node, s.Number):
            self._constants.add(node)
            number = node.value
            return lambda _: number
        if isinstance(node, s.Variable):
            return _variable(node)
        if isinstance(node, s.Call):
            return self._calling(node)
        if isinstance(node, s.Unary):
            code = self._unary(node)
        elif isinstance(node, s.Binary):
            code = self._binary(node)
        elif isinstance(node, s.Part):
            last, times = (self.expression(each) if each else None for each in (node.last, node.times))
            code = sequences.listing(node, self.expression(node.first), last, times)
        else:
            assert isinstance(node, s.Sequence)
            code = sequences.joining(node, [self.expression(part) for part in node.parts])
        # What @ picks depends on a setting.
        if not self._constants.issuperset(node.children()) or (
            isinstance(node, s.Binary) and node.sign == "@"
        ):
            return code
        self._constants.add(node)
        return self._once(code)

    def _once(self, code: Code) -> Code:
        state, marks = self._state, 0
        value: Value | None = None

        def constant(variables: Variables) -> Value:
            nonlocal value, marks
            if value is None:
                before, state.marks = state.marks, 0
                value = code(variables)
                marks, state.marks = state.marks, before
            if marks:
                state.marks |= marks
            return value

        return constant

    def _calling(self, node: s.Call) -> Code:
        call, arguments = self._call, [self.expression(argument) for argument in node.arguments]
        return lambda variables: call(node, [argument(variables) for argument in arguments], variables)

    def _unary(self, node: s.Unary) -> Code:
        state, sign, operand = self._state, node.sign, self.expression(node.operand)

        def unary(variables: Variables) -> Value:
            value = operand(variables)
            if sign == "#" and type(value) is tuple:
                return len(value)
            try:
                return operators.unary(state, sign, value)
            except InputError as error:
                raise error.at(node.place) from None

        return unary

    def _binary(self, node: s.Binary) -> Code:
        """Each kind of operator has its commonest case written out, since bodies run by the million."""
        state, sign, left, right = (
            self._state,
            node.sign,
            self.expression(node.left),
            self.expression(node.right),
        )

        def in_general(a: Value, b: Value) -> Value:
            try:
                return operators.binary(state, sign, a, b)
            except InputError as error:
                raise error.at(node.place) from None

        def pick(variables: Variables) -> Value:
            a, b = left(variables), right(variables)
            if type(a) is int and type(b) is tuple:
                return b[a - 1] if 0 < a <= len(b) else 0
            return in_general(a, b)

        def compare(variables: Variables) -> Value:
            a, b = left(variables), right(variables)
            if type(b) is int:
                if type(a) is int:
                    return 1 if test(a, b) else 0
                if sign == "=" and type(a) is tuple:
                    return a.count(b)
            return in_general(a, b)

        def calculate(variables: Variables) -> Value:
            a, b = left(variables), right(variables)
            if type(a) is int and type(b) is int:
                try:
                    return operation(a, b)
                except InputError as error:
                    raise error.at(node.place) from None
            return in_general(a, b)

        if sign == "d":
            return lambda variables: in_general(left(variables), right(variables))
        if sign == "@":
            return pick
        if sign in operators.TESTS:
            test = operators.TESTS[sign]
            return compare
        operation = operators.on_numbers(state, sign)
        return calculate


def _variable(node: s.Variable) -> Code:
    name = node.name

    def read(variables: Variables) -> Value:
        try:
            return variables[name]
        except KeyError:
            raise unknown_variable(name, variables, node.place) from None

    return read
