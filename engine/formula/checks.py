"""Mistakes and likely misreadings that show in the text itself, whichever branches are taken."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from engine.core.errors import InputError, did_you_mean
from engine.core.formatting import plain
from engine.core.texts import CARDS, POKER_CLASSES, SUITS
from engine.families.catalog import FAMILIES
from engine.families.spreadsheet import FUNCTIONS as SHEET_FUNCTIONS
from engine.formula import syntax as s
from engine.formula.program import Program, tested_pool
from engine.formula.vocabulary import BUILT_INS, READS_POOLS, STATISTICS, TRUTH_VALUES

_BUILT_INS = {name.lower(): built_in for name, built_in in BUILT_INS.items()}
_OTHER_WORDS = {"mean": "E", "average": "E", "prob": "P", "variance": "var", "stdev": "sd"}
_INFINITY = ("inf", "infinity", "infty", "oo")
_DECIMAL_COMMA = " For a decimal, write a point, or put ; between the arguments."
_TEXTS_OF = {"cards": tuple(CARDS), "suit": SUITS, "poker": POKER_CLASSES}


def check_line(program: Program, line: s.Line) -> None:
    local = set(line.parameters) if isinstance(line, s.Function) else set()
    for loop in line.loops if isinstance(line, s.Output) else ():
        for member in loop.members:
            _Checker(program).visit(member, local, loop)
        local.add(loop.variable)
    _Checker(program).visit(line.expression, local, line)


def is_family(name: str, arguments: int) -> bool:
    """Where a spreadsheet function has a family's name, the number of arguments decides."""
    sheet = SHEET_FUNCTIONS.get(name)
    return name in FAMILIES and not (sheet and sheet.fewest <= arguments <= sheet.most)


