"""Tables, summaries and figures must allow for the results that a table does not list."""

from fractions import Fraction as F

from engine.core.numbers import with_enough_precision
from engine.formula.session import calculate
from engine.questions import showing


def shown(show, text):
    def work():
        result = calculate(text).results[0]
        return show([(result.name, result.table)] if hasattr(result, "table") else result)

    return with_enough_precision(work)


def rows(text):
    grid = shown(lambda named: showing.rows_grid(named, "Result"), text)
    return [dict(zip(grid.headers, row, strict=True)) for row in grid.rows]


def test_a_tail_below_the_rows_counts_toward_the_median():
    summary = dict(shown(showing.summary_grid, "10 - d6!").rows)
    assert (summary["Median"], summary["Lowest"], summary["Highest"]) == ("6", "not listed", "9")


def test_running_totals_count_a_tail_only_on_its_own_side():
    first = rows("min(40d6!, 5000)")[0]
    assert first["At most"] == first["Chance"] == "7.481e-30%"
    assert first["At least"] == rows("poisson(3)")[0]["At least"] == "100%"


def test_huge_results_keep_their_own_labels():
    assert [row["Result"] for row in rows("d2 + 10^30")] == [str(10**30 + 1), str(10**30 + 2)]


def test_a_long_table_keeps_every_likely_row():
    results = [row["Result"] for row in rows("1000d6")]
    assert set(map(str, range(3300, 3700))) <= set(results)


def test_a_nearly_certain_chance_does_not_read_as_1():
    figure = showing.chance_figure("", 1 - F(1, 6**100))
    assert (figure.text, *figure.also) == ("> 99.9999999%", "1 − 1.531e-78", "nearly always")


def test_a_chance_too_small_to_work_out_does_not_read_as_0():
    figure = shown(showing.result_figure, "1 - P(poisson(1) + d6 < 2000)")
    assert figure.text.startswith("< ") and figure.also == ()
