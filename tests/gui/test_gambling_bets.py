from fractions import Fraction as F
from math import comb

import pytest
from PySide6.QtWidgets import QApplication

from gui import dialogs
from gui.tabs.gambling.tab import GamblingTab
from tests.gui.menus import pick


@pytest.fixture
def user(open_tabs):
    return open_tabs(GamblingTab)


def edge(user):
    return F(user.figures()["House edge"][-1].replace("%", "e-2"))


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.click("Paste table")


def pick_under(user, button, *path):
    user.click(button)
    pick(user, QApplication.activePopupWidget(), *path)


def test_the_conventions_change_what_a_prize_means(user):
    paste(user, "Chance\tPays\n1/4\t2\n1/4\tpush\n1/2\t0")
    user.type("Stake", 10)
    user.choose("Prizes are", "“for 1”, stake included")
    assert edge(user) == F(1, 4)
    user.click("Count pushes")
    assert edge(user) == F(1, 3)
    user.type("Cash back", "10%")
    assert edge(user) == F(1, 3) - F(2, 30)
    user.choose("Cash back on", "of each stake")
    assert edge(user) == F(1, 3) - F(1, 10)
    user.choose("Prizes are", "“to 1”, plus the stake")
    assert edge(user) == F(-1, 10)
    user.press("Ctrl+Shift+A")
    copied = QApplication.clipboard().text()
    assert copied.startswith("Expected net is 1. ")
    assert copied.endswith("Cash back of 10% of every stake is included.")
    user.type("Cash back", "10")
    assert "as in 5%" in user.errors()[0]


def test_a_prize_and_a_scale_are_solved_for_and_applied(user):
    user.click("Solve for a house edge")
    user.type("Wanted house edge", "5%")
    user.wait()
    assert user.find("Solution").text() == "to 12.1"
    user.click("Apply")
    assert edge(user) == F(1, 20)
    user.press("Ctrl+Z")
    user.wait()
    user.choose("Solve for", "All prizes")
    user.wait()
    user.click("Apply rounded")
    assert [field.text() for field in user.find_all("Payout")] == ["9.98", "1.43"]
    user.type("Wanted house edge", "5")
    assert user.errors() == ["For a percentage, write 5%."]
    user.type("Wanted house edge", "500%")
    assert "at most 100%" in user.errors()[0]
    assert not user.results.is_dimmed


def test_a_long_table_of_weights_is_pasted_and_one_weight_solved_for(user):
    paste(user, "Catch\tWays\tPays\n" + "\n".join(f"{n} hits\t{30 - n}\t{n}" for n in range(30)))
    paid, ways = sum(n * (30 - n) for n in range(30)), 465
    assert user.figures()["Expected payout"][1] == str(F(paid, ways))
    assert user.tab.inputs_scroll.horizontalScrollBar().maximum() == 0
    user.click("Solve for a house edge")
    user.choose("Solve for", "Weight 1. 0 hits")
    user.wait()
    user.click("Apply")
    assert F(user.find("Weight", 0).text()) == F(paid, 3) - ways + 30
    assert user.headline() == ("0",)


def test_a_bad_paste_loses_nothing_and_rounded_chances_can_be_weights(user):
    paste(user, "Chance,Prize\n06-Jan,7")
    assert "is a date" in user.errors()[0]
    assert user.headline() == ("-1",)
    paste(user, "Chance,Prize\n0.333,0\n0.333,3\n0.333,9")
    (message,) = user.errors()
    assert "add up to 0.999" in message
    user.click("Make them weights")
    assert user.headline() == ("1",)


def test_a_table_of_winners_alone_is_closed_in_one_click(user):
    paste(user, "Chance,Prize\n1%,100\n1/10,5")
    assert "add up to 0.11" in user.errors()[0]
    user.click("Add “Anything else”")
    assert user.figures()["Expected payout"][0] == "1.5"
    assert not user.find_all("Make them weights")


def test_a_lottery_is_priced_in_its_own_money(user):
    pick_under(user, "Games", "Lotteries", "Powerball")
    assert user.find("Stake").text() == "2"
    with_red, without = (4, 4, 7, 100, 50_000, 0), (0, 0, 0, 7, 100, 10**6)
    lesser = sum(comb(5, k) * comb(64, 5 - k) * (with_red[k] + 25 * without[k]) for k in range(6))
    jackpot = 2 * 26 * comb(69, 5) - lesser
    assert user.table().rows[0][-1] == f"{jackpot:,}"
    user.click("Solve for a house edge")
    assert user.find("Solve for").currentText() == "Prize of 100,000,000"
    assert user.find("Solution").text() == f"to jackpot = {jackpot:,}"


def test_two_games_are_opened_and_compared(user):
    pick_under(user, "Games", "Craps", "Craps: pass line")
    assert user.table().rows[0][0] == "2 for 1"
    pick_under(user, "Games", "Roulette", "Roulette, single zero: red")
    user.click("Compare side by side")
    assert [row[2] for row in user.table().rows] == ["-1", "-7/495", "-1/37"]


