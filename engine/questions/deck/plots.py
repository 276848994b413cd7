"""The plots of the deck view. Each yields what it has so far, and last of all the whole."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, partial

from engine.core import formatting
from engine.core.errors import InputError
from engine.core.results import TableResult
from engine.core.table import Table
from engine.deck import odds
from engine.deck.cards import CardSet, members
from engine.deck.deal import Deal
from engine.deck.tuning import Builds, total
from engine.display import Chart, Grid
from engine.forms.deck_turns import first_draws, turn_after
from engine.forms.sending import listed_roll
from engine.questions import showing
from engine.questions.deck.changes import changes_text
from engine.questions.deck.curves import Curve, Curves
from engine.questions.deck.pacing import paced
from engine.questions.deck.shares import Bar, share_chart, share_grid
from engine.questions.deck.subjects import Subject
from engine.workbook.deck import DeckSheet

_LONGEST_HEADING = 18
_TURNS = 10
_CARDS_SEEN = 16
_AS_DEADLINE = ", as the goal's last deadline"
_MORE_COPIES, _FEWER_COPIES = 6, 12


@dataclass(frozen=True)
class Plot:
    chart: Chart | None = None
    table: Grid | None = None
    summary: Grid | None = None
    notes: Sequence[str] = ()
    fills: dict[str, str] = field(default_factory=dict)
    progress: str = ""


def plot(sheet: DeckSheet, deal: Deal, subject: Subject, beside: Sequence[Subject]) -> Iterator[Plot]:
    """`beside` are the goals that get a line of their own, where the plot has room for them."""
    try:
        match sheet.plot.kind:
            case "count":
                yield _counts(deal, subject, subject.card(deal.deck, sheet.plot.card))
            case "turn":
                yield from _by_turn(sheet, deal, subject)
            case "seen":
                yield from _by_cards_seen(deal, [subject, *beside])
            case "copies":
                yield from _by_copies(deal, [subject, *beside], sheet.plot.card)
    except InputError as error:
        yield Plot(notes=[f"The plot is left out. {error.message}"])


def varied_card(builds: Builds, subject: Subject, wanted: str) -> tuple[str, CardSet]:
    """A tag whose cards differ is refused if it was asked for, and otherwise yields to its first card."""
    name = subject.card(builds.deck, wanted)
    if name != wanted and not builds.pool_of(cards := builds.deck.called(name)):
        first = next(members(cards))
        return builds.deck.cards[first].name, 1 << first
    return name, builds.alike(name)


def colour_of(subject: Subject) -> int:
    return 0 if subject.position is None else subject.position + 1


def _counts(deal: Deal, subject: Subject, name: str) -> Plot:
    goal, play_for = subject.aim.read(deal.deck)
    if goal.counts:
        result = odds.result(deal, goal, play_for)
        assert isinstance(result, TableResult)
        named = [(subject.name, result.table)]
        chart = showing.bar_chart(named, subject.name)
        fills = listed_roll(subject.name, result.table.ascending())
        return Plot(chart, showing.rows_grid(named, "Count"), showing.summary_grid(named), fills=fills)
    notes, counted = [], replace(deal, mulligan=None, keep=())
    if goal.given is not None:
        notes.append("The plot and the table cover only the hands that meet the condition after given.")
        counted = replace(counted, effects={})
    left_out = ["mulligans"] * bool(deal.mulligan and not deal.is_mid_game)
    left_out += ["card effects"] * (counted.effects != deal.effects)
    shares = odds.shares(counted, goal, deal.deck.called(name))
    bars = [Bar(share.count, share.chance, share.meeting_goal) for share in shares]
    if left_out:
        without = formatting.percent(sum((bar.met for bar in bars), Fraction(0)))
        notes.append(f"The plot and the table show the chance without {' or '.join(left_out)}: {without}.")
    heading = name if len(name) <= _LONGEST_HEADING else "Count"
    label = f"{name} in the {'hand after the draws' if deal.draws else 'opening hand'}"
    return Plot(
        share_chart(bars, label, "goal met"),
        share_grid(bars, heading, "Goal, given this", whole="total" if left_out else "answer"),
        showing.summary_grid([(label, Table.of({share.count: share.chance for share in shares}))]),
        notes,
        {"plot.card": name},
    )


def _by_turn(sheet: DeckSheet, deal: Deal, subject: Subject) -> Iterator[Plot]:
    rules, now = sheet.rules, int(sheet.rules.turn)
    first_hand = deal.hand - rules.second_hand_bonus * (rules.goes == "second")
    # A goal that is settled by its deadline would give a flat line.
    sliding = subject.settled_after
    if sliding is not None and (turn := turn_after(sliding, first_draws(rules))):
        now = turn
    else:
        sliding = None

    # Going second is often going first a turn later.
    @cache
    def value(asked: Subject, hand: int, draws: int) -> Fraction:
        return asked.value(replace(deal, hand=hand, draws=draws))

    def on_turn(seat: int, turn: int) -> Fraction:
        draws = rules.first_turn_draws[seat] + turn - 1
        # The other deadlines stay on their turns, which from the other seat is after other draws.
        later = rules.first_turn_draws[seat] - first_draws(rules)
        asked = subject.with_deadlines(lambda by: draws if by == sliding else by + later, deal.deck)
        return value(asked, first_hand + rules.second_hand_bonus * seat, draws)

    curves = [
        Curve(name, partial(on_turn, seat), seat) for seat, name in enumerate(("Going first", "Going second"))
    ]
    last = min(max(_TURNS, now + 2), now + _undrawn(deal))
    turns = range(max(1, last - 2 * _TURNS), last + 1)
    label = "Your own turn" + _AS_DEADLINE * (sliding is not None)
    yield from _drawn(Curves(subject, "Turn", curves, now), turns, label)


def _by_cards_seen(deal: Deal, subjects: Sequence[Subject]) -> Iterator[Plot]:
    sliding = subjects[0].settled_after

    def value(subject: Subject, seen: int) -> Fraction:
        draws = seen - deal.opening
        asked = subject.with_deadlines(lambda by: draws if by == sliding else by, deal.deck)
        return asked.value(replace(deal, draws=draws))

    curves = [
        Curve(each.name, partial(value, each), colour_of(each) * (len(subjects) > 1)) for each in subjects
    ]
    last = min(max(deal.opening + _CARDS_SEEN, deal.seen + 3), deal.seen + _undrawn(deal))
    seen = range(max(deal.opening, last - 2 * _CARDS_SEEN), last + 1)
    label = "Cards seen: the hand and the ordinary draws" + _AS_DEADLINE * (sliding is not None)
    now = deal.seen if sliding is None else deal.opening + sliding
    yield from _drawn(Curves(subjects[0], "Cards seen", curves, now), seen, label)


def _by_copies(deal: Deal, subjects: Sequence[Subject], wanted: str) -> Iterator[Plot]:
    builds = Builds(deal, subjects[0].aim, also=[each.aim for each in subjects[1:]])
    name, cards = varied_card(builds, subjects[0], wanted)
    now = total(builds.present, cards)
    counts = range(max(0, now - _FEWER_COPIES), now + _MORE_COPIES + 1)
    made = dict(builds.by_copies(cards, counts))
    notes = []
    if max(made) < counts[-1]:
        notes.append(f"The plot ends at {max(made):,}: every other card matters, so none can give way.")

    def value(subject: Subject, count: int) -> Fraction:
        return subject.value(builds.deal_with(made[count]))

    curves = [
        Curve(each.name, partial(value, each), colour_of(each) * (len(subjects) > 1)) for each in subjects
    ]
    remarks = {count: changes_text(builds, build, but=cards) for count, build in made.items()}
    label = f"Copies of {name}, in place of cards that the goal ignores"
    for drawn in _drawn(Curves(subjects[0], "Copies", curves, now, remarks, "Made up by"), list(made), label):
        yield replace(drawn, notes=[*drawn.notes, *notes], fills={"plot.card": name})


def _undrawn(deal: Deal) -> int:
    return deal.deck.size - sum(deal.gone.values()) - deal.aside - deal.seen


def _drawn(curves: Curves, xs: Sequence[int], x_label: str) -> Iterator[Plot]:
    for done in paced(curves.steps(xs)):
        progress = f"Plotting point {done + 1:,} of {len(xs):,}"
        yield Plot(curves.chart(x_label), curves.grid(), notes=curves.notes(), progress=progress)
    yield Plot(curves.chart(x_label), curves.grid(), notes=curves.notes())
