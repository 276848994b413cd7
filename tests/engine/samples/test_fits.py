import math
from fractions import Fraction
from statistics import NormalDist

import numpy as np
import pytest
from numpy.random import default_rng
from scipy import stats

from engine import evaluate
from engine.core.errors import InputError
from engine.core.family_forms import FORMS
from engine.core.numbers import to_float, with_enough_precision
from engine.families.catalog import FAMILIES
from engine.samples.fit_recipes import RECIPES
from engine.samples.fits import NoFitError, fit, ranking
from engine.samples.normality import anderson_darling
from tests.engine.families.textbook import DENSITIES, mp
from tests.engine.samples.asking import ask, sample_of

SHARES = [0.12, 0.2, 0.31, 0.33, 0.4, 0.47, 0.52, 0.7, 0.85, 0.93]
DATA = {
    "student_t": [-6, -1, -0.4, 0.1, 0.3, 0.8, 1.2, 4],
    "f": [0.2, 0.4, 0.5, 0.8, 1, 1.3, 2, 3.5, 9],
    "binomial": [2, 3, 3, 4, 4, 4, 5, 5, 6, 7],
    "bernoulli": [0, 0, 1],
}


def exact_log_likelihood(family, parameters, numbers):
    """By the laws of the formula language, which share nothing with the fits."""
    try:
        law = FAMILIES[family].make(*(Fraction(f"{value:.14g}") for value in parameters))
        heights = [
            with_enough_precision(lambda x=x: to_float(law.density(Fraction(str(x))))) for x in numbers
        ]
    except InputError:
        return -math.inf
    return sum(map(math.log, heights)) if all(heights) else -math.inf


@pytest.mark.parametrize("family", RECIPES)
def test_no_nearby_parameters_are_likelier(family):
    form = FORMS[family]
    numbers = DATA.get(family, SHARES if form.continuous else [1, 1, 1, 2, 2, 3, 5, 8, 13])
    found = fit(sample_of(numbers), family)
    best = exact_log_likelihood(family, found.parameters, numbers)
    assert found.aic == pytest.approx(2 * len(form.parameters) - 2 * best, abs=1e-9)
    for at, parameter in enumerate(form.parameters):
        for sign in (-1, 1):
            moved = list(found.parameters)
            moved[at] += sign * (1 if parameter.domain in ("whole", "count") else 1e-4 * moved[at])
            assert exact_log_likelihood(family, moved, numbers) <= best + 1e-12


def test_a_typed_parameter_is_held_and_costs_no_aic():
    found = fit(sample_of([1, 2, 6]), "normal", (0, None))
    assert found.parameters == pytest.approx((0, math.sqrt(41 / 3)), rel=1e-6)
    assert found.fitted == 1
    assert fit(sample_of([1, 2, 6]), "binomial", (10, None)).parameters == (10, 0.3)


def test_a_large_sample_is_fitted_as_if_every_value_were_searched():
    numbers = default_rng(1).gamma(2.5, 4, 30_000)
    shape, _, scale = stats.gamma.fit(numbers, floc=0)
    assert fit(sample_of(numbers), "gamma").parameters == pytest.approx((shape, scale), rel=1e-4)


def test_the_true_family_wins_and_masses_never_meet_densities():
    assert (
        ranking(sample_of(default_rng(2).lognormal(1, 0.6, 800)), continuous=True)[0][0].form.name
        == "lognormal"
    )
    counts = sample_of(default_rng(3).negative_binomial(2, 0.2, 800))
    assert ranking(counts, continuous=False)[0][0].form.name == "negative_binomial"
    for continuous in (True, False):
        assert {each.form.continuous for each in ranking(counts, continuous=continuous)[0]} == {continuous}
    assert ranking(counts, continuous=True)[1]["Lognormal"] == "it needs values above 0"


@pytest.mark.parametrize(
    ("numbers", "family"),
    [
        ([4, 5, 5, 6], "negative_binomial"),
        ([0, 1, 9], "binomial"),
        ([1, 1, 1, 2], "cauchy"),
        ([-0.1, 0, 0.1], "student_t"),
    ],
)
def test_a_likelihood_with_no_top_is_no_fit(numbers, family):
    with pytest.raises(NoFitError):
        fit(sample_of(numbers), family)


@pytest.mark.parametrize("family", FORMS)
def test_every_family_can_be_the_q_q_plots_axis(family):
    form = FORMS[family]
    law = FAMILIES[family].make(
        *(Fraction(p.removesuffix("%")) / (100 if "%" in p else 1) for p in form.defaults)
    )
    line = ask([3, 1, 2, 5, 4, 6], "q-q", family, *form.defaults).chart.series[1]
    ends = [with_enough_precision(lambda p=p: to_float(law.quantile(Fraction(p, 7)))) for p in (1, 6)]
    assert line.y == pytest.approx(ends)


def test_the_band_of_the_least_value_has_its_closed_form():
    band, _, points = ask([1, 2, 4, 8], "q-q", "formula", formula="uniform(0, 10)").chart.series
    assert (band.floor[0], band.y[0]) == pytest.approx([10 * (1 - share**0.25) for share in (0.975, 0.025)])
    assert points.x == pytest.approx((2, 4, 6, 8))


