import math
from statistics import NormalDist

import pytest
from PySide6.QtCore import QMimeData, QPoint, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scipy import stats

from gui.tabs.distributions.tab import DistributionsTab
from tests.engine.samples.spreadsheet_files import write
from tests.gui.dialogs import through_dialogs
from tests.gui.driving import LEFT, PATIENCE


@pytest.fixture
def user(open_tabs):
    user = open_tabs(DistributionsTab)
    user.click("Data")
    return user


def wait_for_the_file(user):
    user.qtbot.waitUntil(lambda: not user.find_all("Opening"), timeout=PATIENCE)


def test_pasted_numbers_get_a_histogram_with_the_bins_asked_for(user):
    user.paste("Numbers", "1, 2, 2, 3, 9, 10, 11, 14")
    user.type("Bins", "2")
    assert user.headline() == ("6.5",)
    assert [row[:2] for row in user.table().rows] == [("1 ≤ x < 7.5", "4"), ("7.5 ≤ x ≤ 14", "4")]
    assert "AVERAGE" in user.working()


def test_the_q_q_plot_lists_sorted_values_with_their_z_scores(user):
    user.type("Numbers", "30 10 20")
    user.click("Q-Q plot")
    assert [(row[1], row[3]) for row in user.table().rows] == [
        ("10", "-0.67449"),
        ("20", "0"),
        ("30", "0.67449"),
    ]
    assert user.figures()["Shapiro-Wilk p"] == ("1", "W = 1")
    assert "NORM.S.INV(1/4)" in user.working()


def test_the_histogram_leads_to_the_normality_check_and_a_t_test_of_its_column(user):
    user.paste("Numbers", "Age,Score\n31,10\n47,14\n22,11\n60,19")
    user.answer()
    user.choose("Column", "Score")
    user.choose("Compare with", "Gamma")
    user.click("Does it look normal?")
    scores = [10, 14, 11, 19]
    assert float(user.headline()[0]) == pytest.approx(stats.shapiro(scores).pvalue, abs=1e-3)
    (band,) = (series for series in user.answer().chart.series if series.kind == "band")
    least = stats.norm(*stats.norm.fit(scores)).ppf(stats.beta(1, 4).ppf([0.025, 0.975]))
    assert (band.floor[0], band.y[0]) == pytest.approx(least)
    user.click("Histogram")
    user.click("t test of the mean")
    # With no claim yet it gives the interval, and the keys go to the claim.
    ends = stats.ttest_1samp(scores, 0).confidence_interval()
    assert [float(end) for end in user.headline()[0].split(" to ")] == pytest.approx(ends, abs=1e-3)
    assert "For a p-value" in user.results.notes.text()
    user.press("9")
    assert user.figures()["Mean of Score"] == ("13.5",)
    assert float(user.headline()[1]) == pytest.approx(stats.ttest_1samp(scores, 9).pvalue)


def test_a_paste_takes_the_place_of_the_example_but_adds_to_other_data(user):
    QApplication.clipboard().setText(" 4 8")
    user.click("Numbers")
    user.reach("Numbers").setFocus()
    user.press("Ctrl+V")
    assert user.figures()["Values"] == ("2",)
    user.press("Ctrl+V")
    assert user.figures()["Values"] == ("4",)


def test_a_column_of_an_opened_file_can_be_chosen(user, tmp_path):
    path = tmp_path / "runs.csv"
    path.write_bytes("Läufer;Zeit;Punkte\r\nA;1,5;10\r\nB;2,5;NA\r\nC;5;40\r\n".encode("cp1252"))
    through_dialogs(user, lambda: user.click("Open file…"), path)
    assert user.headline() == ("3",)
    user.choose("Column", "Punkte")
    assert user.headline() == ("25",)
    assert "Skipped 1 blank or NA cell" in user.results.notes.text()
    # The dialog opens where the last file was.
    (tmp_path / "more.csv").write_text("7\n9\n")
    through_dialogs(user, lambda: user.click("Open file…"), "more.csv")
    assert user.headline() == ("8",)


def test_a_file_that_is_damaged_is_refused_and_the_data_kept(user, tmp_path):
    (tmp_path / "book.xlsx").write_bytes(b"PK\x03\x04")
    before, files = user.headline(), QMimeData()
    files.setUrls([QUrl.fromLocalFile(tmp_path / "book.xlsx")])
    user.find("Numbers").insertFromMimeData(files)
    wait_for_the_file(user)
    assert "damaged" in user.errors()[0]
    assert user.headline() == before


def test_the_choices_for_a_table_share_a_line(user):
    user.paste("Numbers", "Nr;Länge (mm);Gewicht\n1;50,5;4\n2;51,9;9\n3;48,2;7")
    assert user.headline() == ("50.2",)
    tops = {user.find(name).mapTo(user.window, QPoint()).y() for name in ("Column", "Counts", "A comma is")}
    assert len(tops) == 1


def test_a_doubtful_comma_is_asked_about(user):
    user.paste("Numbers", "1,200\n1,400")
    assert "decimal comma or a thousands mark" in user.errors()[0]
    user.choose("A comma is", "Thousands: 1,500")
    assert (user.headline(), user.errors()) == (("1300",), [])


def test_long_data_is_previewed_and_used_in_full(user):
    QApplication.clipboard().setText("\n".join(map(str, range(1, 50_000))))
    user.click("Paste")
    assert user.headline() == ("25000",)
    assert user.find("Preview").item(0, 0).text() == "1"
    assert not user.find_all("Numbers")
    user.click("Clear")
    assert "no numbers" in user.errors()[0]


