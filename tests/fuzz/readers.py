"""What reads text in the window's own process, where no time budget applies and a hang freezes the window."""

import signal
from contextlib import contextmanager, suppress
from functools import partial

from engine import notations
from engine.core.errors import InputError
from engine.deck.lists.reading import read_list
from engine.forms import (
    bet_formula,
    bet_rolls,
    completion,
    deck,
    deck_bringing,
    deck_cards,
    deck_effects,
    deck_goal,
    deck_list_edits,
    deck_mentions,
    deck_presets,
    deck_reading,
    deck_renaming,
    deck_rules,
    deck_tagging,
    deck_tools,
    deck_turns,
    events,
    explore,
    face_chances,
    faces,
    highlighting,
    infer,
    named_numbers,
    numbers,
    playing_cards_reading,
    poker,
    recasting,
    repeat,
    roll_edits,
    roll_reading,
    sweeps,
)  # fmt: skip
from engine.forms import data as data_forms
from engine.gambling.slots import strips
from engine.gambling.table_reading import read_table
from engine.workbook.bet import PayRow, Wager
from engine.workbook.data import DataSet
from engine.workbook.deck import DeckSheet
from engine.workbook.dice_tools import RepeatInputs
from engine.workbook.infer import Columns
from tests.fuzz import sheets
from tests.fuzz.mutating import AWKWARD, mutated
from tests.fuzz.texts import WRITERS


class Hang(BaseException):
    pass


@contextmanager
def watched(seconds=20):
    """Turns a hang into a failure. It counts processor time, so a busy machine does not set it off."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    def give_up(*_):
        raise Hang

    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def _may_refuse(read):
    def reading(text):
        with suppress(InputError):
            read(text)

    return reading


def _roll_controls(text):
    if roll := roll_reading.read_roll(text):
        roll_edits.rewritten(text, roll)
        recasting.reach_of(roll)


def _sliders(text):
    for each in named_numbers.named_numbers(text) or ():
        named_numbers.with_number(text, each.name, 3)


def _sweeps(text):
    for name, typed in (sweeps.numbers_in(text) or {}).items():
        sweeps.sweep_around(name, typed)


def _event_controls(text):
    if event := events.read_event(text):
        events.write_event(event)


def _deck_controls(sheet):
    for read in (
        deck_rules.deal_reading, deck_rules.names_in_rules, deck_rules.keep_sizes, deck_rules.plain_goals,
        deck_rules.usual_keep, deck.fits_simple_rows, deck.unnamed_cards, deck_turns.reaching_deadlines,
        deck_presets.changes_from_game, deck_tools.goal_options, deck_effects.play_order,
    ):  # fmt: skip
        read(sheet)
    deck.row_goal(sheet, 0)
    deck_renaming.renamed(sheet, "Ash", 'A "b"')


def _list_preview(text):
    listed = deck_list_edits.with_well_known_names(read_list(text))
    game = deck_bringing.likely_game(DeckSheet(), listed, is_kept=False)
    _deck_controls(deck_bringing.afresh(DeckSheet(), listed, game).sheet)
    deck_bringing.over(sheets.deck(), listed, game)


def _in_a_deck(*path):
    return lambda text: _deck_controls(sheets.with_value(sheets.deck(mulligan="london to 3"), path, text))


def _wager_of(text):
    return Wager(text, rows=(PayRow("chance", text, chance=text),))


def _in_an_editor(notation):
    return [
        partial(notations.read_as, notation=notation),
        partial(notations.other_notation, failed=notation),
        partial(highlighting.spans, notation=notation),
        _may_refuse(partial(notations.to_standard, notation=notation)),
    ]


_TWO_FACES = faces.faces_of(roll_reading.read_roll("d{1, 2}").terms[0].die)
READERS = {
    "standard": [
        *_in_an_editor("standard"), _roll_controls, _sliders, _sweeps, _event_controls, roll_reading.parses,
        roll_reading.symbols_rolled, playing_cards_reading.read_form, bet_rolls.kind_of_roll,
        bet_rolls.symbols_of, explore.bare, explore.operand,
        lambda text: completion.complete(text, len(text), asked=True),
        lambda text: bet_rolls.with_roll(Wager(), text),
        _may_refuse(lambda text: bet_formula.formula_of(Wager(roll=text))),
    ],
    **{notation: _in_an_editor(notation) for notation in ("roll20", "foundry", "avrae")},
    "goal": [
        deck_goal.read_form, deck_reading.goal_reading, deck_rules.ranges_of, deck_tagging.names_in,
        lambda text: deck_mentions.with_deadlines_moved(text, 1), _in_a_deck("goals", 0, "text"),
    ],
    "effect": [deck_effects.effect_reading, deck_effects.names_in_effect, _in_a_deck("rows", 3, "effect")],
    "mulligan": [deck_rules.mulligan_of, _in_a_deck("rules", "mulligan")],
    "keep": [deck_rules.keep_of, lambda text: _deck_controls(sheets.deck(keep=text))],
    "deck list": [_may_refuse(_list_preview)],
    "data": [
        lambda text: data_forms.preview_of(DataSet.of(text)).may_need_a_mark,
        lambda text: infer.column_choice(DataSet.of(text), Columns(), compares=True),
        _may_refuse(data_forms.count_rows),
    ],
    "pay table": [_may_refuse(read_table)],
    "reels": [_may_refuse(strips.read_reels), _may_refuse(strips.read_strip)],
    "field": [
        numbers.position_of, faces.typed_value, faces.weight_of, deck_cards.shown_count, deck_cards.read_tags,
        lambda text: explore.in_order((text, "1")), lambda text: faces.stepped(text, 1, 0),
        lambda text: face_chances.with_chance(_TWO_FACES, 0, text), lambda text: sweeps.nudged(text, 1),
        lambda text: sweeps.sweep_around("n", text), lambda text: poker.usual_title([text] * 9, 1),
        _may_refuse(poker.read_hand), _may_refuse(lambda text: numbers.whole_number(text, "Size", 0, 100)),
        lambda text: _wager_of(text).weighted(),
        _may_refuse(lambda text: bet_formula.formula_of(_wager_of(text))),
        _may_refuse(lambda text: repeat.write_repeat(RepeatInputs(hit=text, goal=text, total_tries=text))),
        _may_refuse(lambda text: repeat.write_repeat(RepeatInputs("streak", streak=text))),
        _in_a_deck("size"), _in_a_deck("hand"), _in_a_deck("rules", "turn"), _in_a_deck("rules", "aside"),
        _in_a_deck("rows", 0, "copies"), _in_a_deck("rows", 0, "name"),
    ],
}  # fmt: skip
"""For each language, its readers. Only those marked so may raise even an `InputError`."""


def text_for(random, language, **how):
    if language == "field":
        return mutated(random, random.choice(AWKWARD), **how)
    return WRITERS[language](random, **how)
