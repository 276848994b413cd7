"""The working as a LaTeX document. It needs only amsmath and amssymb, and any engine compiles it."""

from __future__ import annotations

import re
import unicodedata

from engine.display import Answer, Step
from engine.sharing.words import caveats, full_stop, headline, one_line, printable

_TEXT = {
    **{mark: f"\\{mark}" for mark in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    # After \item or \\, a bracket would start an option.
    "[": "{[}",
    "]": "{]}",
    "\N{NO-BREAK SPACE}": "~",
}
_SYMBOL_NAMES = (
    "≤ leq ≥ geq ≠ neq ≈ approx × times · cdot ÷ div ± pm ∞ infty √ surd → rightarrow ← leftarrow "
    "⇒ Rightarrow ∩ cap ∪ cup ∈ in ∑ sum ∏ prod ∫ int ⌊ lfloor ⌋ rfloor ⌈ lceil ⌉ rceil ′ prime "
    "♠ spadesuit ♥ heartsuit ♦ diamondsuit ♣ clubsuit α alpha β beta γ gamma δ delta ε varepsilon ζ zeta "
    "η eta θ theta ι iota κ kappa λ lambda μ mu ν nu ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ varphi χ chi "
    "ψ psi ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega"
)
_SYMBOLS = {
    **{sign: f"\\{name}" for sign, name in re.findall(r"(\S) (\w+)", _SYMBOL_NAMES)},
    **{sign: f"{{}}_{plain}" for sign, plain in zip("₀₁₂₃₄₅₆₇₈₉ᵢₙ", "0123456789in", strict=True)},
    **{sign: f"{{}}^{plain}" for sign, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ⁻", "0123456789n-", strict=True)},
    "\N{MINUS SIGN}": "-",
}
_IN_FORMULAS = str.maketrans({sign: f"\\ensuremath{{{maths}}}" for sign, maths in _SYMBOLS.items()})
_IN_TEXT = _IN_FORMULAS | str.maketrans(_TEXT)
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_ACCENTS = {"\N{COMBINING MACRON}": "bar", "\N{COMBINING OVERLINE}": "bar", "\u0302": "hat"}
_ACCENTED = re.compile(f"([A-Za-z])([{''.join(_ACCENTS)}])")
_KNOWN_TO_PDFTEX = re.compile("[\x00-\xff–—‘’“”…•€]")


def as_latex(answer: Answer) -> str:
    parts = [rf"\noindent\textbf{{{_escaped(headline(answer))}}}", r"\begin{enumerate}"]
    parts += [*map(_item, answer.working), r"\end{enumerate}"]
    notes = (full_stop(answer.assumptions), *caveats(answer))
    parts += [f"\n\\noindent {_escaped(one_line(note))}" for note in notes if note]
    body = "\n".join(parts)
    lines = [r"\documentclass{article}", r"\usepackage[T1]{fontenc}", r"\usepackage{amsmath,amssymb}"]
    return "\n".join((*lines, *_stand_ins(body), r"\begin{document}", body, r"\end{document}", ""))


def _item(step: Step) -> str:
    lines = [rf"\item {_escaped(one_line(step.text))}"]
    if step.latex:
        lines.append(rf"  \[ {step.latex.translate(_IN_FORMULAS)} \]")
    for line in step.code.splitlines():
        lines.append(rf"  \par\texttt{{{_escaped(line.expandtabs(2)).replace('  ', '~~')}}}")
    return "\n".join(lines)


def _escaped(text: str) -> str:
    text = _LIGATURE.sub(r"\1{}", unicodedata.normalize("NFC", printable(text)).translate(_IN_TEXT))
    return _ACCENTED.sub(lambda found: rf"$\{_ACCENTS[found[2]]}{{{found[1]}}}$", text)


def _stand_ins(body: str) -> list[str]:
    """pdfTeX stops at a character that it lacks, so it is told to print that one's code instead."""
    lines = [
        rf"  \ifcsname u8:\detokenize{{{each}}}\endcsname\else"
        rf"\DeclareUnicodeCharacter{{{ord(each):04X}}}{{[U+{ord(each):04X}]}}\fi"
        for each in sorted(set(_KNOWN_TO_PDFTEX.sub("", body)))
    ]
    return [r"\ifdefined\DeclareUnicodeCharacter", *lines, r"\fi"] if lines else []
