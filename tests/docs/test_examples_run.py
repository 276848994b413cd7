"""Every example in the README and the manual is run, and any result that it states is compared.

A new one needs no test of its own, if it is written in one of these ways:

- A fenced block of a kind in `LISTINGS`. In a formula, a line that ends `# gives 1/6` states its result. In
  `console`, what follows a command is its output, with `...` for anything. `text` is not an example.
- A table with a column in `FORMULA_COLUMNS` and one in `RESULT_COLUMNS`, or with one in `CHECKED_COLUMNS`.
- In a sentence: a whole `oddsmith-cli` command, or "`P(…)` is 1/6".

A decimal or a percentage must be right to its last digit. A file that a command reads is made for it.
"""

import doctest
import json
import os
import re
import shlex
import tomllib
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import openpyxl
import pytest

from engine import evaluate
from engine.cli.running import output_of
from engine.core.numbers import with_enough_precision
from engine.notations import to_standard
from engine.workbook import Workbook, file
from engine.worker.jobs import CommandLine
from tests.docs.pages import PAGES, ROOT, code, listings, prose, rows

FORMULA_COLUMNS = ("Example", "Formula", "Text")
RESULT_COLUMNS = ("Mean", "Value", "Chance")
NUMBER = r"-?\d+(?:[./]\d+)?(?:e-?\d+)?%?"
COMMAND = re.compile(r"(?:uv run )?(?:\S*/)?oddsmith-cli (.+)")


def agrees(value, stated):
    scale = 100 if stated.endswith("%") else 1
    digits = stated.removesuffix("%")
    mantissa, _, exponent = digits.partition("e")
    places = len(mantissa.partition(".")[2])
    room = Fraction(10) ** (int(exponent or 0) - places) / 2 if places else 0
    return abs(value * scale - Fraction(digits)) <= room


def mean(text):
    *definitions, last = text.split("\n")
    last = re.sub(r'^"[^"]*": ', "", last)
    return evaluate("\n".join([*definitions, f"E({last})"]))[-1].value


def check_mean(text, stated, notation="standard"):
    assert agrees(mean(to_standard(text, notation).text if notation != "standard" else text), stated)


def check_formula(text):
    assert evaluate(text)
    lines = text.splitlines()
    for end, line in enumerate(lines, 1):
        if "# gives" in line:
            stated = re.search(rf"# gives ({NUMBER})$", line)[1]
            assert agrees(evaluate("\n".join(lines[:end]))[-1].value, stated), line


def cli(*arguments):
    return with_enough_precision(lambda: output_of(CommandLine(tuple(map(os.fsencode, arguments)))), print)


def write_deck(path, text):
    """With a few copies of each card that the text names."""
    names = dict.fromkeys(quoted or word for quoted, word in re.findall(r'"([^"]+)"|\b([A-Z]\w+)', text))
    path.write_text("".join(f"4 {name}\n" for name in names) + "24 Other card\n", encoding="utf-8")


def write_input(path, arguments):
    options = dict(pairwise(arguments))
    table = [
        [options.get("--column", "Value"), options.get("--counts", "Other")],
        *([n * n, n] for n in range(1, 9)),
    ]
    if path.suffix == ".odds":
        file.save(Workbook(), path)
    elif path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        book.active.title = options.get("--sheet", "Sheet")
        for row in table:
            book.active.append(row)
        book.save(path)
    elif arguments[0] == "sample":
        path.write_text("".join(f"{first}\t{second}\n" for first, second in table), encoding="utf-8")
    elif arguments[0] == "deck":
        write_deck(path, " ".join(arguments[2:]))
    else:
        path.write_text("output d6" if "anydice" in arguments else "d6", encoding="utf-8")


def run_command(line):
    """The output of one of ours. Other programs are not run, but the scripts that they name must exist."""
    if not (ours := COMMAND.fullmatch(line.strip())):
        for script in re.findall(r"\b(?:benchmarks|docs|packaging|tests)/[\w/.-]+", line):
            assert (ROOT / script).exists(), line
        return None
    arguments = shlex.split(re.sub(r" (?:\| \w+|> [\w.]+$)[^\"']*$", "", ours[1]), comments=True)
    for path in (Path(each) for each in arguments if re.fullmatch(r"[\w-]+\.[a-z]{3,4}", each)):
        write_input(path, arguments)
    output = cli(*arguments)
    assert output, line
    return output


