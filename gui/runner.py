"""Sends jobs to worker processes. Edits coalesce, and the newest wins."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QTimer

from engine.display import Failure
from engine.worker.process import Reply, Worker

_LEAST_PATIENCE, _MOST_PATIENCE = 0.2, 1.0
"""An outdated job may compute for twice as long as the last one took, within these seconds.

So a drag still gets answers, and does not swap a job that is nearly done for a worker that must warm up.
"""
_POLL_MILLISECONDS = 2

Listener = Callable[[Any], None]


@dataclass(eq=False)
class _Asked:
    job: object
    on_done: Listener
    on_progress: Listener | None
    on_outdated: Listener | None
    is_timed: bool


class Lane(QObject):
    """One worker, the job it is doing, and the one job that waits. It starts with its first job."""

    def __init__(self, parent: QObject, *, keep_spare: bool) -> None:
        super().__init__(parent)
        self.worker: Worker | None = None
        self.digits: int | None = None
        self._spare: Worker | None = None
        self._keep_spare = keep_spare
        self._job_types: set[type] = set()
        """Those asked so far, whose maths a spare loads in advance."""
        self._patience, self._started_at = _LEAST_PATIENCE, 0.0
        self._running: _Asked | None = None
        self._newest: _Asked | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.poll)

    @property
    def is_busy(self) -> bool:
        return self._newest is not None

    def ask(
        self,
        job: object,
        on_done: Listener,
        *,
        on_progress: Listener | None = None,
        on_outdated: Listener | None = None,
        is_timed: bool = True,
    ) -> None:
        """`on_done` gets the reply or a `Failure`, unless a newer job is asked first.

        A reply that arrives after that, but before the newer one's, goes to `on_outdated`.
        """
        self._replace_newest(_Asked(job, on_done, on_progress, on_outdated, is_timed))
        if not self._timer.isActive():
            self._timer.start(0)

    def cancel(self) -> None:
        cancelled = self._newest
        self.forget()
        if cancelled:
            cancelled.on_done(Failure("Cancelled.", cause="cancelled"))

    def forget(self) -> None:
        """Drop what was asked, and tell no one."""
        self._replace_newest(None)
        if self._running:
            self._running.on_outdated = None

    def close(self) -> None:
        self._timer.stop()
        for worker in (self.worker, self._spare):
            if worker:
                worker.kill()
        self.worker = self._spare = self._running = self._newest = None

    def _replace_newest(self, asked: _Asked | None) -> None:
        if self.worker and self._running and self._running is self._newest:
            self.worker.ask_to_stop()
        self._newest = asked

    def poll(self) -> None:
        """Deliver what has come, and start the job that waits. The event loop does this unasked."""
        self._timer.setInterval(_POLL_MILLISECONDS)
        if self.worker:
            for reply in self.worker.poll():
                self._deliver(reply)
        outdated = self._running is not None and self._running is not self._newest
        is_overdue = outdated and self.worker and self.worker.silent_seconds > self._patience
        if self.worker and is_overdue and self._can_do_without_worker():
            self.worker.kill()
            self._running = None
        if self._running is None:
            if self._newest:
                self._start(self._newest)
            else:
                self._timer.stop()

    def _can_do_without_worker(self) -> bool:
        """An outdated job runs on while a spare starts, so the wait is for whichever is done first."""
        if not self._keep_spare:
            return True
        spare = self._started_spare()
        spare.poll()
        return spare.is_ready or spare.is_dead

    def _started_spare(self) -> Worker:
        self._spare = self._spare or Worker(list(self._job_types))
        return self._spare

    def _prepare_spare(self, job_type: type) -> None:
        if job_type not in self._job_types:
            self._job_types.add(job_type)
            if stale := self._take_spare():
                stale.kill()
        self._started_spare()

    def _start(self, asked: _Asked) -> None:
        if self.worker is None or self.worker.is_dead:
            self.worker = self._take_spare() or Worker([type(asked.job)])
        self._running, self._started_at = asked, time.monotonic()
        try:
            self.worker.submit(asked.job, is_timed=asked.is_timed, digits=self.digits)
        except UnicodeError:
            self._deliver(Reply(Failure("Some text here holds a broken character. Type it again.")))

    def _take_spare(self) -> Worker | None:
        spare, self._spare = self._spare, None
        if spare:
            spare.poll()
        return spare if spare and not spare.is_dead else None

    def _deliver(self, reply: Reply) -> None:
        asked = self._running
        if asked is None:
            return
        is_newest, failed = asked is self._newest, isinstance(reply.value, Failure)
        if not reply.final:
            if is_newest and asked.on_progress and not failed:
                asked.on_progress(reply.value)
            return
        self._running = None
        self._patience = max(_LEAST_PATIENCE, min(_MOST_PATIENCE, 2 * (time.monotonic() - self._started_at)))
        if is_newest:
            self._newest = None
            asked.on_done(reply.value)
            # Only now, so that the spare's start-up does not delay the answer.
            if self._keep_spare:
                self._prepare_spare(type(asked.job))
        elif asked.on_outdated and not failed:
            asked.on_outdated(reply.value)


class Runner(QObject):
    """Long jobs, simulations, typesetting and files have workers of their own, so none holds up another."""

    def __init__(self, first_worker: Worker | None = None) -> None:
        super().__init__()
        self.live = Lane(self, keep_spare=True)
        self.live.worker = first_worker
        self.long = Lane(self, keep_spare=False)
        self.sampling = Lane(self, keep_spare=False)
        self.typesetting = Lane(self, keep_spare=False)
        self.files = Lane(self, keep_spare=False)
        self._lanes = (self.live, self.long, self.sampling, self.typesetting, self.files)

    def use_digits(self, digits: int | None) -> None:
        """For every job that starts from now on. None is the standard."""
        for lane in self._lanes:
            lane.digits = digits

    def cancel(self) -> None:
        for lane in self._lanes:
            lane.cancel()

    def forget(self) -> None:
        for lane in self._lanes:
            lane.forget()

    def close(self) -> None:
        for lane in self._lanes:
            lane.close()
