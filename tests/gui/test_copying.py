from fractions import Fraction

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui import theme
from gui.tabs.dice.tab import DiceTab
from tests.gui.exports import copied, notice, where
from tests.gui.menus import pick

COPIES = ("Copy Answer", "Copy Table", "Copy Table as Markdown", "Copy Plot", "Copy Working as LaTeX")


@pytest.fixture
def user(open_tabs):
    QApplication.clipboard().clear()
    return open_tabs(DiceTab)


def cells(text):
    return [line.split("\t") for line in text.splitlines()]


def right_click(widget):
    spot = widget.rect().center()
    QApplication.sendEvent(
        widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, widget.mapToGlobal(spot))
    )
    return QApplication.activePopupWidget()


def test_the_button_copies_the_answer_as_a_sentence_and_says_so(user):
    user.click("Copy or export")
    pick(user, QApplication.activePopupWidget(), "Copy Answer")
    assert QApplication.clipboard().text().startswith("P(Greatsword ≥ 10) is 58.33% (7/12; 1 in 1.714). ")
    assert notice(user) == "Copied the answer"


def test_the_table_pastes_as_numbers(user):
    headers, *rows = cells(copied(user, "Copy Table"))
    assert headers[:4] == ["Result", "Greatsword", "Decimal", "Fraction"]
    for result, share, decimal, fraction, *_ in rows[1:]:
        chance = Fraction(6 - abs(int(result) - 10), 36)
        assert (float(share), float(decimal)) == (
            pytest.approx(chance, rel=1e-3),
            pytest.approx(chance, rel=1e-15),
        )
        assert fraction == f"'{chance}"


def test_numbers_take_the_decimal_mark_of_the_locale(user):
    before = QLocale()
    QLocale.setDefault(QLocale("de_DE"))
    try:
        assert cells(copied(user, "Copy Table"))[7][:2] == ["10", "0,1667"]
    finally:
        QLocale.setDefault(before)


def test_selected_cells_copy_alone(user):
    view = user.results.table.view
    view.scrollToTop()
    spot = view.visualRect(view.model().index(1, 2)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    user.press("Ctrl+C")
    assert float(QApplication.clipboard().text()) == pytest.approx(1 / 36)
    assert notice(user) == "Copied 1 cell"
    assert float(copied(user, "Copy")) == pytest.approx(1 / 36)


def test_selected_cells_that_leave_their_notes_behind_say_so(user):
    user.type(user.find("Roll text", 0), "d6! - d6!")
    user.answer()
    user.results.table.view.selectRow(0)
    user.results.table.view.setFocus()
    user.press("Ctrl+C")
    assert notice(user).endswith("without the notes that Copy Table adds")


def test_each_part_has_its_own_context_menu(user):
    pick(user, right_click(user.results.plot.canvas.viewport()), "Copy Plot")
    assert where(QApplication.clipboard().image(), theme.LIGHT.series[1]).sum() > 10_000
    user.go_to("Summary")
    pick(user, right_click(user.results.summary.view.viewport()), "Copy Table as Markdown")
    assert "| Mean | 10 | 19/2 = 9.5 |" in " ".join(QApplication.clipboard().text().split())
    user.go_to("Working")
    pick(user, right_click(user.results.working.step_views.rows[0].text), "Copy Working as LaTeX")
    assert r"\frac{21}{36}" in QApplication.clipboard().text()


def test_an_answer_that_is_out_of_date_does_not_leave(user):
    text = user.find("Roll text", 0)
    user.type(text, "2d")
    assert user.errors()
    for command in COPIES:
        assert copied(user, command) == ""
        assert QApplication.clipboard().image().isNull()
        assert "no answer" in notice(user)
    user.type(text, "3d8")
    user.press("Ctrl+Shift+A")
    assert (QApplication.clipboard().text(), notice(user)[:17]) == ("", "Still calculating")


def test_a_shortened_table_says_so_wherever_it_is_copied(user):
    user.type(user.find("Roll text", 0), "d2500")
    user.answer()
    for command in ("Copy Table", "Copy Table as Markdown"):
        assert "Of 2,500 rows, this shows one row in 2." in copied(user, command)
        assert "shortened" in notice(user)


def test_with_simulate_open_its_figures_are_what_is_copied(user):
    user.go_to("Simulate")
    assert copied(user, "Copy Table") == ""
    assert "no table yet" in notice(user)
    user.type("Trials", "2000")
    user.click("Start")
    user.qtbot.waitUntil(lambda: not user.tab.simulation.is_busy, timeout=60_000)
    rows = cells(copied(user, "Copy Table"))
    assert rows[0][:4] == ["Figure", "Simulated", "Simulated as shown", "Exact"]
    assert (float(rows[1][1]), rows[1][3]) == (pytest.approx(7 / 12, abs=0.05), "0.5833")
    assert any("2,000 trials" in row[0] for row in rows[3:] if row)
    assert "By simulation: " in copied(user, "Copy Answer")
