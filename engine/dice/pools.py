"""Answers questions about pools, by the quickest method that suits them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from engine.core import limits
from engine.core.combine import add, repeated_sum
from engine.core.lattices import grid_of
from engine.core.outcomes import RATIONAL
from engine.core.spans import Span
from engine.core.table import Outcome, Table
from engine.dice import matches, picks, ranks
from engine.dice.cards import face_order
from engine.dice.explosions import Chain, chain_total
from engine.dice.readers import (
    TEXT_HAS_NO_SUM,
    LargestSet,
    LongestStraight,
    Picks,
    Score,
    Sets,
    Single,
    Total,
)
from engine.dice.sources import Batch, Chains, Dice, Draw, Source
from engine.dice.views import Bottom, FaceKey, Ranks, Union, View, Whole, kept
from engine.dice.walk import Question, walk


def answer(sources: Sequence[Source], question: Question, depth: int) -> Table:
    view, reader = question
    batches = _plain_batches(sources, view)
    if batches is not None and isinstance(reader, Total | Score):
        return _additive(batches, reader, depth)
    if isinstance(view, Bottom) and isinstance(reader, Total):
        batches = _plain_batches(sources, view.inner) or []
        if len(batches) == 1 and (table := _bottom_of_chains(batches[0], view, depth)):
            return table
    sources = _with_one_tail(sources)
    return _by_shortcut(sources, question) or _walked(sources, [question], depth).map(
        lambda answers: answers[0]
    )


def joint_answer(sources: Sequence[Source], questions: Sequence[Question], depth: int) -> Table:
    """The distribution of the tuple of answers."""
    if len(questions) == 1:
        return answer(sources, questions[0], depth).map(lambda only: (only,))
    return (
        _additive_together(sources, questions)
        or _ranks_together(sources, questions)
        or _walked(_with_one_tail(sources), questions, depth)
    )


def _plain_sources(view: View) -> list[int] | None:
    """The sources of a view that only throws whole, different sources together."""
    if isinstance(view, Whole):
        return [view.source]
    parts = [_plain_sources(part) for part in view.parts] if isinstance(view, Union) else [None]
    found = [source for part in parts for source in part or ()]
    return None if None in parts or len(set(found)) < len(found) else found


def _plain_batches(sources: Sequence[Source], view: View) -> list[Batch] | None:
    found = _plain_sources(view)
    return None if found is None else [batch for source in found for batch in sources[source] if batch.count]


def _additive(batches: Sequence[Batch], reader: Total | Score, depth: int) -> Table:
    totals = []
    for batch in batches:
        if isinstance(batch, Chains):
            table = chain_total(batch.chain.changed(lambda die: die.map(reader.key)), depth)
        elif isinstance(batch, Draw):
            totals.append(
                _walked([(batch,)], [(Whole(0, batch.count), reader)], depth).map(lambda only: only[0])
            )
            continue
        else:
            table = batch.die if isinstance(reader, Total) else batch.die.map(reader.key).reduced()
        if batch.count > 1 and not table.is_numeric:
            return Table.point(TEXT_HAS_NO_SUM)
        totals.append(repeated_sum(table, batch.count))
    if len(totals) > 1 and not all(total.is_numeric for total in totals):
        return Table.point(TEXT_HAS_NO_SUM)
    return reduce(add, totals) if totals else Table.point(0)


def _additive_together(sources: Sequence[Source], questions: Sequence[Question]) -> Table | None:
    """Several whole-number sums over the same dice, packed as the digits of one number and summed at once."""
    members = [
        _plain_sources(view) if isinstance(reader, Total | Score) else None for view, reader in questions
    ]
    pool = [(i, batch) for i, source in enumerate(sources) for batch in source if isinstance(batch, Dice)]
    if None in members or len(pool) < sum(map(len, sources)):
        return None
    scored = [
        dice.die.map(
            lambda face, i=i: tuple(  # type: ignore[misc]
                reader.key(face) if i in (own or ()) else 0
                for own, (_, reader) in zip(members, questions, strict=True)
            )
        )
        for i, dice in pool
    ]
    if not pool or any(
        type(score) is not int for die in scored for scores in die.weights for score in scores
    ):
        return None
    lows, bases = [], []
    for digit in range(len(questions)):
        columns = [[scores[digit] for scores in die.weights] for die in scored]
        lows.append(sum(dice.count * min(column) for (_, dice), column in zip(pool, columns, strict=True)))
        high = sum(dice.count * max(column) for (_, dice), column in zip(pool, columns, strict=True))
        bases.append(high - lows[-1] + 1)

    def packed(scores: Sequence[int]) -> int:
        return reduce(
            lambda so_far, digit: so_far * bases[digit] + scores[digit], reversed(range(len(bases))), 0
        )

    def unpacked(number: int) -> tuple[int, ...]:
        number, scores = number - offset, []
        for base, low in zip(bases, lows, strict=True):
            number, digit = divmod(number, base)
            scores.append(digit + low)
        return tuple(scores)

    offset = packed(lows)
    sums = [repeated_sum(die.map(packed), dice.count) for die, (_, dice) in zip(scored, pool, strict=True)]
    return reduce(add, sums).map(unpacked)


def _ranks_together(sources: Sequence[Source], questions: Sequence[Question]) -> Table | None:
    """Several sums of ranks, where there is just one batch of dice."""
    batches = [batch for source in sources for batch in source]
    if len(batches) != 1 or not isinstance(dice := batches[0], Dice) or not dice.die.is_exact:
        return None
    wanted = []
    for view, reader in questions:
        if not isinstance(view, Ranks) or _plain_batches(sources, view.inner) != batches:
            return None
        count = view.size() or 0
        if not isinstance(reader, Total | Single | Picks) or not 0 < count <= limits.TERMS:
            return None
        wanted.append((view.skip, reader.times if isinstance(reader, Picks) else (1,) * count))
    return picks.sums_of_picks(dice, wanted) if wanted else None


def _by_shortcut(sources: Sequence[Source], question: Question) -> Table | None:
    view, reader = question
    batches = _plain_batches(sources, view.inner if isinstance(view, Ranks) else view)
    pool = [batch for batch in batches or () if isinstance(batch, Dice) and batch.die.is_exact]
    if not pool or len(pool) != len(batches or ()):
        return None
    faces = {face for dice in pool for face in dice.die.weights}
    spans = [face for face in faces if type(face) is Span]
    if not all(span.is_upper_tail for span in spans):
        return None
    if isinstance(view, Ranks):
        is_rational = all(type(face) in RATIONAL or type(face) is Span for face in faces)
        if is_rational and isinstance(reader, Picks) and len(pool) == 1:
            return picks.sum_of_picks(pool[0], view.skip, reader.times)
        return _ranked(pool, view, reader) if is_rational and isinstance(reader, Total | Single) else None
    if len(pool) > 1 or spans:
        return None
    if isinstance(reader, LargestSet):
        return matches.largest_set(pool[0])
    if reader in (LongestStraight(), Sets(1)) and pool[0].die.total <= matches.HEAVIEST_DIE:
        return matches.by_faces_showing(pool[0], reader)
    return None


def _bottom_of_chains(batch: Batch, view: Bottom, depth: int) -> Table | None:
    """Each chain ends on one die that stops. If those are lower than all that go on, they hold the lowest."""
    if not isinstance(batch, Chains) or batch.chain.first != batch.chain.extra or view.count > batch.count:
        return None
    going, stopping = batch.chain.first.going, batch.chain.first.stopping
    if not going or not stopping or not grid_of(going) or not grid_of(stopping):
        return None
    if min(going.weights) < max(stopping.weights):
        return None
    kept_ends = kept(Whole(0, batch.count), "kl" if view.keep else "dl", view.count)
    ends = answer([(Dice(batch.count, stopping),)], (kept_ends, Total()), depth)
    run = replace(batch.chain.first, stopping=Table.point(0))
    return ends if view.keep else add(ends, repeated_sum(chain_total(Chain(run, run), depth), batch.count))


def _ranked(pool: Sequence[Dice], view: Ranks, reader: Total | Single) -> Table | None:
    count, size = view.size(), sum(dice.count for dice in pool)
    if not count:
        return Table.point(reader.finish(reader.start))
    if count == size:
        return reduce(add, [repeated_sum(dice.die, dice.count) for dice in pool])
    if count == 1:
        return ranks.die_at_rank(pool, view.skip + 1)
    if view.skip == 0:
        return ranks.sum_of_highest(pool, count)
    if view.skip + count == size:
        return ranks.sum_of_lowest(pool, count)
    limits.check(count, limits.TERMS, "dice in such a pool")
    return picks.sum_of_picks(pool[0], view.skip, (1,) * count) if len(pool) == 1 else None


def _changed(sources: Sequence[Source], change: Callable[[int, Table], Table]) -> list[Source]:
    def changed(source: int, batch: Batch) -> Batch:
        if isinstance(batch, Chains):
            return Chains(batch.count, batch.chain.changed(lambda die: change(source, die)))
        return type(batch)(batch.count, change(source, batch.die if isinstance(batch, Dice) else batch.deck))

    return [tuple(changed(i, batch) for batch in source) for i, source in enumerate(sources)]


def _tables(batch: Batch) -> list[Table]:
    if isinstance(batch, Chains):
        links = (batch.chain.first, batch.chain.extra)
        return [table for link in links for table in (link.going, link.stopping) if table]
    return [batch.die if isinstance(batch, Dice) else batch.deck]


def _with_one_tail(sources: Sequence[Source]) -> Sequence[Source]:
    """With every face that an endless tail overlaps given to one tail, which then ranks highest."""
    tails = [
        s
        for source in sources
        for batch in source
        for die in _tables(batch)
        for s in die.spans
        if s.is_upper_tail
    ]
    if not tails:
        return sources
    tail = reduce(Span.hull, tails)

    def lumped(face: Outcome) -> Outcome:
        return tail if face in tails or (type(face) not in (str, Span) and tail.covers(face)) else face

    return _changed(sources, lambda _, die: die.map(lumped).knowing(die.known_moments))


def _walked(sources: Sequence[Source], questions: Sequence[Question], depth: int) -> Table:
    limits.check(
        sum(batch.count for source in sources for batch in source), limits.TERMS, "dice in such a pool"
    )
    return walk(with_faces_merged(sources, questions), questions, depth)


def with_faces_merged(
    sources: Sequence[Source], questions: Sequence[Question], more_keys: Sequence[tuple[int, FaceKey]] = ()
) -> list[Source]:
    """Faces that no question can tell apart become one, the lowest of them."""
    keys = [*more_keys, *(entry for view, reader in questions for entry in view.keys(reader.key))]

    def merged(source: int, die: Table) -> Table:
        own = [key for keyed, key in keys if keyed == source]
        standing: dict[tuple[Outcome, ...], Outcome] = {}
        stand_in = {
            face: face if type(face) is Span else standing.setdefault(tuple([key(face) for key in own]), face)
            for face in sorted(die.weights, key=face_order)
        }
        return die if len(standing) == len(die.weights) else die.map(stand_in.__getitem__)

    return _changed(sources, merged)
