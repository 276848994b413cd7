"""Text to tokens. Dice notation depends on spaces and on what came before, so this keeps state."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from lark import Token

from engine.core import limits
from engine.core.errors import InputError

KEYWORDS = {
    "given": "GIVEN", "if": "IF", "then": "_THEN", "else": "_ELSE",
    "or": "_OR", "and": "_AND", "not": "NOT", "in": "_IN",
}  # fmt: skip
# One character for one, so that places in the text stay where the user sees them.
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("−–—", "-")
    | dict.fromkeys("×·⋅", "*")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\u00a0\u2009\u202f\u200b\ufeff", " ")
    | {"÷": "/", "\r": "\n", "\u2028": "\n", "\u2029": "\n"}
)
_KINDS = {
    "COMPARE": "== = != <= >= < >", "SIGN": "+ -", "TIMES": "* /", "CARET": "^", "BAR": "|",
    "_DOTS": "..", "_COMMA": ", ;", "_COLON": ":", "DEFINE": ":=", "ARROW": "->",
    "LPAR": "(", "RPAR": ")", "LBRACE": "{", "RBRACE": "}", "_LBRACKET": "[", "RBRACKET": "]",
}  # fmt: skip
_SIGNS = {sign: (kind, sign) for kind, signs in _KINDS.items() for sign in signs.split()}
_SIGNS |= {other: _SIGNS[sign] for other, sign in {"<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="}.items()}
_SIGN = re.compile("|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True))))
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_ADVICE = {
    "!": "For a factorial write factorial(5); to negate a condition write not. "
    "An explosion follows its dice with no space.",
    "&": "Write and between conditions.",
    "%": "A percent sign follows its number, as in 35%. For a remainder write mod(a, b).",
    "'": 'Text takes double quotes, as in "hit".',
    '"': "This quote is never closed.",
}
_SKIP = re.compile(r"(?:\s+|#[^\n]*)+")
_STRING = re.compile(r'"((?:[^"\n]|"")*)"')
_NUMBER = r"(?:[0-9]+(?:{0}(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?%?"
_POINT_NUMBER = re.compile(_NUMBER.format(r"\."))
_COMMA_NUMBER = re.compile(_NUMBER.format(r"(?:\.|,(?=[0-9]))"))
_WORD = re.compile(r"[^\W\d]\w*(?:(?:\.\w+)+(?=\s*\())?")
_CARD_WORD = re.compile(r"\w*[^\W\d][\w']*")
_MODIFIER_NAMES = r"kh|kl|k|dl|dh|df|d(?=[0-9(])|ro|rr|r|min|max|cs|upto"
_MODIFIER = re.compile(rf"{_MODIFIER_NAMES}|!!|!p|!o(?!r\b)|!(?!=(?!=))", re.IGNORECASE)
_DICE_WORD = re.compile(rf"(?i:d[0-9]+|dF)(?i:(?:{_MODIFIER_NAMES})[0-9]*)*")
_DIE_START = re.compile(r"[dD](?=[0-9%({fF])")
_COINS = re.compile(r"[ \t]*coins?\b", re.IGNORECASE)
_CONDITION = re.compile(r"(<=|>=|≤|≥|<|>|=)(?=[0-9(])")
_AMOUNT = re.compile(r"[0-9]+")
_TAKES_CONDITION = {"ro", "rr", "r", "!", "!!", "!p", "!o", "cs", "df"}


def normalised(text: str) -> str:
    return text.translate(_LOOK_ALIKES)


def reads_as_dice(word: str) -> bool:
    if word[:2].lower() == "df" and word[:2] != "dF":
        return False
    return bool(_DICE_WORD.fullmatch(word)) or word.lower() in ("coin", "coins")


def number_from(text: str) -> int | Fraction:
    """The exact value of a number token."""
    digits, _, exponent = text.rstrip("%").replace(",", ".").lower().partition("e")
    whole, _, tail = digits.partition(".")
    typed = max(len(digits), len(exponent))
    limits.check(typed, limits.TYPED_DIGITS, "digits in a typed number", "Write it as a power.")
    power = int(exponent or 0) - len(tail) - 2 * text.endswith("%")
    limits.check_number(abs(power) * 10 // 3)
    mantissa = int(whole + tail)
    if power >= 0:
        return mantissa * int(10**power)
    value = Fraction(mantissa, 10**-power)
    return value.numerator if value.denominator == 1 else value


class Lexer:
    """Tokens of `text[start:end]`. With `dice` off, as in a deck goal, every word is a name."""

    def __init__(self, text: str, start: int, end: int, *, dice: bool = True) -> None:
        self._text, self._at, self._end, self._dice = text, start, end, dice
        self._tokens: list[Token] = []
        self._open: list[tuple[int, str]] = []
        """For each open bracket, the index of its token and what may follow its end."""
        code = re.sub(r'"[^"\n]*"|#[^\n]*', "", text[start:end])
        self._number = _COMMA_NUMBER if ";" in code else _POINT_NUMBER

    def tokens(self) -> list[Token]:
        for _ in self.steps():
            pass
        if self._open:
            opener = self._tokens[self._open[-1][0]]
            raise InputError(
                f"This bracket is never closed. It needs a {_CLOSERS[opener]} to match it.",
                place=place_of(opener),
            )
        return self._tokens

    def steps(self) -> Iterator[list[Token]]:
        """The tokens so far, after each step; an editor colours what it can before an error."""
        while True:
            if skipped := self._match(_SKIP):
                self._at = skipped.end()
            if self._at >= self._end:
                return
            self._read_token()
            yield self._tokens

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self._text, self._at, self._end)

    def _emit(self, kind: str, value: str, end: int) -> None:
        self._tokens.append(Token(kind, value, start_pos=self._at, end_pos=end))
        self._at = end

    def _read_token(self) -> None:
        if found := self._match(_STRING):
            self._emit("STRING", found[1].replace('""', '"'), found.end())
        elif not self._dice and (found := self._match(_CARD_WORD)) and not _POINT_NUMBER.fullmatch(found[0]):
            self._emit(KEYWORDS.get(found[0].lower(), "NAME"), found[0], found.end())
        elif found := self._match(self._number):
            self._emit("NUMBER", found[0], found.end())
            self._read_counted(len(self._tokens) - 1, "COUNT")
        elif found := self._match(_WORD):
            self._read_word(found[0])
        elif found := self._match(_SIGN):
            self._read_sign(*_SIGNS[found[0]], found.end())
        else:
            sign = self._text[self._at]
            message = f"{sign!r} has no meaning here. {_ADVICE.get(sign, '')}"
            raise InputError(message.strip(), place=(self._at, self._at + 1))

    def _read_word(self, word: str) -> None:
        following = self._text[self._at + len(word) : self._end][:1]
        if word.lower() in ("coin", "coins"):
            self._emit("COIN", word, self._at + len(word))
        elif reads_as_dice(word) or (
            self._match(_DIE_START) and following in ("%", "(", "{") and _takes_bracket(word)
        ):
            self._read_die()
        else:
            self._emit(KEYWORDS.get(word.lower(), "NAME"), word, self._at + len(word))

    def _read_sign(self, kind: str, sign: str, end: int) -> None:
        if sign in _CLOSERS:
            after_name = bool(self._tokens) and self._tokens[-1].type == "NAME"
            self._open_bracket(kind, "count" if sign == "(" and not after_name else "keep")
        elif sign in _CLOSERS.values():
            self._close_bracket(kind, sign)
        else:
            self._emit(kind, sign, end)

    def _open_bracket(self, kind: str, followed_by: str) -> None:
        limits.check(len(self._open) + 1, limits.NESTING, "nested brackets", "Give some parts a name.")
        self._open.append((len(self._tokens), followed_by))
        self._emit(kind, self._text[self._at], self._at + 1)

    def _close_bracket(self, kind: str, sign: str) -> None:
        here = (self._at, self._at + 1)
        if not self._open:
            raise InputError(f"This {sign} closes nothing.", place=here)
        index, followed_by = self._open.pop()
        if (wanted := _CLOSERS[self._tokens[index]]) != sign:
            raise InputError(f"A {wanted} is needed before this {sign}.", place=here)
        self._emit(kind, sign, self._at + 1)
        if self._dice and not (followed_by == "count" and self._read_counted(index, "COUNT_OPEN")):
            self._read_modifiers(after_dice=followed_by == "modifiers")

    def _read_counted(self, index: int, kind: str) -> bool:
        """If dice or coins follow, the token at `index` starts their count."""
        coins = self._match(_COINS)
        if not self._dice or not (coins or self._match(_DIE_START)):
            return False
        self._tokens[index].type = kind
        if coins:
            self._emit("COIN", coins[0].strip(), coins.end())
        else:
            self._read_die()
        return True

    def _read_die(self) -> None:
        self._emit("D", "d", self._at + 1)
        sign = self._text[self._at]
        if sign in "({":
            self._open_bracket("OPERAND_OPEN" if sign == "(" else "LBRACE", "modifiers")
            return
        if sides := self._match(_AMOUNT):
            self._emit("AMOUNT", sides[0], sides.end())
        else:
            self._emit(*(("AMOUNT", "100") if sign == "%" else ("FATE", "F")), self._at + 1)
        self._read_modifiers(after_dice=True)

    def _read_modifiers(self, *, after_dice: bool) -> None:
        if not after_dice and (word := self._match(_WORD)) and word[0].lower() in KEYWORDS:
            return
        while found := self._match(_MODIFIER):
            kind = found[0].lower()
            self._emit("MODIFIER", kind, found.end())
            if kind in _TAKES_CONDITION and (condition := self._match(_CONDITION)):
                self._emit("CONDITION", _SIGNS[condition[0]][1], condition.end())
            if amount := self._match(_AMOUNT):
                self._emit("AMOUNT", amount[0], amount.end())
            elif self._text[self._at : self._end][:1] == "(":
                self._open_bracket("OPERAND_OPEN", "modifiers")
                return
        if after_dice and (stray := self._match(_WORD)) and stray[0].lower() not in KEYWORDS:
            raise InputError(
                f"{stray[0]} is not a dice modifier. "
                "They are kh, kl, dh, dl, ro, rr, !, !!, !p, min, max and cs.",
                place=stray.span(),
            )


def _takes_bracket(word: str) -> bool:
    return word in ("d", "D") or reads_as_dice(f"{word}1")


def place_of(token: Token) -> tuple[int, int]:
    return token.start_pos or 0, token.end_pos or 0
