"""The limits of the Distributions tab and of data files."""

import math
import zipfile
from fractions import Fraction
from pathlib import Path

from engine.core import limits
from engine.core.cells import spreadsheets
from engine.families import correlated, discrete, law, series, tabulated
from engine.questions.data import counts
from engine.questions.distributions import formula as formula_answers
from engine.questions.distributions import grids, stretch
from engine.questions.infer import asking
from engine.samples import histogram, models, values
from engine.workbook import data as data_inputs
from engine.workbook import experiments, explore
from engine.workbook.data import CountRow, ModelInputs
from engine.workbook.distributions import DistributionsSheet
from engine.worker.jobs import DataFile
from tests.engine.samples import spreadsheet_files
from tests.fuzz.sheets import changed, data, formula
from tests.limits.stating import Limit, answered, noted, refused


def _explore(**fields):
    return changed(DistributionsSheet(), "explore", **fields)


def _experiment(topic, **fields):
    sheet = changed(DistributionsSheet("experiments"), "experiments", topic=topic)
    return changed(sheet, f"experiments.{topic}", **fields)


def _counts(*rows):
    return changed(DistributionsSheet("data"), "data", analysis="test", tested="counts", counts=rows)


def _mean_of(size):
    return changed(changed(DistributionsSheet("infer"), "infer", topic="mean"), "infer.mean", size=str(size))


def _file_of(megabytes):
    with Path("data.csv").open("wb") as file:
        file.truncate((megabytes - 1) * 10**6 + 1)
    return DataFile(b"data.csv")


def _unpacking_to(gigabytes):
    """Only its directory says so, which is what is looked at."""
    with zipfile.ZipFile("data.xlsx", "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", "")
        archive.filelist[0].file_size = (gigabytes - 1) * 10**9 + 1
    return DataFile(b"data.xlsx")


def _corners_around(cells):
    spreadsheet_files.write(Path("small.xlsx"), {"Sheet": [[1], [2]]})
    with zipfile.ZipFile("small.xlsx") as small, zipfile.ZipFile("data.xlsx", "w") as large:
        last = cells // 26 + 1
        for name in small.namelist():
            text = small.read(name).replace(b'"A2"', b'"Z%d"' % last).replace(b'r="2"', b'r="%d"' % last)
            large.writestr(name, text)
    return DataFile(b"data.xlsx")


def _exact_up_to(worker, digits):
    trials = int(digits / math.log10(6))
    assert worker.run(formula(f"P(binomial({trials * 99 // 100}, 1/6) == 9)")).accuracy == "Exact"
    assert worker.run(formula(f"P(binomial({trials * 101 // 100}, 1/6) == 9)")).accuracy != "Exact"


def _uniform_with_sd(sd):
    return _explore(family="uniform_int", parameters=("1", str(math.ceil(sd * 12**0.5))))


