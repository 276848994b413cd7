"""An answer as sentences, and the caveats that must go wherever any part of it goes."""

from __future__ import annotations

import re

from engine.display import Answer, Figure

FORMULA_STARTS = tuple("=+-@＝＋－＠")
"""A spreadsheet runs a cell that starts with one of these."""
_EXACT = "Exact"
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Without the characters that XML, TeX or UTF-8 would refuse."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def full_stop(text: str) -> str:
    return text if not text or text.endswith((".", "?", "!", "…")) else f"{text}."


def caveats(answer: Answer, *, even_if_exact: bool = False) -> tuple[str, ...]:
    """Each is a sentence. A whole and exact answer with no notes has none."""
    unfinished = answer.progress and f"Unfinished. It had got to: {answer.progress}"
    accuracy = answer.accuracy if even_if_exact or answer.accuracy != _EXACT else ""
    return tuple(full_stop(one_line(each)) for each in (unfinished, accuracy, *answer.notes) if each)


def readings(figure: Figure) -> str:
    """As in `58.33% (7/12; 1 in 1.714)`."""
    others = "; ".join(each for each in figure.also if each and each != figure.text)
    return f"{figure.text} ({others})" if others else figure.text


def verdict(figure: Figure) -> str:
    return full_stop(": ".join(filter(None, (figure.claim, "; ".join(figure.also)))))


def headline(answer: Answer) -> str:
    first = next((figure for figure in answer.figures if not figure.claim), None)
    return one_line(f"{first.label}: {first.text}") if first else ""


def sentences(answer: Answer) -> str:
    """One paragraph: the figures, what they take for granted, and how exact they are."""
    parts = []
    for figure in answer.figures:
        label = one_line(figure.label)
        if figure.claim:
            parts.append(verdict(figure))
        elif parts:
            parts.append(f"{label}: {readings(figure)}.")
        else:
            subject = f"“{label}”" if label.startswith((*FORMULA_STARTS, '"')) else label
            parts.append(f"{subject or 'The answer'} is {readings(figure)}.")
    parts += [full_stop(answer.assumptions), *caveats(answer)]
    return one_line(" ".join(parts))
