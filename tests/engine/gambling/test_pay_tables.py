from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.core.numbers import with_enough_precision
from engine.gambling.paytable import settle
from engine.gambling.solving import Solver
from engine.questions.gambling.sheet import answer
from engine.workbook.bet import BetInputs, PayRow, Wager
from engine.workbook.gambling import GamblingSheet

ELSE = PayRow("else", "0")
EVENTS = {
    "roll == 7": lambda a, b: a + b == 7,
    "roll >= 9": lambda a, b: a + b >= 9,
    "roll[1] = roll[2]": lambda a, b: a == b,
    "mod(roll, 2) == 0": lambda a, b: (a + b) % 2 == 0,
    "count(roll == 6) >= 1": lambda a, b: 6 in (a, b),
    "roll > 12": lambda a, b: False,
}


def event(text, payout="2"):
    return PayRow("event", payout, event=text)


def chance(text, payout="2"):
    return PayRow("chance", payout, chance=text)


def ask(*rows, **fields):
    return with_enough_precision(lambda: answer(GamblingSheet(bet=BetInputs((Wager(rows=rows, **fields),)))))


def test_the_opening_example():
    shown = with_enough_precision(lambda: answer(GamblingSheet()))
    assert [figure.text for figure in shown.figures] == [
        "-1",
        "2",
        "33.33%",
        "66.67%",
        "2.23607",
        "16.67%",
        "2",
        "5 to 1",
        "13",
        "No",
    ]
    assert [row[-3:] for row in shown.table.rows] == [
        ("7/6", "58.33%", "13"),
        ("5/6", "41.67%", "2.2"),
        ("2", "100%", ""),
    ]
    assert (shown.chart.series[0].x, shown.chart.markers[0].x) == ((-2, 4), -1)
    assert r"7 \cdot \frac{1}{6} + 1 \cdot \frac{5}{6} = 2" in shown.working[0].latex
    assert (shown.accuracy, shown.notes) == ("Exact", ())


@given(st.lists(st.tuples(st.sampled_from(list(EVENTS)), st.integers(0, 20)), max_size=4), st.integers(1, 6))
def test_pay_tables_match_playing_every_roll(rows, stake):
    def mean(payouts):
        tests = [*(EVENTS[text] for text, _ in rows), lambda a, b: True]
        rolls = product(range(1, 7), repeat=2)
        paid = (next(pay for test, pay in zip(tests, payouts, strict=True) if test(*roll)) for roll in rolls)
        return Fraction(sum(paid), 36)

    payouts = [*(payout for _, payout in rows), 0]
    sheet = Wager(str(stake), "2d6", (*(event(text, str(pay)) for text, pay in rows), ELSE))
    table = settle(sheet)
    assert table.bet.expected_payout == mean(payouts)
    for index, prize in enumerate(table.outcomes):
        fair = Solver(table).prize(prize)
        changed = mean([*payouts[:index], fair or 0, *payouts[index + 1 :]])
        assert changed == stake if fair is not None else changed > stake or not prize.chance


@pytest.mark.parametrize("text", ["1/8", "12.5%", "0.125", "1 in 8", "2 out of 16", "125 in 1,000"])
def test_a_probability_can_be_typed_in_any_usual_way(text):
    assert settle(Wager(rows=(chance(text, "$16"), ELSE))).bet.expected_payout == 2


def test_an_overlap_is_pointed_out_with_its_rule():
    (note,) = ask(event("roll >= 5"), event("roll == 1"), event("mod(roll, 2) == 0"), ELSE).notes
    assert note.startswith("Outcomes 1 and 3 overlap: both happen with chance 1/6. Only the first")


def test_a_prize_that_cannot_make_the_game_fair_says_so():
    shown = ask(event("roll == 6", "60"), PayRow("else", "1"), stake="3")
    assert [row[-1] for row in shown.table.rows[:2]] == ["13", "below 0"]
    assert shown.figures[2].text == "-261.1%"


def test_irrational_chances_are_labelled_rounded():
    shown = ask(chance("1/sqrt(2)"), ELSE, stake="1")
    assert shown.figures[1].text == "1.41421"
    assert shown.accuracy.startswith("Rounded")


@pytest.mark.parametrize(
    ("rows", "fields", "cause", "field"),
    [
        ((chance("0.7"), chance("60%")), {}, r"add up to 1\.3", "rows"),
        ((chance("0.7"), chance("60%"), ELSE), {}, r"add up to 1\.3", "rows"),
        ((event("roll == 6"),), {}, "add up to 1/6.*other 5/6", "rows"),
        ((), {}, "empty", "rows"),
        ((ELSE, ELSE), {}, "already", "rows.1.kind"),
        ((chance("35"), ELSE), {}, "write 35%", "rows.0.chance"),
        ((chance("1 in 0"), ELSE), {}, "more than 0", "rows.0.chance"),
        ((ELSE, event("rol == 6")), {}, "rol", "rows.1.event"),
        ((event("roll == 1"), event("roll + 1"), ELSE), {}, "condition", "rows.1.event"),
        ((event("roll == 6 given roll > 3"), ELSE), {}, "given", "rows.0.event"),
        ((event("roll == 6", ""), ELSE), {}, "payout", "rows.0.payout"),
        ((event("roll == 6"), ELSE), {"roll": "2d"}, ".", "roll"),
        ((event("roll == 6"), ELSE), {"roll": "d6 / 0"}, "zero|0", "roll"),
        ((ELSE,), {"stake": "-1"}, "more than 0", "stake"),
    ],
)
def test_bad_input_names_its_cause_and_field(rows, fields, cause, field):
    with pytest.raises(InputError, match=cause) as raised:
        ask(*rows, **fields)
    assert raised.value.field == field


def test_a_jackpot_does_not_squeeze_the_other_results_together():
    shown = ask(chance("1 in 4,000,000", "$2,000,000"), chance("1/8", "4"), ELSE, stake="2")
    assert shown.figures[0].text == "-1"
    assert shown.chart.categories == ("-2", "2", "1,999,998")
    assert shown.chart.markers[0].x == 0.25
    assert "not to scale" in shown.chart.x_label
