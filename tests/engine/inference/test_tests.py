import math
from fractions import Fraction

import mpmath
import pytest
from scipy import stats

from engine.core.errors import InputError
from engine.core.numbers import with_enough_precision, working_bits
from engine.families.beta import Beta
from engine.families.student_t import StudentT
from engine.inference import proportions
from engine.inference.proportions import Count
from engine.workbook.infer import Columns, MeanInputs, ProportionInputs
from tests.engine.inference.asking import infer, spreadsheet_values

SIDES = ("two-sided", "less", "greater")
BEFORE, AFTER = [5.1, 4.9, 6.2, 5.8, 7.4, 5.5], [4.2, 5.3, 5.1, 4.4, 5.95, 5.0]
TABLE = "Before,After\n" + "\n".join(f"{a},{b}" for a, b in zip(BEFORE, AFTER, strict=True))
CONFIDENCE = Fraction(9, 10)


def p_value(reply):
    headline = reply.figures[0]
    return float(Fraction((headline.text, *headline.also)[-1]))


def ends(reply):
    text = next(figure.text for figure in reply.figures if "interval" in figure.label)
    return [float(word) for word in text.split() if word[-1].isdigit()]


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize(
    ("design", "method", "test"),
    [
        ("one", "t", lambda side: stats.ttest_1samp(BEFORE, 5, alternative=side)),
        ("two", "t", lambda side: stats.ttest_ind(BEFORE, AFTER, equal_var=False, alternative=side)),
        ("two", "pooled", lambda side: stats.ttest_ind(BEFORE, AFTER, alternative=side)),
        ("paired", "t", lambda side: stats.ttest_rel(BEFORE, AFTER, alternative=side)),
    ],
)
def test_t_and_its_spreadsheet_formulas_match_scipy(design, method, test, side):
    inputs = MeanInputs("test", design, "data", method, null="5", side=side, confidence="90%")
    reply, expected = infer("mean", inputs, TABLE), test(side)
    assert p_value(reply) == pytest.approx(expected.pvalue, rel=1e-11)
    assert ends(reply) == pytest.approx(
        list(filter(math.isfinite, expected.confidence_interval(0.9))), rel=1e-4
    )
    critical = stats.t.ppf(0.95 if side == "two-sided" else 0.9, expected.df)
    assert spreadsheet_values(reply) == pytest.approx([expected.pvalue, critical], rel=1e-8)


def test_p_values_keep_their_digits_beyond_the_range_of_floats():
    with mpmath.workdps(40):
        z = mpmath.erfc(100 / mpmath.sqrt(2))
        t = mpmath.betainc(mpmath.mpf(399) / 2, 0.5, 0, mpmath.mpf(399) / (399 + 1000**2), regularized=True)
        for inputs, expected in (
            (MeanInputs(method="z", size="400", mean="5", sigma="1", null="0"), z),
            (MeanInputs(size="400", mean="50", sd="1", null="0"), t),
        ):
            assert expected < mpmath.mpf("1e-400")
            assert abs(mpmath.mpf(infer("mean", inputs).figures[0].also[0]) / expected - 1) < 1e-14


def test_pairs_stay_with_their_rows_when_cells_are_blank():
    data = "Id;Vor;Nach\n1;5,5;4\n2;;9\n3;7;6,25\n4;8;NA\n5;3;1\n"
    reply = infer("mean", MeanInputs(design="paired", source="data"), data)
    assert p_value(reply) == pytest.approx(stats.ttest_rel([5.5, 7, 3], [4, 6.25, 1]).pvalue)
    assert "Skipped 2 rows with a number in only one of the two columns." in reply.notes


def test_groups_are_named_in_a_column():
    rows = [f"Drug,{a}\nNone,{b}" for a, b in zip(BEFORE, AFTER, strict=True)]
    data, inputs = (
        "Arm,Score\n" + "\n".join(rows),
        MeanInputs("test", "two", "data", columns=Columns(layout="groups")),
    )
    expected = stats.ttest_ind(BEFORE, AFTER, equal_var=False).pvalue
    assert p_value(infer("mean", inputs, data)) == pytest.approx(expected)
    assert p_value(infer("mean", inputs, data.replace("Drug", "DRUG", 1))) == pytest.approx(expected)
    with pytest.raises(InputError, match="must name two groups, but it names 3"):
        infer("mean", inputs, data + "\nOther,3")


