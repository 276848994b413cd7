"""What a running program knows beside its variables: its settings, and what it has met on the way."""

from __future__ import annotations

from dataclasses import dataclass


class Mark:
    """Bits that say how a value came about. Plain integers, because every call combines them."""

    SUM = 1 << 0
    PAIRS = 1 << 1
    RANDOM_COUNT = 1 << 2
    RANKS = 1 << 3
    COUNT = 1 << 4
    EXPANDED = 1 << 5
    SUMMARISED = 1 << 6
    RENORMALISED = 1 << 7

    EXPLODE_DEPTH = 1 << 8
    FUNCTION_DEPTH = 1 << 9
    ROUNDED = 1 << 10

    # Where the site has a defect.
    ASSIGNED_PARAMETER = 1 << 11
    DIE_AT_MOST_SEQUENCE = 1 << 12
    EMPTY_DIE_AND_SEQUENCE = 1 << 13
    EMPTY_DIE_IN_BRANCH = 1 << 14
    EMPTY_COUNT_OF_D0 = 1 << 15
    HUGE_NUMBER = 1 << 16

    CUT = EXPLODE_DEPTH | FUNCTION_DEPTH
    DEFECTS = (
        ASSIGNED_PARAMETER
        | DIE_AT_MOST_SEQUENCE
        | EMPTY_DIE_AND_SEQUENCE
        | EMPTY_DIE_IN_BRANCH
        | EMPTY_COUNT_OF_D0
        | HUGE_NUMBER
    )
    DOUBTS = CUT | DEFECTS


@dataclass(slots=True)
class State:
    highest_first: bool = True
    explode_depth: int = 2
    function_depth: int = 10
    depth: int = 0
    """The calls now running."""
    deepest: int = 0
    """The most that `depth` has been within the innermost of them."""
    expanding: int = 0
    marks: int = 0
    has_rounded: bool = False
