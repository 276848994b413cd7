"""The playing-cards view's controls, and the formula that they write."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.deck.spelling import cards_text

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("spades", "hearts", "diamonds", "clubs")
RANK_NAMES = dict(zip(RANKS, (*RANKS[:9], "Jack", "Queen", "King", "Ace"), strict=True))
RANK_CHOICES: dict[str, tuple[str, ...]] = {
    "any rank": RANKS,
    "face card": ("J", "Q", "K"),
    "2 to 10": RANKS[:9],
} | {RANK_NAMES[rank]: (rank,) for rank in reversed(RANKS)}
SUIT_CHOICES: dict[str, tuple[str, ...]] = {
    "any suit": SUITS,
    "red": ("hearts", "diamonds"),
    "black": ("spades", "clubs"),
} | {suit: (suit,) for suit in SUITS}
MOST_DRAWN = 52
MOST_COPIES = 99

Kind = Literal["at least", "exactly", "at most", "card is", "card is not"]
Word = Literal["and", "or", "given"]
SIGNS: dict[Kind, str] = {"at least": ">=", "exactly": "==", "at most": "<="}


class PlayingCard(NamedTuple):
    rank: str
    suit: str
    """Empty in a small deck."""


@dataclass(frozen=True)
class Condition:
    kind: Kind = "at least"
    number: int = 1
    """How many cards match; or, for one card, its place in the order of drawing."""
    rank: str = "King"
    suit: str = "any suit"
    word: Word = "and"
    """What joins it to the condition before."""

    @property
    def is_ordered(self) -> bool:
        return self.kind not in SIGNS

    def matches(self, card: PlayingCard) -> bool:
        return card.rank in RANK_CHOICES[self.rank] and card.suit in ("", *SUIT_CHOICES[self.suit])

    def noun(self) -> str:
        """What matches, as in "red King" or "Queen of spades"."""
        rank = {"any rank": "card", "2 to 10": "number card"}.get(self.rank, self.rank)
        if self.suit in SUITS:
            return self.suit.removesuffix("s") if rank == "card" else f"{rank} of {self.suit}"
        return rank if self.suit == "any suit" else f"{self.suit} {rank}"

    def plural(self) -> str:
        head, of, suit = self.noun().partition(" of ")
        return f"{head}s{of}{suit}"

    def reading(self) -> str:
        if self.is_ordered:
            article = "an" if self.noun().startswith(("Ace", "8")) else "a"
            return f"card {self.number} {self.kind.removeprefix('card ')} {article} {self.noun()}"
        if self.number == 0 and self.kind != "at least":
            return f"there is no {self.noun()}"
        if self.number == 1:
            return f"there is {self.kind} 1 {self.noun()}"
        return f"there are {self.kind} {self.number} {self.plural()}"


@dataclass(frozen=True)
class CardsForm:
    drawn: int = 2
    replace: bool = False
    small: tuple[str, ...] = ()
    """The ranks of a small deck, which has no suits; none for the full deck."""
    copies: int = 1
    """Of each card of a small deck."""
    conditions: tuple[Condition, ...] = (Condition(),)

    def deck(self) -> list[PlayingCard]:
        if self.small:
            return [PlayingCard(rank, "") for rank in self.small for _ in range(self.copies)]
        return [PlayingCard(rank, suit) for rank in RANKS for suit in SUITS]

    def sides(self) -> tuple[Sequence[Condition], Sequence[Condition]]:
        """The conditions before `given`, and those from it on."""
        words = [condition.word for condition in self.conditions]
        split = words.index("given", 1) if "given" in words[1:] else len(words)
        return self.conditions[:split], self.conditions[split:]

    def groups(self, conditions: Sequence[Condition]) -> dict[tuple[str, ...], list[PlayingCard]]:
        """The cards that the conditions cannot tell apart, under the nouns that fit them."""
        kinds = {each.noun(): each for each in conditions}
        groups: dict[tuple[str, ...], list[PlayingCard]] = {}
        for card in self.deck():
            groups.setdefault(tuple(noun for noun, each in kinds.items() if each.matches(card)), []).append(
                card
            )
        return dict(sorted(groups.items(), key=lambda group: -len(group[0])))

    def text(self) -> str:
        def test(cards: str, condition: Condition) -> str:
            return match_text(cards, condition.rank, condition.suit, bool(self.small))

        asked = " given ".join(joined(side, test) for side in self.sides() if side)
        return f"h = {self._hand()}\nP({asked})"

    def _hand(self) -> str:
        if not self.small:
            return f"repeat({self.drawn}, cards(1))" if self.replace else f"cards({self.drawn})"
        weight = f": {self.copies}" if self.copies > 1 else ""
        deck = "d{" + ", ".join(f'"{rank}"{weight}' for rank in self.small) + "}"
        return f"{self.drawn}{deck}" if self.replace else f"draw({self.drawn}, {deck})"

    def reading(self) -> str:
        deck = "a full deck"
        if self.small:
            deck = (
                "the cards "
                + ", ".join(self.small)
                + (f" ({self.copies} of each)" if self.copies > 1 else "")
            )
        how = (
            "" if self.drawn == 1 else ", putting each back" if self.replace else ", without putting any back"
        )
        return f"Draw {cards_text(self.drawn)} from {deck}{how}. The chance that {self.event_reading()}."

    def event_reading(self) -> str:
        event, given = (
            ", or ".join(" and ".join(each.reading() for each in group) for group in alternatives(side))
            for side in self.sides()
        )
        return f"{event}, given that {given}" if given else event

    def with_conditions(self, conditions: Sequence[Condition], edited: int = 0) -> CardsForm:
        """With one `given` at most, that of the edited condition first, and no suits in a small deck."""
        givens = [index for index, each in enumerate(conditions) if index and each.word == "given"]
        kept = edited if edited in givens else next(iter(givens), None)
        tidied = []
        for index, each in enumerate(conditions):
            word = "and" if not index or (each.word == "given" and index != kept) else each.word
            number = max(1, each.number) if each.is_ordered else each.number
            tidied.append(
                replace(each, word=word, number=number, suit="any suit" if self.small else each.suit)
            )
        return replace(self, conditions=tuple(tidied))


def alternatives(conditions: Sequence[Condition]) -> list[list[Condition]]:
    """Split at each `or`, since `and` binds tighter."""
    groups: list[list[Condition]] = []
    for condition in conditions:
        if not groups or condition.word == "or":
            groups.append([])
        groups[-1].append(condition)
    return groups


def joined(conditions: Sequence[Condition], test: Callable[[str, Condition], str]) -> str:
    """The formula of some conditions on the hand `h`. `test` writes that some cards match one."""

    def formula(condition: Condition) -> str:
        if not condition.is_ordered:
            return f"count({test('h', condition)}) {SIGNS[condition.kind]} {condition.number}"
        matching = test(f"h[{condition.number}]", condition)
        if condition.kind == "card is":
            return matching
        return matching.replace(" == ", " != ").replace(" in ", " not in ")

    return " or ".join(" and ".join(map(formula, group)) for group in alternatives(conditions))


def _one_of(subject: str, texts: Sequence[str]) -> str:
    listed = ", ".join(f'"{text}"' for text in texts)
    return f"{subject} == {listed}" if len(texts) == 1 else f"{subject} in {{{listed}}}"


def match_text(cards: str, rank: str, suit: str, is_small: bool) -> str:
    ranks, suits = RANK_CHOICES[rank], SUIT_CHOICES[suit]
    if is_small:
        return _one_of(cards, ranks)
    if suits == SUITS:
        low, high = RANKS.index(ranks[0]) + 2, RANKS.index(ranks[-1]) + 2
        return f"rank({cards}) == {low}" if low == high else f"rank({cards}) in {low}..{high}"
    if ranks == RANKS:
        return _one_of(f"suit({cards})", suits)
    return _one_of(cards, [f"{each} of {suit}" for each in ranks for suit in suits])
