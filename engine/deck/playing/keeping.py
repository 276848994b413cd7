"""From the shuffled deck to the hand that is kept."""

from __future__ import annotations

import gc
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from engine.core.errors import InputError
from engine.core.recursing import room_to_recurse
from engine.deck import terms as t
from engine.deck.cards import CardSet
from engine.deck.deal import Deal
from engine.deck.playing.bundles import Bundle
from engine.deck.playing.effort import ADVICE
from engine.deck.playing.openings import Openings
from engine.deck.playing.player import Player
from engine.deck.playing.positions import Position
from engine.deck.playing.rounds import Round, rounds_of
from engine.deck.playing.tasks import Task
from engine.deck.playing.worth import ONE, Worth, chance_in

_PYTHON_FRAMES = 60_000


@contextmanager
def room_to_play() -> Iterator[None]:
    """Each card is a few calls deeper. Nearly all that is made is kept, so collecting garbage is wasted."""
    refusal = f"This exceeds the limit on how long one game can go on. {ADVICE}"
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with room_to_recurse(_PYTHON_FRAMES, refusal):
            yield
    finally:
        if was_collecting:
            gc.enable()


class Keeping:
    def __init__(self, deal: Deal, terms: Sequence[t.Term], watched: CardSet = 0) -> None:
        """`terms` are those of `Player`."""
        self._deal, self.rounds = deal, rounds_of(deal)
        self.kind = deal.mulligan.kind if deal.mulligan and not deal.is_mid_game else None
        self.player = Player(deal, terms)
        self._game = game = self.player.game
        self.openings = Openings(game, [each.rule for each in self.rounds if each.rule is not None], watched)
        self._start = self._ordinary_draws()
        self._positions: dict[tuple[Bundle, Task], Position] = {}
        self._hands: dict[Round, list[tuple[Bundle, int, Worth | None]]] = {}
        # Which cards go back makes no difference to the deck if they never come up again.
        self._spares_first = game.more_is_better and not self.player.zones & {"left", "aside"}
        self._spares_first &= not any(self.kind == "swap" or play.task.shuffles for play in game.plays)

    def _ordinary_draws(self) -> Task:
        """Deadlines after the last draw pass with it."""
        deal, task = self._deal, self._game.choosing
        drawn, deadlines = deal.draws, [zone for zone in self.player.zones if isinstance(zone, int)]
        for deadline in sorted(deadlines, reverse=True):
            due = min(deadline, deal.draws)
            task, drawn = task.after("deal", drawn - due).after("deadline", deadline), due
        return task.after("deal", drawn).after("set aside", deal.aside)

    def worth(self, mulligans_taken: int = 0) -> Worth:
        """Before the hand is dealt."""
        game = self._game
        if self._deal.is_mid_game:
            held = game.bundle(self._deal.held)
            return self._from(held, game.whole_deck - held - game.bundle(self._deal.gone), self._start)
        if self.kind is None and not game.plays:
            return self._from(0, game.whole_deck, self._start.after("deal", self._deal.hand))
        worth = None
        for each in reversed(self.rounds[mulligans_taken:]):
            summed, kept = self.player.zero, 0
            game.effort.spend(len(dealt := self.hands(each)))
            for _, ways, if_kept in dealt:
                chooses = each.rule is None and worth is not None
                if if_kept is not None and not (chooses and chance_in(worth) > chance_in(if_kept)):
                    summed, kept = summed + if_kept * ways, kept + ways
            if worth is not None:
                total = math.comb(self._deal.deck.size, each.dealt)
                worth = (summed + worth * (total - kept)) / total
            elif kept:
                worth = summed / kept
            else:
                message = (
                    f"A hand of {each.dealt:,} can never meet the condition, so the redraws would never end."
                )
                raise InputError(message, field="mulligan")
        return worth

    def hands(self, each: Round) -> list[tuple[Bundle, int, Worth | None]]:
        """Each hand, the ways to deal it, and its worth if kept, or None if the rule forbids that."""
        if each not in self._hands:
            puts_back = each.bottomed or self.kind == "swap"
            dealt = (self.openings.every_hand if puts_back else self.openings.kept_whole)(each.dealt)
            self._hands[each] = [
                (hand, ways, self.if_kept(each, hand, pool)[0]) for hand, pool, ways in dealt
            ]
        return self._hands[each]

    def if_kept(self, each: Round, hand: Bundle, pool: Bundle) -> tuple[Worth | None, Bundle]:
        """The worth of an opening hand with the best cards put back, and those cards."""
        openings, span = self.openings, self._game.layout.span
        best, best_cards = None, 0
        for cards, task in self._ways_to_keep(each, hand):
            worth = self._from(openings.in_play(hand - cards), pool + (openings.in_play(cards) << span), task)
            swaps_more = self.kind == "swap" and openings.layout.size(cards) > openings.layout.size(
                best_cards
            )
            if best is None or (chance_in(worth) > chance_in(best) if swaps_more else worth > best):
                best, best_cards = worth, cards
            if best == ONE:
                break
        return best, best_cards

    def _ways_to_keep(self, each: Round, hand: Bundle) -> Iterable[tuple[Bundle, Task]]:
        """The cards to put back, with what happens next."""
        if self.kind == "swap":
            return self._swaps(each, hand)
        task, rule = self._start.after("scry") if each.scries else self._start, each.rule
        choices = self._bottoms(each, hand) if each.bottomed else [0]
        self._game.effort.spend(2 * len(choices))
        return [(cards, task) for cards in choices if rule is None or self.openings.meets(rule, hand - cards)]

    def _bottoms(self, each: Round, hand: Bundle) -> list[Bundle]:
        layout, useful = self.openings.layout, self.openings.useful
        if not self._spares_first:
            return [cards for cards, _ in reversed(layout.parts(hand, each.bottomed))]
        ruled = self.openings.ruled(each.rule, hand)
        return [
            cards + more
            for size in range(min(each.bottomed, layout.size(ruled)) + 1)
            for more in layout.least_missed(hand - ruled, each.bottomed - size, useful)
            for cards, _ in layout.parts(ruled, size)
        ]

    def _swaps(self, each: Round, hand: Bundle) -> Iterator[tuple[Bundle, Task]]:
        """Fewest cards first."""
        layout, rule = self.openings.layout, each.rule
        if rule is not None and self.openings.meets(rule, hand):
            yield 0, self._start
            return
        most = min(each.dealt, self._deal.deck.size - each.dealt)
        spare = layout.spare(hand, self.openings.useful) if self._spares_first and most == each.dealt else 0
        for size in range(max(layout.size(spare), rule is not None and most > 0), most + 1):
            task = self._start.after("shuffle").after("deal", size)
            for cards, _ in layout.parts(hand - spare, size - layout.size(spare)):
                yield spare + cards, task

    def _from(self, hand: Bundle, pile: int, task: Task) -> Worth:
        self._game.effort.spend(3)
        if (position := self._positions.get((hand, task))) is None:
            position = self._positions[hand, task] = self.player.positions.opening(hand, task)
        return self.player.worth(position, pile)
