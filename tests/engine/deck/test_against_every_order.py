"""Random goals and effects on tiny decks, against a player who tries everything."""

from fractions import Fraction
from itertools import combinations, permutations
from operator import eq, ge, gt, le, lt, ne

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.deck import odds
from engine.deck.cards import Card, Deck
from engine.deck.deal import Deal
from engine.deck.effects import read_effects
from engine.deck.goals import read_goal
from tests.engine.deck.slow_player import Game, Rule, best_chance

TAGS = {"A": ("Red",), "B": ("Red", "Big"), "C": ("Big",), "D": ()}
SIGNS = {"==": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}


def fits(card, word):
    return card == word or word in TAGS.get(card, ())


def can_fill(roles, hand):
    return any(all(map(fits, chosen, roles)) for chosen in permutations(hand, len(roles)))


words = st.sampled_from([*TAGS, "Red", "Big"])
counts = st.one_of(
    words.map(lambda word: (word, lambda hand: sum(fits(card, word) for card in hand))),
    words.map(lambda word: (f"names({word})", lambda hand: sum(fits(card, word) for card in set(hand)))),
)


def combined(template, function, *parts):
    return st.tuples(*parts).map(
        lambda chosen: (
            template.format(*(text for text, _ in chosen)),
            lambda hand: function(*(read(hand) for _, read in chosen)),
        )
    )


numerals = st.integers(0, 3).map(lambda n: (str(n), lambda _: n))
signs = st.sampled_from(list(SIGNS)).map(lambda sign: (sign, lambda _: SIGNS[sign]))
numbers = st.one_of(
    counts,
    combined("{} + {}", lambda a, b: a + b, counts, counts),
    combined("2 * {} - {}", lambda a, b: 2 * a - b, counts, counts),
    combined("{} * {}", lambda a, b: a * b, counts, counts),
    combined("-{} / 2 + 2", lambda a: 2 - Fraction(a, 2), counts),
    combined("min({}, {})", min, counts, counts),
    combined("({} >= 1) + max({}, 1)", lambda a, b: (a >= 1) + max(b, 1), counts, counts),
)
conditions = st.recursive(
    st.one_of(
        combined("{}", bool, counts),
        combined("{} {} {}", lambda a, test, b: test(a, b), numbers, signs, numerals | counts),
        combined("{} in 1..2", lambda a: 1 <= a <= 2, numbers),
        st.lists(words, min_size=1, max_size=3).map(
            lambda roles: (f"separate({', '.join(roles)})", lambda hand: can_fill(roles, hand))
        ),
    ),
    lambda inner: st.one_of(
        combined("({}) and ({})", lambda a, b: a and b, inner, inner),
        combined("({}) or ({})", lambda a, b: a or b, inner, inner),
        combined("not ({})", lambda a: not a, inner),
        combined("if ({}) then ({}) else ({})", lambda a, b, c: b if a else c, inner, inner, inner),
    ),
    max_leaves=4,
)


def deck_of(cards):
    return Deck.of([Card(name, cards.count(name), tags) for name, tags in TAGS.items()], len(cards))


@settings(max_examples=250, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from("ABCD-"), min_size=5, max_size=10), st.integers(0, 5), conditions, words)
def test_each_share_of_a_goal_matches_every_hand(cards, seen, goal, watched):
    text, holds = goal
    deck, hands = deck_of(cards), list(combinations(cards, seen))
    shares = odds.shares(Deal(deck, seen), read_goal(text, deck), deck.called(watched))
    assert sum(share.chance for share in shares) == 1
    for share in shares:
        alike = [hand for hand in hands if sum(fits(card, watched) for card in hand) == share.count]
        assert share.chance == Fraction(len(alike), len(hands))
        assert share.meeting_goal == Fraction(sum(bool(holds(hand)) for hand in alike), len(hands))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from("ABCD-"), min_size=5, max_size=7),
    st.integers(1, 3),
    conditions,
    st.dictionaries(st.sampled_from("ABCD"), st.tuples(st.integers(1, 3), st.booleans()), min_size=1),
    words,
)
def test_best_play_matches_a_player_who_tries_everything(cards, seen, goal, effects, watched):
    text, holds = goal
    deck = deck_of(cards)
    lines = [f"{name}: draw {draws}{', once' * once}" for name, (draws, once) in effects.items()]
    rules = {name: Rule((("draw", draws),), once) for name, (draws, once) in effects.items()}
    deal = Deal(deck, seen, effects=read_effects(lines, deck))
    wanted = best_chance(Game("".join(cards), seen, rules=rules), lambda scene: holds(scene.hand))
    assert odds.result(deal, read_goal(text, deck)).value == wanted
    shares = odds.shares(deal, read_goal(text, deck), deck.called(watched))
    assert sum(share.meeting_goal for share in shares) == wanted
