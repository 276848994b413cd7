from fractions import Fraction

import engine


def test_results_hold_only_plain_python_numbers():
    root, roll = engine.evaluate("sqrt(2)\npoisson(1)")
    assert (root.value, root.accuracy) == (Fraction("1.414213562373095"), "rounded")
    assert roll.rows[0] == (0, Fraction("0.36787944117144232"))
    assert type(roll.omitted) is Fraction and 0 < roll.omitted < 1e-12


def test_another_notation_can_be_named():
    assert dict(engine.evaluate("2d6>4", "roll20")[0].rows) == dict(
        enumerate(Fraction(n, 4) for n in (1, 2, 1))
    )
