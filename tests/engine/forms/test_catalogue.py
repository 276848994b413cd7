"""Every example is answered, and gives the number that plain Python or mpmath gives."""

import re
from fractions import Fraction as F
from importlib import import_module
from itertools import product
from math import comb, exp, prod, sqrt
from statistics import NormalDist, mean
from typing import get_args, get_type_hints

import mpmath
import pytest
from msgspec.structs import replace

from engine.core.numbers import with_enough_precision
from engine.forms.catalogue import SHEET_NAMES, casino_games, catalogue, examples_of, matching
from engine.workbook import Workbook, file

WORKED = [example for name in SHEET_NAMES for example in examples_of(name)]


def at_least(hits, tries, p):
    return sum(comb(tries, k) * p**k * (1 - p) ** (tries - k) for k in range(hits, tries + 1))


def two_dice(test):
    return F(sum(test(a + b) for a, b in product(range(1, 7), repeat=2)), 36)


def miss(size, copies, seen):
    return F(comb(size - copies, seen), comb(size, seen))


def two_kinds(size, first, second, seen, least_first, least_second):
    return sum(
        F(comb(first, a) * comb(second, b) * comb(size - first - second, seen - a - b), comb(size, seen))
        for a, b in product(range(seen + 1), repeat=2)
        if a >= least_first and b >= least_second and a + b <= seen
    )


def rounds_against_an_ogre():
    rounds = dict.fromkeys(range(-16, 1), 0.0)
    for left in range(1, 60):
        rounds[left] = 1 / 0.7 + mean(rounds[left - a - b - 4] for a, b in product(range(1, 7), repeat=2))
    return rounds[59]


def after_a_mulligan():
    """The goal takes four cards, so a London hand is as good at four as at seven."""
    hands = [
        (
            F(comb(24, lands) * comb(8, drops) * comb(28, 7 - lands - drops), comb(60, 7)),
            two_kinds(53, 24 - lands, 8 - drops, 2, 3 - lands, 1 - drops),
        )
        for lands in range(8)
        for drops in range(8 - lands)
    ]
    value = 0
    for _ in (6, 5, 4):
        value = sum(chance * max(kept, value) for chance, kept in hands)
    return value


def martingale_ruin():
    states = {(31, 1): 1.0}
    for _ in range(60):
        after = {}
        for (money, wanted), chance in states.items():
            bet = min(wanted, money, 16)
            for state, p in (((money + bet, 1), 18 / 37), ((money - bet, 2 * bet), 19 / 37)):
                state = state if money else (0, 0)
                after[state] = after.get(state, 0) + chance * p
        states = after
    return sum(chance for (money, _), chance in states.items() if not money)


def slot_return(reels, pays):
    lines = [set(line) - {"W"} for line in product(*reels)]
    return F(sum(pays[line.pop()] for line in lines if len(line) == 1), len(lines))


def banner():
    """Half of first drops are the item. After the others, any second drop within the pulls is."""
    first = {pull: 0.99 ** (pull - 1) * (0.01 if pull < 50 else 1) for pull in range(1, 51)}
    return sum(chance * (1 + (1 - 0.99 ** (50 - pull))) / 2 for pull, chance in first.items())


def drop_rate_p():
    chances = [comb(400, k) * F(1, 20) ** k * F(19, 20) ** (400 - k) for k in range(401)]
    return sum(chance for chance in chances if chance <= chances[10])


