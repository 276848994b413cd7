import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

import resources
from gui import settings, theme
from gui.widgets import formula_colours
from tests.gui.menus import from_menu_bar

BOTH = pytest.mark.parametrize("scheme", [theme.LIGHT, theme.DARK], ids=["light", "dark"])


@pytest.fixture(autouse=True)
def light_afterwards(runner):
    yield
    theme.choose("light")
    theme.choose("system")


def contrast(first, second):
    """As WCAG 2 defines it."""

    def luminance(colour):
        parts = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]
        ]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    return max(luminance(first), luminance(second)) / min(luminance(first), luminance(second))


def stroke(icon):
    return re.search(
        'stroke="(#[0-9a-f]+)"', (Path(resources.__file__).parent / "icons" / f"{icon}.svg").read_text()
    )[1]


@BOTH
def test_text_has_a_contrast_of_4_and_a_half(scheme):
    inks = [scheme.text, scheme.muted, scheme.accent, scheme.error]
    pairs = [(ink, paper) for ink in inks for paper in (scheme.window, scheme.card, scheme.tint)]
    pairs += [(ink[scheme is theme.DARK], scheme.card) for ink in formula_colours._INKS.values()]
    pairs += [
        (scheme.on_accent, scheme.accent),
        (scheme.text, scheme.error_tint),
        (scheme.error, scheme.error_tint),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@BOTH
def test_edges_and_icons_have_a_contrast_of_3(scheme):
    inks = [scheme.edge, *map(stroke, ("down", "up", "right", "remove"))]
    pairs = [(ink, paper) for ink in inks for paper in (scheme.window, scheme.card)]
    pairs.append((stroke("tick-dark" if scheme is theme.DARK else "tick"), scheme.accent))
    assert [pair for pair in pairs if contrast(*pair) < 3] == []


def inputs_with_an_error(user):
    user.click("Head to head")
    user.type(user.find("Roll text", 0), 'max(4d6kh3, "a") + nothing')
    user.wait()
    return user


def picture(user):
    user.window.desk.tabBar().setFocus()
    user.qtbot.wait(50)
    return user.tab.inputs_scroll.grab().toImage()


def test_a_window_that_is_switched_looks_like_one_opened_dark(open_tabs):
    user = inputs_with_an_error(open_tabs())
    light = picture(user)
    from_menu_bar(user, "View", "Theme", "Dark")
    switched = picture(user)
    assert (theme.colours(), settings.theme()) == (theme.DARK, "dark")
    assert switched != light
    assert switched == picture(inputs_with_an_error(open_tabs()))


def test_the_chosen_column_of_a_preview_is_tinted_anew(whole_program):
    user = whole_program
    user.go_to("Distributions")
    user.choose("View", "Data")
    user.paste(user.tab.open_view.source.box, "a,b\n1,2\n3,5\n4,9\n")
    user.wait()
    theme.choose("dark")
    preview = user.find("Preview")
    assert QColor(theme.DARK.tint) in [preview.item(0, column).background().color() for column in (0, 1)]


def test_the_system_is_followed_until_a_theme_is_chosen(qapp):
    changed = QApplication.styleHints().colorSchemeChanged
    theme.follow_system(qapp)
    try:
        changed.emit(Qt.ColorScheme.Dark)
        assert theme.colours() is theme.DARK
        theme.choose("light")
        changed.emit(Qt.ColorScheme.Dark)
        assert theme.colours() is theme.LIGHT
    finally:
        changed.disconnect(theme._on_scheme_changed)


def test_a_remembered_theme_is_used_from_the_start(qapp):
    settings.remember_theme("dark")
    theme.follow_system(qapp)
    QApplication.styleHints().colorSchemeChanged.disconnect(theme._on_scheme_changed)
    assert theme.colours() is theme.DARK
    theme.choose("system")
    assert theme.colours() is theme.LIGHT
