"""Figures that the manual gives for what is not text: a view as it opens, and the ready-made games."""

import re

import pytest

from engine import evaluate
from engine.questions.dice.sheet import answer
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_tools import RepeatInputs
from engine.workbook.games import games
from tests.docs.pages import PAGES, cells, code
from tests.docs.test_examples_run import agrees

REPEATS = cells(PAGES["docs/dice-tools.md"], "It opens on", "Answer")


@pytest.mark.parametrize(
    ("kind", "row"), list(zip(("total", "level", "once", "streak"), REPEATS, strict=True))
)
def test_repeat_opens_on_the_stated_answers(kind, row):
    figures = answer(DiceSheet(view="repeat", repeat=RepeatInputs(kind=kind))).figures
    readings = {reading for figure in figures for reading in (figure.text, *figure.also)}
    assert {claim.split()[0] for claim in row[1].split("; ")} <= readings


@pytest.mark.parametrize(("presets", "stated"), cells(PAGES["docs/games.md"], "Presets", "House edge"))
def test_each_stated_house_edge_is_that_of_a_game_of_the_family(presets, stated):
    first = code(presets)[0]
    family = next(game.family for game in games() if game.name.startswith(first))
    unmatched = set(re.findall(r"[\d.]+%", stated))
    for game in (each for each in games() if each.family == family):
        if unmatched:
            roll = evaluate(game.text)[-1]
            edge = 1 - sum(payout * chance for payout, chance in roll.rows)
            unmatched = {each for each in unmatched if not agrees(edge, each)}
    assert not unmatched
