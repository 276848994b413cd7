"""The shared controls and the plot, given values by hand."""

import math

import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from engine.display import Chart, Grid, Marker, Series, Step
from gui import theme
from gui.widgets.choices import Check, Combo, Segmented
from gui.widgets.containers import RowList
from gui.widgets.fields import TextArea, TextField, WholeField
from gui.widgets.inks import mixed
from gui.widgets.slider_field import SliderField
from tests.gui.notepad import NotepadTab

BARS = Series(
    "a<b", "bars", (1, 2, 3), (0.5, 0.3, 0.2), shaded=(0, 0.3, 0.2), readings=("one", "<two>", "three")
)


@pytest.fixture
def user(open_tabs):
    return open_tabs(NotepadTab)


def add(user, control):
    """Put it on the tab. Returns the list that collects its edits."""
    user.tab.inputs.addWidget(control)
    control.edited.connect((edits := []).append)
    return edits


def show(user, chart):
    user.results.plot.show_value(chart)
    user.wait()
    return user.results.plot


def colour_at(plot, x, y):
    return plot.canvas.grab().toImage().pixelColor(plot.point_at(x, y) * plot.devicePixelRatio())


@pytest.mark.parametrize(
    ("make", "value"),
    [
        (lambda: TextField("c"), "text"),
        (lambda: TextArea("c"), "two\nlines"),
        (lambda: WholeField("c", 0, 10), 5_000),
        (lambda: SliderField("c"), "1/6"),
        (lambda: Segmented("c", ["a", "b"]), "b"),
        (lambda: Combo("c", {"a": "First", "b": "Second"}), "b"),
        (lambda: Check("c"), True),
    ],
)
def test_showing_a_value_is_not_an_edit(user, make, value):
    edits = add(user, control := make())
    control.show_value(value)
    assert (control.value(), edits) == (value, [])


def test_the_wheel_changes_only_the_control_in_focus(user):
    slider_field = SliderField("p")
    controls = [WholeField("n"), Combo("c", ["a", "b"]), slider_field]
    edits = [add(user, control) for control in controls]
    controls[1].show_value("b")

    def roll(widget):
        keys, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(
            QPointF(), QPointF(), QPoint(), QPoint(0, 120), Qt.MouseButton.NoButton, keys, phase, False
        )
        QApplication.sendEvent(widget, event)

    for widget, seen in zip([*controls[:2], slider_field.slider], edits, strict=True):
        user.reach("Formula").setFocus()
        roll(user.reach(widget))
        assert not seen
        widget.setFocus()
        roll(widget)
        assert seen


def test_a_slider_follows_its_text_and_keeps_to_percentages(user):
    edits = add(user, field := SliderField("p"))
    user.type("p", "1/4")
    assert field.slider.value() / field.slider.maximum() == 0.25
    user.type("p", "35%")
    user.slide(field, 1)
    assert edits[-1] == field.value() == "100%"


def test_the_echo_of_an_edit_does_not_disturb_typing(user):
    add(user, field := TextField("c"))
    field.edited.connect(lambda text: field.show_value(text.strip()))
    user.type("c", "1, 2")
    assert field.value() == "1, 2"


def test_a_row_list_keeps_the_row_being_typed_in(user):
    user.tab.inputs.addWidget(rows := RowList(lambda index: TextField(f"row {index}")))
    rows.show_value(["a", "b"])
    user.type("row 0", "typed")
    rows.show_value(["typed", "b", "c"])
    assert user.find("row 0").hasFocus()
    rows.show_value(["typed"])
    assert user.find("row 0").hasFocus()
    assert not user.find_all("row 1")


def test_the_driver_refuses_what_a_person_could_not_use(user):
    field = user.find("Formula")
    field.setEnabled(False)
    with pytest.raises(AssertionError, match="disabled"):
        user.type(field, "1")
    field.hide()
    with pytest.raises(AssertionError, match="cannot be seen"):
        user.click(field)


def test_bars_in_the_answer_are_solid_and_the_rest_pale(user):
    plot = show(user, Chart("x", "y", (BARS,), whole_x=True))
    assert colour_at(plot, 1, 0.13) == mixed(theme.series_colour(0), theme.LIGHT.card, 0.35)
    assert colour_at(plot, 2, 0.13) == theme.series_colour(0)
    assert colour_at(plot, 3, 0.27).name() == theme.LIGHT.card


def test_a_lone_spike_among_thousands_of_bars_is_drawn(user):
    heights = tuple(1.0 if x == 777 else 0.001 for x in range(2_000))
    plot = show(user, Chart("x", "y", (Series("", "bars", tuple(range(2_000)), heights),)))
    assert theme.series_colour(0) in [colour_at(plot, 777 + off, 0.55) for off in range(-6, 7)]


