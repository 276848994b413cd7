"""One line of a text list: its count, its name, and all that sites write around them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.deck.lists.headings import Place, is_card_type, place_called
from engine.deck.lists.listing import pooled
from engine.deck.spelling import tidy

LONGEST_LINE = 600
ONE_PIECE_ID = r"(?:(?:OP|ST|EB|PRB)[0-9]{2}|P)-[0-9]{3}"

_BULLET = re.compile(r"[-*•·–] ")
_PREFIX = re.compile(r"([^\W\d]{2,12}) ?: ?(.+)")
# In `4XOP01-016` the X is a times sign, but not in `4X-Saber`.
_TIMES = rf" ?[xX×] | ?×|[xX](?=[A-Z][a-z]|(?i:{ONE_PIECE_ID}))|x(?=[A-Z])"
_COUNT_FIRST = re.compile(rf"(?:[xX×](?=[0-9]+ ))?([0-9]{{1,9}})(?:{_TIMES}| )(?:- )?([^# ].*)")
_COUNT_LAST = re.compile(r"([^#/].*?)(?: [xX×] ?([0-9]{1,3})| \([xX×]([0-9]{1,3})\)|×([0-9]{1,3}))( #.*)?")
# A letter, a passcode, or a sign that starts no number. Rows of figures are data, not cards.
_NAME = re.compile(r"[^\W\d]|^[0-9]{5,9}(?: #|$)|^[=@?!]\S")
_COMMANDER_MARK = re.compile(
    r" ?\*CMDR\*|(?: ?# ?| )!Commander\b(?! \w)| [(\[]Commander[)\]]$", re.IGNORECASE
)
_COMPANION_MARK = re.compile(r" ?\*CMPN\*| ?# ?!Companion\b", re.IGNORECASE)
_LABEL = re.compile(r" \^[^^]*\^")
_COMMENT = re.compile(r" #(?: .*|$)")
# A number is part of a name, as in Jinzo #7.
_TAG_START = re.compile(r" #(?![0-9]+(?: #| \(|$))")
_FINISH = re.compile(r" \*[\w:-]{1,12}\*| \*+(?= |$)| <[^<>]*>| \((?:F|foil)\)", re.IGNORECASE)
_BRACKETS = re.compile(r" \[([^\[\]]*)\](?: [0-9]\w*)?$")
_SET_FIRST = re.compile(r"\[[^\[\]]{0,20}\] ?(?=\S)")
_SET_CODE = re.compile(r"\w{2,5}(?:[:#]\S+)?")
_PRINTING = re.compile(r" \(([A-Za-z0-9_-]{0,8})(:\S+)?\)( (?=\S{0,12}[0-9★])\S{1,16})?$")
_WORDS_IN_BRACKETS = ("red", "old", "new", "big")
_ENCLOSED_ID = re.compile(rf"[(\[]({ONE_PIECE_ID})[)\]]", re.IGNORECASE)
_FLAGS = re.compile(r"\{[^{}]*\}")


@dataclass(frozen=True)
class Row:
    copies: int
    text: str
    """All that follows the count, and in the end only the name."""
    place: Place | None = None
    tags: tuple[str, ...] = ()
    is_magic: bool = False
    """Whether it is written as only Magic's programs write."""


@dataclass(frozen=True)
class Dialect:
    """The marks that mean one thing on one site and something else on another."""

    hash_is_comment: bool
    brackets_are_categories: bool

    @staticmethod
    def of(text: str, rows: Sequence[Row]) -> Dialect:
        is_deckstats = re.search(
            r"deckstats\.net|# !commander|^ ?//main$", text, re.IGNORECASE | re.MULTILINE
        )
        found = (_BRACKETS.search(_LABEL.sub("", row.text).split(" #")[0]) for row in rows)
        return Dialect(
            hash_is_comment=bool(is_deckstats) or any(_SET_FIRST.match(row.text) for row in rows),
            brackets_are_categories=any(_is_category(brackets[1]) for brackets in found if brackets),
        )


