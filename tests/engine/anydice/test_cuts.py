"""An output that a depth cut says so, however the cut reached it, and no other output does."""

import json

import pytest

import engine
from engine.anydice.reporting import calculate
from engine.core.errors import InputError
from tests.engine.anydice.test_programs import printed

DEEP = "function: f { result: 1 + [f] } C: [maximum of [f]] "


@pytest.mark.parametrize(
    "text",
    [
        "if C > 5 { output 1 named 'cut' }",
        "if C > 50 { output 0 } else { output 1 named 'cut' }",
        "if C > 50 { } else if 1 { if 1 { output 1 named 'cut' } }",
        "if 1 { output 1 } else if C { output 0 }",
        "X: 1 Y: 1 if C > 5 { X: 2 } output X named 'cut' output Y",
        "X: 1 if C > 50 { if 1 { X: 2 } } output dX named 'cut'",
        "X: 1 if C > 50 { X: 2 } X: 3 output X",
        "X: 1 if C > 50 { X: 2 } function: g { result: X } output [g] named 'cut'",
        "X: 1 if C > 50 { X: 2 } if X { Y: 1 } output Y named 'cut'",
        "T: 0 loop N over {1..C} { T: T + 1 } output T named 'cut' output N named 'cut'",
        "T: 0 N: 0 loop N over {11..C} { T: 1 } output T named 'cut' output N named 'cut'",
        "loop N over {9..C} { output d6 named 'cut' }",
        "X: 0 loop N over {1, 2} { if N = 2 { output X named 'cut' } X: C }",
        "loop C over {1} { output C }",
        "function: g { result: 1 } if C > 50 { function: g { result: 2 } } output [g] named 'cut' output d6",
        "if C > 50 { set 'position order' to 'lowest first' } output 1@2d6 named 'cut'",
        "function: g N:n { if C > 5 { result: N } } output [g d6] named 'cut'",
    ],
)
def test_a_cut_reaches_all_that_it_decides_and_nothing_else(text):
    results = engine.evaluate(DEEP + text.replace("'", '"') + " output 1", "anydice")
    assert [each.accuracy for each in results] == [
        "cut off" if each.name == "cut" else "exact" for each in results
    ]


def test_a_cut_that_leaves_an_output_out_says_so():
    (note,) = calculate(DEEP + "if C > 50 { output 1 } output 2").notes
    assert note.startswith("Outputs may be missing") and "maximum function depth of 10" in note
    with pytest.raises(InputError, match="a depth cut off"):
        calculate(DEEP + "if C > 50 { output 1 }")


def test_the_note_gives_the_depth_that_made_the_cut():
    (note,) = calculate('X: [explode d6] set "explode depth" to 9 output X').notes
    assert note.startswith("The explode depth of 2 cuts off output 1")
    (note,) = calculate('loop N over {1..40} { set "explode depth" to N output [explode d2] }').notes
    assert note.startswith("The explode depth of 1 to 40 cuts off") and note.endswith("to 80.")


def test_a_cut_output_keeps_its_fractions_on_the_command_line():
    (result,) = json.loads(printed("output [explode d2]", "--json"))["results"]
    assert (result["accuracy"], result["omitted"]) == ("cut off", "0")
    assert result["rows"] == [["1", "1/2"], ["3", "1/4"], ["5", "1/8"], ["6", "1/8"]]
    text = printed("output [explode d2]")
    assert "(cut off)" in text and " 1/4" in text
