"""The limits of formulas, of the Dice tab and of simulations."""

from decimal import Context
from fractions import Fraction
from unittest.mock import patch

from engine.core import limits
from engine.core.formatting import FULL_DIGITS
from engine.core.numbers import PRECISIONS
from engine.design import measured, waiting
from engine.dice import streams
from engine.forms import events, faces, named_numbers
from engine.forms.roll_reading import read_roll
from engine.forms.rolls import MOST_TERMS
from engine.questions.dice import grid, repeat
from engine.questions.dice import rolls as roll_answers
from engine.questions.simulation import running, showing
from engine.sampling import compiler, inner, roller
from engine.simulating import OneRoll, Simulation
from engine.workbook import dice_events, dice_rolls, dice_tools
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_rolls import RollCard
from engine.workbook.dice_tools import Level, Subject, Sweep
from gui.tabs.dice.tool_parts import has_room_in_rolls
from tests.fuzz.sheets import changed, formula, rolls
from tests.limits.stating import Limit, answered, command, in_controls, joined, noted, refused


def _grid(across, down=None, measure="chance"):
    subject = Subject("a = 1\nb = 1\nd6 + a + b", measure)
    down = down and Sweep("b", "1", str(down))
    return changed(DiceSheet("grid"), "grid", subject=subject, across=Sweep("a", "1", str(across)), down=down)


def _repeat(kind, **fields):
    return changed(DiceSheet("repeat"), "repeat", kind=kind, **fields)


def _anydice(text):
    return rolls(text, "anydice")


def _output_used_by_a_roll(results):
    cards = (RollCard("Big", f'output d{results} named "Big"', "anydice"), RollCard("More", "Big + 1"))
    return changed(DiceSheet(), "rolls", cards=cards)


def _rolled_by_face(worker, most):
    """A million dice would pass the steps of a trial if each cost one."""
    assert worker.run(Simulation(rolls(f"sum({most + 1}d2 : t = 1..10000)"), 1, 1)).trials == 1
    assert worker.run(Simulation(rolls(f"sum({most}d2 : t = 1..10001)"), 1, 1)).cause == "limit"


def _stops_when_full(_worker, _most):
    """At a lower limit, and so outside the worker, since a million results take a quarter of a minute."""
    with patch.object(running, "MOST_RESULTS", 100):
        *_, last = running.simulate(Simulation(rolls("d(10^12)"), 1, 1_000))
    assert last.trials < 1_000
    assert "limit of 100 different results" in last.answer.notes[-1]


def _pays(first):
    return formula(f'E(video_poker("jacks", {first}, 50, 25, 9, 6, 4, 3, 2, 1))')