class _Checker:
    def __init__(self, program: Program) -> None:
        self._program = program

    def visit(self, node: s.Node, local: set[str], parent: s.Node, *, in_given: bool = False) -> None:
        try:
            self._check(node, local, parent, in_given)
        except InputError as error:
            raise error.at(node.place) from None
        in_given = isinstance(node, s.Given) or (in_given and not self._program.averages(node))
        for child in node.children():
            inner = local | {node.variable} if isinstance(node, s.Over) and child is node.body else local
            self.visit(child, inner, node, in_given=in_given)

    def _check(self, node: s.Node, local: set[str], parent: s.Node, in_given: bool) -> None:
        if isinstance(node, s.Name) and node.name not in local:
            self._check_name(node.name, local)
        elif isinstance(node, s.Over) and node.name.lower() == "density":
            self._check_ends(node.values, local)
        elif isinstance(node, s.Call):
            self._check_call(node)
        elif isinstance(node, s.Over) and node.name.lower() not in ("sum", "density"):
            raise InputError(f"Only sum and density take a range after a colon, not {node.name}.")
        elif isinstance(node, s.Range) and not isinstance(parent, s.Within | s.Face | s.Over | s.Loop):
            raise InputError("A range goes after in, or among the faces of a die, as in d{1..3}.")
        elif isinstance(node, s.Index) and _is_worked_total(self._program, node.pool, local):
            raise InputError("This is a total, so it has no single dice. Name the dice alone, and add after.")
        elif isinstance(node, s.Given):
            if in_given:
                raise InputError("A given cannot stand inside another given. Join the conditions with and.")
            if node.bar and self._program.built_in(parent) not in ("p", "e"):
                raise InputError("| means given, and only directly inside P or E. Write given, or write or.")

    def _check_ends(self, ends: s.Range, local: set[str]) -> None:
        for name in (node for node in ends.walk() if isinstance(node, s.Name)):
            if name.name.lower() in _INFINITY and name.name not in {*local, *self._program.values}:
                raise InputError(
                    "A density needs finite ends. Stop where the curve is negligible, as in x = 0..1000.",
                    place=name.place,
                )

    def _check_name(self, name: str, local: set[str]) -> None:
        program = self._program
        if name in program.ambiguous:
            raise InputError(f"{name} names more than one roll. Give them different names.")
        if name in program.values or name.lower() in TRUTH_VALUES:
            return
        if name in program.functions or (len(name) > 1 and name.lower() in _BUILT_INS | FAMILIES):
            raise InputError(f"{name} is a function, so it needs brackets: {name}(…).")
        advice = (
            did_you_mean(name, [*program.values, *local])
            or f' Define it with {name} = …, or write "{name}" for text.'
        )
        raise InputError(f"The name {name} is not known.{advice}")

    def _check_call(self, call: s.Call) -> None:
        name, given = self._program.built_in(call), len(call.arguments)
        if name == "density":
            raise InputError(f"density needs a range after a colon, as in {_BUILT_INS[name].usage}.")
        if not name:
            parameters = self._program.functions[call.name].parameters
            fewest, most, usage = len(parameters), len(parameters), f"{call.name}({', '.join(parameters)})"
        elif name in _BUILT_INS:
            fewest, most, usage = _BUILT_INS[name].fewest, _BUILT_INS[name].most, _BUILT_INS[name].usage
        elif is_family(name, given):
            parameters = tuple(parameter.name for parameter in FAMILIES[name].parameters)
            fewest, most, usage = len(parameters), len(parameters), f"{name}({', '.join(parameters)})"
            usage += (
                f" (or the spreadsheet's {SHEET_FUNCTIONS[name].signature})"
                if name in SHEET_FUNCTIONS
                else ""
            )
        elif name in SHEET_FUNCTIONS:
            sheet = SHEET_FUNCTIONS[name]
            fewest, most, usage = sheet.fewest, sheet.most, sheet.signature
        else:
            sheet_names = [each.upper() for each in SHEET_FUNCTIONS if not is_family(each, given)]
            known = [*self._program.functions, *BUILT_INS, *FAMILIES, *sheet_names]
            is_value = call.name in self._program.values
            advice = did_you_mean(_OTHER_WORDS.get(name, call.name), known)
            advice = f" To multiply, write {call.name} * (…)." if is_value else advice
            raise InputError(f"There is no function called {call.name}.{advice}")
        if not fewest <= given <= most:
            wanted = (
                str(fewest) if fewest == most else f"{fewest} or more" if most > 9 else f"{fewest} to {most}"
            )
            example = f", as in {usage}" if usage else ""
            advice = _DECIMAL_COMMA if given > most and _has_decimal_comma(call.arguments) else ""
            raise InputError(
                f"{call.name} takes {wanted} argument{'s' * (most != 1)}{example}, but got {given}.{advice}"
            )
        if name in ("min", "max") and given == 1:
            raise InputError(_one_argument_extreme(name, call.arguments[0]))
        if name == "p" and (offer := total_test(call.arguments[0])):
            raise InputError(
                f"P needs a condition, and this only says when to explode. Add spaces: P({offer})"
            )
        if name in ("count", "only") and not tested_pool(call.arguments[0]):
            raise InputError(f"{name} needs a pool on the left of one comparison, as in {name}(5d6 >= 5).")


def _is_worked_total(program: Program, node: s.Node, local: Container[str] = ()) -> bool:
    """Whether this is arithmetic on several dice, such as 2d6 + 1, which is one number and not a pool."""
    if isinstance(node, s.Name) and node.name not in local:
        node = program.values.get(node.name, node)
    if not isinstance(node, s.Sum | s.Binary):
        return False
    dice = [part.pool if isinstance(part, s.Modified) else part for part in node.children()]
    counts = [part.count for part in dice if isinstance(part, s.Dice)]
    return len(counts) > 1 or any(count != s.Numeral(1) for count in counts)


def _has_decimal_comma(arguments: Sequence[s.Node]) -> bool:
    """Whether a number follows a comma with no space, as in `0,25`."""
    return any(
        isinstance(after, s.Numeral) and after.place[0] == before.place[1] + 1
        for before, after in pairwise(arguments)
    )