def check_shell(text):
    for line in text.replace("\\\n", "").splitlines():
        run_command(line)


def check_console(text):
    for session in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        line, _, stated = session.partition("\n")
        if (output := run_command(line)) and stated.strip():
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(stated.strip(), output.strip(), flags), output


def check_python_session(text):
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert results.attempted and not results.failed


def check_json(text):
    if "oddsmith" in json.loads(text):
        Path("example.odds").write_text(text, encoding="utf-8")
        file.load(Path("example.odds"))


def check_deck_list(text):
    Path("deck.txt").write_text(text, encoding="utf-8")
    assert "skipped" not in cli("deck", "deck.txt").lower()


def check_deck(*options):
    write_deck(Path("deck.txt"), " ".join(options))
    assert cli("deck", "deck.txt", "--draws", "2", *options)


def check_unmarked(text):
    if re.match(r"uv |oddsmith-cli ", text):
        check_shell(text)
    else:
        assert cli("calc", text)


LISTINGS = {
    "": check_unmarked,
    "anydice": lambda text: evaluate(text, "anydice"),
    "console": check_console,
    "decklist": check_deck_list,
    "json": check_json,
    "oddsmith": check_formula,
    "powershell": check_shell,
    "pycon": check_python_session,
    "python": lambda text: exec(text, {}),
    "sh": check_shell,
    "toml": tomllib.loads,
}
CHECKED_COLUMNS = {
    "Effect text": lambda text: check_deck("--goal", "Ace", "--effect", f"Pot: {text}"),
    "Event": lambda text: check_formula(f"roll = 3d6\nP({text})"),
    "Goal": lambda text: check_deck("--aside", "2", "--goal", text),
    "Mulligan text": lambda text: check_deck("--hand", "7", "--goal", "Ace", "--mulligan", text),
}


def examples_in(page):
    """Each is a check, and then its arguments."""
    for language, text in listings(page):
        if language != "text":
            yield LISTINGS[language], text
    for row in rows(page):
        formula = next((code(row[each]) for each in FORMULA_COLUMNS if each in row), [])
        stated = next((row[each] for each in RESULT_COLUMNS if each in row), None)
        if formula and stated:
            yield check_mean, "\n".join(formula), stated, row.get("Notation", "standard")
        for heading, check in CHECKED_COLUMNS.items():
            yield from ((check, text) for text in code(row.get(heading, "")))
    for span in code(prose(page)):
        # Capitals and square brackets stand for arguments.
        if (
            COMMAND.fullmatch(span)
            and " " in COMMAND.fullmatch(span)[1]
            and not re.search(r"[A-Z]{4}|\[-|…", span)
        ):
            yield run_command, span.replace("\n", " ")
    for formula, stated in re.findall(rf"`([PE]\([^`]+)` is ({NUMBER})", prose(page)):
        yield check_mean, formula, stated


@pytest.mark.parametrize(
    ("check", "arguments"),
    [
        pytest.param(check, arguments, id=f"{name}: {arguments[0].strip().splitlines()[0][:40]}")
        for name, page in PAGES.items()
        for check, *arguments in examples_in(page)
    ],
)
def test_an_example_does_what_the_page_says(check, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check(*arguments)


@pytest.mark.parametrize(
    "page",
    [
        "```oddsmith\nP(d6 == 6)  # gives 1/5\n```",
        "```oddsmith\nP(d6 == 6)  # gives 16.66%\n```",
        "```\n2d\n```",
        "```console\n$ oddsmith-cli calc 'P(d6 == 6)'\n... 1/5 ...\n```",
        "```sh\nuv run oddsmith-cli game --preset none\n```",
        "```sh\nuv run benchmarks/none.py\n```",
        "```pycon\n>>> 1\n2\n```",
        "| Example | Mean |\n|---|---|\n| `d6` | 3 |",
        "| Goal |\n|---|\n| `Ace and` |",
        "Run `oddsmith-cli calc 2d`.",
        "`P(normal(0, 1) > 40)` is 3.66e-351.",
    ],
)
def test_a_wrong_example_is_caught(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ((check, *arguments),) = examples_in(page)
    with pytest.raises((AssertionError, ValueError)):
        check(*arguments)
