"""Where the bankroll goes when the same stake is bet every round."""

from __future__ import annotations

from dataclasses import replace as changed

from msgspec.structs import replace

from engine.core import formatting
from engine.core.errors import InputError, LimitError
from engine.core.numbers import Number, simplest
from engine.display import Answer, Figure, Grid
from engine.gambling.evening.endless import ruin_and_target
from engine.gambling.evening.playing import play
from engine.gambling.evening.report import plan_notes
from engine.gambling.evening.walk import Walk
from engine.questions.gambling.evening import working
from engine.questions.gambling.evening.fan import Fan
from engine.questions.gambling.evening.final import final_chart, final_grid
from engine.questions.gambling.evening.setting import (
    AHEAD,
    MEAN_FINAL,
    MEAN_NET,
    MEAN_ROUNDS,
    RUIN,
    TARGET,
    Setting,
    brief_figure,
    chance_figure,
    rough_text,
    rounds_text,
)

_ROUNDS_DRAWN_OF_ENDLESS = 500


def answer(setting: Setting) -> Answer:
    plan, walk = setting.plan, Walk.of(setting.bet, setting.plan)
    if plan.rounds is not None:
        return _evening(setting, walk, plan.rounds, with_endless=True)
    if plan.bankroll is None and plan.target is None:
        raise InputError("Give a number of rounds, a bankroll or a target.", field="rounds")
    return _endless(setting, walk)


def _evening(setting: Setting, whole: Walk, rounds: int, *, with_endless: bool) -> Answer:
    plan, fan, notes = setting.plan, Fan(), plan_notes(setting.bet, setting.plan)
    walk, ending = play(whole, rounds, fan.watch)
    mean = simplest(walk.start + setting.bet.expected_net * ending.played)
    chances = {AHEAD: ending.ahead}
    chances |= {RUIN: ending.ruin} if plan.bankroll is not None else {}
    chances |= {TARGET: ending.target} if plan.target is not None else {}
    figures = [(brief_figure if at else chance_figure)(*pair) for at, pair in enumerate(chances.items())]
    if plan.bankroll is not None:
        figures.insert(1, Figure("Chance that the money lasts", formatting.percent(1 - ending.ruin)))
    figures.append(Figure(MEAN_NET if plan.bankroll is None else MEAN_FINAL, rough_text(mean)))
    figures.append(Figure(MEAN_ROUNDS, rough_text(ending.played)))
    steps = working.evening(setting, whole, rounds, ending, mean)
    if with_endless and plan.bankroll is not None:
        try:
            ruin = ruin_and_target(whole)[0]
            figures.append(Figure("Ruin over endless play", formatting.percent(ruin)))
            steps += working.endless(whole, ruin)
        except LimitError as error:
            notes.append(f"Ruin over endless play is left out. {error.message.partition('. ')[0]}.")
    final = f"Final {setting.money_label.lower()}"
    is_fan = setting.inputs.picture == "fan"
    return Answer(
        figures=tuple(figures),
        accuracy=setting.accuracy(*chances.values(), in_floats=ending.table is None),
        chart=fan.chart(whole, walk, setting.money_label) if is_fan else final_chart(walk, ending, final),
        table=final_grid(walk, ending, final),
        summary=fan.grid(walk),
        working=tuple(steps),
        notes=tuple(notes),
        assumptions=stopping_words(setting),
    )


def _endless(setting: Setting, walk: Walk) -> Answer:
    plan = setting.plan
    ruin, target = ruin_and_target(walk)
    chances: dict[str, Number] = {f"{RUIN} over endless play": ruin} if plan.bankroll is not None else {}
    chances |= {f"{TARGET} over endless play": target} if plan.target is not None else {}
    figures = tuple(chance_figure(*pair) for pair in chances.items())
    reply = Answer(
        figures,
        setting.accuracy(ruin, target),
        table=Grid(("In the end", "Chance"), tuple((each.label, each.text) for each in figures), (0,)),
        working=(working.walk_step(setting, walk), *working.endless(walk, ruin)),
        notes=tuple(plan_notes(setting.bet, plan)),
        assumptions=stopping_words(setting),
    )
    rounds = _ROUNDS_DRAWN_OF_ENDLESS
    try:
        start = _evening(
            changed(setting, plan=changed(plan, rounds=rounds)), walk, rounds, with_endless=False
        )
    except LimitError:
        return reply
    note = f"The plot and the tables are of the first {rounds_text(rounds)}."
    return replace(
        reply, chart=start.chart, table=start.table, summary=start.summary, notes=(*reply.notes, note)
    )


def stopping_words(setting: Setting) -> str:
    plan, stake = setting.plan, formatting.plain(setting.bet.stake)
    stops = [f"at ruin (less than the stake of {stake} left)"] if plan.bankroll is not None else []
    stops += [f"on reaching {formatting.plain(plan.target)}"] if plan.target is not None else []
    stops += [f"after {rounds_text(plan.rounds)}"] if plan.rounds is not None else []
    listed = " or ".join(filter(None, (", ".join(stops[:-1]), stops[-1])))
    return f"Play stops {listed}."
