"""Programs in the styles that forums answer in, each beside its game's rule written in Python."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import engine


def risk(roll):
    attack, defence = sorted(roll[:3], reverse=True), sorted(roll[3:], reverse=True)
    return sum(a > d for a, d in zip(attack, defence, strict=False))


def damage(roll):
    attack, first, second = roll
    return first + second + 3 if attack == 20 else first + 3 if attack > 1 and attack + 5 >= 15 else 0


def aced(rolls, sides):
    return rolls[0] + (rolls[1] if rolls[0] == sides else 0)


def longest_run(roll):
    return max(n for n in range(1, 5) for low in roll if set(range(low, low + n)) <= set(roll))


PROGRAMS = [
    (
        """\\ Risk: armies that the defender loses \\
        function: risk A:s versus B:s {
          LOST: 0
          loop P over {1..[lowest of #A and #B]} { if P@A > P@B { LOST: LOST + 1 } }
          result: LOST
        }
        output [risk 3d6 versus 2d6] named "3 v 2" """,
        (6,) * 5,
        risk,
    ),
    (
        """function: attack ROLL:n plus BONUS:n vs AC:n for DMG:d {
          if ROLL = 20 { result: 2dDMG + 3 }
          else if ROLL = 1 { result: 0 }
          else if ROLL + BONUS >= AC { result: DMG + 3 }
          result: 0
        }
        loop AC over {13..15} { output [attack d20 plus 5 vs AC for d8] named "AC [AC]" }""",
        (20, 8, 8),
        damage,
    ),
    (
        """function: reroll R:n under N:n on DIE:d { if R < N { result: DIE } result: R }
        GWF: [reroll d6 under 3 on d6]
        output 2dGWF named "Great weapon" """,
        (6,) * 4,
        lambda r: (r[0] if r[0] > 2 else r[1]) + (r[2] if r[2] > 2 else r[3]),
    ),
    (
        """set "explode depth" to 1
        output ([highest of [explode d8] and [explode d6]] - 4) / 4 named "Raises" """,
        (8, 8, 6, 6),
        lambda r: int((max(aced(r[:2], 8), aced(r[2:], 6)) - 4) / 4),
    ),
    (
        """function: blades ROLL:s {
          if {1,2}@ROLL = 12 { result: 3 }
          result: (1@ROLL >= 4) + (1@ROLL = 6)
        }
        loop N over {2..4} { output [blades Nd6] named "[N]d" }""",
        (6,) * 4,
        lambda r: 3 if r.count(6) > 1 else 2 if 6 in r else int(max(r) > 3),
    ),
    (
        """function: ironsworn ACTION:n vs CHALLENGE:s { result: ACTION > CHALLENGE }
        output [ironsworn d6+2 vs 2d10]""",
        (6, 10, 10),
        lambda r: (r[0] + 2 > r[1]) + (r[0] + 2 > r[2]),
    ),
    (
        """function: straight in S:s {
          BEST: 1 RUN: 1
          loop I over {2..#S} {
            GAP: (I-1)@S - I@S
            if GAP = 1 { RUN: RUN + 1 } else if GAP > 1 { RUN: 1 }
            BEST: [highest of BEST and RUN]
          }
          result: BEST
        }
        output [straight in 4d6]""",
        (6,) * 4,
        longest_run,
    ),
    (
        """WOD: {-1, 0:5, 1:3, 2}
        output [highest of 3dWOD and 0] named "Successes" """,
        (10,) * 3,
        lambda r: max(0, sum((face > 6) + (face == 10) - (face == 1) for face in r)),
    ),
    (
        """function: mixed A:s B:s C:s { result: {1, 2}@[sort {A, B, C}] }
        output [mixed 2d4 1d6 1d8] named "Cortex" """,
        (4, 4, 6, 8),
        lambda r: sum(sorted(r)[2:]),
    ),
    (
        """function: remove X:n from S:s {
          NEW: {}
          loop V over S { if V != X { NEW: {NEW, V} } }
          result: NEW
        }
        function: draw N:n from DECK:s { if N = 0 { result: 0 } result: [take dDECK and N - 1 from DECK] }
        function: take CARD:n and N:n from DECK:s { result: CARD + [draw N from [remove CARD from DECK]] }
        output [draw 3 from {1..6}]""",
        (6,) * 3,
        lambda r: sum(r) if len(set(r)) == 3 else None,
    ),
]


@pytest.mark.parametrize(("text", "dice", "rule"), PROGRAMS, ids=range(len(PROGRAMS)))
def test_a_program_gives_what_its_rule_does(text, dice, rule):
    ways = Counter(map(rule, product(*(range(1, sides + 1) for sides in dice))))
    del ways[None]
    expected = {result: Fraction(count, ways.total()) for result, count in ways.items()}
    assert dict(engine.evaluate(text, "anydice")[-1].rows) == expected
