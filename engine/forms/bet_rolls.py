"""What a pay table's events look at, where it is not dice: cards, drawn numbers or a distribution."""

from __future__ import annotations

import re
from dataclasses import dataclass

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.family_forms import FORMS
from engine.core.odds import odds_as_fraction
from engine.forms.events import Clause, events_for, read_event, starting_clause, write_event
from engine.forms.roll_reading import symbols_rolled
from engine.formula import syntax as s
from engine.formula.lines import parse_expression
from engine.workbook.bet import Wager

KINDS = {"dice": "Dice", "cards": "Playing cards", "numbers": "Drawn numbers", "law": "A distribution"}
LOOKS = {
    "Poker hand": "poker(#)",
    "Ranks, 2 to 14": "rank(#)",
    "Suits": "suit(#)",
    "Number of aces": "count(rank(#) == 14)",
    "Number of face cards": "count(rank(#) in 11..13)",
    "Number of hearts": 'count(suit(#) == "hearts")',
    "Number of red cards": 'count(suit(#) in {"hearts", "diamonds"})',
}
_TEXTS = {
    "Poker hand": (
        *("pair", "two pair", "three of a kind", "straight", "flush", "full house", "four of a kind"),
        *("straight flush", "royal flush", "high card"),
    ),
    "Suits": ("spades", "hearts", "diamonds", "clubs"),
}
_CARDS = re.compile(r"cards\(([0-9]{1,6})(?:, ([0-9]{1,6}))?\)")
_NUMBERS = re.compile(r"count\(draw\(([0-9]{1,6}), d([0-9]{1,6})\) <= ([0-9]{1,6})\)")


@dataclass(frozen=True)
class Cards:
    count: int = 5
    decks: int = 1
    look: str = "Poker hand"

    def text(self) -> str:
        return LOOKS[self.look].replace("#", f"cards({self.count}{f', {self.decks}' * (self.decks != 1)})")


@dataclass(frozen=True)
class Numbers:
    """How many of a ticket's numbers are drawn, as in keno and lotteries."""

    drawn: int = 20
    among: int = 80
    picked: int = 10

    def text(self) -> str:
        return f"count(draw({self.drawn}, d{self.among}) <= {self.picked})"


@dataclass(frozen=True)
class NamedLaw:
    family: str = "binomial"
    parameters: tuple[str, ...] = FORMS["binomial"].defaults

    def text(self) -> str:
        return FORMS[self.family].call(tuple(map(_argument, self.parameters)))


STARTING_TEXTS = {
    "dice": "d6",
    "cards": Cards().text(),
    "numbers": Numbers().text(),
    "law": FORMS["binomial"].call(FORMS["binomial"].defaults),
}


def read_cards(text: str) -> Cards | None:
    if found := _CARDS.search(text):
        forms = (Cards(int(found[1]), int(found[2] or 1), look) for look in LOOKS)
        return next((form for form in forms if form.text() == text.strip()), None)
    return None


def read_numbers(text: str) -> Numbers | None:
    found = _NUMBERS.fullmatch(text.strip())
    return Numbers(*map(int, found.groups())) if found else None


def read_law(text: str) -> NamedLaw | None:
    try:
        call = parse_expression(text)
    except InputError:
        return None
    if isinstance(call, s.Call) and call.name in FORMS and "#" not in text:
        law = NamedLaw(call.name, tuple(text[slice(*argument.place)] for argument in call.arguments))
        is_whole = len(law.parameters) == len(FORMS[call.name].parameters)
        return law if is_whole and "".join(law.text().split()) == "".join(text.split()) else None
    return None


def kind_of_roll(text: str) -> str:
    readers = {"cards": read_cards, "numbers": read_numbers, "law": read_law}
    return next((kind for kind, read in readers.items() if read(text)), "dice")


def symbols_of(roll: str) -> tuple[str, ...]:
    """The texts that the roll can show."""
    return _TEXTS.get(cards.look, ()) if (cards := read_cards(roll)) else symbols_rolled(roll)


def new_event(wager: Wager) -> str:
    """One to add to the table: the next hand, the next result, or the next face."""
    events = [row.event for row in wager.rows if row.kind == "event"]
    if symbols := symbols_of(wager.roll):
        offered = [_symbol_event(wager.roll, symbol) for symbol in symbols]
        return next((event for event in offered if event not in events), offered[0])
    match read_event(events[-1]) if events else None:
        case (Clause(test="==", value=int(value)) as last,):
            later = (
                write_event(
                    (Clause(last.subject, "==", value + step, position=last.position, face=last.face),)
                )
                for step in (-1, 1)
            )
            return next((event for event in later if event not in events), events[-1])
    return write_event((Clause(value=1),))


def with_roll(wager: Wager, roll: str) -> Wager:
    """For a roll chosen with the controls. Events follow it from numbers to texts, and back."""
    symbols = symbols_of(roll)
    if symbols == symbols_of(wager.roll):
        return replace(wager, roll=roll)
    rows, used = [], 0
    for row in wager.rows:
        if row.kind == "event" and read_event(row.event):
            fitted = (
                _symbol_event(roll, symbols[used % len(symbols)])
                if symbols
                else events_for((row.event,), ())[0]
            )
            rows.append(replace(row, event=fitted))
            used += 1
        else:
            rows.append(row)
    return replace(wager, roll=roll, rows=tuple(rows))


def _symbol_event(roll: str, symbol: str) -> str:
    is_one_text = (cards := read_cards(roll)) and cards.look == "Poker hand"
    return write_event((Clause(value=symbol) if is_one_text else starting_clause((symbol,)),))


def _argument(text: str) -> str:
    try:
        return odds_as_fraction(text.strip())
    except InputError:
        return text