def test_flat_tails_make_way_for_the_curve_and_the_axis_says_so(user):
    heights = tuple(0.1 if 500 <= x < 510 else 1e-30 for x in range(1_000))
    plot = show(user, Chart("x", "y", (Series("", "bars", tuple(range(1_000)), heights),)))
    assert plot.view_box.viewRange()[0] == pytest.approx([499.5, 509.5], abs=1)
    assert "far tails" in plot.canvas.getAxis("bottom").label.toPlainText()
    user.click("Log scale")
    assert plot.view_box.viewRange()[0][1] > 999


def test_the_table_scrolls_to_the_rows_of_the_answer(user):
    table = user.results.table
    table.show_value(Grid(("x",), tuple((str(x),) for x in range(500)), marked=(300,)))
    assert table.view.rowAt(0) <= 300 <= table.view.rowAt(table.view.viewport().height() - 1)


def test_a_table_keeps_its_place_until_it_is_another_kind_of_table(user):
    table, rows = user.results.table, tuple((str(x),) for x in range(500))
    table.show_value(Grid(("x",), rows, marked=(300,)))
    table.show_value(Grid(("x",), rows[:-1]))
    assert table.view.rowAt(0) > 250
    table.show_value(Grid(("y",), rows))
    assert table.view.rowAt(0) == 0


def test_the_log_scale_reaches_chances_too_small_for_a_float(user):
    plot = show(
        user, Chart("x", "y", (Series("", "bars", (1, 2), (0.5, 0.0), log_y=(math.log10(0.5), -400)),))
    )
    user.click("Log scale")
    (bars,) = plot.items
    assert list(bars.opts["y1"]) == [math.log10(0.5), -400]
    assert plot.view_box.viewRange()[1][0] < -400
    user.click("Lines")
    assert not any(isinstance(item, pg.BarGraphItem) for item in plot.items)


def test_whole_outcomes_get_whole_ticks_and_chances_get_percentages(user):
    plot = show(user, Chart("x", "y", (BARS,), whole_x=True))
    bottom, left = (plot.canvas.getAxis(side) for side in ("bottom", "left"))
    assert bottom.tickValues(0.5, 3.5, 900) == [(1, [1, 2, 3])]
    assert left.tickStrings([0, 0.025], 1, 0.005) == ["0%", "2.5%"]


def test_names_on_the_plot_are_not_read_as_html(user):
    plot = show(user, Chart("P(X<Y)", "y", (BARS, Series("<b>", "bars", (1,), (1,), colour=1))))
    assert plot.canvas.getAxis("bottom").label.toPlainText().strip() == "P(X<Y)"
    assert [entry.name.text() for entry in plot.legend.rows] == ["a<b", "<b>"]
    assert user.hover(2.1) == "<two>"
    assert plot.reading.textFormat() == Qt.TextFormat.PlainText


def test_a_marker_survives_redraws_in_the_middle_of_a_drag(user):
    def chart(at):
        curve = Series("", "curve", (0, 10 + at), (0, 1))
        return Chart("x", "y", (curve,), markers=(Marker(at, "{bound}", "bound", step=0.5),))

    plot, seen = show(user, chart(1)), []

    def on_dragged(field, text):
        seen.append(text)
        plot.show_value(chart(float(text)))

    plot.markers.dragged.connect(on_dragged)
    user.drag_marker("bound", 7)
    assert seen == ["2.5", "4", "5.5", "7"]
    assert plot.view_box.viewRange()[0][1] > 17


def test_working_is_typeset_only_once_it_can_be_seen_and_only_once(user):
    working, lane = user.results.working, user.window.runner.typesetting
    steps = (Step("Half", r"\frac{1}{2}", "=1/2"),)
    working.show_value(steps)
    assert not lane.is_busy
    assert user.working().splitlines() == ["Half", r"\frac{1}{2}", "=1/2"]
    picture = working.step_views.rows[0].formula.grab().toImage()
    assert len({picture.pixel(x, y) for x in range(20) for y in range(picture.height())}) > 2
    user.qtbot.waitUntil(lambda: not lane.is_busy)
    working.show_value(())
    working.show_value(steps)
    assert not lane.is_busy


def test_the_plot_follows_a_change_to_dark(user, qapp):
    plot = show(user, Chart("x", "y", (BARS,)))
    theme.apply(qapp, theme.DARK)
    try:
        user.wait()
        assert colour_at(plot, 3, 0.27).name() == theme.DARK.card
        assert colour_at(plot, 2, 0.13).name() == theme.DARK.series[0]
    finally:
        theme.apply(qapp, theme.LIGHT)
