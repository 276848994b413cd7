import re
import warnings

import pytest

from engine.worker.jobs import Formulas


def drawing(latex):
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        from engine.worker.typesetting import typeset
    (done,) = typeset(Formulas((latex,), "#000000"))
    assert done.latex == latex
    return re.findall(r' d="[^"]*"', done.svg)


@pytest.mark.parametrize(
    ("top", "bottom"),
    [("10", "3"), (r"2 + \frac{7}{3} - 1", "2"), ("10^{30}", "10^{20}"), (r"\binom{4}{2}", r"\{3\}")],
)
def test_a_binomial_coefficient_is_drawn_as_a_stack_whatever_is_in_it(top, bottom):
    stack = drawing(rf"\frac{{\left({{{{{top}}} \atop {{{bottom}}}}}\right)}}{{2}}")
    assert stack and drawing(rf"\frac{{\binom{{{top}}}{{{bottom}}}}}{{2}}") == stack


def test_one_that_is_left_open_is_not_drawn():
    assert not drawing(r"\binom{10}{3")
