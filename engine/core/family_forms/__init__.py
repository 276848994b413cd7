"""Each named distribution, declared once. Its entry drives its form, its checks, its working and its tests.

The maths is in `engine.families`; nothing here is heavy, because the window loads it.
"""

from engine.core.family_forms.bounded import BETA, TRIANGULAR, UNIFORM
from engine.core.family_forms.declaring import FamilyForm, Parameter
from engine.core.family_forms.discrete import (
    BERNOULLI,
    BETA_BINOMIAL,
    BINOMIAL,
    GEOMETRIC,
    HYPERGEOMETRIC,
    NEGATIVE_BINOMIAL,
    PITY,
    POISSON,
    UNIFORM_INT,
)
from engine.core.family_forms.positive import EXPONENTIAL, GAMMA, LOGNORMAL, PARETO, WEIBULL
from engine.core.family_forms.statistics import CHI_SQUARE, STUDENT_T, F
from engine.core.family_forms.symmetric import CAUCHY, LAPLACE, LOGISTIC, NORMAL

__all__ = [
    "BERNOULLI",
    "BETA",
    "BETA_BINOMIAL",
    "BINOMIAL",
    "CAUCHY",
    "CHI_SQUARE",
    "EXPONENTIAL",
    "FORMS",
    "GAMMA",
    "GEOMETRIC",
    "HYPERGEOMETRIC",
    "LAPLACE",
    "LOGISTIC",
    "LOGNORMAL",
    "NEGATIVE_BINOMIAL",
    "NORMAL",
    "PARETO",
    "PITY",
    "POISSON",
    "STUDENT_T",
    "TRIANGULAR",
    "UNIFORM",
    "UNIFORM_INT",
    "WEIBULL",
    "F",
    "FamilyForm",
    "Parameter",
]  # fmt: skip

FORMS = {
    form.name: form
    for form in (
        UNIFORM_INT, BERNOULLI, BINOMIAL, POISSON, GEOMETRIC, NEGATIVE_BINOMIAL, HYPERGEOMETRIC,
        BETA_BINOMIAL, PITY, NORMAL, UNIFORM, EXPONENTIAL, STUDENT_T, CHI_SQUARE, F, GAMMA, BETA, LOGNORMAL,
        WEIBULL, CAUCHY, LOGISTIC, LAPLACE, PARETO, TRIANGULAR,
    )
}  # fmt: skip
