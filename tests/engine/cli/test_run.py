"""`oddsmith-cli run`."""

import json
import math
from fractions import Fraction
from math import comb
from typing import get_args, get_type_hints

import pytest
from msgspec.structs import replace

from engine.cli.running import output_of
from engine.cli.sheets.figures import result_of
from engine.core.errors import InputError
from engine.display import Figure
from engine.workbook import Workbook, file
from engine.workbook.gambling import GamblingSheet
from engine.workbook.loot import ItemGroup, LootInputs, SetInputs
from engine.worker.jobs import CommandLine
from tests.engine.cli.test_command_line import refusal, results
from tests.engine.workbook.schema import FORMATS

SAMPLE = FORMATS / "1.odds"


@pytest.fixture
def run(tmp_path):
    """The results of one tab, by name."""

    def results_of(**sheets):
        (path := tmp_path / "mine.odds").write_text(json.dumps({"oddsmith": 1, "workbook": sheets}))
        return by_name(path, *sheets)

    return results_of


def by_name(path, tab):
    printed = json.loads(output_of(CommandLine((b"run", bytes(path), b"--json", f"--tab={tab}".encode()))))
    found = {result.pop("name"): result for result in printed["results"]}
    assert len(found) == len(printed["results"])
    return found


def test_a_new_workbook_gives_each_tab_exactly(tmp_path):
    file.save(Workbook(), path := tmp_path / "new.odds")
    found = {result.pop("name"): result for result in results("run", str(path))}
    few_sixes = sum(Fraction(comb(10, k) * 5 ** (10 - k), 6**10) for k in (1, 2, 3))
    for name, value in {
        "dice/P(Greatsword ≥ 10)": Fraction(21, 36),
        'deck/P("Key card" >= 1)': 1 - Fraction(comb(56, 7), comb(60, 7)),
        "distributions/P(1 ≤ X ≤ 3)": few_sixes,
        "gambling/win": Fraction(1, 6),
    }.items():
        assert found[name] == {"kind": "chance", "accuracy": "exact", "value": str(value)}
    assert found["dice/Greataxe"]["rows"] == [[str(face + 3), "1/12"] for face in range(1, 13)]
    assert found["gambling/expected net"]["value"] == "-1"


def test_the_first_format_still_means_what_it_did():
    assert by_name(SAMPLE, "dice")["dice/P(B)"]["value"] == str(Fraction(1 + 3 + 6, 64))
    lose = Fraction(19, 37)
    # Of three rounds, the first two are lost, or the first is won and the others lost.
    headline = next(iter(by_name(SAMPLE, "gambling").values()))
    assert headline["value"] == str(lose**2 + (1 - lose) * lose**2)


@pytest.mark.parametrize("tab", Workbook.__struct_fields__)
def test_every_view_gives_results_in_the_documented_form(tab, tmp_path):
    workbook = file.load(SAMPLE)
    sheet = getattr(workbook, tab)
    for view in get_args(get_type_hints(type(sheet))["view"]):
        file.save(replace(workbook, **{tab: replace(sheet, view=view)}), path := tmp_path / "view.odds")
        found = by_name(path, tab)
        assert found, view
        for name, result in found.items():
            assert name.startswith(f"{tab}/")
            if result["kind"] in ("chance", "number"):
                Fraction(result["value"])
                assert result["accuracy"] != "exact" or not set(".e") & set(result["value"]), name


def test_a_number_too_long_for_the_window_is_given_in_full(run):
    found = run(distributions={"view": "formula", "formula": "tiny: 1 / 7^6000\nnormal(3, 1)\nd2"})
    assert len(found["distributions/tiny"]["value"]) == len("1/") + math.ceil(6000 * math.log10(7))
    assert found["distributions/Mean of normal(3, 1)"]["value"] == "3"
    assert found["distributions/d2"]["rows"] == [["1", "1/2"], ["2", "1/2"]]


def test_whole_numbers_and_long_fractions_are_exact(run):
    once = run(dice={"view": "repeat", "repeat": {"kind": "once", "once_chance": "1%"}})
    assert once["dice/Mean tries until a success"] == {"kind": "number", "accuracy": "exact", "value": "100"}
    streak = {"kind": "streak", "streak": "20", "streak_chance": "7/10", "streak_tries": "30"}
    found = run(dice={"view": "repeat", "repeat": streak})
    (mean,) = (result for name, result in found.items() if name.startswith("dice/Mean"))
    assert (mean["accuracy"], mean["value"]) == (
        "exact",
        str(sum(Fraction(10, 7) ** k for k in range(1, 21))),
    )


def test_the_mean_wait_for_a_set_is_exact(tmp_path):
    loot = LootInputs("set", collection=SetInputs((ItemGroup("Figure", 12, "1/12"),)))
    file.save(Workbook(gambling=GamblingSheet("loot", loot=loot)), path := tmp_path / "set.odds")
    mean = by_name(path, "gambling")["gambling/mean pulls"]
    assert (mean["accuracy"], mean["value"]) == ("exact", str(sum(Fraction(12, k) for k in range(1, 13))))


def test_a_rounded_chance_keeps_its_digits(run):
    explore = {"family": "normal", "parameters": ["0", "1"], "region": "left", "bounds": ["1", "2"]}
    headline = next(iter(run(distributions={"explore": explore}).values()))
    assert headline["accuracy"] == "rounded"
    assert float(headline["value"]) == pytest.approx(math.erfc(-(0.5**0.5)) / 2, abs=1e-15)


def test_results_that_share_a_label_get_names_of_their_own(run):
    found = run(dice={"rolls": {"cards": [{"text": "d2"}, {"text": "d2"}], "value": "2"}})
    assert list(found) == ["dice/P(d2 ≥ 2)", "dice/P(d2 ≥ 2) (2)", "dice/d2", "dice/d2 (2)"]


@pytest.mark.parametrize(
    ("figure", "view", "value", "accuracy"),
    [
        (Figure("a", "33.33%", ("1/3",)), "Exact", Fraction(1, 3), "exact"),
        (Figure("a", "0.04", ("1/3",)), "Exact", "0.04", "numerical"),
        (Figure("a", "1,234.5"), "Exact", "1234.5", "numerical"),
        (Figure("a", "12.345678901234567%"), "Exact", "0.12345678901234567", "rounded"),
        (Figure("a", "50%", chance="1/2"), "Cut off: a chance of 0.1", Fraction(1, 2), "cut off"),
        (Figure("a", "> 99.9%", chance="≈ 1 - 1e-400"), "Rounded", "0." + "9" * 40, "rounded"),
        (Figure("a", "100", exact="100"), "Numerical: in floats", 100, "numerical"),
        (Figure("a", "1 in 40,169.75"), "Exact", "1 in 40,169.75", "rounded"),
        (Figure("a", "14 copies"), "Exact", "14 copies", "exact"),
        (Figure("a", "5.964"), "The chances are exact. The balls are simulated", "5.964", "simulated"),
    ],
)
def test_a_figure_claims_no_more_than_it_shows(figure, view, value, accuracy):
    result = result_of(figure, view)
    assert (result.value, result.accuracy) == (value, accuracy)


def test_a_bad_tab_is_named_and_can_be_left_out(tmp_path):
    (path := tmp_path / "bad.odds").write_text('{"oddsmith": 1, "workbook": {"deck": {"hand": "61"}}}')
    assert refusal("run", str(path)).startswith("oddsmith-cli: The deck tab, in its deck view: ")
    assert by_name(path, "gambling")["gambling/house edge"]["value"] == "1/3"
    with pytest.raises(InputError, match="no file called"):
        by_name(tmp_path / "gone.odds", "dice")
