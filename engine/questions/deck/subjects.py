"""The goals of a sheet, and the chance of any of them, as things that can be asked about."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from engine.core import formatting
from engine.core.errors import in_field
from engine.deck.cards import Deck
from engine.deck.deal import Deal
from engine.deck.goals import Goal, read_goal
from engine.deck.spelling import folded, tidy
from engine.deck.tuning import Aim, Build, Builds
from engine.display import Figure
from engine.forms.deck_mentions import deadlines, with_deadlines
from engine.forms.deck_rules import condition_words
from engine.forms.deck_turns import first_draws
from engine.formula import syntax
from engine.formula.lines import parse_expression
from engine.questions import showing
from engine.questions.deck.dealing import goals_of, play_for_of
from engine.workbook.deck import DeckSheet

_LONGEST_LABEL = 70


@dataclass(frozen=True)
class Subject:
    name: str
    aim: Aim
    goal: Goal
    position: int | None
    """Among the sheet's goals. None for any of them."""

    @property
    def field(self) -> str:
        return f"goals.{self.position or 0}"

    @property
    def label(self) -> str:
        return f"Mean of {self.name}" if self.goal.counts else f"P({self.name})"

    @property
    def measure(self) -> str:
        return "Mean" if self.goal.counts else "Chance"

    @property
    def change_heading(self) -> str:
        return "Change" if self.goal.counts else "Points"

    def value(self, deal: Deal) -> Fraction:
        with in_field(self.field):
            return self.aim.value(deal)

    def value_of(self, builds: Builds, build: Build) -> Fraction:
        with in_field(self.field):
            return builds.value(build)

    @property
    def settled_after(self) -> int | None:
        """The draws after which nothing can change it, if each of its parts has a deadline."""
        zones, last = self.goal.zones, self.goal.last_deadline
        is_served = self.aim.play_for.strip() and (self.goal.counts or self.goal.given is not None)
        return last if zones and all(isinstance(zone, int) for zone in zones) and not is_served else None

    def with_deadlines(self, moved: Callable[[int], int], deck: Deck) -> Subject:
        aim = Aim(with_deadlines(self.aim.text, moved), with_deadlines(self.aim.play_for, moved))
        return self if aim == self.aim else replace(self, aim=aim, goal=read_goal(aim.text, deck))

    def text(self, value: Fraction) -> str:
        return formatting.decimal(value) if self.goal.counts else formatting.percent(value)

    def change_text(self, change: Fraction, unit: str = " points") -> str:
        """A difference of chances is in percentage points."""
        if not change:
            return "no change"
        size = formatting.decimal(abs(change) * (1 if self.goal.counts else 100), usual=4, keep_zeros=True)
        return f"{'+' if change > 0 else '−'}{size}{'' if self.goal.counts else unit}"

    def figure(self, value: Fraction, label: str = "", colour: int | None = None) -> Figure:
        make = showing.number_figure if self.goal.counts else showing.chance_figure
        return make(label or self.label, value, colour)

    def named(self) -> list[str]:
        """The cards and tags in its text, in order."""
        return list(dict.fromkeys(_names(parse_expression(self.aim.text, dice=False))))

    def card(self, deck: Deck, wanted: str) -> str:
        """The wanted card or tag as the deck spells it, or else the first that the goal names."""
        known = {folded(name): name for name in deck.known_names()}
        return next(known[name] for name in map(folded, (wanted, *self.named())) if name in known)


def subjects_of(sheet: DeckSheet, deck: Deck) -> list[Subject]:
    """The headline comes first: with two or more plain conditions, it is the chance of any."""
    goals = goals_of(sheet, deck)
    play_for_of(sheet, deck)
    subjects = []
    for position, (named, goal) in enumerate(zip(sheet.goals, goals, strict=True)):
        stand_in = f"goal {position + 1}" if len(goals) > 1 else "the goal"
        # The number in by(…) counts draws, which a player would take for a turn.
        words = condition_words(goal.text, first_draws(sheet.rules)) if deadlines(goal.text) else goal.text
        name = tidy(named.name) or words
        name = name if len(name) <= _LONGEST_LABEL else stand_in
        subjects.append(Subject(name, Aim(named.text, sheet.play_for), goal, position))
    plain = [each for each in subjects if not each.goal.counts and each.goal.given is None]
    if len(plain) < 2:
        return subjects
    # The line break ends any comment.
    text = " or ".join(f"({each.aim.text}\n)" for each in plain)
    name = f"any of the {len(plain)} goals" + " without given or count" * (len(plain) < len(subjects))
    with in_field("goals.0"):
        return [Subject(name, Aim(text), read_goal(text, deck), None), *subjects]


def chosen(subjects: list[Subject], position: int | None) -> Subject:
    return next((each for each in subjects if each.position == position), subjects[0])


def _names(node: syntax.Node) -> Iterator[str]:
    if isinstance(node, syntax.Name | syntax.Text):
        yield node.name if isinstance(node, syntax.Name) else node.value
    for child in node.children():
        yield from _names(child)
