"""A roll said in plain words, such as "4d6 keep the best 3", as formula text to offer in its place."""

from __future__ import annotations

import re

_LONGEST = 200
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SAME = {word: str(number) for number, word in enumerate(_NUMBERS, 1)} | {
    word: meaning
    for meaning, words in {
        "": "roll the and then with of a an die dice",
        "keep": "keeping take taking",
        "drop": "dropping discard discarding",
        "highest": "best top high",
        "lowest": "worst bottom low",
        "explode": "explodes exploding",
        "reroll": "rerolling",
        "1s": "ones",
        "+": "plus add",
        "-": "minus subtract",
    }.items()
    for word in words.split()
}
_CLAUSES = {
    "dice": r"(?:(\d+) ?)?d(\d+)",
    "keep": r"(?:(keep|drop) )?(?:(\d+) )?(highest|lowest)(?: (\d+)(?! d\d))?",
    "advantage": r"(dis)?advantage",
    "reroll": r"reroll (\d+)s?( once)?",
    "explode": r"explode",
    "bonus": r"([+-]) (\d+)",
}


def from_words(text: str) -> str:
    """Nothing unless every word is understood."""
    clauses = _clauses(text) if len(text) <= _LONGEST and "\n" not in text.strip() else {}
    if "dice" not in clauses or {"keep", "advantage"} <= clauses.keys():
        return ""
    (count, sides), modifiers = clauses["dice"].groups(""), ""
    if reroll := clauses.get("reroll"):
        modifiers += f"{'ro' if reroll[2] else 'rr'}{reroll[1]}"
    if "explode" in clauses:
        modifiers += "!"
    if keep := clauses.get("keep"):
        verb, before, end, after = keep.groups("")
        if before and after:
            return ""
        modifiers += f"{(verb or 'keep')[0]}{end[0]}{before or after or 1}"
    if advantage := clauses.get("advantage"):
        if count not in ("", "1") or "explode" in clauses:
            return ""
        count, modifiers = "2", modifiers + ("kl1" if advantage[1] else "kh1")
    bonus = f" {clauses['bonus'][0]}" if "bonus" in clauses else ""
    return f"{count}d{sides}{modifiers}{bonus}"


def _clauses(text: str) -> dict[str, re.Match[str]]:
    typed = re.findall(r"[a-z0-9]+|[^\s,]", text.lower().replace("re-roll", "reroll").rstrip(". \n"))
    rest = "".join(f"{meaning} " for word in typed if (meaning := _SAME.get(word, word)))
    clauses: dict[str, re.Match[str]] = {}
    while rest:
        for name, pattern in _CLAUSES.items():
            if name not in clauses and (found := re.match(rf"{pattern}(?= )", rest, re.ASCII)):
                clauses[name], rest = found, rest[found.end() + 1 :]
                break
        else:
            return {}
    return clauses
