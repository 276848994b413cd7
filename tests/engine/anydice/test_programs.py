"""The language's rules, its notes and errors, and programs too big to check by rolling."""

import json
from fractions import Fraction as F
from math import comb

import pytest

import engine
from engine.anydice.reporting import calculate
from engine.cli.running import output_of
from engine.core.errors import InputError, LimitError
from engine.forms.highlighting import spans
from engine.notations import is_plainly_anydice, other_notation
from engine.worker.jobs import CommandLine


def rows(text):
    return dict(engine.evaluate(text, "anydice")[-1].rows)


def even(*faces):
    return {face: F(faces.count(face), len(faces)) for face in faces}


@pytest.mark.parametrize(
    ("expression", "faces"),
    [
        ("-2^2", [4]), ("2^3^2", [64]), ("1|1&0", [0]), ("#3d2", [1, 2]), ("-7/2", [-3]), ("7/0", [0]),
        ("1+2*3=7", [1]), ("2@-345", [-4]), ("#0", [1]), ("{1..3:2}=2", [2]), ("{3..1, 4:0, 5}", [5]),
        ("{1 . . 2}", [1, 2]), ("d{0,0,2d2}", [0, 0, 2, 3, 4]), ("{1,2}<{1,2,0}", [1]), ("d-2", [-2, -1]),
        ("#(2d(2d2))", [2]), ("#(d(3d2))", [3]), ("2\\ two \\+\\ and\none \\1", [3]), ("6 − 2 × 2", [2]),
        ("d{}", []), ("{}", []), ("d{}+2", [2]), ("d{}-d2", [-1, -2]), ("d{}|d2", [1, 2]), ("d{}*2", []),
        ("d{}=0", []), ("2d{}", []), ("#d{}", [0]), ("1@d{}", []), ("#(d2d{})", [1]), ("[absolute d{}]", []),
        ("[highest 1 of d{}]", [0]), ("[middle 1 of d{}]", []), ("[maximum of d{}]", [0]),
        ("[reverse {}]", [0]), ("d2<={1,0}", [1, 0]), ("2^70", [2**70]), ('legacy "2d2h1 + 1"', [2, 3, 3, 3]),
        ("{1,1}^-1", [0]), ("-1^{-1,-2}", [-1]), ("#({2}^4)", [2]),
    ],
)  # fmt: skip
def test_an_expression(expression, faces):
    assert rows(f"output {expression}") == even(*faces)


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("N:2X:2outputNdX", [2, 3, 3, 4]),
        ("function: f { result: 1 + [f] } output [f]", [10]),
        ('set "maximum function depth" to 3000 function: f { result: 1 + [f] } output [f]', [3000]),
        ("function: { result: 4 } output []", [4]),
        ("function: if A:n else output { result: A } output [if 1 -2 else output]", [-1]),
        ("function: f N:n { if N > 2 { result: N } } output [f d4]", [3, 4]),
        ("function: f N:n K:n { K: K + 1 result: K } output [f d6 0]", [1]),
        ("if 0 { X: 1 } else if 0 { X: 2 } else { X: 3 } output X", [3]),
        ('legacy "2d2l1"', [1, 1, 1, 2]),
    ],
)
def test_a_program(text, faces):
    assert rows(text) == even(*faces)


def test_names():
    text = 'A: 2d4 B: -3d3 C: {1} E: 0d6 G: d4+1 N: -5 output 1 named "[A] [B] [C] [E] [G] [N] [n]" output 2'
    names = [result.name for result in engine.evaluate(text, "anydice")]
    assert names == ["2d4 -3d3 {?} d{0..0} d{?} -5 [n]", "output 2"]


def test_programs_that_time_out_on_the_site():
    assert rows("output 1@24d[highest 3 of 4d6]")[18] == 1 - (1 - F(21, 1296)) ** 24
    at_least_71 = F(sum(comb(1000, k) * 3**k * 7 ** (1000 - k) for k in range(300, 1001)), 10**1000)
    assert sum(chance for face, chance in rows("output 300@1000d100").items() if face >= 71) == at_least_71
    twenties = F(sum(comb(50, k) * 19 ** (50 - k) for k in range(25, 51)), 20**50)
    assert rows("output [highest 25 of 50d20]")[500] == twenties


def test_a_function_that_only_counts_takes_a_pool_that_could_never_be_listed():
    text = "function: f R:s { if R = 1 { result: -1 } result: R >= 15 } output [f 60d20]"
    assert rows(text)[20] == comb(60, 20) * F(6, 20) ** 20 * F(13, 20) ** 40


