"""One worked case for each rule of docs/deck-rules.md, and published figures on full-sized decks."""

from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest

from engine.core.errors import InputError, LimitError
from engine.deck import advice, odds
from engine.deck.effects import read_effect
from engine.deck.goals import read_goal
from engine.deck.mulligans import read_keep, read_mulligan
from engine.questions.deck.stages import stages_of
from tests.engine.deck.asking import answer, deal_of

PROSPERITY, DESIRES = "Prosperity: look 6 take 1, once, no draws", "Desires: banish 10, draw 2, once"
LAND_RULES = ["7: Land in 2..5", "6: Land in 2..4", "5: Land in 1..4"]


def misses(copies, size, seen):
    return Fraction(comb(size - copies, seen), comb(size, seen))


@pytest.mark.parametrize(
    ("deal", "goal", "chance"),
    [
        (
            deal_of("12 Starter, 9 Extender, 1 Prosperity, 3 Desires", 40, 5, PROSPERITY, DESIRES),
            "Starter and Extender",
            "1973714361/2697101680",
        ),
        (
            deal_of("6 Starter, 3 Desires, 1 Garnet", 40, 5, DESIRES),
            "Starter and left(Garnet) >= 1",
            "52178043/95703608",
        ),
        (
            deal_of("3 Allure, 8 Dark, 4 Key", 40, 5, "Allure: draw 2, discard 1 Dark else hand"),
            "Key",
            "16599542551/35601742176",
        ),
        (
            deal_of("25 Land", 60, 7, draws=3, mulligan="vancouver to 4", keep=LAND_RULES),
            "Land >= 4",
            "46584660287864597574925/62333093778016922592849",
        ),
        (
            deal_of("25 Land", 60, 7, draws=3, mulligan="london to 4", keep=LAND_RULES),
            "Land >= 4",
            "539588037454869146875/716472342276056581527",
        ),
        (deal_of("4 Bazaar", 60, 7, mulligan="london to 1"), "Bazaar", 1 - misses(4, 60, 7) ** 7),
        (deal_of("4 Key", 50, 5, mulligan="redraw 2"), "Key", 1 - misses(4, 50, 5) ** 3),
        (deal_of("2 Key", 30, 3, draws=1, mulligan="swap"), "Key", 1 - misses(2, 30, 6) * misses(2, 27, 1)),
        (deal_of("2 Key", 60, 7, aside=6), "aside(Key) == 2", Fraction(comb(6, 2), comb(60, 2))),
        (deal_of("1 Key", 60, 7, aside=6, draws=2), "left(Key) or by(1, Key)", Fraction(60 - 7, 60)),
        (deal_of("4 Key, 9 Land", 40, 5, draws=2, held={1: 3}, gone={0: 1}), "Key", 1 - misses(3, 36, 2)),
    ],
)
def test_full_sized_decks(deal, goal, chance):
    assert answer(deal, goal) == Fraction(chance)


def holding_first_two(cards, size, *effects, **more):
    return deal_of(cards, size, 0, *effects, held={0: 1, 1: 1}, **more)


def test_a_search_finds_the_bottom_but_not_the_prizes():
    assert answer(holding_first_two("1 P, 1 Q, 1 Key", 12, "P: look 9 take 0, search Key"), "Key") == 1
    assert answer(holding_first_two("1 P, 1 Q, 1 Key", 12, "P: search Key", aside=3), "Key") == Fraction(
        7, 10
    )


def test_a_search_does_not_show_what_else_is_in_the_deck():
    """Seeing the deck, the player would always pick a whole pair. As it is, A is taken while B is a prize."""
    cards = "1 P, 1 Q, 1 A #First, 1 B #Second, 1 C #First, 1 D #Second"
    deal = holding_first_two(cards, 6, "P: search First, search Second", aside=1)
    assert answer(deal, "(A and B) or (C and D)") == Fraction(3, 4)


def test_cards_that_are_shuffled_back_are_known_not_to_be_prizes():
    """With one card in the deck, a look shows it, so the player draws it only if it is the Key."""
    effects = ("P: look 1 take 0, shuffle", "Q: draw 1")
    deal = holding_first_two("1 P, 1 Q, 1 Key, 1 Brick", 4, *effects, aside=1)
    assert answer(deal, "Key or (aside(Key) and not Brick)") == 1


def test_the_bottom_is_out_of_reach_until_a_shuffle():
    for steps, chance in (("look 2 take 0", 0), ("look 2 take 0, shuffle", 1)):
        deal = holding_first_two("1 P, 1 Q, 1 Key", 4, f"P: {steps}", "Q: draw 2, needs not P")
        assert answer(deal, "Key") == chance


@pytest.mark.parametrize(
    ("first", "second", "cards"),
    [
        ("draw 1", "draw 2", 3),
        ("draw 1, first", "draw 2, first", 2),
        ("draw 1, once per Supporter", "draw 2, once per supporter", 2),
        ("draw 1, no draws after", "draw 2", 3),
        ("draw 1, no draws after, first", "draw 2", 2),
        ("look 1 take 1, no draws", "draw 2", 2),
        ("look 1 take 1, no draws", "look 2 take 2", 3),
        ("discard 2, draw 5", "mill 1", 0),
        ("discard hand, draw 5", "mill 1", 5),
        ("draw 9", "draw 8", 8),
        ("look 9 take 0, shuffle, draw 1", "mill 1", 0),
    ],
)
def test_flags_and_costs_limit_the_cards_gained(first, second, cards):
    deal = holding_first_two("1 P, 1 Q, 8 X", 10, f"P: {first}", f"Q: {second}")
    assert (answer(deal, f"X >= {cards}"), answer(deal, f"X > {cards}")) == (1, 0)


