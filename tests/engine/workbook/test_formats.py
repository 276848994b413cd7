"""The files in formats/ are frozen: each release must read them as they are. Add to them, and never edit."""

import json

import pytest
from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import fields

from engine.notations import NOTATIONS
from engine.workbook import Workbook, checks, file, formats
from engine.workbook.examples import stored_examples
from tests.engine.workbook import schema
from tests.engine.workbook.schema import FORMATS

NEWEST = FORMATS / f"{formats.FORMAT}.odds"
STRUCTS = [kind for _, kind in schema.parts(schema.ROOT) if isinstance(kind, inspect.StructType)]


def structs_in(value):
    if isinstance(value, Struct):
        yield value
        value = tuple(getattr(value, name) for name in value.__struct_fields__)
    for each in value if isinstance(value, tuple) else ():
        yield from structs_in(each)


def test_the_schema_changes_only_with_a_new_format():
    frozen = (FORMATS / f"{formats.FORMAT}.schema").read_text(encoding="utf-8").splitlines()
    assert schema.lines() == frozen, "Add a migration in engine/workbook/formats.py, which says how."


@pytest.mark.parametrize("version", range(1, formats.FORMAT + 1))
def test_the_sample_of_each_format_opens(version):
    path = FORMATS / f"{version}.odds"
    assert json.loads(path.read_bytes())["oddsmith"] == version
    workbook = file.load(path)
    assert workbook.dice.rolls.cards[0].name == "Épée <b>"
    assert workbook.distributions.data.values.pages[0].cells.text == "Note\nnone\n"


def test_every_field_is_written_and_nothing_else(tmp_path):
    file.save(file.load(NEWEST), again := tmp_path / "again.odds")
    assert json.loads(again.read_bytes()) == json.loads(NEWEST.read_bytes())
    assert not any(kind.cls.__struct_config__.omit_defaults for kind in STRUCTS)


def test_the_sample_gives_every_field_a_value_of_its_own():
    changed = {
        (type(struct), field.name)
        for struct in structs_in(file.load(NEWEST))
        for field in fields(struct)
        if field.default is NODEFAULT or getattr(struct, field.name) != field.default
    }
    assert changed == {(kind.cls, field.name) for kind in STRUCTS for field in kind.fields}


def test_unknown_fields_are_refused_everywhere():
    assert all(kind.forbid_unknown_fields and kind.cls.__struct_config__.frozen for kind in STRUCTS)


def test_a_file_may_name_every_notation():
    assert set(checks.NOTATIONS) == set(NOTATIONS)


def test_an_older_file_goes_through_each_later_step(monkeypatch):
    def renamed(sheets):
        return {"distributions": {"formula": sheets["notes"]}}

    def doubled(sheets):
        return {"distributions": {"formula": sheets["distributions"]["formula"] * 2}}

    def formula(version, sheets):
        return formats.from_plain({"oddsmith": version, "workbook": sheets}).distributions.formula

    monkeypatch.setattr(formats, "MIGRATIONS", (renamed, doubled))
    monkeypatch.setattr(formats, "FORMAT", 3)
    assert formula(1, {"notes": "7"}) == formula(2, {"distributions": {"formula": "7"}}) == "77"
    assert formula(3, {}) == Workbook().distributions.formula
    with pytest.raises(ValueError, match="does not keep to format 1"):
        formula(1, {})


@pytest.mark.parametrize("tab", Workbook.__struct_fields__)
def test_every_example_can_be_saved(tab):
    assert {checks.first_fault(sheet) for _, sheet in stored_examples(tab)} == {""}
