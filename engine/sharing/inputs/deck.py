"""The inputs of the Deck tab, in words."""

from __future__ import annotations

from engine.forms.deck_cards import ZONES
from engine.sharing.inputs.entries import Entries, Setting, listing, settings
from engine.workbook.deck import DeckSheet, Rules


def entries(sheet: DeckSheet) -> Entries:
    if sheet.view == "playing cards":
        yield Setting("Formula", sheet.playing_cards)
        return
    yield from settings(sheet, size="Deck size", hand="Hand size")
    yield from _rules(sheet.rules)
    for number, goal in enumerate(sheet.goals, 1):
        yield Setting(f"Goal {number}: {goal.name}" if goal.name else f"Goal {number}", goal.text)
    yield from settings(sheet, play_order="Fixed order of play", play_for="Play for")
    has_zones = any(row.zone != "main" for row in sheet.rows)
    yield listing(
        ("Card", "Copies", "Tags", "Effect", "Zone", "In hand", "Gone"),
        (
            (c.name, c.copies, c.tags, c.effect, ZONES[c.zone] * has_zones, c.held or "", c.gone or "")
            for c in sheet.rows
        ),
    )
    if sheet.view == "tune":
        yield from _tune(sheet)
    elif sheet.view == "advice":
        yield from _advice(sheet)


def _rules(rules: Rules) -> Entries:
    is_second = rules.goes == "second"
    yield from settings(rules, game="Game", goes="Going", turn="Turn")
    yield Setting("Draws on the first turn", str(rules.first_turn_draws[is_second]))
    yield Setting("Extra cards in the hand", str(rules.second_hand_bonus * is_second or ""))
    yield Setting("Cards set aside", "" if rules.aside == "0" else rules.aside)
    yield Setting("Mulligan", rules.mulligan)
    yield Setting("Keep", "\n".join(rules.keep))


def _goal(sheet: DeckSheet, position: int | None) -> Setting:
    chosen = "any" if position is None or position >= len(sheet.goals) else f"goal {position + 1}"
    return Setting("Goal to serve", chosen if len(sheet.goals) > 1 else "")


def _tune(sheet: DeckSheet) -> Entries:
    tune = sheet.tune
    yield _goal(sheet, tune.goal)
    if tune.tool == "builds":
        if tune.pinned:
            yield Setting("Pinned deck size", tune.pinned.size)
            yield listing(("Pinned card", "Copies"), ((card.name, card.copies) for card in tune.pinned.cards))
        return
    if tune.tool == "ratios":
        yield from settings(tune, slots="Slots")
        yield listing(
            ("Card or tag to vary", "Least", "Most"), ((b.name, b.least, b.most) for b in tune.bounds or ())
        )
    elif tune.tool == "fewest":
        yield from settings(tune, card="Card to vary", target="Wanted chance")
    yield from settings(tune, resizes="The deck size may change", copy_limit="Limit on copies")
    yield Setting("A copy trades places with", "" if tune.resizes else tune.replaces)


def _advice(sheet: DeckSheet) -> Entries:
    advice = sheet.advice
    yield _goal(sheet, advice.goal)
    yield Setting("Moment", "the opening hand" if advice.moment == "opening" else "after the draws")
    yield Setting("Mulligans taken", str(advice.mulligans_taken or ""))
    if advice.picked is None:
        yield Setting("Hand", f"dealt with seed {advice.seed}")
    else:
        yield Setting("Hand", ", ".join(name or "an unnamed card" for name in advice.picked))
