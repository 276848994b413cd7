from fractions import Fraction
from math import comb

import pytest
from scipy import stats

from engine.core.errors import InputError
from engine.core.family_forms import FORMS
from engine.core.numbers import with_enough_precision
from engine.forms.formula_templates import TEMPLATES, with_lines
from engine.formula.session import calculate
from engine.questions.distributions.sheet import answer
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.explore import BOUND_FIELDS, ExploreInputs

REGIONS = ("left", "right", "between", "outside", "exactly")
NORMAL = {"family": "normal", "parameters": ("24", "3")}
DIE = {"family": "uniform_int", "parameters": ("1", "6")}


def explore(**inputs):
    return with_enough_precision(lambda: answer(DistributionsSheet(explore=ExploreInputs(**inputs))))


def formula(text):
    return with_enough_precision(lambda: answer(DistributionsSheet(view="formula", formula=text)))


def values(text):
    return with_enough_precision(lambda: [float(result.value) for result in calculate(text).results])


def precise(figure):
    return float(Fraction(figure.also[0]))


def sixes(*counts):
    return sum(Fraction(comb(10, k) * 5 ** (10 - k), 6**10) for k in counts)


@pytest.mark.parametrize(
    ("region", "inclusive", "label", "counts"),
    [
        ("left", (True, True), "P(X ≤ 1)", [0, 1]),
        ("left", (False, True), "P(X < 1)", [0]),
        ("right", (False, True), "P(X > 1)", range(2, 11)),
        ("between", (False, True), "P(1 < X ≤ 3)", [2, 3]),
        ("outside", (False, True), "P(X < 1 or X ≥ 3)", [0, *range(3, 11)]),
        ("exactly", (False, False), "P(X = 1)", [1]),
    ],
)
def test_a_region_is_answered_shaded_and_marked(region, inclusive, label, counts):
    shown = explore(region=region, inclusive=inclusive)
    assert (shown.figures[0].label, shown.figures[0].also[0]) == (label, str(sixes(*counts)))
    bars = shown.chart.series[0]
    assert [x for x, part in zip(bars.x, bars.shaded, strict=True) if part] == list(counts)
    assert list(shown.table.marked) == list(counts)


@pytest.mark.parametrize("inclusive", [(True, True), (False, False)])
@pytest.mark.parametrize("region", REGIONS)
@pytest.mark.parametrize("form", FORMS.values(), ids=list(FORMS))
def test_the_written_formula_and_the_spreadsheet_formula_agree_with_the_answer(form, region, inclusive):
    shown = explore(
        family=form.name, parameters=form.defaults, bounds=form.bounds, region=region, inclusive=inclusive
    )
    chance = next(figure for figure in shown.figures if figure.label.startswith("P("))
    assert values(shown.fills["formula"]) == [pytest.approx(precise(chance), rel=1e-13)]
    cells = [step.code for step in shown.working if step.code]
    assert cells or precise(chance) in (0, 1)
    for cell in cells:
        assert values(cell) == [pytest.approx(precise(shown.figures[0]), rel=1e-13)]


def test_the_working_shows_the_binomial_term_and_takes_the_shorter_way():
    direct = [step.latex for step in explore(region="left").working]
    assert r"\binom{10}{0} \left(\frac{1}{6}\right)^{0}" in direct[0]
    assert r"P(X \le 1) = P(0) + P(1)" in direct
    complement = explore(region="right").working
    assert any(
        "complement" in step.text and r"1 - \frac{9765625}{60466176}" in step.latex for step in complement
    )


def test_a_normal_has_z_scores_bands_and_a_labelled_density():
    shown = explore(**NORMAL, bounds=("21", "30"), bands=True)
    assert precise(shown.figures[0]) == pytest.approx(stats.norm.cdf(2) - stats.norm.cdf(-1))
    assert {figure.label: figure.text for figure in shown.figures[1:]} == {
        "z-scores": "-1 and 2",
        "Mean": "24",
        "Variance": "9",
        "SD": "3",
    }
    assert [(area.low, area.high) for area in shown.chart.areas] == [(15, 33), (18, 30), (21, 27)]
    assert [line.label for line in shown.chart.markers[2:]] == ["±1σ: 68.3%", "±2σ: 95.4%", "±3σ: 99.7%"]
    assert "Density" in shown.chart.y_label
    density, chance = explore(**NORMAL, region="exactly", bounds=("30", "")).figures[:2]
    assert (density.label, chance.text) == ("Density at 30", "0%")
    assert precise(density) == pytest.approx(stats.norm.pdf(30, 24, 3))


