"""The rolls and chances of an answer, as bets."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.display import Answer, Figure
from engine.forms.bet_rolls import new_event
from engine.forms.explore import bare, written_law
from engine.forms.repeat import title, write_repeat
from engine.formula import syntax as s
from engine.formula.lines import is_name, parse
from engine.formula.vocabulary import STATISTICS
from engine.notations import ANYDICE, to_standard
from engine.workbook import Sheet
from engine.workbook.bet import MOST_ROWS, ROLL_NAME, ROUGHLY, BetInputs, PayRow, Wager
from engine.workbook.deck import DeckSheet
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_rolls import RollsInputs, card_field
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.explore import ExploreInputs

_CONDITIONS = s.Comparison | s.Within | s.Logic | s.Not
_MOST_SENT = 30
_EVEN_MONEY = "2"
_LISTED = "roll of "
_CENTRES = ("Mean of ", "Mean of the listed results of ", "Median of ")
"""How the figure that stands for a roll starts."""
Definitions = dict[str, tuple[s.Node, str]]
"""By name: the line, and its text."""


@dataclass(frozen=True)
class Sendable:
    name: str
    rows: tuple[PayRow, ...]
    roll: str = ""
    """Empty for a chance."""

    def as_bet(self, inputs: BetInputs) -> BetInputs:
        """A new bet at even money, from which the fair prize can be read."""
        wager = Wager("1", self.roll or "d6", (*self.rows, PayRow("else")), self.name)
        return replace(inputs.with_wager(wager), is_comparing=False)

    def fits(self, inputs: BetInputs) -> bool:
        """Whether it can be a further row of the chosen bet."""
        return not self.roll and inputs.wager.source == "table" and len(inputs.wager.rows) < MOST_ROWS

    def as_row(self, inputs: BetInputs) -> BetInputs:
        wager = inputs.wager
        at = wager.place_for_row
        return inputs.with_chosen(replace(wager, rows=(*wager.rows[:at], *self.rows, *wager.rows[at:])))


def listed_roll(name: str, weights: Iterable[tuple[object, object]]) -> dict[str, str]:
    """The fill by which an answer offers a distribution that has no formula, such as a deck's count."""
    try:
        faces = ", ".join(f"{value}: {weight}" for value, weight in weights)
    except ValueError:  # A number too long for `str` is too long for a formula as well.
        return {}
    return {_LISTED + name: f"d{{{faces}}}"}


def sendables(sheet: Sheet, answer: Answer) -> list[Sendable]:
    """The one that the headline is about comes first."""
    try:
        rolls = list(_rolls(sheet, answer))
    except InputError:
        rolls = []
    is_exact = answer.accuracy.startswith("Exact")
    chances = [
        Sendable(figure.label, (PayRow("chance", _EVEN_MONEY, chance=chance, label=figure.label),))
        for figure in answer.figures
        if figure.chance
        for chance in (
            figure.chance if is_exact or ROUGHLY in figure.chance else f"{ROUGHLY} {figure.chance}",
        )
    ]
    if not rolls or not answer.figures:
        return [*rolls, *chances][:_MOST_SENT]
    return ([*rolls, *chances] if _leads_with_a_roll(sheet, answer) else [*chances, *rolls])[:_MOST_SENT]


def _leads_with_a_roll(sheet: Sheet, answer: Answer) -> bool:
    """In the Rolls view, only the figures of rolls have a colour. An AnyDice output leads as its chance."""
    if not isinstance(sheet, DiceSheet) or sheet.view != "rolls":
        return getattr(sheet, "view", "") in ("events", "explore") or not answer.figures[0].chance
    return answer.figures[0].colour is not None and not any(
        card.notation == ANYDICE and answer.fills.get(card_field(position)) == "0"
        for position, card in enumerate(sheet.rolls.cards)
    )


def _rolls(sheet: Sheet, answer: Answer) -> Iterator[Sendable]:
    if isinstance(sheet, DiceSheet) and sheet.view == "rolls":
        outcome = answer.fills.get("outcome")
        value = answer.fills.get("value", sheet.rolls.value)
        test = f'== "{outcome}"' if outcome is not None else f"{sheet.rolls.test} {value}"
        for name, text in _card_rolls(sheet.rolls):
            yield _roll(name, text, f"{ROLL_NAME} {test}")
        for key, text in answer.fills.items():
            if key.startswith(_LISTED):
                yield _roll(key.removeprefix(_LISTED), text, f"{ROLL_NAME} {test}")
    elif isinstance(sheet, DiceSheet) and sheet.view == "events":
        plain = [event for event in sheet.events.events if not re.search(r"\bgiven\b|\|", event)]
        if plain:
            yield _roll(sheet.events.roll, sheet.events.roll, *plain)
    elif isinstance(sheet, DistributionsSheet) and sheet.view == "explore":
        explore = sheet.explore
        if not explore.tails and not explore.finds_bounds:
            law = written_law(explore)
            yield _roll(law.strip().splitlines()[-1], law, _region(explore))
    elif isinstance(sheet, DiceSheet) and sheet.view == "repeat":
        *lines, _ = write_repeat(sheet.repeat).splitlines()
        yield _roll(
            title(sheet.repeat), _own_names("\n".join(lines)), f"{ROLL_NAME} <= {bare(sheet.repeat.within)}"
        )
    elif isinstance(sheet, DistributionsSheet) and sheet.view == "formula":
        yield from _centred(_formula_rolls(sheet.formula), answer)
    elif isinstance(sheet, DeckSheet) and sheet.view == "playing cards":
        yield from _centred(_formula_rolls(sheet.playing_cards), answer)
    else:
        listed = (
            (key.removeprefix(_LISTED), text) for key, text in answer.fills.items() if key.startswith(_LISTED)
        )
        yield from _centred(listed, answer)


