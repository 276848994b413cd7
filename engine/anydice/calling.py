"""Calls: finding the function, keeping to the depth, and never working out the same call twice."""

from __future__ import annotations

import math
from collections.abc import Sequence

from engine.anydice import expanding
from engine.anydice import syntax as s
from engine.anydice.built_ins import BUILT_INS, BuiltIn
from engine.anydice.functions import FEW_CASES, Function
from engine.anydice.memory import Known, Memory
from engine.anydice.reach import Names, free_variables
from engine.anydice.rounding import lightened
from engine.anydice.state import Mark, State
from engine.anydice.values import EMPTY, Pool, Value, Variables, is_empty
from engine.core import limits
from engine.core.errors import InputError, did_you_mean


class Library:
    """The functions that a program has so far."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._functions: dict[str, Function] = {}
        self._free: dict[str, Names] | None = None
        self._known = Memory()

    def define(self, function: Function) -> None:
        if self._functions.get(function.node.pattern) is not function:
            self._functions[function.node.pattern], self._free = function, None
            self.forget()

    def forget(self) -> None:
        """For when a setting or a function changes, which neither can during a call."""
        self._known.clear()

    def free(self) -> dict[str, Names]:
        """For each function, the variables of its caller that it may read."""
        if self._free is None:
            self._free = free_variables({key: (f.reach, f.node.names) for key, f in self._functions.items()})
            for function in self._functions.values():
                function.link(self._free)
        return self._free

    def call(self, node: s.Call, arguments: list[Value], variables: Variables) -> Value:
        state = self._state
        function = self._functions.get(node.pattern) or BUILT_INS.get(node.pattern)
        if function is None:
            raise self._unknown(node)
        try:
            values, expanded = expanding.converted(function.kinds, arguments)
            if isinstance(function, BuiltIn):
                if not expanded and Pool not in map(type, values):
                    return function.run(state, *values)
            elif state.depth >= state.function_depth:
                state.marks |= Mark.FUNCTION_DEPTH
                return EMPTY
            elif self._free is None:
                self.free()
            if expanded and any(is_empty(values[position]) for position in expanded):
                state.marks |= Mark.EMPTY_DIE_IN_BRANCH if state.expanding else 0
                return EMPTY
            return self._remembered(function, values, expanded, variables)
        except InputError as error:
            raise error.at(node.place) from None

    def _remembered(
        self,
        function: Function | BuiltIn,
        values: Sequence[Value],
        expanded: Sequence[int],
        variables: Variables,
    ) -> Value:
        """A call holds wherever it has the room. If the depth cut it, it holds at its own depth only."""
        state, depth = self._state, self._state.depth
        free = function.free if isinstance(function, Function) else ()
        inputs = (*values, *map(variables.get, free))
        key = (function, inputs)
        known = self._known.get(key)
        if known is None or depth + known.height > state.function_depth:
            known = self._known.get((depth, key))
        if known is None:
            marks, deepest = state.marks, state.deepest
            state.marks, state.deepest = 0, depth
            if isinstance(function, BuiltIn):
                value = self._built_in(function, values, expanded)
            else:
                value = self._own(function, values, expanded, variables)
            known = Known(lightened(state, value, *inputs), state.marks, state.deepest - depth)
            state.marks, state.deepest = marks, deepest
            self._known.keep((depth, key) if known.marks & Mark.FUNCTION_DEPTH else key, known, inputs)
        state.marks |= known.marks
        state.deepest = max(state.deepest, depth + known.height)
        return known.value

    def _built_in(self, function: BuiltIn, values: Sequence[Value], expanded: Sequence[int]) -> Value:
        state = self._state
        if not expanded:
            return function.run(state, *values)
        cases = [expanding.cases_of(state, function.kinds[i], values[i]) for i in expanded]  # type: ignore[arg-type]
        expanding.check_size(cases)
        results: dict[Value | None, int] = {}
        for chosen, weight in expanding.combinations(cases):
            result = function.run(state, *_with(values, expanded, chosen))
            results[result] = results.get(result, 0) + weight
        state.marks |= Mark.EXPANDED
        return expanding.mixed(state, results)

    def _own(
        self, function: Function, values: Sequence[Value], expanded: Sequence[int], variables: Variables
    ) -> Value:
        state = self._state
        if not expanded:
            self._descend()
            value = function.run(values, variables)
            state.depth -= 1
            return value
        state.marks |= Mark.EXPANDED
        state.expanding += 1
        function.note_writes()
        cases = function.cases(values, expanded)
        results: dict[Value | None, int] = {}
        if (
            function.calls_functions
            and not function.carries_over
            and math.prod(each.size for each in cases) <= FEW_CASES
        ):
            # In a recursion, different dice keep leading to the same cases.
            for chosen, weight in expanding.combinations(cases):
                result = self._remembered(function, _with(values, expanded, chosen), (), variables)
                results[result] = results.get(result, 0) + weight
        else:
            self._descend()
            results = function.results(values, expanded, cases, variables)
            state.depth -= 1
        state.expanding -= 1
        return expanding.mixed(state, results)

    def _descend(self) -> None:
        state = self._state
        state.depth += 1
        state.deepest = max(state.deepest, state.depth)
        limits.check(state.depth, limits.CALL_DEPTH, "calls within calls", 'Lower "maximum function depth".')

    def _unknown(self, node: s.Call) -> InputError:
        patterns = (*self._functions, *BUILT_INS)
        if any(_words(each) - {"d"} == _words(node.pattern) != _words(each) for each in patterns):
            advice = " In a call, d always rolls dice, so take the word d out of the function's name."
        else:
            advice = did_you_mean(f"[{node.pattern}]", [f"[{each}]" for each in patterns])
        advice = advice or " A function must be defined before it is used."
        return InputError(
            f"There is no function [{node.pattern}], where ? is a value.{advice}", place=node.place
        )


def _words(pattern: str) -> set[str]:
    return set(pattern.split()) - {s.SLOT}


def _with(values: Sequence[Value], positions: Sequence[int], chosen: Sequence[Value]) -> list[Value]:
    changed = list(values)
    for position, value in zip(positions, chosen, strict=True):
        changed[position] = value
    return changed
