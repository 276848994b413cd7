"""Any text gives an answer or a clear error, on the command line and in the window."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engine.anydice.reporting import calculate
from engine.anydice.tokens import tokens_of
from engine.cli.as_json import as_json
from engine.cli.as_text import as_text
from engine.core import limits
from engine.core.errors import InputError
from engine.forms.highlighting import spans
from engine.notations import read_as
from engine.questions.dice.sheet import answer
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_rolls import RollCard, RollsInputs
from tests.engine.anydice.test_common_programs import PROGRAMS

SIGNS = ("+", "-", "*", "/", "^", "&", "|", "=", "!=", "<", "<=", ">", ">=", "@", "d", "d")
CALLS = (
    "absolute {}", "{} contains {}", "count {} in {}", "explode {}", "highest {} of {}", "lowest {} of {}",
    "middle {} of {}", "highest of {} and {}", "lowest {} of {} and {}", "maximum of {}", "reverse {}",
    "sort {}", "f {} and {}", "f {} and {}", "g {}", "g {}",
)  # fmt: skip
LEAVES = ("0", "1", "2", "3", "-1", "A", "B", "X", "d2", "2d3", "d{}", "{}", "{1..3}", "4d{-1,0,0,2}", "2^70")
SETTINGS = (
    'set "position order" to "lowest first"',
    'set "explode depth" to 1',
    'set "explode depth" to X',
    'set "maximum function depth" to 1',
)
SCRAPS = (
    *SIGNS, *'{}[]():,#!"\\\n', "..", "0", "-1", "99", "9" * 30, "d{}", "{}", "X", "N:s", "output", "named",
    "result:", "if", "else", "loop", "over", "function:", "set", "legacy", '"[X]"', "“", "٣", "²", "\0", "🎲",
)  # fmt: skip


def filled(shapes, *parts):
    return st.builds(str.format, st.sampled_from(shapes), *parts)


def larger(inner):
    return st.one_of(
        filled([f"({{}} {sign} {{}})" for sign in SIGNS], inner, inner),
        filled([f"({sign}{{}})" for sign in "-!#d"], inner),
        filled([f"[{call.replace('{}', '({})')}]" for call in CALLS], inner, inner, inner),
        filled(["{{{}, {}}}", "{{{}..{}}}", "{{{}:{}}}"], inner, inner),
    )


expressions = st.recursive(st.sampled_from(LEAVES), larger, max_leaves=5)
numbers = filled(["[maximum of {}]", "#({})", "[maximum of {}] > 1", "{}"], expressions)


def blocks(simple, last):
    def ended(statements):
        return st.builds(lambda body, end: " ".join([*body, end]), st.lists(statements, max_size=2), last)

    def nested(inner):
        return st.one_of(
            filled(["if {} {{ {} }}", "if {} {{ {} }} else {{ {} }}"], numbers, ended(inner), ended(inner)),
            filled(["loop X over {{{}}} {{ {} }}"], st.sampled_from(LEAVES), ended(inner)),
        )

    return ended(st.recursive(simple, nested, max_leaves=2))


assignments = filled(["A: {}", "B: {}", "X: {}"], expressions)
outputs = filled(["output {}", 'output {} named "[A] [X]"'], expressions)
kinds = st.sampled_from(["", ":n", ":s", ":d"])
bodies = blocks(assignments, filled(["result: {}", "result: {}", ""], expressions))
programs = filled(
    [
        'set "maximum function depth" to 2 A: d3 B: {{2, 1}} X: 2\n'
        "function: f A{} and B{} {{ {} }}\nfunction: g A{} {{ {} }}\n{}"
    ],
    *(kinds, kinds, bodies, kinds, bodies),
    blocks(assignments | outputs | st.sampled_from(SETTINGS), outputs),
)


@st.composite
def mutated(draw):
    words = [token.text for token in tokens_of(draw(st.sampled_from([text for text, _, _ in PROGRAMS])))]
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 2))] = draw(
            st.lists(st.sampled_from(SCRAPS) | st.sampled_from(words or SCRAPS), max_size=2)
        )
    return " ".join(words)


@pytest.fixture(autouse=True, scope="module")
def small_limits():
    """So that an explosive program meets one in a moment."""
    with pytest.MonkeyPatch.context() as patch:
        for name, most in (
            ("ROWS", 2_000),
            ("PAIRS", 20_000),
            ("TABLE_BITS", 10**6),
            ("NUMBER_BITS", 20_000),
        ):
            patch.setattr(limits, name, most)
        yield


def answers_or_explains(text):
    spans(text, "anydice")
    read_as(text, "anydice")
    try:
        report = calculate(text)
    except InputError as error:
        assert len(error.message) > 10
        assert error.place is None or 0 <= error.place[0] <= error.place[1] <= len(text)
        return
    for result in report.results:
        weights = result.table.weights
        assert all(type(outcome) is int for outcome in weights)
        if weights and result.table.is_exact:
            assert min(weights.values()) > 0 and sum(weights.values()) == result.table.total
    assert as_json(report) and as_text(report)
    if any(result.table for result in report.results):
        inputs = RollsInputs(cards=(RollCard("", text, "anydice"),), value_follows_program=True)
        assert answer(DiceSheet(rolls=inputs)).figures


@given(programs)
@example("loop N over {1..30} { output d3 * 2^(100 * N) }")
def test_a_program_made_from_the_grammar(text):
    answers_or_explains(text)


@given(mutated())
def test_a_real_program_with_slips_in_it(text):
    answers_or_explains(text)


@given(st.text() | st.lists(st.sampled_from(SCRAPS)).map("".join).map("output ".__add__))
def test_any_text(text):
    answers_or_explains(text)
