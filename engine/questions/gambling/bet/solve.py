"""The value that gives a chosen house edge, in words and as an offer to apply it."""

from __future__ import annotations

from collections.abc import Callable

from engine.core import formatting
from engine.core.errors import InputError
from engine.core.numbers import Number, simplest
from engine.display import Figure, Offer
from engine.formula.session import number
from engine.gambling.paytable import Outcome, PayTable
from engine.gambling.row_chances import rows_of
from engine.gambling.solving import Solver, is_scaled
from engine.questions.gambling.bet.named_prize import named_prize
from engine.questions.gambling.bet.tables import outcome_name, top_prize
from engine.questions.gambling.bet.texts import brief, money, prize_text, readable, to_cents, typed
from engine.questions.showing.figures import chance_in_full
from engine.workbook.bet import ALL_PRIZES, MOST_ROWS, ROUGHLY, BetInputs, row_and_part, row_field

Amounts = dict[int, Number]
"""By row."""
Solved = tuple[dict[str, str], tuple[Offer, ...]]


def solved(table: PayTable, inputs: BetInputs) -> Solved:
    """The fills name each `choice`, the one that was taken, and what it was `solved` to or its `problem`."""
    if not _can_solve(table):
        return {"solved": f"Solving needs a table of at most {MOST_ROWS} prizes."}, ()
    choices = _choices(table)
    unknown = inputs.solve_for if inputs.solve_for in choices else row_field(top_prize(table), "payout")
    fills = {f"choice {field}": words for field, words in choices.items()} | {"solve_for": unknown}
    try:
        solver = Solver(table, _edge(inputs.wanted_edge))
    except InputError as error:
        return fills | {"problem": error.message}, ()
    words, offers = _solution(table, solver, unknown)
    return fills | {"solved": words}, offers


def as_table(table: PayTable) -> dict[str, str]:
    """The fills that turn a formula's outcomes into rows. None are needed for a table."""
    if table.wager.source == "table":
        return {}
    fills = {"rows": str(len(table.outcomes))}
    for index, outcome in enumerate(table.outcomes):
        fills[row_field(index, "chance")] = chance_in_full(outcome.chance)
        fills[row_field(index, "payout")] = typed(outcome.prize.amount)
    if any(text.startswith(ROUGHLY) for text in fills.values()):
        # Rounded chances would not add up to 1.
        likeliest = max(range(len(table.outcomes)), key=lambda index: table.outcomes[index].chance)
        fills[row_field(likeliest, "kind")] = "else"
    return fills


def _edge(text: str) -> Number:
    if not text.strip() or (edge := number(text)) > 1:
        if text.strip().replace(".", "", 1).isdecimal() and edge <= 100:
            raise InputError(f"For a percentage, write {text.strip()}%.")
        raise InputError("Give a house edge of at most 100%, such as 0% or 2.5%.")
    return edge


def _choices(table: PayTable) -> dict[str, str]:
    names = [
        outcome_name(table, index)
        if table.wager.source == "table"
        else f"of {prize_text(brief(outcome.prize.amount), outcome.prize.pays)}"
        for index, outcome in enumerate(table.outcomes)
    ]
    choices = {ALL_PRIZES: "All prizes"}
    choices |= {row_field(index, "payout"): f"Prize {name}" for index, name in enumerate(names)}
    if table.wager.source == "table":
        choices |= {row_field(at, "weight"): f"Weight {names[at]}" for at in rows_of(table.wager, "weight")}
        typed = rows_of(table.wager, "chance") if rows_of(table.wager, "else") else []
        choices |= {row_field(at, "chance"): f"Chance {names[at]}" for at in typed}
    return choices


def fair_top_prize(table: PayTable) -> tuple[Figure, ...]:
    """Nothing if the game is fair, or if that prize alone cannot make it so."""
    if not _can_solve(table) or not table.bet.expected_net:
        return ()
    outcome = table.outcomes[top_prize(table)]
    if (prize := Solver(table).prize(outcome)) is None:
        return ()
    return (Figure("Fair top prize", prize_text(brief(prize), outcome.prize.pays)),)


def _can_solve(table: PayTable) -> bool:
    return not table.bet.payout.spans and len(table.outcomes) <= MOST_ROWS


def _solution(table: PayTable, solver: Solver, unknown: str) -> tuple[str, tuple[Offer, ...]]:
    index, part = row_and_part(unknown)
    if index is None:
        if (factor := solver.scale()) is None:
            return "No scale gives this edge", ()
        scaled = {
            at: each.prize.amount * factor for at, each in enumerate(table.outcomes) if is_scaled(each.prize)
        }
        return f"by a factor of {money(factor)}", _prize_offers(table, scaled)
    outcome = table.outcomes[index]
    if part == "payout":
        if (prize := solver.prize(outcome)) is None:
            return "No prize gives this edge", ()
        if named := named_prize(table, index, prize):
            offers = _exact_and_rounded(
                {index: named.value}, lambda new: {"formula": named.formula_with(new[index])}
            )
            return f"to {named.name} = {readable(named.value)}", offers
        return f"to {prize_text(readable(prize), outcome.prize.pays)}", _prize_offers(table, {index: prize})
    if (value := solver.weight(index) if part == "weight" else solver.chance(index)) is None:
        return f"No {part} gives this edge", ()
    if part == "weight":
        return f"to {money(value)}", (Offer("Apply", {unknown: typed(value)}),)
    words = " · ".join(filter(None, (formatting.percent(value), formatting.one_in(value))))
    return f"to {words}", (Offer("Apply", {unknown: chance_in_full(value)}),)


def _prize_offers(table: PayTable, prizes: Amounts) -> tuple[Offer, ...]:
    def fills(amounts: Amounts) -> dict[str, str]:
        return as_table(table) | {
            row_field(index, "payout"): _typed_prize(table, table.outcomes[index], simplest(amount))
            for index, amount in amounts.items()
        }

    return _exact_and_rounded(prizes, fills)


def _exact_and_rounded(amounts: Amounts, fills: Callable[[Amounts], dict[str, str]]) -> tuple[Offer, ...]:
    rounded = {index: to_cents(amount) for index, amount in amounts.items()}
    exact = Offer("Apply", fills(amounts))
    return (exact,) if rounded == amounts else (exact, Offer("Apply rounded", fills(rounded)))


def _typed_prize(table: PayTable, outcome: Outcome, amount: Number) -> str:
    """A prize that stated its own convention still does."""
    pays = outcome.prize.pays
    return typed(amount) if pays == table.conventions.pays else prize_text(typed(amount), pays)
