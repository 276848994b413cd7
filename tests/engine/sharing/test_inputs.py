import pytest
from msgspec.structs import replace

from engine.display import Grid
from engine.sharing.inputs import described
from engine.workbook import Workbook
from engine.workbook.data import DataInputs
from engine.workbook.deck import CardRow, DeckSheet, NamedGoal, Rules
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.explore import ExploreInputs


def lines(sheet):
    found = []
    for entry in described(sheet):
        found += (
            map(" | ".join, (entry.headers, *entry.rows)) if isinstance(entry, Grid) else [": ".join(entry)]
        )
    return found


def with_change(inputs, path, value):
    field, _, rest = path.partition(".")
    return replace(inputs, **{field: with_change(getattr(inputs, field), rest, value) if rest else value})


# The view, the choice that opens a form of it, and the typed fields which that form reads.
FORMS = [
    ("dice.rolls", "", "value outcome"),
    ("dice.events", "", "roll"),
    ("dice.grid", "", "subject.text subject.value across.low across.high across.step down.name"),
    ("dice.repeat", "kind=total", "gain hit goal total_tries wanted"),
    ("dice.repeat", "kind=level", "level_tries wanted"),
    ("dice.repeat", "kind=once", "once_chance once_tries"),
    ("dice.repeat", "kind=streak", "streak streak_chance streak_tries"),
    ("dice.find", "kind=range", "lowest highest mean spread"),
    ("dice.find", "kind=chance", "chance"),
    ("dice.find", "kind=solve", "subject.text unknown.name unknown.low unknown.high target"),
    ("deck.tune", "tool=one card", "replaces"),
    ("deck.tune", "tool=fewest", "card target"),
    ("deck.tune", "tool=ratios", "slots"),
    ("deck.advice", "", "seed mulligans_taken"),
    ("distributions.explore", "", "probability"),
    ("distributions.explore", "family=density", "density.height density.low density.high"),
    ("distributions.explore", "family=normals", "normals.mean normals.sd normals.second_sd"),
    ("distributions.explore", "family=roll", "roll"),
    ("distributions.data", "analysis=chance", "bins bound values.column values.counts"),
    ("distributions.infer", "topic=bayes", "bayes.a bayes.b"),
    ("distributions.infer", "topic=mean", "mean.size mean.mean mean.sd mean.null mean.confidence"),
    ("distributions.infer", "topic=proportion", "proportion.successes proportion.trials proportion.null"),
    ("distributions.experiments", "topic=galton", "galton.rows galton.bias galton.balls galton.seed"),
    ("distributions.experiments", "topic=means", "means.size means.count means.seed"),
    ("gambling.evening", "question=staking", "bankroll rounds target table_limit share"),
    ("gambling.evening", "question=streak", "rounds streak"),
    ("gambling.poker", "question=hand", "hand"),
    ("gambling.slots", "", "wilds lines"),
    ("gambling.loot", "goal=copies", "cost pulls banner.rate banner.step banner.cap banner.featured"),
    ("gambling.loot", "limited_by=budget", "budget"),
    ("gambling.odds", "subject=price", "price own_chance stake"),
]


@pytest.mark.parametrize(("place", "choice", "fields"), FORMS)
def test_what_was_typed_is_shown_as_typed(place, choice, fields):
    tab, view = place.split(".")
    sheet = replace(getattr(Workbook(), tab), view=view)
    if choice:
        field, option = choice.split("=")
        sheet = with_change(sheet, f"{view}.{field}", option)
    for field in fields.split():
        assert "17/38" in "\n".join(lines(with_change(sheet, f"{view}.{field}", "17/38"))), field


def test_a_deck_is_listed_with_its_rules_and_every_goal():
    rows = (CardRow("Pot", "3", "draw 2", ("spell", "starter")), CardRow("<b>", "2", zone="side"))
    goals = (NamedGoal("starter >= 1", "Open"), NamedGoal("Pot == 0"))
    assert lines(DeckSheet(size="40", hand="5", rows=rows, goals=goals, rules=Rules(goes="second"))) == [
        "Deck size: 40",
        "Hand size: 5",
        "Going: second",
        "Turn: 1",
        "Draws on the first turn: 1",
        "Goal 1: Open: starter >= 1",
        "Goal 2: Pot == 0",
        "Card | Copies | Tags | Effect | Zone",
        "Pot | 3 | spell, starter | draw 2 | Main",
        "<b> | 2 |  |  | Side",
    ]


def test_an_evening_comes_with_the_bet_that_it_plays():
    found = lines(replace(Workbook().gambling, view="evening"))
    assert {"Bankroll: 40", "Stake: 3", "Roll: d6", "roll == 6 | 7", "anything else | 1"} <= set(found)


def test_a_region_keeps_its_signs():
    inputs = ExploreInputs(region="outside", bounds=("1", "3"), inclusive=(False, True))
    assert "Region: X < 1 or X ≥ 3" in lines(DistributionsSheet(explore=inputs))


def test_long_data_is_cut_and_says_so():
    data = lines(DistributionsSheet(view="data", data=DataInputs.of("12\n" * 1_060)))[0]
    assert data.count("12\n") == 60
    assert data.endswith("… and 3,000 more characters, which are in the workbook.")