def test_a_file_is_opened_and_its_names_stay_text(user, tmp_path, monkeypatch):
    (path := tmp_path / "raffle.csv").write_text("Item;Chance;Prize\n<b>Car;12,5%;40\nRest;;0\nTotal;1;\n")
    monkeypatch.setattr(dialogs, "pay_table_to_open", lambda *_: path)
    user.click("Open…")
    assert user.headline() == ("2",)
    assert user.table().rows[0][0] == "1. <b>Car"
    assert "line 4 (Total)" in user.find("How the table was read").text()
    user.press("Ctrl+Z")
    assert user.headline() == ("-1",)
    monkeypatch.setattr(dialogs, "path_to_open", lambda *_: path)
    user.press("Ctrl+O")
    assert user.headline() == ("2",)


def test_events_look_at_cards_drawn_numbers_or_a_distribution(user):
    def win():
        return F(user.figures()["Chance to win"][1])

    user.choose("Kind of roll", "Drawn numbers")
    user.type("Numbers picked", 6)
    user.type("Numbers in all", 49)
    user.type("Numbers drawn", 6)
    assert win() == F(1, comb(49, 6))
    user.choose("Kind of roll", "A distribution")
    user.type("Chance, p", "1 in 2")
    assert win() == F(comb(10, 6), 2**10)
    user.choose("Distribution", "Discrete uniform")
    assert win() == F(1, 6)
    user.choose("Kind of roll", "Playing cards")
    user.type("Cards dealt", 3)
    user.choose("Value", "three of a kind")
    assert win() == F(13 * 4, comb(52, 3))
    user.choose("What counts", "Number of aces")
    user.type("Decks", 2)
    user.type("Value", 3)
    assert win() == F(comb(8, 3), comb(104, 3))


def test_a_table_carries_on_as_a_formula_and_back(user):
    user.choose("Described by", "Formula")
    assert user.headline() == ("-1",)
    user.paste("Payout formula", "max(d4, d4")
    assert user.errors()
    user.type("Payout formula", ")", replace=False)
    assert [row[1:3] for row in user.table().rows[:2]] == [("4", "7/16"), ("3", "5/16")]
    user.working()
    user.click("Turn into a pay table")
    user.type(user.find("Payout", 0), 20)
    assert user.figures()["Expected payout"][1] == str(F(20 * 7 + 3 * 5 + 2 * 3 + 1, 16))


def test_bets_are_compared_side_by_side(user):
    pick_under(user, "Games", "Craps", "Craps: pass line")
    assert edge(user) == F(7, 495)
    pick_under(user, "New", "Copy of this bet")
    user.type("Bet name", "With a rebate")
    user.type("Cash back", "1%")
    user.click("Compare side by side")
    assert F(user.headline()[1]) == F(7, 495) - F(251, 49500)
    assert [row[0] for row in user.table().rows] == ["Seven on a six", "Craps: pass line", "With a rebate"]
    assert user.hover(0) == "Seven on a six: 33.33%"
    user.working()
    user.type("Stake", "0")
    user.choose("Open bet", "1. Seven on a six")
    assert user.answer().notes == ("“With a rebate” is left out. The stake must be more than 0.",)
    assert user.headline()[1] == "7/495"
    user.choose("Open bet", "3. With a rebate")
    user.click("Remove bet")
    assert user.headline()[1] == "7/495"
    pick_under(user, "New", "Empty bet")
    assert user.headline()[0] == "0%"


def test_any_form_of_odds_is_typed_and_the_others_follow(user):
    user.choose("View", "Odds")
    user.type("American", "-125")
    assert user.headline()[1] == "5/9"
    shown = [user.find(name).text() for name in ("Decimal", "Fractional", "Implied probability")]
    assert shown == ["1.8", "4/5", "≈ 55.56%"]
    user.type("Your probability", "60%")
    user.type("Stake", 50)
    assert user.figures()["Expected net at your probability"] == ("4",)
    user.working()
    user.drag_marker("own_chance", 30)
    assert user.verdicts()[0].startswith("No value")
    user.type("Decimal", "0.9")
    assert user.errors() == ["Decimal odds include the stake, so they are more than 1."]


def test_a_markets_prices_follow_the_form(user):
    def prices():
        user.wait()
        return [field.text() for field in user.find_all("Price")]

    user.choose("View", "Odds")
    user.choose("Subject", "A whole market")
    margin = user.headline()
    user.choose("Form of the odds", "American")
    assert prices() == ["+110", "+240", "+260"]
    assert user.headline() == margin
    user.choose("Form of the odds", "Implied probability")
    assert prices()[0] == "≈ 47.62%"
    assert "rounded" in user.answer().notes[0]


def test_a_markets_margin_is_taken_off(user):
    user.choose("View", "Odds")
    user.choose("Subject", "A whole market")
    user.click(user.find("Remove outcome", 2))
    user.type(user.find("Price", 0), "-400")
    user.type(user.find("Price", 1), "+150")
    assert "another form" in user.errors()[0]
    user.choose("Form of the odds", "American")
    assert user.headline() == ("20.00%", "1/5")
    assert [row[4] for row in user.table().rows[:2]] == ["-200", "+200"]
    user.choose("Take the margin off", "in equal points")
    user.type(user.find("Your probability", 1), "50%")
    assert user.table().rows[1][3::2] == ("30.00%", "25.00%")
    user.click("+ Add outcome")
    user.type(user.find("Price", 2), "+900")
    user.choose("Take the margin off", "by a power")
    assert user.headline()[1] == "3/10"
    assert user.answer().accuracy.startswith("Numerical")
    user.working()
