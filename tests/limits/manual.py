"""The figures that the manual gives as limits: in docs/limits.md, and under any heading about limits."""

import re
from fractions import Fraction
from pathlib import Path

_DOCS = Path(__file__).parents[2] / "docs"
_NOT_PROSE = re.compile(r"`[^`]*`|\]\([^)]*\)")
_FIGURE = re.compile(r"(?<![\w.])[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?:[e^]-?[0-9]+|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")


def _about_limits(page):
    is_about = page.name == "limits.md"
    for part in re.split(r"^(?=#+ )", page.read_text(encoding="utf-8"), flags=re.MULTILINE):
        heading, _, body = part.partition("\n")
        if is_about or "limit" in heading.lower():
            yield body


def statements():
    """Each table row and sentence, as its page, its text and the figures in it."""
    found = []
    for page in sorted(_DOCS.glob("*.md")):
        for body in _about_limits(page):
            for piece in re.split(r"\n(?=[|\n-])", body):
                piece = " ".join(piece.split())
                for text in [piece] if piece.startswith("|") else re.split(r"(?<=[.:]) (?=[A-Z`])", piece):
                    found.append((page.stem, text, _FIGURE.findall(_NOT_PROSE.sub("", text))))
    return found


def value_of(figure):
    """10¹², 10^30, 1e-30 and 2,500 as numbers."""
    figure = figure.replace(",", "")
    if power := re.fullmatch(r"([0-9]+)([⁰¹²³⁴⁵⁶⁷⁸⁹]+)", figure):
        return int(power[1]) ** int(power[2].translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")))
    base, _, exponent = figure.partition("^")
    return Fraction(base) ** int(exponent or 1)
