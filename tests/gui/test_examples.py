"""Each example of the Rolls view, against its game's rules played out in plain Python."""

from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import product
from math import comb

import pytest

from engine.forms.catalogue import examples_of
from gui.tabs.deck.tab import DeckTab
from gui.tabs.dice.tab import DiceTab
from tests.gui.menus import from_menu_bar

D6, D8, D10, D20 = (range(1, sides + 1) for sides in (6, 8, 10, 20))


def chance(test, *dice):
    rolls = list(product(*dice))
    return F(sum(bool(test(*roll)) for roll in rolls), len(rolls))


def at_least(hits, tries, p):
    return sum(comb(tries, k) * p**k * (1 - p) ** (tries - k) for k in range(hits, tries + 1))


def messy_critical():
    faces = {10: F(1, 10), 6: F(4, 10), 2: F(5, 10)}
    total = 0
    for roll in product(faces, repeat=7):
        tens = roll.count(10)
        if tens >= 2 and 10 in roll[:2] and tens + roll.count(6) + tens // 2 * 2 >= 4:
            total += faces[10] ** tens * faces[6] ** roll.count(6) * faces[2] ** roll.count(2)
    return total


def roll_and_keep():
    """Any die past 29 settles it, so three explosions are enough."""
    die = {face + 10 * tens: F(1, 10 ** (tens + 1)) for tens in range(3) for face in range(1, 10)} | {
        30: F(1, 1000)
    }
    best = {(): F(1)}
    for _ in range(6):
        after = Counter()
        for (kept, p), (face, q) in product(best.items(), die.items()):
            top = tuple(sorted((*kept, face))[-3:])
            after[(30,) if sum(top) >= 30 else top] += p * q
        best = after
    return best[(30,)]


@cache
def risk(attackers, defenders):
    if not attackers or not defenders:
        return F(attackers > 0)
    count = min(attackers, 3)
    pairs, rolls = min(count, defenders, 2), list(product(D6, repeat=count + min(defenders, 2)))
    kills = Counter(
        sum(a > b for a, b in zip(sorted(roll[:count])[::-1], sorted(roll[count:])[::-1], strict=False))
        for roll in rolls
    )
    return sum(F(n, len(rolls)) * risk(attackers - pairs + k, defenders - k) for k, n in kills.items())


ABILITY, PROFICIENCY = [0, 1, 1, 2, 0, 0, 1, 0], [0, 1, 1, 2, 2, 0, 1, 1, 1, 0, 0, 1]
DIFFICULTY = [0, 1, 2, 0, 0, 0, 0, 1]
EXPECTED = {
    "AnyDice: a program with a function": lambda: 1 - F(5, 6) ** 3,
    "D&D: ability scores": lambda: chance(lambda *r: sum(r) - min(r) >= 15, *[D6] * 4),
    "D&D: advantage": lambda: F(3, 4),
    "D&D: attack with critical hits": lambda: F(11, 20),
    "D&D: great weapon fighting": lambda: chance(
        lambda a, a2, b, b2: (a if a > 2 else a2) + (b if b > 2 else b2) >= 7, *[D6] * 4
    ),
    "Pathfinder: degrees of success": lambda: F(2, 20),
    "Fate: a skill roll": lambda: chance(lambda *r: sum(r) >= 1, *[(-1, 0, 1)] * 4),
    "Savage Worlds: the wild die": lambda: chance(lambda a, b: max(a, b) >= 4, D8, D6),
    "Roll and keep": roll_and_keep,
    "Vampire: hunger dice": messy_critical,
    "Shadowrun: hits and glitches": lambda: at_least(3, 8, F(1, 3)),
    "Blades in the Dark: an action roll": lambda: chance(lambda *r: r.count(6) == 1, *[D6] * 3),
    "Ironsworn: an action roll": lambda: chance(lambda a, b, c: a + 2 > max(b, c), D6, D10, D10),
    "Genesys: net successes": lambda: chance(
        lambda a, b, c, x, y: a + b + c > x + y, ABILITY, ABILITY, PROFICIENCY, DIFFICULTY, DIFFICULTY
    ),
    "Warhammer: hit, wound, save": lambda: at_least(5, 20, F(4, 6) * F(3, 6) * F(4, 6)),
    "Risk: a battle to the end": lambda: risk(6, 4),
    # Five of a kind within three rolls, by the five-state chain of set sizes.
    "Yahtzee: five of a kind": lambda: F(2783176, 6**10),
}


def open_example(user, title):
    from_menu_bar(user, "Examples", "Dice", "Rolls", title.replace("&", ""))


@pytest.mark.parametrize(
    "example",
    [each for each in examples_of("dice") if each.view == "rolls"],
    ids=lambda example: example.title,
)
def test_an_example_gives_the_odds_of_its_game(open_tabs, example):
    user = open_tabs(DeckTab, DiceTab)
    open_example(user, example.title)
    name, expected = user.tab.sheet.rolls.cards[0].name, EXPECTED[example.title]()
    shown = next(readings for label, readings in user.figures().items() if label.startswith(f"P({name}"))
    assert abs(F(shown[1]) - expected) < 1e-14
    assert user.answer().accuracy.startswith("Exact")
    assert not user.answer().notes


def test_an_example_can_be_undone(open_tabs):
    user = open_tabs(DiceTab)
    open_example(user, "D&D: advantage")
    assert user.headline()[1] == "3/4"
    user.press("Ctrl+Z")
    assert user.headline()[1] == "7/12"
