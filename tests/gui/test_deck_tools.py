"""The Deck tab's plots, tuning and advice, by clicking."""

from fractions import Fraction as F
from math import comb

import pytest
from PySide6.QtWidgets import QApplication

from engine.workbook.deck import Rules
from engine.workbook.deck_tools import AdviceInputs, Bound, TuneInputs
from gui.tabs.deck.tab import DeckTab
from tests.engine.deck.small_sheets import cards_of, listed, points, sheet_of
from tests.gui.driving import PATIENCE
from tests.gui.test_deck_bringing import AtDialog

CARDS = {"A": 3, "B": 2, "Idle": 2}


def both(hand):
    return hand["A"] and hand["B"]


def chance(user):
    return F(user.headline()[1])


def apply_best(user):
    user.answer()
    user.click(user.find("Apply", 0))


@pytest.fixture
def deck(open_tabs):
    def deck(*goals, cards=CARDS, opens="Deck", **inputs):
        user = open_tabs(DeckTab)
        user.tab.edit("Start", sheet_of(cards, *(goals or ["A and B"]), **inputs))
        user.choose("View", opens)
        user.wait()
        return user

    return deck


def test_each_plot_with_its_table(deck):
    user = deck("A and B", "A >= 2")
    assert chance(user) == listed(CARDS, lambda hand: both(hand) or hand["A"] >= 2)
    assert "12-card deck  ·  hand of 3" in user.find("Assumptions").text()
    user.choose("Goal to plot", "A and B")
    user.choose("Card to plot", "B")
    assert F(user.table().rows[2][2]) == listed(CARDS, lambda hand: hand["B"] == 2)
    user.choose("What to plot", "By turn")
    assert [F(cell) for cell in user.table().rows[1][2::2]] == [listed(CARDS, both, hand=n) for n in (4, 5)]
    assert not user.find_all("Card to plot")
    user.choose("What to plot", "By cards seen")
    assert points(user.answer().chart)[6] == float(listed(CARDS, both, hand=6))
    user.choose("What to plot", "By copies")
    assert F(user.table().rows[5][2]) == listed({"A": 3, "B": 5}, both)
    assert user.hover(5).startswith(f"5: {float(listed({'A': 3, 'B': 5}, both)):.2%}")


def test_the_working_of_every_stage_is_typeset(deck):
    rules = Rules(turn="2", mulligan="redraw 1")
    user = deck("A", cards={"A": 2, "Pot": 1}, effects={"Pot": "draw 2"}, rules=rules)
    assert F(user.figures()["In the opening hand"][1]) == 1 - F(comb(10, 3), comb(12, 3))
    assert "Stage 4: mulligans" in user.working()


def test_one_more_card_is_applied_and_undone_in_one_step(deck):
    user = deck(opens="Tune", size="")
    assert chance(user) == listed({"A": 3, "B": 3}, both, size=7)
    apply_best(user)
    assert cards_of(user.tab.sheet) == {"A": 3, "B": 3, "Idle": 1}
    assert not user.find("Apply", 0).isEnabled()
    user.press("Ctrl+Z")
    assert cards_of(user.tab.sheet) == CARDS
    user.choose("Replaces", "A")
    fewer = listed({"A": 4, "B": 1}, both, size=7)
    assert {row[0]: row[4] for row in user.table().rows}["B"] == f"{float(fewer):.2%}"
    user.click("Let the deck size change instead")
    assert chance(user) == listed({"A": 3, "B": 2}, both, size=6)
    user.click("Let the deck size change instead")
    user.choose("Replaces", "a card that the goal ignores")
    user.type("Copy limit", "2")
    assert chance(user) == listed({"A": 4, "B": 2}, both, size=7)


def test_the_fewest_copies_for_a_target(deck):
    user = deck("A", "B", opens="Tune", size=40, hand=5)
    user.choose("Tool", "Fewest copies")
    user.choose("Goal to tune", "B")

    def fewest(target):
        return next(n for n in range(41) if 1 - F(comb(40 - n, 5), comb(40, 5)) >= target)

    assert user.headline()[0] == f"{fewest(F(9, 10))} copies"
    user.type("Target", "75")
    assert user.errors() == ["A chance is at most 100%. For a percentage, write 75%."]
    user.type("Target", "%", replace=False)
    apply_best(user)
    assert cards_of(user.tab.sheet)["B"] == fewest(F(3, 4))
    user.choose("Card to add", "Idle")
    assert user.headline()[0] == "0 copies"


