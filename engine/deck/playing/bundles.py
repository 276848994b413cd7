"""Some cards, as one whole number, so that adding, removing and forgetting cards are single operations."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from engine.deck.hands import ways_to_hold
from engine.deck.playing.effort import Effort

Bundle = int
"""A field for the count of each class, and a last one for the total. The cards in no class are blanks."""
Mask = int
"""Some whole fields of a bundle. -1 takes in every card, the blanks too."""
Ways = list[tuple[Bundle, int]]


class Layout:
    def __init__(self, classes: int, most: int, effort: Effort) -> None:
        self._effort = effort
        self._width = width = (most + 1).bit_length()
        self.full = (1 << width) - 1
        self.blank_index = classes
        self.total_shift = classes * width
        self.span = self.total_shift + width
        self.blank: Bundle = 1 << self.total_shift
        self.units = [1 << index * width | self.blank for index in range(classes + 1)]
        """One card of each class, and last a blank."""
        self.fields = [self.full << index * width for index in range(classes + 1)]
        self.total: Mask = self.fields[-1]
        self.everything: Mask = (1 << self.span) - 1
        self._items: dict[Bundle, list[tuple[int, int]]] = {}
        self._parts: dict[tuple[Bundle, int], Ways] = {}

    def of(self, counts: Iterable[tuple[int, int]]) -> Bundle:
        return sum([self.units[index] * count for index, count in counts])

    def of_cards(self, copies: Mapping[int, int], class_of: Mapping[int, int]) -> Bundle:
        """Of cards given by their position in the deck."""
        return self.of((class_of.get(card, self.blank_index), count) for card, count in copies.items())

    def size(self, bundle: Bundle) -> int:
        return bundle >> self.total_shift

    def count(self, bundle: Bundle, index: int) -> int:
        """Of a class, not of the blanks."""
        return bundle >> index * self._width & self.full

    def blanks(self, bundle: Bundle) -> int:
        total, named = divmod(bundle, self.blank)
        # Casting out nines: the remainder is the sum of the fields.
        return total - named % self.full

    def first_class(self, bundle: Bundle) -> int:
        return ((bundle & -bundle).bit_length() - 1) // self._width

    def items(self, bundle: Bundle) -> list[tuple[int, int]]:
        """Each class that is present, with its count. Blanks come last."""
        if (items := self._items.get(bundle)) is None:
            items, width = [], self._width
            blanks, rest = divmod(bundle, self.blank)
            while rest:
                index = self.first_class(rest)
                count = rest >> index * width & self.full
                items.append((index, count))
                rest -= count << index * width
                blanks -= count
            if blanks:
                items.append((self.blank_index, blanks))
            self._effort.spend(len(items))
            self._items[bundle] = items
        return items

    def within(self, bundle: Bundle, mask: Mask) -> Bundle:
        """The cards that the mask takes in."""
        if mask < 0:
            return bundle
        if not bundle & mask:
            return 0
        return self.of([item for item in self.items(bundle) if self.fields[item[0]] & mask])

    def parts(self, bundle: Bundle, size: int) -> Ways:
        """Every different way to pick that many of the cards, with the number of picks that give it."""
        if (parts := self._parts.get((bundle, size))) is None:
            parts = self._parts[bundle, size] = self._list_parts(bundle, size)
        return parts

    def spare(self, hand: Bundle, useful: Sequence[int]) -> Bundle:
        """The cards past the useful number of their class."""
        return self.of(
            [(index, count - useful[index]) for index, count in self.items(hand) if count > useful[index]]
        )

    def least_missed(self, hand: Bundle, size: int, useful: Sequence[int]) -> list[Bundle]:
        """The ways to give up that many cards, spare ones first."""
        spare = self.spare(hand, useful)
        if self.size(spare) >= size:
            return [self.parts(spare, size)[-1][0]]
        return [spare + part for part, _ in self.parts(hand - spare, size - self.size(spare))]

    def _list_parts(self, bundle: Bundle, size: int) -> Ways:
        if size == 1:
            return [(self.units[index], count) for index, count in self.items(bundle)]
        if size == 2:
            cards = self.parts(bundle, 1)
            self._effort.spend(len(cards) ** 2 // 4)
            pairs = [(one + other, m * n) for (one, m), (other, n) in combinations(cards, 2)]
            return [(2 * unit, n * (n - 1) // 2) for unit, n in cards if n > 1] + pairs
        rest = self.size(bundle)
        by_size: list[Ways] = [[(0, 1)], *([] for _ in range(size))]
        for index, count in self.items(bundle):
            rest -= count
            unit, choices = self.units[index], ways_to_hold(count, size)
            for used in range(size, max(size - rest, 1) - 1, -1):
                for taken in range(1, min(count, used) + 1):
                    added, times, before = unit * taken, choices[taken], by_size[used - taken]
                    self._effort.spend(len(before) + 1)
                    by_size[used] += [(part + added, ways * times) for part, ways in before]
        return by_size[size]
