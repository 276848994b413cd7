from fractions import Fraction
from itertools import product
from math import comb

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.tabs.dice.tab import DiceTab


@pytest.fixture
def user(open_tabs):
    user = open_tabs(DiceTab)
    user.choose("View", "Grid")
    return user


def pool(dice, target, successes=range(3, 99)):
    hit = Fraction(11 - target, 10)
    return sum(comb(dice, k) * hit**k * (1 - hit) ** (dice - k) for k in successes if k <= dice)


def heat_map(user):
    user.answer()
    return user.find("Heat map")


def cells(user):
    shown = heat_map(user).map
    return {
        (int(column), int(row)): float(cell.text.rstrip("%"))
        for row, line in zip(shown.rows, shown.cells, strict=True)
        for column, cell in zip(shown.columns, line, strict=True)
    }


def test_it_opens_on_pool_size_against_target_number(user):
    assert Fraction(user.headline()[1]) == pool(5, 8)
    wanted = {
        (dice, target): float(100 * pool(dice, target)) for dice in range(3, 13) for target in range(5, 11)
    }
    assert cells(user) == pytest.approx(wanted, rel=5e-3)
    assert user.table().rows[0][:2] == ("5", "21.60%")
    assert "4077" in user.working()


def test_a_cell_can_be_read_and_chosen(user):
    view = heat_map(user)
    before, spot = view.grab().toImage(), view.cell_box(1, 0).center().toPoint()
    user.point_at(view, spot)
    assert view.caption == "dice = 3, target = 6: 12.50%   1/8"
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=spot)
    assert user.headline()[1] == "1/8"
    assert view.grab().toImage() != before
    pale, dark = (
        before.pixelColor(view.cell_box(*at).topLeft().toPoint() + spot / 40) for at in ((5, 0), (0, 9))
    )
    assert pale.lightness() > dark.lightness() + 80


def test_the_ranges_and_the_mean(user):
    for name, value in {
        "Across from": 2,
        "Across to": 6,
        "Across by": 4,
        "Down from": 3,
        "Down to": 9,
        "Down by": 6,
    }.items():
        user.type(name, value)
    user.choose("Show", "Mean")
    assert cells(user) == {(2, 3): 1.6, (6, 3): 4.8, (2, 9): 0.4, (6, 9): 1.2}
    user.choose("Across", "target")
    assert cells(user) == {(3, 2): 1.6, (3, 6): 4.8, (9, 2): 0.4, (9, 6): 1.2}


def test_the_test_its_value_and_a_slider(user):
    user.choose("Test", "at most")
    user.reach("Value").setFocus()
    user.press("Down")
    user.slide("dice slider", 0.5)
    assert Fraction(user.headline()[1]) == pool(10, 8, range(3))


def test_one_number_gives_a_curve_with_a_marker(user):
    user.choose("Down", "Nothing")
    assert [Fraction(row[2]) for row in user.table().rows] == [pool(dice, 8) for dice in range(3, 13)]
    user.drag_marker("dice", 9)
    assert Fraction(user.headline()[1]) == pool(9, 8)


def test_a_family_of_curves(user):
    user.choose("Start from", "Keep the highest")
    ways = sum(sum(sorted(dice)[-3:]) >= 15 for dice in product(range(1, 7), repeat=5))
    assert user.figures()["rolled = 5"] == (f"{100 * ways / 6**5:.2f}%",)
    assert [series.kind for series in user.answer().chart.series] == ["curve"] * 5
    user.choose("Show", "Chance")
    user.choose("Show", "Curves")
    assert user.summary().rows[0][:2] == ("rolled = 3", "21/2 = 10.5")


def test_a_number_that_only_the_value_names_is_not_called_unused(user):
    user.paste("Formula", "dice = 2\nneeded = 7\n(dice)d6")
    assert user.answer().notes[0].startswith("Nothing uses needed")
    user.type("Value", "needed")
    assert Fraction(user.headline()[1]) == Fraction(21, 36)
    assert user.answer().notes == ()


def test_the_sweep_follows_a_new_formula_and_its_errors_show(user):
    user.paste("Formula", "need = 12\nd20 >= need")
    assert user.table().rows[0] == ("8", "65.00%", "13/20")
    assert not user.find_all("Show")
    user.type("Across by", 0)
    assert user.errors() == ["This must be above 0."]
    user.paste("Formula", "need = 12\nd20 >= nede")
    assert "Did you mean need?" in user.errors()[0]


def test_a_roll_can_be_taken_from_the_rolls_view(user):
    user.choose("View", "Rolls")
    user.paste(user.find("Roll text", 0), "n = 3\n(n)d8")
    user.choose("View", "Grid")
    user.choose("Start from", "Rolls: Greatsword")
    assert user.headline() == ("13.5", "27/2")
