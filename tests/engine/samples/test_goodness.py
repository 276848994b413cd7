import math
from fractions import Fraction
from itertools import product

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.random import default_rng

from engine.core.errors import InputError
from engine.forms.data import count_rows
from engine.questions.data.sheet import answer
from engine.samples.comparing import model_for
from engine.samples.count_tests import count_test, exact_p, interval
from engine.samples.goodness import goodness
from engine.workbook.data import CountRow, DataInputs, ModelInputs
from tests.engine.samples.asking import ask, sample_of


def ask_counts(*rows):
    return answer(DataInputs(analysis="test", tested="counts", counts=tuple(CountRow(*row) for row in rows)))


def binomial(size, chance, counts):
    return sum(math.comb(size, k) * chance**k * (1 - chance) ** (size - k) for k in counts)


@settings(max_examples=30, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(1, 4)), min_size=3, max_size=4).filter(
        lambda r: r[0][0]
    )
)
def test_the_exact_test_adds_up_every_way_to_share_the_counts(rows):
    seen, size = [count for count, _ in rows], sum(count for count, _ in rows)
    chances = [Fraction(weight, sum(weight for _, weight in rows)) for _, weight in rows]

    def statistic(counts):
        return sum((count - size * p) ** 2 / (size * p) for count, p in zip(counts, chances, strict=True))

    p = sum(
        math.factorial(size)
        * math.prod(p**k / math.factorial(k) for k, p in zip(counts, chances, strict=True))
        for counts in product(range(size + 1), repeat=len(rows))
        if sum(counts) == size and statistic(counts) >= statistic(seen)
    )
    assert exact_p(np.array(seen, float), np.array(chances, float)) == pytest.approx(float(p), rel=1e-9)


def test_five_sixes_in_five_rolls():
    found = ask([6] * 5, "test", "formula", formula="d6").figures
    assert (found[0].label, found[0].text) == ("Exact multinomial test, p", f"{6 / 6**5:.3g}")
    assert found[2].claim == "Evidence against d6"


def test_a_d20_with_few_rolls_is_still_tested_exactly():
    seen = np.bincount(default_rng(1).integers(0, 20, 80), minlength=20).astype(float)
    found = count_test(seen, np.full(20, 0.05))
    drawn = default_rng(2).multinomial(80, [0.05] * 20, 40_000)
    assert found.method == "multinomial"
    assert found.p == pytest.approx(((drawn**2).sum(axis=1) >= (seen**2).sum()).mean(), abs=0.01)


def test_small_classes_are_pooled_and_a_fit_costs_a_degree_of_freedom():
    numbers = [0] * 22 + [1] * 18 + [2] * 10 + [3] * 8 + [5] * 2
    chances = [math.exp(-1.2) * 1.2**k / math.factorial(k) for k in range(3)]
    pairs = zip((22, 18, 10, 10), (*chances, 1 - sum(chances)), strict=True)
    statistic = sum((seen - 60 * p) ** 2 / (60 * p) for seen, p in pairs)
    found = ask(numbers, "test", "poisson")
    assert [row[:2] for row in found.table.rows] == [("0", "22"), ("1", "18"), ("2", "10"), ("≥ 3", "10")]
    assert found.figures[0].also[1] == "df = 2"
    assert float(found.figures[0].text) == pytest.approx(math.exp(-statistic / 2), rel=5e-3)
    assert "pooled" in found.notes[0]


@pytest.mark.parametrize(
    ("numbers", "formula", "is_possible"),
    [
        ([1, 7], "d6", False),
        ([1, 2.5], "poisson(2)", False),
        ([1, 6], "d6!", False),
        ([-1, 2], "exponential(1)", False),
        ([1, 2, 3, 4, 5] * 9 + [601], "d6!", True),
        ([1, 2, 3] * 9 + [500], "poisson(2)", True),
        ([0.1, 0.3] * 9, "d3 / 10", True),
    ],
)
def test_only_an_impossible_value_rules_a_claim_out(numbers, formula, is_possible):
    claim = ask(numbers, "test", "formula", formula=formula).figures[-1].claim
    assert ("rules out" not in claim) == is_possible


def test_kolmogorovs_test_of_one_value():
    found = ask([0.9], "test", "uniform", "0", "1").figures[0]
    assert (found.text, found.also) == ("0.2", ("D = 0.9",))


