"""Middle and scattered ranks beside slower methods, and the memory that remembered calls take."""

import random
import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

import engine
from engine.anydice import memory
from engine.anydice.running import run
from engine.core.errors import LimitError
from tests.engine.anydice.test_against_every_roll import agree
from tests.engine.anydice.test_programs import rows


def by_every_roll(faces, count, positions):
    rolls = (sorted(roll, reverse=True) for roll in product(faces, repeat=count))
    sums = Counter(sum(roll[position - 1] for position in positions) for roll in rolls)
    return {total: Fraction(ways, len(faces) ** count) for total, ways in sums.items()}


def by_dice_on_each_face(sides, count, positions):
    ways = {(0, 0): 1}
    for face in range(sides, 0, -1):
        after = Counter()
        for (placed, total), so_far in ways.items():
            for shown in range(count - placed + 1):
                picked = sum(placed < position <= placed + shown for position in positions)
                after[placed + shown, total + face * picked] += so_far * comb(count - placed, shown)
        ways = after
    return {total: Fraction(n, sides**count) for (placed, total), n in ways.items() if placed == count}


def braces(numbers):
    return "{" + ", ".join(map(str, numbers)) + "}"


def test_any_ranks_of_a_small_pool_match_every_roll():
    rng = random.Random(1)
    for _ in range(150):
        faces, count = rng.choices([-4, -1, 0, 2, 5, 8, 20], k=rng.randint(1, 4)), rng.randint(1, 6)
        positions = rng.choices(range(1, count + 1), k=rng.randint(1, 5))
        text = f"output {braces(positions)}@{count}d{braces(faces)}"
        assert rows(text) == by_every_roll(faces, count, positions), text


@pytest.mark.parametrize("positions", [(24, 25, 26), (1, 50), (1, 1, 50), (2, 25, 25, 49), range(11, 41)])
def test_ranks_of_fifty_dice(positions):
    assert rows(f"output {braces(positions)}@50d5") == by_dice_on_each_face(5, 50, positions)


def test_several_ranks_of_one_roll_match_every_roll(monkeypatch):
    monkeypatch.setattr("engine.dice.picks._FEW_DICE", 0)
    monkeypatch.setattr("engine.anydice.functions.FEW_CASES", 0)
    monkeypatch.setattr("engine.anydice.summaries._COST_OF_AN_ANSWER", 0)
    for body in ("1@S * 100 + 5@S", "2@S * 100 + {2..4}@S", "{1,1,3}@S * 1000 + 4@S * 30 + 2@S"):
        agree(
            f"function: f S:s {{ result: {body} }} output [f 5d{{-2, 0, 0, 4}}] output [f 5d3] output [f 5d1]"
        )


def test_the_range_of_a_big_pool():
    text = "function: range S:s { result: 1@S - #S@S } output [range 300d20]"
    assert rows(text)[1] == Fraction(19 * (2**300 - 2), 20**300)


def test_the_standard_language_gets_the_same_middle():
    (result,) = engine.evaluate("5d{1/2, 1, 1, 2}dh1dl1")
    assert dict(result.rows) == by_every_roll([Fraction(1, 2), 1, 1, 2], 5, (2, 3, 4))


def test_ranks_of_pools_too_big_to_walk():
    assert rows("output {1,1000}@1000d6")[3] == Fraction(2**1000 - 2, 6**1000)
    twenties = sum(comb(200, k) * 19 ** (200 - k) for k in range(101, 201))
    assert rows("output [middle 3 of 200d20]")[60] == Fraction(twenties, 20**200)
    with pytest.raises(LimitError):
        run("output [middle 500 of 1000d100]")


@pytest.mark.parametrize("call", ["[f {N..N + 4000}]", "[f d(N + 600)]", "[f 2^800000 + N]", "[g]"])
def test_remembered_calls_hold_bounded_memory(call, monkeypatch):
    """Each call holds on to over 50 kB, as its argument or as a variable that it reads."""
    monkeypatch.setattr(memory, "MOST_BYTES", 1_000_000)
    monkeypatch.setattr("engine.anydice.values._MOST_SIDES_KEPT", 0)
    functions = "function: f X { result: 1 } function: g { result: #S }"
    tracemalloc.start()
    try:
        run(f"{functions} loop N over {{1..100}} {{ S: {{N:8000}} Y: {call} }} output Y")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 2_000_000


def test_a_long_value_that_calls_share_is_counted_once(monkeypatch):
    """If it filled the memory, this would take 10^12 calls."""
    monkeypatch.setattr(memory, "MOST_BYTES", 150_000)
    text = """set "maximum function depth" to 99 S: {1:2000}
        function: fib N:n { if N < 3 { result: 1@S } result: [fib N - 1] + [fib N - 2] } output [fib 60]"""
    assert rows(text) == {1_548_008_755_920: 1}
