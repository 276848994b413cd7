"""The `oddsmith` command. Every worker imports this module as it starts, so it must not import Qt."""

from __future__ import annotations

import gc
import multiprocessing
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.worker.process import Worker


def start_worker() -> Worker:
    """It loads the maths while this process loads Qt."""
    # Start-up makes no garbage, and looking for some takes a fifth of it. The open window turns this back on.
    gc.disable()
    from engine.workbook.dice import DiceSheet
    from engine.worker.process import Worker

    return Worker([DiceSheet])


def main() -> int:
    multiprocessing.freeze_support()
    first_worker = start_worker()
    from gui.application import run

    return run(sys.argv[1:], first_worker)


if __name__ == "__main__":
    sys.exit(main())
