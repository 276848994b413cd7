import datetime
import json
from fractions import Fraction

import openpyxl
import pytest

from engine.cli.running import output_of
from engine.core.cells.spreadsheets import read_sheets
from engine.core.errors import InputError, LimitError
from engine.gambling.table_reading import read_table_file
from engine.samples.pages import pages_of
from engine.samples.reading import read_data_set
from engine.workbook.data import DataSet
from engine.worker.jobs import CommandLine
from tests.engine.samples.spreadsheet_files import write


@pytest.fixture(params=["xlsx", "ods"])
def path(request, tmp_path):
    return tmp_path / f"book.{request.param}"


def read(path, sheets, **how):
    reading = read_data_set(DataSet(pages_of(read_sheets(write(path, sheets))), **how))
    sample = reading.sample
    return [sample.value(rank + 1) for rank in range(len(sample))], " ".join(reading.notes)


def test_dates_booleans_and_errors_are_not_numbers(path):
    cells = [1.5, True, datetime.date(2024, 1, 5), "#DIV/0!", None, 0.1 + 0.2, 4, 5]
    values, notes = read(path, {"Runs": [[], ["Name", "Time"], *(["Ann", cell] for cell in cells)]})
    assert values == [Fraction("0.3"), Fraction("1.5"), 4, 5]
    assert "1 true or false cell: “TRUE” on line 4" in notes
    assert "1 date or time cell: “2024-01-05” on line 5" in notes
    assert "1 error cell: “#DIV/0!” on line 6" in notes
    assert "1 blank or NA cell" in notes


def test_numbers_typed_as_text_follow_their_own_decimal_mark(path):
    values, _ = read(path, {"A": [["Pay"], [1.234], ["2,5"], ["1.500"]]})
    assert values == [Fraction("1.234"), Fraction("2.5"), 1500]


def test_a_table_may_stand_anywhere_with_notes_beside_it(path):
    table = [["Name", '6" nails'], ["Ann", 5, None, "Mean", 6], ["Bob\nJr", 7], ["Cy", 6], ["Total", 18]]
    assert read(path, {"A": [["Survey 2024"], [], *([None, *row] for row in table)]})[0] == [5, 6, 7]


def test_the_sheet_with_the_numbers_is_found_or_chosen(path):
    sheets = {
        "Cover": [["Year", 2024]],
        "Empty": [],
        "May": [["x"], [1], [2], [3]],
        "June": [["y"], [8], [9]],
    }
    values, notes = read(path, sheets)
    assert (values, notes) == ([1, 2, 3], "Read the sheet “May”. Other sheets: Cover, June.")
    assert read(path, sheets, sheet="june")[0] == read(path, sheets, column="y")[0] == [8, 9]
    with pytest.raises(InputError, match="Did you mean June"):
        read(path, sheets, sheet="Jun")


def test_the_command_takes_a_sheet_and_a_column_of_counts(path):
    write(path, {"A": [[1], [2], [3]], "B": [["Face", "n"], [1, 3], [5, 1]]})
    arguments = ("sample", str(path), "--sheet", "B", "--counts", "n", "--json")
    results = json.loads(output_of(CommandLine(tuple(map(str.encode, arguments)))))["results"]
    assert [result["value"] for result in results[:2]] == ["4", "2"]


def test_a_pay_table_may_hold_a_number_as_text(path):
    table = read_table_file(write(path, {"A": [["Prize", "Chance"], ["1.500", 0.25], [0, 0.75]]}))
    assert [(row.payout, row.chance) for row in table.rows] == [("1.5", "0.25"), ("0", "0.75")]


def test_a_cut_off_or_empty_file_says_so(path):
    with pytest.raises(InputError, match="is empty"):
        read(path, {"A": []})
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(InputError, match="damaged"):
        read_sheets(path)


def test_a_stray_cell_in_the_far_corner_is_past_the_limit(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(LimitError, match="cells"):
        read_sheets(tmp_path / "far.xlsx")


def test_text_in_another_code_page_keeps_its_numbers(tmp_path):
    (path := tmp_path / "mac.csv").write_bytes("Garçon\r1\r2".encode("mac_roman"))
    assert read_data_set(DataSet(pages_of(read_sheets(path)))).sample.total == 3
