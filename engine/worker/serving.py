"""The worker's side of the pipe: one job after another."""

from __future__ import annotations

import gc
import logging
import sys
import time
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection

import msgspec
from msgspec import Raw

from engine.core import limits
from engine.core.errors import InputError, LimitError
from engine.core.numbers import with_enough_precision
from engine.display import Answer, Failure
from engine.worker.blocks import Receiver
from engine.worker.digits import Check, with_digits
from engine.worker.jobs import KINDS
from engine.worker.messages import Done, Loading, Logged, Progress, Ready, Request, encode, to_worker

log = logging.getLogger(__name__)
_JOB_TYPES = {job_type.__name__: job_type for job_type in KINDS}
_blocks = Receiver()


class _ImportReporter:
    """A finder that finds nothing. It tells the parent of imports, which take SciPy a second."""

    _SECONDS_BETWEEN = 0.02

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._last = 0.0

    def find_spec(self, *_: object, **__: object) -> None:
        if time.monotonic() - self._last > self._SECONDS_BETWEEN:
            self._last = time.monotonic()
            self._connection.send_bytes(encode(Loading()))


class _LogSender(logging.Handler):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection

    def emit(self, record: logging.LogRecord) -> None:
        text = self.format(record).encode(errors="backslashreplace").decode()
        self._connection.send_bytes(encode(Logged(text)))


def serve(connection: Connection, preload: Sequence[str]) -> None:
    for module in preload:
        # A module that fails here fails again in its job, where that is reported.
        with suppress(Exception):
            import_module(module)
    gc.freeze()
    gc.enable()
    with suppress(EOFError, ConnectionError):
        connection.send_bytes(encode(Ready()))
        logging.root.addHandler(_LogSender(connection))
        sys.meta_path.insert(0, _ImportReporter(connection))
        while True:
            message = to_worker.decode(connection.recv_bytes())
            if isinstance(message, Request):
                connection.send_bytes(encode(_outcome(message, connection)))


def _outcome(request: Request, connection: Connection) -> Done | Failure:
    try:
        return Done(Raw(encode(_reply(request, connection))))
    except InputError as error:
        cause = "limit" if isinstance(error, LimitError) else "input"
        return Failure(error.message, error.field, error.place, cause)  # type: ignore[arg-type]
    except MemoryError:
        gigabytes = limits.WORKER_BYTES // 2**30
        return Failure(
            f"This exceeds the limit of {gigabytes} GB of memory. Try less at once.", cause="limit"
        )
    except RecursionError:
        return Failure("This exceeds the limit on nesting. Split it into named parts.", cause="limit")
    except Exception as error:
        log.exception("A %s job failed", request.kind)
        return Failure(f"This is a bug in Oddsmith: {type(error).__name__}: {error}"[:300], cause="bug")


def _reply(request: Request, connection: Connection) -> object:
    job_type = _JOB_TYPES[request.kind]
    job = _blocks.job(request, job_type)
    function = KINDS[job_type].load()

    def work(checked: Check) -> object:
        reply = function(job)
        if isinstance(reply, Generator):
            return _streamed(map(checked, reply), connection)
        return checked(reply)

    ties: list[str] = []
    reply = with_enough_precision(partial(with_digits, request.digits, work), ties.append)
    if ties and isinstance(reply, Answer):
        return msgspec.structs.replace(reply, notes=(*reply.notes, *ties))
    return reply


def _streamed(steps: Iterable[object], connection: Connection) -> object:
    step = None
    for step in steps:
        connection.send_bytes(encode(Progress(Raw(encode(step)))))
        # During a job, the only thing the parent sends is a Stop.
        if connection.poll():
            break
    return step
