"""The formula editor, worked by keys and clicks."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from gui import theme
from gui.tabs.dice.tab import DiceTab
from gui.widgets.formula_edit import FormulaEdit

Key = Qt.Key


@pytest.fixture
def edit(qtbot, qapp):
    theme.apply(qapp, theme.LIGHT)
    window, edit = QWidget(), FormulaEdit()
    layout = QVBoxLayout(window)
    layout.addWidget(edit)
    layout.addWidget(QLineEdit())
    layout.addStretch()
    qtbot.addWidget(window)
    window.resize(420, 500)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    edit.editor.setFocus()
    yield edit
    window.hide()


def type_in(edit, text):
    for number, line in enumerate(text.split("\n")):
        if number:
            QTest.keyClick(edit.editor, Key.Key_Return)
        QTest.keyClicks(edit.editor, line)


def press(edit, *keys):
    for key in keys:
        QTest.keyClick(edit.editor, key)


def test_typing_emits_each_text_and_shows_its_reading(edit):
    texts = []
    edit.edited.connect(texts.append)
    type_in(edit, "2d6+3")
    assert texts == ["2", "2d", "2d6", "2d6+", "2d6+3"]
    assert edit.reading.text() == "Roll two d6 and add 3"
    assert not edit.warnings.isVisible()


def test_a_slip_is_pointed_out(edit):
    type_in(edit, "2d6!kh1")
    assert edit.warnings.isVisible()
    assert "2d6!!kh1" in edit.warnings.text()


def test_showing_text_is_silent_and_keeps_the_cursor_if_nothing_changed(edit):
    texts = []
    edit.edited.connect(texts.append)
    edit.show_text("3d6 + 1")
    press(edit, Key.Key_Home, Key.Key_Right)
    edit.show_text("3d6 + 1")
    assert (texts, edit.editor.textCursor().position()) == ([], 1)
    assert edit.reading.text() == "Roll three d6 and add 1"


def test_it_grows_with_its_lines_and_then_scrolls(edit):
    heights = []
    for lines in (1, 3, 10, 30, 1):
        edit.show_text("\n".join(["d6"] * lines))
        QTest.qWait(1)
        heights.append(edit.editor.height())
        assert (edit.editor.verticalScrollBar().maximum() > 0) == (lines == 30)
    assert heights[4] == heights[0] < heights[1] < heights[2] == heights[3]


def test_it_grows_when_a_long_line_wraps(edit):
    one_line = edit.editor.height()
    type_in(edit, " + ".join(["2d6"] * 20))
    assert edit.editor.height() > 1.4 * one_line


def test_an_error_is_underlined_at_its_place(edit):
    edit.show_text('"🎲" + oops')
    edit.show_error("No <b>oops</b>", (6, 10))
    (underline,) = edit.editor.extraSelections()
    assert underline.cursor.selectedText() == "oops"
    assert underline.format.underlineStyle() == QTextCharFormat.UnderlineStyle.WaveUnderline
    assert edit.message.isVisible()
    edit.show_error(None, None)
    assert not edit.editor.extraSelections()
    assert not edit.message.isVisible()


def test_dice_and_modifiers_get_their_own_colours(edit):
    edit.show_text("# note\n4d6kh3 + 1")
    stretches = edit.editor.document().findBlockByNumber(1).layout().formats()
    colour = {stretch.start: stretch.format.foreground().color().name() for stretch in stretches}
    assert colour[0] == colour[2] == theme.LIGHT.accent != colour[3]


def test_tab_accepts_the_first_suggestion(edit):
    type_in(edit, "1 + larg")
    assert edit.completer.isVisible()
    press(edit, Key.Key_Tab)
    assert edit.value() == "1 + largest_set("
    assert edit.editor.hasFocus()
    assert not edit.completer.isVisible()


def test_an_arrow_and_enter_accept_one_of_the_users_names(edit):
    type_in(edit, "strength = 3\nd20 + str")
    press(edit, Key.Key_Down, Key.Key_Return)
    assert edit.value() == "strength = 3\nd20 + strength"


def test_a_click_accepts_a_suggestion(edit):
    type_in(edit, "lowe")
    row = edit.completer.visualItemRect(edit.completer.item(0))
    QTest.mouseClick(edit.completer.viewport(), Qt.MouseButton.LeftButton, pos=row.center())
    assert edit.value() == "lowest("


def test_a_plain_enter_makes_a_new_line_and_escape_closes_the_list(edit):
    type_in(edit, "co\nco")
    assert edit.completer.isVisible()
    press(edit, Key.Key_Escape)
    assert edit.value() == "co\nco"
    assert not edit.completer.isVisible()


def test_typing_dice_never_opens_the_list(edit):
    for character in "d6 + 4d6min2 + dF + 2d20kh":
        type_in(edit, character)
        assert not edit.completer.isVisible()
    press(edit, Key.Key_Tab)
    assert not edit.editor.hasFocus()


def test_the_reading_follows_the_notation(edit):
    edit.show_text("2d6r<2")
    assert not edit.reading.isVisible()
    edit.set_notation("roll20")
    assert edit.reading.text() == "Roll two d6 and reroll any showing 2 or less until clear"
    edit.set_notation("foundry")
    assert edit.reading.text() == "Roll two d6 and reroll any showing less than 2 once"


def test_undo_is_left_to_the_document(edit):
    type_in(edit, "d6")
    QTest.keyClick(edit.editor, Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert edit.value() == "d6"


def test_a_completed_formula_and_a_pasted_roll_are_answered(open_tabs):
    user = open_tabs(DiceTab)
    roll = user.find("Roll text", 0)
    user.type(roll, "highe")
    user.press("Tab")
    user.type(roll, "1, 2d12)", replace=False)
    # The opening question is "at least 10": 1 - (9/12)^2.
    assert "7/16" in user.headline()
    user.choose(user.find("Notation", 0), "Roll20")
    user.paste(roll, "/r 1d12r<2 [fire]")
    assert "3/10" in user.headline()


def test_it_grows_for_lines_that_wrap_when_it_narrows(qtbot, edit):
    edit.show_text("\n".join(["d6 + d6 + d6 + d6 + d6 + d6 + d6"] * 3))
    edit.setFixedWidth(170)
    qtbot.waitUntil(lambda: edit.editor.height() > 6 * edit.editor.fontMetrics().lineSpacing())
