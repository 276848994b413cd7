"""Telling an edit's own echo from a change that comes from elsewhere."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


class Echo:
    """Knows whether a control is in the middle of telling of an edit."""

    expected = False

    @contextmanager
    def expecting(self) -> Iterator[None]:
        self.expected = True
        try:
            yield
        finally:
            self.expected = False
