"""What a card player meets first: a list of their own, a small window, and the ends of the lists."""

from fractions import Fraction
from math import comb

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QDialog

from engine.forms import deck_limits
from engine.forms.deck_presets import with_game
from engine.workbook.checks import first_fault
from engine.workbook.deck import CardRow, DeckSheet, NamedGoal, Rules
from gui.export.shown import on_show
from gui.tabs.deck.tab import DeckTab
from tests.gui.deck_driving import SMALL, chance, click_cell, column, start_with, type_in_cell
from tests.gui.touring import unfold

NARROW = 439
"""What a window of 960 pixels leaves for the inputs."""


@pytest.fixture
def user(open_tabs):
    return open_tabs(DeckTab)


def paste_list(user, text):
    QApplication.clipboard().setText(text)
    user.click("Paste list…")
    return user.window.findChild(QDialog)


def narrow(user):
    splitter = user.tab.inputs_scroll.parentWidget()
    splitter.setSizes([NARROW, sum(splitter.sizes()) - NARROW])


def settle():
    """Each layout hears of a change one turn of the event loop after the one inside it."""
    for _ in range(12):
        QApplication.processEvents()


def overflow(user):
    user.wait()
    settle()
    assert user.tab.inputs_scroll.width() == NARROW
    return user.tab.inputs_scroll.horizontalScrollBar().maximum()


def test_a_list_keeps_cards_that_look_like_a_formula_or_markup(user):
    dialog = paste_list(user, "4 =1+1\n2 <b>Bold\n54 Island\n")
    user.click(user.find("Use this deck", within=dialog))
    user.reactivate()
    user.click("Mulligans and more")
    user.choose("Mulligan", "None")
    assert user.tab.sheet.goals[0].text == '"=1+1" >= 1'
    assert chance(user) == 1 - Fraction(comb(56, 7), comb(60, 7))
    assert on_show(user.tab).title == "Deck"


def test_the_deck_fits_a_narrow_window(user):
    narrow(user)
    user.click("+ Add card")
    user.type("Deck size", 5)
    unfold(user)
    assert user.find("Fit size to list") and overflow(user) == 0
    rows = (*SMALL, CardRow("Scry", "1", "look 3 take 1"))
    start_with(user, "Ash and Blade", rows, rules=Rules(mulligan="london to 2", keep=("Ash >= 1",)))
    click_cell(user, "Ash")
    user.click("Edit")
    unfold(user)
    assert overflow(user) == 0
    assert user.find("Tag name").width() > 100


def test_playing_cards_fit_a_narrow_window(user):
    narrow(user)
    user.choose("View", "Playing cards")
    user.choose("Which cards", "Card no.")
    assert overflow(user) == 0


def test_a_wide_window_keeps_the_sizes_and_the_buttons_on_one_line(user):
    def middle(name):
        control = user.find(name)
        return control.mapTo(user.tab, control.rect().center()).y()

    assert middle("Paste list…") == pytest.approx(middle("Deck size"), abs=2)
    narrow(user)
    user.qtbot.waitUntil(lambda: middle("Paste list…") > middle("Deck size") + 20)


def test_a_long_goal_does_not_squeeze_its_own_chance(user):
    rows = (CardRow("The very long name of a card " * 3 + "one", "2"), CardRow("Ash", "998"))
    goals = (NamedGoal(f'"{rows[0].name}" >= 1'), NamedGoal("Ash >= 7"))
    user.window.resize(960, 540)
    user.tab.edit("Start", DeckSheet(size="", rows=rows, goals=goals))
    assert len(user.figures()) == 3
    settle()
    for figure in user.results.answer.further.rows:
        assert figure.text.width() >= figure.text.fontMetrics().horizontalAdvance(figure.text.text())


def test_a_rule_stays_under_the_pointer_when_it_leaves_the_preset(user):
    user.tab.edit("Start", with_game(DeckSheet(), "Magic"))
    user.click("Mulligans and more")
    field, content = user.reach("Smallest hand"), user.tab.inputs_scroll.widget()
    settle()
    before = field.mapTo(content, QPoint())
    user.type(field, 5)
    settle()
    assert user.find("Restore") and field.mapTo(content, QPoint()) == before


def test_a_new_effect_comes_into_sight(user, qtbot):
    start_with(user)
    user.click("Mulligans and more")
    user.choose("Add an effect", "Cinder")
    text, viewport = user.find("Effect"), user.tab.inputs_scroll.viewport()
    qtbot.waitUntil(lambda: viewport.rect().contains(text.mapTo(viewport, text.rect().center())))


def test_goals_stop_at_what_can_be_saved(user):
    user.tab.edit("Start", DeckSheet(goals=DeckSheet().goals * 49))
    user.click("+ Add goal")
    assert len(user.tab.sheet.goals) == 50 and not user.find("+ Add goal").isEnabled()
    user.click("Remove goal")
    assert user.find("+ Add goal").isEnabled()


def test_keep_rules_stop_at_what_can_be_saved(user):
    user.tab.edit("Start", DeckSheet(rules=Rules(mulligan="london to 6", keep=('"Key card" >= 1',) * 49)))
    unfold(user)
    user.click("+ Add keep rule")
    assert len(user.tab.sheet.rules.keep) == 50 and not user.find("+ Add keep rule").isEnabled()


def test_tags_stop_at_what_can_be_saved(user):
    start_with(user)
    type_in_cell(user, "Ash", "Tags", "", finish=None)
    user.paste(QApplication.focusWidget(), ", ".join(f"t{n}" for n in range(201)))
    user.press("Return")
    user.wait()
    assert column(user, "Tags")[0] == "Starter" and user.tab.sheet.rows == SMALL
    assert "at most 200 tags on a card" in user.results.notice.text()


def test_a_list_with_too_many_tags_cannot_be_used(user):
    dialog = paste_list(user, "".join(f"1 Ash #t{n}\n" for n in range(201)))
    assert not user.find("Use this deck", within=dialog).isEnabled()
    assert "at most 200 tags on a card" in user.find("Notes", within=dialog).text()


@pytest.mark.parametrize(
    ("most", "grown"),
    [
        (deck_limits.MOST_GOALS, lambda n: {"goals": (NamedGoal("A"),) * n}),
        (deck_limits.MOST_KEEP_RULES, lambda n: {"rules": Rules(keep=("A",) * n)}),
        (deck_limits.MOST_ROWS, lambda n: {"rows": (CardRow("A"),) * n}),
        (200, lambda n: {"rows": (CardRow("A", tags=("t",) * n),)}),
        (1_000_000, lambda n: {"goals": (NamedGoal("A" * n),)}),
    ],
    ids=["goals", "keep rules", "rows", "tags", "text"],
)
def test_the_tab_stops_exactly_where_a_file_does(most, grown):
    full, over = (replace(DeckSheet(), **grown(n)) for n in (most, most + 1))
    assert not first_fault(full) and not deck_limits.limit_passed(full)
    assert first_fault(over) and f"{most:,}" in deck_limits.limit_passed(over)
