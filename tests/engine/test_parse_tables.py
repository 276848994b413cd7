import lark
import pytest

from engine.formula import parser, tables
from engine.formula.lines import parse

PROGRAM = 'a = 4d6kh3 + 2\nP(a in {3..5, 9} or not -a^2 >= 7 | d4 > 1)\nif a > 3 then "x" else "y"'


def test_the_stored_tables_are_current():
    assert tables.stored_parser(), "Run `python -m engine.formula.tables`"


@pytest.mark.parametrize("target, name", [(lark, "__version__"), (tables, "_grammar")])
def test_tables_from_other_sources_are_not_used(monkeypatch, target, name):
    monkeypatch.setattr(target, name, "0.1" if target is lark else lambda: "start:")
    assert tables.stored_parser() is None


def test_fresh_tables_read_a_program_as_the_stored_ones_do(monkeypatch):
    stored = parse(PROGRAM)
    monkeypatch.setattr(parser, "_grammar", lambda: tables.built_parser(parser._TreeBuilder()))
    assert parse(PROGRAM + "\n") == stored
