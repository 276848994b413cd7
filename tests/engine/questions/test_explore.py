"""Explore's own distributions, plots, approximations and spreadsheet formulas, against SciPy."""

import math
import re
import warnings
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import special, stats

from engine.core.errors import InputError
from engine.core.family_forms import FORMS
from engine.core.numbers import with_enough_precision
from engine.families.spreadsheet import FUNCTIONS
from engine.forms.completion import complete
from engine.forms.sheet_examples import SHEET_EXAMPLES
from engine.questions.distributions.sheet import answer
from engine.questions.simulation.distributions import play
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.explore import OWN_BOUNDS, ExploreInputs, Normals, OwnDensity, OwnTable, TailChances
from tests.engine.questions.test_distributions import formula, precise, values

TWO_PARAMETERS = {
    "normal": stats.norm,
    "uniform": lambda a, b: stats.uniform(a, b - a),
    "f": stats.f,
    "gamma": lambda shape, scale: stats.gamma(shape, scale=scale),
    "beta": stats.beta,
    "lognormal": lambda mu, sigma: stats.lognorm(sigma, scale=math.exp(mu)),
    "weibull": lambda shape, scale: stats.weibull_min(shape, scale=scale),
    "cauchy": stats.cauchy,
    "logistic": stats.logistic,
    "laplace": stats.laplace,
    "pareto": lambda shape, minimum: stats.pareto(shape, scale=minimum),
}


def sheet(family, *parameters, **changes):
    inputs = ExploreInputs().with_family(family)
    return DistributionsSheet(explore=replace(inputs, parameters=parameters or inputs.parameters, **changes))


def ask(family, *parameters, **changes):
    return with_enough_precision(lambda: answer(sheet(family, *parameters, **changes)))