def test_a_fixed_order_plays_the_first_playable_card():
    effects = ("P: draw 1, no draws after", "Q: draw 2")
    chances = [
        answer(holding_first_two("1 P, 1 Q, 1 Key", 12, *effects, order=o), "Key") for o in ((0,), (1,))
    ]
    assert chances == [Fraction(1, 10), Fraction(3, 10)]


def test_given_and_count_need_a_goal_to_play_for_only_where_there_is_a_choice():
    ruled = deal_of("24 Land", 60, 7, mulligan="redraw 1", keep=["Land >= 1"])
    assert answer(ruled, "count(Land)")[0] == misses(24, 60, 7) ** 2
    free = deal_of("24 Land", 60, 7, mulligan="redraw 1")
    assert answer(free, "count(Land)", "Land") == answer(ruled, "count(Land)")
    with pytest.raises(InputError, match="play for"):
        answer(free, "count(Land)")


def test_stages_and_shares_add_up():
    deal = deal_of("4 Key, 1 Pot, 9 Land", 40, 5, "Pot: draw 2", draws=1, mulligan="redraw 1")
    for text in ("Key", "Key and by(0, Land)"):
        goal = read_goal(text, deal.deck)
        shares = odds.shares(deal, goal, deal.deck.called("Land"))
        assert sum(share.meeting_goal for share in shares) == odds.chance(replace(deal, mulligan=None), goal)
        assert shares[0].chance == misses(9, 40, 6)
    goal = read_goal("Key", deal.deck)
    opening, drawn, played, mulliganed = (
        each.chance for each in stages_of(deal, goal, odds.chance(deal, goal))
    )
    assert (opening, drawn) == (1 - misses(4, 40, 5), 1 - misses(4, 40, 6))
    assert drawn < played < mulliganed


def test_advice_names_the_cards_to_put_back():
    deal = deal_of("4 Key, 24 Land", 60, 7, mulligan="london to 5")
    told = advice.advise(deal, read_goal("Key and Land in 2..3", deal.deck), {0: 1, 1: 5}, mulligans_taken=2)
    assert told == advice.HandAdvice(1, {1: 2}, 0, None, keep=True, by_rule=False)
    with pytest.raises(InputError, match="between 0 and 4 of Key"):
        advice.advise(deal, read_goal("Key", deal.deck), {0: 5})


def test_advice_lists_every_playable_card_even_one_that_cannot_help():
    deal = deal_of("4 Key, 1 Pot, 1 Mill", 40, 5, "Pot: draw 2", "Mill: mill 1")
    goal = read_goal("Key", deal.deck)
    assert advice.plays(deal, goal, {2: 1}) == advice.Plays(0, {2: 0})
    assert advice.plays(deal, goal, {1: 1}) == advice.Plays(0, {1: 1 - misses(4, 35, 2)})


@pytest.mark.parametrize(
    ("rules", "goal", "field", "words"),
    [
        ({"mulligan": "until A >= 5"}, "A", "mulligan", "never"),
        ({"mulligan": "london to 8"}, "A", "mulligan", "cannot mulligan to 8"),
        ({"mulligan": "redraw 5000"}, "A", "mulligan", "100 mulligans"),
        ({"mulligan": "paris to 4", "keep": ["A", "left(A)"]}, "A", "keep.1", "only at the hand"),
        ({"keep": ["A"]}, "A", "mulligan", "needs a mulligan"),
        ({"aside": 54}, "A", "aside", "54 set aside"),
        ({"held": {0: 3}, "gone": {0: 2}}, "A", "rows.0.held", "4 of A"),
        ({"draws": 1}, "by(2, A)", "", "after the last ordinary draw"),
        ({}, "by(0, left(A))", "", "inside one another"),
        ({}, "by(A, A)", "", "whole number"),
        ({}, "by(A)", "", "by(2, Land >= 3)"),
        ({}, "left(A or B) >= 2", "", "left(A + B) >= 2"),
    ],
)
def test_what_cannot_be_meant_is_refused(rules, goal, field, words):
    with pytest.raises(InputError) as caught:
        answer(deal_of("4 A, 4 B", 60, 7, **rules), goal)
    assert (caught.value.field, words in caught.value.message) == (field, True), caught.value.message


def test_too_many_cases_are_refused():
    cards, goal = ", ".join(f"4 C{i}" for i in range(60)), " and ".join(f"C{i} <= 2" for i in range(60))
    with pytest.raises(LimitError, match="steps of exact play"):
        answer(deal_of(cards, 300, 10, "C0: draw 2"), goal)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read_effect, 'look 7 take 1 "Boss, the First" or Item, shuffle, once per Supporter'),
        (read_effect, "discard 1 Dark else hand, discard 3 random, discard hand, search, no draws after"),
        (read_effect, "banish 10, mill 3, draw 2, once, first, needs separate(A, B), no draws"),
        *[(read_mulligan, text) for text in ("london to 5, 1 free", "redraw 2", "swap", "until A or B")],
        (read_keep, "6: Land in 2..4"),
    ],
)
def test_text_round_trips(read, text):
    assert str(read(text)) == text
    assert str(read(f"  {text.upper().replace(' ', '  ')} ")).lower() == text.lower()
