"""How Explore writes its numbers, and which of them follow the user's choice of digits."""

import pytest
from scipy import stats

from engine.workbook.explore import OwnDensity
from engine.worker.digits import with_digits
from tests.engine.questions.test_explore import ask


def with_choice(digits, *arguments, **changes):
    try:
        return with_digits(digits, lambda _: ask(*arguments, **changes))
    finally:
        with_digits(None, lambda _: None)


def figures(shown):
    return {figure.label: (figure.text, *figure.also) for figure in shown.figures}


def test_found_bounds_z_scores_densities_and_bands_follow_the_digits():
    shown = with_choice(10, "normal", "0", "3", probability="95%", bands=True)
    z = stats.norm.ppf(0.975)
    assert figures(shown)["Bounds with 95% between"] == (f"{-3 * z:.10g} and {3 * z:.10g}",)
    assert figures(shown)["z-scores"] == (f"{-z:.10g} and {z:.10g}",)
    assert shown.fills["second bound"] == f"{3 * z:.6g}"
    row = next(row for row in shown.table.rows if row[0] == "1")
    assert row[1:3] == ("0.3333333333", f"{stats.norm.pdf(1, 0, 3):.10g}")
    assert f"±1σ: {1 - 2 * stats.norm.sf(1):.8%}" in [marker.label for marker in shown.chart.markers]
    assert shown.working[0].text.startswith("An area of 2.5% lies")


def test_the_errors_of_an_approximation_follow_the_digits():
    shown = with_choice(
        6, "binomial", "100", "0.25", region="right", bounds=("31", "99"), normal_approximation=True
    )
    exact, near = stats.binom.sf(30, 100, 0.25), stats.norm.sf(30.5, 25, 18.75**0.5)
    assert figures(shown)["Normal, corrected"] == (
        f"{near:.4%}",
        f"error −{100 * (exact - near):.6g} points",
        f"relative error {100 * (exact - near) / exact:.6g}%",
    )


def test_few_digits_do_not_hide_that_a_density_was_scaled():
    shown = with_choice(3, "density", density=OwnDensity("1.001", "0", "1"))
    assert "is 1.001, so it is divided" in shown.notes[0]


@pytest.mark.parametrize(("digits", "bound", "filled"), [(15, "1", "15.8655%"), (6, "400", "2.756e-34745%")])
def test_the_probability_field_gets_no_more_than_it_can_show(digits, bound, filled):
    shown = with_choice(digits, "normal", "0", "1", region="right", bounds=(bound, bound))
    assert shown.fills["probability"] == filled


def test_a_continuous_moment_has_a_fraction_only_if_its_decimal_is_rounded():
    assert figures(ask("normal", "1.75", "0.08"))["Mean"] == ("1.75",)
    assert figures(ask("exponential", "3"))["Mean"] == ("0.333333", "1/3")
