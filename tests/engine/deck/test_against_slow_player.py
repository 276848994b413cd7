"""Effects, mulligans and advice on random tiny decks, against a player who goes through every order."""

import os
from dataclasses import replace
from fractions import Fraction

import pytest

from engine.core.errors import InputError
from engine.deck import advice, odds
from engine.deck.goals import read_goal
from engine.questions.deck.stages import stages_of
from tests.engine.deck import slow_player
from tests.engine.deck.each_rule import EACH_RULE, HAS_A
from tests.engine.deck.random_games import (
    NAMES,
    TAGS,
    Asked,
    condition,
    deal_of,
    games,
    goal_for,
    guess,
    number,
    positions,
)
from tests.engine.deck.slow_player import Game, Known, Player, Rule, best_chance, range_of

GAMES = 600 if os.environ.get("HYPOTHESIS_PROFILE") == "thorough" else 16
KINDS = {
    "draws and prizes": {},
    "effects": {"effects": True},
    "fixed order": {"effects": True, "fixed": True},
    "fixed order and mulligans": {"effects": True, "fixed": True, "mulligan": True, "most": 6},
    "mid-game": {"effects": True, "mid_game": True, "mulligan": True},
    "hidden cards": {"hidden": True},
    "a deck that seldom runs out": {"effects": True, "most": 5, "filler": 4},
    "mulligans": {"mulligan": True},
    "mulligans and effects": {"effects": True, "mulligan": True, "most": 6},
}


def check_chance(_, game, goal):
    deal = deal_of(game)
    assert odds.result(deal, read_goal(goal.text, deal.deck)).value == best_chance(game, goal), (game, goal)


def check_stages(_, game, goal):
    deal, kept = deal_of(game), replace(game, mulligan=("none",), keep={})
    read = read_goal(goal.text, deal.deck)
    stages = {stage.name: stage.chance for stage in stages_of(deal, read, odds.chance(deal, read))}
    drawn = stages.get("the draws", stages["the opening hand"])
    played = stages.get("card effects", drawn)
    assert (drawn, played, stages.get("mulligans", played)) == tuple(
        best_chance(each, goal) for each in (replace(kept, rules={}), kept, game)
    ), (game, goal)


def check_count(pick, game, goal):
    deal, count = deal_of(game), number(pick, ("hand", "hand", "left"))
    result = odds.result(deal, *(read_goal(text, deal.deck) for text in (f"count({count.text})", goal.text)))
    rows = dict(result.rows)
    assert sum(rows.values()) == 1
    assert result.table.mean() == range_of(game, goal, count)[1], (game, goal, count)
    for value in range(3):
        least, most = range_of(game, goal, lambda scene, value=value: count(scene) == value)
        assert least <= rows.get(value, 0) <= most, (game, goal, count, value)


def check_given(pick, game, goal):
    deal, event, given = deal_of(game), condition(pick, parts=1), goal_for(pick, game)
    asked = [read_goal(text, deal.deck) for text in (f"{event.text} given {given.text}", goal.text)]
    try:
        chance = odds.result(deal, *asked).value
    except InputError:
        assert range_of(game, goal, given)[0] == 0, (game, goal, given)
        return
    # P(event and given) - chance * P(given) is 0 for the way that the engine plays.
    least, most = range_of(game, goal, lambda scene: given(scene) * (event(scene) - chance))
    assert least <= 0 <= most, (game, goal, event, given)


def check_plays(pick, game, goal):
    game = replace(game, draws=0)
    if "by(" in goal.text:
        goal = condition(pick)
    hand = slow_player.tidy([*pick.sample(game.cards.replace("P", "", 1), game.hand - 1), "P"])
    deal, player, known = deal_of(game), Player(game, goal), Known(hand, (hand,))
    worlds = next(rest for _, seen, rest in slow_player.off_the_top(player.fresh, game.hand) if seen == hand)
    worlds = player.set_aside(worlds)
    plays = advice.plays(deal, read_goal(goal.text, deal.deck), positions(hand))
    assert plays.stopping == player.stopping(known, worlds).chance, (game, goal, hand)
    assert dict(plays.playing) == {
        NAMES.index(card): player.playing(card, known, worlds).chance
        for card in player.playable(known, worlds)
    }, (game, goal, hand)


