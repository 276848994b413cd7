"""The inputs of the Deck tab's plots, tuning and advice.

A `goal` here is a position in the sheet's goals; None is the headline, which for several is any of them.
A `card` is the name of a card or a tag; one that the deck lacks stands for the first that the goal names.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

MOST_BOUNDS = 30
LARGEST_SAMPLE = 40


class PlotInputs(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["count", "turn", "seen", "copies"] = "count"
    goal: int | None = None
    card: str = ""


class Bound(Struct, frozen=True, forbid_unknown_fields=True):
    """The copies that a search may give a card, or the cards of a tag together."""

    name: str
    least: int
    most: int


class PinnedCard(Struct, frozen=True, forbid_unknown_fields=True):
    """Its effect and tags apply only once the deck has no card of this name."""

    name: str
    copies: str
    effect: str = ""
    tags: tuple[str, ...] = ()


class PinnedBuild(Struct, frozen=True, forbid_unknown_fields=True):
    size: str
    cards: tuple[PinnedCard, ...]


class TuneInputs(Struct, frozen=True, forbid_unknown_fields=True):
    tool: Literal["one card", "fewest", "ratios", "builds"] = "one card"
    goal: int | None = None
    resizes: bool = False
    """Whether an added card makes the deck larger, rather than taking the place of another."""
    replaces: str = ""
    """The card that gives way. Empty for any that the goal ignores."""
    copy_limit: int | None = None
    """The most of one card that a change may lead to."""
    card: str = ""
    target: str = "90%"
    bounds: tuple[Bound, ...] | None = None
    """None lets the cards that the goal names move a little."""
    slots: int | None = None
    """The most that the bounded cards may come to. None for as many as now."""
    pinned: PinnedBuild | None = None


class AdviceInputs(Struct, frozen=True, forbid_unknown_fields=True):
    moment: Literal["opening", "turn"] = "opening"
    goal: int | None = None
    seed: int = 4
    """Of a new workbook's deck, this one deals a hand that holds the key card."""
    picked: tuple[str, ...] | None = None
    """A name for each card of the hand, empty for an unnamed one. None deals the hand from the seed."""
    mulligans_taken: int = 0


def after_renaming(
    plot: PlotInputs, tune: TuneInputs, advice: AdviceInputs, old: str, new: str
) -> tuple[PlotInputs, TuneInputs, AdviceInputs]:
    """The same inputs, once the card `old` is called `new`."""

    def now(name: str) -> str:
        return new if name and name == old else name

    bounds = tune.bounds and tuple(replace(bound, name=now(bound.name)) for bound in tune.bounds)
    pinned = tune.pinned and replace(
        tune.pinned, cards=tuple(replace(card, name=now(card.name)) for card in tune.pinned.cards)
    )
    return (
        replace(plot, card=now(plot.card)),
        replace(tune, replaces=now(tune.replaces), card=now(tune.card), bounds=bounds, pinned=pinned),
        replace(advice, picked=advice.picked and tuple(map(now, advice.picked))),
    )
