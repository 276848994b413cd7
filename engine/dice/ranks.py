"""Keeping the highest or lowest dice, and the die at one rank, without going through the rolls."""

from __future__ import annotations

import math
from collections.abc import Sequence

from flint import fmpz, fmpz_poly

from engine.core import limits
from engine.core.combine import rescaled
from engine.core.lattices import common_step
from engine.core.numbers import simplest
from engine.core.table import Lattice, Outcome, Table
from engine.core.tails import settled_part
from engine.dice.cards import face_order
from engine.dice.sources import Dice

# Faces spread more thinly than this are left to the general walk.
SPARSEST = 200


def die_at_rank(pool: Sequence[Dice], rank: int) -> Table:
    """The die `rank` places from the top. It is at most a face when fewer than `rank` dice are above that."""
    size = sum(dice.count for dice in pool)
    from_top = rank <= size + 1 - rank
    wanted = rank if from_top else size + 1 - rank
    faces = sorted({face for dice in pool for face in dice.die.weights}, key=face_order, reverse=from_top)
    bits = sum(dice.count * dice.die.total.bit_length() for dice in pool)
    limits.check_table(len(faces) * wanted // 8 + len(faces), bits)
    total = math.prod(dice.die.total**dice.count for dice in pool)
    passed, before, weights = [0] * len(pool), total, {}
    for face in faces:
        passed = [so_far + dice.die.weights.get(face, 0) for so_far, dice in zip(passed, pool, strict=True)]
        too_few = ways_with_fewer(pool, passed, wanted)
        if too_few != before:
            weights[face] = before - too_few
        before = too_few
    return Table(weights, total)


def ways_with_fewer(pool: Sequence[Dice], passing: Sequence[int], wanted: int) -> int:
    """The rolls in which fewer than `wanted` dice pass, each kind of die passing with its own weight."""
    if wanted == 1:
        return math.prod(
            int(fmpz(dice.die.total - weight) ** dice.count)
            for dice, weight in zip(pool, passing, strict=True)
        )
    ways = fmpz_poly([1])
    for dice, weight in zip(pool, passing, strict=True):
        ways = ways.mul_low(
            fmpz_poly([dice.die.total - weight, weight]).pow_trunc(dice.count, wanted), wanted
        )
    return int(ways(1))


def sum_of_lowest(pool: Sequence[Dice], keep: int) -> Table | None:
    if any(dice.die.spans for dice in pool):
        return None
    highest = sum_of_highest([Dice(dice.count, rescaled(dice.die, -1, 0)) for dice in pool], keep)
    return highest and rescaled(highest, -1, 0)


def sum_of_highest(pool: Sequence[Dice], keep: int) -> Table | None:
    """None where polynomials do not suit. Faces are rational, but for one upper tail above them all."""
    tails = {span for dice in pool for span in dice.die.spans}
    if tails:
        # Any roll with a die in the tail totals at least `unsure`, so the rows below that are exact.
        (tail,) = tails
        floored = [Dice(d.count, d.die.map(lambda face: tail.low if face == tail else face)) for d in pool]
        table = sum_of_highest(floored, keep)
        if table is None:
            return None
        unsure = tail.low + (keep - 1) * min(face for dice in floored for face in dice.die.weights)
        top = max(table.weights)
        return settled_part(table.map(lambda total: tail if total == top else total), unsure)
    faces = sorted({face for dice in pool for face in dice.die.weights})
    low, step = faces[0], common_step([face - faces[0] for face in faces])
    places = {face: (face - low) // step for face in faces}
    if places[faces[-1]] > SPARSEST * len(faces):
        return None
    total = math.prod(dice.die.total**dice.count for dice in pool) if _affordable(pool, places, keep) else 0
    weights = [{places[face]: weight for face, weight in dice.die.weights.items()} for dice in pool]
    counts = [dice.count for dice in pool]
    poly = (
        _highest_alike(weights[0], counts[0], keep)
        if len(pool) == 1
        else _highest_mixed(weights, counts, keep)
    )
    lowest = next(i for i in range(poly.length()) if poly[i])
    return Table(Lattice(poly.right_shift(lowest), simplest(low * keep + lowest * step), step), total)


def _affordable(pool: Sequence[Dice], places: dict[Outcome, int], keep: int) -> bool:
    rows = max(places.values()) * keep + 1
    bits = sum(dice.count * dice.die.total.bit_length() for dice in pool)
    limits.check_table(rows, bits)
    limits.check(rows * bits * len(places) // 10**4, limits.PAIRS, "steps through a pool")
    return True


def _highest_alike(weights: dict[int, int], count: int, keep: int) -> fmpz_poly:
    """Condition on the last die kept. With it on a face, the kept dice above add their excess over that face.

    If z stands for the excess of one higher die, the rolls with fewer than `keep` dice above the face are a
    truncated binomial in z. Taking away those with fewer than `keep` at or above it leaves this face's rolls.
    """
    choose = [math.comb(count, j) for j in range(keep)]

    def fewer_than_keep(rest: int) -> fmpz_poly:
        terms, power = [0] * keep, rest ** (count - keep + 1)
        for j in reversed(range(keep)):
            terms[j], power = choose[j] * power, power * rest
        return fmpz_poly(terms)

    die = fmpz_poly([weights.get(place, 0) for place in range(max(weights) + 1)])
    result, so_far, below = fmpz_poly(), 0, fmpz_poly()
    for place, weight in sorted(weights.items()):
        so_far += weight
        up_to = fewer_than_keep(so_far)
        rolls = up_to - below(fmpz_poly([weight, 1]))
        result += rolls(die.right_shift(place + 1).left_shift(1)).left_shift(place * keep)
        below = up_to
    return result


def _highest_mixed(weights: Sequence[dict[int, int]], counts: Sequence[int], keep: int) -> fmpz_poly:
    """The same conditioning for dice of several kinds, with a polynomial for each number of higher dice."""
    dice = [fmpz_poly([die.get(place, 0) for place in range(max(die) + 1)]) for die in weights]
    result, before = fmpz_poly(), [fmpz_poly()] * keep
    for place in sorted({place for die in weights for place in die}):
        by_higher = [fmpz_poly([1])]
        for die, count in zip(dice, counts, strict=True):
            higher, rest = die.right_shift(place + 1).left_shift(place + 1), die.truncate(place + 1)(1)
            most = min(count, keep - 1) if higher else 0
            own = [higher**j * (math.comb(count, j) * rest ** (count - j)) for j in range(most + 1)]
            merged = [fmpz_poly()] * min(keep, len(by_higher) + most)
            for i, left in enumerate(by_higher):
                for j, right in enumerate(own[: keep - i]):
                    merged[i + j] = merged[i + j] + left * right
            by_higher = merged
        by_higher += [fmpz_poly()] * (keep - len(by_higher))
        for higher_dice, (now, earlier) in enumerate(zip(by_higher, before, strict=True)):
            result += (now - earlier).left_shift(place * (keep - higher_dice))
        before = by_higher
    return result
