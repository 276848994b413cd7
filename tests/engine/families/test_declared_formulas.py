"""Each family's LaTeX and spreadsheet formulas give what its law does."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from string import Template

import numpy as np
import pytest
from scipy import special

from engine import evaluate
from engine.core.family_forms import FORMS
from engine.core.family_forms.declaring import TwoPieces
from tests.engine.families.textbook import DENSITIES, mp

ARRAY_FUNCTIONS = {
    "SEQUENCE": lambda rows, columns=1, start=1: np.arange(rows) + start,
    "SUMPRODUCT": np.sum, "EXP": np.exp, "COMBIN": special.comb, "GAMMALN": special.gammaln,
}  # fmt: skip
LATEX_FUNCTIONS = {
    "frac": lambda a, b: a / b, "binom": special.binom, "sqrt": math.sqrt, "exp": math.exp, "ln": math.log,
    "Gamma": math.gamma, "B": special.beta, "cosh": math.cosh, "min": min, "abs": abs, "pi": math.pi,
    "e": math.e, "sgn": np.sign, "arctan": math.atan, "Phi": special.ndtr,
    "gamma": lambda shape, x: special.gammainc(shape, x) * math.gamma(shape),
    "I": lambda x, a, b: special.betainc(a, b, x),
}  # fmt: skip
LATEX_TO_PYTHON = [
    (r"\\left\|", "abs("), (r"\\right\|", ")"), (r"\\left|\\right|\\,", ""), (r"\\mathrm\{(\w+)\}", r"\1"),
    (r"I_\{(.*?)\}\(", r"I(\1, "),
    (r"\}\{", ", "), (r"\{", "("), (r"\}", ")"), (r"\\times", "*"), (r"\\div", "/"), (r"\^", "**"),
    (r"([\d.]+)!", r"Gamma(\1 + 1)"), (r"\\ln ([\d.]+)", r"ln(\1)"), (r"\\", " "),
    (r"(?<=[\d)])\s*(?=[a-zA-Z(])|(?<=\))\s*(?=\d)|(?<=\d)\s+(?=\d)|(?<=pi)\s*(?=[(\d])", "*"),
]  # fmt: skip


def value(text):
    return float(evaluate(text)[0].value)


def filled(form, template, x=0):
    numbers = [f"{value(text):.15g}" for text in form.defaults]
    texts = dict(zip([*(each.name for each in form.parameters), "x"], [*numbers, str(x)], strict=True))
    return Template(template).substitute(texts | {f"{name}_": f"({text})" for name, text in texts.items()})


def from_latex(tex):
    for pattern, python in LATEX_TO_PYTHON:
        tex = re.sub(pattern, python, tex)
    return eval(tex, dict(LATEX_FUNCTIONS))


def assert_the_sheet_agrees(form, sheet):
    law = form.call(form.defaults)

    def from_sheet(template, x):
        text = filled(form, template, x)
        return eval(text, dict(ARRAY_FUNCTIONS)) if sheet.uses_arrays else value(f"={text}")

    for x in form.bounds:
        assert from_sheet(sheet.point, x) == pytest.approx(height(form, x))
        assert from_sheet(sheet.cumulative, x) == pytest.approx(value(f"P({law} <= {x})"))
    for level in (0.1, 0.9) if form.continuous else ():
        assert from_sheet(sheet.inverse, level) == pytest.approx(value(f"quantile({law}, {level})"))


def height(form, x):
    point = float(x) if form.continuous else int(Fraction(x))
    return float(DENSITIES[form.name](point, *(mp.mpf(value(text)) for text in form.defaults)))


# A pity timer's formulas are sums and products, which the tests of Explore's working go through.
@pytest.mark.parametrize(
    "form", [form for form in FORMS.values() if form.name != "pity"], ids=lambda f: f.name
)
def test_the_formulas(form):
    formulas, law = form.formulas, form.call(form.defaults)
    assert_the_sheet_agrees(form, form.sheet)
    for x in form.bounds:
        assert from_latex(filled(form, formulas.point, x)) == pytest.approx(height(form, x))
    for template, question in ((formulas.mean, "E"), (formulas.variance, "var")):
        if form.name != "cauchy":
            assert from_latex(filled(form, template)) == pytest.approx(value(f"{question}({law})"))


@pytest.mark.parametrize("form", [form for form in FORMS.values() if form.continuous], ids=lambda f: f.name)
def test_the_cumulative_formula(form):
    template = form.formulas.cumulative
    # The opening bounds lie on either side of where the pieces meet.
    pieces = (template.below, template.onward) if isinstance(template, TwoPieces) else (template, template)
    for piece, x in zip(pieces, form.bounds, strict=True):
        wanted = value(f"P({form.call(form.defaults)} <= {x})")
        assert from_latex(filled(form, piece, x)) == pytest.approx(wanted)


@pytest.mark.parametrize("name", ["negative_binomial", "student_t", "chi_square", "f"])
def test_the_formulas_for_parameters_that_a_spreadsheet_would_round(name):
    sheet = FORMS[name].sheet
    parameters = (
        replace(each, default=f"{each.default}.5") if each.name in sheet.rounded else each
        for each in FORMS[name].parameters
    )
    form = replace(FORMS[name], parameters=tuple(parameters))
    assert_the_sheet_agrees(form, sheet.for_fractions)
    with pytest.raises(AssertionError):
        assert_the_sheet_agrees(form, sheet)