@pytest.mark.parametrize("side", SIDES)
def test_the_exact_binomial_and_the_intervals_match_scipy(side):
    def work():
        for trials, null in (
            (1, Fraction(1, 2)),
            (9, Fraction(1, 2)),
            (11, Fraction(1, 6)),
            (3000, Fraction(1, 2)),
        ):
            for hits in range(trials + 1) if trials < 20 else (1440, 1500, 1501, 1600):
                count, expected = Count(hits, trials), stats.binomtest(hits, trials, float(null), side)
                assert float(proportions.binomial_test(count, null, side).p_value) == pytest.approx(
                    expected.pvalue
                )
                for name, interval in (
                    ("wilson", proportions.wilson),
                    ("exact", proportions.clopper_pearson),
                ):
                    low, high = interval(count, CONFIDENCE, side)
                    found = (float(low or 0), 1 if high is None else float(high))
                    assert found == pytest.approx(tuple(expected.proportion_ci(0.9, name)), abs=1e-9)

    with_enough_precision(work)


@pytest.mark.parametrize("side", SIDES)
def test_fisher_matches_scipy(side):
    for first in range(7):
        for second in range(5):
            expected = stats.fisher_exact([[first, 6 - first], [second, 4 - second]], side).pvalue
            found = proportions.fisher_test(Count(first, 6), Count(second, 4), side).p_value
            assert float(found) == pytest.approx(expected)


def test_newcombe_combines_the_wilson_intervals():
    one, two = (stats.binomtest(k, n).proportion_ci(0.9, "wilson") for k, n in ((56, 70), (48, 80)))
    expected = (
        0.2 - math.hypot(0.8 - one.low, two.high - 0.6),
        0.2 + math.hypot(one.high - 0.8, 0.6 - two.low),
    )
    found = proportions.newcombe(Count(56, 70), Count(48, 80), CONFIDENCE, "two-sided")
    assert tuple(map(float, found)) == pytest.approx(expected)


def test_the_spreadsheet_formulas_of_proportions_give_their_numbers():
    one, z = stats.binomtest(9, 20, 0.2), stats.norm.ppf(0.975)
    approximate = 2 * stats.norm.sf(0.25 / math.sqrt(0.16 / 20))
    reply = infer("proportion", ProportionInputs(successes="9", trials="20", null="0.2"))
    assert spreadsheet_values(reply) == pytest.approx([approximate, one.pvalue, z, *one.proportion_ci()])
    table = [[60, 40], [36, 44]]
    expected = [stats.chi2_contingency(table, correction=False).pvalue, stats.fisher_exact(table).pvalue, z]
    assert spreadsheet_values(infer("proportion", ProportionInputs(design="two"))) == pytest.approx(expected)


def test_samples_with_no_successes_have_only_an_exact_test():
    reply = infer("proportion", ProportionInputs(design="two", successes="0", second_successes="0"))
    assert p_value(reply) == 1
    assert reply.assumptions.startswith("Fisher's exact test")


@pytest.mark.parametrize(
    ("topic", "inputs", "data", "field", "words"),
    [
        ("mean", MeanInputs(size="1"), None, "size", "2 or more"),
        ("mean", MeanInputs(sd="0"), None, "sd", "above 0"),
        ("mean", MeanInputs(mean=""), None, "mean", "Type a number"),
        ("mean", MeanInputs(confidence="95"), None, "confidence", "Write it as 95%"),
        ("mean", MeanInputs(source="data"), "4\n4\n4", "columns", "do not vary"),
        ("mean", MeanInputs(source="data"), "4", "columns", "only one value"),
        ("mean", MeanInputs(source="data"), "", "columns", "In the Data view: There are no numbers"),
        ("mean", MeanInputs(source="data", design="paired"), None, "columns", "two columns"),
        ("proportion", ProportionInputs(successes="101"), None, "successes", "more successes"),
        ("proportion", ProportionInputs(null="1"), None, "null", "below 1"),
        ("proportion", ProportionInputs(trials="1e12"), None, "trials", "limit"),
    ],
)
def test_bad_input_names_its_field(topic, inputs, data, field, words):
    with pytest.raises(InputError, match=words) as caught:
        infer(topic, inputs, data)
    assert caught.value.field == field


def test_slow_searches_are_done_once_and_with_few_digits(monkeypatch):
    searches = []
    for law in (Beta, StudentT):

        def counted(self, share, *, upper, cut=law.cut):
            searches.append(working_bits())
            return cut(self, share, upper=upper)

        monkeypatch.setattr(law, "cut", counted)
    infer("mean", MeanInputs(design="two", size="4001", confidence="93%"))
    assert searches == [128]
    # This p-value takes thousands of bits.
    infer("proportion", ProportionInputs(successes="51", trials="103", null="1e-200", side="greater"))
    assert searches == [128, 128]


def test_an_interval_with_no_successes_leads_with_wilsons():
    shown = infer("proportion", ProportionInputs(goal="interval", successes="0", trials="30"))
    high = stats.binomtest(0, 30).proportion_ci(method="wilson").high
    assert shown.figures[0].text == f"0% to {high:.2%}"
    assert shown.assumptions.startswith("Wilson")
