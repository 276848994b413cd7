"""Totals, headings, brackets and words that stand among the values."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.samples.by_row import read_differences
from engine.samples.layout import find_layout
from engine.samples.regular_rows import regular_column
from engine.workbook.data import DataSet
from tests.engine.samples.asking import read_sample
from tests.engine.samples.test_reading_data import notes, numbers, values

SCORES = "Name,Score\nAnn,1\nBo,2\nCy,4\n"
HEIGHTS = "160\n172\n168\n181\n175\n166\n"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (SCORES + "Total score,7", "1 summary row: “Total score” on line 5"),
        (SCORES + "\nAverage score,2.33", "“Average score” on line 6"),
        (SCORES + "Median of all,2", "“Median of all”"),
        (SCORES + "Std dev (sample),1.53", "“Std dev (sample)”"),
        (SCORES + "Total,7\nMean score,2.3\nMax score,4", "3 summary rows"),
        ("Name;Score\nAnn;1\nBo;2\nCy;4\nMean score;2,33", "“Mean score”"),
        ("Name Score\nAnn 1\nBo 2\nCy 4\nTotal score 7", "“Total score”"),
        ("Score,Name\n1,Ann\n2,Bo\n4,Cy\n7,Total", "“Total”"),
        ("Score\n1\n2\n4\nTotal score\n7\nMean score\n2.3", "under “Total score”"),
    ],
)
def test_a_last_row_that_sums_up_the_others_is_skipped(text, told):
    assert values(text) == [1, 2, 4]
    assert told in notes(text)


def test_a_label_alone_does_not_make_a_summary():
    assert values(SCORES + "Total Recall,8") == [1, 2, 4, 8]
    assert "“Total Recall” on line 5 was read as data" in notes(SCORES + "Total Recall,8")
    assert values(SCORES + "Summer,7") == [1, 2, 4, 7]
    assert values(SCORES + "Max Lee,4") == [1, 2, 4, 4]


def test_a_summary_row_leaves_every_column():
    pairs = DataSet.of("Name,A,B\nAnn,5,1\nBo,9,2\nTotal points,14,")
    assert read_differences(pairs, "A", "B").sample.steps == [4, 7]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (HEIGHTS + "1022", "“1022” on line 7 was read as data, but equals the sum"),
        (HEIGHTS + "170.3", "“170.3” on line 7 was read as data, but equals the mean"),
        ("2024\n" + HEIGHTS, "“2024” on line 1 was read as data, but lies far outside"),
    ],
)
def test_a_doubtful_first_or_last_value_stays_with_a_note(text, told):
    assert values(text) == numbers(text)
    assert told in notes(text)


@pytest.mark.parametrize(
    "text",
    [HEIGHTS + "170", "1 2 3", "0 0 1 0 0 0 1", "1 0 0 0 0 0 0", "3 3 3 3 3 3 3", "2024 2019 2020 2018"],
)
def test_ordinary_ends_get_no_note(text):
    assert not notes(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("array([1.5, 2.5, 3.5])", "1.5 2.5 3.5"),
        ("x = np.array([1,2]);", "1 2"),
        ("array([1., 2.,\n       5., 4.,\n       9., 7.], shape=(6,), dtype=float32)", "1 2 5 4 9 7"),
        ("array([[1, 2],\n       [2, 4],\n       [3, 7]])", "1 2 2 4 3 7"),
        ("[np.float64(1.5), np.float64(2.5)]", "1.5 2.5"),
        ("c(1.5, 2.5)", "1.5 2.5"),
        ("x <- c(1L,NA,\n  2L)", "1 2"),
        (">>> x\narray([1, 2, 3])", "1 2 3"),
        ("Out[7]: array([1, 2, 3])", "1 2 3"),
        ("Heights\n[1, 2, 3]", "1 2 3"),
        ("Loss\n(4)", "-4"),
        ("c(5)", "5"),
        ("[1, 2]", "1 2"),
        ("[1,2]", "1 2"),
        ("[100,200]\n", "100 200"),
        ("[\n  1,\n  2\n]", "1 2"),
        ("[1.5 2.5]", "1.5 2.5"),
        ("(1, 2)", "1 2"),
        ("[1,5; 2,5]", "1.5 2.5"),
        ("(4)", "-4"),
        ("(4)\n5\n(6)", "-4 5 -6"),
    ],
)
def test_a_pasted_list_gives_all_its_numbers(text, expected):
    assert values(text) == numbers(expected)


def test_a_long_list_broken_into_lines_is_read_whole():
    text = "array([" + ",\n".join(f"{at}, {at + 1}" for at in range(0, 20_000, 2)) + "])"
    assert read_sample(text).sample.steps == list(range(20_000))


@pytest.mark.parametrize(
    "above",
    [
        "Name,Height\nAnn,absent",
        "Class 7\nName,Height\nAnn,Left school",
        "Who,Height\nAnn,away\nDi,\nEd,DNF",
    ],
)
def test_a_word_in_place_of_the_first_value_is_no_header(above):
    reading = read_sample(f"{above}\nBo,170")
    assert (reading.name, reading.sample.steps) == ("Height", [170])
    assert "text cell" in " ".join(reading.notes)


@pytest.mark.parametrize("above", ["Teacher,Smith\nFruit,Height", "Survey,March\nName,Height"])
def test_a_header_under_a_title_as_wide_is_still_the_header(above):
    assert read_sample(f"{above}\nBo,170\nCy,180").name == "Height"


@given(st.lists(st.lists(st.text("1é ", max_size=3), min_size=2, max_size=4), min_size=1), st.integers(0, 2))
def test_the_quick_way_to_a_column_agrees_with_the_csv_module(rows, index):
    lines = [",".join(row) for row in rows]
    found = regular_column("\n".join(lines), find_layout("a,b,c\nx,1,2", "auto"), index)
    if {len(row) for row in rows} in ({2}, {3}) and index < len(rows[0]):
        assert found == [row[index].strip() for row in csv.reader(lines)]
    else:
        assert found is None


@pytest.mark.parametrize("mark", [".0", ",00", "."])
def test_row_numbers_are_passed_over_however_they_are_written(mark):
    rows = "".join(f"{row}{mark};{length}\n" for row, length in enumerate((7, 4, 9), 1))
    assert values(f"Trial;Length\n{rows}") == [4, 7, 9]


@pytest.mark.parametrize(
    "text",
    [
        "Länge\n12mm\n13,5mm\n14mm\n",
        "12 mm, 13.5 mm, 14 mm",
        "Nr,Length,Weight\n1,12 mm,7\n2,13.5 mm,3\n3,14 mm,9\n",
        'Länge;Gewicht\r\n"12 mm";7 g\r\n"13,5 mm";3 g\r\n"14 mm";9 g\r\n',
    ],
)
def test_a_unit_after_every_value_is_left_out_with_a_note(text):
    assert values(text) == numbers("12 13.5 14")
    assert "Left out the “mm”" in notes(text)


@pytest.mark.parametrize(
    "text",
    [
        "Decade,Films\n1970s,4\n1980s,7\n1990s,9\n",
        "Length,Price\n5 m,4\n60 cm,7\n2 m,9\n",
        "Time,Price\n1h 30min,4\n2h 10min,7\n1h 5min,9\n",
        "100 m;200 m\n4;21\n7;22\n9;25\n",
    ],
)
def test_mixed_units_and_names_that_look_like_measures_stay_text(text):
    assert values(text) == [4, 7, 9]
    assert "Left out" not in notes(text)
