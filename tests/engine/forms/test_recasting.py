import pytest

from engine.forms.recasting import after_recasting, reach_of
from engine.forms.roll_reading import read_roll
from engine.questions.dice.ways import ways_of
from engine.workbook.dice_rolls import RollCard, RollsInputs


@pytest.mark.parametrize(
    "text",
    ["2d6 + 3", "4d6kh3", "3d4dl1 - d3", "3d6min2max5", "3d6cs>=5df1", 'symbols(2d{"S S", "A"}, "S")', "3dF"],
)
def test_the_reach_is_from_the_lowest_result_to_the_highest(text):
    results = [way.result for way in ways_of(read_roll(text))]
    reach = reach_of(read_roll(text))
    assert (reach.low, reach.high) == (min(results), max(results))


@pytest.mark.parametrize(
    ("texts", "test", "value"),
    [
        (["count(5d6 == 6)"], ">=", "1"),
        (["count(2d20 == 20)"], ">=", "1"),
        (["count(2d20 == 20)"], "==", "0"),
        (["2d4"], "==", "5"),
        (["2d4!"], "==", "10"),
        (["2d4", "d12"], "==", "10"),
        (["2d4", "d6 * d6"], "==", "10"),
        (["coin"], "==", "10"),
    ],
)
def test_ten_moves_only_if_no_roll_can_give_it(texts, test, value):
    inputs = RollsInputs(tuple(RollCard("", text) for text in texts), test, "10")
    assert after_recasting(inputs, 0).value == value


def test_a_sample_name_that_another_card_uses_stays():
    sample = RollsInputs().cards[0]
    inputs = RollsInputs((sample, RollCard("", f"{sample.name} + 1")))
    assert after_recasting(inputs, 0).cards == inputs.cards