def test_fractions_that_double_at_each_step_are_rounded_and_say_so():
    text = "X: 3d1000 > 3 loop I over {1..30} { X: X & X } output X"
    (result,) = engine.evaluate(text, "anydice")
    assert result.accuracy == "numerical"
    assert float(dict(result.rows)[1]) == pytest.approx(0.3417275, abs=1e-6)  # exp(-2^30 / 10^9)
    (note,) = calculate(text).notes
    assert "rounded to 300 decimal places" in note
    assert "conditioned on such a chance cannot be trusted" in note
    assert float(rows("X: d6 loop I over {1..24} { X: 1@2dX } output X")[1]) == 1e-300


def test_rounding_one_output_leaves_the_others_exact():
    text = "X: 3d1000 > 3 loop I over {1..30} { X: X & X } output X output 1@7000d6"
    rounded, other = engine.evaluate(text, "anydice")
    assert (rounded.accuracy, other.accuracy) == ("numerical", "exact")
    assert dict(other.rows)[1] == F(1, 6**7000)


def test_long_fractions_that_do_not_snowball_stay_exact():
    text = "X: [highest 1 of 100000d6] output X output X + d2 > 2 output [100000d6 contains 6]"
    highest, passes, contains = (each.table for each in calculate(text).results)
    ways = 6**100_000
    assert highest.weights[2] * ways == (2**100_000 - 1) * highest.total
    assert passes.weights[0] * 2 * ways == passes.total
    assert contains.weights[0] * ways == 5**100_000 * contains.total
    assert engine.evaluate("output 1@300000d6", "anydice")[0].accuracy == "numerical"


def test_a_number_read_from_a_rounded_die_is_exact():
    text = "X: d6 loop I over {1..24} { X: 1@2dX } N: [maximum of X] output dN"
    assert engine.evaluate(text, "anydice")[0].accuracy == "exact"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('X: [explode d6] output d6 named "a" output X + 1 named "b"', "explode depth of 2 cuts off b:"),
        (
            "function: f { result: 1 + [f] } output 1 output [f] output [f]",
            "of 10 cuts off output 2, output 3:",
        ),
        ("function: f N:n { N: N + 1 result: N } output [f d6]", "assigns to its parameter"),
        ("function: f { result: 1 + [f] } loop X over {[f]} { output X }", "of 10 cuts off output 1:"),
        ("X: [explode d6] loop X over {} { output 1 } output X", "explode depth of 2 cuts off output 1:"),
        ("output d6 <= {2,3}", "by <="),
        ("output d{} + {1..5}", "empty die is combined with a sequence"),
        ("function: f N:n { if N = 1 { result: [f d{}] } result: N } output [f d6]", "the site can lose it"),
        ("output 3^50 > 0", "overflows"),
        ("output d{}", "no results for output 1"),
    ],
)
def test_a_note(text, words):
    (note,) = calculate(text).notes
    assert words in note