def tex2mml(latex):
    """The typesetter's own first stage, which leaves any command that it does not know as it is."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        from ziamath import tex

        from engine.worker.typesetting import with_binomials_stacked
    return tex.tex2mml(with_binomials_stacked(latex))


def cells(shown):
    return [step.code for step in shown.working if step.code]


def figures(shown):
    return {figure.label: figure for figure in shown.figures}


def test_tail_chances_are_offered_for_every_continuous_family_of_two_parameters():
    assert {name for name in FORMS if sheet(name).explore.takes_tails} == set(TWO_PARAMETERS)


@pytest.mark.parametrize("family", TWO_PARAMETERS)
def test_a_family_set_from_two_tails_has_them(family):
    low, high = FORMS[family].bounds if family in ("beta", "f") else ("5.2", "5.3")
    shown = ask(family, tails=TailChances("16%", low, "20%", high), bounds=(low, high))
    written = re.match(r"X = \w+\((.*), (.*)\)", shown.fills["formula"])
    law = TWO_PARAMETERS[family](*(float(Fraction(text)) for text in written.groups()))
    assert (law.cdf(float(low)), law.sf(float(high))) == pytest.approx((0.16, 0.2), rel=1e-8)
    assert shown.accuracy.startswith("Numerical") == (family in ("gamma", "beta", "f"))
    assert values(cells(shown)[0]) == [pytest.approx(0.64, rel=1e-8)]


@pytest.mark.parametrize("family", [*FORMS, *OWN_BOUNDS])
def test_every_formula_of_the_working_is_sound_latex(family):
    for changes in (
        {"normal_approximation": family != "cauchy"},
        {"probability": "90%"},
        {"region": "exactly"},
    ):
        for step in ask(family, **changes).working:
            assert not step.latex or "\\" not in tex2mml(step.latex), step.latex


@pytest.mark.parametrize("family", [name for name, form in FORMS.items() if form.continuous])
def test_the_spreadsheet_finds_the_same_bounds(family):
    shown = ask(family, probability="90%")
    bounds = [float(Fraction(shown.fills[f"{which} bound"])) for which in ("first", "second")]
    assert [values(cell)[0] for cell in cells(shown)] == pytest.approx(bounds, rel=1e-5)
    assert values(shown.fills["formula"]) == pytest.approx(bounds, rel=1e-5)


@pytest.mark.parametrize(
    ("family", "parameters", "bounds"),
    [
        ("student_t", ("2.5",), ("-1", "2")),
        ("chi_square", ("7/2",), ("1", "4")),
        ("f", ("2.5", "7.5"), ("0.5", "2")),
        ("negative_binomial", ("7/3", "1/3"), ("2", "9")),
        ("pity", ("0.6%", "74", "6%", "90"), ("20", "85")),
        ("pity", ("1/10", "3", "0", "8"), ("8", "8")),
        ("beta_binomial", ("30", "2", "3"), ("3", "27")),
        ("uniform", ("-4", "-1"), ("-9", "-2")),
        ("pareto", ("3/2", "2"), ("3", "10^3")),
        ("exponential", ("1/3",), ("-1", "2")),
        ("triangular", ("0", "0", "4"), ("1", "9")),
        ("laplace", ("-2", "1/3"), ("-3", "-1")),
    ],
)
def test_spreadsheet_formulas_hold_for_fractions_negatives_and_bounds_past_an_end(family, parameters, bounds):
    found = 0
    for region in ("between", "outside", "exactly"):
        shown = ask(family, *parameters, bounds=bounds, region=region)
        assert all("\\" not in tex2mml(step.latex) for step in shown.working if step.latex)
        for cell in cells(shown):
            found += 1
            assert values(cell) == [pytest.approx(precise(shown.figures[0]), rel=1e-12)]
    assert found >= 2
    if FORMS[family].continuous:
        shown = ask(family, *parameters, region="left", probability="30%")
        assert values(cells(shown)[0]) == [
            pytest.approx(float(Fraction(shown.fills["first bound"])), rel=1e-5)
        ]


def test_a_binomial_coefficient_of_a_fraction_is_plain_latex():
    latex = " ".join(step.latex for step in ask("negative_binomial", "7/3", "1/3").working)
    assert r"\binom{2 + \frac{7}{3} - 1}{2}" in latex and "atop" not in latex


def test_a_long_beta_binomial_sum_is_an_array_formula_that_says_so():
    shown = ask("beta_binomial", "60", "2", "3", bounds=("15", "40"))
    step = next(step for step in shown.working if step.code)
    arrays = {
        "SUMPRODUCT": np.sum, "COMBIN": special.comb, "EXP": np.exp, "GAMMALN": special.gammaln,
        "SEQUENCE": lambda rows, _columns, start: start + np.arange(rows),
    }  # fmt: skip
    law = stats.betabinom(60, 2, 3)
    assert eval(step.code[1:], arrays) == pytest.approx(law.cdf(40) - law.cdf(14))
    assert "does not read it" in step.text


@pytest.mark.parametrize("region", ["left", "right", "between", "outside"])
@pytest.mark.parametrize("closed", [True, False])
def test_a_listed_roll_finds_the_same_bounds_as_the_named_family(region, closed):
    for probability in ("1/2", "10%", "93%"):
        asked = {"region": region, "inclusive": (closed, closed), "probability": probability}
        assert ask("roll", roll="6d2 - 6", **asked).figures == ask("binomial", "6", "1/2", **asked).figures


def test_a_strict_bound_of_a_table_moves_to_its_next_value():
    shown = ask("table", region="left", inclusive=(False, False), probability="75%")
    assert (shown.figures[1].label, shown.figures[1].also[0]) == ("Reached: P(X < 5)", "4/5")


def test_an_endless_roll_is_exact_far_past_its_listed_rows():
    shown = ask("roll", roll="d6!", region="right", bounds=("121", ""))
    assert (shown.figures[0].also[0], shown.accuracy) == (f"1/{6**20}", "Exact")


def test_a_roll_with_its_own_names_writes_a_formula_that_agrees():
    shown = ask("roll", roll="X = d6\nBest: max(X, d6) + X", bounds=("5", "9"))
    wanted = sum(5 <= max(a, b) + a <= 9 for a, b in product(range(1, 7), repeat=2)) / 36
    assert values(shown.fills["formula"]) == [pytest.approx(wanted)] == [precise(shown.figures[0])]


@pytest.mark.parametrize(
    ("combination", "count", "mean", "sd"),
    [("sum", "", 170, 17), ("difference", "", 30, 17), ("mean", "9", 100, 5), ("total", "400", 40_000, 300)],
)
def test_normals_combine(combination, count, mean, sd):
    shown = ask(
        "normals", normals=Normals(combination, count=count), region="left", bounds=(str(mean + 4), "")
    )
    wanted = pytest.approx(stats.norm.cdf(4 / sd))
    assert [precise(shown.figures[0]), *values(shown.fills["formula"]), *values(cells(shown)[0])] == [
        wanted
    ] * 3


@pytest.mark.parametrize(
    ("region", "closed", "pairs"),
    [
        ("between", True, [(7.5, 12.5)]),
        ("between", False, [(8.5, 11.5)]),
        ("outside", True, [(-math.inf, 8.5), (11.5, math.inf)]),
        ("right", False, [(8.5, math.inf)]),
        ("exactly", True, [(7.5, 8.5)]),
    ],
)
def test_the_continuity_correction_follows_each_sign(region, closed, pairs):
    asked = {"region": region, "inclusive": (closed, closed), "bounds": ("8", "12")}
    shown = ask("binomial", "30", "0.35", normal_approximation=True, **asked)
    normal = stats.norm(10.5, math.sqrt(30 * 0.35 * 0.65))
    wanted = sum(normal.cdf(high) - normal.cdf(low) for low, high in pairs)
    figure = figures(shown)["Normal, corrected"]
    error = float(figure.also[0].split()[1].replace("−", "-")) / 100
    assert figure.text == f"{100 * wanted:#.4g}%"
    lines = [series.x[0] for series in shown.chart.series if series.kind == "guide"]
    assert lines == [end for pair in pairs for end in pair if math.isfinite(end)]
    assert error == pytest.approx(wanted - precise(shown.figures[0]), rel=5e-3)


def test_the_correction_of_a_roll_in_steps_of_two_is_one():
    shown = ask("roll", roll="2 * 3d6", region="left", bounds=("18", ""), normal_approximation=True)
    assert figures(shown)["Normal, corrected"].text == f"{stats.norm.cdf(19, 21, math.sqrt(35)):.2%}"


@pytest.mark.parametrize(
    ("family", "parameters", "law"),
    [
        ("poisson", ("4",), stats.poisson(4)),
        ("binomial", ("10^5", "0.3"), stats.binom(10**5, 0.3)),
        ("negative_binomial", ("0.2", "0.005"), stats.nbinom(0.2, 0.005)),
        ("roll", (), stats.randint(1, 21)),
        ("student_t", ("3",), stats.t(3)),
    ],
)
def test_cumulative_and_tail_plots(family, parameters, law):
    below, above = (
        ask(family, *parameters, roll="d20", plot=plot).chart.series[0] for plot in ("cumulative", "tail")
    )
    assert below.y == pytest.approx(law.cdf(below.x), abs=1e-3)
    assert above.y == pytest.approx(law.sf(np.array(above.x) - (above.kind == "bars")), abs=1e-3)


def test_heavy_tails_keep_their_peak_in_view_and_say_what_is_left_out():
    chart = ask("cauchy").chart
    xs = chart.series[0].x
    assert (xs[0], xs[-1]) == pytest.approx((-9, 9))
    assert f"{2 * stats.cauchy.sf(9):.1%} lies off the plot" in chart.x_label


def test_a_pole_is_cut_off_and_named():
    chart = ask("beta", "1/2", "1/2").chart
    assert 2 < max(chart.series[0].y) < 4
    assert "infinite at 0 and 1" in chart.x_label


def test_a_huge_range_is_drawn_in_powers_of_ten_with_areas_that_are_still_chances():
    shown = ask("lognormal", "0", "9", bounds=("1/100", "1000"))
    curve = shown.chart.series[0]
    assert curve.y == pytest.approx(stats.norm.pdf(curve.x, 0, 9 / math.log(10)))
    assert (shown.chart.areas[0].low, shown.chart.areas[0].high) == pytest.approx((-2, 3))


@pytest.mark.parametrize(
    ("z", "row", "column"), [("1.96", "1.9", 6), ("-0.034", "−0.0", 3), ("0.996", "1.0", 0)]
)
def test_the_z_table_marks_the_nearest_cell(z, row, column):
    table = ask("normal", "0", "1", region="left", bounds=(z, ""), plot="z-table").chart.heat_map
    down, across = table.chosen
    assert (table.rows[down], across) == (row, column)
    assert table.cells[down][across].text == f"{stats.norm.cdf(round(float(z), 2)):.4f}"


def test_a_bound_past_the_z_table_marks_no_cell():
    shown = ask("normal", "0", "1", region="left", bounds=("5", ""), plot="z-table")
    assert shown.chart.heat_map.chosen is None
    assert "ends at" in shown.notes[0]


@pytest.mark.parametrize(
    ("family", "changes", "field", "words"),
    [
        ("table", {"table": OwnTable((("1", "0.5"), ("2", "0.7")))}, "table", "sum to 1.2, not 1"),
        ("table", {"table": OwnTable((("1", "0.5"), ("1.0", "0.5")))}, "table value 1", "two rows"),
        ("table", {"table": OwnTable((("1", "2"), ("2", "-1")))}, "table chance 1", "negative"),
        ("table", {"table": OwnTable(())}, "table", "at least one"),
        ("density", {"density": OwnDensity("x - 1", "0", "2")}, "density height", "negative"),
        ("density", {"density": OwnDensity("x", "2", "2")}, "density high", "above its start"),
        ("roll", {"roll": "coin"}, "roll", "gives text"),
        ("normals", {"normals": Normals("mean", count="2.5")}, "normals count", "whole number"),
        ("normal", {"tails": TailChances("60%", "1", "50%", "2")}, "tails above", "less than 100%"),
        ("weibull", {"tails": TailChances("16%", "-1", "20%", "2")}, "tails low", "above 0"),
        ("f", {"tails": TailChances("16%", "5.2", "20%", "5.3")}, "tails high", "No f"),
        ("cauchy", {"normal_approximation": True}, "approximation", "does not exist"),
        ("poisson", {"overlays": ("d6", "poison(3)")}, "overlays 1", "called poison"),
    ],
)
def test_bad_input_names_its_field(family, changes, field, words):
    with pytest.raises(InputError, match=words) as raised:
        ask(family, **changes)
    assert raised.value.field == field


def simulated(asked, trials=2_000):
    exact, game = with_enough_precision(lambda: answer(asked)), play(asked, 1)
    for _ in range(trials):
        game.trial()
    assert game.roll().results
    return exact, game.answer(trials, exact)


def share_seen(figure):
    hits, trials = (int(text.replace(",", "")) for text in figure.also[1].split(" of "))
    return hits / trials


@pytest.mark.parametrize("family", [*FORMS, *OWN_BOUNDS])
def test_simulation_closes_on_every_distribution(family):
    exact, seen = simulated(sheet(family, plot="cumulative"))
    assert seen.figures[0].label == exact.figures[0].label
    assert share_seen(seen.figures[0]) == pytest.approx(precise(exact.figures[0]), abs=0.045)
    series = seen.chart.series[0]
    assert np.nanmax(np.abs(np.array(series.observed) - series.y)) < 0.05


@pytest.mark.parametrize(
    "asked",
    [
        sheet("lognormal", "0", "9"),
        sheet("poisson", "10^5"),
        DistributionsSheet(view="formula", formula="=GAMMA.DIST(9, 3, 2, TRUE)"),
        DistributionsSheet(view="formula", formula="A = normal(1, 2)\nA + normal(3, 1)"),
        DistributionsSheet(view="formula", formula="2d6"),
        DistributionsSheet(view="formula", formula="for k in 1..3: P(d4 > k)"),
    ],
)
def test_simulated_points_are_on_the_scale_of_the_plot(asked):
    series = simulated(asked)[1].chart.series[0]
    is_seen = ~np.isnan(series.observed)
    assert np.array(series.observed)[is_seen].sum() == pytest.approx(
        np.array(series.y)[is_seen].sum(), rel=0.1
    )


@pytest.mark.parametrize(
    ("text", "ends", "law"),
    [
        ("=T.DIST.RT(2, 10)", (2, None), stats.t(10)),
        ("=CHISQ.INV(0.95, 5)", (0, stats.chi2.ppf(0.95, 5)), stats.chi2(5)),
        ("A = normal(1, 3)\nB = normal(0, 4)\nP(A - B > 0)", (0, None), stats.norm(1, 5)),
        ("P(density(x * (1 - x) : x = 0..1) < 0.3)", (0, 0.3), stats.beta(2, 2)),
    ],
)
def test_the_formula_view_shades_any_continuous_law(text, ends, law):
    chart = formula(text).chart
    curve, area = chart.series[0], chart.areas[0]
    assert curve.y == pytest.approx(law.pdf(curve.x), abs=1e-9)
    assert law.cdf([area.low, area.high]) == pytest.approx(law.cdf([ends[0], ends[1] or curve.x[-1]]))


def test_a_law_with_no_mean_is_shown_by_its_median():
    figure = formula("cauchy(3, 1)").figures[0]
    assert (figure.label, figure.text) == ("Median of cauchy(3, 1)", "3")


def test_every_spreadsheet_function_and_family_is_offered():
    listed = [signature for group in SHEET_EXAMPLES.values() for signature in group]
    assert sorted(listed) == sorted(function.signature for function in FUNCTIONS.values())
    offered = {each.usage for each in complete("", 0, asked=True).suggestions}
    assert offered >= {*listed, *(form.signature for form in FORMS.values())}
