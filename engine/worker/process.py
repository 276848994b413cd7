"""The parent's side of the pipe. Only `run` blocks."""

from __future__ import annotations

import gc
import logging
import multiprocessing
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw

from engine.core import limits
from engine.display import Failure
from engine.worker.blocks import Sender
from engine.worker.confinement import SYSTEM_CAPS_MEMORY, MemoryWatch, confine
from engine.worker.jobs import KINDS
from engine.worker.messages import Done, Logged, Progress, Ready, Stop, encode, from_worker


class Reply(NamedTuple):
    value: Any
    """The job's kind of reply, or a `Failure`."""
    final: bool = True


def _main(connection: object, preload: Sequence[str], memory_bytes: int | None) -> None:
    confine(memory_bytes)
    # Imports make no garbage. `serve` turns the collector back on after them.
    gc.disable()
    # By name, because it loads FLINT, which the parent must not.
    import_module("engine.worker.serving").serve(connection, preload)


class Worker:
    """One process, doing one job at a time. Once dead it stays dead."""

    def __init__(
        self,
        preload: Sequence[type] = (),
        *,
        seconds: float = limits.WINDOW_SECONDS,
        memory_bytes: int = limits.WORKER_BYTES,
        start_method: str = "spawn",
    ) -> None:
        context: Any = multiprocessing.get_context(start_method)
        self._connection, far_end = context.Pipe()
        modules = [KINDS[job_type].module for job_type in preload]
        cap = memory_bytes if SYSTEM_CAPS_MEMORY else None
        self._process = context.Process(target=_main, args=(far_end, modules, cap), daemon=True)
        self._process.start()
        far_end.close()
        self.pid: int = self._process.pid
        self._watch = None if SYSTEM_CAPS_MEMORY else MemoryWatch(self.pid, memory_bytes)
        self.is_dead = False
        self.is_ready = False
        self._seconds, self._memory_bytes = seconds, memory_bytes
        self._is_timed = True
        self._reply_type: type | None = None
        self._unsent: bytes | None = None
        self._blocks = Sender()
        self._advanced_at = self._heard_at = time.monotonic()

    @property
    def is_busy(self) -> bool:
        return self._reply_type is not None

    @property
    def silent_seconds(self) -> float:
        """How long the job has been computing since it last imported anything or showed progress."""
        return time.monotonic() - self._heard_at if self.is_busy and self.is_ready else 0.0

    def submit(self, job: object, *, is_timed: bool = True, digits: int | None = None) -> None:
        assert not self.is_busy
        self._is_timed = is_timed
        self._unsent = encode(self._blocks.request(job, digits))
        self._reply_type = KINDS[type(job)].reply
        self._advanced_at = time.monotonic()
        self._send_if_ready()

    def ask_to_stop(self) -> None:
        """A streaming job ends at its next step; any other takes no notice."""
        if self.is_ready:
            with suppress(OSError):
                self._connection.send_bytes(encode(Stop()))

    def poll(self) -> list[Reply]:
        """What has arrived. Death, and a job that goes too long without progress, come as failures."""
        replies: list[Reply] = []
        gigabytes = self._memory_bytes / 2**30
        try:
            while not self.is_dead and self._connection.poll():
                replies += self._receive()
        except (EOFError, OSError):
            message = f"The calculation stopped, most likely at the limit of {gigabytes:g} GB of memory."
            replies += self._give_up(f"{message} Try a smaller question.")
        if self.is_busy and self._watch and self._watch.is_exceeded():
            replies += self._give_up(
                f"This exceeds the limit of {gigabytes:g} GB of memory. Try less at once."
            )
        if self.is_busy and self._is_timed and time.monotonic() - self._advanced_at > self._seconds:
            message = f"This passes the time limit of {self._seconds:g} seconds. Try a smaller question."
            replies += self._give_up(message)
        return replies

    def run(self, job: object, *, digits: int | None = None) -> Any:
        """Wait for the job's last reply."""
        self.submit(job, digits=digits)
        while True:
            for reply in self.poll():
                if reply.final:
                    return reply.value
            with suppress(OSError):
                self._connection.poll(0.1)

    def kill(self) -> None:
        if not self.is_dead:
            self.is_dead, self._reply_type = True, None
            self._process.kill()
            # Freeing gigabytes takes a while; multiprocessing reaps what is not waited for.
            self._process.join(0.05)
            self._connection.close()

    def _send_if_ready(self) -> None:
        # Sending a big job to a worker that is still starting would block.
        if self.is_ready and self._unsent is not None:
            request, self._unsent = self._unsent, None
            with suppress(OSError):  # The next poll reports the death.
                self._connection.send_bytes(request)
            self._heard_at = time.monotonic()

    def _receive(self) -> list[Reply]:
        message = from_worker.decode(self._connection.recv_bytes())
        self._heard_at = time.monotonic()
        match message:
            case Ready():
                self.is_ready = True
                self._send_if_ready()
            case Logged():
                logging.getLogger(__name__).error("In a worker: %s", message.text)
            case Progress():
                self._advanced_at = self._heard_at
                return [Reply(self._decoded(message.reply), final=False)]
            case Done() | Failure():
                value = self._decoded(message.reply) if isinstance(message, Done) else message
                self._reply_type = None
                return [Reply(value)]
        return []

    def _decoded(self, reply: Raw) -> Any:
        try:
            return msgspec.msgpack.decode(reply, type=self._reply_type)
        except msgspec.ValidationError as error:
            return Failure(f"This is a bug in Oddsmith: {error}", cause="bug")

    def _give_up(self, message: str) -> list[Reply]:
        was_busy = self.is_busy
        self.kill()
        return [Reply(Failure(message, cause="limit"))] if was_busy else []
