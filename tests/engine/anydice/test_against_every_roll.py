"""Each fast path of the interpreter beside one that rolls every die."""

import random
from itertools import product

import pytest

import engine
from engine.anydice import expanding, functions, summaries
from engine.anydice.running import run
from engine.anydice.state import Mark
from tests.engine.anydice.slow import slow_outputs

ORDERS = ("", 'set "position order" to "lowest first"\n')
VALUES = ("3", "-12", "0", "{2,1,2}", "{-1..1}", "d3", "2d{-1,0,0,2}", "-2d2", "d{1,900}", "(d2-1)")


def agree(text):
    assert [dict(result.rows) for result in engine.evaluate(text, "anydice")] == slow_outputs(text), text


@pytest.mark.parametrize("sign", ["+", "-", "*", "/", "&", "|", "=", "!=", "<", "<=", ">", ">="])
def test_every_operator_on_every_kind_of_value(sign):
    agree("\n".join(f"output ({a}) {sign} ({b})" for a, b in product(VALUES, repeat=2)))


def test_rolling_powers_and_prefixes():
    counts = ("0", "1", "-2", "{1,1}", "d2", "d{-2,0,1}", "2d{0,1}")
    agree("\n".join(f"output ({a})d({b}) output #(({a})d({b}))" for a, b in product(counts, VALUES)))
    agree("\n".join(f"output {sign}({value})" for sign, value in product("-!#", VALUES)))
    agree("output d{-2,-1,1,3} ^ d{-2..2} output 2d2 ^ 3 output {1,2} ^ 2 output 0 ^ 0")


@pytest.mark.parametrize("order", ORDERS)
def test_positions(order):
    positions = ("0", "1", "3", "9", "{}", "{1..2}", "{2..3}", "{3..9}", "{1,3}", "{4,2,2,-1}")
    values = ("4d4", "5d{-3,0,0,7}", "d6", "3d{1,5000}", "{5,9,7}", "-4071")
    agree(order + "\n".join(f"output {a} @ ({b})" for a, b in product(positions, values)))


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    "call",
    [
        "absolute A", "A contains B", "count A in B", "explode A", "highest of A and B", "lowest of A and B",
        "maximum of A", "reverse A", "sort A", "highest 2 of A and B", "lowest 2 of A and B and 2d2",
    ],
)  # fmt: skip
def test_built_ins_on_every_kind_of_value(order, call):
    values = product(VALUES, VALUES if "B" in call else "0")
    agree(order + "\n".join(f"A: {a} B: {b} output [{call}]" for a, b in values))


@pytest.mark.parametrize("end", ["highest", "middle", "lowest"])
def test_keeping(end):
    cases = product(("-1", "0", "1", "2", "3", "7", "d3"), ("5d3", "4d{-1,2,2,9}", "2d(2d2)", "{1,2}"))
    agree("\n".join(f"output [{end} {count} of {pool}]" for count, pool in cases))


QUESTIONS = (
    "1@S", "#S@S", "{1..K}@S", "{1,#S}@S", "{2..#S-1}@S", "(S >= K)", "(3 > S)", "(S = 1)", "(S + 0)", "-S",
    "[count {1,3,3} in S]", "[count {K..4} in S]", "[S contains K]", "#S", "(N > K)", "(N = 2)",
    "[N contains 1]", "(T < 2)", "2@T", "K",
)  # fmt: skip
WHOLE = ("N", "#N", "1@N", "N@S", "(S > T)", "(S = {3,2,1})", "(S > 1@T)", "[peek]", "[sort S]", "X@S")


def random_function(rng):
    def asked():
        return rng.choice(QUESTIONS if rng.random() < 0.88 else WHOLE)

    change = rng.choice(["", "", "", "", "S: {S, 2}", "K: K + 1", "C: C + 1", "N: 1"])
    last = rng.choice(["result: S", f"result: {asked()} + d2", "", f"result: {asked()} + C"])
    return f"""{rng.choice(ORDERS)} C: 0
        function: peek {{ result: 2@S }}
        function: f S:s T:s N:n K:n {{
            X: {asked()} + 0
            {change}
            if {asked()} + 0 > 1 {{ result: {asked()} * 10 + {asked()} }}
            {last}
        }}
        loop K over {{1, 2}} {{ output [f {rng.choice(["3d3", "4d{1,2,2,4}"])} 2d2 2d{{0,1}} K] }}
    """.replace("X: X@S", "X: 1@S")


@pytest.mark.parametrize("seed", range(3))
def test_expanding_over_answers_is_expanding_over_rolls(seed, monkeypatch):
    monkeypatch.setattr(functions, "FEW_CASES", 0)
    monkeypatch.setattr("engine.anydice.calling.FEW_CASES", 0)
    monkeypatch.setattr(summaries, "_COST_OF_AN_ANSWER", 0)
    rng = random.Random(seed)
    texts = [random_function(rng) for _ in range(16)]
    for text in texts:
        agree(text)
    assert sum(bool(run(text).outputs[0].marks & Mark.SUMMARISED) for text in texts) > 7


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("most_kept", [0, 20_000])
def test_the_order_of_cases_shows_when_variables_carry_over(order, most_kept, monkeypatch):
    monkeypatch.setattr(expanding, "_MOST_KEPT", most_kept)
    function = "I: 0 function: f A:s B:n C:s { I: I + 1 result: I * 10000 + 1@A * 100 + 2@A * 10 + B - C } "
    agree(order + function + "output [f 3d{1,2,2,5} 2d2 1d3] output I")


@pytest.mark.parametrize(
    "text",
    [
        # A caller's variable, read two calls down and only on some paths.
        "function: g N:n { if N > 1 { Y: 0 } result: Y + N } function: f { result: [g d3] }"
        " loop Y over {1, 5, 1} { output [f] }",
        "function: f N:n { loop I over {2..N} { Y: I } result: Y } loop Y over {7, 8} { output [f d3] }",
        # The same call with more and less depth left, in both orders.
        'set "maximum function depth" to 4 function: f N:n { if N < 1 { result: 1 }'
        " result: 2 * [f N - d2] + 1 } loop N over {1..6, 3, 2} { output [f N] }",
        'set "maximum function depth" to 4 function: f N:n { if N < 1 { result: 1 } result: 1 + [f N - 1] }'
        " output [f 6] output [f 3] output [f 4] output [f 2]",
        # Settings and definitions that change between calls.
        'function: f { result: 1@2d3 + [explode d2] } output [f] set "explode depth" to 4 output [f]'
        ' set "position order" to "lowest first" output [f]',
        "function: g { result: 1 } function: f { result: [g] } X: 3 output [f]"
        " function: g { result: X } output [f] X: 4 output [f]",
        "function: f S:s { result: [count 1 in S] } output [f 4d7]"
        " function: count A in B:s { result: 1@B } output [f 4d7]",
        # Values that are alike but not the same.
        "function: f A { result: #A } output [f 11] output [f {11}] output [f 2d2] output [f 2d2 + 0]",
        "function: f N:n N:n { result: N } output [f d2 1d{5,6}]",
    ],
)
def test_remembered_calls(text):
    agree(text)
