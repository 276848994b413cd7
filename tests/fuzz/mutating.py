"""Awkward strings, and ways to damage a sound text with them. Each takes a `random.Random`."""

import re
from io import BytesIO
from zipfile import ZipFile

from hypothesis import strategies as st

NUMBERS = (
    "0", "1", "2", "-1", "-0", "+3", "0.5", "-0.5", ".", "1.", "1,5", "1,000", "1 000", "1_000", "007",
    "0%", "100%", "101%", "-5%", "99.9999999999999999999%", "1/3", "1/0", "0/0", "1/-2", "0:0", "1 in 0",
    "1e18", "1e30", "-1e30", "1e-30", "1e308", "1e309", "1e400", "-1e400", "1e-320", "1e-400", "1e5000",
    "1e-5000", "1e999999", "1e-999999", "1e99999999999", "1e", "9" * 19, "9" * 400, "9" * 3999, "9" * 5000,
    "0" * 5000 + "1", "0." + "3" * 3000, "NaN", "inf", "-inf", "∞", "٣", "３", "²", "½", "①", "1٣",
)  # fmt: skip
EXTREMES = (
    "0", "1", "-1", "1e17", "1e400", "-1e400", "1e5000", "-1e5000", "1e-17", "1e-400", "1e-5000", "1e305",
    "1e-305",
    "(1 - 1e-400)", "(1 + 1e-5000)", "(exp(1000))", "(exp(-1000))", "(sqrt(2)/2)", "(exp(1e14))", "9" * 400,
)  # fmt: skip
"""Sound numbers, which get past the parsers, that a float or `str` cannot hold."""
EXPRESSIONS = (
    "sqrt(2)", "sqrt(2)/2", "sqrt(-1)", "ln(0)", "exp(1000)", "exp(-1000)", "exp(1e14)", "exp(-1e14)",
    "sqrt(2) - sqrt(2)", "sqrt(2)^2", "1 - 1e-400", "9^9^9", "0^0", "(-8)^(1/3)", "d6", "d6!", "0d6", "coin",
    "normal(0, 1)", "poisson(3)", "cauchy(0, 1)", '"a"', "1 == 1", "x", "x = 2", "P(d6! > d8!)", "1\n2",
    "for n in 1..2: n", "for n in 2..1: n", "f(x) = f(x)", "a: 1",
)  # fmt: skip
OTHERS = (
    "", " ", "\n", "\t", "\r\n", "\0", "\x0c", "\x85", "\u2028", "\ufeff", "\u202e", "İ", "ß", "ſ", "K", "😀",
    "<b>", "</b>&amp;", "<!--", "=1+1", "{0}", "%s", "\\", "\\frac{", "$", "_", '"', '""', "'", "#", "# 1",
    "//", "(", ")", "[", "]", "{", "}", "[[", "]]", ",", ";", ":", "|", "@", "-", "x" * 3000,
)  # fmt: skip
AWKWARD = NUMBERS + EXPRESSIONS + OTHERS

_BRACKETED = tuple(f"({each})" for each in EXPRESSIONS)
_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|[^\W\d]+|.", re.DOTALL)


def mutated(random, text, most_repeats=300):
    """The text with up to three slips: a token lost, replaced, repeated, moved or joined by another."""
    tokens = _TOKEN.findall(text) or [""]
    for _ in range(random.choice([0, 1, 1, 1, 2, 3])):
        at = random.randrange(len(tokens))
        end = at + random.randint(1, 4)
        numbers = [place for place, token in enumerate(tokens) if token[:1].isdecimal()]
        match random.choice(["number"] * 9 + ["lose", "replace", "insert", "repeat", "copy", "cut", "nest"]):
            case "number" if numbers:
                options = random.choice([EXTREMES, EXTREMES, NUMBERS, _BRACKETED])
                tokens[random.choice(numbers)] = random.choice(options)
            case "lose":
                tokens[at] = ""
            case "insert":
                tokens.insert(at, random.choice(AWKWARD))
            case "repeat":
                piece = "".join(tokens[at:end])[:30]
                tokens[at:end] = [piece * random.choice([2, 3, most_repeats])]
            case "copy":
                tokens.insert(at, random.choice(tokens))
            case "cut":
                del tokens[at + 1 :]
            case "nest":
                opener, closer = random.choice(["()", "()", "{}", "[]", ("-(", ")"), ("not ", "")])
                depth = random.choice([1, 150, most_repeats])
                tokens = [opener * depth, *tokens, closer * depth]
            case _:
                tokens[at] = random.choice(AWKWARD)
    return "".join(tokens)


def mutated_bytes(random, data):
    """The file cut short, or with some bytes changed or repeated."""
    data = bytearray(data or b" ")
    for _ in range(random.choice([0, 1, 1, 2, 8])):
        at = random.randrange(len(data))
        match random.choice(["change", "change", "repeat", "cut"]):
            case "change":
                data[at] = random.choice([0, 255, random.randrange(256)])
            case "repeat":
                data[at:at] = data[at : at + 8]
            case "cut":
                del data[at + 1 :]
    return bytes(data)


def mutated_archive(random, data):
    """A zip file that is damaged as a whole or, more often, in the XML of its cells."""
    if random.random() < 0.3:
        return mutated_bytes(random, data)
    with ZipFile(BytesIO(data)) as sound, ZipFile(copy := BytesIO(), "w") as damaged:
        for name in sound.namelist():
            text, has_cells = sound.read(name).decode(), name == "content.xml" or "worksheets/" in name
            damaged.writestr(name, mutated(random, text) if has_cells else text)
    return copy.getvalue()


def written_by(write):
    """A strategy for what `write(random)` returns."""
    return st.randoms(use_true_random=True).map(write)
