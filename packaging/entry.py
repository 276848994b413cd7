"""Where both packaged programs start. The name of the executable says which one this is."""

import multiprocessing
import sys
from importlib import import_module
from pathlib import Path

# A worker goes no further than this.
multiprocessing.freeze_support()
if Path(sys.executable).stem.lower() == "oddsmith-cli":
    from engine.cli.main import main as command_line

    sys.exit(command_line())
else:
    from gui.launch import main as window

    # PyInstaller would run this first in every process, and it loads Qt.
    import_module("pyi_rth_pyside6")
    sys.exit(window())
