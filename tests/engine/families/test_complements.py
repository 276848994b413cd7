"""What is left of a chance that is nearer to 1 than any number of working digits can show."""

import pytest

from engine.core.formatting import full, percent
from engine.core.results import Accuracy
from engine.formula.session import calculate
from tests.engine.families.textbook import mp

NAMES = "X = normal(0, 1)\np = P(X < 110)\n"
TAIL = mp.ncdf(-110)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("1 - P(normal(0, 1) < 110)", TAIL),
        ("1 - p^3", 3 * TAIL),
        ("1 - p * p", 2 * TAIL),
        ("100 - 100 * p", 100 * TAIL),
        ("(p/3)^2 - 1/9", -2 * TAIL / 9),
        ("1/p - 1", TAIL),
        ("p / (1 - p)", 1 / TAIL),
        ("abs(-p) - 1", -TAIL),
        ("P(X < 110.01) - p", TAIL - mp.ncdf("-110.01")),
        ("1 - P(-110 < X < 110)", 2 * TAIL),
        ("1 - P(X < 110 given X > 1)", TAIL / mp.ncdf(-1)),
        ("1 - P(X + d2 < 112)", (TAIL + mp.ncdf(-111)) / 2),
        ("1 - (1 - P(X > 110))^1000", 1000 * TAIL),
        ("1 - P(poisson(10000) > 0)", mp.exp(-10000)),
        ("EXPON.DIST(10001, 1, TRUE) - EXPON.DIST(10000, 1, TRUE)", mp.exp(-10000) - mp.exp(-10001)),
        ("E(-NORM.S.DIST(110 + d2/1000, TRUE) + 1)", (mp.ncdf("-110.001") + mp.ncdf("-110.002")) / 2),
    ],
)
def test_the_rest_keeps_its_digits(text, wanted):
    report = calculate(NAMES + text)
    assert abs(mp.mpf(full(report.results[0].value)) / wanted - 1) < 1e-15
    assert not any("taken to be equal" in note for note in report.notes)


def test_such_a_chance_is_below_one():
    results = calculate(f"{NAMES}p < 1\np == 1\nfloor(p)\np < P(X < 111)").results
    assert [result.value for result in results] == [1, 0, 0, 1]


def test_where_only_a_bound_is_known_it_is_cut_off_and_not_a_rounded_zero():
    (result,) = calculate("1 - P(poisson(1) + d6 < 2000)").results
    assert result.accuracy is Accuracy.CUT_OFF and 0 < float(result.omitted) < 1e-20
    assert percent(result.value).startswith("< ")
