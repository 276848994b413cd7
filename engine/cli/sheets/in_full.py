"""The exact numbers and whole distributions behind a view, of which the window is sent only readings."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from engine.core.errors import InputError
from engine.core.numbers import sharp
from engine.core.results import Accuracy, Result, ValueResult
from engine.dice.video_poker.best_play import payouts
from engine.forms.playing_cards_reading import read_form
from engine.formula import syntax
from engine.formula.lines import parse
from engine.formula.session import Session
from engine.gambling.bet import Bet
from engine.gambling.evening.report import evening_results
from engine.gambling.loot.collecting import set_wait
from engine.gambling.loot.copies import copies_wait
from engine.gambling.loot.rules import banner_of, collection_of
from engine.gambling.paytable import settle
from engine.gambling.report import bet_report
from engine.gambling.slots.line import line_of
from engine.gambling.slots.machine import machine_of
from engine.questions.dice.program import CardProgram
from engine.questions.distributions.grids import moments_of
from engine.questions.distributions.query import read_query
from engine.questions.gambling.poker.reading import pays_of
from engine.workbook import Sheet
from engine.workbook.data import DataSet
from engine.workbook.deck import DeckSheet
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_rolls import RollsInputs
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.explore import ExploreInputs
from engine.workbook.gambling import GamblingSheet
from engine.workbook.loot import LootInputs


def results_in_full(sheet: Sheet) -> list[Result]:
    """Only for a sheet that has been answered, so that its inputs are known to be sound."""
    match sheet:
        case DiceSheet(view="rolls"):
            return _rolls(sheet.rolls)
        case DeckSheet(view="playing cards") if not read_form(sheet.playing_cards):
            return _outputs(sheet.playing_cards)
        case DistributionsSheet(view="formula"):
            return _outputs(sheet.formula)
        case DistributionsSheet(view="explore"):
            return _moments(sheet.explore)
        case DistributionsSheet(view="data") if not sheet.data.tests_counts:
            return _sample(sheet.data.values)
        case GamblingSheet(view="bet") if not sheet.bet.is_comparing:
            return bet_report(settle(sheet.bet.wager)).results
        case GamblingSheet(view="evening") if sheet.evening.question == "bankroll":
            return _evening(sheet)
        case GamblingSheet(view="poker") if sheet.poker.question == "game":
            return _machine(Bet(1, payouts(pays_of(sheet.poker))))
        case GamblingSheet(view="slots"):
            return _machine(line_of(machine_of(sheet.slots)).bet)
        case GamblingSheet(view="loot"):
            return _mean_pulls(sheet.loot)
    return []


def _rolls(inputs: RollsInputs) -> list[Result]:
    program = CardProgram(inputs)
    by_card = [(each.card, result) for each in program.outputs for result in program.results(each)]
    by_card += [(each.card, each.result) for each in program.program_outputs]
    return [result for _, result in sorted(by_card, key=lambda pair: pair[0])]


def _outputs(text: str) -> list[Result]:
    lines = parse(text)
    session, results = Session(lines), []
    for line in lines:
        if isinstance(line, syntax.Output):
            # A continuous law has no rows, and its figure stands for it.
            with suppress(InputError):
                results += session.output(line)
    return results


def _moments(inputs: ExploreInputs) -> list[Result]:
    subject = read_query(inputs).subject
    return [
        ValueResult(name, value, Accuracy.worst(subject.accuracy, Accuracy.of(value)))
        for name, value in zip(("mean", "variance", "sd"), moments_of(subject.law), strict=True)
        if not isinstance(value, str)
    ]


def _sample(values: DataSet) -> list[Result]:
    # These need SciPy, which is slow to load.
    from engine.samples.reading import read_data_set
    from engine.samples.report import sample_report

    return sample_report(read_data_set(values)).results


def _evening(sheet: GamblingSheet) -> list[Result]:
    table, inputs = settle(sheet.bet.wager), sheet.evening
    plan = (text.strip() or None for text in (inputs.bankroll, inputs.rounds, inputs.target))
    results = evening_results(table.bet, *plan).results
    return [replace(each, accuracy=Accuracy.worst(each.accuracy, table.accuracy)) for each in results]


def _machine(bet: Bet) -> list[Result]:
    values = {"expected payout": bet.expected_payout, "house edge": bet.house_edge, "sd": sharp(bet.sd)}
    return [ValueResult.number(name, value) for name, value in values.items()]


def _mean_pulls(inputs: LootInputs) -> list[Result]:
    is_copies = inputs.goal == "copies"
    wait = copies_wait(banner_of(inputs.banner)) if is_copies else set_wait(collection_of(inputs.collection))
    accuracy = Accuracy.NUMERICAL if wait.is_numerical else Accuracy.of(wait.mean)
    return [ValueResult("mean pulls", wait.mean, accuracy)]
