import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.forms.events import Clause, read_event, write_event
from engine.forms.faces import Face
from engine.forms.named_numbers import named_numbers, with_number
from engine.forms.roll_edits import rewritten
from engine.forms.roll_reading import read_roll
from engine.forms.rolls import Explode, Keep, Reroll, Roll, Term, Trigger, with_die, write_roll

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
small = st.integers(-3, 12)
triggers = st.builds(Trigger, st.sampled_from(["==", "<", "<=", ">", ">="]), small)
faces = st.lists(st.builds(Face, small, st.sampled_from(["1", "2", "30%", "1/3"])), min_size=1, max_size=6)


@st.composite
def terms(draw):
    success = draw(st.none() | triggers)
    return Term(
        draw(st.integers(0, 9)),
        draw(st.integers(1, 100) | st.just("fate") | faces.map(tuple)),
        draw(
            st.none()
            | st.builds(Reroll, st.just("rr"), triggers, st.none())
            | st.builds(Reroll, st.just("ro"), triggers, st.none() | st.integers(1, 3))
        ),
        draw(st.none() | st.builds(Explode, st.sampled_from(["!", "!!", "!p", "!o"]), st.none() | triggers)),
        draw(st.none() | small),
        draw(st.none() | small),
        draw(st.none() | st.builds(Keep, st.sampled_from(["kh", "kl", "dh", "dl"]), st.integers(0, 4))),
        success,
        draw(st.none() | triggers) if success else None,
        draw(st.booleans()),
    )


@seeded
@given(st.builds(Roll, st.lists(terms(), min_size=1, max_size=3).map(tuple), small))
def test_any_setting_of_the_controls_is_read_back(roll):
    assert read_roll(write_roll(roll)) == roll


@pytest.mark.parametrize(
    "text",
    [
        "2d6 + 3", "5d10ro<8upto2cs>=8", "count(5d{1..5: 2, 6: 5} == 6)", 'count(3 coins == "H")', "coin",
        'symbols(2d{"S S", "A", "say ""#1"""}, "S")', "4dF - d4 - 1", "10d10!cs>=8df1", "-d6",
    ],
)  # fmt: skip
def test_text_is_written_as_it_was_read(text):
    assert write_roll(read_roll(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "3",
        "2d6 +",
        "2d6 # sword",
        "4d6kh3ro1",
        "(n)d6",
        "2d6 * 2",
        "x = d6",
        "d6\nd8",
        "d{1..500}",
        "d{0.5, 1}",
    ],
)
def test_controls_do_not_claim_text_they_would_change(text):
    assert read_roll(text) is None


def test_choosing_coins_drops_what_needs_numbers():
    term = Term(3, 6, keep=Keep("kh", 2), success=Trigger(">=", 5))
    assert write_roll(Roll((with_die(term, "coin"),))) == 'count(3 coins == "H")'


clauses = st.builds(
    Clause,
    st.sampled_from(["total", "die", "highest", "lowest", "count", "alike"]),
    st.sampled_from(["==", "!=", ">=", "<=", ">", "<", "between", "even", "odd", "multiple"]),
    st.integers(1, 9),
    small,
    st.integers(1, 4),
    small | st.just("H"),
    st.booleans(),
    st.sampled_from(["and", "or"]),
)


@seeded
@given(st.lists(clauses, min_size=1, max_size=4), st.lists(clauses, max_size=2))
def test_any_event_is_read_back(subject, condition):
    text = " given ".join(write_event(tuple(part)) for part in (subject, condition) if part)
    assert write_event(read_event(text)) == text


@pytest.mark.parametrize(
    "text",
    ["(roll > 2 or roll < 1) and roll != 5", "not (roll > 2 and roll < 5)", "d6 == 1", "roll > 3 # high"],
)
def test_event_controls_do_not_claim_text_they_would_change(text):
    assert read_event(text) is None


@pytest.mark.parametrize(
    ("typed", "reach", "moved"),
    [
        ("15", (0, 30), "4"),
        ("-3", (-20, 20), "4"),
        ("0.35", (0, 100), "0.04"),
        ("35%", (0, 100), "4%"),
        ("1/6", (0, 6), "4/6"),
    ],
)
def test_a_slider_keeps_the_form_of_its_number_and_the_rest_of_the_text(typed, reach, moved):
    text = "# n = 1\nn = {}  # mine\nx = d6\nx + n"
    (number,) = named_numbers(text.format(typed))
    assert number.reach == reach
    assert with_number(text.format(typed), "n", 4) == text.format(moved)


@pytest.mark.parametrize(
    ("typed", "meant", "written"),
    [
        ("d{1,1,2,3}", "3d{1,1,2,3}", "3d{1,1,2,3}"),
        ("2d6 + 1 + 2", "3d6 + 3", "3d6 + 1 + 2"),
        ("2d6 + 1 + 2", "2d6 + 5", "2d6 + 5"),
        ("1+2D20kh-1d4", "3d20kh1 - d4 + 1", "1+3D20kh-1d4"),
        ("1d8+2", "d8 - 3", "1d8-3"),
        ("2d{1,2,3}+1", "2d{1..3}kh1 + 1", "2d{1,2,3}kh1+1"),
        ("count(5d6>=5)", "5d8cs>=5", "count(5d8>=5)"),
        ("1d4+1d6+1d8", "d4 + d8", "1d4+1d8"),
        ("1d4+2", "d4 + d6 + 2", "1d4 + d6+2"),
        ("(2d6 + 1)", "3d6 + 1", "3d6 + 1"),
    ],
)
def test_what_a_control_did_not_change_stays_as_typed(typed, meant, written):
    assert rewritten(typed, read_roll(meant)) == written
