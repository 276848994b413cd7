"""How card names are compared and written. Imports nothing heavy, because the window loads it."""

from __future__ import annotations

import re
import unicodedata

from engine.core.words import counted
from engine.formula.lexer import KEYWORDS, normalised


def tidy(name: str) -> str:
    return " ".join(name.split())


def folded(name: str) -> str:
    """Equal for names that differ only in case, spacing or typography."""
    return tidy(unicodedata.normalize("NFKC", normalised(name))).casefold()


def quoted(name: str) -> str:
    """The name as a goal spells it: bare if it is one plain word."""
    name = tidy(normalised(name))
    if re.fullmatch(r"[^\W\d]\w*", name) and name.lower() not in KEYWORDS:
        return name
    return '"' + name.replace('"', '""') + '"'


def unquoted(text: str) -> str:
    """The name that some text spells, in quotes or bare."""
    text = tidy(text)
    return text[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', text) else text


def cards_text(count: int) -> str:
    return counted(count, "card")
