from math import comb

import pytest
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.questions.simulation.running import roll
from engine.simulating import OneRoll
from engine.workbook.bet import BetInputs
from gui.tabs.gambling.tab import GamblingTab


@pytest.fixture
def user(open_tabs):
    user = open_tabs(GamblingTab)
    bets = BetInputs().with_formula("Biased", "if d10 <= 6 then 2 else 0")
    bets = bets.with_formula("<b>Coin", "if d2 == 1 then 2 else 0")
    user.tab.edit("Add bets", replace(user.tab.sheet, bet=bets))
    user.choose("View", "Evening")
    return user


def plan(user, **fields):
    for name, text in fields.items():
        user.type(name.replace("_", " ").capitalize(), text)


def simulated(user, trials):
    user.answer()
    user.go_to("Simulate")
    user.type("Trials", trials)
    user.click("Start")
    view = user.tab.simulation
    user.qtbot.waitUntil(lambda: view.simulated is not None and not view.is_busy, timeout=60_000)
    return {row[0]: row[1:] for row in view.table.grid.rows}


def test_a_short_evening_has_its_chances_fan_and_final_bankroll(user):
    plan(user, bankroll=2, rounds=4, target=5)
    # Of 16 runs of four tosses: LL or one win and three losses ruin; WWW reaches the target.
    figures = user.figures()
    assert user.headline()[:2] == ("31.25%", "5/16")
    assert figures["Chance of ruin"][1] == "3/8"
    assert figures["Chance of the target"][1] == "1/8"
    assert figures["Ruin over endless play"] == ("60.00%",)
    assert user.results.accuracy.text() == "Exact"
    assert user.hover(2) == "Round 2: median 2; middle 50% 0 to 2; middle 90% 0 to 4"
    assert {"band", "path", "curve"} <= {series.kind for series in user.results.plot.chart.series}
    assert user.summary().rows[1] == ("1", "1", "1", "1", "3", "3")
    assert r"\frac{3}{5}" in user.working()
    user.choose("Picture", "At the end")
    assert user.hover(4) == "4: 18.75%"
    assert [row[0] for row in user.table().rows] == ["0", "2", "4", "5"]


def test_a_long_evening_is_labelled_as_numerical(user):
    plan(user, bankroll="", target="", rounds=5000)
    assert float(user.headline()[1]) == pytest.approx((1 - comb(5000, 2500) / 2**5000) / 2, rel=1e-10)
    assert user.results.accuracy.text().startswith("Numerical")
    assert "BINOM.DIST(2500, 5000, 1/2" in user.working()


def test_blank_rounds_are_endless_play_of_the_chosen_bet(user):
    user.choose("Bet to play", "Biased")
    plan(user, bankroll=5, target="", rounds="")
    assert user.headline()[1] == "32/243"
    user.choose("Bet to play", "<b>Coin")
    assert user.headline()[0] == "100%"
    user.click("Edit the bet")
    assert user.headline() == ("0",)


def test_the_stake_is_changed_without_leaving_the_evening(user):
    plan(user, bankroll=10, rounds=2, target="", stake=5)
    assert user.figures()["Chance of ruin"][1] == "1/4"
    plan(user, stake=0)
    assert user.errors() == ["The stake must be more than 0."]


def test_an_event_that_the_bet_view_refuses_is_not_played(user):
    user.choose("Bet to play", "Seven on a six")
    user.choose("View", "Bet")
    user.paste("Roll text", "2d6 + 1")
    user.paste("Event text", "count(roll == 6) >= 1")
    (refusal,) = user.errors()
    with pytest.raises(InputError) as simulating:
        roll(OneRoll(user.tab.sheet, 1))
    assert simulating.value.message == refusal
    user.choose("View", "Evening")
    assert user.errors()[0].endswith(refusal)


def test_martingale_is_held_to_the_table_limit(user):
    user.choose("Question", "Systems")
    plan(user, bankroll=7, rounds=3, target=8, share_to_stake="100%", table_limit="")
    rows = {row[0]: row[1:] for row in user.table().rows}
    assert rows["Chance of ending ahead"] == ("62.50%", "87.50%", "50.00%")
    assert rows["Chance of ruin"] == ("0%", "12.50%", "50.00%")
    assert rows["Mean final bankroll"] == ("7", "7", "7")
    assert user.verdicts()[0].startswith("Same edge for all")
    plan(user, table_limit=2)
    assert user.table().rows[0][2] == "75.00%"
    assert "Martingale doubles" in user.working()


def test_the_kelly_stake_and_its_growth(user):
    user.choose("Question", "Kelly")
    assert user.headline() == ("0%",)
    user.choose("Bet to play", "Biased")
    plan(user, bankroll=200)
    assert user.headline() == ("20.00%", "1/5")
    assert user.figures()["Kelly stake"] == ("40",)
    assert user.figures()["Typical growth a round"] == (f"+{(1.2**0.6 * 0.8**0.4 - 1) * 100:.3f}%",)
    assert r"\frac{3}{5} - " in user.working()


def test_a_losing_streak_is_typed_or_dragged(user):
    user.choose("Question", "Streak")
    plan(user, rounds=5, losses_in_a_row=2)
    # 13, a Fibonacci number, of the 32 runs have no two losses together.
    assert user.headline()[1] == "19/32"
    user.drag_marker("streak", 4)
    assert user.headline()[1] == "3/32"
    assert "R(5)" in user.working()


def test_bad_input_is_named_beside_its_field_and_undoes(user):
    before = user.headline()
    user.paste("Rounds", "2.5")
    assert user.errors() == ["The rounds must be a whole number."]
    user.press("Ctrl+Z")
    assert user.headline() == before
    user.choose("Question", "Systems")
    user.paste("Table limit", "0.5")
    assert "at least the stake of 1" in user.errors()[0]


def test_simulated_evenings_land_beside_the_exact_ones(user):
    plan(user, bankroll=2, rounds=4, target=5)
    seen, exact = simulated(user, 4000)["Chance of ruin"][:2]
    assert exact == "37.50%"
    assert float(seen.strip("≈ %")) == pytest.approx(37.5, abs=3)
    assert any(series.observed for series in user.results.plot.chart.series)


def test_a_bet_is_simulated_too(user):
    user.choose("Bet to play", "Biased")
    user.choose("View", "Bet")
    seen, exact = simulated(user, 4000)["Expected net"][:2]
    assert exact == "0.2"
    assert float(seen.strip("≈ ")) == pytest.approx(0.2, abs=0.06)
