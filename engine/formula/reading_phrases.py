"""Each kind of expression as a phrase, with brackets wherever words alone could be grouped two ways."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

from engine.core.words import listed
from engine.formula import syntax as s
from engine.formula.reading_calls import CALLS, CHANCES

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_OPERATORS = {"*": "times", "/": "divided by", "^": "to the power"}
_RELATIONS = {
    "==": "is", "!=": "is not", "<": "is less than", "<=": "is at most",
    ">": "is more than", ">=": "is at least",
}  # fmt: skip
_CONDITIONS = {
    "==": "{}", "!=": "anything but {}", "<": "less than {}", "<=": "{} or less", ">": "more than {}",
    ">=": "{} or more",
}  # fmt: skip
_SELECTIONS = {
    "kh": "keep the highest", "kl": "keep the lowest", "dh": "drop the highest", "dl": "drop the lowest",
}  # fmt: skip
_MODIFIERS = {
    "ro": "reroll {which} showing {test} once",
    "rr": "reroll {which} showing {test} until clear",
    "!": "explode {which} showing {test} into extra dice",
    "!!": "explode {which} showing {test} into the same die",
    "!p": "explode {which} showing {test} into extra dice worth 1 less",
    "!o": "explode {which} showing {test} just once",
    "cs": "count those showing {test}",
    "df": "deduct 1 for each showing {test}",
    "min": "raise any below {test} to {test}",
    "max": "lower any above {test} to {test}",
    "upto": "touch at most {test} of them",
}


class Grip(IntEnum):
    """How loosely a phrase holds together."""

    THING = 0
    AMOUNT = 1
    CLAUSE = 2
    LOGIC = 3
    LOOSE = 4


class Phrase(NamedTuple):
    text: str
    grip: Grip = Grip.THING


class Phrases:
    def __init__(self, source: str, own_functions: Collection[str]) -> None:
        self._source = source
        self._own_functions = own_functions

    def built_in(self, name: str) -> str:
        """The lower-case name of a built-in, or nothing if the user's own function hides it."""
        return "" if name in self._own_functions else name.lower()

    def held(self, node: s.Node, loosest: Grip = Grip.THING) -> str:
        """The phrase as part of a larger one."""
        text, grip = self.of(node)
        return text if grip <= loosest else f"({text})"

    def of(self, node: s.Node) -> Phrase:
        match node:
            case s.Numeral(value):
                return Phrase(self._source[slice(*node.place)].strip("()+ \n") if value != 1 else "1")
            case s.Text(value):
                return Phrase(f"“{value}”")
            case s.Name(name):
                return Phrase(name)
            case s.Negative(s.Numeral() as number):
                return Phrase(f"−{self.held(number)}")
            case s.Negative(operand):
                return Phrase(f"minus {self.held(operand)}", Grip.AMOUNT)
            case s.Sum(parts, signs):
                rest = zip(signs[1:], parts[1:], strict=True)
                terms = (f" {'plus' if sign == '+' else 'minus'} {self.held(part)}" for sign, part in rest)
                return Phrase(self.held(parts[0]) + "".join(terms), Grip.AMOUNT)
            case s.Binary("/", s.Numeral(int()) as top, s.Numeral(int()) as bottom):
                return Phrase(f"{self.held(top)}/{self.held(bottom)}")
            case s.Binary(operator, left, right):
                base = self.held(left)
                base = f"({base})" if operator == "^" and base.startswith("−") else base
                return Phrase(f"{base} {_OPERATORS[operator]} {self.held(right)}", Grip.AMOUNT)
            case s.Range(low, high):
                return Phrase(f"{self.held(low)} to {self.held(high)}")
            case s.Index(pool, s.Numeral(int(position))) if 1 <= position <= len(_ORDINALS):
                return Phrase(f"the {_ORDINALS[position - 1]} result in {self.held(pool)}", Grip.AMOUNT)
            case s.Index(pool, position):
                return Phrase(f"the result in place {self.held(position)} of {self.held(pool)}", Grip.AMOUNT)
            case s.Over(name, body, variable, values):
                over = f"over {variable} from {self.held(values)}"
                return Phrase(f"the {name.lower()} of {self.held(body)} {over}", Grip.LOOSE)
            case s.Dice(count, die):
                return self._dice(count, die)
            case s.Group(parts):
                return Phrase(f"the separate totals of {listed([self.held(p) for p in parts])}", Grip.AMOUNT)
            case s.Modified(pool, modifiers):
                return Phrase(f"{self.held(pool)} [{', then '.join(self.modifier_steps(modifiers))}]")
            case s.Call(name, arguments):
                return self._call(name, arguments)
        return self._clause(node)

    def divisibility(self, node: s.Node) -> tuple[s.Node, str] | None:
        """For a test of a remainder that has plainer words: what is tested, and those words."""
        match node:
            case s.Comparison((s.Call(name, (subject, divisor)), s.Numeral(0 | 1 as rest)), (sign,)) if (
                self.built_in(name) == "mod" and sign in ("==", "!=")
            ):
                verb = _RELATIONS[sign]
                if divisor == s.Numeral(2):
                    return subject, f"{verb} {'odd' if rest else 'even'}"
                if not rest:
                    return subject, f"{verb} a multiple of {self.held(divisor)}"
        return None

    def _clause(self, node: s.Node) -> Phrase:
        if found := self.divisibility(node):
            return Phrase(f"{self.held(found[0], Grip.AMOUNT)} {found[1]}", Grip.CLAUSE)
        match node:
            case s.Comparison(operands, operators):
                tests = [self.compared(*test) for test in zip(operators, operands[1:], strict=True)]
                return Phrase(f"{self.held(operands[0], Grip.AMOUNT)} {', which '.join(tests)}", Grip.CLAUSE)
            case s.Within(operand, members):
                return Phrase(f"{self.held(operand, Grip.AMOUNT)} is {self.members(members)}", Grip.CLAUSE)
            case s.Not(s.Within(operand, members)):
                subject = self.held(operand, Grip.AMOUNT)
                return Phrase(f"{subject} is not {self.members(members)}", Grip.CLAUSE)
            case s.Not(operand):
                return Phrase(f"it is false that {self.held(operand, Grip.CLAUSE)}", Grip.LOGIC)
            case s.Logic(operator, parts):
                return Phrase(f" {operator} ".join(self.held(p, Grip.CLAUSE) for p in parts), Grip.LOGIC)
            case s.If(condition, then, otherwise):
                chosen = f"if {self.held(condition, Grip.LOGIC)} then {self.held(then, Grip.CLAUSE)}"
                rest = self.held(otherwise, Grip.LOOSE if isinstance(otherwise, s.If) else Grip.CLAUSE)
                return Phrase(f"{chosen}, otherwise {rest}", Grip.LOOSE)
            case s.Given(subject, condition):
                known = self.held(condition, Grip.LOGIC)
                return Phrase(f"{self.held(subject, Grip.LOGIC)}, given that {known}", Grip.LOOSE)
        raise TypeError(f"No words for {type(node).__name__}")

    def compared(self, operator: str, right: s.Node) -> str:
        return f"{_RELATIONS[operator]} {self.held(right, Grip.AMOUNT)}"

    def condition(self, operator: str, operand: s.Node) -> str:
        return _CONDITIONS[operator].format(self.held(operand))

    def members(self, members: Sequence[s.Node]) -> str:
        if len(members) == 1 and isinstance(members[0], s.Range):
            return f"from {self.held(members[0])}"
        return f"in {{{', '.join(self.held(member) for member in members)}}}"

    def quantity(self, node: s.Node) -> str:
        if isinstance(node, s.Numeral) and isinstance(node.value, int) and node.value < len(_SMALL):
            return _SMALL[node.value]
        return self.held(node) if isinstance(node, s.Numeral | s.Name) else f"({self.of(node).text})"

    def modifier_steps(self, modifiers: Sequence[s.Modifier]) -> list[str]:
        steps = []
        for before, modifier, after in zip(
            (None, *modifiers), modifiers, (*modifiers[1:], None), strict=False
        ):
            kind, operand = modifier.kind, modifier.operand
            if kind in _SELECTIONS and operand:
                steps.append(
                    _SELECTIONS[kind] + ("" if operand == s.Numeral(1) else f" {self.quantity(operand)}")
                )
            elif kind != "upto" or not (before and before.kind in ("ro", "!o")):
                cap = after.operand if after and after.kind == "upto" and kind in ("ro", "!o") else None
                which = f"up to {self.quantity(cap)} of the lowest" if cap else "any"
                test = self.condition(modifier.comparison, operand) if operand else "the top face"
                steps.append(_MODIFIERS[kind].format(which=which, test=test))
        return steps

    def _dice(self, count: s.Node, die: s.Node) -> Phrase:
        many, one = self.quantity(count), count == s.Numeral(1)
        noun = "die" if one else "dice"
        match die:
            case s.Coin():
                return Phrase(f"{many} {'coin' if one else 'coins'}")
            case s.Fate():
                return Phrase(f"{many} Fate {noun}")
            case s.Faces(faces):
                return Phrase(f"{many} {noun} with faces {{{', '.join(map(self._face, faces))}}}")
            case s.Numeral(int(sides)) if sides < 10**30:
                # A letter reads as a number, as in "n d6". A word, as in "dice d6", does not.
                if isinstance(count, s.Name) and len(many) > 1:
                    return Phrase(f"as many d{sides} as {many}", Grip.AMOUNT)
                return Phrase(f"{many} d{sides}")
        return Phrase(f"{many} {noun} with {self.quantity(die)} sides")

    def _face(self, face: s.Face) -> str:
        if face.weight is None:
            return self.held(face.value)
        each = " each" if isinstance(face.value, s.Range) else ""
        return f"{self.held(face.value)}{each} of weight {self.held(face.weight)}"

    def _call(self, name: str, arguments: Sequence[s.Node]) -> Phrase:
        built_in = self.built_in(name)
        match built_in, arguments:
            case _, [subject] if built_in in CHANCES:
                inner = self.held(
                    subject, Grip.LOOSE if built_in == "p" or _is_given(subject) else Grip.THING
                )
                closed = built_in != "p" and not _is_given(subject)
                return Phrase(CHANCES[built_in].format(inner), Grip.AMOUNT if closed else Grip.LOOSE)
            case "count", [test] if found := self._pool_test(test):
                return Phrase(f"the number of {found}", Grip.AMOUNT)
            case "only", [test] if found := self._pool_test(test):
                return Phrase(f"the {found}", Grip.AMOUNT)
            case "min" | "max" | "pool", [_, _, *_]:
                start = {"min": "the least of", "max": "the greatest of", "pool": "one pool of"}[built_in]
                return Phrase(f"{start} {listed([self.held(part) for part in arguments])}", Grip.AMOUNT)
        if template := CALLS.get((built_in, len(arguments))):
            return Phrase(template.format(*map(self.held, arguments)), Grip.AMOUNT)
        return Phrase(f"{name}({', '.join(self.held(part, Grip.CLAUSE) for part in arguments)})")

    def _pool_test(self, test: s.Node) -> str:
        match test:
            case s.Comparison((pool, operand), (operator,)):
                return f"results in {self.held(pool)} that show {self.condition(operator, operand)}"
            case s.Within(pool, members):
                return f"results in {self.held(pool)} that show a face {self.members(members)}"
            case s.Not(s.Within(pool, members)):
                return f"results in {self.held(pool)} that show a face not {self.members(members)}"
        return ""


def _is_given(node: s.Node) -> bool:
    return isinstance(node, s.Given)
