"""The figures, table and working that describe a sample."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache

import numpy as np

from engine.core.formatting import decimal, digits_shown
from engine.core.numbers import sharp, square_root, to_float
from engine.display import Figure, Step
from engine.questions.data.texts import rounded, value_latex
from engine.samples.sample import Sample


@lru_cache(maxsize=1)
def measures(sample: Sample) -> dict[str, str]:
    lower, upper = (sample.quantile(Fraction(part, 4)) for part in (1, 3))
    spread = {}
    if (sd := sample.sd) is not None and sample.variance is not None:
        spread = {
            "SD": decimal(sharp(sd)),
            "Variance": decimal(sample.variance),
            "Standard error of the mean": decimal(
                sharp(square_root(Fraction(sample.variance) / len(sample)))
            ),
        }
    places = {
        "Least": sample.least,
        "Lower quartile": lower,
        "Median": sample.median,
        "Upper quartile": upper,
        "Greatest": sample.greatest,
    }
    # Values that share a long start need that many more digits.
    digits = digits_shown(6) + sample.digits - 6
    return {
        "Values": f"{len(sample):,}",
        "Mean": decimal(sample.mean, digits),
        **spread,
        **{label: decimal(value, digits) for label, value in places.items()},
        "Interquartile range": decimal(upper - lower),
        "Sum": decimal(sample.total, digits + 6),
        **_shape(sample),
    }


def _shape(sample: Sample) -> dict[str, str]:
    """As a spreadsheet's SKEW and KURT have them."""
    if (n := len(sample)) < 4 or not sample.sd:
        return {}
    z = (sample.floats - to_float(sample.mean - sample.origin)) / to_float(sample.sd)
    squares = z * z
    skew = n / (n - 1) / (n - 2) * float(np.sum(squares * z))
    kurtosis = (n * (n + 1) / (n - 1) * float(np.sum(squares**2)) - 3 * (n - 1) ** 2) / (n - 2) / (n - 3)
    return {"Skewness": rounded(round(skew, 4)), "Excess kurtosis": rounded(round(kurtosis, 4))}


def figures(sample: Sample) -> tuple[Figure, ...]:
    texts = measures(sample)
    return tuple(
        Figure(label, texts[label]) for label in ("Mean", "SD", "Median", "Values") if label in texts
    )


def moment_steps(sample: Sample) -> list[Step]:
    size, digits, sd = len(sample), sample.digits, sample.sd
    total, mean = value_latex(sample.total, digits + 6), value_latex(sample.mean, digits, related=True)
    steps = [
        Step(
            "The mean is the total over the number of values.",
            rf"\bar{{x}} = \frac{{\sum x}}{{n}} = \frac{{{total}}}{{{size}}} {mean}",
            f"=AVERAGE(A1:A{size})",
        )
    ]
    if sd is not None:
        squares = rf"\frac{{{value_latex(sample.squared_deviations, 10)}}}{{{size - 1}}}"
        steps.append(
            Step(
                "The sample standard deviation divides the squared deviations by n − 1.",
                rf"s = \sqrt{{\frac{{\sum (x - \bar{{x}})^2}}{{n - 1}}}} = \sqrt{{{squares}}} "
                + value_latex(sharp(sd), related=True),
                f"=STDEV.S(A1:A{size})",
            )
        )
    return steps