def counted(line: str) -> Row | None:
    """The line's count and the rest of it, if it has a count."""
    if len(line) > LONGEST_LINE:
        return None
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    if (prefix := _PREFIX.fullmatch(line)) and (place := place_called(prefix[1])) and place != "main":
        if place in ("commander", "companion") and prefix[2][0].isalpha():
            return Row(1, prefix[2], place)
        row = _counted(prefix[2])
        is_heading = row is None or row.text.casefold() in ("card", "cards")
        return None if row is None or is_heading else replace(row, place=place)
    if _COMMANDER_MARK.search(line) and line[0].isalpha():
        return _counted(line) or Row(1, line)
    return _counted(line)


def has_count_last(line: str) -> bool:
    return len(line) <= LONGEST_LINE and _COUNT_LAST.fullmatch(line) is not None


def undressed(row: Row, dialect: Dialect) -> Row:
    """The row with only its name left as text."""
    text, place = _LABEL.sub("", row.text), row.place
    if _COMMANDER_MARK.search(text):
        text, place = _COMMANDER_MARK.sub(" #" if dialect.hash_is_comment else "", text), "commander"
    elif _COMPANION_MARK.search(text):
        text, place = _COMPANION_MARK.sub("", text), "companion"
    text, tags = _without_tags(text, dialect)
    text = _ENCLOSED_ID.sub(r"\1", _FINISH.sub("", text))
    if brackets := _BRACKETS.search(text):
        text = text[: brackets.start()]
        if dialect.brackets_are_categories:
            categories = _FLAGS.sub("", brackets[1]).split(",")
            place = place or _place_of_category(brackets[1].split(",")[0])
            tags = [*(category for category in categories if not place_called(category)), *tags]
    name = _without_printing(text)
    return Row(row.copies, tidy(name) or row.text, place, pooled(*tags), is_magic=name != text)


def _counted(line: str) -> Row | None:
    # The count comes last in `7 Colored Fish x2`.
    if row := _COUNT_LAST.fullmatch(line):
        copies, text = row[2] or row[3] or row[4], row[1].rstrip(" -:") + (row[5] or "")
    elif row := _COUNT_FIRST.fullmatch(line):
        copies, text = row[1], row[2]
    else:
        return None
    return Row(int(copies), text) if _NAME.search(text) else None


def _without_tags(text: str, dialect: Dialect) -> tuple[str, list[str]]:
    if dialect.hash_is_comment:
        return text.split(" #")[0], []
    name, *tags = _TAG_START.split(_COMMENT.sub("", text))
    if _PRINTING.search(_FINISH.sub("", before := name.split(" #")[0])):
        name, tags = before, [name[len(before) :], *tags]
    return name, [tag.lstrip("!") for typed in tags for tag in typed.split("#")]


def _without_printing(text: str) -> str:
    if first := _SET_FIRST.match(text):
        text = text[first.end() :]
    if "|" in text[1:] and " | " not in text:
        # Forge marks a foil with a plus.
        return text.split("|")[0].removesuffix("+")
    if printing := _PRINTING.search(text):
        code = printing[1]
        is_code = len(code) == 3 or (len(code) > 1 and code.isupper()) or re.search(r"[a-z][0-9]", code)
        if printing[2] or printing[3] or (is_code and code.casefold() not in _WORDS_IN_BRACKETS):
            return text[: printing.start()]
    return text


def _is_category(words: str) -> bool:
    is_code = _SET_CODE.fullmatch(words) and not (words.istitle() and words.isalpha())
    return bool(words) and (not is_code or is_card_type(words))


def _place_of_category(category: str) -> Place | None:
    place = place_called(_FLAGS.sub("", category))
    if place in ("side", "commander", "companion"):
        return place
    is_out = "{nodeck}" in category.casefold() or category.casefold().startswith("maybeboard")
    return "out" if is_out else None
