"""The continuous families on the whole line that have a location and a scale."""

from engine.core.family_forms.declaring import PHI, FamilyForm, Formulas, Parameter, Spreadsheet

_LOCATION = Parameter("location", "Location", "real", "0", (-10, 10, 0.1))
_SCALE = Parameter("scale", "Scale", "positive", "1", (0.1, 10, 0.1))
_STANDARD = r"\frac{$x - $location_}{$scale}"

NORMAL = FamilyForm(
    "normal",
    "Normal",
    "The bell curve of a measurement that is the sum of many small, independent effects.",
    (
        Parameter("mean", "Mean, μ", "real", "100", (-100, 200, 1)),
        Parameter("sd", "SD, σ", "positive", "15", (0.5, 50, 0.5)),
    ),
    ("85", "130"),
    Formulas(
        mean="$mean",
        variance="$sd_^2",
        point=r"\frac{1}{$sd \sqrt{2\pi}} \exp\left(-\frac{($x - $mean_)^2}{2 \times $sd_^2}\right)",
        cumulative=r"\Phi\left(\frac{$x - $mean_}{$sd}\right)",
        symbols=PHI,
    ),
    Spreadsheet(
        point="NORM.DIST($x, $mean, $sd, FALSE)",
        cumulative="NORM.DIST($x, $mean, $sd, TRUE)",
        inverse="NORM.INV($x, $mean, $sd)",
    ),
    continuous=True,
)

CAUCHY = FamilyForm(
    "cauchy",
    "Cauchy",
    "The ratio of two centred normals. Its tails are so heavy that it has no mean and no variance.",
    (_LOCATION, _SCALE),
    ("-1", "2"),
    Formulas(
        mean="",
        variance="",
        point=r"\frac{1}{\pi \times $scale \left(1 + \left(\frac{$x - $location_}{$scale}\right)^2\right)}",
        cumulative=rf"\frac{{1}}{{2}} + \frac{{1}}{{\pi}} \arctan\left({_STANDARD}\right)",
    ),
    Spreadsheet(
        point="T.DIST(($x-$location_)/$scale_, 1, FALSE)/$scale_",
        cumulative="T.DIST(($x-$location_)/$scale_, 1, TRUE)",
        inverse="$location+$scale*T.INV($x, 1)",
    ),
    continuous=True,
)

LOGISTIC = FamilyForm(
    "logistic",
    "Logistic",
    "A bell with heavier tails than the normal, behind Elo ratings and log-odds. The scale is not the SD.",
    (_LOCATION, _SCALE),
    ("-1", "2"),
    Formulas(
        mean="$location",
        variance=r"\frac{\pi^2 \times $scale_^2}{3}",
        point=r"\frac{1}{4 \times $scale} \cosh\left(\frac{$x - $location_}{2 \times $scale}\right)^{-2}",
        cumulative=rf"\left(1 + \exp\left(-{_STANDARD}\right)\right)^{{-1}}",
    ),
    Spreadsheet(
        point="1/($scale*(2+EXP(($x-$location_)/$scale_)+EXP(($location-$x_)/$scale_)))",
        cumulative="1/(1+EXP(($location-$x_)/$scale_))",
        inverse="$location+$scale*LN($x/(1-$x))",
    ),
    continuous=True,
)

LAPLACE = FamilyForm(
    "laplace",
    "Laplace",
    "The difference of two exponential waits: an error with a sharp peak. The scale is the mean distance "
    "from the centre.",
    (_LOCATION, _SCALE),
    ("-1", "2"),
    Formulas(
        mean="$location",
        variance=r"2 \times $scale_^2",
        point=r"\frac{1}{2 \times $scale} \exp\left(-\frac{\left|$x - $location_\right|}{$scale}\right)",
        cumulative=r"\frac{1}{2} + \frac{\mathrm{sgn}($x - $location_)}{2} "
        rf"\left(1 - \exp\left(-\left|{_STANDARD}\right|\right)\right)",
    ),
    Spreadsheet(
        point="EXP(-ABS($x-$location_)/$scale_)/(2*$scale)",
        cumulative="IF($x<$location, EXP(($x-$location_)/$scale_)/2, 1-EXP(($location-$x_)/$scale_)/2)",
        inverse="$location+$scale*IF($x<0.5, LN(2*$x), -LN(2-2*$x))",
    ),
    continuous=True,
)
