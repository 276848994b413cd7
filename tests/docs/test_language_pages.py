"""What the language's pages say is accepted, refused or warned about."""

import re

import pytest

from engine import evaluate
from engine.core.errors import InputError
from engine.core.family_forms import FORMS
from engine.formula.reading import read
from engine.formula.vocabulary import BUILT_INS
from tests.docs.pages import PAGES, cells, code

LANGUAGE, NOTATIONS = PAGES["docs/language.md"], PAGES["docs/notations.md"]


@pytest.mark.parametrize("notation", ["Roll20", "Foundry", "Avrae", "Standard"])
def test_each_listed_rule_is_answered(notation):
    for _, cell in cells(NOTATIONS, "Rule", notation):
        for text in code(cell):
            whole = re.match(r"[0-9({[]|d\(|only", text)
            assert evaluate(text if whole else f"2d{10 if '9' in text else 6}{text}", notation.lower())


@pytest.mark.parametrize("line", [line for (line,) in cells(LANGUAGE, "Line")])
def test_each_kind_of_line_runs(line):
    assert evaluate(f"{code(line)[0]}\n1")[-1]


@pytest.mark.parametrize(("refused", "mended"), cells(LANGUAGE, "Refused", "Write"))
def test_misreadings_are_refused_and_their_mends_are_not(refused, mended):
    with pytest.raises(InputError):
        evaluate(*code(refused))
    for text in code(mended):
        assert evaluate(f"{text}\n1")


@pytest.mark.parametrize(("slip", "mended"), cells(LANGUAGE, "Text", "You may want"))
def test_slips_warn_and_their_mends_do_not(slip, mended):
    assert read(*code(slip)).warnings
    assert not read(*code(mended)).warnings
    assert evaluate(*code(slip)) and evaluate(*code(mended))


def test_every_family_is_listed_with_its_parameters():
    calls = (f"`{name}({', '.join(each.name for each in form.parameters)})`" for name, form in FORMS.items())
    assert [call for call in calls if call not in LANGUAGE] == []


def test_every_built_in_is_on_a_page():
    manual = LANGUAGE + PAGES["docs/distributions.md"]
    assert [name for name in BUILT_INS if f"`{name}" not in manual] == []
