"""What every question about an evening starts from, and the words and figures that they share."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from engine.core import formatting
from engine.core.errors import InputError
from engine.core.numbers import Ball, Number, compare
from engine.core.results import Accuracy
from engine.display import Figure
from engine.gambling.bet import Bet
from engine.gambling.evening.report import IN_FLOATS
from engine.gambling.evening.walk import Plan
from engine.questions import showing
from engine.questions.gambling.bet.checking import checked_table
from engine.workbook.evening import EveningInputs
from engine.workbook.gambling import GamblingSheet

AHEAD, RUIN, TARGET = "Chance of ending ahead", "Chance of ruin", "Chance of the target"
MEAN_FINAL, MEAN_NET, MEAN_ROUNDS = "Mean final bankroll", "Mean net result", "Mean rounds played"


@dataclass(frozen=True)
class Setting:
    inputs: EveningInputs
    bet: Bet
    bet_accuracy: Accuracy
    plan: Plan

    @staticmethod
    def of(sheet: GamblingSheet) -> Setting:
        """Only the fields that the question shows are read."""
        inputs = sheet.evening
        try:
            table = checked_table(sheet.bet.wager)
        except InputError as error:
            if error.field == "stake":
                raise
            raise type(error)(
                f"The bet needs mending in the Bet view. {error.message}", field="bet"
            ) from None
        plan = Plan.read(
            None if inputs.question == "streak" else inputs.bankroll,
            None if inputs.question == "kelly" else inputs.rounds,
            inputs.target if inputs.question in ("bankroll", "staking") else None,
        )
        if plan.bankroll is not None and plan.target is not None and plan.target <= plan.bankroll:
            raise InputError(
                f"The target must be above the bankroll of {formatting.plain(plan.bankroll)}. "
                "Raise it, or leave it blank to play on.",
                field="target",
            )
        return Setting(inputs, table.bet, table.accuracy, plan)

    @property
    def money_label(self) -> str:
        return "Net result" if self.plan.bankroll is None else "Bankroll"

    @property
    def edge_words(self) -> str:
        sign, edge = compare(self.bet.expected_net, 0), self.bet.house_edge
        if not sign:
            return "The bet is fair: on average it neither wins nor loses."
        if sign > 0:
            return f"On average the bet wins {formatting.percent(-edge)} of all that is staked."
        return f"On average the bet loses {formatting.percent(edge)} of all that is staked."

    def accuracy(self, *values: Number, in_floats: bool = False) -> str:
        if omitted := self.bet.payout.unlisted_chance():
            return f"Cut off: payouts with a chance of {formatting.decimal(omitted, 2)} a round are left out"
        if not in_floats:
            return showing.accuracy_text(self.bet_accuracy, Accuracy.of(*values))
        sure = [
            each.sure_bits * 3 // 10 for each in values if isinstance(each, Ball) and formatting.is_sure(each)
        ]
        digits = f", and the chances are right to {min(15, *sure)} digits" if sure else ""
        return f"Numerical: {IN_FLOATS}{digits}"


def chance_figure(label: str, chance: Number, colour: int | None = None) -> Figure:
    """A chance in floats shows no more digits than are sure."""
    figure = showing.chance_figure(label, chance, colour)
    if not isinstance(chance, Ball) or chance.sure_bits >= 50:
        return figure
    digits = formatting.sure_decimal(chance) if formatting.is_sure(chance) else ""
    also = ("" if digits == "1.0" else digits, formatting.one_in(chance))
    return Figure(label, figure.text, tuple(filter(None, also)), colour)


def brief_figure(label: str, chance: Number, colour: int | None = None) -> Figure:
    """Without a long decimal, so that several fit on a line."""
    also = (formatting.short_fraction(chance), formatting.one_in(chance))
    return Figure(label, formatting.percent(chance), tuple(filter(None, also)), colour)


def money_text(amount: float) -> str:
    return f"{amount + 0.0:,.14g}"


def rough_text(value: Number | float) -> str:
    if isinstance(value, Ball) and not formatting.is_sure(value):
        return f"≈ {formatting.decimal(value, 1)}"
    if isinstance(value, float):
        return formatting.decimal(Fraction(value), formatting.at_most(6), grouped=True)
    return formatting.decimal(value, grouped=True)


def float_percent(chance: float) -> str:
    """For a chance in floats of something that is neither sure nor impossible."""
    digits = formatting.at_most(4)
    if chance > 1 - 10**-digits:
        return f"> 99.{'9' * (digits - 2)}%"
    return f"{chance * 100:#.{digits}g}%".replace("e-0", "e-")


def rounds_text(rounds: int) -> str:
    return f"{rounds:,} round{'s' * (rounds != 1)}"
