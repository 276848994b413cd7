"""The budgets of time and memory, and the sizes that are promised to fit in them."""

import inspect
import math
import sys
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest

from engine.cli.main import main
from engine.core import limits
from engine.workbook.deck import DeckSheet
from engine.workbook.gambling import GamblingSheet
from engine.worker.jobs import DataFile
from engine.worker.process import Worker
from tests.fuzz.sheets import bet, changed, data, formula, rolls
from tests.limits.stating import Limit, answered, command, joined

_SLOW = "f(n) = if n < 0 then 0 else f(n + 1)\nf(0)"


def _window_time(_worker, seconds):
    assert inspect.signature(Worker).parameters["seconds"].default == seconds
    assert "time limit of 0.01 seconds" in Worker(seconds=0.01).run(formula(_SLOW)).message


def _command_time(_worker, _seconds):
    with patch.object(limits, "COMMAND_SECONDS", 0.01), redirect_stderr(StringIO()) as printed:
        assert main(["calc", _SLOW]) == 2
    assert "time limit of 0.01 seconds" in printed.getvalue()


def _memory(worker, gigabytes):
    if sys.platform != "linux":
        pytest.skip("only Linux can enforce it")
    worker.run(formula("1"))
    assert psutil.Process(worker.pid).rlimit(psutil.RLIMIT_AS) == (gigabytes * 2**30,) * 2
    with Path("data.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES)
    small = Worker(seconds=math.inf, memory_bytes=limits.FILE_BYTES)
    try:
        assert "GB of memory" in small.run(DataFile(b"data.csv")).message
    finally:
        small.kill()


def _patience(worker, times):
    Path("list.txt").write_text(joined("500 C{}\n", 3, ""))
    reply = worker.run(
        command("deck", "list.txt", "--hand", 700, "--goal", "C1 * C2 * C3 > C1 + C2 + C3 + 9")
    )
    assert f"limit of {times * limits.HAND_STEPS:,} steps" in reply.message


def _shows(text):
    return lambda answer, _: text in repr((answer.figures, answer.summary))


def _promised(words, size, job, text):
    return Limit("limits", words, size, answered(lambda _: job(size), _shows(text)))


def _even_bets(rounds):
    wagers = bet("2 * (d2 == 1)").bet
    sheet = GamblingSheet("evening", bet=wagers)
    return changed(sheet, "evening", bankroll="", target="", rounds=str(rounds))


_ANY_OF_FOUR = 1 - math.comb(996, 7) / math.comb(1000, 7)
_AHEAD = (1 - 1 / math.sqrt(math.pi * 50_000)) / 2
LIMITS = [
    Limit("limits", "Time for one answer", limits.WINDOW_SECONDS, _window_time),
    Limit("limits", "Time for one answer", limits.COMMAND_SECONDS, _command_time),
    Limit("limits", "Memory", limits.WORKER_BYTES // 2**30, _memory),
    Limit("limits", "Steps for a deck", limits.COMMAND_PATIENCE, _patience),
    _promised("six-sided", 10_000, lambda n: rolls(f"{n}d6"), "35000"),
    _promised("percentile", 1_000, lambda n: rolls(f"{n}d100"), "50500"),
    _promised("a deck of", 1_000, lambda n: DeckSheet(size=str(n)), f"{_ANY_OF_FOUR:.3%}"),
    _promised(
        "data values",
        1_000_000,
        lambda n: data(joined("{}", n, "\n")),
        f"{math.sqrt(10**6 * (10**6 + 1) / 12):.0f}",
    ),
    _promised("rounds of a bet", 100_000, _even_bets, f"{_AHEAD:.2%}"),
    _promised("nested brackets", 100, lambda n: formula("(1 + " * n + "23" + ")" * n), "123"),
]