def test_rounding_is_not_held_against_a_true_curve():
    samples = [sample_of(np.round(default_rng(seed).normal(50, 2, 1_000))) for seed in range(30)]
    ps = [goodness(each, model_for(each, ModelInputs("normal", ("50", "2")))).test.p for each in samples]
    assert sum(p < 0.05 for p in ps) <= 5


def test_rounding_is_not_held_against_a_true_curve_in_a_small_sample():
    samples = [sample_of(np.round(default_rng(seed).normal(10, 1, 14))) for seed in range(60)]
    ps = [goodness(each, model_for(each, ModelInputs("normal", ("10", "1")))).p for each in samples]
    assert sum(p < 0.05 for p in ps) <= 3


def test_kolmogorovs_distance_is_taken_at_the_edges_of_rounded_values():
    shown = ask([7, 7, 8, 9], "test", "uniform", "0", "10")
    assert shown.figures[0].also == ("D = 0.65",)
    assert "rounded to the nearest 1." in shown.notes[-1]


@pytest.mark.parametrize("analysis", ["test", "q-q"])
def test_evidence_that_may_be_only_rounding_says_so(analysis):
    def notes(numbers):
        shown = ask(numbers, analysis)
        assert any(each.claim.startswith("Evidence against") for each in shown.figures)
        return " ".join(shown.notes)

    assert "steps of 1. Such rounding" in notes(np.round(default_rng(1).normal(10, 0.8, 4_000)))
    assert "rounding" not in notes(np.round(default_rng(1).exponential(10, 400), 1))


def test_a_p_value_below_one_does_not_read_as_one():
    rows = [(str(face), str(1_000 + (face == 1))) for face in range(1, 7)]
    assert ask_counts(*rows).figures[0].text == "> 0.999"


def test_a_drop_rate_gets_the_exact_binomial_test():
    rate = Fraction(1, 50)
    chances = [binomial(300, rate, [k]) for k in range(301)]
    p = sum(chance for chance in chances if chance <= chances[1])
    found = ask_counts(("Drop", "1", "2%"), ("None", "299"), ())
    assert float(found.figures[0].text) == pytest.approx(float(p), rel=5e-3)
    assert sum(found.chart.series[0].shaded) == pytest.approx(float(p), abs=2e-4)


def test_the_rarest_named_outcomes_are_pooled_with_each_other():
    rare = [(f"Gem {k}", "3", f"{k + 10}e-6") for k in range(12)]
    rows = ask_counts(*rare[:6], ("Junk", "100,000"), *rare[6:]).table.rows
    assert rows[0][0].startswith("Gem 0 + Gem 1")
    assert sum(int(row[1].replace(",", "")) for row in rows) == 100_036


@pytest.mark.parametrize(
    ("rows", "cause", "field"),
    [
        ([("a", "1")], "two outcomes", "table"),
        ([("a", "1"), ("b", "2.5")], "whole number", "seen 1"),
        ([("a", "1", "2"), ("b", "2")], "from 0 to 1", "claimed 0"),
        ([("a", "1", "20%"), ("b", "2", "30%")], "add up to 50%", "table"),
        ([("a", "0"), ("b", "0")], "Nothing was seen", "table"),
    ],
)
def test_a_bad_table_names_its_field(rows, cause, field):
    with pytest.raises(InputError, match=cause) as raised:
        ask_counts(*rows)
    assert raised.value.field == field


def test_pasted_counts():
    assert count_rows("Item;Seen;Rate\nRare;4;1,5%\nJunk;96\nTotal;100") == (
        CountRow("Rare", "4", "1.5%"),
        CountRow("Junk", "96"),
    )
    assert count_rows("junk\nrare\njunk") == (CountRow("junk", "2"), CountRow("rare", "1"))


def test_an_interval_leaves_its_share_in_each_tail():
    low, high = map(float, interval(3, 20, 0.9))
    assert binomial(20, mpmath.mpf(low), range(3, 21)) == pytest.approx(0.05)
    assert binomial(20, mpmath.mpf(high), range(4)) == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("relation", "count"), [("<", 1), ("<=", 3), ("==", 2), (">=", 4), (">", 2), ("between", 3)]
)
def test_a_bound_on_a_value_counts_as_its_sign_says(relation, count):
    found = ask([0.1, 0.3, 0.3, 0.5, 9], "chance", relation=relation, bound="0.1 + 0.2", upper_bound="1/2")
    assert found.figures[2].text == f"{count} of 5"
    assert sum(found.chart.series[0].shaded) == count
