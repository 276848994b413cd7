"""Explore's families, own distributions, plots and comparisons, through their controls."""

import math
from fractions import Fraction
from itertools import product
from statistics import NormalDist

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.workbook.explore import MOST_OVERLAYS, MOST_TABLE_ROWS, OwnTable
from gui.tabs.distributions.tab import DistributionsTab
from gui.widgets.labels import Hint
from tests.gui.test_distributions import binomial, precise
from tests.gui.test_simulate import percentages, simulate


@pytest.fixture
def user(open_tabs):
    return open_tabs(DistributionsTab)


def test_a_family_comes_with_its_group_convention_conditions_and_working(user):
    families = user.find("Family")
    assert not families.model().item(families.findText("CONTINUOUS")).isEnabled()
    assert "independent trials" in user.find("When it applies").text()
    user.choose("Family", "Weibull")
    user.type("Shape, k", "2")
    assert user.find("Convention").text() == "weibull(shape, scale)"
    assert precise(user.headline()) == pytest.approx(math.exp(-0.25) - math.exp(-2.25))
    assert "=WEIBULL.DIST(15, 2, 10, TRUE) - WEIBULL.DIST(5, 2, 10, TRUE)" in user.working()


def test_a_table_says_when_it_does_not_sum_to_one(user):
    user.choose("Family", "Table of values")
    assert user.headline()[1] == "7/10"
    user.click("+ Add value")
    user.type(user.find("Value", 4), "3")
    user.type(user.find("Its probability", 4), "1/4")
    assert user.errors()[0].startswith("The probabilities sum to 1.25, not 1: that is 0.25 too much.")
    user.click("Scale to sum to 1")
    assert user.headline()[1] == str(Fraction(95, 125))
    assert "divided by that sum" in user.results.notes.text()
    user.click(user.find("Remove value", 1))
    assert user.headline()[1] == str(Fraction(65, 95))


def test_an_own_density(user):
    user.choose("Family", "Density from a formula")
    user.paste("Height at x", "x")
    user.type("Highest x", "2")
    assert user.headline()[1] == str((Fraction(8, 10) ** 2 - Fraction(1, 4)) / 4)
    user.paste("Lowest x", "-1")
    assert "cannot be negative" in user.errors()[0]


def test_any_roll_with_a_dragged_bound(user):
    user.choose("Family", "Dice or any formula")
    user.paste("Roll or formula", "2d10")
    user.drag_marker("first bound", 7)
    ways = sum(7 <= a + b <= 15 for a, b in product(range(1, 11), repeat=2))
    assert user.headline()[1] == str(Fraction(ways, 100))
    user.paste("Roll or formula", "2d")
    assert len(user.errors()) == 1 and not user.banner()


def test_a_normal_from_two_tail_chances_keeps_its_parameters(user):
    user.choose("Family", "Normal")
    user.click("Set from two tail chances")
    for name, text in (
        ("Low value", "5.2"),
        ("High value", "5.3"),
        ("Chance above", "0.3"),
        ("Chance below", "0.1"),
    ):
        user.paste(name, text)
    low, high = NormalDist().inv_cdf(0.1), NormalDist().inv_cdf(0.7)
    sd = 0.1 / (high - low)
    assert float(user.figures()["SD"][0]) == pytest.approx(sd, rel=1e-5)
    assert user.verdicts()[0].startswith(f"μ ≈ {5.2 - low * sd:.6g} and σ ≈ {sd:.6g}")
    assert precise(user.headline()) == pytest.approx(1 - 0.1 - 0.3)
    user.paste("First bound", "5.25")
    user.paste("High value", "5.4")
    assert (user.find("First bound").text(), user.find("Second bound").text()) == ("5.25", "5.3")
    user.paste("High value", "5.3")
    user.wait()
    user.click("Set from two tail chances")
    assert float(user.find("Mean, μ").text()) == pytest.approx(5.2 - low * sd)


def test_differences_and_sample_means_of_normals(user):
    user.choose("Family", "Sum, difference or mean of normals")
    user.choose("Combination", "A − B")
    assert precise(user.headline()) == pytest.approx(NormalDist(30, 17).cdf(50) - NormalDist(30, 17).cdf(10))
    user.paste("Mean of B", "90")
    user.paste("SD of B", "20")
    user.choose("Region", "Right")
    user.paste("First bound", "0")
    assert precise(user.headline()) == pytest.approx(NormalDist().cdf(10 / 25))
    user.choose("Combination", "Sample mean")
    for name, text in (("Mean of A", "1"), ("SD of A", "6"), ("Sample size", "9")):
        user.paste(name, text)
    assert precise(user.headline()) == pytest.approx(NormalDist().cdf(1 / 2))


def test_cumulative_and_tail_plots(user):
    for plot, counts in (("Cumulative", range(3)), ("Tail", range(2, 11)), ("Mass", [2])):
        user.choose("Plot kind", plot)
        assert str(binomial(10, Fraction(1, 6), counts)) in user.hover(2)


def test_a_bound_is_dragged_along_a_logarithmic_axis(user):
    user.choose("Family", "Lognormal")
    user.paste("SD of ln X, σ", "5")
    user.drag_marker("second bound", 3)
    bound = float(user.find("Second bound").text())
    assert 700 < bound < 1400
    logs = NormalDist(0, 5)
    assert precise(user.headline()) == pytest.approx(logs.cdf(math.log(bound)) - logs.cdf(math.log(0.5)))


