from fractions import Fraction as F
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.numbers import with_enough_precision
from engine.forms.bet_formula import formula_of
from engine.gambling.paytable import settle
from engine.gambling.solving import Solver
from engine.questions.gambling.sheet import answer
from engine.workbook.bet import BetInputs, PayRow, Wager, formula_wager
from engine.workbook.gambling import GamblingSheet

ELSE = PayRow("else")


def ask(wager, **fields):
    return with_enough_precision(lambda: answer(GamblingSheet(bet=BetInputs((wager,), **fields))))


def edge_by_tickets(rows, stake, pays, counts_pushes, back, on):
    """Adds up the money over a drum of tickets. None if no play counts."""
    staked = returned = 0
    for tickets, prize in rows:
        paid = {"money": prize, "for": prize * stake, "to": prize * stake + stake}[pays]
        if counts_pushes or paid != stake:
            staked += tickets * stake
            returned += tickets * (paid + back * (stake if on == "stake" else max(0, stake - paid)))
    return 1 - F(returned) / staked if staked else None


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(0, 6)), min_size=2, max_size=4),
    st.tuples(
        st.integers(1, 3),
        st.sampled_from(["money", "for", "to"]),
        st.booleans(),
        st.sampled_from([0, F(1, 10), F(1, 2)]),
        st.sampled_from(["loss", "stake"]),
    ),
    st.sampled_from([0, F(1, 20), F(-1, 4), F(3, 5)]),
)
def test_every_convention_and_solution_matches_counting_the_money(rows, terms, wanted):
    stake, pays, counts_pushes, back, on = terms
    rows = [(tickets, prize - (pays == "to")) for tickets, prize in rows]
    typed = tuple(PayRow("weight", str(prize), weight=str(tickets)) for tickets, prize in rows)
    wager = Wager(
        str(stake), rows=typed, pays=pays, counts_pushes=counts_pushes, cash_back=str(back), cash_back_on=on
    )
    if (edge := edge_by_tickets(rows, *terms)) is None:
        with pytest.raises(InputError, match="Every play is a push"):
            settle(wager)
        return
    table = settle(wager)
    assert table.bet.house_edge == edge
    assert settle(replace(wager, source="formula", formula=formula_of(wager))).bet.house_edge == edge
    solver, (tickets, prize) = Solver(table, wanted), rows[0]

    def check(found, rows_at, tried):
        if found is None:
            assert wanted == edge or all(edge_by_tickets(rows_at(each), *terms) != wanted for each in tried)
        else:
            assert edge_by_tickets(rows_at(found), *terms) == wanted

    halves = [F(n, 2) for n in range(1, 30)]
    check(solver.prize(table.outcomes[0]), lambda x: [(tickets, x), *rows[1:]], halves)
    check(solver.weight(0), lambda w: [(w, prize), *rows[1:]], halves)
    check(solver.scale(), lambda k: [(n, x * k if x > 0 else x) for n, x in rows], halves)


@pytest.mark.parametrize("prize", ["35 to 1", "35:1", "70 to 2", "36 for 1", "36x", "$180"])
def test_a_prize_may_state_its_own_convention(prize):
    rows = (PayRow("chance", prize, chance="1/37"), PayRow("else", "lose"))
    assert settle(Wager("5", rows=rows)).bet.house_edge == F(1, 37)


def test_a_lost_stake_stays_lost_when_the_convention_changes():
    wager = Wager("2", rows=(PayRow("chance", "35", chance="1/37"), ELSE))
    assert settle(wager.paying("to")).bet.house_edge == F(1, 37)
    assert settle(wager.paying("to").paying("for")).bet.house_edge == F(2, 37)
    assert "No outcome loses" in settle(replace(wager, pays="to")).notes[0]


def test_the_chance_that_breaks_even_is_applied():
    wager = Wager("1", rows=(PayRow("chance", "8", chance="1%"), PayRow("chance", "2", chance="1/4"), ELSE))
    shown = ask(wager, solve_for="rows.0.chance")
    assert shown.fills["solved"] == "to 6.250% · 1 in 16"
    assert settle(wager.filled(shown.offers[0].fills)).bet.expected_net == 0


def test_a_jackpot_is_solved_for_in_its_formula():
    text = "jackpot = 1000000\nhits = count(draw(6, d49) <= 6)\n"
    wager = formula_wager("Lotto", text + "(if hits == 6 then jackpot else if hits == 3 then 10 else 0) / 2")
    jackpot = 2 * comb(49, 6) - 10 * comb(6, 3) * comb(43, 3)
    shown = ask(wager)
    assert shown.fills["solved"] == f"to jackpot = {jackpot:,}"
    assert wager.filled(shown.offers[0].fills).formula == wager.formula.replace("1000000", str(jackpot))


def test_a_number_that_also_sets_the_chances_is_not_taken_for_the_prize():
    wager = formula_wager("", "n = 4\nif d6 > n + 1 then n else 0")
    solved = wager.filled(ask(wager).offers[0].fills)
    assert [(row.chance, row.payout) for row in solved.rows] == [("1/6", "6"), ("5/6", "0")]


def test_an_endless_prize_scales_with_the_stake():
    wager = replace(formula_wager("", "d6!"), stake="10", pays="to", cash_back="10%", cash_back_on="stake")
    assert ask(wager).figures[0].text == "43"
    with pytest.raises(InputError, match="no top"):
        settle(replace(wager, counts_pushes=False))


@pytest.mark.parametrize(
    ("roll", "event", "chance"),
    [
        ("bonus = 2\nd6 + bonus", "roll >= 7", F(1, 3)),
        ("a = d6\na + d6 given a == 6", "roll >= 11", F(1, 3)),
        ("roll = 2d6", "roll[1] == 1", F(1, 6)),
        ("uniform(0, 4)", "roll > 3", F(1, 4)),
    ],
)
def test_a_roll_may_have_names_and_conditions(roll, event, chance):
    table = settle(Wager("1", roll, (PayRow("event", "2", event=event), ELSE)))
    assert table.bet.win[0] == chance


def test_single_dice_of_a_total_are_refused():
    with pytest.raises(InputError, match="only a total"):
        ask(Wager(roll="2d6 + 1", rows=(PayRow("event", event="count(roll == 6) == 1"), ELSE)))


def test_a_rough_probability_makes_the_answer_say_so():
    shown = ask(Wager(rows=(PayRow("chance", "9", chance="≈ 0.25"), ELSE)))
    assert (shown.figures[1].text, shown.accuracy) == ("2.25", "Numerical")


@pytest.mark.parametrize("count", [3, 300])
def test_rows_from_another_view_become_the_bet(count):
    inputs = BetInputs().with_chances("Slot", [(f"Line {n}", "1/1000", str(n)) for n in range(1, count + 1)])
    assert settle(inputs.wager).bet.expected_payout == F(count * (count + 1), 2000)
