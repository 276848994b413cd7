"""The different opening hands, told apart a little more finely than the play that follows them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from flint import fmpz_poly

from engine.deck import hands
from engine.deck import terms as t
from engine.deck.cards import CardSet, members
from engine.deck.playing.bundles import Bundle, Layout, Mask
from engine.deck.playing.game import Game

_STEPS_PER_HAND = 12


class Openings:
    """Its bundles are over its own classes, which also serve keep rules and the watched cards."""

    def __init__(self, game: Game, rules: Sequence[t.Term], watched: CardSet) -> None:
        self._game, self._rules, self._watched = game, rules, watched
        deck = game.deal.deck
        self._classes = hands.classes_for(deck, rules, [*(group.cards for group in game.classes), watched])
        self._is_as_in_play = self._classes == game.classes
        self.layout = Layout(len(self._classes), deck.size, game.effort)
        self.class_of = {card: n for n, group in enumerate(self._classes) for card in members(group.cards)}
        self._in_play = [game.layout.units[self._class_in_play(index)] for index in range(len(self._classes))]
        self._in_play.append(game.layout.blank)
        self._blanks = deck.size - sum(group.copies for group in self._classes)
        self._tests = {rule: hands.HandTest(rule, self._classes) for rule in rules}
        self.useful = [game.useful[self._class_in_play(index)] for index in range(len(self._classes))] + [0]
        self._ruled = {rule: self._mask(rule.cards if isinstance(rule, t.Open) else 0) for rule in rules}
        self._every_hand: dict[int, list[tuple[Bundle, Bundle, int]]] = {}
        self._verdicts: dict[tuple[t.Term, Bundle], bool] = {}
        self._played: dict[Bundle, Bundle] = {}

    def _class_in_play(self, index: int) -> int:
        return self._game.class_of.get(
            next(members(self._classes[index].cards)), self._game.layout.blank_index
        )

    def _mask(self, cards: CardSet) -> Mask:
        fields = zip(self._classes, self.layout.fields, strict=False)
        return sum(field for group, field in fields if group.cards & cards)

    def ruled(self, rule: t.Term | None, hand: Bundle) -> Bundle:
        """The cards that the rule counts."""
        return 0 if rule is None else self.layout.within(hand, self._ruled[rule])

    def bundle(self, copies: Mapping[int, int]) -> Bundle:
        return self.layout.of_cards(copies, self.class_of)

    def in_play(self, cards: Bundle) -> Bundle:
        """The same cards, over the classes of the game."""
        if self._is_as_in_play:
            return cards
        if (played := self._played.get(cards)) is None:
            played = self._played[cards] = sum([self._in_play[i] * n for i, n in self.layout.items(cards)])
        return played

    def meets(self, rule: t.Term, hand: Bundle) -> bool:
        hand &= self._ruled[rule]
        if (verdict := self._verdicts.get((rule, hand))) is None:
            self._game.effort.spend(10 + len(self._classes))
            counts = [self.layout.count(hand, index) for index in range(len(self._classes))]
            verdict = self._verdicts[rule, hand] = self._tests[rule](counts)
        return verdict

    def watched_in(self, hand: Bundle) -> int:
        groups = enumerate(self._classes)
        return sum([self.layout.count(hand, index) for index, group in groups if group.cards & self._watched])

    def every_hand(self, size: int) -> list[tuple[Bundle, Bundle, int]]:
        """Each hand, the rest of the deck in the game's classes, and the ways to deal it."""
        if size not in self._every_hand:
            self._every_hand[size] = self._hands(size, [group.copies for group in self._classes])
        return self._every_hand[size]

    def kept_whole(self, size: int) -> list[tuple[Bundle, Bundle, int]]:
        """The same, where no card goes back. Copies past those that could matter become blanks."""
        game = self._game
        exact = game.mask_of(count for count in t.counts(game.terms) if count.zone in ("left", "aside"))
        for play in game.plays:
            exact |= play.task.loses | play.task.names | -(play.task.searches_all and game.hides)
        most = {play.index: play.most for play in game.plays}
        caps = hands.enough([*game.terms, *self._rules], self._classes)
        for index, group in enumerate(self._classes):
            played = self._class_in_play(index)
            is_exact = group.cards & self._watched or game.layout.fields[played] & exact
            caps[index] = group.copies if is_exact else min(group.copies, caps[index] + most.get(played, 0))
        return self._hands(size, caps)

    def _hands(self, size: int, caps: Sequence[int]) -> list[tuple[Bundle, Bundle, int]]:
        game, layout = self._game, self.layout
        self._afford(size, caps)
        cases = [(0, game.whole_deck, fmpz_poly(hands.ways_to_hold(self._blanks, size)))]
        for index, (group, cap) in enumerate(zip(self._classes, caps, strict=True)):
            # The total is put right at the end, so taking a card from its class turns it into a blank.
            unit, played = layout.units[index] - layout.blank, self._in_play[index] - game.layout.blank
            parts = [
                (unit * held, played * (group.copies if held == cap else held), ways)
                for held, ways in enumerate(hands.ways_by_count(group.copies, size, cap))
            ]
            cases = [
                (hand + held, pool - taken, product)
                for hand, pool, so_far in cases
                for held, taken, ways in parts
                if (product := so_far.mul_low(ways, size + 1))
            ]
        in_hand, from_pool = size * layout.blank, size * game.layout.blank
        return [
            (hand + in_hand, pool - from_pool, ways)
            for hand, pool, poly in cases
            if (ways := int(poly[size]))
        ]

    def _afford(self, size: int, caps: Sequence[int]) -> None:
        number = fmpz_poly([1])
        for cap in caps:
            number = number.mul_low(fmpz_poly([1] * (min(cap, size) + 1)), size + 1)
            self._game.effort.spend(int(number(1)) * (3 + hands.product_steps(self._game.deal.deck, size)))
        self._game.effort.spend(int(number(1)) * _STEPS_PER_HAND)
