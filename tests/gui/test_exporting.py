from functools import partial
from typing import get_args, get_type_hints

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from gui import theme
from gui.export import poster, report, shown
from gui.tabs.dice.tab import DiceTab
from gui.tabs.distributions.tab import DistributionsTab
from tests.gui.dialogs import Choice, through_dialogs
from tests.gui.exports import csv_rows, export, notice, pdf_image, pdf_pages, svg_image, where
from tests.gui.menus import from_menu_bar

BLUE, ORANGE = theme.LIGHT.series[:2]


@pytest.fixture
def user(open_tabs):
    return open_tabs(DiceTab)


@pytest.fixture
def use_theme(qapp):
    yield lambda colours: (theme.apply(qapp, colours), QApplication.processEvents())
    if theme.colours() != theme.LIGHT:
        theme.apply(qapp, theme.LIGHT)


def bar_heights(image):
    """Of the solid bars of the first series, from the left."""
    heights = where(image, BLUE)[image.height() // 7 :].sum(axis=0)
    edges = np.flatnonzero(np.diff(np.concatenate([[0], heights > 0, [0]]).astype(int))).reshape(-1, 2)
    bars = [(start, end) for start, end in edges if end - start > 5]
    return [int(heights[start:end].max()) for start, end in bars]


def test_pictures_are_light_sharp_and_true_to_the_chances_in_either_theme(user, use_theme, tmp_path):
    use_theme(theme.DARK)
    for name in ("plot.png", "plot.svg"):
        export(user, tmp_path / name)
        assert notice(user) == f"Saved {name}"
    png, svg = QImage(str(tmp_path / "plot.png")), svg_image(tmp_path / "plot.svg")
    assert png.size() == svg.size() * 2
    for image in (png, svg):
        assert where(image, "white").mean() > 0.6
        assert where(image, "black").sum() == where(image, theme.DARK.series[0]).sum() == 0
        # 2d6 + 3 makes 11 to 15 in 5, 4, 3, 2 and 1 ways.
        heights = bar_heights(image)[-5:]
        assert [5 * height / heights[0] for height in heights] == pytest.approx([5, 4, 3, 2, 1], abs=0.05)
    swatches = [where(image, ORANGE)[: image.height() // 7].sum() for image in (png, svg)]
    assert swatches[0] > 3.5 * swatches[1] > 0


def test_the_report_has_inputs_answer_plot_working_and_table(user, tmp_path):
    export(user, path := tmp_path / "report.pdf")
    text = " ".join(pdf_pages(path))
    for wanted in ("Dice: Rolls", "58.33% 7/12", "Exact.", "Greatsword 2d6 + 3", "Target at least 10"):
        assert wanted in text
    assert "10 16.67% 1/6 8.333% 1/12" in text
    steps = user.answer().working
    assert any(step.latex for step in steps)
    assert all(" ".join(step.text.split()) in text for step in steps)
    assert "frac" not in text
    assert where(pdf_image(path), BLUE).sum() > 5_000


def test_formulas_are_drawn_in_the_report(user, tmp_path):
    on_show, path = shown.on_show(user.tab), tmp_path / "report.pdf"
    square = '<svg width="50" height="50" viewBox="0 0 2 2"><path d="M0 0H2V2H0z" fill="red"/></svg>'
    formulas = {step.latex: square for step in on_show.answer.working if step.latex}
    path.write_bytes(report.as_pdf(on_show, "Test", formulas))
    red = sum(where(pdf_image(path, page + 1), "red").sum() for page in range(len(pdf_pages(path))))
    assert 1_000 < red / len(formulas) <= 2_500, "missing, or thickened by an outline"


def test_csv_holds_every_row_of_a_table_that_the_report_shortens(user, tmp_path):
    user.type(user.find("Roll text", 0), "d2001")
    export(user, tmp_path / "all.csv")
    _headers, *rows = csv_rows(tmp_path / "all.csv")
    assert [int(row[0]) for row in rows] == list(range(1, 2_002))
    assert {row[3] for row in rows} == {"'1/2001"}
    export(user, tmp_path / "long.pdf")
    pages = pdf_pages(tmp_path / "long.pdf")
    assert "Of 2,001 rows, this shows one row in 2." in " ".join(pages)
    assert all("Result Greatsword" in page for page in pages[3:])
    assert "2001 0.04998% 1/2001" in pages[-1]


def test_a_cut_off_answer_says_so_in_each_file(user, tmp_path):
    user.type(user.find("Roll text", 0), "d6! - d6!")
    start = " ".join(user.answer().accuracy.split()[:2])
    assert start != "Exact"
    for name in ("a.csv", "a.svg", "a.pdf"):
        export(user, tmp_path / name)
    assert any(row[0].startswith(start) for row in csv_rows(tmp_path / "a.csv") if row)
    assert start in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert start in pdf_pages(tmp_path / "a.pdf")[0]


def test_the_folder_is_remembered_and_a_failure_is_explained(user, tmp_path):
    export(user, tmp_path / "first.csv")
    said = []
    # Past any file system's limit on a name.
    folder = export(user, tmp_path / f"{'é' * 130}.csv", lambda box: (said.append(box.text()), box.reject()))
    assert folder == str(tmp_path)
    assert "could not be saved" in said[0]
    assert [path.name for path in tmp_path.iterdir()] == ["first.csv"]


def test_an_export_never_takes_the_place_of_a_workbook(user, tmp_path):
    (path := tmp_path / "mine.odds").write_text("my work")
    start = partial(from_menu_bar, user, "File", "Export Table as CSV…")
    assert "is for workbooks" in through_dialogs(user, start, path, Choice.Yes, Choice.Ok)[-1]
    assert path.read_text() == "my work"


def test_a_cancelled_or_out_of_date_export_writes_nothing(user, tmp_path):
    export(user, tmp_path / "report.pdf", lambda waiting: waiting.reject())
    user.type(user.find("Roll text", 0), "2d")
    assert export(user, tmp_path / "report.pdf") is None
    assert "no answer" in notice(user)
    assert not list(tmp_path.iterdir())


def every_view(user):
    for name in user.window.desk.sheet_names:
        tab = user.window.desk.show_tab(name)
        # Video poker takes seconds, and draws nothing that the others do not.
        for view in set(get_args(get_type_hints(type(tab.sheet))["view"])) - {"poker"}:
            tab.edit("Change view", replace(tab.sheet, view=view))
            user.answer()
            yield view


def test_every_view_exports_its_plot_and_report(whole_program, tmp_path):
    svg, pdf = tmp_path / "plot.svg", tmp_path / "report.pdf"
    for view in every_view(whole_program):
        on_show = shown.on_show(whole_program.tab)
        pdf.write_bytes(report.as_pdf(on_show, "Test", {}))
        assert whole_program.headline()[0] in pdf_pages(pdf)[0], view
        if on_show.poster:
            svg.write_bytes(poster.as_svg(on_show.poster))
            theirs, ours = svg_image(svg), poster.as_image(on_show.poster)
            for colour in ("white", BLUE, ORANGE):
                assert where(theirs, colour).mean() == pytest.approx(where(ours, colour).mean(), abs=0.04), (
                    view
                )
            assert where(theirs, "white").mean() < 0.97, view


def test_plot_and_working_follow_the_theme_even_while_hidden(open_tabs, use_theme):
    user = open_tabs(DiceTab, DistributionsTab)
    user.working()
    dice = user.results
    user.go_to("Distributions")
    user.answer()
    use_theme(theme.DARK)
    for tab in ("Distributions", "Dice"):
        user.go_to(tab)
        plot = user.results.plot.canvas.grab().toImage()
        assert where(plot, theme.DARK.card).mean() > 0.4
        assert where(plot, theme.DARK.series[0]).sum() > 1_000
    user.working()
    assert all(theme.DARK.text in row.formula.svg for row in dice.working.step_views.rows if row.step.latex)
    user.choose("View", "Grid")
    user.answer()
    assert where(dice.plot.heat_map.grab().toImage(), theme.DARK.accent).sum() > 100
    use_theme(theme.LIGHT)
    assert where(dice.plot.heat_map.grab().toImage(), theme.LIGHT.accent).sum() > 100
    user.working()
    assert all(theme.LIGHT.text in row.formula.svg for row in dice.working.step_views.rows if row.step.latex)


@pytest.mark.parametrize(("view", "caption"), [("Infer", "0.9% out of 5.85%"), ("Experiments", "500 of 500")])
def test_a_picture_exports_with_its_caption_and_without_its_buttons(open_tabs, tmp_path, view, caption):
    user = open_tabs(DistributionsTab)
    user.choose("View", view)
    export(user, path := tmp_path / "picture.svg")
    assert where(svg_image(path), BLUE).sum() > 3_000
    drawing = path.read_text(encoding="utf-8")
    assert caption in drawing
    assert "Reset" not in drawing
    assert "<image" not in drawing
