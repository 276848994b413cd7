"""The families on the whole numbers."""

from engine.core.family_forms.declaring import (
    SHAPE_SLIDER,
    FamilyForm,
    Formulas,
    Parameter,
    RampedWait,
    Spreadsheet,
)

_CHANCE_SLIDER = (0, 1, 0.01)

UNIFORM_INT = FamilyForm(
    "uniform_int",
    "Discrete uniform",
    "Every whole number from a to b is equally likely, as on a fair die.",
    (
        Parameter("a", "Lowest, a", "whole", "1", (-20, 20, 1)),
        Parameter("b", "Highest, b", "whole", "6", (1, 100, 1)),
    ),
    ("2", "4"),
    Formulas(
        mean=r"\frac{$a + $b_}{2}",
        variance=r"\frac{($b - $a_ + 1)^2 - 1}{12}",
        point=r"\frac{1}{$b - $a_ + 1}",
    ),
    Spreadsheet(
        point="1/($b-$a_+1)",
        cumulative="($x-$a_+1)/($b-$a_+1)",
    ),
)

BERNOULLI = FamilyForm(
    "bernoulli",
    "Bernoulli",
    "One trial: 1 for a success and 0 for a failure.",
    (Parameter("p", "Chance, p", "chance", "35%", _CHANCE_SLIDER),),
    ("1", "1"),
    Formulas(
        mean="$p",
        variance=r"$p \left(1 - $p\right)",
        point=r"$p_^{$x} \left(1 - $p\right)^{1 - $x}",
    ),
    Spreadsheet(
        point="BINOM.DIST($x, 1, $p, FALSE)",
        cumulative="BINOM.DIST($x, 1, $p, TRUE)",
    ),
)

BINOMIAL = FamilyForm(
    "binomial",
    "Binomial",
    "Successes in a fixed number of independent trials, each a success or a failure, and each with the "
    "same chance of success.",
    (
        Parameter("n", "Trials, n", "count", "10", (1, 100, 1)),
        Parameter("p", "Chance, p", "chance", "1/6", _CHANCE_SLIDER),
    ),
    ("1", "3"),
    Formulas(
        mean=r"$n \times $p",
        variance=r"$n \times $p \times \left(1 - $p\right)",
        point=r"\binom{$n}{$x} $p_^{$x} \left(1 - $p\right)^{$n - $x}",
    ),
    Spreadsheet(
        point="BINOM.DIST($x, $n, $p, FALSE)",
        cumulative="BINOM.DIST($x, $n, $p, TRUE)",
    ),
)

POISSON = FamilyForm(
    "poisson",
    "Poisson",
    "Events in a stretch of time or space, when they come one at a time, independently and at a steady rate.",
    (Parameter("mean", "Mean, λ", "not negative", "4", (0.1, 30, 0.1)),),
    ("2", "6"),
    Formulas(
        mean="$mean",
        variance="$mean",
        point=r"\frac{e^{-$mean} \times $mean_^{$x}}{$x!}",
    ),
    Spreadsheet(
        point="POISSON.DIST($x, $mean, FALSE)",
        cumulative="POISSON.DIST($x, $mean, TRUE)",
    ),
)

GEOMETRIC = FamilyForm(
    "geometric",
    "Geometric",
    "Independent trials up to the first success, that one included.",
    (Parameter("p", "Chance, p", "chance above 0", "1/6", (0.01, 1, 0.01)),),
    ("3", "6"),
    Formulas(
        mean=r"1 \div $p",
        variance=r"\left(1 - $p\right) \div $p_^2",
        point=r"\left(1 - $p\right)^{$x - 1} \times $p",
    ),
    Spreadsheet(
        point="(1-$p)^($x-1)*$p",
        cumulative="(1-(1-$p)^$x)",
    ),
)

NEGATIVE_BINOMIAL = FamilyForm(
    "negative_binomial",
    "Negative binomial",
    "Failures before the r-th success in independent trials. Add r for the number of trials.",
    (
        Parameter("r", "Successes, r", "positive", "3", (1, 30, 1)),
        Parameter("p", "Chance, p", "chance above 0", "1/2", (0.01, 1, 0.01)),
    ),
    ("2", "4"),
    Formulas(
        mean=r"$r \times \left(1 - $p\right) \div $p_",
        variance=r"$r \times \left(1 - $p\right) \div $p_^2",
        point=r"\binom{$x + $r - 1}{$x} $p_^{$r} \left(1 - $p\right)^{$x}",
    ),
    Spreadsheet(
        point="NEGBINOM.DIST($x, $r, $p, FALSE)",
        cumulative="NEGBINOM.DIST($x, $r, $p, TRUE)",
        rounded=("r",),
        for_fractions=Spreadsheet(
            point="EXP(GAMMALN($x+$r)-GAMMALN($r)-GAMMALN($x+1))*$p_^$r_*(1-$p)^$x",
            cumulative="BETA.DIST($p, $r, $x+1, TRUE)",
        ),
    ),
)

