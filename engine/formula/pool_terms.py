"""Making terms for pools and for questions about them."""

from __future__ import annotations

from collections.abc import Callable

from engine.core.errors import Place
from engine.core.outcomes import Unsettled
from engine.core.table import Outcome
from engine.dice import sources
from engine.dice.readers import Hand, Total
from engine.formula.operations import Operation
from engine.formula.terms import (
    Choice,
    Const,
    Derived,
    Failure,
    Measure,
    One,
    Pick,
    Roll,
    Term,
    apply,
    choice,
    first_failure,
    new_roll,
)


def _showing(faces: Outcome) -> sources.Source:
    if not isinstance(faces, tuple):
        raise Unsettled
    return sources.showing(faces)


_SHOWING = Operation(_showing)
_IN_ORDER = Operation(lambda *faces: InOrder(faces), is_cheap=False)
_TOTAL, _HAND = Const(Total()), Const(Hand())
UNORDERED = "unordered"


def on_pool(term: Term, make: Callable[[Term], Term]) -> Term:
    """`make` applied to each branch of a choice of pools, or to a plain value as a pool of one."""
    if type(term) is Failure:
        return term
    if type(term) is Choice and term.is_pool:
        return choice(term.args[0], on_pool(term.args[1], make), on_pool(term.args[2], make), term.place)
    return make(term if term.is_pool else One(new_roll(), (term,)))


def derived(kind: str, pools: list[Term], *settings: Term, place: Place | None = None) -> Term:
    def from_pools(done: tuple[Term, ...]) -> Term:
        for i in range(len(done), len(pools)):
            if type(pools[i]) is Choice or type(pools[i]) is Failure:
                return on_pool(pools[i], lambda pool, done=done: from_pools((*done, pool)))  # type: ignore[misc]
            done = (*done, on_pool(pools[i], lambda pool: pool))
        return first_failure(settings) or Derived(kind, (*done, *settings), place)

    return from_pools(())


def measure(pool: Term, reader: Term, place: Place | None = None) -> Term:
    return first_failure([reader]) or on_pool(
        pool, lambda each: Measure(None, (each, reader), place or each.place)
    )


def as_number(term: Term) -> Term:
    """A pool as a number is the sum of its dice."""
    if not term.is_pool:
        return term
    return on_pool(term, lambda pool: pool.args[0] if type(pool) is One else measure(pool, _TOTAL))


def as_hand(term: Term) -> Term:
    """A pool as one value: its faces, highest first."""

    def faces(pool: Term) -> Term:
        if (
            type(pool) is Derived
            and pool.head == UNORDERED
            and (source := pool.args[0].args[0]).head is _SHOWING
        ):
            return source.args[0]
        return measure(pool, _HAND)

    return on_pool(term, faces)


def from_hand(hand: Term) -> Term:
    """The pool that shows the faces of a hand. Their order of rolling is no longer known."""
    return derived(UNORDERED, [roll(source_of_hand(hand), None)])


class InOrder(tuple[Outcome, ...]):
    """A hand whose faces are in the order of rolling."""

    __slots__ = ()


def as_ordered_hand(term: Term) -> Term:
    """A pool as one value, keeping the order of its dice if they have one and their number is known."""
    source = term.args[0].head if type(term) is Roll and type(term.args[0]) is Const else None
    if type(source) is not tuple or type(count := sources.size(source)) is not int:
        return as_hand(term)
    return apply(_IN_ORDER, *(Pick((), (term, Const(position + 1)), term.place) for position in range(count)))


def source_of_hand(hand: Term) -> Term:
    return apply(_SHOWING, hand)


def roll(source: Term, place: Place | None) -> Term:
    return first_failure([source]) or Roll(new_roll(), (source,), place)
