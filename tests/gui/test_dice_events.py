from fractions import Fraction
from itertools import product

import pytest

from gui.tabs.dice.tab import DiceTab
from gui.widgets.plot.scale import Scale
from tests.gui.exports import copied

ROLLS = list(product(range(1, 7), repeat=2))


@pytest.fixture
def user(open_tabs):
    user = open_tabs(DiceTab)
    user.choose("View", "Events")
    return user


def chance(user, label="P(A)"):
    return Fraction(user.figures()[label][1])


def share(test, rolls=ROLLS):
    return Fraction(sum(test(*dice) for dice in rolls), len(rolls))


def test_a_seven_is_independent_of_the_first_die_and_an_eight_is_not(user):
    assert (chance(user, "P(A and B)"), chance(user, "P(A or B)")) == (Fraction(1, 36), Fraction(11, 36))
    assert user.verdicts() == [
        "Not mutually exclusive: A and B both happen on (6, 1).",
        "Not exhaustive: none of the events happens on 69.44% of rolls.",
        "Independent: the chance of A is 16.67% whether or not B happens.",
    ]
    user.type(user.find("Value", 0), 8)
    assert user.verdicts()[2] == (
        "Not independent: knowing that B happened takes the chance of A from 13.89% to 16.67%."
    )
    assert "A and B both happen on (6, 2)" in user.working()
    user.choose("First event", "B")
    assert chance(user, "P(B | A)") == Fraction(1, 5)


@pytest.mark.parametrize(
    ("subject", "test", "value", "holds"),
    [
        ("Highest die", "is at most", 4, lambda a, b: max(a, b) <= 4),
        ("Lowest die", "is odd", None, lambda a, b: min(a, b) % 2),
        ("Dice showing", "is at least", 1, lambda a, b: 6 in (a, b)),
        ("Most alike", "is exactly", 2, lambda a, b: a == b),
        ("The total", "is a multiple of", 5, lambda a, b: (a + b) % 5 == 0),
        ("The total", "is from", 3, lambda a, b: 3 <= a + b <= 8),
    ],
)
def test_each_kind_of_event(user, subject, test, value, holds):
    user.choose(user.find("What to look at", 0), subject)
    user.choose(user.find("Test", 0), test)
    if value:
        user.type(user.find("Value", 0), value)
    assert chance(user) == share(holds)


def test_not_and_or_given(user):
    user.click(user.find("not", 0))
    user.click(user.find("+ and/or", 0))
    assert chance(user) == share(lambda a, b: a + b != 7 and a + b >= 4)
    user.choose(user.find("What to look at", 1), "One die")
    user.type(user.find("Which die", 0), 2)
    assert user.find("Which die", 0).text() == "2nd rolled"
    user.choose("How this joins the part before", "or")
    assert chance(user) == share(lambda a, b: a + b != 7 or b >= 4)
    user.choose("How this joins the part before", "given")
    assert chance(user) == share(lambda a, b: a + b != 7, [dice for dice in ROLLS if dice[1] >= 4])
    user.click("Remove this part")
    assert user.find("Event A text").toPlainText() == "not roll == 7"


def test_closing_a_gap_makes_the_list_exhaustive(user):
    user.paste("Event B text", "roll > 7")
    assert (user.figures()["Exclusive"][0], user.figures()["Exhaustive"][0]) == ("Yes", "No")
    assert ("None of them", "41.67%", "5/12", "on a total of 2 to 6") in user.table().rows
    user.click("+ Add event")
    user.choose(user.find("Test", 2), "is at most")
    user.type(user.find("Value", 2), 7)
    assert user.verdicts()[:2] == [
        "Not mutually exclusive: A and C both happen on a total of 7.",
        "Exhaustive: at least one of the events happens on every roll.",
    ]
    user.click(user.find("Remove", 0))
    assert user.verdicts()[0] == "Mutually exclusive: A and B never happen together."


def test_events_follow_the_roll_to_coins(user):
    user.choose("Kind of die", "Coins")
    user.type("Number of dice", 3)
    user.choose(user.find("Value", 1), "T")
    assert (chance(user), chance(user, "P(A | B)")) == (Fraction(7, 8), Fraction(3, 4))


def test_an_error_shows_under_its_event(user):
    user.paste("Event B text", "roll[3] == 1")
    (message,) = user.errors()
    assert user.find("Event B text").accessibleDescription() == message


def test_the_axis_title_stays_centred_when_it_changes(user):
    user.wait()
    user.paste("Event A text", "roll > 7 given roll > 3")
    user.wait()
    axis = user.results.plot.canvas.getAxis("bottom")
    axis.show_scale(Scale("A title that is much longer than the one before"))
    middle = axis.label.x() + axis.label.boundingRect().width() / 2
    assert middle == pytest.approx(axis.size().width() / 2, abs=2)


def test_text_after_numbers_is_set_apart_but_copied_plain(user):
    user.table()
    table = user.results.table
    assert table.view.model().index(0, 3).data().startswith("\N{EM SPACE}")
    assert "\troll == 7" in copied(user, "Copy Table")
