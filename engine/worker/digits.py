"""Runs a job with the digits that the user chose."""

from __future__ import annotations

import sys
from collections.abc import Callable

from engine.core import formatting
from engine.core.formatting import Digits
from engine.core.results import Accuracy
from engine.display import Answer

Check = Callable[[object], object]
"""Is given each reply before it is sent, and returns it."""

_WITHOUT_BOUNDS = tuple(each.capitalize() for each in (Accuracy.NUMERICAL, Accuracy.CUT_OFF))
_FEWEST_USUAL = 3
_last: Digits | None = None


class _TooManyDigits(Exception):
    pass


def with_digits(count: int | None, work: Callable[[Check], object]) -> object:
    """An answer says only at its end whether it is numerical or cut off.

    Nothing vouches for its further digits then, so it is made again with no more than the usual ones.
    """
    if count is None or count <= _FEWEST_USUAL:
        return _run(Digits(count) if count else None, work, _as_it_is)
    try:
        return _run(Digits(count), work, _if_bounded)
    except _TooManyDigits:
        return _run(Digits(count, only_if_fewer=True), work, _as_it_is)


def _as_it_is(reply: object) -> object:
    return reply


def _if_bounded(reply: object) -> object:
    if isinstance(reply, Answer) and reply.accuracy.startswith(_WITHOUT_BOUNDS):
        raise _TooManyDigits
    return reply


def _run(digits: Digits | None, work: Callable[[Check], object], check: Check) -> object:
    global _last
    if digits != _last:
        _last = digits
        _forget_texts()
    with formatting.using(digits):
        return work(check)


def _forget_texts() -> None:
    """The questions cache tables and readings, which hold the digits that they were made with."""
    for name, module in list(sys.modules.items()):
        if name.startswith("engine.questions."):
            for value in list(vars(module).values()):
                if hasattr(value, "cache_clear") and value.__module__ == name:
                    value.cache_clear()
