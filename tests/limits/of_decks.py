"""The limits of the Deck tab and of deck lists."""

import math
from pathlib import Path

from engine.core import limits
from engine.deck import goals, roles, tuning_ratios
from engine.deck.playing import rounds
from engine.forms import deck_goal, playing_cards, playing_cards_reading
from engine.workbook import deck_tools
from engine.workbook.deck import CardRow, DeckSheet, NamedGoal, Rules
from engine.workbook.deck_tools import Bound
from tests.fuzz.sheets import changed
from tests.limits.stating import Limit, answered, command, in_controls, joined, refused


def _deck(names, goal, copies=2, effect="", **fields):
    rows = tuple(CardRow(f"C{number}", str(copies), effect) for number in range(1, names + 1))
    return DeckSheet(**{"size": "100", "rows": rows, "goals": (NamedGoal(goal),)} | fields)


def _ratios(names, most):
    bounds = tuple(Bound(f"C{number}", 0, most) for number in range(1, names + 1))
    sheet = _deck(names, "C1 and C2" if names == 2 else "C1", view="tune", size="1000")
    return changed(sheet, "tune", tool="ratios", bounds=bounds, slots=2 * most)


def _listed(text):
    Path("list.txt").write_text(text)
    return command("deck", "list.txt")


def _drawn(count):
    return playing_cards_reading.read_form(f"h = cards({count})\nP(count(rank(h) in 11..13) >= 1)")


_TANGLED = "C1 * C2 * C3 > C1 + C2 + C3 + 9"
_PAIRS = " or ".join(f"(C{number} and C{number % 20 + 1})" for number in range(1, 21))
LIMITS = [
    Limit("deck", "Cards in a deck", limits.DECK_SIZE, refused(lambda n: DeckSheet(size=str(n)), "{:,}")),
    Limit(
        "deck",
        "controls show",
        deck_goal.MOST_NEEDS,
        in_controls(lambda n: deck_goal.read_form(joined("C{}", n, " and "))),
    ),
    Limit(
        "deck-rules",
        "Different roles",
        roles.ROLES,
        refused(lambda n: _deck(n, f"separate({joined('C{}', n)})", hand="20")),
    ),
    Limit("deck", "Operators inside", goals.DEPTH, refused(lambda n: _deck(1, "not " * n + "C1"))),
    Limit("deck", "playing-card controls", playing_cards.MOST_DRAWN, in_controls(_drawn)),
    Limit(
        "deck-rules",
        "Steps for one goal",
        limits.HAND_STEPS,
        refused(lambda _: _deck(3, _TANGLED, copies=500, size="1500", hand="700")),
    ),
    Limit(
        "deck-rules",
        "Steps of exact play",
        limits.PLAY_STEPS,
        refused(lambda _: _deck(20, _PAIRS, 4, "draw 2, discard 1", hand="12")),
    ),
    Limit(
        "deck-rules",
        "Mulligans before",
        rounds.MULLIGANS,
        refused(lambda n: DeckSheet(rules=Rules(mulligan=f"redraw {n}"))),
    ),
    Limit("deck-lists", "characters", limits.LIST_LENGTH, refused(lambda n: _listed("4 Island".ljust(n)))),
    Limit("deck-lists", "lines", limits.LIST_LINES, refused(lambda n: _listed("1 Island\n" * n))),
    Limit(
        "deck-lists",
        "cards",
        limits.DECK_SIZE,
        refused(lambda n: _listed(joined("50 Card {}\n", n // 50, "") + "1 Island")),
    ),
    Limit("limits", "varied in Best ratios", deck_tools.MOST_BOUNDS, refused(lambda n: _ratios(n, 2))),
    Limit(
        "limits",
        "Builds tried",
        tuning_ratios.MOST_BUILDS,
        answered(lambda n: _ratios(2, math.isqrt(n)), lambda answer, _: "Not exhaustive" in repr(answer)),
    ),
    Limit(
        "limits",
        "hand for Advice",
        deck_tools.LARGEST_SAMPLE,
        refused(lambda n: DeckSheet("advice", hand=str(n))),
    ),
]
