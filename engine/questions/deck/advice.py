"""The Advice view: whether to keep a hand, and which card to play."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from engine.core import formatting
from engine.core.errors import InputError, in_field
from engine.core.results import Accuracy
from engine.deck import advice
from engine.deck.deal import Deal
from engine.deck.playing.rounds import rounds_of
from engine.display import Answer, Chart, Figure, Grid, Series, Step
from engine.questions import showing
from engine.questions.deck.assumptions import assumptions, listed, shortened
from engine.questions.deck.dealing import deal_of
from engine.questions.deck.sample_hand import sample_hand
from engine.questions.deck.subjects import Subject, chosen, subjects_of
from engine.workbook.deck import DeckSheet

_LONGEST_NAME = 24
_KEEPING = (
    "A kept hand's chance follows every draw and card effect still to come, with the best cards put back. "
    "A mulligan's chance is the average over every new hand, each kept or sent back in its turn."
)
_PLAYING = (
    "Each playable card is tried first, with the best play after it, knowing only the cards seen by then. "
    "Stopping tests the goal on the hand as it is."
)


@dataclass(frozen=True)
class _Choice:
    name: str
    chance: Fraction
    short: str
    """For the plot's axis."""


def answers(sheet: DeckSheet) -> Iterator[Answer]:
    deal = deal_of(sheet)
    subject = chosen(subjects_of(sheet, deal.deck), sheet.advice.goal)
    if subject.goal.counts or subject.goal.given is not None:
        raise InputError("Advice needs a goal without given or count.", field="advice.goal")
    is_opening = sheet.advice.moment == "opening" and not deal.is_mid_game
    with in_field("mulligan"):
        rounds = rounds_of(deal)
    most = len(rounds) - 1
    taken = sheet.advice.mulligans_taken if is_opening and most else 0
    if not 0 <= taken <= most:
        message = f"Under these rules, the mulligans taken are from 0 to {most:,}."
        raise InputError(message, field="advice.mulligans_taken")
    cards = sample_hand(deal, sheet.advice, rounds[taken].dealt if is_opening else deal.seen)
    names = ["" if card is None else deal.deck.cards[card].name for card in cards]
    fills = {f"advice.hand.{place}": name for place, name in enumerate(names)}
    fills["advice.most_mulligans"] = str(most)
    dealt = Answer((), "", fills=fills, assumptions=assumptions(sheet, deal))
    yield replace(dealt, progress="Weighing the hand")
    hand = Counter(card for card in cards if card is not None)
    with in_field("advice.hand"):
        weighed = _opening(deal, subject, hand, taken) if is_opening else _on_turn(deal, subject, hand)
    yield replace(weighed, fills=fills, assumptions=dealt.assumptions)


def _opening(deal: Deal, subject: Subject, hand: Mapping[int, int], taken: int) -> Answer:
    found = advice.advise(deal, subject.goal, hand, taken)
    back = [(count, deal.deck.cards[index].name) for index, count in found.put_back.items()]
    back.append((found.unnamed_put_back, "unnamed card" + "s" * (found.unnamed_put_back > 1)))
    put_back = listed([f"{count:,} {name}" for count, name in back if count], most=8)
    is_swap = deal.mulligan is not None and deal.mulligan.kind == "swap"
    keeping = "Keep"
    if put_back:
        keeping = f"Swap {put_back}" if is_swap else f"Keep, and put {put_back} on the bottom"
    choices = [(keeping, found.if_kept), ("Mulligan", found.if_mulliganed)][:: 1 if found.keep else -1]
    ranked = [
        _Choice(name, chance, re.split("[ ,]", name)[0]) for name, chance in choices if chance is not None
    ]
    if found.by_rule:
        reason = "the rule for keeping hands decides, whatever the chances"
    elif is_swap:
        reason = "no other choice of cards to swap does better"
    elif len(ranked) == 1:
        reason = "no further mulligan is allowed" if deal.mulligan else "these rules have no mulligan"
    else:
        reason = _margin(subject, ranked)
    verdicts = [_verdict(ranked[0].short, reason)]
    steps, plays = [Step(_KEEPING)], []
    # Only then is this the very hand from which cards are played.
    if ranked[0].name == "Keep" and deal.effects and not (deal.draws or taken):
        plays = _plays(deal, subject, hand)
        verdicts.append(_play_verdict(subject, plays))
        steps.append(Step(_PLAYING))
    then = [
        _Choice(f"Keep, then {play.name[0].lower()}{play.name[1:]}", play.chance, play.short)
        for play in plays
    ]
    return _answer(subject, ranked, then if len(then) > 1 else [], verdicts, steps)


def _on_turn(deal: Deal, subject: Subject, hand: Mapping[int, int]) -> Answer:
    plays = _plays(deal, subject, hand)
    return _answer(subject, plays, [], [_play_verdict(subject, plays)], [Step(_PLAYING)])


def _plays(deal: Deal, subject: Subject, hand: Mapping[int, int]) -> list[_Choice]:
    """From the best. A card is played only if that beats stopping."""
    found = advice.plays(deal, subject.goal, hand)
    choices = [_Choice("Play nothing", found.stopping, "Play nothing")]
    for index, chance in found.playing.items():
        name = f"Play {deal.deck.cards[index].name}"
        choices.append(_Choice(name, chance, name))
    return sorted(choices, key=lambda choice: -choice.chance)


def _play_verdict(subject: Subject, plays: Sequence[_Choice]) -> Figure:
    best = plays[0]
    if best.name == "Play nothing" and best.chance == 1:
        return _verdict(best.name, "the hand already meets the goal")
    if len(plays) == 1:
        return _verdict(best.name, "the hand has no card that can be played")
    return _verdict(shortened(best.name, 2 * _LONGEST_NAME), _margin(subject, plays))


def _margin(subject: Subject, ranked: Sequence[_Choice]) -> str:
    best, second = ranked[:2]
    if best.chance == second.chance:
        return f"“{second.short}” is as good"
    return (
        f"{subject.change_text(best.chance - second.chance).removeprefix('+')} better than “{second.short}”"
    )


def _verdict(claim: str, reason: str) -> Figure:
    return Figure("Advice", claim, (reason,), claim=claim)


def _answer(
    subject: Subject, ranked: list[_Choice], then: list[_Choice], verdicts: list[Figure], steps: list[Step]
) -> Answer:
    choices = ranked + then
    figures = [showing.chance_figure(f"{ranked[0].name}: {subject.label}", ranked[0].chance)]
    figures += [showing.chance_figure(choice.name, choice.chance) for choice in choices[1:]]
    heights = tuple(float(choice.chance) for choice in choices)
    bars = Series(
        "Choice",
        "bars",
        tuple(map(float, range(len(choices)))),
        heights,
        shaded=tuple(height * (place in (0, len(ranked))) for place, height in enumerate(heights)),
        readings=tuple(f"{choice.name}: {formatting.percent(choice.chance)}" for choice in choices),
    )
    names = tuple(shortened(choice.short, _LONGEST_NAME) for choice in choices)
    rows = (
        (
            each.name,
            formatting.percent(each.chance),
            formatting.short_fraction(each.chance),
            formatting.one_in(each.chance),
        )
        for each in choices
    )
    return Answer(
        (*figures, *verdicts),
        showing.accuracy_text(Accuracy.EXACT),
        Chart("Choice (solid: advised)", "Chance", (bars,), whole_x=True, categories=names),
        Grid(("Choice", "Chance", "Fraction", "Odds"), tuple(rows), text_columns=(0,), marked=(0,)),
        working=tuple(steps),
    )
