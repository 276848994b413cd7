"""The deck view's figures and plots, beside a list of every hand."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from engine.core.errors import InputError, LimitError
from engine.deck import odds
from engine.questions.deck.dealing import deal_of
from engine.questions.deck.sheet import answer, answers
from engine.workbook.deck import CardRow, NamedGoal, Rules
from engine.workbook.deck_tools import PlotInputs
from tests.engine.deck.small_sheets import exact, listed, listed_with_pot, points, sheet_of

CARDS = {"A": 3, "B": 2}


def both(hand):
    return hand["A"] and hand["B"]


def refuse(monkeypatch, when):
    chance = odds.chance

    def limited(deal, goal, play_for=None):
        if when(deal, goal):
            raise LimitError("Too much.")
        return chance(deal, goal, play_for)

    monkeypatch.setattr(odds, "chance", limited)


def test_each_goal_and_any_of_them_has_its_own_best_play():
    cards = {**CARDS, "Pot": 1}
    sheet = sheet_of(cards, "A >= 2 # a comment", "B and not A", effects={"Pot": "draw 2"})
    sheet = replace(sheet, goals=(NamedGoal(sheet.goals[0].text, "Pair"), sheet.goals[1]))
    pair, lone = (lambda hand: hand["A"] >= 2), (lambda hand: hand["B"] and not hand["A"])
    assert {figure.label: exact(figure) for figure in answer(sheet).figures} == {
        "P(any of the 2 goals)": listed_with_pot(cards, lambda hand: pair(hand) or lone(hand)),
        "P(Pair)": listed_with_pot(cards, pair),
        "P(B and not A)": listed_with_pot(cards, lone),
    }


def test_counts_and_conditionals_stay_out_of_any():
    reply = answer(sheet_of(CARDS, "count(A)", "A", "A given B", "B"))
    assert reply.figures[0].label == "P(any of the 2 goals without given or count)"
    assert exact(reply.figures[0]) == listed(CARDS, lambda hand: hand["A"] or hand["B"])
    assert exact(reply.figures[1]) == Fraction(3, 4)
    assert exact(reply.figures[3]) == listed(CARDS, both) / listed(CARDS, lambda hand: hand["B"])


def test_the_stages_add_up():
    cards = {**CARDS, "Pot": 1}
    reply = answer(sheet_of(cards, "A and B", effects={"Pot": "draw 2"}, rules=Rules(turn="2")))
    opening, drawn, played = (
        listed(cards, both),
        listed(cards, both, hand=4),
        listed_with_pot(cards, both, hand=4),
    )
    assert [(figure.label, exact(figure)) for figure in reply.figures] == [
        ("P(A and B)", played),
        ("In the opening hand", opening),
        ("Added by the draws", drawn - opening),
        ("Added by card effects", played - drawn),
    ]


def test_a_redraw_adds_a_second_try():
    reply, once = answer(sheet_of(CARDS, "A and B", rules=Rules(mulligan="redraw 1"))), listed(CARDS, both)
    assert (reply.figures[2].label, exact(reply.figures[2])) == ("Added by mulligans", (1 - once) * once)
    assert "up to 1 new hand," in reply.assumptions
    assert reply.notes[0].endswith(f"the chance without mulligans: {float(once):.2%}.")
    assert reply.table.headers[-1] == "Adds to the total"


def test_the_middle_of_a_game_keeps_its_binomial_working():
    rows = (CardRow("Side", "9", zone="side", held=1), CardRow("A", "3", held=1), CardRow("B", "3", gone=1))
    reply = answer(replace(sheet_of({}, "A and B", rules=Rules(turn="3")), rows=rows))
    assert exact(reply.figures[0]) == listed({"B": 2}, lambda hand: hand["B"], size=10, hand=2)
    assert "mid-game, with 1 card in hand and 1 gone" in reply.assumptions
    assert any(r"\binom{10}{2}" in step.latex for step in reply.working)


def test_the_assumptions_name_every_rule():
    rules = Rules("Mine", "second", "2", (0, 1), 1, "2", "london to 2, 1 free", ("A >= 1",))
    sheet = sheet_of({**CARDS, "Pot": 1}, "A", effects={"Pot": "draw 2"}, rules=rules, play_order=("Pot",))
    assert next(answers(sheet)).assumptions.split("  ·  ") == [
        "Mine",
        "12-card deck",
        "hand of 4",
        "going second, turn 2 (2 more drawn)",
        "2 set aside unseen",
        "London mulligans down to 2, 1 free, keeping A >= 1",
        "played in a fixed order: Pot",
    ]


@pytest.mark.parametrize("goes", ["first", "second"])
def test_by_turn_going_first_and_second(goes):
    rules = Rules(goes=goes, first_turn_draws=(0, 1), second_hand_bonus=1)
    reply = answer(sheet_of(CARDS, "A and B", size=16, rules=rules, plot=PlotInputs("turn")))
    for name, lead in (("Going first", 2), ("Going second", 4)):
        expected = {turn: float(listed(CARDS, both, 16, lead + turn)) for turn in (1, 2, 10)}
        assert {turn: points(reply.chart, name)[turn] for turn in expected} == expected
    assert Fraction(reply.table.rows[1][2]) == listed(CARDS, both, 16, 4)


def test_by_cards_seen_has_a_line_for_each_goal_and_ends_with_the_deck():
    reply = answer(sheet_of(CARDS, "A and B", "A == 3", plot=PlotInputs("seen")))
    assert points(reply.chart, "A and B") == {n: float(listed(CARDS, both, hand=n)) for n in range(3, 13)}
    assert reply.table.headers == ("Cards seen", "any of the 2 goals", "A and B", "A == 3")
    assert not reply.notes


def test_by_copies_replaces_only_cards_that_the_goal_ignores():
    reply = answer(sheet_of({**CARDS, "C": 2}, "A and B", size=8, plot=PlotInputs("copies", card="b")))
    assert points(reply.chart) == {n: float(listed({"A": 3, "B": n}, both, size=8)) for n in range(6)}
    assert reply.table.rows[-1][-1] == "−2 C, −1 unnamed card"
    assert "ends at 5" in reply.notes[0]


def test_a_count_plots_its_mean():
    reply = answer(sheet_of(CARDS, "count(A)", plot=PlotInputs("seen")))
    assert points(reply.chart) == {seen: seen / 4 for seen in range(3, 13)}
    assert not reply.chart.chance_y


def test_the_headline_comes_before_any_other_work(monkeypatch):
    asked = []
    refuse(monkeypatch, lambda deal, goal: asked.append(deal.draws))
    first = next(answers(sheet_of(CARDS, "A and B", rules=Rules(turn="2"), plot=PlotInputs("turn"))))
    assert (asked, exact(first.figures[0])) == ([1], listed(CARDS, both, hand=4))
    assert first.progress


def test_points_past_a_limit_are_left_out_and_said_to_be(monkeypatch):
    refuse(monkeypatch, lambda deal, goal: deal.seen > 9)
    reply = answer(sheet_of(CARDS, "A and B", plot=PlotInputs("seen")))
    assert list(points(reply.chart)) == list(range(3, 10))
    assert reply.notes == ("Left out of the plot: cards seen 10, 11 and 12. Too much.",)


def test_any_past_a_limit_leaves_the_goals_themselves(monkeypatch):
    refuse(monkeypatch, lambda deal, goal: " or " in goal.text)
    reply = answer(sheet_of(CARDS, "A", "B"))
    assert [figure.label for figure in reply.figures] == ["P(A)", "P(B)", "P(any of the 2 goals)"]
    assert reply.figures[2].text == "past a limit"


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"rows": (CardRow("S", zone="side"), CardRow("A", "x"))}, "rows.1.copies"),
        ({"rows": (CardRow("S", zone="side"), CardRow("A", held=2))}, "rows.1.held"),
        ({"rows": (CardRow("A"), CardRow(" a"))}, "rows.1.name"),
        ({"rows": (CardRow("A", effect="search Nothing"),)}, "rows.0.effect"),
        ({"rules": Rules(turn="0")}, "turn"),
        ({"rules": Rules(aside="11")}, "aside"),
        ({"rules": Rules(mulligan="until Nothing")}, "mulligan"),
        ({"rules": Rules(mulligan="redraw 1", keep=("A", "Nothing"))}, "keep.1"),
        ({"goals": (NamedGoal("A"), NamedGoal(""))}, "goals.1"),
        ({"goals": ()}, "goals.0"),
        ({"play_for": "Nothing"}, "play_for"),
    ],
)
def test_bad_input_names_its_field(changes, field):
    with pytest.raises(InputError) as raised:
        answer(replace(sheet_of(CARDS, "A"), **changes))
    assert raised.value.field == field


def test_an_empty_size_is_the_main_deck():
    rows = (CardRow("A", "3"), CardRow("S", "5", zone="side"), CardRow("B", "4"))
    assert deal_of(replace(sheet_of({}, "A", size=""), rows=rows)).deck.size == 7


def test_a_deadline_stays_on_its_turn_from_either_seat():
    # The second part follows from the first, but keeps the goal open until the plotted turn.
    reply = answer(sheet_of(CARDS, "by(1, A) and A", rules=Rules(turn="2"), plot=PlotInputs("turn")))
    for name, seen in (("Going first", 4), ("Going second", 5)):
        assert set(points(reply.chart, name).values()) == {
            float(listed(CARDS, lambda hand: hand["A"], hand=seen))
        }
    assert reply.notes[0].startswith("Left out of the plot: turn 1")


def test_a_goal_that_its_deadline_settles_is_plotted_against_that_deadline():
    sheet = sheet_of(CARDS, "by(1, A)", rules=Rules(turn="3"), plot=PlotInputs("turn"))
    by_turn, by_seen = answer(sheet), answer(replace(sheet, plot=PlotInputs("seen")))
    assert by_turn.figures[0].label == "P(at least 1 A by turn 2)"
    for turn in (1, 2, 4):
        first, second = (float(listed(CARDS, lambda hand: hand["A"], hand=n + turn)) for n in (2, 3))
        assert points(by_turn.chart, "Going first")[turn] == first
        assert points(by_turn.chart, "Going second")[turn] == second
        assert points(by_seen.chart, "at least 1 A by turn 2")[2 + turn] == first
    assert (by_turn.chart.markers[0].x, by_seen.chart.markers[0].x) == (2, 4)


def test_a_conditional_is_not_split_into_stages():
    reply = answer(sheet_of(CARDS, "A given B + A >= 4", rules=Rules(turn="3")))
    assert (len(reply.figures), reply.working[-1].text) == (1, "Divide the second by the first.")
