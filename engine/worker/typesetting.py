"""LaTeX to SVG. A formula takes about 60 ms, which is too long for the window's thread."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator

import ziamath

from engine.worker.jobs import Formulas, Typeset

log = logging.getLogger(__name__)
_SIZE = 18
_BINOMIAL = re.compile(r"\\binom(?={)")
_BRACE = re.compile(r"\\.|[{}]")
"""It also finds escapes, so that an escaped brace is not counted."""
_SIGN = re.compile(r"(=|<|>|\\approx|\\le|\\ge) *(-[\d.]+)")
"""After a relation, ziamath spaces a number's sign as a subtraction unless it is in braces."""
# Qt draws nothing for the <symbol> elements of SVG 2.
ziamath.config.svg2 = False


def typeset(job: Formulas) -> Iterator[Typeset]:
    for latex in job.latex:
        try:
            prepared = _SIGN.sub(r"\1 {\2}", with_binomials_stacked(latex))
            svg = ziamath.Latex(prepared, size=_SIZE, color=job.colour).svg()
        except Exception:
            log.exception("Could not typeset %s", latex)
            svg = ""
        yield Typeset(latex, job.colour, svg)


def with_binomials_stacked(latex: str) -> str:
    """ziamath finds the parts of a binomial coefficient by a pattern that braces inside them break."""
    while found := _BINOMIAL.search(latex):
        middle = _end_of_group(latex, found.end())
        end = _end_of_group(latex, middle)
        stacked = rf"\left({{{latex[found.end() : middle]} \atop {latex[middle:end]}}}\right)"
        latex = latex[: found.start()] + stacked + latex[end:]
    return latex


def _end_of_group(latex: str, start: int) -> int:
    depth = 0
    for brace in _BRACE.finditer(latex, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.end()
    raise ValueError("A brace is left open.")
