"""A formula in plain words, so that the user sees how it was understood.

A line is told as steps that each work on the result so far. What a step needs is a phrase, in brackets
unless it is a single thing, so the words never lean on a rule of precedence.
"""

from __future__ import annotations

from dataclasses import dataclass

from engine.core.errors import InputError
from engine.core.words import listed
from engine.formula import syntax as s
from engine.formula.lexer import normalised
from engine.formula.lines import parse
from engine.formula.reading_phrases import Phrases
from engine.formula.slips import slips

_VERBS = {"*": "multiply {} by", "/": "divide {} by", "^": "raise {} to the power"}
_ROUNDINGS = {
    "floor": "round down",
    "ceil": "round up",
    "round": "round to the nearest whole number",
    "trunc": "cut off any fraction",
}


@dataclass(frozen=True)
class Reading:
    words: str = ""
    """One line of words for each line of the formula, but for those that only name a number."""
    warnings: tuple[str, ...] = ()


def read(text: str) -> Reading:
    """The reading of standard text. Text that does not parse has none: its error speaks for it."""
    try:
        lines = parse(text)
    except InputError:
        return Reading()
    source = normalised(text)
    phrases = Phrases(source, {line.name for line in lines if isinstance(line, s.Function)})
    words = "\n".join(_line(line, phrases) for line in lines if not _names_a_number(line))
    return Reading(words, tuple(dict.fromkeys(slip for line in lines for slip in slips(line, source))))


def _names_a_number(line: s.Line) -> bool:
    """Words for `bonus = 5` would only repeat it."""
    if not isinstance(line, s.Definition):
        return False
    value = line.expression
    return isinstance(value.operand if isinstance(value, s.Negative) else value, s.Numeral)


def _line(line: s.Line, phrases: Phrases) -> str:
    try:
        if isinstance(line, s.Output):
            return _output(line, phrases)
        meaning = phrases.of(line.expression).text
    except RecursionError:
        return "This line is nested too deeply to put in words"
    rolls = _rolls(line.expression)
    if isinstance(line, s.Function):
        afresh = ", with its dice rolled afresh at each use" if rolls else ""
        return f"{line.name}({', '.join(line.parameters)}) means: {meaning}{afresh}"
    return f"{line.name} is {meaning}{', the same roll throughout a line' if rolls else ''}"


def _output(line: s.Output, phrases: Phrases) -> str:
    steps = _steps(line.expression, phrases)
    words = _in_order(steps) if steps else phrases.of(line.expression).text
    loops = [f"for each {loop.variable} {phrases.members(loop.members)}" for loop in line.loops]
    if loops:
        words = f"{' and '.join(loops)}: {words}"
    # The user's names are case-sensitive, so one that opens the line keeps its spelling.
    names = {node.name for node in line.expression.walk() if isinstance(node, s.Name | s.Call)}
    if steps or loops or words.replace("(", " ").split(" ")[0] not in names:
        words = words[0].upper() + words[1:]
    return f"{line.label}: {words}" if line.label else words


def _in_order(steps: list[str]) -> str:
    return listed(steps) if len(steps) < 3 else f"{', '.join(steps[:-1])}, then {steps[-1]}"


def _rolls(node: s.Node) -> bool:
    return any(isinstance(part, s.Dice) for part in node.walk())


def _steps(node: s.Node, phrases: Phrases) -> list[str]:
    """What to do at the table, or nothing if the expression does not start by rolling."""
    if (found := phrases.divisibility(node)) and (steps := _steps(found[0], phrases)):
        return [*steps, f"test whether {_so_far(found[0])} {found[1]}"]
    match node:
        case s.Dice():
            return [f"{'toss' if isinstance(node.die, s.Coin) else 'roll'} {phrases.of(node).text}"]
        case s.Group(parts) if _rolls(node):
            return [f"total each of {listed([phrases.held(part) for part in parts])} separately"]
        case s.Modified(pool, modifiers):
            start = _steps(pool, phrases) or [f"take {phrases.held(pool)}"]
            return start + phrases.modifier_steps(modifiers)
        case s.Sum(parts, signs) if steps := _steps(parts[0], phrases):
            verbs = ("add" if sign == "+" else "subtract" for sign in signs[1:])
            return steps + [
                f"{verb} {phrases.held(part)}" for verb, part in zip(verbs, parts[1:], strict=True)
            ]
        case s.Binary(operator, left, right) if steps := _steps(left, phrases):
            return [*steps, f"{_VERBS[operator].format(_so_far(left))} {phrases.held(right)}"]
        case s.Comparison((left, right), (operator,)) if steps := _steps(left, phrases):
            return [*steps, f"test whether {_so_far(left)} {phrases.compared(operator, right)}"]
        case s.Within(left, members) if steps := _steps(left, phrases):
            return [*steps, f"test whether {_so_far(left)} is {phrases.members(members)}"]
        case s.Call(name, (inner,)) if (rounding := _ROUNDINGS.get(phrases.built_in(name))) and (
            steps := _steps(inner, phrases)
        ):
            return [*steps, rounding]
        case s.Call(name, (s.Comparison((pool, right), (operator,)),)) if phrases.built_in(
            name
        ) == "count" and (steps := _steps(pool, phrases)):
            return [*steps, f"count those showing {phrases.condition(operator, right)}"]
        case s.Call(name, (count, each)) if phrases.built_in(name) == "repeat" and _rolls(each):
            return [f"roll {phrases.quantity(count)} separate results of {phrases.held(each)}"]
    return []


def _so_far(node: s.Node) -> str:
    if isinstance(node, s.Dice):
        return "it" if node.count == s.Numeral(1) else "the total"
    counts = isinstance(node, s.Modified) and any(modifier.kind == "cs" for modifier in node.modifiers)
    return "the total" if isinstance(node, s.Sum | s.Modified) and not counts else "the result"
