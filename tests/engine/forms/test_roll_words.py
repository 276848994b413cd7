import pytest

from engine import evaluate
from engine.forms.roll_words import from_words
from engine.formula.reading import read


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("4d6 keep the best 3", "4d6kh3"),
        ("4D6, drop the lowest.", "4d6dl1"),
        ("best 3 of 4d6", "4d6kh3"),
        ("the worst of two d20", "2d20kl1"),
        ("5d10 discard the two highest dice", "5d10dh2"),
        ("d20+5 with advantage", "2d20kh1 + 5"),
        ("1d20 disadvantage minus one", "2d20kl1 - 1"),
        ("exploding d6", "d6!"),
        ("4d6 drop lowest, re-roll ones", "4d6rr1dl1"),
        ("2d6 reroll 2s once", "2d6ro2"),
    ],
)
def test_words_become_a_formula_that_has_an_answer(words, formula):
    assert from_words(words) == formula
    assert evaluate(formula)[0].rows


@pytest.mark.parametrize("formula", ["4d6kh3", "2d6 + 3", "2d20kl1 - 2"])
def test_the_reading_of_a_roll_can_be_typed_back(formula):
    assert from_words(read(formula).words) == formula


@pytest.mark.parametrize(
    "words",
    [
        "",
        "keep the best 3",
        "4d6 keep 3",
        "4d6 keep the best 3 twice",
        "4d6 keep 2 best 3",
        "4d6 drop lowest drop highest",
        "2d6 with advantage",
        "exploding d6 with advantage",
        "d20 with advantage + d4",
        "d20 with advantage * 2",
        "2d6 reroll 1s and 2s",
        "4d6\ndrop lowest",
    ],
)
def test_nothing_is_offered_if_any_word_is_left_over_or_unclear(words):
    assert from_words(words) == ""
