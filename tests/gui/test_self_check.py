import pytest
from PySide6.QtGui import QIcon

import resources
from gui import self_check, theme
from gui.tabs.dice.tab import DiceTab


@pytest.mark.parametrize("part", ["Icons", "Manual"])
def test_a_missing_part_fails_the_check_and_is_named(open_tabs, monkeypatch, tmp_path, capsys, part):
    window = open_tabs(DiceTab).window
    if part == "Icons":
        monkeypatch.setattr(theme, "icon", lambda name: QIcon())
    else:
        monkeypatch.setattr(resources, "manual_folder", lambda: tmp_path)
    assert self_check.check_window(window) == 1
    lines = capsys.readouterr().out.splitlines()
    assert [line.partition(":")[0] for line in lines if "FAILED" in line] == [part]
    assert lines[-1] == "Dice: 58.33%"
