"""Sums of the dice at some ranks of a pool of like dice: its middle, or ranks that lie apart."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise

from flint import fmpz, fmpz_poly

from engine.core import limits
from engine.core.lattices import common_step
from engine.core.numbers import simplest
from engine.core.table import Outcome, Table
from engine.dice.ranks import SPARSEST, ways_with_fewer
from engine.dice.sources import Dice

_BITS_IN_A_STEP = 50_000
"""Adding this many bits takes about as long as one step of the general walk."""
_FEW_DICE, _MOST_JOINT_ROWS = 20, 100_000
"""With fewer dice or more rows, the walk is the quicker way to several sums."""


def sum_of_picks(dice: Dice, skip: int, times: Sequence[int]) -> Table | None:
    """Below the highest `skip` dice, each counts its number of `times`. None where this does not suit."""
    if dice.die.spans:
        return None
    faces = sorted(dice.die.weights, reverse=True)
    low = faces[-1]
    if len(faces) == 1:
        return Table.point(simplest(low * sum(times)))
    if len(times) == dice.count > 1 and not any(times[1:-1]):
        return _both_ends(dice, times[0], times[-1])
    step = common_step([face - low for face in faces])
    places = {(face - low) // step: dice.die.weights[face] for face in faces}
    rows = max(places) * sum(times) + 1
    if max(places) > SPARSEST * len(faces) or rows > limits.ROWS:
        return None
    width = dice.count * (dice.die.total - 1).bit_length() // 8 + 1
    limits.check_table(rows, 8 * width * len(times) // 2)
    additions = len(times) * (len(times) + 100) // 4 * rows + 20 * skip
    limits.check(len(faces) * additions * 8 * width // _BITS_IN_A_STEP, limits.PAIRS, "steps through a pool")
    digits = int(_packed(dice, places, skip, times, 8 * width)).to_bytes(rows * width, "little")
    weights = {
        simplest(low * sum(times) + row * step): weight
        for row in range(rows)
        if (weight := int.from_bytes(digits[row * width : (row + 1) * width], "little"))
    }
    return Table(weights, dice.die.total**dice.count)


def sums_of_picks(dice: Dice, picks: Sequence[tuple[int, Sequence[int]]]) -> Table | None:
    """Several such sums of one roll, each given by its `skip` and `times`, as the digits of one sum."""
    faces = dice.die.weights
    if dice.count < _FEW_DICE or any(type(face) is not int for face in faces):
        return None
    low, spread = min(faces), max(faces) - min(faces)
    bases = [spread * sum(times) + 1 for _, times in picks]
    first, end = min(skip for skip, _ in picks), max(skip + len(times) for skip, times in picks)
    if math.prod(bases) > _MOST_JOINT_ROWS or not 1 < end - first <= limits.TERMS:
        return None
    units, together = [1, *accumulate(bases[:-1], operator.mul)], [0] * (end - first)
    for unit, (skip, times) in zip(units, picks, strict=True):
        for rank, each in enumerate(times, skip - first):
            together[rank] += unit * each
    table = sum_of_picks(Dice(dice.count, dice.die.map(lambda face: face - low)), first, together)
    digits = list(zip(units, bases, [low * sum(times) for _, times in picks], strict=True))
    return table and table.map(
        lambda total: tuple(total // unit % base + least for unit, base, least in digits)
    )


def _packed(dice: Dice, places: dict[int, int], skip: int, times: Sequence[int], bits: int) -> fmpz:
    """The ways to make each sum, as the digits of one number.

    Going down the faces, each gap adds to the sum once for every picked die that is above it. So all that
    matters is how many dice are above: up to `skip` add nothing, and past `last` the sum is settled. Only
    the counts between are followed, and only by how their ways differ from the plain binomial's. With the
    count c as the coefficient of z^(last - c), letting more dice show the next face is a shift of z.
    """
    size, last = dice.count, skip + len(times) - 1
    counts, earned = range(last, skip, -1), [0, *accumulate(times)]
    of_last, of_all = ([fmpz.bin_uiui(n, count) for count in counts] for n in (last, size))

    def unsettled(differences: Sequence[fmpz], rest: int) -> fmpz:
        ways = fmpz(0)
        for i in reversed(range(len(counts))):
            ways = ways * rest + differences[i] // of_last[i] * of_all[i]
        return ways * fmpz(rest) ** (size - last)

    result, before = fmpz(0), fmpz(dice.die.total) ** size
    above, differences = 0, [fmpz(0)] * len(counts)
    for place, lower in pairwise(places):
        above += places[place]
        rest, plain = dice.die.total - above, ways_with_fewer([dice], [above], last + 1)
        shifted = fmpz_poly(differences)(fmpz_poly([places[place], 1]))
        differences = [shifted[i] for i in range(len(counts))]
        result += (before - plain - unsettled(differences, rest)) << (place * earned[-1] * bits)
        for i, count in enumerate(counts):
            binomial = of_last[i] * fmpz(above) ** count
            gain = (place - lower) * earned[count - skip]
            differences[i] = ((differences[i] + binomial) << (gain * bits)) - binomial
        before = plain + unsettled(differences, rest)
    return result + before


def _both_ends(dice: Dice, highest: int, lowest: int) -> Table:
    """The rolls that lie within two faces, less those that miss either."""
    faces = sorted(dice.die.weights)
    bits = dice.count * dice.die.total.bit_length()
    pairs = len(faces) * (len(faces) + 1) // 2
    limits.check(pairs * (1 + 4 * bits // _BITS_IN_A_STEP), limits.PAIRS, "steps through a pool")
    limits.check_table(2 * len(faces) if len(set(dice.die.weights.values())) == 1 else pairs, bits)
    below = [0, *accumulate(dice.die.weights[face] for face in faces)]
    power = cache(lambda weight: int(fmpz(max(weight, 0)) ** dice.count))
    weights: dict[Outcome, int] = {}
    for j, top in enumerate(faces):
        for i, bottom in enumerate(faces[: j + 1]):
            ways = power(below[j + 1] - below[i]) - power(below[j] - below[i])
            ways -= power(below[j + 1] - below[i + 1]) - power(below[j] - below[i + 1])
            total = simplest(highest * top + lowest * bottom)
            weights[total] = weights.get(total, 0) + ways
        limits.check(len(weights), limits.ROWS, "different results")
    return Table(weights, power(dice.die.total))