def test_no_note_where_nothing_is_cut_or_differs():
    text = "X: [explode d6] function: f N:n { N: N - 1 if N { result: [f N] } result: d6 } output [f 10]"
    assert calculate(text).notes == []
    assert calculate("X: [explode d6] loop X over {1} { output X }").notes == []


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        ("d6+4", "d", "write output d6+4"),
        ("if d6 > 3 { output 1 }", "d6 > 3", "ROLL:n"),
        ("if {1} { output 1 }", "{1}", "sequence"),
        ("loop N over 5 { output N }", "5", "braces"),
        ("loop N over 1..5 { output N }", "..", "braces"),
        ("output 2D6", "D6", "small d"),
        ("output D6", "D6", "small d"),
        ("Output 2d6", "Output", "small letters"),
        ("x: 3", "x", "X:"),
        ("X = 3", "X", "colon"),
        ("A1: 3", "A1", "no digits"),
        ("output d6 == 3", "==", "single ="),
        ("output d6 * 1.5", "1.5", "whole numbers"),
        ("output 4d6kh3", "d6kh3", "[highest 3 of 4d6]"),
        ("output d6!", "d6!", "[explode d6]"),
        ("output d6 % 2", "%", "remainder"),
        ("output 4dF", "F", "Fate"),
        ("// note\noutput 1", "//", "backslashes"),
        ("output 1 \\ note", "\\", "never closed"),
        ('output 1 named "a', '"', "never closed"),
        ("output (1 + 2\noutput 3", "(", "never closed"),
        ("output {1 2}", "2", "comma"),
        ("output highest 1 of 2d6", "highest", "square brackets"),
        ("output [higest 1 of 2d6]", "[higest 1 of 2d6]", "Did you mean [highest ? of ?]"),
        ("BONUS: 1 output BONSU", "BONSU", "Did you mean BONUS"),
        ('output 1 named "a [N]"', "[N]", "no value"),
        ("function: f { output 1 }", "output", "result:"),
        ("function: f { result: 1 X: 2 }", "X", "ends its block"),
        ("function: f { return 1 }", "return", "result:"),
        ("result: 1", "result", "inside a function"),
        ("output d2@3d6", "d2@3d6", "not a die"),
        ("output {1..d6}", "1..d6", "between numbers"),
        ("output 2^-1", "2^-1", "negative power"),
        ('set "explode depth" to 0', 'set "explode depth" to 0', "1 or more"),
        ('set "explosion depth" to 3', 'set "explosion depth" to 3', 'Did you mean "explode depth"'),
        ('legacy "5d10c>7"', '"5d10c>7"', "Rewrite"),
        ('legacy "4d6d1"', '"4d6d1"', "Rewrite"),
        ('legacy "2d6 3"', '"2d6 3"', "Rewrite"),
        (f'legacy "{"d100+" * 40}1/2"', f'"{"d100+" * 40}1/2"', "Rewrite"),
        ("output 2 x d6", "x", "Write *"),
        ("function: roll d N:n { result: N } output [roll d 3]", "[roll d 3]", "take the word d out"),
        ("function: f { if [f] > 3 { result: 1 } } output [f]", "[f] > 3", 'function depth" to 20'),
    ],
)
def test_an_error_marks_its_place_and_helps(text, marked, words):
    with pytest.raises(InputError) as raised:
        calculate(text)
    assert text[slice(*raised.value.place)] == marked
    assert words in raised.value.message


@pytest.mark.parametrize(
    "text",
    [
        "output d1000000000", "output {1..1000000000}", "output {1:1000000000}", "output 9^(9^9)",
        "output {1,10^30}@(10^30)d6",
        "output 1000000d1000", "loop N over {1..3000} { output N }", "output " + "(" * 300 + "1" + ")" * 300,
        "output " + "-" * 100_000 + "1", "X: 2 loop N over {1..99} { X: X * X } output X",
        "function: f S:s { result: S = [reverse S] } output [f 40d20]",
        'set "explode depth" to 1000000 output [explode d6]',
        'set "maximum function depth" to 999999 function: f { result: [f] } output [f]',
    ],
    ids=lambda text: text[:30],
)  # fmt: skip
def test_an_explosive_program_meets_a_limit(text):
    with pytest.raises(LimitError):
        calculate(text)


def printed(*arguments):
    return output_of(CommandLine(tuple(argument.encode() for argument in ("calc", *arguments))))


def test_the_command_line():
    assert printed("output d2", "--json") == printed("output d2", "--json", "--notation", "anydice")
    first, empty = json.loads(printed("output d2 output {}", "--json"))["results"]
    assert (first["rows"], empty["rows"]) == ([["1", "1/2"], ["2", "1/2"]], [])
    assert "no results for output 1" in printed("output {}")
    with pytest.raises(InputError, match="line 2, column 8: The variable X"):
        printed("output 1\noutput X")


def test_only_text_that_is_plainly_anydice_is_recognised():
    for text in ("output 3d6", "X: d6 output X", "\\ a\nb \\output[f", "function: f N:n {", 'set "x" to 1'):
        assert is_plainly_anydice(text), text
        assert other_notation(text, "standard") == "anydice"
    for text in (
        "2d6",
        "X: d6",
        "output damage: d6",
        "output = d6\noutput - 1",
        "/r 2d6 output",
        "function: d{1}",
    ):
        assert not is_plainly_anydice(text), text


def test_colours():
    text = '\\ a\nb \\ function: to N:n { result: 2d6 } output [to 1] named "x'
    assert [(text[start:end], kind) for start, end, kind in spans(text, "anydice")] == [
        ("\\ a", "comment"), ("b \\", "comment"), ("function", "keyword"), ("to", "function"),
        ("n", "modifier"), ("result", "keyword"), ("2", "dice"), ("d", "dice"), ("6", "dice"),
        ("output", "keyword"), ("to", "function"), ("1", "number"), ("named", "keyword"), ('"x', "text"),
    ]  # fmt: skip
