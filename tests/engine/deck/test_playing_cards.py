"""The controls' formulas, answers and working, against every ordered draw."""

from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.forms.playing_cards import RANK_CHOICES, SUIT_CHOICES, CardsForm, Condition
from engine.forms.playing_cards_reading import read_form
from engine.formula.session import calculate
from engine.questions.deck.playing_cards import answer
from tests.engine.deck.arithmetic import assert_every_equation_holds

RANKS = {"King": "K", "Ace": "A", "face card": "JQK", "any rank": "23456789TJQKA"}
SUITS = {"any suit": "shdc-", "red": "hd", "spades": "s"}
KINDS = ["at least", "exactly", "at most", "card is", "card is not"]


def forms(ranks, suits, drawn):
    words = st.sampled_from(["and", "or", "given"])
    condition = st.builds(
        Condition,
        st.sampled_from(KINDS),
        st.integers(0, 2),
        st.sampled_from(ranks),
        st.sampled_from(suits),
        words,
    )
    decks = st.sampled_from([(), (), ("J", "Q", "K", "A"), ("2", "K", "A")])
    bare = st.builds(CardsForm, drawn, st.booleans(), decks, st.just(1))
    return st.builds(CardsForm.with_conditions, bare, st.lists(condition, min_size=1, max_size=3))


def passes(condition, draw):
    hits = [rank in RANKS[condition.rank] and suit in SUITS[condition.suit] for rank, suit in draw]
    n = condition.number
    verdicts = (sum(hits) >= n, sum(hits) == n, sum(hits) <= n, hits[n - 1], not hits[n - 1])
    return verdicts[KINDS.index(condition.kind)]


def verdicts(form, draw):
    """Whether the event holds, and whether what is given does."""
    sides = [[True]]
    for condition in form.conditions:
        if condition.word == "given":
            sides.append([True])
        elif condition.word == "or":
            sides[-1].append(True)
        sides[-1][-1] &= passes(condition, draw)
    return any(sides[0]), all(map(any, sides[1:]))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(forms(list(RANK_CHOICES), list(SUIT_CHOICES), st.integers(1, 9)))
def test_the_controls_read_back_the_formula_that_they_write(form):
    assert read_form(form.text()) == form


@settings(max_examples=80, derandomize=True, deadline=None)
@given(forms(list(RANKS), list(SUITS), st.just(2)))
def test_answers_and_working_match_every_ordered_draw(form):
    deck = list(product(form.small, "-") if form.small else product(RANKS["any rank"], "shdc"))
    draws = product(deck, repeat=2) if form.replace else permutations(deck, 2)
    events = [event for event, is_given in (verdicts(form, draw) for draw in draws) if is_given]
    if not events:
        with pytest.raises(InputError, match="No draw meets"):
            answer(form.text())
        return
    reply, chance = answer(form.text()), Fraction(sum(events), len(events))
    assert Fraction(reply.figures[0].also[0]) == chance
    assert sum(reply.chart.series[0].shaded) == pytest.approx(float(chance))
    assert_every_equation_holds(reply)
    last = [step.latex for step in reply.working if step.latex][-1]
    assert (
        rf"\frac{{{chance.numerator}}}{{{chance.denominator}}}" if 0 < chance < 1 else f"= {chance}"
    ) in last


@pytest.mark.parametrize(
    "text",
    [
        "h = cards(2)\nP(count(rank(h) == 13) > 0)",
        "h = cards(2)\nP((rank(h[1]) == 2 or rank(h[1]) == 3) and rank(h[2]) == 2)",
        'h = draw(2, d{"K": 2, "A": 3})\nP(h[1] == "K")',
        'h = draw(2, d{"red", "blue"})\nP(h[1] == "red")',
        "h = cards(2) # mine\nP(rank(h[1]) == 2)",
        "h = cards(2)\nP(",
    ],
)
def test_other_formulas_are_not_taken_for_the_controls(text):
    assert read_form(text) is None


@settings(max_examples=25, derandomize=True, deadline=None)
@given(forms(list(RANK_CHOICES), list(SUIT_CHOICES), st.integers(2, 3)))
def test_the_formula_on_show_has_the_same_answer(form):
    form = form.with_conditions([replace(each, number=min(each.number, 1)) for each in form.conditions])
    try:
        (result,) = calculate(form.text()).results
    except InputError:
        with pytest.raises(InputError):
            answer(form.text())
    else:
        assert Fraction(answer(form.text()).figures[0].also[0]) == result.value


def test_several_cards_in_order():
    ranks = ("Jack", "Queen", "King", "Ace")
    form = CardsForm(5, conditions=tuple(Condition("card is", i, rank) for i, rank in enumerate(ranks, 1)))
    reply = answer(form.text())
    assert Fraction(reply.figures[0].also[0]) == Fraction(4**4, 52 * 51 * 50 * 49)
    assert reply.chart.series[0].y == pytest.approx([1 / 13] * 13)
    assert [reply.table.rows[index][0] for index in reply.table.marked] == ["J"]


def test_a_typed_formula_is_answered_too():
    reply = answer('h = cards(2)\nP(rank(h[1]) == rank(h[2]))\ncount(suit(h) == "clubs")')
    assert [figure.also[0] for figure in reply.figures] == ["1/17", "1/2"]
    assert reply.chart.series[0].x == (0, 1, 2)