def test_overlays_are_kept_edited_and_removed(user):
    user.click("Keep on plot")
    user.paste("Chance, p", "1/2")
    assert user.figures()["binomial(10, 1/6)"] == (f"{float(binomial(10, Fraction(1, 6), [1, 2, 3])):.2%}",)
    user.click("Keep on plot")
    user.paste(user.find("Overlay", 1), "normal(2, 1)")
    assert user.figures()["normal(2, 1)"] == ("68.27%",)
    user.click(user.find("Remove overlay", 0))
    assert [series.name for series in user.answer().chart.series] == ["binomial(10, 0.5)", "normal(2, 1)"]


def test_approximations_with_their_errors(user):
    normal, exact = NormalDist(10 / 6, math.sqrt(50) / 6), float(binomial(10, Fraction(1, 6), [1, 2, 3]))
    user.click("Normal approximation")
    assert user.figures()["Normal, corrected"][0] == f"{normal.cdf(3.5) - normal.cdf(0.5):.2%}"
    assert "5 or more" in user.results.notes.text()
    user.click("Continuity correction")
    assert user.figures()["Normal, uncorrected"][0] == f"{normal.cdf(3) - normal.cdf(1):.2%}"
    user.click("Poisson approximation")
    poisson = sum(math.exp(-5 / 3) * (5 / 3) ** k / math.factorial(k) for k in (1, 2, 3))
    assert user.figures()["Poisson"][:2] == (f"{poisson:.2%}", f"error −{100 * (exact - poisson):.2f} points")


def test_the_z_table_marks_its_cell_and_a_click_moves_the_bound(user):
    user.choose("Family", "Normal")
    user.choose("Plot kind", "z-table")
    user.answer()
    view = user.reach("Heat map")
    row, column = view.map.chosen
    assert (view.map.rows[row], view.map.cells[row][column].text) == ("−1.0", "0.1587")
    spot = view.cell_box(view.map.rows.index("1.9"), 6).center().toPoint()
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=spot)
    assert user.find("Second bound").text() == "129.4"
    assert precise(user.headline()) == pytest.approx(NormalDist().cdf(1.96) - NormalDist().cdf(-1))


def test_the_whole_z_table_fits_across_a_small_window(user):
    user.window.resize(1280, 700)
    user.choose("Family", "Normal")
    user.choose("Plot kind", "z-table")
    assert len(user.table().headers) == 11
    view = user.results.table.view
    assert view.horizontalHeader().length() <= view.viewport().width()


def test_a_far_tail_is_worked_with_areas_to_the_right(user):
    user.choose("Family", "Normal")
    user.choose("Region", "Right")
    user.paste("First bound", "200")
    tail = math.erfc(100 / 15 / math.sqrt(2)) / 2
    assert r"\approx 6.66667" in user.working()
    assert rf"{tail * 1e11:.6g} \times 10^{{-11}} \approx" in user.working()


def test_a_probability_names_its_side_and_a_rejected_one_claims_nothing(user):
    user.choose("Family", "Exponential")
    user.choose("Region", "Right")
    user.paste("Probability", "10%")
    assert float(user.figures()["Bound with 10% above"][0]) == pytest.approx(2 * math.log(10), rel=1e-5)
    assert user.find("About the probability").text() == "The bound came from this."
    user.paste("Probability", "95")
    assert "Did you mean 95%?" in user.errors()[0]
    assert "came from" not in user.find("About the probability").text()


def test_simulate_in_explore_and_in_the_formula_view(user):
    user.choose("Family", "Exponential")
    user.go_to("Simulate")
    user.wait()
    rows = simulate(user, 5_000)
    assert not user.errors()
    row = rows["P(1 ≤ X ≤ 3)"]
    assert percentages(row["Simulated"]) == [pytest.approx(math.exp(-0.5) - math.exp(-1.5), abs=0.03)]
    assert user.results.plot.chart.series[0].observed
    user.choose("View", "Formula")
    user.paste("Formula text", "=BINOM.DIST(1, 3, 0.5, FALSE)")
    user.wait()
    rows = simulate(user, 5_000)
    assert not user.errors()
    (row,) = rows.values()
    assert row["Seen"].endswith("of 5,000")
    assert percentages(row["Simulated"]) == [pytest.approx(3 / 8, abs=0.03)]


def test_a_new_spreadsheet_function_is_completed(user):
    user.choose("View", "Formula")
    user.type("Formula text", "=EXPON.D")
    user.press("Tab")
    user.type("Formula text", "2, 1, 1)", replace=False)
    assert precise(user.headline()) == pytest.approx(1 - math.exp(-2))


def test_a_probability_is_not_left_standing_beside_a_mistake(user):
    user.type("Trials, n", "100")
    user.type("Chance, p", "0,25")
    user.choose("Region", "Right")
    user.type("First bound", "31")
    chance = sum(math.comb(100, k) * 3 ** (100 - k) for k in range(31, 101)) / 4**100
    user.answer()
    assert user.find("Probability").text() == f"{chance:.2%}"
    user.type("Trials, n", "many")
    assert user.errors()
    assert user.find("Probability").text() == ""


def test_overlays_and_table_rows_stop_at_their_limits_and_say_so(user):
    for _ in range(MOST_OVERLAYS):
        user.answer()
        user.click("Keep on plot")
    user.answer()
    assert not user.find("Keep on plot").isEnabled()
    rows = tuple((str(value), "1") for value in range(MOST_TABLE_ROWS - 1))
    explore = replace(user.tab.sheet.explore.with_family("table"), table=OwnTable(rows, rescaled=True))
    user.tab.edit("Fill the table", replace(user.tab.sheet, explore=explore))
    user.click("+ Add value")
    assert not user.find("+ Add value").isEnabled()
    assert user.headline()[1] == f"3/{MOST_TABLE_ROWS - 1}"
    hints = " ".join(hint.text() for hint in user.tab.findChildren(Hint) if hint.isVisible())
    assert "keeps up to 5" in hints
    assert "up to 200 values" in hints
