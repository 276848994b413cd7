"""Jobs for a worker: each language in the field that takes it, and each view with awkward fields."""

from typing import Literal, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from engine.core.family_forms import FORMS
from engine.simulating import OneRoll, Simulation
from engine.workbook.bet import BetInputs, PayRow, Wager, formula_wager
from engine.workbook.data import DataInputs, ModelInputs
from engine.workbook.deck import CardRow, DeckSheet, NamedGoal, Rules
from engine.workbook.dice import DiceSheet
from engine.workbook.dice_rolls import RollCard, RollsInputs
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.explore import OWN_BOUNDS, TailChances
from engine.workbook.gambling import GamblingSheet
from tests.fuzz.mutating import AWKWARD, EXTREMES, mutated
from tests.fuzz.texts import WRITERS


def rolls(text, notation="standard"):
    return DiceSheet(rolls=RollsInputs(cards=(RollCard("", text, notation),)))


def formula(text):
    return DistributionsSheet(view="formula", formula=text)


def bet(text):
    return GamblingSheet(bet=BetInputs((formula_wager("Bet", text),)))


def deck(goal="Ash and Land", effect="", mulligan="", keep=""):
    rows = (
        CardRow("Ash", "2", tags=("Spell",)),
        CardRow("Imp", "1"),
        CardRow("Key card", "2", tags=("Land",)),
        CardRow("Pot", "1", effect, tags=("Spell",)),
    )
    keeps = (keep,) if keep else ()
    rules = Rules(turn="3", aside="1", mulligan=mulligan or ("london to 3" if keep else ""), keep=keeps)
    return DeckSheet(size="14", hand="4", rows=rows, goals=(NamedGoal(goal),), rules=rules)


def data(text):
    return DistributionsSheet(view="data", data=DataInputs.of(text))


def with_value(value, path, new):
    """`value` with `new` at the path, which is made of field names and positions."""
    if not path:
        return new
    step, *rest = path
    if isinstance(step, int):
        return (*value[:step], with_value(value[step], rest, new), *value[step + 1 :])
    return replace(value, **{step: with_value(getattr(value, step), rest, new)})


def changed(sheet, path="", **fields):
    """With other values for some fields of the part at a path such as `bet.wagers.0`."""
    steps = [int(step) if step.isdecimal() else step for step in path.split(".") if step]
    for name, value in fields.items():
        sheet = with_value(sheet, (*steps, name), value)
    return sheet


def _leaves(value, path=(), hint=None):
    if isinstance(value, Struct):
        for name, hint in get_type_hints(type(value)).items():
            yield from _leaves(getattr(value, name), (*path, name), hint)
    elif isinstance(value, tuple):
        for position, each in enumerate(value):
            yield from _leaves(each, (*path, position))
    else:
        yield path, value, get_args(hint) if get_origin(hint) is Literal else ()


_CHOSEN_FROM_A_LIST = {"view", "family", "notation", "zone"}


def _in_view(sheet, parts):
    leaves = (leaf for leaf in _leaves(sheet) if leaf[0][0] in parts)
    return [leaf for leaf in leaves if leaf[0][-1] not in _CHOSEN_FROM_A_LIST]


def _with_other_choices(random, sheet, parts):
    for path, value, options in _in_view(sheet, parts):
        if (options or isinstance(value, bool)) and random.random() < 0.7:
            sheet = with_value(sheet, path, random.choice(options or (True, False)))
    return sheet


def _with_awkward_text(random, sheet, parts):
    fields = [
        (path, text) for path, text, options in _in_view(sheet, parts) if type(text) is str and not options
    ]
    # A view reads only some of its fields at a time.
    for path, text in random.sample(fields, random.randint(1, 1 + len(fields) // 7)):
        typed = random.choice(random.choice([EXTREMES, EXTREMES, AWKWARD, [mutated(random, text)]]))
        sheet = with_value(sheet, path, typed)
    return sheet


def _with_a_family(random, sheet):
    name = random.choice(list(FORMS))
    defaults = FORMS[name].defaults
    explore = sheet.explore.with_family(random.choice([name, name, *random.sample(list(OWN_BOUNDS), 1)]))
    tails = TailChances("10%", "1", "20%", "3") if explore.takes_tails and random.random() < 0.3 else None
    overlays = random.choice([(), (), ("poisson(3)",)])
    explore = replace(explore, tails=tails, overlays=overlays, probability=random.choice([None, "90%"]))
    model = ModelInputs(random.choice([name, "formula"]), random.choice([(), defaults]))
    sheet = replace(sheet, explore=explore, data=replace(sheet.data, model=model))
    for part in ("samples", "means"):
        inputs = replace(getattr(sheet.experiments, part), family=name, parameters=defaults)
        sheet = with_value(sheet, ("experiments", part), inputs)
    return sheet


_DEALT = ("size", "hand", "rows", "goals", "rules", "play_for")
_OF_CHANCES = Wager(rows=(PayRow("chance", "7"), PayRow("chance", "2"), PayRow("else", "0")))
VIEWS = {
    **{view: (DiceSheet(view), (view,)) for view in ("rolls", "events", "grid", "repeat", "find")},
    "deck": (deck(), (*_DEALT, "plot")),
    "tune": (replace(deck(), view="tune"), ("size", "hand", "goals", "tune")),
    "advice": (replace(deck(mulligan="london to 3"), view="advice"), (*_DEALT, "advice")),
    "playing cards": (DeckSheet("playing cards"), ("playing_cards",)),
    **{
        view: (DistributionsSheet(view), (view,))
        for view in ("explore", "data", "infer", "experiments", "formula")
    },
    "bet": (GamblingSheet(bet=BetInputs((_OF_CHANCES, Wager()))), ("bet",)),
    "evening": (GamblingSheet("evening"), ("bet", "evening")),
    **{view: (GamblingSheet(view), (view,)) for view in ("poker", "slots", "loot", "odds")},
}
"""For each view, its worked example and the parts of the sheet that it reads."""


def in_view(random, view):
    sheet, parts = VIEWS[view]
    if isinstance(sheet, DistributionsSheet):
        sheet = _with_a_family(random, sheet)
    sheet = _with_other_choices(random, sheet, parts[-1:] if view == "evening" else parts)
    return _as_a_job(random, _with_awkward_text(random, sheet, parts))


def _with_formula(random, text):
    return random.choice([
        rolls(text), rolls(text), formula(text), formula(text), bet(text),
        DeckSheet("playing cards", playing_cards=text),
        with_value(DiceSheet("events"), random.choice([("events", "roll"), ("events", "events", 0)]), text),
        with_value(DiceSheet("repeat"), ("repeat", "gain"), text),
        DistributionsSheet(explore=replace(DistributionsSheet().explore.with_family("roll"), roll=text)),
    ])  # fmt: skip


LANGUAGES = ("standard", "roll20", "foundry", "avrae", "goal", "effect", "mulligan", "keep", "data")


def in_language(random, language):
    text = WRITERS[language](random)
    if language == "standard":
        sheet = _with_formula(random, text)
    elif language == "data":
        sheet = _with_other_choices(random, data(text), ("data",))
    elif language in ("goal", "effect", "mulligan", "keep"):
        sheet = replace(
            deck(**{language: text}), view=random.choice(["deck", "deck", "deck", "advice", "tune"])
        )
    else:
        sheet = rolls(text, language)
    return _as_a_job(random, sheet)


def _as_a_job(random, sheet):
    return random.choice([sheet, sheet, sheet, sheet, Simulation(sheet, 1, 20), OneRoll(sheet, 1)])
