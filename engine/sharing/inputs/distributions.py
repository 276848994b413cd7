"""The inputs of the Distributions tab, in words."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from engine.core.family_forms import FORMS
from engine.forms.explore import written_law
from engine.inference.events import Names
from engine.sharing.inputs.entries import Entries, Setting, listing, settings
from engine.workbook.data import FORMULA, POSITIONS, RELATIONS, DataInputs, DataSet
from engine.workbook.distributions import DistributionsSheet
from engine.workbook.experiments import ExperimentInputs
from engine.workbook.explore import ExploreInputs
from engine.workbook.infer import BayesInputs, InferInputs, MeanInputs, ProportionInputs

_MOST_DATA_LINES, _MOST_DATA_CHARACTERS = 60, 6_000
_SIGNS = {"left": "<", "right": ">", "between": "><", "outside": "<>", "exactly": "="}
_INCLUSIVE = {"<": "≤", ">": "≥", "=": "="}
_SIDES = {"two-sided": "≠ (two-sided)", "less": "< (lower tail)", "greater": "> (upper tail)"}
_DESIGNS = {"one": "one sample", "two": "two samples", "paired": "paired"}
_COMMAS = {"decimal": "a decimal mark", "thousands": "a thousands mark", "separator": "between values"}


def entries(sheet: DistributionsSheet) -> Entries:
    match sheet.view:
        case "explore":
            yield from _explore(sheet.explore)
        case "data":
            yield from _data(sheet.data)
        case "infer":
            yield from _infer(sheet.infer, sheet.data.values)
        case "experiments":
            yield from _experiment(sheet.experiments)
        case "formula":
            yield Setting("Formula", sheet.formula)


def _family(name: str, values: Sequence[str], label: str = "Distribution", blank: str = "") -> Entries:
    form = FORMS.get(name)
    yield Setting(label, form.title if form else name)
    for parameter, value in zip_longest(form.parameters if form else (), values):
        if parameter:
            yield Setting(parameter.label, value or blank)


def _explore(inputs: ExploreInputs) -> Entries:
    if inputs.takes_tails and (tails := inputs.tails):
        yield from _family(inputs.family, ())
        yield Setting("Set from", f"{tails.below} below {tails.low}, and {tails.above} above {tails.high}")
    elif inputs.family in FORMS:
        yield from _family(inputs.family, inputs.parameters)
    elif inputs.family == "table":
        yield listing(("Value", "Probability"), inputs.table.rows)
        yield from settings(inputs.table, rescaled="Scaled to add up to 1")
    else:
        yield Setting("Distribution", written_law(inputs))
    bounds = ("a", "b") if inputs.finds_bounds else inputs.bounds
    sides = zip(_SIGNS[inputs.region], inputs.inclusive, bounds, strict=False)
    parts = (f"X {_INCLUSIVE[sign] if is_inclusive else sign} {bound}" for sign, is_inclusive, bound in sides)
    yield Setting("Region", (" or " if inputs.region == "outside" else " and ").join(parts))
    yield Setting("Probability", (inputs.probability or "") if inputs.finds_bounds else "")
    yield Setting("Compared with", "\n".join(inputs.overlays))
    if inputs.normal_approximation:
        yield Setting("Normal approximation", "yes")
        yield from settings(inputs, continuity_correction="Continuity correction")
    yield Setting("Poisson approximation", "yes" * (inputs.poisson_approximation and inputs.takes_poisson))


def _values(values: DataSet) -> Entries:
    text = next((page for page in values.pages if page.name == values.sheet), values.pages[0]).cells.text
    shown = "".join(text[:_MOST_DATA_CHARACTERS].splitlines(keepends=True)[:_MOST_DATA_LINES])
    if left_out := len(text.rstrip()) - len(shown.rstrip()):
        shown = f"{shown.rstrip()}\n… and {left_out:,} more characters, which are in the workbook."
    yield Setting("Data", shown.rstrip())
    yield from settings(values, sheet="Sheet", column="Column", counts="Counts")
    yield Setting("A comma is", _COMMAS.get(values.comma, ""))


def _data(inputs: DataInputs) -> Entries:
    if inputs.tests_counts:
        rows = ((row.outcome, row.seen, row.claimed) for row in inputs.counts)
        yield listing(("Outcome", "Times seen", "Claimed chance"), rows)
    else:
        yield from _values(inputs.values)
        yield Setting("Bins", inputs.bins if inputs.analysis in ("histogram", "chance", "fits") else "")
    if inputs.analysis == "fits":
        return
    if not inputs.tests_counts and inputs.model.family == FORMULA:
        yield Setting("Compared with", inputs.model.formula)
    elif not inputs.tests_counts:
        yield from _family(inputs.model.family, inputs.model.parameters, "Compared with", "fitted")
    if inputs.analysis == "chance" and inputs.bound:
        upper = f" and {inputs.upper_bound}" if inputs.relation == "between" and inputs.upper_bound else ""
        yield Setting("Values", f"{RELATIONS[inputs.relation]} {inputs.bound}{upper}")
    if inputs.analysis == "q-q":
        yield Setting("Plotting positions", POSITIONS[inputs.positions].name)
    yield Setting("Confidence", f"{inputs.confidence}%")


def _infer(inputs: InferInputs, values: DataSet) -> Entries:
    if inputs.topic == "bayes":
        yield from _bayes(inputs.bayes)
        return
    study = inputs.mean if inputs.topic == "mean" else inputs.proportion
    yield Setting("Design", _DESIGNS[study.design])
    if inputs.reads_data:
        yield from _values(values)
        yield from settings(study.columns, first="First sample")
        if study.design != "one":
            yield from settings(study.columns, second="Second sample")
            yield Setting("Groups", study.columns.groups if study.columns.layout == "groups" else "")
    yield from _mean(study) if isinstance(study, MeanInputs) else _proportion(study)
    if study.goal == "test":
        yield Setting("Alternative", _SIDES[study.side])
    yield Setting("Confidence", study.confidence)


def _bayes(inputs: BayesInputs) -> Entries:
    names = Names(inputs.a, inputs.b)
    for given in inputs.given:
        yield Setting(f"P({names.words(given.chance)})", given.value)
    yield Setting("Asked", f"P({names.words(inputs.asked)})")
    yield Setting("Out of", f"{inputs.out_of:,}" if inputs.shown == "counts" else "")


def _mean(inputs: MeanInputs) -> Entries:
    is_two, is_known = inputs.design == "two", inputs.method == "z"
    yield Setting(
        "Method",
        "z" if is_known else {"t": "Welch's t", "pooled": "pooled t"}[inputs.method] if is_two else "t",
    )
    if inputs.source == "summary" and inputs.design == "paired":
        yield from settings(inputs, pairs="Pairs", mean_difference="Mean difference")
        yield Setting("SD of differences", "" if is_known else inputs.sd_of_differences)
    elif inputs.source == "summary":
        samples = [
            (inputs.size, inputs.mean, inputs.sd),
            (inputs.second_size, inputs.second_mean, inputs.second_sd),
        ]
        rows = ((size, mean, "" if is_known else sd) for size, mean, sd in samples[: 1 + is_two])
        yield listing(("Sample size", "Mean", "SD"), rows)
    if is_known:
        yield Setting("Known SD", f"{inputs.sigma} and {inputs.second_sigma}" if is_two else inputs.sigma)
    if inputs.goal == "test" and inputs.design == "one":
        yield Setting("Claimed mean", inputs.null)
    elif inputs.goal == "test":
        yield Setting("Claimed difference", inputs.null_difference)


def _proportion(inputs: ProportionInputs) -> Entries:
    is_two = inputs.design == "two"
    yield Setting("Method", inputs.method)
    if inputs.source == "data":
        yield Setting("A success is", f"{RELATIONS[inputs.relation]} {inputs.bound}")
    else:
        samples = [(inputs.successes, inputs.trials), (inputs.second_successes, inputs.second_trials)]
        yield listing(("Successes", "Trials"), samples[: 1 + is_two])
    yield Setting("Claimed proportion", inputs.null if inputs.goal == "test" and not is_two else "")


def _experiment(inputs: ExperimentInputs) -> Entries:
    if inputs.topic == "galton":
        yield from settings(
            inputs.galton, rows="Rows", bias="Chance of going right", balls="Balls", seed="Seed"
        )
        return
    drawn = inputs.samples if inputs.topic == "samples" else inputs.means
    yield from _family(drawn.family, drawn.parameters)
    yield from settings(drawn, size="Sample size", count="Samples", seed="Seed")
