"""The shape of a workbook file. `python -m tests.engine.workbook.schema` prints it, for a new format."""

from pathlib import Path

from msgspec import inspect

from engine.core.family_forms import FORMS
from engine.workbook import Workbook, checks

FORMATS = Path(__file__).with_name("formats")
ROOT = inspect.type_info(Workbook)


def parts(kind, place=""):
    """Each place in a file, with its type."""
    yield place, kind
    if isinstance(kind, inspect.StructType):
        for field in kind.fields:
            yield from parts(field.type, f"{place}.{field.encode_name}".lstrip("."))
    elif isinstance(kind, inspect.VarTupleType):
        yield from parts(kind.item_type, f"{place}[]")
    elif isinstance(kind, inspect.TupleType):
        for position, each in enumerate(kind.item_types):
            yield from parts(each, f"{place}[{position}]")
    elif isinstance(kind, inspect.UnionType):
        for each in kind.types:
            yield from parts(each, place)


def lines():
    """The names of classes, the order of fields and the defaults are no part of it."""
    words = {inspect.StrType: "text", inspect.IntType: "whole", inspect.BoolType: "true or false"}
    words |= {inspect.NoneType: "null", inspect.CustomType: "text"}
    found = [f"notation: {' | '.join(sorted(checks.NOTATIONS))}"]
    # Parameters are stored by their position.
    found += [f"family {name}: {', '.join(p.name for p in form.parameters)}" for name, form in FORMS.items()]
    for place, kind in parts(ROOT):
        if isinstance(kind, inspect.LiteralType):
            found.append(f"{place}: {' | '.join(sorted(kind.values))}")
        elif not isinstance(
            kind, inspect.StructType | inspect.CollectionType | inspect.TupleType | inspect.UnionType
        ):
            found.append(f"{place}: {words[type(kind)]}")
    return sorted(found)


if __name__ == "__main__":
    print(*lines(), sep="\n")
