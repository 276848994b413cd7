from fractions import Fraction
from itertools import product

import pytest

from engine.core.errors import InputError
from engine.core.numbers import with_enough_precision
from engine.forms.roll_reading import read_roll
from engine.formula.session import calculate
from engine.questions.dice.sheet import answer
from engine.questions.dice.ways import ways_of
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_rolls import RollCard, RollsInputs


def ask(*cards, **inputs):
    cards = tuple(card if isinstance(card, RollCard) else RollCard("", card) for card in cards)
    return with_enough_precision(lambda: answer(DiceSheet(rolls=RollsInputs(cards, **inputs))))


def chances(shown):
    return [Fraction(figure.also[0]) for figure in shown.figures]


def working(shown):
    return " ".join(f"{step.text} {step.latex} {step.code}" for step in shown.working)


def test_the_opening_example():
    shown = with_enough_precision(lambda: answer(DiceSheet()))
    assert [figure.label for figure in shown.figures] == ["P(Greatsword ≥ 10)", "P(Greataxe ≥ 10)"]
    assert chances(shown) == [Fraction(7, 12), Fraction(1, 2)]
    assert ("Median", "10", "9") in shown.summary.rows


@pytest.mark.parametrize(
    ("text", "test", "value", "chance", "said"),
    [
        ("2d6", "==", "4", "1/12", "3 of them give that: (1, 3), (2, 2), (3, 1)."),
        ('count(3 coins == "H")', "==", "2", "3/8", "HHT, HTH, THH."),
        ("count(5d6 == 6)", "==", "3", "125/3888", "=BINOM.DIST(3, 5, 1/6, FALSE)"),
        ("count(5d{1..5: 2, 6: 5} == 6)", "==", "3", "40/243", "=BINOM.DIST(3, 5, 1/3, FALSE)"),
        ("4d6ro1cs>=6 + 1", ">=", "5", "2401/1679616", "=1-BINOM.DIST(3, 4, 7/36, TRUE)"),
        ("3d6", ">=", "5", "53/54", "4 of them miss that: (1, 1, 1), (1, 1, 2)"),
        ("2d{1: 1, 2: 3}", "==", "3", "3/8", r"2 \times \frac{3}{16}"),
        ("6d6", ">=", "8", "46649/46656", "Take from 1 the chance of 6, 7."),
        ("d6 * d6", ">=", "30", "1/12", "Add the chances of 30, 36."),
        ("2d6", ">=", "13", "0", "none of them"),
    ],
)
def test_working(text, test, value, chance, said):
    shown = ask(text, test=test, value=value)
    assert chances(shown) == [Fraction(chance)]
    assert said in working(shown)


def test_dice_that_share_a_reroll_are_not_called_binomial():
    assert "binomial" not in working(ask("5d10ro<8upto2cs>=8", test="==", value="2"))


@pytest.mark.parametrize(
    "text",
    [
        "4d6kh3",
        "3d4dl1 - d3 + 2",
        "3d6min2max5kl2",
        "3d6dh1",
        "3d6cs>=5df1",
        'symbols(2d{"S S": 2, "A"}, "S")',
        "2dF",
    ],
)
def test_listed_ways_add_up_to_the_evaluators_rows(text):
    totals = {}
    for way in ways_of(read_roll(text)):
        totals[way.result] = totals.get(way.result, 0) + way.chance
    assert totals == dict(calculate(text).results[0].rows)


def test_an_exploding_roll_is_exact_past_its_listed_rows():
    shown = ask("d6!", value="121")
    assert chances(shown) == [Fraction(1, 6**20)]
    assert shown.accuracy.startswith("Exact")


def test_a_sweep_is_a_family_of_curves_each_with_its_own_chance():
    shown = ask("for n in 1..3: d6! + n", value="8")
    assert [series.kind for series in shown.chart.series] == ["curve"] * 3
    assert chances(shown) == [Fraction(1, 6), Fraction(1, 6), Fraction(1, 3)]


def test_a_conditional_roll_keeps_its_condition():
    assert chances(ask("x = d6!\nx given x > 6", value="13")) == [Fraction(1, 6)]


def test_win_tie_lose():
    pairs = [(a + b, c) for a, b, c in product(range(1, 7), range(1, 7), range(1, 13))]
    expected = [sum(a > b for a, b in pairs), sum(a == b for a, b in pairs), sum(a < b for a, b in pairs)]
    assert chances(ask("2d6", "d12", contest=(0, 1)))[:3] == [Fraction(n, len(pairs)) for n in expected]


def test_a_roll_built_on_a_named_card_stays_tied_to_it():
    assert chances(ask(RollCard("Base", "d20"), "Base + 1", contest=(0, 1)))[:3] == [0, 0, 1]


def test_a_cards_name_yields_to_a_name_in_its_text():
    shown = ask(RollCard("hit", "hit = d4\nhit + 1"), value="5")
    assert (shown.figures[0].label, chances(shown)) == ("P(hit ≥ 5)", [Fraction(1, 4)])


def test_text_results_are_asked_about_by_name():
    shown = ask('d{"hit": 2, "miss": 4}', outcome="miss")
    assert (shown.chart.categories, chances(shown)) == (("hit", "miss"), [Fraction(2, 3)])


def test_a_condition_gives_its_chance():
    shown = ask("2d6 >= 11")
    assert (shown.figures[0].label, chances(shown)) == ("P(2d6 >= 11)", [Fraction(1, 12)])


def test_figures_alone_are_plotted():
    shown = ask("for n in 1..2: P((n)d6 >= 6)")
    assert shown.chart.series[0].y == pytest.approx((1 / 6, 26 / 36))


@pytest.mark.parametrize(
    ("cards", "field", "marked"),
    [
        (("2d6", "d8 + oops"), "roll 1", "oops"),
        (("f(x) = x + oops", "f(d6)"), "roll 0", "oops"),
        (("d6", "d6", "2d6 + (1"), "roll 2", "("),
        ((RollCard("A", "d6"), RollCard("A", "d8"), "1 + A"), "roll 2", "A"),
    ],
)
def test_an_error_points_into_its_own_card(cards, field, marked):
    with pytest.raises(InputError) as raised:
        ask(*cards)
    assert raised.value.field == field
    assert cards[int(field[-1])][slice(*raised.value.place)] == marked


def test_a_bad_value_blames_the_value():
    with pytest.raises(InputError) as raised:
        ask("d6", value="ten")
    assert raised.value.field == "value"
