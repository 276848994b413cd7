"""A chance split into the opening hand, and what the draws, the card effects and the mulligans add."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from engine.core import formatting
from engine.deck import odds
from engine.deck.deal import Deal
from engine.deck.goals import Goal
from engine.deck.spelling import cards_text
from engine.display import Figure, Step
from engine.questions import latex
from engine.questions.deck.assumptions import mulligan_text
from engine.questions.deck.cases import headed, is_chance, worked_out
from engine.questions.deck.rescues import rescue_steps
from engine.questions.deck.working import chance_working

_LONGEST_FRACTION = 18
"""With longer ones, four stages would not fit under the headline."""


@dataclass(frozen=True)
class Stage:
    name: Literal["the opening hand", "the hand as it is", "the draws", "card effects", "mulligans"]
    chance: Fraction
    """With this stage and those before it."""
    before: Fraction | None

    @property
    def gain(self) -> Fraction:
        return self.chance - (self.before or 0)

    def figure(self) -> Figure:
        lead = "In" if self.before is None else "Lost to" if self.gain < 0 else "Added by"
        fraction = formatting.short_fraction(abs(self.gain), _LONGEST_FRACTION)
        return Figure(
            f"{lead} {self.name}",
            formatting.percent(abs(self.gain)),
            (fraction,) if fraction and self.gain else (),
        )


def stages_of(deal: Deal, goal: Goal, chance: Fraction) -> list[Stage]:
    """Only those that the deal has. Under `given` each would be a share of other hands, so there are none."""
    if goal.given is not None:
        return []
    has_mulligans = deal.mulligan is not None and not deal.is_mid_game
    kept = replace(deal, mulligan=None, keep=())
    played = odds.chance(kept, goal) if has_mulligans else chance
    opening = drawn = played
    if deal.draws or deal.effects:
        opening, drawn = odds.before_play(deal, goal)
    stages = [Stage("the hand as it is" if deal.is_mid_game else "the opening hand", opening, None)]
    if deal.draws:
        stages.append(Stage("the draws", drawn, opening))
    if deal.effects:
        stages.append(Stage("card effects", played, drawn))
    if has_mulligans:
        stages.append(Stage("mulligans", chance, played))
    return stages


def stage_figures(stages: Sequence[Stage]) -> list[Figure]:
    return [stage.figure() for stage in stages] if len(stages) > 1 else []


def staged_working(deal: Deal, goal: Goal, stages: Sequence[Stage], chance: Fraction) -> list[Step]:
    if not deal.effects and (deal.mulligan is None or deal.is_mid_game) and len(stages) < 2:
        return chance_working(deal, goal, chance)
    if not stages:
        method = (
            "Every hand is followed through its mulligans, draws and plays. The chance of the goal and the "
            "condition after given together is divided by the chance of the condition."
        )
        return [Step(method, f"P {is_chance(chance)}")]
    steps = []
    for number, stage in enumerate(stages, 1):
        heading, parts = _stage_working(deal, goal, stage)
        steps += headed(f"Stage {number}: {heading}", parts)
    return [*steps, _sum_step(stages)]


def _stage_working(deal: Deal, goal: Goal, stage: Stage) -> tuple[str, list[Step]]:
    plain = replace(deal, effects={}, mulligan=None, keep=())
    if stage.before is None:
        steps = _without_code(chance_working(replace(plain, draws=0), goal, stage.chance))
        return f"{stage.name} already meets the goal.", steps
    difference = worked_out(
        "-", max(stage.chance, stage.before), min(stage.chance, stage.before), abs(stage.gain)
    )
    change = Step(f"So {stage.name} {'cost' if stage.gain < 0 else 'add'}:", difference.removeprefix("= "))
    if stage.name == "the draws":
        heading = f"{cards_text(deal.draws)} more drawn, which makes {deal.seen:,} in all."
        return heading, [*chance_working(plain, goal, stage.chance), change]
    if stage.name == "mulligans":
        return "mulligans.", [Step(_mulligan_method(deal), f"P {is_chance(stage.chance)}"), change]
    if not stage.gain:
        return "playing cards.", [Step("No play changes the chance.", f"P {is_chance(stage.chance)}")]
    if rescues := rescue_steps(replace(plain, effects=deal.effects), goal, stage.gain):
        return "the hand misses, but playing a card gets there.", rescues
    choice = "the card with the best chance" if deal.order is None else "the first playable card in the order"
    method = (
        f"Every card that could turn up is followed. At each choice the player stops or plays {choice}, "
        "knowing only the cards seen so far. In all:"
    )
    return "playing cards.", [Step(method, f"P {is_chance(stage.chance)}"), change]


def _without_code(steps: Sequence[Step]) -> list[Step]:
    """A spreadsheet formula for an early stage would pass for that of the answer."""
    return [step for step in steps if not step.code]


def _mulligan_method(deal: Deal) -> str:
    assert deal.mulligan is not None
    if deal.mulligan.kind == "until":
        how = "only the hands that meet the condition count, with their chances scaled to 100%"
    elif deal.mulligan.kind == "swap":
        how = "each hand swaps the cards that give the best chance"
    elif deal.keep:
        how = "a hand is kept if it meets the keep rule, and otherwise has the chance of the next"
    else:
        how = "working back from the last hand, each is kept if its chance is at least that of the next"
    return f"With {mulligan_text(deal.mulligan)}: {how}. In all:"


def _sum_step(stages: Sequence[Stage]) -> Step:
    total = stages[-1].chance
    text = "Add the two stages." if len(stages) == 2 else "Add the stages."
    is_short = all(formatting.short_fraction(stage.gain, 26) for stage in stages)
    if is_short and len(stages) <= 3:
        return Step(
            text, f"P = {latex.terms([latex.number(stage.gain) for stage in stages])} {is_chance(total)}"
        )
    parts = latex.terms([_rounded(stage.gain) for stage in stages])
    return Step(text, rf"P \approx {parts} \approx {latex.chance(total)}")


def _rounded(value: Fraction) -> str:
    digits, _, exponent = formatting.decimal(value).partition("e")
    return rf"{digits} \times 10^{{{exponent}}}" if exponent else digits
