from collections import Counter

import numpy as np
import pytest
from scipy import stats

from engine.core.errors import InputError
from engine.core.family_forms import FORMS
from engine.workbook.experiments import GaltonInputs, MeansInputs, SamplesInputs
from tests.engine.inference.asking import experiment


def test_galton_paths_are_independent_turns_that_fill_the_binomial():
    board = experiment("galton", GaltonInputs("6", "0.3", 20_000)).picture
    chances = [0.3 ** path.bit_count() * 0.7 ** (6 - path.bit_count()) for path in range(64)]
    assert stats.chisquare(np.bincount(board.paths, minlength=64), np.array(chances) * 20_000).pvalue > 0.001
    assert dict(enumerate(board.landed)) == Counter(path.bit_count() for path in board.paths)
    assert board.expected == pytest.approx(20_000 * stats.binom.pmf(range(7), 6, 0.3))


@pytest.mark.parametrize(("bias", "landed"), [("0", (9, 0, 0)), ("100%", (0, 0, 9))])
def test_a_certain_turn_sends_every_ball_to_one_end(bias, landed):
    assert experiment("galton", GaltonInputs("2", bias, 9)).picture.landed == landed


@pytest.mark.parametrize("family", FORMS)
def test_every_family_can_be_drawn_and_no_value_is_lost(family):
    parameters = FORMS[family].defaults
    plots = experiment("samples", SamplesInputs(family, parameters, count=4)).picture.plots
    assert [sum(plot.bars) for plot in plots] == [15] * 4
    for plot in experiment("means", MeansInputs(family, parameters, "4", 200)).picture.plots:
        assert sum(plot.bars) + int(plot.remark.partition(" ")[0] or 0) == 200


def test_the_gap_is_kolmogorovs_distance_from_the_normal():
    means = np.random.default_rng(1).exponential(1, (8, 500)).mean(axis=0)
    reply = experiment("means", MeansInputs(size="8", count=500))
    expected = stats.kstest(means, stats.norm(1, 8**-0.5).cdf).statistic
    assert float(reply.table.rows[-1][-1].rstrip("%")) == pytest.approx(100 * expected, abs=0.06)


def test_the_steps_of_a_die_are_not_taken_for_a_gap():
    reply = experiment("means", MeansInputs("uniform_int", ("1", "6"), "5"))
    assert reply.figures[-1].claim == "Close to normal"


def test_one_coin_is_not_called_normal():
    assert experiment("means", MeansInputs("bernoulli", ("1/2",), "1")).figures[-1].claim == "Not yet normal"


def test_no_normal_is_drawn_for_a_family_without_a_variance():
    reply = experiment("means", MeansInputs("pareto", ("1.5", "1"), "8", 200))
    assert reply.figures[-1].claim == "The central limit theorem does not apply"
    assert not any(plot.line for plot in reply.picture.plots)


@pytest.mark.parametrize(
    ("topic", "inputs", "field"),
    [
        ("galton", GaltonInputs(rows="31"), "rows"),
        ("galton", GaltonInputs(bias="2"), "bias"),
        ("galton", GaltonInputs(balls=10**9), "balls"),
        ("galton", GaltonInputs(seed=-1), "seed"),
        ("samples", SamplesInputs(size="2"), "size"),
        ("samples", SamplesInputs(parameters=("0", "-1")), "parameter sd"),
        ("samples", SamplesInputs(parameters=("1e30", "1")), "family"),
        ("means", MeansInputs("bernoulli", ("1",)), "family"),
        ("means", MeansInputs("normal", ()), "parameter mean"),
    ],
)
def test_bad_input_names_its_field(topic, inputs, field):
    with pytest.raises(InputError) as caught:
        experiment(topic, inputs)
    assert caught.value.field == field


def test_a_long_pity_ramp_is_refused_before_it_is_played():
    with pytest.raises(InputError, match="pulls on the ramp") as refusal:
        experiment("means", MeansInputs(family="pity", parameters=("0", "1", "1e-6", "5000")))
    assert refusal.value.field == "family"


def test_an_sd_past_what_floats_hold_is_refused_though_the_values_are_not():
    with pytest.raises(InputError, match="The SD of lognormal"):
        experiment("means", MeansInputs("lognormal", ("0", "30"), "2", 100))


def test_large_simulated_figures_are_written_out():
    shown = experiment("samples", SamplesInputs("normal", ("0", "50000"), count=1))
    values = [float(row[1]) for row in shown.summary.rows]
    sds = next(figure.text for figure in shown.figures if figure.label == "SDs")
    assert sds.partition(" to ")[0] == f"{np.std(values, ddof=1):.0f}"


def test_a_p_value_beside_the_level_shows_which_side_it_is_on():
    shown = [experiment("samples", SamplesInputs(count=24, seed=seed)).table for seed in range(1, 40)]
    near = [
        (float(row[-1]), at in table.marked)
        for table in shown
        for at, row in enumerate(table.rows)
        if row[-1].startswith(("0.049", "0.05"))
    ]
    assert any(abs(p - 0.05) < 0.0005 for p, _ in near)
    assert all(p < 0.05 if is_flagged else p > 0.05 for p, is_flagged in near)