def test_each_paste_is_its_own_undo_step(user):
    for text in ("1 2", "1 2 3"):
        QApplication.clipboard().setText(text)
        user.reach("Paste").setFocus()
        user.press("Space")
    user.press("Ctrl+Z")
    assert user.figures()["Values"] == ("2",)


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_the_window_opens_a_spreadsheet_whose_sheet_and_column_can_be_picked(open_tabs, tmp_path, suffix):
    user = open_tabs(DistributionsTab)
    sheets = {"May": [["x"], [1], [2], [6]], "June": [["<b>", "Score"], [5, 10], [9, True], [1, 40], [1, 10]]}
    user.window.files.open(path := write(tmp_path / f"book.{suffix}", sheets))
    wait_for_the_file(user)
    path.unlink()
    assert user.headline() == ("3",)
    user.choose("Sheet", "June")
    assert user.headline() == ("4",)
    preview = user.reach("Preview")
    QTest.mouseClick(preview.viewport(), LEFT, pos=preview.visualItemRect(preview.item(0, 1)).center())
    assert user.headline() == ("20",)
    assert "1 true or false cell" in user.results.notes.text()


def test_a_big_file_opens_away_from_the_window_and_can_be_cancelled(user, tmp_path):
    (path := tmp_path / "big.txt").write_text("1.25\n3.75\n" * 110_000)
    before = user.headline()
    user.window.files.open(path)
    assert "big.txt" in user.find("Opening").text()
    user.press("Esc")
    assert (user.find_all("Opening"), user.headline()) == ([], before)
    user.window.files.open(path)
    wait_for_the_file(user)
    assert user.figures()["Values"] == ("220,000",)


def test_a_chance_is_typed_or_dragged_and_has_an_interval(user):
    user.paste("Numbers", "1 2 3 4 5 6 7 8 9 10")
    user.click("Chance")
    user.choose("Relation", ">")
    user.type("Bound", "10")
    user.choose("Confidence", "90%")
    assert user.figures()["90% interval"] == (f"0% to {100 * (1 - 0.05**0.1):.1f}%",)
    user.drag_marker("bound", 7)
    assert user.headline()[1] == "3/10"
    user.choose("Relation", "between")
    user.type("Upper bound", "3")
    assert "below the lower" in user.errors()[0]
    user.type("Upper bound", "8")
    assert user.headline()[1] == "1/5"
    assert "COUNTIFS" in user.working()


def test_the_q_q_plot_takes_other_positions_and_families(user):
    user.paste("Numbers", "1 2 4 9")
    user.click("Q-Q plot")
    user.choose("Positions", "Hazen: (i − 0.5)/n")
    assert float(user.table().rows[0][3]) == pytest.approx(NormalDist().inv_cdf(1 / 8), abs=1e-4)
    user.choose("Compare with", "Exponential")
    assert float(user.table().rows[0][3]) == pytest.approx(-4 * math.log(7 / 8), abs=1e-5)
    user.type("Rate, λ", "-2")
    assert "must be positive" in user.errors()[0]
    user.type("Rate, λ", "2")
    assert float(user.table().rows[0][3]) == pytest.approx(-math.log(7 / 8) / 2, abs=1e-5)


def test_fits_are_ranked_and_lead_to_their_q_q_plot(user):
    user.paste("Numbers", "1 1 1 1 2 2 3 5")
    user.click("Fits")
    assert user.headline() == ("Geometric", "geometric(0.5)")
    assert user.table().rows[0][3] == f"{2 + 32 * math.log(2):.2f}"
    assert "AIC" in user.working()
    user.click("Continuous")
    assert user.headline()[0] == "Pareto"
    user.click("Q-Q plot of Pareto")
    assert "Quantile of pareto" in user.answer().chart.x_label


def test_a_frequency_table_is_tested_against_a_roll(user):
    user.paste("Numbers", "Face,Count\n1,10\n2,20\n3,30")
    user.choose("Counts", "Count")
    user.click("Test")
    user.choose("Compare with", "A roll or formula")
    user.type("Roll or formula", "d3 +")
    assert user.errors()
    user.type("Roll or formula", "d3")
    assert user.headline() == (f"{math.exp(-5):.3g}", "χ² = 10", "df = 2")
    assert user.verdicts()[0].startswith("Evidence against d3")
    assert "CHISQ.DIST.RT(10, 2)" in user.working()


def test_a_table_of_counts_is_typed_and_pasted(user):
    user.click("Test")
    user.click("A table of counts")
    user.click("Drop rate?")
    user.type(user.find("Times seen", 0), "0")
    user.type(user.find("Times seen", 1), "5")
    user.type(user.find("Claimed chance", 0), "1/2")
    assert user.headline() == ("0.0625",)
    assert "BINOM.DIST" in user.working()
    user.click("+ Add outcome")
    user.type(user.find("Outcome", 2), "<b>")
    assert "In row 3" in user.errors()[0]
    user.click(user.find("Remove outcome", 2))
    assert user.headline() == ("0.0625",)
    QApplication.clipboard().setText("a\t10\nb\t20\nc\t30")
    user.click("Paste table")
    assert user.headline()[1] == "χ² = 10"
    user.click("Loaded die?")
    assert user.headline()[1] == f"χ² = {(25 + 1 + 9 + 1 + 36 + 196) / 20}"
