"""The continuous families of waits and amounts, which have no upper end."""

from engine.core.family_forms.declaring import (
    INCOMPLETE_GAMMA,
    PHI,
    SHAPE_SLIDER,
    FamilyForm,
    Formulas,
    Parameter,
    Spreadsheet,
)

EXPONENTIAL = FamilyForm(
    "exponential",
    "Exponential",
    "The wait for the next of events that come independently at a steady rate. The mean is 1 / rate.",
    (Parameter("rate", "Rate, λ", "positive", "0.5", (0.05, 5, 0.05)),),
    ("1", "3"),
    Formulas(
        mean=r"1 \div $rate_",
        variance=r"1 \div $rate_^2",
        point=r"$rate \times e^{-$rate \times $x}",
        cumulative=r"1 - e^{-$rate \times $x}",
    ),
    Spreadsheet(
        point="EXPON.DIST($x, $rate, FALSE)",
        cumulative="EXPON.DIST($x, $rate, TRUE)",
        inverse="-LN(1-$x)/$rate_",
    ),
    continuous=True,
)

GAMMA = FamilyForm(
    "gamma",
    "Gamma",
    "A positive, skewed amount, such as the wait for several events. The scale is 1 / rate.",
    (
        Parameter("shape", "Shape, k", "positive", "3", SHAPE_SLIDER),
        Parameter("scale", "Scale, θ", "positive", "2", (0.1, 10, 0.1)),
    ),
    ("3", "9"),
    Formulas(
        mean=r"$shape \times $scale",
        variance=r"$shape \times $scale_^2",
        point=r"\frac{$x_^{$shape - 1} \, e^{-$x_/$scale_}}{\Gamma($shape) \times $scale_^{$shape}}",
        cumulative=r"\frac{\gamma($shape, $x_/$scale_)}{\Gamma($shape)}",
        symbols=INCOMPLETE_GAMMA,
    ),
    Spreadsheet(
        point="GAMMA.DIST($x, $shape, $scale, FALSE)",
        cumulative="GAMMA.DIST($x, $shape, $scale, TRUE)",
        inverse="GAMMA.INV($x, $shape, $scale)",
    ),
    continuous=True,
)

LOGNORMAL = FamilyForm(
    "lognormal",
    "Lognormal",
    "A product of many small, independent factors. μ and σ are the mean and SD of its natural logarithm.",
    (
        Parameter("mu", "Mean of ln X, μ", "real", "0", (-3, 5, 0.1)),
        Parameter("sigma", "SD of ln X, σ", "positive", "0.5", (0.05, 2, 0.05)),
    ),
    ("0.5", "2"),
    Formulas(
        mean=r"e^{$mu + $sigma_^2/2}",
        variance=r"\left(e^{$sigma_^2} - 1\right) e^{2 \times $mu_ + $sigma_^2}",
        point=r"\frac{1}{$x \times $sigma \sqrt{2\pi}} \exp\left(-\frac{(\ln $x - $mu_)^2}{2 \times "
        r"$sigma_^2}\right)",
        cumulative=r"\Phi\left(\frac{\ln $x - $mu_}{$sigma}\right)",
        symbols=PHI,
    ),
    Spreadsheet(
        point="LOGNORM.DIST($x, $mu, $sigma, FALSE)",
        cumulative="LOGNORM.DIST($x, $mu, $sigma, TRUE)",
        inverse="LOGNORM.INV($x, $mu, $sigma)",
    ),
    continuous=True,
)

WEIBULL = FamilyForm(
    "weibull",
    "Weibull",
    "A time to failure whose risk rises with age if the shape is above 1, and falls if it is below.",
    (
        Parameter("shape", "Shape, k", "positive", "1.5", (0.1, 10, 0.1)),
        Parameter("scale", "Scale, λ", "positive", "10", (0.5, 50, 0.5)),
    ),
    ("5", "15"),
    Formulas(
        mean=r"$scale \times \Gamma\left(1 + \frac{1}{$shape}\right)",
        variance=r"$scale_^2 \left(\Gamma\left(1 + \frac{2}{$shape}\right) - \Gamma\left(1 + "
        r"\frac{1}{$shape}\right)^2\right)",
        point=r"\frac{$shape}{$scale} \left(\frac{$x}{$scale}\right)^{$shape - 1} "
        r"\exp\left(-\left(\frac{$x}{$scale}\right)^{$shape}\right)",
        cumulative=r"1 - \exp\left(-\left(\frac{$x}{$scale}\right)^{$shape}\right)",
    ),
    Spreadsheet(
        point="WEIBULL.DIST($x, $shape, $scale, FALSE)",
        cumulative="WEIBULL.DIST($x, $shape, $scale, TRUE)",
        inverse="$scale*(-LN(1-$x))^(1/$shape_)",
    ),
    continuous=True,
)

PARETO = FamilyForm(
    "pareto",
    "Pareto",
    "A power law above a minimum, such as wealth or spending, where a few large values make up much of the "
    "total.",
    (
        Parameter("shape", "Shape, α", "positive", "3", (0.1, 10, 0.1)),
        Parameter("minimum", "Minimum", "positive", "1", (0.1, 10, 0.1)),
    ),
    ("1.5", "3"),
    Formulas(
        mean=r"\frac{$shape \times $minimum}{$shape - 1}",
        variance=r"\frac{$shape \times $minimum_^2}{($shape - 1)^2 \times ($shape - 2)}",
        point=r"\frac{$shape \times $minimum_^{$shape}}{$x_^{$shape + 1}}",
        cumulative=r"1 - \left(\frac{$minimum}{$x}\right)^{$shape}",
    ),
    Spreadsheet(
        point="$shape/$x_*($minimum/$x_)^$shape_",
        cumulative="(1-($minimum/$x_)^$shape_)",
        inverse="$minimum/(1-$x)^(1/$shape_)",
    ),
    continuous=True,
)
