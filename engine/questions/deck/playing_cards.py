"""The playing-cards view's question: a formula, answered by the evaluator."""

from __future__ import annotations

from fractions import Fraction

from engine.core.errors import InputError
from engine.core.results import Accuracy, Result, TableResult, ValueResult
from engine.core.table import Table
from engine.deck.spelling import cards_text
from engine.display import Answer, Figure, Step
from engine.forms.playing_cards import CardsForm
from engine.forms.playing_cards_reading import read_form
from engine.formula import syntax as s
from engine.formula.lines import parse
from engine.formula.session import Session
from engine.questions import showing
from engine.questions.deck.playing_cards_bars import split_event
from engine.questions.deck.playing_cards_working import cards_working
from engine.questions.deck.shares import share_chart, share_grid

MOST_FIGURES = 8
_LONGEST_LABEL = 70


def answer(text: str) -> Answer:
    if form := read_form(text):
        return _form_answer(form)
    lines = parse(text)
    session = Session(lines)
    results = [result for line in lines if isinstance(line, s.Output) for result in session.output(line)]
    if not results:
        raise InputError("Add a line that asks something, such as P(count(rank(h) == 13) >= 1).")
    return _formula_answer(results, session.notes)


def check_form(form: CardsForm) -> None:
    size = len(form.deck())
    if form.drawn > size and not form.replace:
        message = f"The deck has {cards_text(size)}, so draw {size} or fewer, or put each card back."
        raise InputError(message, field="drawn")
    for index, condition in enumerate(form.conditions):
        if condition.is_ordered and condition.number > form.drawn:
            message = f"There is no card {condition.number} in a draw of {cards_text(form.drawn)}."
            raise InputError(message, field=f"condition {index}")


def form_label(form: CardsForm) -> str:
    event = form.event_reading()
    return f"Chance that {event}" if len(event) <= _LONGEST_LABEL else "Chance"


def _form_answer(form: CardsForm) -> Answer:
    check_form(form)
    heading, bars, chance_of_given = split_event(form)
    chance = sum((bar.met for bar in bars), Fraction(0))
    notes = ["The plot and the table cover only the draws in which what is given happens."]
    return Answer(
        (showing.chance_figure(form_label(form), chance),),
        showing.accuracy_text(Accuracy.EXACT),
        share_chart(bars, heading, "event happens"),
        share_grid(bars, heading.split()[0], "Event, given this"),
        showing.summary_grid([(heading, Table.of({bar.label: bar.chance for bar in bars}))]),
        tuple(cards_working(form, chance, chance_of_given)),
        tuple(notes) if form.sides()[1] else (),
    )


def _figure(result: Result) -> Figure | None:
    if isinstance(result, ValueResult):
        return showing.result_figure(result)
    if not isinstance(result, TableResult):
        return None
    if result.table.moments():
        return showing.number_figure(f"Mean of {result.name}", result.table.mean())
    likeliest, weight = max(result.table.ascending(), key=lambda row: row[1])
    return showing.chance_figure(f"Likeliest for {result.name}: {likeliest}", result.table.share(weight))


def _formula_answer(results: list[Result], notes: list[str]) -> Answer:
    """For text that the controls cannot show: its distributions, or else its chances as yes and no."""
    named = [(result.name, result.table) for result in results if isinstance(result, TableResult)] or [
        (result.name, Table.of({"yes": result.value, "no": 1 - result.value}))
        for result in results
        if isinstance(result, ValueResult) and result.kind == "chance" and not isinstance(result.value, str)
    ]
    named, heading = named[:MOST_FIGURES], named[0][0] if len(named) == 1 else "Result"
    if len(results) > MOST_FIGURES:
        notes = [*notes, f"Only the first {MOST_FIGURES} of {len(results):,} results are shown."]
    method = (
        "The formula is worked out over every possible draw, each weighted by the number of ways to get it."
    )
    return Answer(
        tuple(filter(None, map(_figure, results[:MOST_FIGURES]))),
        showing.accuracy_text(*results),
        showing.bar_chart(named, heading) if named else None,
        showing.rows_grid(named, heading) if named else None,
        showing.summary_grid(named) if named else None,
        (Step(f"{method} Questions asked with the controls are worked case by case."),),
        tuple(notes),
    )
