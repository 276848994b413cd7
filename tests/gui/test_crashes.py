"""Real processes, killed without warning."""

import subprocess
import sys

import psutil
import pytest

from engine.workbook import Workbook, autosave, file
from engine.workbook.distributions import DistributionsSheet
from tests.gui.puppet import NO_WORKERS, PATIENCE_SECONDS, Puppet, until


@pytest.fixture
def start():
    started = []
    yield lambda *arguments: started.append(Puppet(*arguments)) or started[-1]
    for puppet in started:
        if puppet.process.returncode is None:
            puppet.kill()


def autosaved(home):
    folders = [index.parent for index in home.glob("recovery/*/workbook.json")]
    return sorted(autosave.read(folder).workbook.distributions.formula for folder in folders)


def dialog_of(puppet):
    (text,) = until(lambda: puppet.do("dialogs"))
    return text


def test_the_work_of_two_windows_comes_back_and_neither_touches_the_other(start, home):
    first = start(NO_WORKERS)
    first.do("type", "P(d6 > 1)")
    until(lambda: autosaved(home))
    second = start(NO_WORKERS)
    second.do("type", "P(d8 > 2)")
    until(lambda: len(autosaved(home)) == 2)
    assert second.do("dialogs") == []
    first.kill()
    second.kill()

    third = start(NO_WORKERS)
    assert "Another workbook is waiting" in dialog_of(third)
    third.do("click", "Recover")
    assert until(lambda: third.do("typed")) == "P(d8 > 2)"
    fourth = start(NO_WORKERS)
    assert "waiting" not in dialog_of(fourth)
    fourth.do("click", "Recover")
    assert until(lambda: fourth.do("typed")) == "P(d6 > 1)"
    assert autosaved(home) == ["P(d6 > 1)", "P(d8 > 2)"]

    third.do("quit")
    assert "Save the changes" in dialog_of(third)
    third.do("click", "Discard")
    third.process.communicate()
    assert (third.process.returncode, autosaved(home)) == (0, ["P(d6 > 1)"])


def test_a_bug_is_logged_and_shown_once_and_the_work_goes_on(start, home, tmp_path):
    file.save(Workbook(distributions=DistributionsSheet("formula", formula="7")), path := tmp_path / "a.odds")
    puppet = start()
    puppet.do("double_click", str(path))
    assert until(lambda: puppet.do("typed")) == "7"
    puppet.do("type", "8")
    puppet.do("break_painting")
    assert "has been autosaved" in dialog_of(puppet)
    assert autosaved(home) == ["8"]
    puppet.do("click", "OK")
    puppet.do("type", "9")
    until(lambda: autosaved(home) == ["9"])
    assert puppet.do("dialogs") == []
    assert (home / "oddsmith.log").read_text().count("ZeroDivisionError: while painting") == 3

    puppet.do("crash")
    puppet.process.communicate()
    assert "Fatal Python error" in (home / "crashes.log").read_text()
    assert autosaved(home) == ["9"]


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("ending", ["quit", "kill"])
def test_no_worker_outlives_the_window(start, ending):
    puppet = start()
    puppet.do("typed")
    window = psutil.Process(puppet.process.pid)

    def workers():
        return [each for each in window.children() if "--multiprocessing-fork" in each.cmdline()]

    # The spare starts once there is a first answer.
    until(lambda: len(workers()) == 2)
    puppet.do("occupy_every_lane", "for n in 1..2000: P((n + 5000)d20 > 60000)")
    until(lambda: all(puppet.do("busy_lanes")))
    assert len(workers()) == len(puppet.do("busy_lanes")) + 1
    children = window.children()
    try:
        puppet.do("quit") if ending == "quit" else puppet.process.kill()
        assert (puppet.process.wait(PATIENCE_SECONDS) == 0) == (ending == "quit")
        until(lambda: not any(map(is_running, children)))
    finally:
        for child in filter(is_running, children):
            child.kill()
    puppet.process.communicate()


def test_the_self_check_asks_nothing_and_leaves_autosaves_alone(home, tmp_path):
    (folder := home / "recovery" / ("0" * 16)).mkdir(parents=True)
    autosave.write(folder, autosave.Unsaved(Workbook(), None, ""))
    before = sorted(home.rglob("*"))
    (path := tmp_path / "broken.odds").write_text("{")
    command = [sys.executable, "-m", "tests.gui.puppet", str(path), "--self-check"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", input="", timeout=300)
    assert (done.returncode, done.stdout.count("FAILED")) == (1, 1)
    assert "FAILED: broken.odds is not an Oddsmith workbook, or it is damaged" in done.stdout
    assert sorted(home.rglob("*")) == before
