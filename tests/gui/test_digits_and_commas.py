import math
from fractions import Fraction as F

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QLabel

from tests.gui.driving import PATIENCE
from tests.gui.menus import from_menu_bar


@pytest.fixture(autouse=True)
def standard_afterwards(runner):
    before = QLocale()
    yield
    runner.use_digits(None)
    QLocale.setDefault(before)


def choose_digits(user, count):
    from_menu_bar(user, "View", "Digits", f"{count} Significant Digits" if count else "Standard")


def notes(user):
    labels = user.tab.findChildren(QLabel)
    return [label.text() for label in labels if label.isVisible() and "is read as" in label.text()]


def test_digits_reach_the_answer_table_summary_working_and_plot(whole_program):
    user = whole_program
    choose_digits(user, 8)
    assert user.headline() == ("58.333333%", "7/12", "1 in 1.7142857")
    assert any("2.7777778%" in row for row in user.table().rows)
    assert f"{math.sqrt(35 / 6):.7f}" in dict(row[:2] for row in user.summary().rows)["Standard deviation"]
    assert "58.333333" in user.working()
    assert "16.666667%" in user.hover(10)
    choose_digits(user, None)
    assert user.headline() == ("58.33%", "7/12", "1 in 1.714")


def test_digits_reach_a_hidden_tab_and_its_cached_table(whole_program):
    user = whole_program
    user.go_to("Distributions")
    before = user.table().rows
    user.go_to("Gambling EV")
    choose_digits(user, 10)
    assert user.figures()["House edge"] == ("33.33333333%", "1/3")
    user.go_to("Distributions")
    assert user.table().rows != before
    assert all(len(row[-1]) > 10 for row in user.table().rows[:-1])


def test_a_simulation_is_played_again_and_gains_no_digits(whole_program):
    user, simulation = whole_program, whole_program.tab.simulation

    def first_row():
        user.wait()
        user.qtbot.waitUntil(
            lambda: simulation.simulated is not None and not simulation.is_busy, timeout=PATIENCE
        )
        return simulation.table.grid.rows[0]

    user.go_to("Simulate")
    user.type("Trials", "997")
    user.click("Start")
    _, simulated, _, interval, seen = first_row()
    choose_digits(user, 10)
    assert first_row()[1:] == (simulated, "58.33333333%", interval, seen)
    choose_digits(user, 3)
    assert first_row()[1:3] == (f"≈ {100 * int(seen.split()[0]) / 997:.1f}%", "58.3%")


@pytest.mark.parametrize("locale", ["en_US", "de_DE"])
def test_a_decimal_comma_stays_on_show_and_is_stored_as_a_point(whole_program, locale):
    QLocale.setDefault(QLocale(locale))
    user = whole_program
    user.go_to("Gambling EV")
    user.choose("View", "Odds")
    user.type("Decimal", "9,5")
    user.type("Your probability", "12,5%")
    user.type("Stake", "0,5")
    odds = user.tab.sheet.odds
    assert (odds.price, odds.own_chance, odds.stake) == ("9.5", "12.5%", "0.5")
    assert [user.find(name).text() for name in ("Decimal", "Your probability")] == ["9,5", "12,5%"]
    net = F(1, 2) * (F(19, 2) * F(1, 8) - 1)
    assert any(str(net) in readings or str(float(net)) in readings for readings in user.figures().values())
    assert notes(user) == []


@pytest.mark.parametrize(("locale", "stored", "read"), [("en_US", "1000", "1000"), ("de_DE", "1.000", "1")])
def test_a_comma_that_could_be_either_says_how_it_was_read(whole_program, locale, stored, read):
    QLocale.setDefault(QLocale(locale))
    user = whole_program
    user.type("Value", "1,000")
    assert user.tab.sheet.rolls.value == stored
    assert [note.partition(". ")[0] for note in notes(user)] == [f"“1,000” is read as {read}"]
    user.press("Ctrl+Z")
    assert notes(user) == []


def test_weights_take_commas_and_formulas_keep_theirs(whole_program):
    user = whole_program
    user.choose(user.find("Kind of die", 0), "Loaded or custom…")
    user.type(user.find("Weight", 0), "2,5")
    assert user.find("Weight", 0).cleanText() == "2,5"
    assert user.find("Chance of this face", 0).text() == "1/3"
    user.type(user.find("Chance of this face", 0), "37,5%")
    assert user.find("Chance of this face", 1).text() == "1/8"
    user.type(user.find("Roll text", 0), "max(1,5)")
    assert user.tab.sheet.rolls.cards[0].text == "max(1,5)"


def test_a_whole_field_refuses_what_may_be_a_decimal(whole_program):
    QLocale.setDefault(QLocale("de_DE"))
    user = whole_program
    user.type(user.find("Number of dice", 0), "2,500")
    assert user.errors() == ["“Number of dice” must be a whole number. For 2500, type it with no comma."]
