"""What a newcomer to the Dice tab tries first, and whether all that it brings up can be seen."""

from fractions import Fraction
from itertools import product

import pytest
from PySide6.QtTest import QTest

from engine.display import Figure, Step
from gui import theme
from gui.tabs.dice.tab import DiceTab
from gui.widgets.answer import AnswerView


@pytest.fixture
def user(open_tabs):
    return open_tabs(DiceTab)


@pytest.fixture
def answer(qtbot, qapp):
    theme.apply(qapp, theme.LIGHT)
    view = AnswerView()
    qtbot.addWidget(view)
    return view


def is_in_sight(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def test_a_roll_in_words_is_offered_as_a_formula(user):
    user.paste(user.find("Roll text", 0), "4d6 keep the best 3")
    user.type("Value", 15)
    assert user.errors() == ["As a formula, this is written 4d6kh3."]
    user.click("Use 4d6kh3")
    ways = sum(sum(sorted(dice)[1:]) > 14 for dice in product(range(1, 7), repeat=4))
    assert Fraction(user.headline()[1]) == Fraction(ways, 6**4)
    user.press("Ctrl+Z")
    assert user.find("Roll text", 0).toPlainText() == "4d6 keep the best 3"


def test_a_new_roll_comes_into_sight_ready_to_be_typed_over(user):
    user.window.resize(1280, 620)
    for _ in range(3):
        user.click("+ Add roll")
    editor = user.find("Roll text", 4)
    assert is_in_sight(editor)
    QTest.keyClicks(user.window.focusWidget(), "2d10")
    assert user.figures()["P(2d10 ≥ 10)"][1] == "16/25"


def test_more_brings_its_controls_into_sight(user):
    user.window.resize(1280, 620)
    user.click("+ Add roll")
    user.click(user.find("More", 2))
    assert is_in_sight(user.find("Keep or drop"))


def test_many_outputs_have_a_row_of_the_summary_each(user):
    user.paste(user.find("Roll text", 0), 'loop N over {10..14} { output dN named "d[N]" }')
    summary = user.summary()
    assert summary.headers[:3] == ("Roll", "Chance of at least 10", "Mean")
    assert summary.rows[1][:3] == ("d11", "18.18%", "6")
    assert (summary.headers[-1], summary.rows[1][-1]) == ("Variance", "10")


def test_a_drop_rate_without_its_percent_sign(user):
    user.choose("View", "Repeat")
    user.choose("Repeat until", "At least one success")
    user.type("Chance on each try", 3)
    assert user.errors() == ["A chance lies between 0 and 1. For a percentage, write 3%."]
    user.type("Chance on each try", "%", replace=False)
    needed = next(tries for tries in range(200) if 0.97**tries <= 0.1)
    assert user.figures()["Tries for a 90% chance"][0] == str(needed)


def test_repeat_fits_across_a_narrow_window(user):
    user.choose("View", "Repeat")
    for kind in ("Until a level is reached", "Until a total is reached"):
        user.choose("Repeat until", kind)
        user.window.resize(960, 700)
        user.wait()
        user.qtbot.waitUntil(lambda: is_in_sight(user.find("Repeat until")))
        assert user.window.width() == 960


def test_a_simulated_headline_takes_a_second_line_for_its_trials(qtbot, answer):
    readings = ("95% interval 58.03% to 58.64%", "58,333 of 100,000")
    answer.show_value([Figure("Chance", "≈ 58.33%", readings)])
    answer.setFixedWidth(
        answer.headline.sizeHint().width() + 3 * answer.also.sizeHint().width() // 4 + theme.WIDE
    )
    answer.show()
    qtbot.waitUntil(lambda: answer.also.lines() == list(readings))
    assert answer.also.height() >= 2 * answer.also.fontMetrics().lineSpacing()


def test_figures_on_several_lines_stand_in_columns(qtbot, answer):
    answer.show_value([Figure("x" * length, "1") for length in (1, 30, 25, 25, 30, 27, 27)])
    answer.setFixedWidth(5 * answer.further.rows[0].sizeHint().width() // 2)
    answer.show()
    qtbot.waitUntil(lambda: len({row.y() for row in answer.further.rows}) == 3)
    assert len({row.x() for row in answer.further.rows}) == 2


def test_a_long_fraction_gives_way_before_its_figure(qtbot, answer):
    answer.show_value([Figure("First", "1"), Figure("Chance of level 4", "69.34%", ("1/" + "3" * 60,))])
    answer.setFixedWidth(360)
    answer.show()
    (figure,) = answer.further.rows
    qtbot.waitUntil(lambda: figure.also.width() < figure.also.sizeHint().width() and figure.width() > 300)
    assert all(part.width() >= part.sizeHint().width() for part in (figure.label, figure.text))


def test_a_step_that_grows_has_its_room_before_it_is_next_drawn(user):
    user.working()
    working = user.results.working
    working.show_value([Step("A step that takes several lines. " * 20), *working.steps[1:]])
    text = working.step_views.rows[0].text
    assert text.height() >= text.heightForWidth(text.width()) > 3 * text.fontMetrics().height()


def test_the_target_wraps_rather_than_squeeze_the_cards(user):
    user.paste(user.find("Roll text", 0), "4d6kh3")
    user.window.resize(960, 700)
    user.wait()
    user.qtbot.waitUntil(lambda: user.find("Cumulative").y() > user.find("Test").geometry().bottom())
    assert user.tab.inputs_scroll.horizontalScrollBar().maximum() == 0


def test_a_figure_keeps_its_width_however_often_it_is_shown(answer):
    widths = set()
    for _ in range(3):
        answer.show_value([Figure("First", "1"), Figure("Tries", "55", ("gives 94.05%",))])
        widths.add(answer.further.rows[0].text.sizeHint().width())
    assert len(widths) == 1
