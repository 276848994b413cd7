import shutil
import subprocess

import pytest

from engine.display import Answer, Figure, Grid, Step
from engine.sharing.latex import as_latex
from engine.sharing.markdown import as_markdown
from engine.sharing.words import sentences

CHANCE = Figure("P(d6 ≥ 5)", "33.33%", ("1/3", "1 in 3"))
AWKWARD = r"[x] 50%_# {a} \end{document} $&~^ <b> a|b -- " + '"é ą 龍 🎲 ≥ x̄ μ₁ χ² \x01'


def test_an_exact_answer_is_one_sentence():
    assert sentences(Answer((CHANCE,), "Exact")) == "P(d6 ≥ 5) is 33.33% (1/3; 1 in 3)."


def test_the_sentences_say_how_the_answer_falls_short():
    verdict = Figure("Fair", "No", ("you lose 1 a play",), claim="Not fair")
    answer = Answer(
        (CHANCE, verdict), "Cut off", notes=("A note.",), assumptions="No ties", progress="turn 2"
    )
    assert sentences(answer).endswith(
        " Not fair: you lose 1 a play. No ties. Unfinished. It had got to: turn 2. Cut off. A note."
    )


def test_a_sentence_never_starts_as_a_formula_or_spans_cells():
    assert sentences(Answer((Figure("=1+1\t=2", "2"),), "Exact")) == "“=1+1 =2” is 2."


def test_markdown_aligns_columns_and_marks_the_answer():
    grid = Grid(("Card", "Chance"), (("a|b", "5%"), ("c", "95%")), (0,), marked=(1,), caption="1. Shortened")
    assert as_markdown(grid, ["# Cut off"]).splitlines() == [
        "| Card  |  Chance |",
        "| :---- | ------: |",
        r"| a\|b  |      5% |",
        "| **c** | **95%** |",
        "",
        r"1\. Shortened",
        "",
        r"\# Cut off",
    ]


def test_latex_escapes_text_and_leaves_formulas_alone():
    step = Step(r"[x] 50%_# {a} \b <b> ≥", r"\frac{1}{3} \le x_1", "=A1^2 & B")
    text = as_latex(Answer((CHANCE,), "Simulated", working=(step,)))
    assert (
        r"\item {[}x{]} 50\%\_\# \{a\} \textbackslash{}b \textless{}b\textgreater{} \ensuremath{\geq}" in text
    )
    assert r"\[ \frac{1}{3} \le x_1 \]" in text
    assert r"\texttt{=A1\textasciicircum{}2 \& B}" in text
    assert "Simulated." in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs a TeX installation")
def test_latex_compiles_whatever_the_names_are(tmp_path):
    steps = (Step(AWKWARD, r"\binom{5}{2} × 3", f"{AWKWARD}\n\n  second"), Step("The last step"))
    (tmp_path / "w.tex").write_text(
        as_latex(Answer((Figure(AWKWARD, "5%"),), "", working=steps)), encoding="utf-8"
    )
    subprocess.run(["pdflatex", "-halt-on-error", "w.tex"], cwd=tmp_path, check=True, capture_output=True)
    text = subprocess.run(["pdftotext", "w.pdf", "-"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert "[U+9F8D]" in text
    assert "The last step" in text
