"""What a newcomer asks of the Gambling EV tab, and the ends of its lists."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint

from engine.workbook.bet import BetInputs, PayRow, Wager
from engine.workbook.checks import first_fault
from gui.tabs.gambling.tab import GamblingTab
from gui.widgets.labels import ErrorLabel
from tests.gui.menus import from_menu_bar
from tests.gui.test_gambling_bets import paste, pick_under


@pytest.fixture
def user(open_tabs):
    return open_tabs(GamblingTab)


def give_bets(user, *wagers):
    user.tab.edit("Add bets", replace(user.tab.sheet, bet=BetInputs(wagers)))
    user.wait()


def test_the_answer_names_the_top_prize_that_would_be_fair(user):
    user.type("Stake", 2)
    user.type("Roll text", "2d6")
    user.choose("What to look at", "Most alike")
    user.type(user.find("Payout", 0), 10)
    user.type(user.find("Payout", 1), 0)
    assert user.figures()["Fair top prize"] == (str(2 * 6),)
    user.type(user.find("Payout", 0), 12)
    assert "Fair top prize" not in user.figures()
    user.type(user.find("Payout", 1), 3)
    assert "Fair top prize" not in user.figures()


def test_an_evening_of_roulette_needs_no_other_view(user):
    user.choose("View", "Evening")
    pick_under(user, "Games", "Roulette", "Roulette, single zero: red")
    user.type("Stake", 5)
    user.type("Rounds", 300)
    user.type("Bankroll", 200)
    assert user.errors() == [
        "The target must be above the bankroll of 200. Raise it, or leave it blank to play on."
    ]
    user.type("Target", "")
    alive = {40: 1.0}
    for _ in range(300):
        alive = {
            stakes: alive.get(stakes - 1, 0) * 18 / 37 + alive.get(stakes + 1, 0) * 19 / 37
            for stakes in range(1, 341)
        }
    assert user.figures()["Chance that the money lasts"] == (f"{sum(alive.values()):.2%}",)


def test_money_that_will_hardly_last_is_not_shown_as_never_lasting(user):
    user.choose("View", "Evening")
    user.type("Target", "")
    user.paste("Rounds", "3000")
    (lasts,) = user.figures()["Chance that the money lasts"]
    assert 0 < float(lasts.strip("< %")) < 1e-6


def test_a_long_name_can_be_read_under_its_row_and_in_the_table(user):
    name = "Four aces with a two, a three or a four <b>"
    paste(user, f"Outcome\tChance\tPays\n{name}\t1/4\t8\nMiss\t3/4\t0")
    table = user.table()
    assert [row[-2:] for row in table.rows[:2]] == [("12", name), ("4/3 ≈ 1.33333", "Miss")]
    assert [each.text() for each in user.find_all("Outcome in full")] == [name]
    user.type(user.find("Outcome name", 0), "Aces")
    assert not user.find_all("Outcome in full")
    assert user.table().headers[-1] == "Fair prize"


def test_the_working_repeats_no_fraction_and_makes_none_of_a_rounded_chance(user):
    assert r"\text{stake}} = \frac{1}{3} \approx" in user.working()
    user.choose("View", "Poker")
    assert r"25 \times 0.002363 " in user.working()


def test_a_mistake_in_a_banner_is_told_under_its_own_line(user):
    user.choose("View", "Loot")
    user.type("Drop rate", "lots")
    (error,) = user.errors()
    (label,) = [each for each in user.tab.findChildren(ErrorLabel) if each.isVisible()]
    tops = [
        each.mapTo(user.window, QPoint()).y()
        for each in (user.find("Drop rate"), label, user.find("Soft pity"))
    ]
    assert "plain number" in error
    assert tops == sorted(tops)


def test_a_full_pay_table_takes_no_closing_row(user):
    give_bets(user, Wager(rows=(PayRow("chance", chance="1/1000"),) * 200))
    assert not user.find("Add “Anything else”").isEnabled()
    assert not user.find("+ Add outcome").isEnabled()


def test_nothing_adds_a_bet_that_a_file_could_not_hold(whole_program):
    user = whole_program
    user.go_to("Gambling EV")
    give_bets(user, *(Wager(name=str(at), source="formula", formula="d6") for at in range(199)))
    pick_under(user, "New", "Copy of this bet")
    full = user.tab.sheet.bet
    assert len(full.wagers) == 200

    def assert_refused():
        workbook, notice = user.tab.document.workbook, user.results.notice
        assert (workbook.gambling.bet, first_fault(workbook)) == (full, "")
        assert notice.isVisible()
        assert "holds 200 bets" in notice.text()
        notice.hide()

    pick_under(user, "New", "Empty bet")
    assert_refused()
    paste(user, "Chance\tPays\n1/2\t2\n1/2\t0")
    assert_refused()
    from_menu_bar(user, "Examples", "Games", "Craps", "Craps: pass line")
    assert_refused()
    user.choose("View", "Slots")
    user.wait()
    user.click("Use as the bet")
    assert_refused()
    user.go_to("Dice")
    user.wait()
    user.click("Send to Gambling")
    assert_refused()