_DEEP = "f(n) = if n == 0 then 0 else 1 + f(n - 1)\nf({})"
_CARDS_IN_ORDER = "c = draw(6, d50)\n" + joined("c[{0}]^{0}", 6, " + ")
FORMULAS = [
    Limit("limits", "Characters in a formula", limits.TEXT_LENGTH, refused(lambda n: formula("1".ljust(n)))),
    Limit("limits", "| Nested brackets", limits.NESTING, refused(lambda n: rolls("(" * n + "1" + ")" * n))),
    Limit("limits", "typed number", limits.TYPED_DIGITS, refused(lambda n: formula("1" * n))),
    Limit(
        "limits",
        "computed number",
        limits.NUMBER_BITS * 3 // 10,
        refused(lambda _: formula(f"2^{limits.NUMBER_BITS + 1}")),
    ),
    Limit("limits", "one `for` line", limits.OUTPUTS, refused(lambda n: formula(f"for n in 1..{n}: n"))),
    Limit("limits", "Terms in a `sum`", limits.TERMS, refused(lambda n: formula(f"sum(t : t = 1..{n})"))),
    Limit("limits", "faces of a die", limits.ROWS, refused(lambda n: rolls(f"d{n}"))),
    Limit("limits", "one exact table", limits.TABLE_BITS // 8_000_000, refused(lambda _: rolls("18000d6"))),
    Limit("limits", "Pairs of results", limits.PAIRS, refused(lambda n: rolls(f"d5000 * d{n // 5000 + 1}"))),
    Limit(
        "limits", "Cases of a named roll", limits.CASES, refused(lambda _: rolls("a = 2d1001\na[1] * a[2]"))
    ),
    Limit(
        "limits",
        "picked by their place",
        limits.CASES,
        answered(
            lambda _: rolls("h = cards(2)\nrank(h[1]) * rank(h[2])"),
            lambda answer, _: answer.accuracy == "Exact",
        ),
    ),
    Limit("limits", "picked by their place", limits.DEALT_TERMS, refused(lambda _: rolls(_CARDS_IN_ORDER))),
    Limit(
        "limits",
        "States of a loop",
        limits.LOOP_STATES,
        refused(lambda n: formula(f"f(n) = if n == 0 then 0 else f(n - 1)\nf({n})")),
    ),
    Limit(
        "limits",
        "Nested calls",
        limits.CALL_DEPTH,
        answered(
            lambda n: formula(_DEEP.format(n)),
            lambda answer, n: answer.figures[0].text.replace(",", "") == str(n + 1),
        ),
    ),
    Limit("limits", "Extra dice", streams.LONGEST_RUN, refused(lambda _: rolls("100000d10!kh3"))),
    Limit("limits", "Digits in video poker", limits.PAY_DIGITS, refused(lambda n: _pays(f"1e{n + 1}"))),
    Limit("limits", "pay tables in one roll", limits.PAY_TABLES, refused(lambda n: _pays(f"d{n}"))),
    Limit(
        "limits",
        "until a chance of about",
        Fraction(1, 2**limits.LISTING_DEPTH),
        answered(lambda _: formula("P(d6! >= 28000)"), lambda answer, _: answer.accuracy == "Exact"),
    ),
    Limit(
        "limits",
        "until a chance of about",
        Fraction(1, 2**limits.LISTING_DEPTH),
        refused(lambda _: formula("P(d6! >= 29000)"), "limit on how far endless rolls"),
    ),
    Limit(
        "limits",
        "worked again with up to",
        PRECISIONS[-1] * 3 // 1000 * 100,
        refused(lambda n: formula(f"floor(sqrt(2) * 10^{n + 100})")),
    ),
    Limit(
        "limits",
        "worked again with up to",
        FULL_DIGITS,
        answered(
            lambda _: command("calc", "sqrt(2)", "--json"),
            lambda text, n: f'"{Context(n).sqrt(2).normalize()}"' in text,
        ),
    ),
]

ANYDICE = [
    Limit(
        "anydice",
        "One call goes",
        limits.PAIRS,
        refused(
            lambda n: _anydice(
                f"function: f A:n and B:n {{ result: A * B }}\noutput [f d5000 and d{n // 5000 + 1}]"
            )
        ),
    ),
    Limit("anydice", "A sequence holds", limits.ROWS, refused(lambda n: _anydice(f"output {{1..{n}}}"))),
    Limit(
        "anydice",
        "calls go",
        limits.CALL_DEPTH,
        refused(
            lambda n: _anydice(
                f'set "maximum function depth" to {2 * n}\n'
                "function: f N:n { result: [f N + 1] }\noutput [f 1]"
            )
        ),
    ),
    Limit(
        "anydice",
        "outputs",
        limits.OUTPUTS,
        refused(lambda n: _anydice(f"loop N over {{1..{n}}} {{ output N }}")),
    ),
    Limit("anydice", "another roll uses", limits.TERMS, refused(_output_used_by_a_roll)),
]

VIEWS = [
    Limit(
        "dice",
        "Cards; events",
        dice_rolls.MOST_CARDS,
        in_controls(
            lambda n: has_room_in_rolls(changed(DiceSheet(), "rolls", cards=(RollCard(),) * (n - 1)))
        ),
    ),
    Limit(
        "dice",
        "Cards; events",
        dice_events.MOST_EVENTS,
        refused(lambda n: changed(DiceSheet("events"), "events", events=("roll > 1",) * n), "to {} events"),
    ),
    Limit(
        "dice",
        "Rolls on the plot",
        roll_answers.MOST_PLOTTED,
        noted(lambda n: rolls(f"for n in 1..{n}: d6 + n"), "first {} of"),
    ),
    Limit(
        "dice",
        "Sliders",
        named_numbers.MOST_SLIDERS,
        in_controls(lambda n: len(named_numbers.named_numbers(joined("n{} = 1\n", n, "") + "d6")) == n),
    ),
    Limit(
        "dice",
        "Terms of a roll",
        MOST_TERMS,
        in_controls(lambda n: read_roll(joined("{}d6", n, " + "))),
    ),
    Limit(
        "dice",
        "parts of an event",
        events.MOST_CLAUSES,
        in_controls(lambda n: events.read_event(joined("roll == {}", n, " or "))),
    ),
    Limit(
        "dice",
        "Faces in",
        faces.MOST_FACES,
        in_controls(lambda n: read_roll(f"d{{{joined('{}', n)}}}")),
    ),
    Limit("dice-tools", "Values in a sweep", measured.MOST_VALUES, refused(_grid)),
    Limit("dice-tools", "curves", grid.MOST_CURVES, refused(lambda n: _grid(n, measure="curves"))),
    Limit("dice-tools", "cells", grid.MOST_CELLS, refused(lambda n: _grid(53, -(-n // 53)))),
    Limit("dice-tools", "A total", waiting.LARGEST_TOTAL, refused(lambda n: _repeat("total", goal=str(n)))),
    Limit(
        "dice-tools",
        "Levels",
        dice_tools.MOST_LEVELS,
        refused(lambda n: _repeat("level", levels=(Level(),) * n)),
    ),
    Limit(
        "dice-tools", "in a row", repeat.LONGEST_STREAK, refused(lambda n: _repeat("streak", streak=str(n)))
    ),
    Limit(
        "dice-tools",
        "ladder's costs",
        waiting.FINEST_COSTS,
        answered(
            lambda n: _repeat("level", by_cost=True, levels=(Level(cost="1"), Level(cost=str(n - 1)))),
            lambda answer, _: "tries" in answer.chart.x_label.lower(),
        ),
    ),
    Limit("dice-tools", "Tries", waiting.LONGEST_WAIT, refused(lambda n: _repeat("once", once_tries=str(n)))),
    Limit(
        "dice-tools",
        "searched for",
        dice_tools.MOST_DICE,
        refused(lambda n: changed(DiceSheet("find"), "find", most_dice=n), "to {} dice"),
    ),
]

SIMULATIONS = [
    Limit("simulate", "Steps in one trial", roller.STEPS, refused(lambda n: OneRoll(rolls(f"{n}d6kh1"), 1))),
    Limit(
        "simulate",
        "Different results held",
        running.MOST_RESULTS,
        _stops_when_full,
    ),
    Limit(
        "simulate",
        "Statistics estimated",
        inner.MOST_ESTIMATES,
        refused(lambda n: OneRoll(rolls(f"d2 + sum(E(t) : t = 1..{n})"), 1)),
    ),
    Limit(
        "simulate",
        "plotted in bins",
        showing._MOST_BARS,
        answered(
            lambda n: Simulation(rolls(f"d{n}"), 1, 3_000),
            lambda reply, _: "in bins" in reply.answer.chart.x_label,
        ),
    ),
    Limit("simulate", "A plain sum", roller._FEW, _rolled_by_face),
    Limit(
        "distributions",
        "Different densities",
        compiler._MOST_DENSITIES,
        refused(lambda n: OneRoll(rolls(f"sum(density(1 : x = 0..t) : t = 1..{n})"), 1)),
    ),
]
LIMITS = [*FORMULAS, *ANYDICE, *VIEWS, *SIMULATIONS]
