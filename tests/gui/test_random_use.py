"""Thousands of random actions. For others, set RANDOM_USE_SEEDS to a range such as 100-120."""

import gc
import os

import psutil
import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from engine.display import Failure
from engine.workbook import Workbook, file
from engine.worker.process import Worker
from tests.gui.monkey import Monkey

FIRST, LAST = map(int, os.environ.get("RANDOM_USE_SEEDS", "1-4").split("-"))
BURSTS = (1, 2, 3, 5, 9) * 30
"""How many actions come before each check."""
WORTH_WAITING = 15_000
"""Milliseconds. A question that takes longer is cancelled, as a user would."""
MOST_WORKERS = 6
"""Five lanes and a spare."""


@pytest.fixture(scope="module")
def second_opinion():
    """The answer of a worker that the window knows nothing of."""
    worker = Worker()
    yield worker.run
    worker.kill()


def has_answered(user):
    try:
        user.qtbot.waitUntil(lambda: user.tab.is_current, timeout=WORTH_WAITING)
    except user.qtbot.TimeoutError:
        user.press("Esc")
        assert user.tab.is_current, "Nothing was being worked out, and nothing was on show"
    return not (user.tab.failure and user.tab.failure.cause in ("cancelled", "limit"))


def check_what_is_shown(user, second_opinion):
    tab = user.tab
    if tab.failure:
        assert tab.failure.cause != "bug", tab.failure
        assert user.results.is_dimmed and (user.errors() or user.banner() or has_a_prompt(user)), tab.failure
        if tab.mistyped_field():
            return
    fresh = second_opinion(tab.long_question(tab.sheet) or tab.question(tab.sheet))
    if isinstance(fresh, Failure):
        assert tab.failure == fresh
    else:
        assert tab.failure is None and not user.results.is_dimmed
        assert (user.results.answer.figures, user.results.accuracy.text()) == (fresh.figures, fresh.accuracy)
        assert not fresh.table or user.results.table.grid == fresh.table


def has_a_prompt(user):
    return bool(user.find_all("Pick them") or user.find_all("Go to the deck"))


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_random_use_raises_nothing_and_leaves_no_stale_answer(whole_program, second_opinion, tmp_path, seed):
    user, monkey, checked = whole_program, Monkey(whole_program, seed), 0
    document = user.window.document
    try:
        for actions in BURSTS:
            monkey.hurry(actions)
            if has_answered(user):
                check_what_is_shown(user, second_opinion)
                checked += 1
    finally:
        print(*monkey.lately, user.tab.sheet, sep="\n")
    assert checked > len(BURSTS) / 2
    file.save(document.workbook, tmp_path / "random.odds")
    assert file.load(tmp_path / "random.odds") == document.workbook
    while document.undo_label:
        document.undo()
    assert document.workbook == Workbook()


def workers():
    running = psutil.process_iter(["ppid", "cmdline"])
    children = [each for each in running if each.info["ppid"] == os.getpid()]
    return {each.pid for each in children if "spawn_main" in " ".join(each.info["cmdline"] or ())}


def test_using_the_window_again_takes_no_more_objects_or_processes(whole_program):
    user, others = whole_program, workers()

    def census_after_a_round():
        monkey = Monkey(user, seed=0)
        for actions in BURSTS[:25]:
            monkey.hurry(actions)
            has_answered(user)
        user.window.document.new()
        for name in user.window.desk.sheet_names:
            tab = user.window.desk.show_tab(name)
            for view in reversed(tab.view_types):
                tab.change_view(view.name)
                user.wait()
        user.window.document.new()
        user.go_to("Dice")
        user.qtbot.wait(50)
        gc.collect()
        return len(user.window.findChildren(QObject)), len(QApplication.allWidgets()), len(gc.get_objects())

    settled = [census_after_a_round() for _ in range(2)][-1]
    later = [census_after_a_round() for _ in range(2)][-1]
    for before, after in zip(settled, later, strict=True):
        assert after <= 1.05 * before
    assert len(workers() - others) <= MOST_WORKERS
