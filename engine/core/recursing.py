"""Room on Python's stack, for work that goes as deep as its input does."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from engine.core.errors import LimitError


@contextmanager
def room_to_recurse(frames: int, refusal: str) -> Iterator[None]:
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, frames))
    try:
        yield
    except RecursionError:
        raise LimitError(refusal) from None
    finally:
        sys.setrecursionlimit(before)
