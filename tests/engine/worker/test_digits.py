from decimal import ROUND_HALF_UP, Context
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core import formatting
from engine.core.formatting import Digits
from engine.core.numbers import Ball
from engine.core.spans import Span
from engine.core.table import Table
from engine.display import Answer, Figure
from engine.questions import showing
from engine.questions.simulation import showing as simulated
from engine.worker.digits import with_digits

COUNTS = st.sampled_from([3, 4, 6, 8, 10, 12, 15])


def significant(text):
    return len(text.strip("≈ %").partition("e")[0].replace(".", "").lstrip("0"))


@given(st.fractions(F(1, 10**6), F(99, 100)), COUNTS)
def test_a_percentage_has_the_chosen_digits(chance, count):
    with formatting.using(Digits(count)):
        text = formatting.percent(chance)
    expected = Context(count, ROUND_HALF_UP).divide(100 * chance.numerator, chance.denominator)
    assert (F(text[:-1]), significant(text)) == (F(expected), count)


@given(st.integers(1, 60), COUNTS)
def test_no_choice_makes_an_uncertain_thing_certain(power, count):
    tiny = F(1, 10**power)
    with formatting.using(Digits(count)):
        low, high = formatting.percent(tiny), formatting.percent(1 - tiny)
    assert F(low[:-1]) == 100 * tiny
    assert high == "> 99.9999999%" or F(high[:-1]) == 100 * (1 - tiny)


@given(st.fractions(F(1, 1000), F(9, 10)), st.integers(6, 14))
def test_a_ball_shows_only_digits_that_hold_for_all_of_it(low, places):
    high = low * (1 + F(1, 10**places))
    with formatting.using(Digits(15)):
        text = formatting.percent(Ball.between(low, high))[:-1]
    last_place = F(1, 10 ** len(text.partition(".")[2]))
    assert significant(text) >= places - 2
    assert all(abs(F(text) - 100 * end) < last_place for end in (low, high))


@pytest.mark.parametrize(("count", "expected"), [(3, "≈ 33.3%"), (12, "≈ 33.33%")])
def test_a_choice_only_shortens_a_simulated_chance(count, expected):
    with formatting.using(Digits(count)):
        assert simulated.chance_figure("", 1000, 3000).text == expected


def test_a_row_shows_no_digit_that_unlisted_results_could_change():
    table = Table({1: 10**9, 2: 2 * 10**9, Span(None, None): 1})
    with formatting.using(Digits(15)):
        assert showing.rows_grid([("", table)], "").rows[0][1] == "33.333333%"


def test_outcomes_keep_their_digits():
    with formatting.using(Digits(3)):
        assert formatting.plain(Ball.between(F(1, 7), F(1, 7))) == "0.142857"


@pytest.mark.parametrize(
    ("accuracy", "count", "expected"),
    [
        ("Exact", None, "14.29%"),
        ("Exact", 8, "14.285714%"),
        ("Numerical: by search", 8, "14.29%"),
        ("Cut off", 8, "14.29%"),
        ("Numerical: by search", 3, "14.3%"),
    ],
)
def test_an_answer_without_bounds_gains_no_digits(accuracy, count, expected):
    def work(checked):
        return checked(Answer((Figure("", formatting.percent(F(1, 7))),), accuracy))

    assert with_digits(count, work).figures[0].text == expected
    assert formatting.percent(F(1, 7)) == "14.29%"