def test_anderson_darling_follows_its_definition_and_its_table():
    numbers = sorted(default_rng(4).exponential(1, 25))
    normal = NormalDist.from_samples(numbers)
    shares = [normal.cdf(x) for x in numbers]
    terms = ((2 * i + 1) * math.log(shares[i] * (1 - shares[-1 - i])) for i in range(25))
    assert anderson_darling(sample_of(numbers))[0] == pytest.approx(-25 - sum(terms) / 25)
    ps = [anderson_darling(sample_of(default_rng(seed).normal(size=20)))[1] for seed in range(200)]
    assert stats.kstest(ps, "uniform").pvalue > 0.01


def test_the_words_never_call_data_normal():
    assert ask(SHARES, "q-q").figures[2].claim == "No evidence against a normal population"
    assert ask([2**k for k in range(12)], "q-q").figures[2].claim == "Evidence against a normal population"


@pytest.mark.parametrize("analysis", ["histogram", "chance", "q-q", "fits", "test"])
@pytest.mark.parametrize(
    "numbers",
    [[5], [0, 0, 0], ["1e-290", "1e290", 3], [f"1{'0' * 20}.{k}" for k in range(40)], [*SHARES * 4, 10**9]],
)
def test_awkward_data_is_answered_or_refused_with_a_reason(numbers, analysis):
    for family in ("normal", "weibull", "poisson"):
        try:
            assert ask(numbers, analysis, family).chart.series
        except InputError as error:
            assert error.field in ("family", "ranked", "test")


@pytest.mark.parametrize(
    ("family", "parameters", "cause", "field"),
    [
        ("normal", ("", "1e-400"), "a size from", "parameter 1"),
        ("binomial", ("2.5",), "whole number", "parameter 0"),
        ("binomial", ("3",), "impossible under it", "family"),
        ("pity", ("1%",), "Type each", "parameter 1"),
    ],
)
def test_a_bad_parameter_names_its_field(family, parameters, cause, field):
    with pytest.raises(InputError, match=cause) as raised:
        ask([1, 2, 4], "q-q", family, *parameters)
    assert raised.value.field == field


@pytest.mark.parametrize(
    ("family", "numbers"),
    [
        ("gamma", np.round(default_rng(1).normal(10**8, 1, 30), 2)),
        ("beta", np.round(default_rng(1).normal(0.5, 1e-8, 30), 11)),
        ("poisson", default_rng(1).poisson(10**13, 30)),
        ("negative_binomial", np.round(default_rng(1).normal(10**13, 10**7, 30)).astype(int)),
        ("binomial", default_rng(1).binomial(200_000, 0.9, 30)),
    ],
)
def test_a_likelihood_keeps_its_digits_when_values_are_large_beside_their_spread(family, numbers):
    found = fit(sample_of(numbers), family)
    # With shapes this large each family is as good as a normal, and no better.
    normal = stats.norm.logpdf(numbers, numbers.mean(), numbers.std()).sum()
    with mp.workdps(50):
        parameters = list(map(mp.mpf, found.parameters))
        heights = (DENSITIES[family](mp.mpf(float(x)), *parameters) for x in numbers)
        assert found.log_likelihood == pytest.approx(float(sum(map(mp.log, heights))), abs=1e-4)
    assert found.log_likelihood == pytest.approx(normal, abs=3)


@pytest.mark.parametrize("family", ["gamma", "lognormal", "weibull"])
def test_the_formula_and_curve_of_a_narrow_fit_are_that_fit(family):
    found = fit(sample_of(np.round(default_rng(1).normal(10**8, 1, 30), 2)), family)
    formula, xs = found.model.formula, np.linspace(10**8 - 1, 10**8 + 1, 201)
    chance = float(evaluate(f"P(10^8 - 1 < {formula} < 10^8 + 1)")[0].value)
    assert 0.5 < chance < 0.9
    assert np.trapezoid(found.model.density(xs), xs) == pytest.approx(chance, abs=1e-3)


def test_a_fitted_mean_on_a_tie_is_rounded_as_the_summary_rounds_it():
    for digit in range(10):
        shown = ask(["49", f"51.00{digit}1"], "histogram")
        assert shown.chart.series[1].name.startswith(f"normal({shown.figures[0].text},")


def test_the_working_of_a_normal_q_q_plot_has_both_tests():
    numbers = [2, 3, 5, 7, 11, 13, 17, 19, 23, 59]
    shapiro, anderson = ask(numbers, "q-q").working[-2:]
    assert shapiro.latex.endswith(f"{stats.shapiro(numbers).statistic:.4g}")
    assert shapiro.text.endswith(f"{stats.shapiro(numbers).pvalue:.3g}.")
    chances = stats.norm.cdf(stats.zscore(numbers, ddof=1))
    terms = [(2 * i + 1) * math.log(chances[i] * (1 - chances[9 - i])) for i in range(10)]
    assert anderson.latex.endswith(f"{-10 - sum(terms) / 10:.4g}")