def _centred(rolls: Iterable[tuple[str, str]], answer: Answer) -> Iterator[Sendable]:
    """These come with no question. Only the answer knows which lines are rolls, and what is a good result."""
    figures = {figure.label: figure for figure in answer.figures}
    for name, text in rolls:
        if centre := next((figures[start + name] for start in _CENTRES if start + name in figures), None):
            yield _roll(name, text, _above(centre, is_whole=bool(answer.chart and answer.chart.whole_x)))
        elif name in figures and re.fullmatch(r"[\d,]+ results", figures[name].text):
            yield _roll(name, text, new_event(Wager(roll=text, rows=())))


def _above(centre: Figure, *, is_whole: bool) -> str:
    middle = centre.text.removeprefix("≈ ")
    if is_whole and re.fullmatch(r"-?[\d.]{1,15}", middle):
        return f"{ROLL_NAME} >= {math.ceil(float(middle))}"
    return f"{ROLL_NAME} > {middle}"


def _formula_rolls(text: str) -> Iterator[tuple[str, str]]:
    lines = parse(text)
    definitions = _definitions(text, lines)
    for line in lines:
        if isinstance(line, s.Output) and not line.loops and _is_roll(line.expression):
            yield line.label or line.text, _standing_alone(line, line.text, definitions)


def _roll(name: str, text: str, *events: str) -> Sendable:
    return Sendable(name[:60], tuple(PayRow("event", _EVEN_MONEY, event=event) for event in events), text)


def _region(inputs: ExploreInputs) -> str:
    (first, second), (low, high) = map(bare, inputs.bounds), ("=" * each for each in inputs.inclusive)
    return {
        "left": f"{ROLL_NAME} <{low} {first}",
        "right": f"{ROLL_NAME} >{low} {first}",
        "exactly": f"{ROLL_NAME} == {first}",
        "between": f"{ROLL_NAME} >{low} {first} and {ROLL_NAME} <{high} {second}",
        "outside": f"{ROLL_NAME} <{low} {first} or {ROLL_NAME} >{high} {second}",
    }[inputs.region]


def _card_rolls(inputs: RollsInputs) -> Iterator[tuple[str, str]]:
    """Each roll that a card shows, under the lines from any card that it needs."""
    definitions: Definitions = {}
    outputs: list[tuple[str, s.Node, str]] = []
    for card in sorted(inputs.cards, key=lambda card: card.notation != "standard"):
        if card.notation == ANYDICE:
            continue
        text = to_standard(card.text, card.notation, dict(inputs.attributes), definitions).text
        lines = parse(text)
        shown = [line for line in lines if isinstance(line, s.Output) and not line.loops]
        definitions |= _definitions(text, lines)
        for line in shown:
            name = line.label or (" ".join(card.name.split()) if line is shown[-1] else "")
            if is_name(name):
                definitions.setdefault(name, (line, f"{name} = {line.text}"))
            if _is_roll(line.expression):
                outputs.append((name or line.text, line, line.text))
    for name, node, text in outputs:
        yield name, _standing_alone(node, text, definitions)


def _definitions(text: str, lines: list[s.Line]) -> Definitions:
    return {line.name: (line, text[slice(*line.place)]) for line in lines if not isinstance(line, s.Output)}


def _standing_alone(node: s.Node, text: str, definitions: Definitions) -> str:
    needed = _needed(node, definitions)
    return _own_names(
        "\n".join([*(source for key, (_, source) in definitions.items() if key in needed), text])
    )


def _own_names(text: str) -> str:
    """The events have their own use for the roll's name."""
    return re.sub(rf'("[^"\n]*")|\b{ROLL_NAME}\b', lambda found: found[1] or "own_roll", text)


def _is_roll(node: s.Node) -> bool:
    asked = node.subject if isinstance(node, s.Given) else node
    is_figure = isinstance(asked, s.Call) and asked.name.lower() in STATISTICS
    return not is_figure and not isinstance(asked, _CONDITIONS)


def _needed(node: s.Node, definitions: Definitions) -> set[str]:
    needed, waiting = set[str](), [node]
    while waiting:
        for part in waiting.pop().walk():
            if isinstance(part, s.Name | s.Call) and part.name in definitions and part.name not in needed:
                needed.add(part.name)
                waiting.append(definitions[part.name][0])
    return needed