WAITS = (
    "1.2 0.4 3.8 2.1 7.5 0.9 1.7 12.6 4.4 2.8 0.6 5.9 1.4 3.1 9.3 2.4 0.2 1.9 6.7 3.5 18.1 1.1 2.6 4.9 0.8"
)
EXPECTED = {
    # The start of a title: the start of a figure's label, and its value.
    "Catan": ("P(A and B)", two_dice(lambda total: total == 9)),
    "Craps: how can": ("P(C)", two_dice(lambda total: total not in (2, 3, 7, 11, 12))),
    "One of two dice": ("P(A | B)", F(1, 11)),
    "D&D: how much damage": ("Mean", (12 + 10 * F(15, 2)) / 20),
    "Powered by": ("", two_dice(lambda total: total >= 6)),
    "How many kills": ("Chance", 1 - 0.99**100),
    "D&D: how many rounds": ("Mean tries", rounds_against_an_ogre()),
    "How many tries to upgrade": ("Mean tries", ((1 / 0.8 + 1) / 0.5 + 1) / 0.25),
    "Which dice give": ("Standard deviation", sqrt(3 * 35 / 12)),
    "How do I roll": ("Chance", two_dice(lambda total: total >= 11)),
    "Shadowrun: how many": ("With dice", next(p for n in range(31) if (p := at_least(4, n, F(1, 3))) >= 0.8)),
    "Yu-Gi-Oh!: how many": ("With", next(1 - p for n in range(40) if (p := miss(40, n, 5)) <= 0.1)),
    "Yu-Gi-Oh!: how should": ("Best", max(two_kinds(40, n, 20 - n, 6, 1, 2) for n in range(4, 17))),
    "Magic: should I keep": ("Mulligan", after_a_mulligan()),
    "Yu-Gi-Oh!: Prosperity": ("Play Pot of Prosperity", 1 - miss(35, 9, 6)),
    "Hold'em": ("", F(4, 52) * F(3, 51)),
    "Bridge": ("", miss(52, 20, 13)),
    "Poker: how often": ("", F(13 * 4 * 12 * 6, comb(52, 5))),
    "Can I pass": ("P(", at_least(10, 20, F(1, 4))),
    "Will an overbooked": ("P(", at_least(181, 190, F(92, 100))),
    "How often does a match": ("P(", 1 - exp(-2.7) * (1 + 2.7 + 2.7**2 / 2)),
    "What score": ("Bound", NormalDist(100, 15).inv_cdf(0.98)),
    "Is my d8": (
        "Chi-square",
        mpmath.gammainc(3.5, (9 + 1 + 4 + 16 + 4 + 1 + 4 + 81) / 40, regularized=True),
    ),
    "Is the drop rate": ("Exact binomial", drop_rate_p()),
    "Are these waiting": ("Mean", mean(map(F, WAITS.split()))),
    "How often does my commute": ("P(", F(len((42, 47, 44, 41, 52, 43)), 30)),
    "The witness": ("P(Blue | Says", F(15 * 80, 15 * 80 + 85 * 20)),
    "Is my new deck": ("p-value", 2 * NormalDist().cdf(-0.14 / sqrt(0.59 * 0.41 * 2 / 50))),
    "Did the revision": ("p-value", mpmath.betainc(7.5, 0.5, 0, 15 / (15 + 3**2), regularized=True)),
    "What if the pegs": ("Chance", F(comb(16, 12) * 3**12, 4**16)),
    "How many dice until": ("SD of the mean", sqrt(35 / 12 / 12)),
    "Do two people": ("Among 23", 1 - prod(F(365 - n, 365) for n in range(23))),
    "Monty Hall": ("Switching", F(1, 3) / (F(1, 3) + F(1, 6))),
    "Can I check": ("", 1 - two_kinds(50, 5, 0, 10, 2, 0)),
    "Is this raffle": ("Expected net", F(300 + 150 + 100, 500) - 2),
    "Roulette: can I double": ("Chance of the target", 1 / (F(20, 18) ** 20 + 1)),
    "Roulette: does the": ("Martingale", martingale_ruin()),
    "How much should I stake": ("Kelly share", F(60 - 40, 100)),
    # The ten of spades; seven other spades; three other tens; twelve cards that pair.
    "Video poker: should": ("Value of the best", F(800 + 7 * 6 + 3 * 4 + 12, 47)),
    # As published for this table.
    "Video poker: how much": ("Return", pytest.approx(0.972984, abs=1e-6)),
    "What does a simple": ("Return", slot_return(["7BBBCCCCCC"] * 3, {"7": 200, "B": 12, "C": 2})),
    "How much does one wild": (
        "Return",
        slot_return(["GGBBBBPPPPPP", "WGBBBBPPPPPP", "GGBBBBPPPPPP"], {"G": 60, "B": 8, "P": 2}),
    ),
    "Gacha": ("Chance", banner()),
    "How many blind boxes": ("Mean pulls", sum(F(12, n) for n in range(1, 13))),
    "Is a 55% pick": ("Expected net", F(55, 100) * 100 - F(45, 100) * 110),
    "How much does the bookmaker": ("Margin", F(4, 10) + F(2, 7) + F(1, 5) + F(1, 7) + F(1, 11) - 1),
}
CHECKED_ELSEWHERE = ("rolls", "deck")
"""In tests/gui/test_examples.py and test_deck_examples.py."""


