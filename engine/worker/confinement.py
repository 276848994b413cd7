"""Keeps a worker from outliving its parent or taking all the memory."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import time

SYSTEM_CAPS_MEMORY = sys.platform == "linux"
"""Where it does not, the parent keeps a `MemoryWatch`."""
_PR_SET_PDEATHSIG = 1
_SECONDS_BETWEEN_LOOKS = 0.05


class MemoryWatch:
    """In the parent, since a thread of the worker could not run during a call into FLINT."""

    def __init__(self, pid: int, most_bytes: int) -> None:
        self._pid, self._most_bytes = pid, most_bytes
        self._next_look = 0.0

    def is_exceeded(self) -> bool:
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        import psutil  # type: ignore[import-untyped]

        try:
            memory = psutil.Process(self._pid).memory_info()
        except psutil.Error:
            return False  # The pipe reports a death.
        # Only Windows has `private`, which counts what has been paged out too.
        return bool(getattr(memory, "private", memory.rss) > self._most_bytes)


def confine(memory_bytes: int | None) -> None:
    """In the worker. None leaves its memory to the parent."""
    # Ctrl+C reaches the whole process group; it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # OpenBLAS reserves address space for each core, which would count against the cap.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    _die_with_parent()
    if sys.platform == "linux" and memory_bytes is not None:
        import resource

        allowed = resource.getrlimit(resource.RLIMIT_AS)[0]
        cap = memory_bytes if allowed == resource.RLIM_INFINITY else min(allowed, memory_bytes)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        # GMP aborts when memory runs out, and that is no reason to write gigabytes to disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
        if os.getppid() != parent.pid:
            os._exit(1)
    else:
        # Second best: a thread cannot run until the current call into FLINT returns.
        def watch() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=watch, daemon=True).start()
