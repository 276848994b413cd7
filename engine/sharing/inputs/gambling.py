"""The inputs of the Gambling EV tab, in words."""

from __future__ import annotations

from engine.sharing.inputs.entries import Entries, Setting, listing, settings
from engine.workbook.bet import PayRow, Wager
from engine.workbook.evening import EveningInputs
from engine.workbook.gambling import GamblingSheet
from engine.workbook.loot import BannerInputs, LootInputs
from engine.workbook.odds import FORM_NAMES, OddsInputs
from engine.workbook.poker import PAYING_HANDS, PokerInputs
from engine.workbook.slots import SlotsInputs

_PAYS = {"money": "money, stake included", "for": "“for 1”, stake included", "to": "“to 1”, plus the stake"}
_PATTERNS = {"left": "from left", "anywhere": "anywhere", "order": "in order"}
_RATES = {"each": "each item's chance", "shared": "shared by a row's items", "weights": "each item's weight"}
_MARGINS = {"proportional": "in proportion", "equal": "in equal points", "power": "by a power"}


def entries(sheet: GamblingSheet) -> Entries:
    match sheet.view:
        case "bet":
            for wager in sheet.bet.wagers if sheet.bet.is_comparing else (sheet.bet.wager,):
                yield from _wager(wager)
        case "evening":
            yield from _evening(sheet.evening)
            yield from _wager(sheet.bet.wager)
        case "poker":
            yield from _poker(sheet.poker)
        case "slots":
            yield from _slots(sheet.slots)
        case "loot":
            yield from _loot(sheet.loot)
        case "odds":
            yield from _odds(sheet.odds)


def _wager(wager: Wager) -> Entries:
    yield from settings(wager, name="Bet", stake="Stake", counts_pushes="Count pushes")
    yield Setting("Prizes are", _PAYS[wager.pays])
    yield Setting("Cash back", wager.cash_back and f"{wager.cash_back} of each {wager.cash_back_on}")
    if wager.source == "formula":
        yield Setting("Formula", wager.formula)
        return
    yield Setting("Roll", wager.roll if any(row.kind == "event" for row in wager.rows) else "")
    yield listing(("Name", "When", "Pays"), ((row.label, _when(row), row.payout) for row in wager.rows))


def _when(row: PayRow) -> str:
    words = {"event": row.event, "chance": f"probability {row.chance}", "weight": f"weight {row.weight}"}
    return words.get(row.kind, "anything else")


def _evening(inputs: EveningInputs) -> Entries:
    if inputs.question != "streak":
        yield Setting("Bankroll", inputs.bankroll or "none")
    if inputs.question != "kelly":
        yield Setting("Rounds", inputs.rounds or "endless")
    if inputs.question in ("bankroll", "staking"):
        yield Setting("Target", inputs.target or "none")
    if inputs.question == "staking":
        yield from settings(inputs, table_limit="Table limit", share="Share to stake")
    if inputs.question == "streak":
        yield Setting("Losses in a row", inputs.streak)


def _poker(inputs: PokerInputs) -> Entries:
    yield from settings(inputs, coins="Coins bet")
    if inputs.question == "hand":
        yield from settings(inputs, hand="Hand", held="Held")
    yield listing(("Final hand", "Pays"), zip(map(str.capitalize, PAYING_HANDS), inputs.pays, strict=True))


def _slots(inputs: SlotsInputs) -> Entries:
    for number, reel in enumerate(inputs.reels, 1):
        yield Setting(f"Reel {number}", reel)
    yield from settings(inputs, wilds="Wilds", lines="Lines")
    yield listing(
        ("Count", "Symbols", "Where", "Wilds stand in", "Pays"),
        (
            (pay.count, pay.symbols, _PATTERNS[pay.pattern], pay.takes_wilds, pay.payout)
            for pay in inputs.pays
        ),
    )


def _loot(inputs: LootInputs) -> Entries:
    yield Setting("Cost of a pull", inputs.cost)
    yield Setting("Pulls", inputs.pulls) if inputs.limited_by == "pulls" else Setting("Budget", inputs.budget)
    if inputs.goal == "copies":
        yield from _banner(inputs.banner)
        return
    yield Setting("A rate is", _RATES[inputs.collection.rates_are])
    groups = inputs.collection.groups
    yield listing(("Group", "Items", "Rate", "Owned"), ((g.name, g.items, g.rate, g.owned) for g in groups))


def _banner(banner: BannerInputs) -> Entries:
    soft = f"{banner.step} more each pull, from pull {banner.ramp_from}"
    yield from settings(banner, copies="Copies wanted", rate="Drop rate")
    yield Setting("Soft pity", soft if banner.has_soft_pity else "none")
    yield Setting("Hard pity", f"at pull {banner.cap}" if banner.has_hard_pity else "none")
    yield from settings(banner, featured="Chance that a drop is the item", pity_count="Pulls since a drop")
    yield from settings(banner, has_guarantee="Guaranteed after a miss")
    if banner.has_guarantee:
        yield from settings(banner, is_guaranteed="Next drop is guaranteed")


def _odds(inputs: OddsInputs) -> Entries:
    if inputs.subject == "price":
        yield Setting(f"Price ({FORM_NAMES[inputs.form]})", inputs.price)
        yield from settings(inputs, own_chance="Your probability", stake="Stake")
        return
    yield Setting("Take the margin off", _MARGINS[inputs.method])
    yield listing(
        ("Outcome", f"Odds ({FORM_NAMES[inputs.market_form]})", "Your probability"),
        ((each.name, each.odds, each.own_chance) for each in inputs.runners),
    )
