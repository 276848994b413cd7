"""What charts and tables both need of the distributions that they show."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from engine.core import formatting
from engine.core.numbers import Ball, Number, log10, ratio, to_float
from engine.core.table import Outcome, Table, Weight
from engine.core.texts import text_order
from engine.display import CHART_POINTS

Named = Sequence[tuple[str, Table]]
Chosen = Callable[[Outcome], bool] | None

# An endless tail is drawn until its bars are this small beside the tallest.
_FAINTEST_DRAWN = 1e-4


def all_outcomes(named: Named) -> list[Outcome]:
    """Every outcome of any table: numbers ascending, then text."""
    if len(named) == 1:
        return [outcome for outcome, _ in named[0][1].ascending()]
    seen = {outcome for _, table in named for outcome, _ in table.ascending()}
    return sorted(each for each in seen if type(each) is not str) + sorted(
        (each for each in seen if type(each) is str), key=text_order
    )


def float_share(weight: Weight, total: Weight) -> float:
    return weight / total if type(weight) is type(total) is int else to_float(weight / total)


def likely_places(outcomes: list[Outcome], named: Named) -> range:
    """The places of the outcomes, without the faint ends of tables that are endless or very long."""
    shown: set[Outcome] = set()
    for _, table in named:
        shares = {outcome: float_share(weight, table.total) for outcome, weight in table.listed().items()}
        is_long = bool(table.spans) or len(shares) > CHART_POINTS
        faintest = max(shares.values(), default=0) * _FAINTEST_DRAWN * is_long
        shown.update(outcome for outcome, share in shares.items() if share >= faintest)
    visible = [i for i, outcome in enumerate(outcomes) if outcome in shown]
    return range(visible[0], visible[-1] + 1) if visible else range(len(outcomes))


def digits_of_shares(table: Table) -> Callable[[Number], int]:
    """The digits to show of a row's chance, to which some of what is not listed may yet belong.

    0 leaves them to `formatting`.
    """
    if not table.spans or not (unlisted := table.unlisted_chance()):
        return lambda _: 0
    doubt = log10(unlisted)

    def digits(chance: Number) -> int:
        if not chance or not formatting.is_sure(chance):
            return 0
        sure = max(4, int(log10(chance) - doubt) - 1)
        return sure if formatting.digits_shown(4) > sure else 0

    return digits


def quick_share(table: Table, weight: Weight) -> Number:
    """A share to show as a decimal. Reducing a fraction too long to print would be wasted."""
    if weight is table.total:
        return 1
    if table.is_exact and table.total.bit_length() > 400 and 0 < weight < table.total:
        return ratio(Ball.between(weight, weight), table.total)
    return table.share(weight)
