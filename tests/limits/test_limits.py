"""Every limit in the manual is the one in the code, and holds in a worker under its memory cap."""

import re
from pathlib import Path

import pytest

from engine.core import limits
from tests.limits import budgets, of_bets, of_decks, of_dice, of_distributions, of_files
from tests.limits.manual import statements, value_of

LIMITS = [
    *of_dice.LIMITS,
    *of_decks.LIMITS,
    *of_distributions.LIMITS,
    *of_bets.LIMITS,
    *of_files.LIMITS,
    *budgets.LIMITS,
]
EXAMPLES = {
    ("distributions", "as for 77,000 trials"): ["77,000", "1", "6"],
    ("distributions", "right to at least"): ["15"],
    ("distributions", "normal(0, 1) > 40"): ["3.65589354091503e-350"],
    ("distributions", "normal(0, 1) < 110"): ["1", "1.19637128675615e-2630"],
    ("distributions", "Other functions of such a chance"): ["2,400"],
    ("distributions", "hypergeometric tail"): ["37,000"],
    ("evening", "A step is"): ["19", "20"],
    ("evening", "Likely bankrolls"): ["7"],
    ("evening", "Video poker passes"): ["200"],
    ("slots-and-loot", "the mean plus"): ["5"],
    ("slots-and-loot", "Lowest rate"): ["1"],
}
"""Figures beside the limits that only illustrate them."""


def _name(limit):
    return f"{limit.page}: {limit.words.strip('|; ')}"


def _is_given_in(limit, page, text, figures):
    return page == limit.page and limit.words in text and limit.value in map(value_of, figures)


@pytest.mark.parametrize("limit", LIMITS, ids=_name)
def test_it_holds(limit, worker):
    limit.check(worker, limit.value)


def test_the_manual_gives_the_values_in_the_code():
    stated = statements()
    assert [_name(each) for each in LIMITS if not any(_is_given_in(each, *said) for said in stated)] == []


def test_every_figure_in_the_manual_has_a_test():
    untested = []
    for page, text, figures in statements():
        known = [each.value for each in LIMITS if _is_given_in(each, page, text, figures)]
        for (of_page, words), examples in EXAMPLES.items():
            known += map(value_of, examples) if of_page == page and words in text else ()
        untested += [(page, figure, text) for figure in figures if value_of(figure) not in known]
    assert untested == [], "Add a Limit for each of these to tests/limits/."


def test_every_shared_limit_has_a_test():
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("*.py"))
    assert set(filter(str.isupper, vars(limits))) - set(re.findall(r"\blimits\.(\w+)", sources)) == set()
