from fractions import Fraction
from itertools import product

import pytest

from engine.forms.sending import sendables
from gui.tabs.dice.tab import DiceTab
from gui.widgets.formula_edit import FormulaEdit

SCORES = """\\ Two ways to roll an ability score \\
function: best of ROLL:s { result: {1..3}@ROLL }
output [best of 4d6] named "Heroic"
output 3d6 named "Plain"
"""
ENDLESS = "loop A over {1..99999} { loop B over {1..99999} { X: A + B } } output X"


@pytest.fixture
def user(open_tabs):
    return open_tabs(DiceTab)


def paste(user, text):
    user.paste(user.find("Roll text", 0), text)


def share(test, *sides):
    rolls = list(product(*(range(1, each + 1) for each in sides)))
    return Fraction(sum(map(test, rolls)), len(rolls))


def chances(user):
    return {label: Fraction(readings[1]) for label, readings in user.figures().items()}


def test_a_pasted_program_is_recognised_and_plotted_beside_other_rolls(user):
    paste(user, SCORES)
    assert user.find("Notation", 0).currentText() == "AnyDice"
    assert chances(user) == {
        "P(Heroic ≥ 10)": share(lambda roll: sum(roll) - min(roll) >= 10, 6, 6, 6, 6),
        "P(Plain ≥ 10)": share(lambda roll: sum(roll) >= 10, 6, 6, 6),
        "P(Greataxe ≥ 10)": Fraction(1, 2),
    }
    assert [series.name for series in user.answer().chart.series] == ["Heroic", "Plain", "Greataxe"]
    assert "Heroic" in user.table().headers
    assert "runs once for each case" in user.working()
    assert sendables(user.tab.sheet, user.answer())[0].name == "P(Heroic ≥ 10)"
    user.press("Ctrl+Z")
    assert user.find("Notation", 0).currentText() == "Standard"
    assert user.headline()[1] == "7/12"


def test_typing_only_offers_the_notation(user):
    user.type(user.find("Roll text", 0), "output 3d4")
    assert user.errors()
    user.click("Read it as AnyDice")
    assert Fraction(user.headline()[1]) == share(lambda roll: sum(roll) >= 10, 4, 4, 4)


def test_head_to_head_and_use_by_name(user):
    paste(user, "output 1@2d20")
    user.type(user.find("Roll name", 0), "Lucky")
    user.click("Head to head")
    assert chances(user)["Lucky wins"] == share(lambda roll: max(roll[:2]) > roll[2] + 3, 20, 20, 12)
    user.type(user.find("Roll text", 1), "Lucky + d2 - 1")
    assert chances(user)["Tie"] == Fraction(1, 2)


def test_any_output_can_go_head_to_head(user):
    paste(user, 'output d20 named "Plain" output 1@2d20 named "Lucky"')
    user.click("Head to head")
    user.wait()
    user.choose("First roll", "Lucky")
    assert chances(user)["Lucky wins"] == share(lambda roll: max(roll[:2]) > roll[2] + 3, 20, 20, 12)
    user.choose("Second roll", "Plain")
    assert chances(user)["Lucky wins"] == share(lambda roll: max(roll[:2]) > roll[2], 20, 20, 20)
    paste(user, "output d20")
    assert user.errors() == ["Choose two different rolls."]


def test_a_lone_program_sets_its_outputs_against_each_other(user):
    paste(user, "output d20 output 2d6")
    user.click(user.find("Remove", 1))
    user.wait()
    user.click("Head to head")
    assert chances(user)["output 1 wins"] == share(lambda roll: roll[0] > sum(roll[1:]), 20, 6, 6)


def test_the_value_moves_into_a_program_s_range_until_it_is_set(user):
    paste(user, "output [count {5, 6} in 3d6]")
    assert chances(user)["P(output 1 ≥ 1)"] == share(lambda roll: max(roll) >= 5, 6, 6, 6)
    assert user.find("Value").text() == "1"
    paste(user, "output d20 > 15")
    assert chances(user)["P(output 1 ≥ 1)"] == Fraction(1, 4)
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert (user.headline()[1], user.find("Value").text()) == ("7/12", "10")
    paste(user, "output 2^20000")
    assert chances(user)["P(output 1 ≥ 10)"] == 1
    paste(user, "output d4")
    user.type("Value", "12")
    assert chances(user)["P(output 1 ≥ 12)"] == 0


def test_errors_are_underlined_and_help(user):
    user.choose(user.find("Notation", 0), "AnyDice")
    assert "write output 2d6 + 3" in user.errors()[0]
    paste(user, "X: d20\nif X > 10 { output 1 }")
    assert user.errors()[0].startswith("Line 2, column 4: if needs a number")
    (underline,) = user.find("Roll text", 0).extraSelections()
    assert underline.cursor.selectedText() == "X > 10"


