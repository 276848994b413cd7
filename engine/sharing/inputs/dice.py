"""The inputs of the Dice tab, in words."""

from __future__ import annotations

from engine.notations import NOTATIONS
from engine.sharing.inputs.entries import TESTS, Entries, Setting, listing, settings
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_events import EventsInputs, event_letter
from engine.workbook.dice_rolls import RollsInputs, attribute_field
from engine.workbook.dice_tools import FindInputs, GridInputs, RepeatInputs, Subject

_FAILURES = {"stay": "stay", "slip": "slip one level", "reset": "start again"}


def entries(sheet: DiceSheet) -> Entries:
    match sheet.view:
        case "rolls":
            return _rolls(sheet.rolls)
        case "events":
            return _events(sheet.events)
        case "grid":
            return _grid(sheet.grid)
        case "repeat":
            return _repeat(sheet.repeat)
        case "find":
            return _find(sheet.find)


def _rolls(inputs: RollsInputs) -> Entries:
    names = [card.name.strip() or f"Roll {number}" for number, card in enumerate(inputs.cards, 1)]
    for name, card in zip(names, inputs.cards, strict=True):
        notation = "" if card.notation == "standard" else f" ({NOTATIONS.get(card.notation, card.notation)})"
        yield Setting(name + notation, card.text)
    for name, value in inputs.attributes:
        yield Setting(attribute_field(name), value)
    if inputs.contest:
        yield Setting("Head to head", " against ".join(names[at] for at in inputs.contest if at < len(names)))
        return
    yield Setting("Target", inputs.value and f"{TESTS[inputs.test]} {inputs.value}")
    yield Setting("Outcome, for text results", inputs.outcome)


def _events(inputs: EventsInputs) -> Entries:
    yield Setting("Roll", inputs.roll)
    for position, text in enumerate(inputs.events):
        yield Setting(f"Event {event_letter(position)}", text)


def _subject(subject: Subject) -> Entries:
    chance = f"the chance of {TESTS[subject.test]} {subject.value}"
    yield Setting("Formula", subject.text)
    yield Setting("Show", {"chance": chance, "mean": "the mean", "curves": "curves"}[subject.measure])


def _grid(inputs: GridInputs) -> Entries:
    yield from _subject(inputs.subject)
    for label, sweep in (("Across", inputs.across), ("Down", inputs.down)):
        if sweep:
            yield Setting(label, f"{sweep.name} from {sweep.low} to {sweep.high}, in steps of {sweep.step}")


def _repeat(inputs: RepeatInputs) -> Entries:
    match inputs.kind:
        case "total":
            yield from settings(
                inputs, goal="Total to reach", gain="Gain on a hit", hit="Chance that a try hits"
            )
            yield Setting("Cost of a try", inputs.cost if inputs.counts_cost else "")
        case "level":
            levels = enumerate(inputs.levels, 1)
            rows = ((number, each.chance, each.cost, _FAILURES[each.failure]) for number, each in levels)
            yield listing(("To level", "Chance", "Cost", "On a failure"), rows)
        case "once":
            yield from settings(inputs, once_chance="Chance on each try")
        case "streak":
            yield from settings(inputs, streak="Successes in a row", streak_chance="Chance on each try")
    yield from settings(
        inputs, within="Budget" if inputs.counts_cost else "Most tries", wanted="Wanted chance"
    )


def _find(inputs: FindInputs) -> Entries:
    if inputs.kind == "solve":
        unknown, whole = inputs.unknown, "whole numbers " if inputs.whole else ""
        yield from _subject(inputs.subject)
        yield Setting("Solve for", f"{unknown.name}, among {whole}{unknown.low} to {unknown.high}")
        yield Setting("Target", f"{TESTS[inputs.aim]} {inputs.target}")
        return
    if inputs.kind == "range":
        yield from settings(
            inputs, lowest="Lowest", highest="Highest", mean="Mean", spread="Standard deviation"
        )
    else:
        yield Setting("Wanted chance", inputs.chance)
    yield Setting("Dice", ", ".join(f"d{sides}" for sides in inputs.sides))
    yield from settings(inputs, most_dice="Most dice", mixed="Two kinds of dice")
    yield from settings(inputs, keeps="Keep highest or lowest", counts="Count successes")
