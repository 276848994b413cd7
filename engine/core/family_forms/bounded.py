"""The continuous families that have two ends."""

from engine.core.family_forms.declaring import (
    INCOMPLETE_BETA,
    SHAPE_SLIDER,
    FamilyForm,
    Formulas,
    Parameter,
    Spreadsheet,
    TwoPieces,
)

UNIFORM = FamilyForm(
    "uniform",
    "Continuous uniform",
    "Any value from a to b, with no part of the range likelier than another, such as a wait for a "
    "regular bus.",
    (
        Parameter("a", "Lowest, a", "real", "0", (-20, 20, 0.5)),
        Parameter("b", "Highest, b", "real", "10", (0.5, 100, 0.5)),
    ),
    ("2", "5"),
    Formulas(
        mean=r"\frac{$a + $b_}{2}",
        variance=r"\frac{($b - $a_)^2}{12}",
        point=r"\frac{1}{$b - $a_}",
        cumulative=r"\frac{$x - $a_}{$b - $a_}",
    ),
    Spreadsheet(
        point="1/($b-$a_)",
        cumulative="($x-$a_)/($b-$a_)",
        inverse="$a+$x*($b-$a_)",
    ),
    continuous=True,
)

BETA = FamilyForm(
    "beta",
    "Beta",
    "A share between 0 and 1, such as an unknown chance after a − 1 successes and b − 1 failures.",
    (
        Parameter("a", "Shape, a", "positive", "2", SHAPE_SLIDER),
        Parameter("b", "Shape, b", "positive", "5", SHAPE_SLIDER),
    ),
    ("0.2", "0.5"),
    Formulas(
        mean=r"\frac{$a}{$a + $b}",
        variance=r"\frac{$a \times $b}{($a + $b)^2 \times ($a + $b + 1)}",
        point=r"\frac{$x_^{$a - 1} \left(1 - $x\right)^{$b - 1}}{\mathrm{B}($a, $b)}",
        cumulative=r"I_{$x}($a, $b)",
        symbols=INCOMPLETE_BETA,
    ),
    Spreadsheet(
        point="BETA.DIST($x, $a, $b, FALSE)",
        cumulative="BETA.DIST($x, $a, $b, TRUE)",
        inverse="BETA.INV($x, $a, $b)",
    ),
    continuous=True,
)

TRIANGULAR = FamilyForm(
    "triangular",
    "Triangular",
    "A rough estimate from three guesses: the lowest, the likeliest and the highest value.",
    (
        Parameter("low", "Lowest", "real", "0", (-20, 20, 0.5)),
        Parameter("mode", "Likeliest", "real", "3", (-20, 50, 0.5)),
        Parameter("high", "Highest", "real", "10", (0.5, 100, 0.5)),
    ),
    ("2", "6"),
    Formulas(
        mean=r"\frac{$low + $mode_ + $high_}{3}",
        variance=r"\frac{($mode - $low_)^2 + ($high - $mode_)^2 + ($high - $low_)^2}{36}",
        point=r"\frac{2}{$high - $low_} \min\left(\frac{$x - $low_}{$mode - $low_}, "
        r"\frac{$high - $x_}{$high - $mode_}\right)",
        cumulative=TwoPieces(
            "mode",
            below=r"\frac{($x - $low_)^2}{($high - $low_)($mode - $low_)}",
            onward=r"1 - \frac{($high - $x_)^2}{($high - $low_)($high - $mode_)}",
        ),
    ),
    Spreadsheet(
        point="2/($high-$low_)*IF($x<$mode, ($x-$low_)/($mode-$low_), "
        "IF($x>$mode, ($high-$x_)/($high-$mode_), 1))",
        cumulative="IF($x<$mode, ($x-$low_)^2/(($high-$low_)*($mode-$low_)), "
        "IF($x<$high, 1-($high-$x_)^2/(($high-$low_)*($high-$mode_)), 1))",
        inverse="IF($x<($mode-$low_)/($high-$low_), $low+SQRT($x*($high-$low_)*($mode-$low_)), "
        "$high-SQRT((1-$x)*($high-$low_)*($high-$mode_)))",
    ),
    continuous=True,
)
