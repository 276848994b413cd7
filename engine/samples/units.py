"""Units of measure that were typed after each value, as in `12,5 mm`."""

from __future__ import annotations

import re

_UNITS = "[mcdkµn]?m|[mkµ]?g|[mµn]?s|sec|min|h|[mc]?[lL]|°[CF]?|lbs?|oz|in|ft|km/h|m/s|mph"
_MEASURE = r"(?<![^\W_])([0-9]+)[ \xa0\u202f]?({})(?![^\s\",;|])"
_ANY_MEASURE = re.compile(_MEASURE.format(_UNITS))
_COMPOUND = re.compile(_ANY_MEASURE.pattern + " *[0-9]")
_DECADE = re.compile(r"(?:[0-9]{2})?[0-9]0s")
_HEAD_CHARACTERS = 5_000


def units_in(text: str) -> list[str]:
    """Those that can be left out without mixing scales: one for all values, or one for each named column."""
    head = text[:_HEAD_CHARACTERS]
    found = list(_ANY_MEASURE.finditer(head))
    if len(found) < 2 or all(_DECADE.fullmatch(measure[0]) for measure in found):
        return []
    lines = [line for line in head.split("\n") if re.search("[0-9]", line)]
    if len(text) > len(head):
        lines = lines[:-1] or lines
    by_line = [each for line in lines if (each := tuple(unit for _, unit in _ANY_MEASURE.findall(line)))]
    # A few are names, such as the header `100 m`.
    if 2 * len(by_line) <= len(lines):
        return []
    units = list(dict.fromkeys(unit for on_line in by_line for unit in on_line))
    has_header = not _ANY_MEASURE.search(head.lstrip().partition("\n")[0])
    is_by_column = has_header and len(by_line) > 1 and len(set(by_line)) == 1 and not _COMPOUND.search(head)
    return units if len(units) == 1 or is_by_column else []


def without_units(text: str) -> str:
    units = units_in(text)
    return re.sub(_MEASURE.format("|".join(units)), r"\1", text) if units else text
