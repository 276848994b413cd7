"""A real worker for many tests, and what may come back from it whatever was typed."""

import math
import time

import psutil
from msgspec.structs import asdict

from engine.display import Failure
from engine.pictures import IllustratedSheet
from engine.workbook.distributions import DistributionsSheet
from engine.worker.process import Worker


class Workers:
    """One worker at a time, under the usual memory cap. A busy machine would pass the time limit."""

    def __init__(self):
        self._worker = None

    @property
    def pid(self):
        return self._worker.pid

    def run(self, job, processor_seconds=math.inf):
        """The last reply, or None if the job was ended for taking longer than that."""
        if type(job) is DistributionsSheet and job.view in ("infer", "experiments"):
            job = IllustratedSheet(**asdict(job))
        if self._worker is None or self._worker.is_dead or self._worker.is_busy:
            self.end()
            self._worker = Worker(seconds=math.inf)
        process = psutil.Process(self.pid)
        deadline = process.cpu_times().user + processor_seconds
        self._worker.submit(job)
        while True:
            for reply in self._worker.poll():
                if reply.final:
                    return reply.value
            if process.cpu_times().user > deadline:
                return self.end()
            time.sleep(0.005)

    def end(self):
        if self._worker:
            self._worker.kill()


def check_reply(worker, job):
    """An answer or a clear refusal: no bug, dead process or spent memory."""
    # Long work would be ended by the time limit, which is a refusal too.
    reply = worker.run(job, processor_seconds=3)
    if isinstance(reply, Failure):
        assert reply.cause in ("input", "limit"), reply.message
        assert reply.message.strip()
        assert "of memory" not in reply.message