def check_advice(pick, game, goal):
    if game.mulligan[0] == "until":
        return
    deal, player = deal_of(game), Player(game, goal)
    taken = pick.randrange(len(player.sizes()))
    _, hand, worlds = pick.choice(sorted(player.hands(taken), key=lambda each: each[1]))
    told = advice.advise(deal, read_goal(goal.text, deal.deck), positions(hand), taken)
    again = player.attempt(taken + 1).chance if taken + 1 < len(player.sizes()) else None
    assert told.if_mulliganed == again, (game, goal, hand, taken)
    chosen = told.if_kept if told.keep else told.if_mulliganed
    assert chosen == player.decide(hand, worlds, taken).chance, (game, goal, hand, taken)
    back = (
        "".join(NAMES[card] * copies for card, copies in told.put_back.items()) + "-" * told.unnamed_put_back
    )
    if game.mulligan[0] == "swap":
        followed = player.swapped(hand, worlds, back)
    else:
        followed = player.keeping(slow_player.without(hand, back), slow_player.put_under(worlds, back))
    assert told.if_kept == followed.chance, (game, goal, hand, taken)


@pytest.mark.parametrize("game", EACH_RULE)
def test_each_rule_by_itself(game):
    check_chance(None, game, HAS_A)


@pytest.mark.parametrize(
    "steps",
    [
        [("banish", 2)],
        [("mill", 2)],
        [("banish", 2), ("look", 2, 0, ""), ("shuffle",), ("mill", 1)],
        [("look", 2, 0, ""), ("shuffle",), ("banish", 2)],
        [("banish", 3), ("search", "B"), ("search", "B")],
    ],
)
def test_the_player_knows_what_was_seen_and_no_more(steps):
    rules = {"P": Rule(tuple(steps)), "Q": Rule((("shuffle",),))}
    goal = guess(Asked("left(A) >= 2", lambda scene: scene.left.count("A") >= 2))
    check_chance(None, Game("PQAAABB-", 2, rules=rules, held="PQ"), goal)


def test_a_search_learns_nothing_from_names_that_count_alike():
    rules = {"P": Rule((("banish", 2), ("search", "Red"))), "Q": Rule((("shuffle",),))}
    game = Game("PQAAB--", 2, TAGS, rules=rules, held="PQ")
    goal, deal = guess(Asked("left(Red)", lambda scene: bool({"A", "B"} & set(scene.left)))), deal_of(game)
    by_kind = best_chance(replace(game, cards="PQAAA--"), goal)
    assert odds.chance(deal, read_goal(goal.text, deal.deck)) == by_kind < best_chance(game, goal)


@pytest.mark.parametrize("kind", KINDS)
def test_the_chance_is_that_of_best_play(kind):
    for case in games(GAMES // 4 if "filler" in KINDS[kind] else GAMES, **KINDS[kind]):
        check_chance(*case)


@pytest.mark.parametrize("check", [check_count, check_given, check_stages])
@pytest.mark.parametrize("kind", ["effects", "mulligans", "mulligans and effects"])
def test_other_questions_follow_some_best_play(check, kind):
    for case in games(GAMES // 4, **KINDS[kind]):
        check(*case)


@pytest.mark.parametrize(
    ("check", "kind"), [(check_plays, "effects"), (check_advice, "mulligans and effects")]
)
def test_advice_gives_each_choice_its_chance(check, kind):
    for case in games(GAMES // 2, **KINDS[kind]):
        check(*case)


def test_the_slow_player_cannot_see_the_future():
    """Each card can find the A in a different half of the deck, and only one of them may be played."""
    rules = {"P": Rule((("draw", 1),), first=True), "Q": Rule((("banish", 1), ("draw", 1)), first=True)}
    assert best_chance(Game("PQA-", 2, rules=rules, held="PQ"), lambda scene: "A" in scene.hand) == Fraction(
        1, 2
    )
