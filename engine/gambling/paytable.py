"""A bet as it was typed, to its outcomes and the distribution of what comes back."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from engine.core import formatting, limits
from engine.core.errors import InputError, in_field
from engine.core.numbers import Number, compare, ratio, simplest
from engine.core.results import Accuracy, TableResult, ValueResult
from engine.core.table import Moments, Table
from engine.formula import syntax
from engine.formula.lines import parse
from engine.formula.session import Session
from engine.gambling.bet import Bet
from engine.gambling.conventions import Conventions, Written
from engine.gambling.row_chances import row_chances
from engine.workbook.bet import MOST_ROWS, ROUGHLY, PayRow, Wager, row_field


@dataclass(frozen=True)
class Outcome:
    """One row, before pushes are left out and cash back is added."""

    name: str
    prize: Written
    chance: Number


@dataclass(frozen=True, eq=False)
class PayTable:
    wager: Wager
    conventions: Conventions
    bet: Bet
    """With the conventions applied."""
    accuracy: Accuracy
    notes: list[str]
    source: list[Outcome] | Table
    """The rows, or the distribution of a formula's prize."""

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """A formula has one for each prize that it lists, from the top prize down."""
        if isinstance(self.source, list):
            return self.source
        return [
            Outcome(_result_name(self.conventions, prize), prize, self.source.share(weight))
            for amount, weight in reversed(self.source.ascending())
            for prize in (Written(amount, self.conventions.pays),)
        ]

    @cached_property
    def counted_chance(self) -> Number:
        """1, less the chance of a push where pushes are not counted."""
        if self.conventions.counts_pushes:
            return 1
        return simplest(sum(each.chance for each in self.outcomes if self.is_counted(each)))

    def is_counted(self, outcome: Outcome) -> bool:
        return self.conventions.is_counted(self.conventions.payout(outcome.prize))

    def returned(self, outcome: Outcome) -> Number:
        """Its payout with any cash back."""
        return self.conventions.with_cash_back(self.conventions.payout(outcome.prize))

    def chance(self, outcome: Outcome) -> Number:
        """Among the plays that are counted."""
        return ratio(outcome.chance, self.counted_chance) if self.is_counted(outcome) else 0


def settle(wager: Wager) -> PayTable:
    conventions = Conventions.of(wager)
    with in_field("formula" if wager.source == "formula" else "rows"):
        return (_from_formula if wager.source == "formula" else _from_rows)(wager, conventions)


def _from_rows(wager: Wager, conventions: Conventions) -> PayTable:
    limits.check(len(wager.rows), MOST_ROWS, "rows in a pay table", "Merge rows that pay the same.")
    if not wager.rows:
        raise InputError("The pay table is empty. Add an outcome.")
    notes: list[str] = []
    outcomes = []
    for index, (row, chance) in enumerate(zip(wager.rows, row_chances(wager, notes), strict=True)):
        with in_field(row_field(index, "payout")):
            outcomes.append(Outcome(_row_name(row), conventions.read(row.payout), chance))
    payouts = [(conventions.payout(each.prize), each.chance) for each in outcomes]
    if any(payout < 0 for payout, _ in payouts):
        lost = "-1" if conventions.pays == "to" else "0"
        notes.append(f"A prize below {lost} loses more than the stake. To lose just the stake, write lose.")
    if conventions.pays == "to" and all(payout >= conventions.stake for payout, _ in payouts):
        notes.append("No outcome loses: 0 to 1 gives the stake back. For a lost stake, write lose.")
    accuracy = Accuracy.of(conventions.stake, *(number for pair in payouts for number in pair))
    if any(row.kind == "chance" and row.chance.lstrip().startswith(ROUGHLY) for row in wager.rows):
        accuracy = Accuracy.NUMERICAL
        notes.append(f"A probability marked {ROUGHLY} is not exact, so neither are these answers.")
    return PayTable(wager, conventions, _bet(conventions, payouts), accuracy, notes, outcomes)


def _bet(conventions: Conventions, payouts: Iterable[tuple[Number, Number]]) -> Bet:
    shares: dict[Number, Number] = {}
    for payout, share in payouts:
        if share and conventions.is_counted(payout):
            returned = conventions.with_cash_back(payout)
            shares[returned] = shares.get(returned, 0) + share
    if not shares:
        raise InputError("Every play is a push, so there is nothing left to count.", field="counts_pushes")
    return Bet(conventions.stake, Table.of(shares))


def _from_formula(wager: Wager, conventions: Conventions) -> PayTable:
    lines = parse(wager.formula)
    if not lines or not isinstance(last := lines[-1], syntax.Output) or last.loops:
        message = "The last line must be one payout, such as: if d6 == 6 then 7 else 1."
        raise InputError(message, place=lines[-1].place if lines else None)
    session = Session(lines)
    (result,) = session.output(last)
    assert isinstance(result, TableResult | ValueResult)
    prizes = result.table if isinstance(result, TableResult) else Table.point(result.value)
    as_written = Bet(conventions.stake, prizes)
    moments = as_written.moments
    if conventions == Conventions(conventions.stake):
        bet = as_written
    elif prizes.spans:
        bet = _endless_bet(conventions, prizes, moments)
    else:
        rows = prizes.weights.items()
        bet = _bet(conventions, ((conventions.payout(Written(x, wager.pays)), share) for x, share in rows))
    accuracy = Accuracy.worst(result.accuracy, Accuracy.of(conventions.stake))
    return PayTable(wager, conventions, bet, accuracy, session.notes, prizes)


def _endless_bet(conventions: Conventions, prizes: Table, moments: Moments) -> Bet:
    """Only a straight line from prize to money carries the moments of the prizes that are not listed."""
    if conventions.back_on_loss or not conventions.counts_pushes:
        raise InputError(
            "This payout has no top, so pushes must be counted and cash back can only be on the stake. "
            "Or give it a top prize, as in min(payout, 1000)."
        )
    start = conventions.with_cash_back(conventions.payout(Written(0, conventions.pays)))
    slope = 1 if conventions.pays == "money" else conventions.stake
    payout = prizes.map(lambda prize: simplest(prize * slope + start))
    known = Moments(simplest(moments.mean * slope + start), moments.variance * slope * slope)
    return Bet(conventions.stake, payout.knowing(known))


def _row_name(row: PayRow) -> str:
    names = {"event": row.event, "chance": "Probability", "weight": "Weight", "else": "Anything else"}
    return " ".join((row.label.strip() or names[row.kind]).split())


def _result_name(conventions: Conventions, prize: Written) -> str:
    payout = conventions.payout(prize)
    sign = compare(payout, conventions.stake)
    if not sign or not payout:
        return "Lose" if sign else "Push"
    if prize.pays == "money":
        return "Win" if sign > 0 else "Lose part" if payout > 0 else "Lose more"
    amount = prize.amount
    shown = formatting.decimal(amount, 15, grouped=True) if type(amount) is int else formatting.plain(amount)
    return f"{shown} {prize.pays} 1"