def test_a_cut_and_an_empty_output_say_so(user):
    paste(user, 'output [explode d6] named "Ace" output d{} named "Nothing"')
    assert chances(user)["P(Ace ≥ 10)"] == Fraction(1, 12)
    answer = user.answer()
    line = "Cut off by the explode depth of 2; exact for the program as written"
    assert user.results.accuracy.text() == line
    assert "explode depth of 2 cuts off Ace" in answer.notes[0]
    assert "no results for Nothing" in answer.notes[1]


def test_a_program_has_line_numbers(user):
    editor = user.find("Roll text", 0)
    numbers = editor.parent().line_numbers
    assert not numbers.isVisible()
    paste(user, "\\ " + "a comment that wraps " * 5 + "\\\noutput 1\noutput X")
    assert user.errors()[0].startswith("Line 3,")
    assert numbers.isVisible() and numbers.geometry().right() < editor.viewport().x()
    (_, first), (_, second), (last, third) = numbers.in_sight()
    assert last == 3 and second - first > 1.5 * (third - second)
    paste(user, "X: 1\n" * 119 + "output X")
    editor.verticalScrollBar().setValue(editor.verticalScrollBar().maximum())
    assert list(numbers.in_sight())[-1][0] == 120
    assert numbers.width() > editor.fontMetrics().horizontalAdvance("120")


def test_many_outputs_are_all_plotted_and_summarised(user):
    user.click(user.find("Remove", 1))
    paste(user, "loop N over {1..9} { output dN }")
    assert "colours repeat" in user.answer().notes[0]
    paste(user, 'loop N over {1..40} { output dN named "Size [N]" }')
    user.type("Value", "31")
    means, band = user.answer().chart.series
    assert means.y == tuple((sides + 1) / 2 for sides in range(1, 41))
    assert (band.floor[-1], band.y[-1]) == (2, 38)
    assert user.summary().rows[-1][:4] == ("40", "Size 40", "25.00%", "20.5")
    assert "40 outputs" in user.results.notes.text()
    user.click("Cumulative")
    assert len(user.answer().chart.series) == 24


def test_outputs_can_be_simulated_and_it_says_how(user, qtbot):
    paste(user, 'output d20 named "Plain" output 1@2d20 named "Lucky"')
    user.click("Head to head")
    user.wait()
    user.choose("First roll", "Lucky")
    user.wait()
    user.results.details.setCurrentWidget(simulation := user.tab.simulation)
    user.type("Trials", "20000")
    user.click("Start")
    qtbot.waitUntil(lambda: not simulation.is_busy, timeout=60_000)
    answer = simulation.simulated.answer
    seen = {figure.label: float(figure.text.strip("≈ %")) / 100 for figure in answer.figures}
    wins = share(lambda roll: max(roll[:2]) > roll[2] + 3, 20, 20, 12)
    assert seen["Lucky wins"] == pytest.approx(float(wins), abs=0.015)
    assert seen["P(Plain ≥ 10)"] == pytest.approx(11 / 20, abs=0.015)
    assert "does not check the program" in answer.notes[0]
    paste(user, "output d1000000000")
    assert "limit" in user.errors()[0] and not user.find_all("Simulate instead")


def test_an_output_can_be_sent_as_a_roll_unless_it_was_cut(user):
    paste(user, 'output 1@2d3 named "Best" output [explode d6] named "Ace"')
    rolls = {each.name: each.roll for each in sendables(user.tab.sheet, user.answer()) if each.roll}
    assert rolls == {"Best": "d{1: 1, 2: 3, 3: 5}", "Greataxe": "d12 + 3"}


def test_another_view_says_where_a_program_goes(user):
    user.choose("View", "Grid")
    editor = next(each for each in user.tab.findChildren(FormulaEdit) if each.isVisible())
    user.paste(editor, SCORES)
    assert editor.warnings.isVisible()
    assert "only in Rolls" in editor.warnings.text()


def test_a_program_outlasts_the_time_limit_of_other_rolls(user):
    user.wait()
    user.tab.runner.live.worker._seconds = 0
    paste(user, "X: 0 loop N over {1..200000} { X: X + 1 } output d(X / 50000) > 1")
    assert user.table().rows[1][1] == "75.00%"


def test_an_endless_program_can_be_cancelled(user, qtbot):
    user.wait()
    paste(user, ENDLESS)
    qtbot.wait(300)
    assert not user.tab.is_current
    user.press("Esc")
    user.wait()
    assert user.tab.failure.cause == "cancelled"
    paste(user, "output d20")
    assert user.headline()[1] == "11/20"
