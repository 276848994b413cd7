import csv
import io
from fractions import Fraction

import pytest

from engine.display import Grid
from engine.sharing.spreadsheet import as_csv, as_pasted, cells_as_pasted


def read(data, between=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=between))


def only_cell(text, *, is_name=False):
    return read(as_csv(Grid(("x",), ((text,),), (0,) if is_name else ())))[1][0]


@pytest.mark.parametrize(
    ("shown", "written"),
    [
        ("1,234,567.5", "1234567.5"),
        ("−8.407", "-8.407"),
        ("-2", "-2"),
        ("+7.506", "7.506"),
        ("16.67%", "0.1667"),
        ("−0.5%", "-0.005"),
        ("100%", "1.00"),
        ("0%", "0"),
        ("1.286e-20%", "1.286e-22"),
        ("3.5e40", "3.5e+40"),
        ("1/2", "0.5"),
        ("-3/4", "-0.75"),
        ("21/2 = 10.5", "10.5"),
        ("1/3 ≈ 0.333333", "0.33333333333333333"),
        ("≈ 28.57%", "0.2857"),
    ],
)
def test_a_number_is_written_as_a_bare_decimal(shown, written):
    assert only_cell(shown) == written


@pytest.mark.parametrize("shown", ["1 in 6.192", "> 99.9999999%", "Total", "3 to 18", "6d4kh5 - 2", ""])
def test_other_readings_stay_as_they_are(shown):
    assert read(as_csv(Grid(("x", "y"), ((shown, "1"),))))[1] == [shown, "1"]


def test_a_chance_too_small_for_a_spreadsheet_stays_text_rather_than_turn_into_zero():
    assert only_cell("7.06e-777%") == "'7.06e-777%"


NAMES_THAT_RUN = ["=1+1", "@x", "-2+3", "+x", " =1", "\t=1", "\tx", "＝1", "'quoted"]
NAMES_THAT_CHANGE = ["1/2", "007", "1,000", "50%", "3-4", "March 4", "12:30", "TRUE", "1e5", "$5", "1.10"]


@pytest.mark.parametrize("name", NAMES_THAT_RUN + NAMES_THAT_CHANGE)
def test_a_name_that_a_spreadsheet_would_run_or_change_is_marked_as_text(name):
    assert only_cell(name, is_name=True) == f"'{name}"
    assert read(as_csv(Grid((name,), ())))[0] == [f"'{name}"]


@pytest.mark.parametrize(
    "name", ["<b>", "a|b", "50%_#", 'say "hi"', "a\tb", "a,b", "a\nb", "-2", "Mage 2", "龍"]
)
def test_any_other_name_comes_back_unchanged(name):
    assert only_cell(name, is_name=True) == name


def test_a_formula_cannot_start_after_a_mark_that_some_readers_split_at():
    data = as_csv(Grid(("x",), (("a;=1+1",), ("b,=1+1",)), (0,)))
    assert read(data, ";")[1:] == [["a;=1+1"], ["b,=1+1"]]


def test_fractions_and_approximations_are_also_kept_as_shown():
    grid = Grid(("Result", "Fraction", "Mean"), (("1", "1/6", "≈ 2.5"), ("2", "5/6", "3")))
    headers, *rows = read(as_csv(grid))
    assert headers == ["Result", "Decimal", "Fraction", "Mean", "Mean as shown"]
    assert [row[2:] for row in rows] == [["'1/6", "2.5", "≈ 2.5"], ["'5/6", "3", "'3"]]
    assert float(rows[0][1]) == pytest.approx(float(Fraction(1, 6)), rel=1e-15)


def test_a_decimal_comma_goes_with_semicolons_and_leaves_names_alone():
    grid = Grid(("Card", "Chance"), (("Dr. No", "1,012.5%"),), (0,))
    assert read(as_csv(grid, point=","), ";")[1] == ["Dr. No", "10,125"]
    assert as_pasted(grid, point=",") == "Card\tChance\nDr. No\t10,125"


def test_caption_and_notes_follow_a_blank_row():
    grid = Grid(("x", "y"), (("1",),), caption="One row in 3.")
    assert read(as_csv(grid, ["=x is cut off."])) == [
        ["x", "y"],
        ["1", ""],
        [],
        ["One row in 3."],
        ["'=x is cut off."],
    ]


def test_a_pasted_name_keeps_to_its_cell():
    grid = Grid(("Card", "n"), (("a\tb\nc", "1"), ('"open', "2"), ("\t=1", "3")), (0,))
    rows = list(csv.reader(io.StringIO(as_pasted(grid)), delimiter="\t"))
    assert rows[1:] == [["a b c", "1"], ['"open', "2"], ["'=1", "3"]]


def test_scattered_cells_stay_in_their_columns():
    grid = Grid(("a", "b"), (("1", "2"), ("3", "1/4")))
    assert cells_as_pasted(grid, [(1, 1), (0, 0)]) == "1\t\n\t0.25"


def test_an_approximate_cell_that_is_copied_alone_still_says_so():
    assert cells_as_pasted(Grid(("a", "b"), (("≈ 2.5", "3"),)), [(0, 0)]) == "≈ 2.5"