_TWO_NORMALS = "X = normal(0, 1)\nY = normal(0, {})\nP(X > 1 given X + Y > {})"
_WIDE_BETA = "P(beta_binomial(10^6, 2, 3) in 1000..{})"
DISTRIBUTIONS = [
    Limit("distributions", "its denominator", discrete.EXACT_BITS * 3 // 10, _exact_up_to),
    Limit(
        "distributions",
        "A whole parameter",
        law.LARGEST_COUNT,
        refused(lambda n: formula(f"E(binomial({n}, 1/2))")),
    ),
    Limit(
        "distributions", "Poisson mean", law.LARGEST_COUNT, refused(lambda n: formula(f"E(poisson({2 * n}))"))
    ),
    Limit(
        "distributions",
        "A shape",
        law.LARGEST_COUNT,
        refused(lambda n: formula(f"E(gamma({n + n // 100}, 1))"), "1e30"),
    ),
    Limit(
        "distributions",
        "A shape",
        Fraction(1, law.LARGEST_COUNT),
        refused(lambda _: formula("E(gamma(9e-31, 1))"), "1e-30"),
    ),
    Limit(
        "distributions",
        "hypergeometric tail",
        series.SERIES_TERMS,
        refused(lambda _: formula("P(hypergeometric(4e10, 2e10, 2e10) <= 1e10 - 9)")),
    ),
    Limit(
        "distributions",
        "Values of `beta",
        tabulated.LISTED_VALUES,
        refused(lambda n: formula(f"E(pity(1e-9, 1, 0, {n}))")),
    ),
    Limit(
        "distributions",
        "Values of `beta",
        5_000,
        refused(lambda n: formula(_WIDE_BETA.format(999 + n)), "values to list"),
    ),
    Limit(
        "distributions",
        "beside a continuous",
        limits.CONTINUOUS_CASES,
        refused(lambda n: formula(f"P(normal(d{n}, 1) > 3)")),
    ),
    Limit(
        "distributions",
        "one `repeat`",
        limits.CONTINUOUS_COPIES,
        refused(lambda n: formula(f"E(repeat({n}, normal(0, 1)))")),
    ),
    Limit(
        "distributions",
        "correlated sums",
        correlated._MOST_SDS,
        refused(lambda n: formula(_TWO_NORMALS.format(0.01, n))),
    ),
    Limit(
        "distributions",
        "correlated sums",
        round(Fraction(math.sqrt(1 - correlated._LEAST_NOISE**2)), 7),
        refused(lambda _: formula(_TWO_NORMALS.format(0.0008, 1)), "how closely"),
    ),
    Limit(
        "distributions",
        "rows in Explore",
        stretch.MOST_BARS,
        answered(
            lambda n: _explore(family="uniform_int", parameters=("1", str(n))),
            lambda answer, n: n // 2 <= len(answer.table.rows) <= n,
        ),
    ),
    Limit(
        "distributions",
        "Percentiles",
        grids._WIDEST_SUMMED,
        answered(
            _uniform_with_sd,
            lambda answer, _: (
                [row[0] for row in answer.summary.rows] == ["Mean", "Variance", "Standard deviation"]
            ),
        ),
    ),
    Limit(
        "distributions",
        "table of values",
        explore.MOST_TABLE_ROWS,
        refused(lambda n: changed(_explore(family="table"), "explore.table", rows=(("1", "1"),) * n)),
    ),
    Limit(
        "distributions",
        "kept on the plot",
        explore.MOST_OVERLAYS,
        refused(lambda n: _explore(overlays=("poisson(3)",) * n)),
    ),
    Limit(
        "distributions",
        "drawn together",
        formula_answers.MOST_PLOTTED,
        noted(lambda n: formula(f"for n in 1..{n}: d6 + n"), "first {} of"),
    ),
    Limit("limits", "Observations", asking.MOST_OBSERVATIONS, refused(_mean_of)),
    Limit(
        "limits",
        "Galton",
        experiments.MOST_ROWS,
        refused(lambda n: _experiment("galton", rows=str(n)), "{:,} at most"),
    ),
    Limit(
        "limits",
        "Galton",
        experiments.MOST_BALLS,
        refused(lambda n: _experiment("galton", balls=n), "{:,} at most"),
    ),
    Limit(
        "limits",
        "Small samples",
        experiments.MOST_SAMPLES,
        refused(lambda n: _experiment("samples", count=n), "{:,} at most"),
    ),
    Limit(
        "limits",
        "Small samples",
        experiments.LARGEST_SAMPLE,
        refused(lambda n: _experiment("samples", size=str(n)), "{:,} at most"),
    ),
    Limit(
        "limits",
        "sample means",
        experiments.MOST_MEANS,
        refused(lambda n: _experiment("means", count=n), "{:,} at most"),
    ),
    Limit(
        "limits",
        "sample means",
        experiments.LARGEST_SAMPLE,
        refused(lambda n: _experiment("means", size=str(n)), "{:,} at most"),
    ),
]

DATA = [
    Limit("data", "counts included", limits.DATA_VALUES, refused(lambda n: data("1\n" * n))),
    Limit("data", "| File", limits.FILE_BYTES // 10**6, refused(_file_of, "limit of {} MB")),
    Limit(
        "data",
        "unpacked",
        spreadsheets._UNPACKED_BYTES // 10**9,
        refused(_unpacking_to, "limit of {},000,000,000"),
    ),
    Limit("data", "cells", spreadsheets._MOST_CELLS, refused(_corners_around)),
    Limit("data", "One value", values.MOST_DIGITS, refused(lambda n: data(f"1\n2\n{'7' * n}"), "{} digits")),
    Limit("data", "One value", 10**values.LARGEST_POWER, refused(lambda _: data("1\n2\n2e300"), "to 1e300")),
    Limit(
        "data",
        "One value",
        Fraction(1, 10**values.LARGEST_POWER),
        refused(lambda _: data("1\n2\n9e-302"), "from 1e-300"),
    ),
    Limit(
        "data",
        "Bins",
        histogram.MOST_BINS,
        refused(lambda n: changed(data("1 2 3"), "data", bins=str(n)), "to {:,}"),
    ),
    Limit(
        "data",
        "table of counts",
        data_inputs.MOST_COUNT_ROWS,
        refused(lambda n: _counts(*[CountRow(str(at), "5") for at in range(n)])),
    ),
    Limit(
        "data",
        "each seen",
        counts._MOST_SEEN,
        refused(lambda n: _counts(CountRow("a", str(n)), CountRow("b", "5")), "to {:,}"),
    ),
    Limit(
        "data",
        "to compare with",
        models._MOST_LISTED,
        refused(
            lambda n: changed(
                data("1 2 3"), "data", analysis="test", model=ModelInputs("formula", (), f"d{n}")
            )
        ),
    ),
]
LIMITS = [*DISTRIBUTIONS, *DATA]
