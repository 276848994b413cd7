"""The grammar's parse tables. Building them takes a third of the program's start-up, so they are stored.

After a change to grammar.lark, or to Lark's version, run `python -m engine.formula.tables`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import lark
import msgspec
from lark.grammar import Rule
from lark.lexer import Lexer, TerminalDef, Token

STORED = files("resources").joinpath("parse-tables.msgpack")


class _ReadyTokens(Lexer):
    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, tokens: Sequence[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


def stored_parser(transformer: object = None) -> lark.Lark | None:
    """None if the tables were made from another grammar, or by another version of Lark."""
    made_from, data, memo = msgspec.msgpack.decode(STORED.read_bytes())
    if made_from != _sources():
        return None
    _set_lexer(data, _ReadyTokens)
    # Lark's public way to load is through pickle. This one is private, but the version is known.
    return lark.Lark._load_from_dict(data, memo, transformer=transformer)  # type: ignore[no-any-return, no-untyped-call]


def built_parser(transformer: object = None) -> lark.Lark:
    starts = ["expression", "members"]
    return lark.Lark(_grammar(), start=starts, parser="lalr", lexer=_ReadyTokens, transformer=transformer)


def _grammar() -> str:
    return files("engine.formula").joinpath("grammar.lark").read_text(encoding="utf-8")


def _sources() -> list[str]:
    return [lark.__version__, _grammar()]


def _set_lexer(data: dict[str, Any], lexer: object) -> None:
    data["options"]["lexer"] = data["parser"]["lexer_conf"]["lexer_type"] = lexer


def _store() -> None:
    data, memo = built_parser().memo_serialize([TerminalDef, Rule])
    _set_lexer(data, None)
    Path(str(STORED)).write_bytes(msgspec.msgpack.encode([_sources(), data, memo], enc_hook=str))


if __name__ == "__main__":
    _store()
