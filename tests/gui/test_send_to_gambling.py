from fractions import Fraction as F
from math import comb, erf, sqrt

import pytest
from PySide6.QtWidgets import QApplication

from engine.forms.deck_examples import deck_examples
from engine.workbook.deck import DeckSheet, NamedGoal
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_tools import RepeatInputs
from engine.workbook.distributions import DistributionsSheet
from gui.tabs.deck.tab import DeckTab
from gui.tabs.dice.tab import DiceTab
from gui.tabs.distributions.tab import DistributionsTab
from gui.tabs.gambling.tab import GamblingTab
from tests.gui.menus import from_menu_bar, pick


def send(user):
    user.answer()
    user.click("Send to Gambling")
    assert user.tab.title == "Gambling EV"


def send_from_menu(user, words):
    user.answer()
    user.click("Choose what to send")
    pick(user, QApplication.activePopupWidget(), words)


def test_a_roll_goes_from_the_dice_tab_to_a_fair_prize_and_an_evening(open_tabs):
    user = open_tabs(DiceTab, GamblingTab)
    user.type(user.find("Roll text", 0), "3d6 - 4")
    send(user)
    assert user.find("Roll text").toPlainText() == "3d6 - 4"
    # 35 of the 216 rolls reach 14.
    assert user.table().rows[0][-1] == "216/35 ≈ 6.17143"
    user.click("Solve for a house edge")
    user.click("Apply")
    assert user.verdicts() == ["Fair: on average you neither win nor lose."]
    user.choose("View", "Evening")
    user.type("Bankroll", 2)
    user.type("Rounds", 2)
    ruin = next(readings for label, readings in user.figures().items() if "ruin" in label.lower())
    assert F(ruin[1]) == F(181, 216) ** 2
    bands = [series for series in user.results.plot.chart.series if series.kind == "band"]
    assert (bands[0].x[-1], bands[0].floor[-1]) == (2, 0)
    assert bands[0].y[-1] == pytest.approx(216 / 35)


def test_a_roll_brings_the_names_that_it_needs(open_tabs):
    user = open_tabs(DiceTab, GamblingTab)
    user.paste(user.find("Roll text", 0), "roll = d4\nroll + roll")
    user.paste(user.find("Roll text", 1), "Greatsword + 4")
    send_from_menu(user, "New bet on the roll Greataxe")
    assert user.figures()["Chance to win"][1] == "1/2"
    user.press("Ctrl+Z")
    assert user.headline() == ("-1",)


def test_a_chance_too_long_to_show_arrives_exactly(open_tabs):
    user = open_tabs(DiceTab, GamblingTab)
    user.paste(user.find("Roll text", 0), "P(count(200d6 == 6) == 30)")
    send(user)
    assert F(user.find("Probability").text()) == F(comb(200, 30) * 5**170, 6**200)
    assert user.answer().accuracy == "Exact"


def test_a_decks_chance_is_added_to_the_open_bet(open_tabs):
    user = open_tabs(DeckTab, GamblingTab)
    (label, (_, chance, _)), *_ = user.figures().items()
    send_from_menu(user, f"Add {label} to “Seven on a six”")
    assert F(user.figures()["Expected payout"][1]) == 2 + F(chance)


def test_a_decks_count_arrives_as_a_roll(open_tabs):
    user = open_tabs(DeckTab, GamblingTab)
    user.tab.edit("Count", DeckSheet(goals=(NamedGoal('count("Key card")'),)))
    send(user)
    user.paste("Event text", "roll == 2")
    assert F(user.figures()["Chance to win"][1]) == F(comb(4, 2) * comb(56, 5), comb(60, 7))


def test_the_tries_of_the_repeat_view_arrive_as_a_roll(open_tabs):
    user = open_tabs(DiceTab, GamblingTab)
    tries = RepeatInputs(gain="d2", hit="100%", goal="3", total_tries="2")
    user.tab.edit("Repeat", DiceSheet("repeat", repeat=tries))
    send(user)
    assert user.figures()["Chance to win"][1] == "3/4"
    user.paste("Event text", "roll == 3")
    assert user.figures()["Chance to win"][1] == "1/4"


@pytest.mark.parametrize(
    ("formula", "chance"),
    [
        ("roll = 2d6\ncomb(5, 2)\nBig: roll + 3", F(21, 36)),
        ("normal(3, 2)", F(1, 2)),
        ('d{"a", "b", "c"}', F(1, 3)),
        ("P(d6 > 2)\nd4", F(2, 3)),
    ],
)
def test_a_roll_of_the_formula_view_is_sent_unless_a_chance_leads(open_tabs, formula, chance):
    user = open_tabs(DistributionsTab, GamblingTab)
    user.tab.edit("Formula", DistributionsSheet("formula", formula=formula))
    send(user)
    assert F(user.figures()["Chance to win"][1]) == chance


def test_a_distribution_arrives_with_its_question(open_tabs):
    user = open_tabs(DistributionsTab, GamblingTab)
    user.choose("Family", "Normal")
    asked = user.headline()
    send(user)
    assert user.figures()["Chance to win"] == asked
    user.type("Event text", "roll > 1")
    user.paste("Roll text", "normal(0, 1)")
    assert float(user.figures()["Chance to win"][1]) == pytest.approx((1 - erf(1 / sqrt(2))) / 2)
    assert user.answer().accuracy.startswith("Rounded")


def test_an_answer_that_is_out_of_date_cannot_be_sent(open_tabs):
    user = open_tabs(DiceTab, GamblingTab)
    user.type(user.find("Roll text", 0), "2d")
    assert user.errors()
    assert not user.find("Send to Gambling").isEnabled()


def test_the_examples_menu_opens_decks_and_games(open_tabs):
    def open_example(*path):
        from_menu_bar(user, "Examples", *path)

    user = open_tabs(GamblingTab, DeckTab)
    example = deck_examples()[-1]
    open_example("Decks", "Deck", example.title)
    assert user.tab.sheet == example.sheet
    open_example("Games", "Craps", "Craps: pass line")
    assert user.figures()["House edge"][1] == "7/495"
    user.choose("Described by", "Pay table")
    assert user.find("Probability", 0).text() == "244/495"
