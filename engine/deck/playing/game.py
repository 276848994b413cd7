"""A deal's cards as classes, and its effects as tasks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.core import limits
from engine.core.errors import in_field
from engine.deck import effects as e
from engine.deck import hands
from engine.deck import terms as t
from engine.deck.cards import CardSet, members
from engine.deck.deal import Deal
from engine.deck.goals import read_hand_condition
from engine.deck.playing.bundles import Bundle, Layout, Mask, Ways
from engine.deck.playing.effort import Effort
from engine.deck.playing.tasks import Task


@dataclass(frozen=True)
class Play:
    """The effect of one class."""

    index: int
    field: Mask
    task: Task
    closes: Mask
    """The classes that cannot be played after it."""
    most: int
    """How often it can be played."""
    needs: int | None
    """Its place in `Game.needs`."""
    in_reach: int
    in_deck: int
    """The cards that it needs before any shuffle, and with the bottom."""


class Game:
    def __init__(self, deal: Deal, terms: Sequence[t.Term]) -> None:
        self.deal, self.effort = deal, Effort(limits.PLAY_STEPS * deal.patience)
        deck = deal.deck
        effects = {index: deal.effects[index] for index in deal.play_order() if deck.cards[index].copies}
        needs, self._among = dict[str, t.Term](), dict[str, CardSet | None]()
        alike: dict[tuple[e.Effect, int], CardSet] = {}
        for index, effect in effects.items():
            with in_field(f"rows.{index}.effect"):
                if effect.needs:
                    needs[effect.needs] = read_hand_condition(effect.needs, deck, "needs")
                for step in effect.steps:
                    if isinstance(step, e.Look | e.Search | e.Discard):
                        self._among[step.among] = e.cards_among(step.among, deck)
            by_name = deal.order is not None or (effect.once and not effect.group)
            key = (effect, index if by_name else -1)
            alike[key] = alike.get(key, 0) | 1 << index
        self.needs = tuple(needs.values())
        self.terms = (*terms, *self.needs)
        self.classes = hands.classes_for(
            deck, self.terms, [*alike.values(), *filter(None, self._among.values())]
        )
        self.layout = Layout(len(self.classes), deck.size, self.effort)
        self.class_of = {card: n for n, group in enumerate(self.classes) for card in members(group.cards)}
        self._masks: dict[CardSet, Mask] = {}
        self.counted = self.mask_of(t.counts(self.terms))
        self.choosing = Task()
        by_class = {self.class_of[index]: effect for index, effect in effects.items()}
        self.plays = [self._play(index, by_class, list(needs)) for index in by_class]
        """In the order of play."""
        steps = [step for effect in effects.values() for step in effect.steps]
        self.hides = deal.aside > 0 or any(isinstance(step, e.Banish) for step in steps)
        self.goal_only_grows = len(terms) == 1 and t.only_grows(terms[0])
        self.more_is_better = (
            self.goal_only_grows
            and all(map(t.only_grows, self.needs))
            and (deal.order is None or not effects)
            and not any(isinstance(step, e.Discard) and (step.among or step.random) for step in steps)
        )
        """Whether any card is as good to hold as a blank."""
        self.useful = [*hands.enough(self.terms, self.classes), 0]
        """For each class, the count past which its cards are then no better to hold than blanks."""
        for play in self.plays:
            self.useful[play.index] += play.most

    def mask(self, cards: CardSet) -> Mask:
        if (mask := self._masks.get(cards)) is None:
            fields = zip(self.classes, self.layout.fields, strict=False)
            mask = self._masks[cards] = sum(field for group, field in fields if group.cards & cards)
        return mask

    def mask_of(self, counts: Iterable[t.Count]) -> Mask:
        cards = 0
        for count in counts:
            cards |= count.cards
        return self.mask(cards)

    def bundle(self, copies: Mapping[int, int]) -> Bundle:
        """Of cards given by their position in the deck."""
        return self.layout.of_cards(copies, self.class_of)

    @cached_property
    def whole_deck(self) -> Bundle:
        named = self.layout.of((index, group.copies) for index, group in enumerate(self.classes))
        return named + (self.deal.deck.size - self.layout.size(named)) * self.layout.blank

    def discardable(self, hand: Bundle, task: Task) -> Ways:
        """The cards that a discard could take, each with the ways to pick them."""
        layout = self.layout
        matching = layout.within(hand, task.among)
        if task.kind == "discard hand" or layout.size(matching) < task.cards:
            return [(hand if task.else_hand else matching, 1)]
        if self.more_is_better:
            return [(cards, 1) for cards in layout.least_missed(hand, task.cards, self.useful)]
        return layout.parts(matching, task.cards)

    def _play(self, index: int, effects: Mapping[int, e.Effect], needs: list[str]) -> Play:
        effect, fields, copies = effects[index], self.layout.fields, self.classes[index].copies
        closes = sum(
            fields[other]
            for other, later in effects.items()
            if e.rules_out(effect, later) or (other == index and (effect.once or copies == 1))
        )
        task = self.choosing
        for step in reversed(effect.steps):
            task = self._task(step, task)
        most = 1 if closes & fields[index] else copies
        condition = needs.index(effect.needs) if effect.needs else None
        return Play(index, fields[index], task, closes, most, condition, *_cards_needed(effect))

    def _task(self, step: e.Step, then: Task) -> Task:
        match step:
            case e.Draw(cards):
                return then.after("draw", cards)
            case e.Look(cards, take, among):
                return then.after("look", cards, self._named(among), take)
            case e.Shuffle():
                return then.after("shuffle")
            case e.Search(among):
                return then.after("search", 0, self._named(among), 1)
            case e.Banish(cards):
                return then.after("banish", cards)
            case e.Mill(cards):
                return then.after("mill", cards)
            case e.Discard(cards, among, random, else_hand):
                if cards is None:
                    return then.after("discard hand", 0, -1)
                return then.after("discard", cards, self._named(among), random=random, else_hand=else_hand)

    def _named(self, among: str) -> Mask:
        return -1 if (cards := self._among[among]) is None else self.mask(cards)


def _cards_needed(effect: e.Effect) -> tuple[int, int]:
    """In reach at the start, and in the whole deck, if every look and search takes all that it may."""
    in_reach = in_deck = removed = bottomed = 0
    shuffled = False
    for step in effect.steps:
        if isinstance(step, e.Shuffle | e.Search):
            shuffled, bottomed = True, 0
            removed += isinstance(step, e.Search)
        elif not isinstance(step, e.Discard):
            taken = step.take if isinstance(step, e.Look) else step.cards
            removed, bottomed = removed + taken, bottomed + step.cards - taken
            in_deck = max(in_deck, removed + bottomed)
            in_reach = in_reach if shuffled else in_deck
    return in_reach, in_deck