@pytest.mark.parametrize(
    ("region", "levels"),
    [("left", [0.9]), ("right", [0.1]), ("between", [0.05, 0.95]), ("outside", [0.45, 0.55])],
)
def test_a_probability_gives_normal_bounds(region, levels):
    shown, wanted = explore(**NORMAL, region=region, probability="90%"), stats.norm.ppf(levels, 24, 3)
    assert [float(shown.fills[field]) for field in BOUND_FIELDS[: len(levels)]] == pytest.approx(
        wanted, rel=1e-5
    )
    assert values(shown.fills["formula"]) == pytest.approx(wanted)
    assert [values(step.code)[0] for step in shown.working if step.code] == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("region", "closed", "probability", "condition", "reached"),
    [
        ("left", True, "1/2", "X ≤ 3", "1/2"),
        ("left", False, "40%", "X < 4", "1/2"),
        ("right", True, "1/2", "X ≥ 4", "1/2"),
        ("right", False, "55%", "X > 2", "2/3"),
        ("between", True, "2/3", "2 ≤ X ≤ 5", "2/3"),
        ("between", False, "50%", "1 < X < 6", "2/3"),
        ("outside", True, "50%", "X ≤ 1 or X ≥ 6", "1/3"),
        ("outside", False, "10%", "X < 1 or X > 6", "0"),
    ],
)
def test_a_discrete_law_says_what_probability_it_reached(region, closed, probability, condition, reached):
    figure = explore(**DIE, region=region, inclusive=(closed, closed), probability=probability).figures[1]
    assert (figure.label, figure.also[0]) == (f"Reached: P({condition})", reached)


def test_two_tails_that_meet_are_certain():
    assert (
        explore(family="poisson", parameters=("4",), region="outside", bounds=("2", "3")).figures[0].text
        == "100%"
    )


def test_the_running_totals_count_the_values_that_are_not_listed():
    table = explore(family="poisson", parameters=("400",), bounds=("390", "410")).table
    first, last = (dict(zip(table.headers, row, strict=True)) for row in (table.rows[0], table.rows[-1]))
    below, above = stats.poisson.cdf(int(first["x"]), 400), stats.poisson.sf(int(last["x"]) - 1, 400)
    assert float(first["At most"][:-1]) == pytest.approx(100 * below, rel=1e-3)
    assert float(last["At least"][:-1]) == pytest.approx(100 * above, rel=1e-3)


def test_a_wide_law_is_sampled_and_says_so():
    shown = explore(parameters=("10^7", "1/2"), region="left", bounds=("4999000", ""))
    assert precise(shown.figures[0]) == pytest.approx(stats.binom.cdf(4_999_000, 10**7, 0.5))
    assert len(shown.chart.series[0].x) <= 400
    assert "one value in" in shown.chart.x_label


def test_a_law_beyond_floats_is_answered_without_a_plot():
    shown = explore(family="normal", parameters=("10^40", "1"), region="left", bounds=("10^40 + 1", ""))
    assert (shown.figures[0].text, shown.chart) == ("84.13%", None)
    assert "to draw" in shown.notes[0]


@pytest.mark.parametrize(
    ("inputs", "field", "words"),
    [
        ({"parameters": ("10", "1.2")}, "parameter p", "between 0 and 1"),
        ({"parameters": ("", "1/2")}, "parameter n", "Type a number"),
        ({"bounds": ("5", "2")}, "second bound", "at least the first"),
        ({"probability": "95"}, "probability", "95%"),
        ({"family": "binomal"}, "family", "binomial"),
    ],
)
def test_bad_input_names_its_field(inputs, field, words):
    with pytest.raises(InputError, match=words) as raised:
        explore(**inputs)
    assert raised.value.field == field


def test_the_opening_formula_has_a_row_for_each_output_and_shades_its_law():
    shown = formula(DistributionsSheet().formula)
    assert [row[2] for row in shown.table.rows] == [str(sixes(0, 1, 2, 3))] * 2 + ["120"]
    assert any(r"\binom{10}{0}" in step.latex for step in shown.working)
    assert sum(shown.chart.series[0].shaded) == pytest.approx(float(sixes(0, 1, 2, 3)))


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("X = normal(24, 3)\nP(20 < X <= 30)", 20, 30),
        ("=NORM.DIST(30, 24, 3, TRUE)", None, 30),
        ("P(30 < normal(24, 3))", 30, None),
    ],
)
def test_a_question_about_a_normal_is_drawn_on_its_curve(text, low, high):
    chart = formula(text).chart
    xs = chart.series[0].x
    assert (chart.areas[0].low, chart.areas[0].high) == pytest.approx((low or xs[0], high or xs[-1]))


def test_distributions_and_plain_numbers_are_drawn():
    assert formula("binomial(2, 1/2)").chart.series[0].y == (0.25, 0.5, 0.25)
    loop = formula("for k in 0..2: comb(2, k)").chart
    assert (loop.categories, loop.series[0].y) == (("k = 0", "k = 1", "k = 2"), (1, 2, 1))
    assert max(formula("normal(0, 1)").chart.series[0].y) == pytest.approx(stats.norm.pdf(0))


def test_a_density_from_a_spreadsheet_function_is_called_one():
    shown = formula("=NORM.DIST(30, 24, 3, FALSE)")
    assert "density" in shown.notes[0]
    assert float(shown.figures[0].text) == pytest.approx(stats.norm.pdf(30, 24, 3), rel=1e-5)


def test_every_template_can_be_inserted_twice():
    for group in TEMPLATES.values():
        for lines in group.values():
            once, twice = formula(lines), formula(with_lines(lines, lines))
            assert twice.figures[0].text == once.figures[0].text


def test_a_chance_that_is_only_bounded_has_no_zero_in_its_row():
    asked = DistributionsSheet("formula", formula="1 - P(poisson(1) + d6 < 2000)")
    shown = with_enough_precision(lambda: answer(asked))
    ((_, value, in_full, accuracy),) = shown.table.rows
    assert shown.chart.series[0].y == (0,)
    assert value.startswith("< ") and (in_full, accuracy) == ("", "cut off")
