"""The families of test statistics, which have degrees of freedom."""

from engine.core.family_forms.declaring import (
    INCOMPLETE_BETA,
    INCOMPLETE_GAMMA,
    FamilyForm,
    Formulas,
    Parameter,
    Spreadsheet,
)

_DF_SLIDER = (1, 60, 1)
_T_BETA = "BETA.INV(ABS(2*$x-1), 0.5, $df_/2)"
_F_SHARE = "$df1*$x/($df1*$x+$df2)"

STUDENT_T = FamilyForm(
    "student_t",
    "Student's t",
    "The standardised mean of a normal sample whose SD is estimated from it. For a sample of n, df is n − 1.",
    (Parameter("df", "Degrees of freedom", "positive", "10", _DF_SLIDER),),
    ("-2", "2"),
    Formulas(
        mean="0",
        variance=r"\frac{$df}{$df - 2}",
        point=r"\frac{\Gamma\left(\frac{$df + 1}{2}\right)}{\sqrt{$df \pi} \, \Gamma\left(\frac{$df}{2}"
        r"\right)} \left(1 + \frac{$x_^2}{$df}\right)^{-($df + 1)/2}",
        cumulative=r"\frac{1}{2} + \frac{\mathrm{sgn}($x)}{2} "
        r"I_{$x_^2 / ($x_^2 + $df)}\left(\frac{1}{2}, \frac{$df}{2}\right)",
        symbols=INCOMPLETE_BETA,
    ),
    Spreadsheet(
        point="T.DIST($x, $df, FALSE)",
        cumulative="T.DIST($x, $df, TRUE)",
        inverse="T.INV($x, $df)",
        rounded=("df",),
        for_fractions=Spreadsheet(
            point="EXP(GAMMALN(($df+1)/2)-GAMMALN($df_/2))/SQRT($df*PI())/(1+$x_^2/$df_)^(($df+1)/2)",
            cumulative="(1+IF($x<0, -1, 1)*BETA.DIST($x_^2/($x_^2+$df), 0.5, $df_/2, TRUE))/2",
            inverse=f"IF($x<0.5, -1, 1)*SQRT($df*{_T_BETA}/(1-{_T_BETA}))",
        ),
    ),
    continuous=True,
)

CHI_SQUARE = FamilyForm(
    "chi_square",
    "Chi-square",
    "The sum of the squares of df independent standard normals, as in tests of fit and of a variance.",
    (Parameter("df", "Degrees of freedom", "positive", "5", _DF_SLIDER),),
    ("2", "9"),
    Formulas(
        mean="$df",
        variance=r"2 \times $df",
        point=r"\frac{$x_^{$df_/2 - 1} \, e^{-$x_/2}}{2^{$df_/2} \, \Gamma($df_/2)}",
        cumulative=r"\frac{\gamma($df_/2, $x_/2)}{\Gamma($df_/2)}",
        symbols=INCOMPLETE_GAMMA,
    ),
    Spreadsheet(
        point="CHISQ.DIST($x, $df, FALSE)",
        cumulative="CHISQ.DIST($x, $df, TRUE)",
        inverse="CHISQ.INV($x, $df)",
        rounded=("df",),
        for_fractions=Spreadsheet(
            point="GAMMA.DIST($x, $df_/2, 2, FALSE)",
            cumulative="GAMMA.DIST($x, $df_/2, 2, TRUE)",
            inverse="GAMMA.INV($x, $df_/2, 2)",
        ),
    ),
    continuous=True,
)

F = FamilyForm(
    "f",
    "F",
    "The ratio of two independent sample variances from equally spread normal data, as in ANOVA.",
    (
        Parameter("df1", "Numerator df", "positive", "5", _DF_SLIDER),
        Parameter("df2", "Denominator df", "positive", "20", _DF_SLIDER),
    ),
    ("0.5", "2.5"),
    Formulas(
        mean=r"\frac{$df2}{$df2 - 2}",
        variance=r"\frac{2 \times $df2_^2 \times ($df1 + $df2 - 2)}{$df1 \times ($df2 - 2)^2 \times "
        r"($df2 - 4)}",
        point=r"\frac{1}{$x \, \mathrm{B}($df1_/2, $df2_/2)} \sqrt{\frac{($df1 \times $x)^{$df1} \times "
        r"$df2_^{$df2}}{($df1 \times $x + $df2)^{$df1 + $df2}}}",
        cumulative=r"I_{$df1 \times $x / ($df1 \times $x + $df2)}"
        r"\left(\frac{$df1}{2}, \frac{$df2}{2}\right)",
        symbols=INCOMPLETE_BETA,
    ),
    Spreadsheet(
        point="F.DIST($x, $df1, $df2, FALSE)",
        cumulative="F.DIST($x, $df1, $df2, TRUE)",
        inverse="F.INV($x, $df1, $df2)",
        rounded=("df1", "df2"),
        for_fractions=Spreadsheet(
            point=f"BETA.DIST({_F_SHARE}, $df1_/2, $df2_/2, FALSE)*$df1*$df2/($df1*$x+$df2)^2",
            cumulative=f"BETA.DIST({_F_SHARE}, $df1_/2, $df2_/2, TRUE)",
            inverse="$df2_/$df1_/(1/BETA.INV($x, $df1_/2, $df2_/2)-1)",
        ),
    ),
    continuous=True,
)