def answer_of(example):
    sheet = example.sheet_in(Workbook())
    answer = import_module(f"engine.questions.{example.sheet_name}.sheet").answer
    return with_enough_precision(lambda: answer(sheet), print)


def titled(start):
    (example,) = (each for each in catalogue() if each.title.startswith(start))
    return example


def is_shown(expected, figure):
    """To the last digit of each reading that is a plain number."""
    readings = [
        found for text in (figure.text, *figure.also) if (found := re.fullmatch(r"(-?[\d./]+)(%?)", text))
    ]
    assert readings, figure
    for digits, percent in (found.groups() for found in readings):
        scale = 100 if percent else 1
        value = float(F(digits) / scale)
        room = 0.51 / 10 ** len(digits.partition(".")[2]) / scale if "." in digits else 0
        if value != (
            expected if hasattr(expected, "abs") else pytest.approx(float(expected), abs=room + 1e-12)
        ):
            return False
    return True


@pytest.mark.parametrize("start", EXPECTED)
def test_an_example_gives_the_right_number(start):
    label, expected = EXPECTED[start]
    answer = answer_of(titled(start))
    figure = next(each for each in answer.figures if each.label.startswith(label))
    assert is_shown(expected, figure), (figure, expected)
    assert not [note for note in answer.notes if note.startswith("Nothing uses")]


def test_the_simulated_samples_count_their_own_failures():
    answer = answer_of(titled("How odd can ten"))
    failures = sum(float(row[-1]) < 0.05 for row in answer.table.rows)
    assert answer.figures[0].text == f"{failures} of 12"


def test_no_example_goes_unchecked():
    starts = (*EXPECTED, "How odd can ten")
    assert [
        e.title for e in WORKED if e.view not in CHECKED_ELSEWHERE and not e.title.startswith(starts)
    ] == []
    assert len({example.title for example in catalogue()}) == len(catalogue())


def test_every_view_has_an_example():
    for name in SHEET_NAMES:
        views = get_args(get_type_hints(type(getattr(Workbook(), name)))["view"])
        assert list(dict.fromkeys(example.view for example in examples_of(name))) == list(views)


def test_every_example_can_be_saved(tmp_path):
    for example in WORKED:
        workbook = replace(Workbook(), **{example.sheet_name: example.sheet_in(Workbook())})
        file.save(workbook, tmp_path / "example.odds")
        assert file.load(tmp_path / "example.odds") == workbook, example.title


def test_an_example_leaves_other_work_alone():
    new = Workbook()
    own = replace(
        new,
        dice=replace(new.dice, rolls=replace(new.dice.rolls, value="7")),
        deck=replace(new.deck, size="41", playing_cards="1"),
    )
    assert titled("Catan").sheet_in(own).rolls.value == "7"
    assert titled("Bridge").sheet_in(own).size == "41"
    assert titled("Magic: should").sheet_in(own).playing_cards == "1"
    for start in ("Is this raffle", "Roulette: does", "How much should I stake"):
        assert titled(start).sheet_in(own).bet.wagers[:-1] == own.gambling.bet.wagers


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("POKEMON", "Pokémon: a prized"),
        ("holdem", "Hold'em"),
        ("d&d adv", "D&D: advantage"),
        ("coupon", "How many blind boxes"),
        ("leap days", "Do two people"),
        ("line craps pass", "Craps: pass line"),
        ("mulligan mtg two-lander", "Magic: should I keep"),
    ],
)
def test_search_reads_titles_descriptions_and_keywords(query, first):
    assert matching(catalogue(), query)[0].title.startswith(first)


def test_search_needs_every_word_and_puts_titles_first():
    assert matching(catalogue(), "roulette birthday") == []
    assert matching(catalogue(), " (") == list(catalogue())
    in_title = ["poker" in each.title.lower() for each in matching(catalogue(), "poker")]
    assert in_title == sorted(in_title, reverse=True) and not all(in_title)
    assert {each.title for each in matching(catalogue(), "keno")} == {
        each.title for each in casino_games() if each.family == "Keno"
    }
