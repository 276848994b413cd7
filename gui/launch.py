"""The `oddsmith` command. Every worker imports this module as it starts, so it must not import Qt."""

import multiprocessing
import sys


def main() -> int:
    multiprocessing.freeze_support()
    from engine.workbook.dice import DiceSheet
    from engine.worker.process import Worker

    # It loads the maths while this process loads Qt.
    first_worker = Worker([DiceSheet])
    from gui.application import run

    return run(sys.argv[1:], first_worker)


if __name__ == "__main__":
    sys.exit(main())
