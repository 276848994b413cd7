"""The answer to one goal. The window and the command line both ask here."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypeVar

from flint import fmpq

from engine.core.errors import InputError
from engine.core.numbers import from_fmpq, simplest
from engine.core.results import Accuracy, TableResult, ValueResult
from engine.core.table import Table
from engine.deck import hands, wants
from engine.deck import terms as t
from engine.deck.cards import CardSet, members
from engine.deck.deal import Deal
from engine.deck.goals import Goal
from engine.deck.playing.keeping import Keeping, room_to_play
from engine.deck.playing.rounds import has_choices, rounds_of
from engine.deck.playing.worth import chance_in

Key = TypeVar("Key")


@dataclass(frozen=True)
class Share:
    """The hands with one count of the watched cards."""

    count: int
    chance: Fraction
    meeting_goal: Fraction


def result(deal: Deal, goal: Goal, play_for: Goal | None = None) -> ValueResult | TableResult:
    if goal.counts:
        check(deal, goal, play_for)
        return TableResult(goal.text, Table.of(_possible(_values(deal, goal, play_for))), Accuracy.EXACT)
    return ValueResult.chance(goal.text, simplest(chance(deal, goal, play_for)))


def chance(deal: Deal, goal: Goal, play_for: Goal | None = None) -> Fraction:
    if goal.counts:
        raise InputError("count(…) has a distribution rather than one chance. Ask for a condition.")
    check(deal, goal, play_for)
    return _possible(_values(deal, goal, play_for)).get(1, Fraction(0))


def before_play(deal: Deal, goal: Goal) -> tuple[Fraction, Fraction]:
    """The chance in the opening hand, where every deadline is taken to be now, and after the draws.

    No mulligan is taken, and no card is played.
    """
    drawn = replace(deal, mulligan=None, keep=(), effects={})
    after_draws = chance(drawn, goal)
    if not deal.draws:
        return after_draws, after_draws
    return _values(replace(drawn, draws=0), goal, None).get(1, Fraction(0)), after_draws


def shares(deal: Deal, goal: Goal, watched: CardSet, play_for: Goal | None = None) -> list[Share]:
    """The chance of a condition with no mulligan, split by the watched cards held before any is played."""
    deal = replace(deal, mulligan=None, keep=())
    check(deal, goal, play_for)
    dealt, won = dict[int, Fraction](), dict[int, Fraction]()
    for (count, met), share in _possible(_by_watched(deal, goal, watched, play_for)).items():
        dealt[count] = dealt.get(count, 0) + share
        won[count] = won.get(count, 0) + share * met
    return [Share(count, dealt[count], won[count]) for count in sorted(dealt)]


def notes(deal: Deal, goal: Goal) -> list[str]:
    counted = 0
    for count in t.counts([goal.subject, goal.given or 0]):
        counted |= count.cards if count.zone == "hand" else 0
    said = list(goal.notes) + [
        f"A played card leaves the hand, so {deal.deck.cards[index].name} counts only while it is held."
        for index in members(counted)
        if index in deal.effects
    ]
    if "aside" in goal.zones and not deal.aside:
        said.append("No cards are set aside, so aside(…) is always 0.")
    if deal.mulligan and not deal.is_mid_game:
        ruled = {each.dealt - each.bottomed for each in rounds_of(deal) if each.rule is not None}
        said += [
            f"The keep rule {rule} is not used, since no hand that it covers can be turned down."
            for rule in deal.keep
            if (not ruled if rule.size is None else rule.size not in ruled)
        ]
    return said


def check(deal: Deal, goal: Goal, play_for: Goal | None = None) -> None:
    """Refuse a goal that does not fit the deal."""
    deal.check()
    _check_deadlines(deal, goal, "")
    if (not goal.counts and goal.given is None) or not has_choices(deal):
        return
    if play_for is None:
        word = "count(…)" if goal.counts else "given"
        raise InputError(
            f"Card effects and mulligans are played to meet a goal, and {word} does not say which. "
            + wants.GOAL_TO_PLAY_FOR
        )
    if play_for.counts or play_for.given is not None:
        raise InputError(
            "The goal to play for is a plain condition, with no count or given.", field="play_for"
        )
    _check_deadlines(deal, play_for, "play_for")


def _check_deadlines(deal: Deal, goal: Goal, field: str) -> None:
    if (last := goal.last_deadline) > deal.draws:
        raise InputError(
            f"by({last}, …) comes after the last ordinary draw, as the deal has {deal.draws:,}. "
            + wants.MORE_DRAWS,
            field=field,
        )


def _is_one_hand(deal: Deal, goal: Goal) -> bool:
    """Whether the answer depends only on a fair sample of the deck."""
    return not (deal.effects or deal.mulligan or deal.keep or deal.is_mid_game) and goal.is_about_the_hand


def _values(deal: Deal, goal: Goal, play_for: Goal | None) -> dict[t.Rational, Fraction]:
    """The distribution of the subject where the `given` holds. Empty if it never does."""
    if _is_one_hand(deal, goal):
        return {values[0]: share for values, share in _in_one_hand(deal, goal, [goal.subject]).items()}
    if goal.counts or goal.given is not None:
        return _measured(deal, goal.subject, goal, play_for)
    with room_to_play():
        met = Fraction(from_fmpq(Keeping(deal, [goal.subject]).worth()))
    return {0: 1 - met, 1: met}


def _by_watched(
    deal: Deal, goal: Goal, watched: CardSet, play_for: Goal | None
) -> dict[tuple[int, int], Fraction]:
    copies = deal.deck.copies(watched)
    if _is_one_hand(deal, goal):
        return _in_one_hand(deal, goal, [t.count(watched, copies), goal.subject])
    if goal.given is not None or deal.is_mid_game or any(isinstance(zone, int) for zone in goal.zones):
        both = t.add([(2, t.count(watched, copies, zone=deal.draws)), (1, goal.subject)])
        spread = _measured(deal, both, goal, goal if goal.given is None else play_for)
        return {divmod(int(value), 2): share for value, share in spread.items()}
    with room_to_play():
        keeping = Keeping(replace(deal, hand=deal.seen, draws=0), [goal.subject], watched)
        dealt, won = Counter[int](), dict[int, fmpq]()
        for hand, ways, worth in keeping.hands(keeping.rounds[0]):
            dealt[count := keeping.openings.watched_in(hand)] += ways
            won[count] = won.get(count, 0) + chance_in(worth) * ways
    every = math.comb(deal.deck.size, deal.seen)
    return {
        (count, met): Fraction(from_fmpq(won[count] if met else ways - won[count])) / every
        for count, ways in dealt.items()
        for met in (0, 1)
    }


def _in_one_hand(deal: Deal, goal: Goal, terms: list[t.Term]) -> dict[Any, Fraction]:
    given = 1 if goal.given is None else goal.given
    table = hands.joint(deal.deck, deal.seen, (*terms, given), deal.patience)
    weights = {
        tuple(map(simplest, values[:-1])): ways for values, ways in table.weights.items() if values[-1]
    }
    every = sum(weights.values())
    return {values: Fraction(ways, every) for values, ways in weights.items()}


def _measured(deal: Deal, subject: t.Term, goal: Goal, play_for: Goal | None) -> dict[t.Rational, Fraction]:
    served = play_for.subject if play_for and has_choices(deal) else 0
    with room_to_play():
        spread = Keeping(deal, [served, subject, 1 if goal.given is None else goal.given]).worth().shares
    every = sum(spread.values())
    return {simplest(value): Fraction(from_fmpq(share / every)) for value, share in spread.items() if share}


def _possible(shares: dict[Key, Fraction]) -> dict[Key, Fraction]:
    if not shares:
        raise InputError("No hand meets the condition after given, so there is no chance to work out.")
    return shares
