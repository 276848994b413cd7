"""The Events view: one roll, and a list of events on it."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.display import Failure
from engine.forms.events import events_for, starting_clause, write_event
from engine.forms.roll_reading import symbols_rolled
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_events import MOST_EVENTS, EventsInputs, event_field, event_letter
from gui.tabs.base import Tab
from gui.tabs.dice.pair import PairChoice, without
from gui.tabs.views import View
from gui.widgets.choices import Button
from gui.widgets.containers import Card, RowList, reveal
from gui.widgets.event_editor import EventEditor
from gui.widgets.formula_edit import FormulaEdit
from gui.widgets.layouts import column, row
from gui.widgets.roll_builder import RollBuilder


class _EventCard(Card):
    def __init__(self, position: int) -> None:
        letter = event_letter(position)
        super().__init__(f"Event {letter}", colour=position, removable=True)
        self.controls = EventEditor()
        self.text = FormulaEdit(f"Event {letter} text", "roll >= 10")
        self.body.addWidget(self.controls)
        self.body.addWidget(self.text)


class EventsView(View[DiceSheet]):
    name = "events"
    title = "Events"

    def __init__(self, tab: Tab[DiceSheet]) -> None:
        super().__init__(tab)
        self._builder, self._roll = RollBuilder(), FormulaEdit("Roll text", "2d6")
        roll_card = Card("The roll")
        roll_card.body.addWidget(self._builder)
        roll_card.body.addWidget(self._roll)
        self._events = RowList(self._make_event)
        self._add = Button("+ Add event", self._add_event)
        column(roll_card, self._events, row(self._add, None), on=self)
        self._pair, self._comparing = PairChoice("event", "with"), QWidget()
        row("Compare", self._pair, on=self._comparing)
        column(self._comparing, on=self.tools)
        self._builder.edited.connect(self._build_roll)
        self._roll.edited.connect(lambda text: self.change("Edit roll", "roll text", roll=text))
        self._pair.edited.connect(lambda pair: self.change("Compare events", pair=pair))

    @property
    def _inputs(self) -> EventsInputs:
        return self.tab.sheet.events

    def show_sheet(self, sheet: DiceSheet) -> None:
        inputs = sheet.events
        events = inputs.events[:MOST_EVENTS]
        self._builder.show_text(inputs.roll)
        self._roll.show_value(inputs.roll)
        for card, text in zip(self._events.show_count(len(events)), events, strict=True):
            card.controls.show_roll(inputs.roll)
            card.controls.show_text(text)
            card.text.show_value(text)
            card.remove_button.setVisible(len(events) > 1)
        self._add.setEnabled(len(events) < MOST_EVENTS)
        self._comparing.setVisible(len(events) > 1)
        self._pair.show_value(inputs.pair, [event_letter(position) for position in range(len(events))])

    def can_simulate(self, sheet: DiceSheet) -> bool:
        return True

    def show_failure(self, failure: Failure | None) -> bool:
        fields = {event_field(position): card.text for position, card in enumerate(self._events.rows)}
        fields["roll"] = self._roll
        for name, field in fields.items():
            field.show_error(
                *((failure.message, failure.place) if failure and failure.field == name else ("", None))
            )
        return failure is not None and failure.field in fields

    def _make_event(self, position: int) -> _EventCard:
        card = _EventCard(position)
        card.controls.edited.connect(partial(self._edit_event, position, "controls"))
        card.text.edited.connect(partial(self._edit_event, position, "text"))
        card.removed.connect(partial(self._remove_event, position))
        return card

    def _build_roll(self, text: str) -> None:
        inputs, symbols = self._inputs, symbols_rolled(text)
        changed = bool(symbols) != bool(symbols_rolled(inputs.roll))
        events = events_for(inputs.events, symbols) if changed else inputs.events
        self.change("Edit roll", "roll controls", roll=text, events=events)

    def _add_event(self) -> None:
        new = write_event((starting_clause(symbols_rolled(self._inputs.roll)),))
        self.change("Add event", events=(*self._inputs.events, new))
        reveal(self._events.rows[-1])

    def _edit_event(self, position: int, part: str, text: str) -> None:
        events = self._inputs.events
        self.change(
            "Edit event",
            ("event", position, part),
            events=(*events[:position], text, *events[position + 1 :]),
        )

    def _remove_event(self, position: int) -> None:
        events, pair = self._inputs.events, without(self._inputs.pair, position) or (0, 1)
        self.change("Remove event", events=events[:position] + events[position + 1 :], pair=pair)
