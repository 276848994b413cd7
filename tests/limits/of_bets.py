"""The limits of the Gambling EV tab."""

from engine.gambling.evening import endless, floating, staking, walk
from engine.gambling.loot import copies, rules
from engine.gambling.slots import line, strips
from engine.questions.simulation import loot as simulated_loot
from engine.simulating import OneRoll
from engine.workbook import bet as bet_inputs
from engine.workbook import loot, odds, slots
from engine.workbook.bet import PayRow, Wager
from engine.workbook.gambling import GamblingSheet
from engine.workbook.loot import ItemGroup
from engine.workbook.odds import Runner
from engine.workbook.slots import LinePay
from tests.fuzz.sheets import bet, changed
from tests.limits.stating import Limit, command, joined, refused


def _view(view, **fields):
    return changed(GamblingSheet(view), view, **fields)


def _evening(payout="2 * (d2 == 1)", **fields):
    return changed(changed(bet(payout), view="evening"), "evening", **fields)


def _banner(**fields):
    return changed(GamblingSheet("loot"), "loot.banner", **fields)


def _set(*groups):
    return changed(_view("loot", goal="set"), "loot.collection", groups=groups, rates_are="weights")


def _many_pays_anywhere(_):
    pays = tuple(LinePay(5, f"S{number}", str(number), "anywhere") for number in range(1, 41))
    return _view("slots", reels=(joined("S{}", 40),) * 10, pays=pays, wilds="")


_NO_PITY = {"has_soft_pity": False, "has_hard_pity": False}
_WIDE = "d{0: 2, 1/7: 1, 2.23457: 3}"
LIMITS = [
    Limit(
        "limits",
        "amount of an evening",
        walk.MOST_DIGITS,
        refused(lambda n: _evening(f"d{{0, {2 * 10 ** (n - 1)}}}")),
    ),
    Limit(
        "limits",
        "Rows in a pay table",
        bet_inputs.MOST_ROWS,
        refused(lambda n: _view("bet", wagers=(Wager(rows=(PayRow("weight"),) * n),))),
    ),
    Limit(
        "limits",
        "side by side",
        bet_inputs.MOST_COMPARED,
        refused(lambda n: _view("bet", wagers=(Wager(),) * n, is_comparing=True)),
    ),
    Limit(
        "limits",
        "bookmaker",
        odds.MOST_RUNNERS,
        refused(lambda n: _view("odds", subject="market", runners=(Runner("", "50"),) * n)),
    ),
    Limit("evening", "| Rounds", walk.MOST_ROUNDS, refused(lambda n: _evening(rounds=str(n)))),
    Limit(
        "evening",
        "for Systems",
        staking.MOST_ROUNDS,
        refused(lambda n: _evening(question="staking", rounds=str(n))),
    ),
    Limit(
        "evening",
        "Likely bankrolls",
        floating._WIDEST,
        refused(lambda _: _evening(_WIDE, bankroll="1000000", rounds="1000000", target=""), "limit on"),
    ),
    Limit(
        "evening",
        "| Systems",
        staking._MOST_MOVES,
        refused(
            lambda _: _evening("d100 - 1", question="staking", rounds="10000", target=""), "limit on the work"
        ),
    ),
    Limit(
        "evening",
        "A loss of",
        endless.MOST_LOSS_PLACES,
        refused(lambda n: command("game", f"d{{0, {2 * n + 1}}}", "--stake", n, "--bankroll", 1000)),
    ),
    Limit(
        "evening",
        "a prize of",
        endless.MOST_DEGREE,
        refused(lambda n: command("game", f"d{{0: {n}, {n}: 1}}", "--bankroll", 10, "--target", 3 * n)),
    ),
    Limit("slots-and-loot", "Reels", slots.MOST_REELS, refused(lambda n: _view("slots", reels=("Bar",) * n))),
    Limit(
        "slots-and-loot",
        "different symbols",
        strips.MOST_SYMBOLS,
        refused(lambda n: _view("slots", reels=(joined("S{}", n),))),
    ),
    Limit(
        "slots-and-loot",
        "; pays",
        slots.MOST_PAYS,
        refused(lambda n: _view("slots", pays=(LinePay(3, "Bar"),) * n)),
    ),
    Limit("slots-and-loot", "Partial lines", line.MOST_STEPS, refused(_many_pays_anywhere)),
    Limit("slots-and-loot", "Copies", loot.MOST_COPIES, refused(lambda n: _banner(copies=n), "to {:,}")),
    Limit("slots-and-loot", "is certain", loot.LONGEST_PITY, refused(lambda n: _banner(cap=n), "to {:,}")),
    Limit(
        "slots-and-loot",
        "under pity",
        copies.MOST_PITY_PULLS,
        refused(lambda _: _banner(rate="0", has_soft_pity=False, cap=6667, copies=3, featured="1")),
    ),
    Limit(
        "slots-and-loot",
        "Items in a set",
        loot.MOST_ITEMS,
        refused(lambda n: _set(ItemGroup(), ItemGroup(items=n - 1))),
    ),
    Limit("slots-and-loot", "; rows", loot.MOST_GROUPS, refused(lambda n: _set(*[ItemGroup()] * n))),
    Limit(
        "slots-and-loot", "Lowest rate", rules.RAREST, refused(lambda n: _banner(rate=f"1/{n}"), "1 in {:,}")
    ),
    Limit(
        "slots-and-loot",
        "simulated trial",
        simulated_loot.MOST_PULLS,
        refused(lambda _: OneRoll(_banner(rate="1e-12", **_NO_PITY), 1)),
    ),
]
