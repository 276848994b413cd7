"""Checks installed or packaged programs against known answers."""

import argparse
import json
import math
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import openpyxl

THREE_OF_FORTY = 1 - Fraction(math.comb(37, 5), math.comb(40, 5))
"""The chance of one of three copies in a hand of five."""
WORKBOOK = {
    "dice": {"rolls": {"cards": [{"name": "Roll", "text": "3d6"}], "test": ">=", "value": "10"}},
    "deck": {"size": "40", "hand": "5", "rows": [{"name": "Key card", "copies": "3"}]},
    # Fitting needs SciPy. The example's values lean to the right.
    "distributions": {"view": "data", "data": {"analysis": "fits"}},
    # The example's game pays back 2 on average.
    "gambling": {"bet": {"wagers": [{"stake": "125"}]}},
}
HEADLINES = {"Dice": "62.5", "Deck": "33.76%", "Distributions": "Lognormal", "Gambling EV": "-123"}
_INHERITED = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT")
_HOMES = ("HOME", "PATH", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP")


class Programs:
    """Runs them as `env -i` would, in a home of their own, with nothing on the PATH."""

    def __init__(self, folder: Path, home: Path) -> None:
        self.folder, self.home = folder, home
        self._environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        self._environment |= dict.fromkeys(_HOMES, str(home))

    def run(self, program: str, *arguments: str) -> str:
        done = subprocess.run(
            [self.folder / program, *arguments],
            cwd=self.home,
            env=self._environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=600,
        )
        if done.returncode or "Traceback" in done.stderr:
            sys.exit(f"{program} {' '.join(arguments)} exited {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def expect(self, wanted: Fraction | float, name: str | int, *arguments: str) -> None:
        """A fraction must be matched exactly. `name` may be a position."""
        results = json.loads(self.run("oddsmith-cli", *arguments, "--json"))["results"]
        result = results[name] if isinstance(name, int) else next(r for r in results if r["name"] == name)
        got = Fraction(result.get("value") or result["mean"])
        if not (got == wanted if isinstance(wanted, Fraction) else math.isclose(got, wanted, rel_tol=1e-5)):
            sys.exit(f"{' '.join(arguments)} gave {got}, not {wanted}")
        print(f"{' '.join(arguments)}: {float(got):g}")


def check_workbook(programs: Programs) -> None:
    """In the window, and on the command line."""
    (programs.home / "é.odds").write_text(json.dumps({"oddsmith": 1, "workbook": WORKBOOK}), encoding="utf-8")
    report = programs.run("oddsmith", "é.odds", "--self-check")
    print(report, end="")
    lines = dict(line.split(": ", 1) for line in report.splitlines())
    platform = {"win32": "windows", "darwin": "cocoa"}.get(sys.platform, "xcb")
    for name, wanted in {"Platform": platform, **HEADLINES}.items():
        if wanted not in lines[name]:
            sys.exit(f"{name} shows {lines[name]}, not {wanted}")
    programs.expect(Fraction(5, 8), 0, "run", "é.odds")


def check_formulas(programs: Programs) -> None:
    """FLINT's polynomials and balls, and each grammar."""
    programs.expect(Fraction(1, 12), 0, "calc", "P(2d6 == 4)")
    programs.expect(math.erfc(2**-0.5) / 2, 0, "calc", "P(normal(0, 1) > 1)")
    programs.expect(Fraction(553, 40), 0, "calc", "/r 2d20kh1", "--notation", "roll20")
    programs.expect(Fraction(15869, 1296), 0, "calc", "output [highest 3 of 4d6]")


def check_games(programs: Programs) -> None:
    """The presets, and NumPy."""
    programs.expect(Fraction(1, 37), "house edge", "game", "--preset", "roulette-0-red")
    # A fair walk from 3 reaches 0 before 10 with chance 7/10, and has all but stopped in 5,000 steps.
    programs.expect(0.7, "ruin", "game", "d{0, 2}", "--bankroll", "3", "--target", "10", "--rounds", "5000")


def check_spreadsheet(programs: Programs) -> None:
    """calamine, and SciPy. Of three values, W is half the squared range over the sum of squares."""
    book = openpyxl.Workbook()
    for value in (1, 2, 4):
        book.worksheets[0].append([value])
    book.save(programs.home / "data.xlsx")
    programs.expect(27 / 28, "shapiro-wilk w", "sample", "data.xlsx")


def check_card_names(programs: Programs) -> None:
    """SQLite."""
    with closing(sqlite3.connect(programs.home / "cards.cdb")) as cards:
        cards.executescript(
            "CREATE TABLE datas (id, alias, type); INSERT INTO datas VALUES (11111111, 0, 1);"
            "CREATE TABLE texts (id, name); INSERT INTO texts VALUES (11111111, 'Key');"
        )
    (programs.home / "deck.ydk").write_text("#main\n" + "11111111\n" * 3, encoding="utf-8")
    options = ("--size", "40", "--cards", "cards.cdb", "--goal", "Key >= 1")
    programs.expect(THREE_OF_FORTY, 2, "deck", "deck.ydk", *options)


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Check oddsmith and oddsmith-cli. The window needs a screen."
    )
    parser.add_argument("folder", type=Path, help="the folder that holds both programs")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        programs = Programs(parser.parse_args().folder.absolute(), Path(home))
        for check in (check_workbook, check_formulas, check_games, check_spreadsheet, check_card_names):
            check(programs)


if __name__ == "__main__":
    main()
