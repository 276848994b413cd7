import subprocess
import sys
import time
from pathlib import Path

import pytest

from engine.display import Failure
from engine.workbook.distributions import DistributionsSheet
from engine.worker.jobs import KINDS, Formulas, Kind
from engine.worker.process import Worker

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can enforce it")


def formula(text):
    return DistributionsSheet(view="formula", formula=text)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def start():
    workers = []

    def start_worker(**settings):
        workers.append(Worker(**settings))
        return workers[-1]

    yield start_worker
    for worker in workers:
        worker.kill()


def replies_of(worker):
    replies = []
    wait_until(lambda: replies.extend(worker.poll()) or not worker.is_busy)
    return replies


def test_bad_input_keeps_its_place_and_the_worker_goes_on(start):
    worker = start()
    failure = worker.run(formula("1 + nonsense"))
    assert (failure.cause, failure.place) == ("input", (4, 12))
    assert worker.run(formula("comb(5, 3)")).figures[0].text == "10"


def test_a_generator_streams_its_steps_and_can_be_stopped_between_them(start):
    worker = start()
    worker.submit(Formulas(("1", "2", "3"), "#000"))
    assert [reply.value.latex for reply in replies_of(worker) if not reply.final] == ["1", "2", "3"]
    worker.submit(Formulas(tuple(map(str, range(5_000))), "#000"))
    worker.ask_to_stop()
    assert len(replies_of(worker)) < 5_000
    assert not worker.is_dead


@linux_only
def test_an_unexpected_exception_is_called_a_bug(start, monkeypatch):
    monkeypatch.setitem(KINDS, Formulas, Kind("math", "sqrt", float))
    # Only a forked worker sees the patch.
    failure = start(start_method="fork").run(Formulas((), ""))
    assert failure.cause == "bug"
    assert "TypeError" in failure.message


@linux_only
def test_running_out_of_memory_is_an_ordinary_failure(start):
    failure = start(memory_bytes=400 * 2**20).run(formula("P(1500d100 > 75000)\n2000d100"))
    assert isinstance(failure, Failure)
    assert "memory" in failure.message


def test_where_the_system_has_no_cap_the_parent_watches_the_memory(start, monkeypatch):
    monkeypatch.setattr("engine.worker.process.SYSTEM_CAPS_MEMORY", False)
    assert start().run(formula("comb(5, 3)")).figures[0].text == "10"
    # Python and the maths alone take more than this.
    worker = start(memory_bytes=2**24)
    failure = worker.run(formula("P(1500d100 > 75000)"))
    assert (failure.cause, worker.is_dead) == ("limit", True)
    assert "exceeds the limit of 0.015625 GB" in failure.message


@linux_only
def test_a_busy_worker_dies_with_its_parent():
    parent = """
import os, time
from engine.workbook.distributions import DistributionsSheet
from engine.worker.process import Worker
worker = Worker()
worker.submit(DistributionsSheet(view="formula", formula="for n in 1..2000: P((n + 5000)d20 > 60000)"))
while worker.silent_seconds < 0.1:
    assert not worker.poll()
    time.sleep(0.01)
print(worker.pid, flush=True)
os._exit(0)
"""
    with subprocess.Popen([sys.executable, "-c", parent], stdout=subprocess.PIPE) as process:
        status = Path(f"/proc/{int(process.stdout.readline())}/status")

    def has_ended():
        try:
            return "zombie" in status.read_text()
        except OSError:
            return True

    wait_until(has_ended)
