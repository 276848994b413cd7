"""Workbooks as a careless hand or script might leave them: every type is right, and little else."""

import copy
import json

from msgspec import inspect

from engine.workbook import Workbook, checks, formats
from tests.engine.workbook.schema import FORMATS, ROOT

_WHOLES = (-1, 0, 1, 2, 13, 999, 10**6, checks.LARGEST_WHOLE, 2**31, 10**30)
_TEXTS = (
    "",
    " ",
    "?",
    "-1",
    "0",
    "1e999",
    "999999999",
    "9" * 5_000,
    "<b>",
    "a\nb",
    "\0",
    "rows.99.payout",
    "table",
    "poisson",
)
_READ_BY = {"playing_cards": "playing cards", "tune": "tune", "advice": "advice"}


def _others(kind, value):
    """Other values of the same type."""
    match kind:
        case inspect.IntType():
            return _WHOLES
        case inspect.StrType() | inspect.CustomType():
            return _TEXTS
        case inspect.BoolType():
            return (not value,)
        case inspect.LiteralType():
            return kind.values
        case inspect.VarTupleType() if value:
            return (
                [],
                value[:1],
                value * 2,
                *(value[:1] * count for count in (50, checks.LONGEST_LIST, 30_000)),
            )
    return ()


def _changes(kind, value, path):
    if isinstance(kind, inspect.UnionType):
        yield path, None
        kind = next(each for each in kind.types if not isinstance(each, inspect.NoneType))
    if value is None:
        return
    yield from ((path, other) for other in _others(kind, value))
    if isinstance(kind, inspect.StructType):
        for field in kind.fields:
            yield from _changes(field.type, value[field.name], (*path, field.name))
    elif isinstance(kind, inspect.TupleType):
        for position, each in enumerate(kind.item_types):
            yield from _changes(each, value[position], (*path, position))
    elif isinstance(kind, inspect.VarTupleType) and value:
        yield from _changes(kind.item_type, value[0], (*path, 0))


def single_changes():
    """Each is a file's JSON, a path into its workbook and a value to put there."""
    opening = formats.json_bytes(formats.to_plain(Workbook()))
    for plain in map(json.loads, (opening, (FORMATS / "1.odds").read_bytes())):
        yield from ((plain, path, value) for path, value in _changes(ROOT, plain["workbook"], ()))


def changed(plain, path, value):
    """The file with that change, and with the view and topic that read it open."""
    plain = copy.deepcopy(plain)
    holder, sheet = plain["workbook"], plain["workbook"][path[0]]
    sheet["view"] = _READ_BY.get(path[1], "deck" if path[0] == "deck" else path[1])
    if path[1] in ("infer", "experiments") and path[2] != "topic":
        sheet[path[1]]["topic"] = path[2]
    if path[1] == "loot" and path[2] in ("banner", "collection"):
        sheet["loot"]["goal"] = "copies" if path[2] == "banner" else "set"
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return json.dumps(plain)