def _plain_dice(node: s.Node) -> str:
    if isinstance(node, s.Dice) and isinstance(node.count, s.Numeral) and isinstance(node.die, s.Numeral):
        return f"{'' if node.count.value == 1 else plain(node.count.value)}d{plain(node.die.value)}"
    return ""


def total_test(node: s.Node) -> str:
    """For dice that end in a trigger, such as 3d6!>=9, the comparison of their total that it looks like."""
    if not isinstance(node, s.Modified):
        return ""
    last = node.modifiers[-1]
    if not last.kind.startswith("!") or not isinstance(last.operand, s.Numeral):
        return ""
    dice = _plain_dice(node.pool) if len(node.modifiers) == 1 else ""
    return f"{dice or '…'}{last.kind} {last.comparison} {plain(last.operand.value)}"


def _one_argument_extreme(name: str, argument: s.Node) -> str:
    word, modifier = ("highest", "kh") if name == "max" else ("lowest", "kl")
    offer = f"{dice}{modifier}" if (dice := _plain_dice(argument)) else f"{word}(1, …)"
    return f"{name} of one roll is just its total. For the {word} die, write {offer}."


def notes(program: Program, lines: Sequence[s.Line]) -> Iterator[str]:
    """What is sound but may not be what was meant."""
    nodes = [node for line in lines for node in line.walk()]
    used = {node.name for node in nodes if isinstance(node, s.Name | s.Call)}
    for line in lines:
        if isinstance(line, s.Definition | s.Function) and line.name not in used:
            advice = f" To compare, write {line.name} == …" if isinstance(line, s.Definition) else ""
            yield f"Nothing uses {line.name}.{advice}"
    for node in nodes:
        if dice := _rolled_twice(node):
            yield (
                f"Each {dice} here is a separate roll. To test one roll several times, name it: "
                f"write roll = {dice} on a line of its own, and use roll."
            )
        if isinstance(node, s.Call) and (name := program.built_in(node)) in READS_POOLS - {"pool"}:
            pools = node.arguments[-1:] if name in ("nth", "highest", "lowest") else node.arguments[:1]
            if _is_worked_total(program, tested_pool(pools[0]) or pools[0]):
                yield f"{name} is given a total here, not its dice. Name the dice alone, and add after."
        if (
            isinstance(node, s.Call)
            and node.name == program.built_in(node) == "log"
            and not node.arguments[1:]
        ):
            yield "log is to base 10, as in a spreadsheet. For the natural logarithm, write ln."
        for child in node.children():
            is_inner = isinstance(child, s.Given) and not isinstance(node, s.Output)
            if is_inner and program.built_in(node) not in STATISTICS:
                yield "A given inside a larger formula is a new roll, independent of the named rolls in it."
    yield from _texts_that_never_show(program, nodes)


def _rolled_twice(node: s.Node) -> str:
    """Dice that several linked conditions each write out."""
    parts = list(node.children()) if isinstance(node, s.Logic | s.Given) else []
    while isinstance(node, s.If):
        parts.append(node.condition)
        node = node.otherwise
    tested = [_plain_dice(tested_pool(part) or part) for part in parts]
    return next((dice for dice in tested if dice and tested.count(dice) > 1), "")


def _texts_that_never_show(program: Program, nodes: Sequence[s.Node]) -> Iterator[str]:
    compared = {
        id(child): child.value
        for node in nodes
        if isinstance(node, s.Comparison | s.Within)
        for child in node.children()
        if isinstance(child, s.Text)
    }
    shown = {node.value for node in nodes if isinstance(node, s.Text) and id(node) not in compared}
    for node in nodes:
        shown.update("HT" if isinstance(node, s.Coin) else _TEXTS_OF.get(program.built_in(node), ()))
    for text in dict.fromkeys(compared.values()):
        if text not in shown:
            yield f'Nothing here can show "{text}".{did_you_mean(text, shown)}'
