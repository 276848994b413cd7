"""The name of an output, with its variables filled in."""

from __future__ import annotations

import re

from engine.anydice import syntax as s
from engine.anydice.compiler import unknown_variable
from engine.anydice.values import Value, Variables, is_empty
from engine.core.formatting import exact

_IN_LABEL = re.compile(r"\[([A-Z_]+)\]")


def label_of(node: s.Output, variables: Variables) -> str:
    def filled(found: re.Match[str]) -> str:
        if found[1] not in variables:
            place = (node.label_start + found.start(), node.label_start + found.end())
            raise unknown_variable(found[1], variables, place)
        return _written(variables[found[1]])

    return " ".join(_IN_LABEL.sub(filled, node.label or "").split())


def _written(value: Value) -> str:
    if isinstance(value, int):
        return exact(value)
    if isinstance(value, tuple):
        return "{?}"
    if is_empty(value):
        return "d{}"
    faces, count = value.die.weights, exact(value.count) if value.count > 1 else ""
    ends = (min(faces), max(faces)) if len(set(faces.values())) == 1 else None
    if ends == (1, len(faces)):
        return f"{count}d{len(faces)}"
    if ends == (-len(faces), -1):
        return f"-{count}d{len(faces)}"
    return f"{count}d{{0..0}}" if ends == (0, 0) else f"{count}d{{?}}"