HYPERGEOMETRIC = FamilyForm(
    "hypergeometric",
    "Hypergeometric",
    "Successes among items drawn without replacement, such as aces in a hand of cards.",
    (
        Parameter("population", "Population", "count", "52", (1, 100, 1)),
        Parameter("successes", "Successes in it", "count", "13", (0, 50, 1)),
        Parameter("draws", "Draws", "count", "7", (0, 50, 1)),
    ),
    ("1", "3"),
    Formulas(
        mean=r"$draws \times \frac{$successes}{$population}",
        variance=r"$draws \times \frac{$successes}{$population} \times \frac{$population - $successes}"
        r"{$population} \times \frac{$population - $draws}{$population - 1}",
        point=r"\frac{\binom{$successes}{$x} \binom{$population - $successes}{$draws - $x}}"
        r"{\binom{$population}{$draws}}",
    ),
    Spreadsheet(
        point="HYPGEOM.DIST($x, $draws, $successes, $population, FALSE)",
        cumulative="HYPGEOM.DIST($x, $draws, $successes, $population, TRUE)",
    ),
)

_BETA_BINOMIAL_MASS = (
    "COMBIN($n, {k})*EXP(GAMMALN({k}+$a)+GAMMALN($n-{k}+$b)-GAMMALN($n+$a+$b)"
    "+GAMMALN($a+$b)-GAMMALN($a)-GAMMALN($b))"
)
BETA_BINOMIAL = FamilyForm(
    "beta_binomial",
    "Beta-binomial",
    "Successes in n trials that share one unknown chance, which is itself drawn from beta(a, b).",
    (
        Parameter("n", "Trials, n", "count", "10", (1, 100, 1)),
        Parameter("a", "Shape, a", "positive", "2", SHAPE_SLIDER),
        Parameter("b", "Shape, b", "positive", "3", SHAPE_SLIDER),
    ),
    ("2", "5"),
    Formulas(
        mean=r"\frac{$n \times $a}{$a + $b}",
        variance=r"\frac{$n \times $a \times $b \times ($a + $b + $n)}{($a + $b)^2 \times ($a + $b + 1)}",
        point=r"\binom{$n}{$x} \frac{\mathrm{B}($x + $a, $n - $x + $b)}{\mathrm{B}($a, $b)}",
    ),
    Spreadsheet(
        point=_BETA_BINOMIAL_MASS.format(k="$x"),
        cumulative=f"SUMPRODUCT({_BETA_BINOMIAL_MASS.format(k='SEQUENCE($x+1, 1, 0)')})",
        uses_arrays=True,
    ),
)

_PITY_MISS = r"\left(1 - \min(1, $rate + $step \max(0, j - $ramp_from + 1))\right)"
PITY = FamilyForm(
    "pity",
    "Pity timer",
    "Pulls up to a drop, that one included. The chance is the base rate, then rises by a step on each pull "
    "from the start of the ramp, and the pull at the cap is certain.",
    (
        Parameter("rate", "Base rate", "chance", "0.6%", (0, 0.2, 0.001)),
        Parameter("ramp_from", "Ramp starts at pull", "count above 0", "74", (1, 200, 1)),
        Parameter("step", "Rise per pull", "chance", "6%", (0, 0.2, 0.001)),
        Parameter("cap", "Certain at pull", "count above 0", "90", (1, 300, 1)),
    ),
    ("74", "80"),
    Formulas(
        mean=rf"\sum_{{k=1}}^{{$cap}} \prod_{{j=1}}^{{k-1}} {_PITY_MISS}",
        variance=rf"\sum_{{k=1}}^{{$cap}} (2k - 1) \prod_{{j=1}}^{{k-1}} {_PITY_MISS} - E(X)^2",
        point=rf"P(\text{{drop on pull }} $x) \prod_{{j=1}}^{{$x - 1}} {_PITY_MISS}",
    ),
    RampedWait(
        before_ramp="(1-$rate)^$x",
        # The ramp's product is a ratio of gamma functions.
        on_ramp="EXP($x*LN($step)+GAMMALN((1-$rate)/$step_)-GAMMALN((1-$rate)/$step_-$x))",
    ),
)
