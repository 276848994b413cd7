"""Formulas as they come from a spreadsheet, and chances too small to get by subtraction."""

from fractions import Fraction as F

import pytest
from mpmath import exp, gammainc, log, ncdf

from engine import evaluate
from engine.core.errors import InputError, LimitError
from engine.formula.session import calculate


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("=BINOM.DIST(2,3,0.5,TRUE())", F(7, 8)),
        ("=SUM(BINOM.DIST(0;3;0,5;FALSE());BINOM.DIST(1;3;0,5;FALSE()))", F(1, 2)),
        ("=1-POWER(5/6,2)", F(11, 36)),
        ("=LOG(1000)+LOG(8,2)+LOG10(0.01)+LOG(1)", 4),
        ("=SUM(1,2,3)", 6),
        ("=1-BINOM.DIST(1.5,3,0.5,TRUE)", F(1, 2)),
        ("=1-BINOM.DIST(1,3,0.5,FALSE)-BINOM.DIST(0,3,0.5,FALSE)+2", F(5, 2)),
        ("=1-BINOM.DIST(3,3,0.5,TRUE)", 0),
        ("E(1-BINOM.DIST(d2,3,0.5,TRUE))", F(5, 16)),
        ("E(1-poisson(3))", -2),
    ],
)
def test_a_pasted_formula_has_its_exact_value(text, wanted):
    (result,) = evaluate(text)
    assert (result.value, result.accuracy) == (wanted, "exact")


def test_a_log_that_may_mean_ln_says_its_base():
    assert "base 10" in calculate("log(2)").notes[0]
    assert not calculate("=LOG(2) + log(2, 3)").notes


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("=1-POISSON(1000,1,TRUE)", gammainc(1001, 0, 1, regularized=True)),
        ("=1-NORM.S.DIST(200,TRUE)", ncdf(-200)),
        ("=1-NORMSDIST(200)", ncdf(-200)),
        ("=1-EXPON.DIST(9000,1,TRUE)", exp(-9000)),
        ("=1-CHIDIST(1,2002)", gammainc(1001, 0, 0.5, regularized=True)),
    ],
)
def test_one_minus_a_tail_is_the_other_tail(text, wanted):
    found = evaluate(text)[0].value
    assert abs(log(found.numerator) - log(found.denominator) - log(wanted)) < 1e-10
    assert not calculate(text).notes


@pytest.mark.parametrize(
    "text", ["P(weibull(1e20,1)>2)", "weibull(1e20,1)>2", "=1-WEIBULL.DIST(2,1e20,1,TRUE)"]
)
def test_a_chance_too_small_to_write_is_refused_and_not_called_0(text):
    with pytest.raises(LimitError, match="not 0"):
        calculate(text)


def test_a_chance_too_small_to_write_can_be_part_of_another():
    assert float(evaluate("P(1 < weibull(1e20,1) < 2)")[0].value) == pytest.approx(float(exp(-1)))


def test_an_answer_lost_in_rounding_is_refused_and_not_called_0():
    with pytest.raises(LimitError, match="not one digit"):
        calculate("=EXP(10000)+1-EXP(10000)")


def test_a_decimal_comma_that_makes_one_argument_too_many_is_pointed_out():
    with pytest.raises(InputError, match=r"but got 3\. For a decimal, write a point"):
        evaluate("P(binomial(2, 0,25) == 2)")
    with pytest.raises(InputError, match=r"but got 3\.$"):
        evaluate("P(binomial(2, 0, 25) == 2)")
    assert evaluate("P(binomial(2; 0,25) == 2)")[0].value == F(1, 16)
