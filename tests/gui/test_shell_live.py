"""Answers follow edits, whatever becomes of the worker."""

import os
import signal

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from engine.workbook.distributions import DistributionsSheet
from gui.tabs.gambling.tab import GamblingTab
from tests.gui.driving import PATIENCE
from tests.gui.notepad import HUGE_ROLL, NotepadTab


@pytest.fixture
def user(open_tabs):
    user = open_tabs(NotepadTab, GamblingTab)
    user.type("Formula", "P(2d6 == 4)")
    assert "1/12" in user.headline()
    return user


def start_huge_roll(user):
    user.paste("Formula", HUGE_ROLL)
    user.qtbot.waitUntil(user.results.busy.isVisible, timeout=PATIENCE)
    user.qtbot.waitUntil(lambda: user.window.runner.live.worker.silent_seconds > 0.1, timeout=PATIENCE)
    return user.window.runner.live.worker


def test_bad_input_leaves_the_last_good_answer_dimmed(user):
    user.type("Formula", " +* 3", replace=False)
    assert "*" in user.errors()[0]
    assert (user.banner(), user.results.is_dimmed) == ("", True)
    assert user.results.answer.headline.text() == "8.333%"
    user.type("Formula", "P(d4 == 4)")
    assert "1/4" in user.headline()
    assert (user.errors(), user.results.is_dimmed) == ([], False)


def test_the_next_edit_cancels_a_huge_roll(user):
    worker = start_huge_roll(user)
    user.type("Formula", "P(d6 > 4)")
    assert "1/3" in user.headline()
    assert worker.is_dead
    assert not user.results.busy.isVisible()


def test_escape_cancels_a_huge_roll(user):
    worker = start_huge_roll(user)
    user.press("Esc")
    assert user.banner() == "Cancelled."
    assert user.results.is_dimmed
    user.qtbot.waitUntil(lambda: worker.is_dead, timeout=PATIENCE)


def test_a_killed_worker_is_reported_and_replaced(user):
    os.kill(start_huge_roll(user).pid, signal.SIGTERM)
    assert "stopped" in user.banner()
    user.type("Formula", "P(d6 > 4)")
    assert "1/3" in user.headline()


def test_a_cancelled_question_can_be_asked_again(user):
    user.paste("Formula", "P(d8 == 1)")
    user.press("Esc")
    user.click("Try again")
    assert "1/8" in user.headline()


def test_a_burst_of_edits_asks_only_the_newest(runner, qtbot):
    replies = []
    for n in range(50):
        runner.live.ask(
            DistributionsSheet("formula", formula=f"{n} + 1"), replies.append, on_outdated=replies.append
        )
    qtbot.waitUntil(lambda: not runner.live.is_busy, timeout=PATIENCE)
    assert [reply.figures[0].text for reply in replies] == ["50"]


def test_a_hidden_tab_is_not_asked_until_it_is_shown(user):
    user.go_to("Gambling EV")
    hidden, before = user.tab, user.answer()
    user.go_to("Distributions")
    user.window.document.edit("Change view", "gambling", replace(hidden.sheet, view="odds"))
    user.wait()
    assert (hidden.is_current, hidden.answer) == (False, None)
    user.go_to("Gambling EV")
    assert user.answer() != before


def test_leaving_a_tab_before_its_answer_comes_does_not_lose_it(user):
    user.paste("Formula", "P(d10 == 1)")
    user.go_to("Gambling EV")
    user.wait()
    user.go_to("Distributions")
    assert "1/10" in user.headline()


def test_text_that_looks_like_html_stays_text(user):
    name = "<img src=x><b>bold"
    user.paste("Formula", f'"{name}": d{{"<i>": 1, "a&b": 2}}')
    assert any(name in label for label in user.figures()) or name in user.table().headers
    showing = [label for label in user.window.findChildren(QLabel) if "<" in label.text()]
    assert showing
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}
    assert not any("<img" in label.toolTip() for label in showing)
