"""Inputs that fuzzing found, which once ended in an exception or a hang."""

import pytest

from engine.forms.deck_reading import goal_reading
from engine.forms.highlighting import spans
from engine.forms.sending import listed_roll
from engine.gambling.slots.strips import read_reels
from engine.simulating import OneRoll
from engine.workbook.dice import DiceSheet
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.gambling import GamblingSheet
from tests.fuzz.readers import watched
from tests.fuzz.sheets import bet, changed, deck, formula, rolls

_EVENING = GamblingSheet("evening")
_WIDE_NORMALS = changed(
    DistributionsSheet(explore=DistributionsSheet().explore.with_family("normals")),
    "explore.normals",
    sd="1e400",
)
REFUSED = {
    "sides past floats": (rolls("2d(exp(1000))"), "must be a whole number"),
    "a long exponent": (formula("1e999999999"), "limit of 1,200,000 digits"),
    "a long bound in a goal": (deck("Land in 1e5000..2"), "at least 1e5000 and at most 2"),
    "a far deadline": (deck("by(1e5000, Land)"), "cannot wait for more draws"),
    "a long count in advice": (rolls("1e5000d3!>=4"), "1e5000d3"),
    "a far place": (OneRoll(rolls("h = 2d6\nh[1e5000]"), 1), "can hold only 2"),
    "many tries": (changed(DiceSheet("repeat"), "repeat", kind="once", once_tries="1e5000"), "tries"),
    "a fine step": (changed(_EVENING, "bet.wagers.0", cash_back="1 - 1e-400"), "100 digits"),
    "a loss of many steps": (changed(_EVENING, "bet.wagers.0", stake="1e400"), "100 digits"),
    "a prize past floats": (changed(bet("d{0, 1e400}"), view="evening"), "100 digits"),
    "bounds past floats": (OneRoll(changed(_WIDE_NORMALS, "explore", probability="90%"), 1), "too large"),
}
ANSWERED = {
    "a chance past any odds": (changed(GamblingSheet("odds"), "odds", own_chance="1e-5000"), "28.57%"),
    "events past floats": (
        changed(DiceSheet("events"), "events", roll="d2 + 1e400", events=("roll > 1",)),
        "100%",
    ),
    "a long number in a goal": (changed(deck("Land < 1e5000"), view="tune"), "100%"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused_clearly(worker, name):
    job, words = REFUSED[name]
    assert words in worker.run(job).message


@pytest.mark.parametrize("name", ANSWERED)
def test_it_is_answered(worker, name):
    job, text = ANSWERED[name]
    assert text in [figure.text for figure in worker.run(job).figures]


@pytest.mark.parametrize("goal", ["Land >= 1e5000", "Land in 1..1e5000", "by(1e5000, Land)"])
def test_a_goal_with_a_number_too_long_to_spell_has_no_reading(goal):
    assert goal_reading(goal) == ""


def test_an_exponent_too_long_for_str_is_shown(worker):
    assert len(worker.run(formula("=GAMMA(1e5000)")).figures[0].text) > 5_000


def test_a_count_too_long_to_type_is_answered_but_not_offered_as_a_roll(worker):
    assert worker.run(deck("count(Land + 1e5000)")).accuracy == "Exact"
    assert listed_roll("Lands", [(10**5000, 1)]) == {}


def test_reels_far_to_the_right_are_read_without_a_hang():
    with watched():
        assert len(read_reels(("\t" * 200_000 + "Bar\tBell\n") * 2).reels) == 2


def test_unclosed_queries_are_coloured_without_a_hang():
    with watched():
        assert spans("?{" * 100_000 + " d6", "roll20")[-1].kind == "dice"