def test_the_best_ratios_within_bounds(deck):
    def best(most_a, slots):
        counts = [(a, b) for a in range(1, most_a + 1) for b in range(5) if a + b <= slots]
        return max(listed({"A": a, "B": b}, both) for a, b in counts), len(counts)

    user = deck(opens="Tune")
    user.choose("Tool", "Best ratios")
    assert chance(user) == best(5, 5)[0]
    user.type("Slots", "8")
    user.type(user.find("Upper bound", 0), "2")
    assert chance(user) == best(2, 8)[0]
    assert user.verdicts() == [
        f"Exhaustive: every build within the bounds was tried, {best(2, 8)[1]} in all."
    ]
    user.click("More results")
    assert len(user.find_all("Apply")) == best(2, 8)[1]
    user.type(user.find("Lower bound", 0), "3")
    assert user.errors() == ["No number of copies is at least 3 and at most 2."]
    user.click(user.find("Stop varying this card", 0))
    assert chance(user) == listed({"A": 3, "B": 4}, both)
    user.click("+ Vary a card")
    user.choose(user.find("Card to vary", 1), "Idle")
    apply_best(user)
    assert (cards_of(user.tab.sheet)["B"], user.tab.sheet.size) == (4, "12")


def test_two_builds_from_a_pin_an_edit_and_a_paste(deck):
    user = deck(opens="Tune")
    user.choose("Tool", "Two builds")
    user.click("Pin this build")
    user.choose("Tool", "One card")
    apply_best(user)
    user.choose("Tool", "Two builds")
    old, new = listed(CARDS, both), listed({"A": 3, "B": 3}, both)
    assert [F(readings[1]) for readings in list(user.figures().values())[:2]] == [new, old]
    assert user.summary().rows == (("B", "3", "2", "+1"),)
    user.click("Swap the two")
    assert chance(user) == old
    QApplication.clipboard().setText("4 A\n4 B\n5 New\n")
    user.click("Paste list…")
    AtDialog(user).finish()
    assert [F(readings[1]) for readings in list(user.figures().values())[:2]] == [
        listed({"A": 4, "B": 4}, both, size=13),
        new,
    ]
    user.click("Unpin")
    assert len(user.figures()) == 1


def test_a_long_search_shows_its_progress_and_keeps_its_best_when_cancelled(deck):
    cards = {f"C{n}": 3 for n in range(10)}
    goal = " or ".join(f"(C{n} and C{(3 * n + 1) % 10} and C{(n + 5) % 10})" for n in range(10))
    tune = TuneInputs("ratios", bounds=tuple(Bound(name, 0, 6) for name in cards))
    user = deck(goal, cards=cards, size=40, hand=5, tune=tune)
    now = chance(user)
    user.choose("View", "Tune")
    user.qtbot.waitUntil(lambda: user.results.doing.text().startswith("Tried"), timeout=PATIENCE)
    assert not user.tab.is_current
    user.press("Esc")
    assert "unfinished" in user.banner()
    assert not user.results.is_dimmed
    assert F(user.results.answer.figures[1].also[0]) == now
    assert user.results.answer.figures[-1].claim == "Not yet exhaustive"
    user.choose("View", "Deck")
    assert chance(user) == now


def test_keep_or_mulligan_a_dealt_or_picked_hand(deck):
    user = deck("A and B", "A >= 2", opens="Advice", rules=Rules(turn="2", mulligan="london to 2"))

    def hand():
        user.answer()
        return [user.find(f"Card {n}").value() for n in (1, 2, 3)]

    first = hand()
    user.click("Deal another hand")
    assert hand() != first
    user.type("Hand seed", AdviceInputs().seed)
    assert hand() == first
    user.choose("Goal to advise on", "A and B")
    for number in (1, 2, 3):
        user.choose(f"Card {number}", "B")
    assert user.errors() == ["This hand has 3 of B, but the deck has 2."]
    user.choose("Card 3", "Idle")
    assert F(user.table().rows[[row[0] for row in user.table().rows].index("Keep")][2]) == F(3, 9)
    user.choose("Card 2", "A")
    user.type("Mulligans taken", "1")
    assert user.figures()["Keep, and put 1 Idle on the bottom: P(A and B)"][0] == "100%"


def test_the_best_card_to_play(deck):
    effects = {"Pot": "draw 2, once per X", "Peek": "look 4 take 1, once per X"}
    user = deck(
        "A",
        cards={"A": 2, "Pot": 1, "Peek": 1},
        effects=effects,
        opens="Advice",
        hand=1,
        rules=Rules(turn="2"),
    )
    user.choose("Moment", "After the draws")
    user.answer()
    user.choose("Card 1", "Pot")
    user.choose("Card 2", "Peek")
    assert chance(user) == 1 - F(comb(8, 4), comb(10, 4))
    assert F(user.figures()["Play Pot"][1]) == 1 - F(comb(8, 2), comb(10, 2))
    assert user.verdicts()[0].startswith("Play Peek: 28.89 points better")
