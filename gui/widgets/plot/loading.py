"""Loads pyqtgraph without loading all of Qt.

PySide sets up each of its classes when it is first used. pyqtgraph copies them all into mirrors of Qt's
modules, which takes a fifth of the program's start-up. These mirrors fetch a class when it is asked for.
"""

from __future__ import annotations

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from PySide6 import QtCore, QtGui, QtWidgets

_MODULES = (QtCore, QtGui, QtWidgets)


class _Mirror(ModuleType):
    def __init__(self, module: ModuleType) -> None:
        super().__init__(module.__name__.replace("PySide6", "pyqtgraph.Qt"))
        self._module = module

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, value := getattr(self._module, name))
        return value


def load_pyqtgraph() -> None:
    if "pyqtgraph" in sys.modules:
        return
    listings = [vars(module).get("__dir__") for module in _MODULES]
    try:
        for module in _MODULES:
            mirror = _Mirror(module)
            sys.modules[mirror.__name__] = mirror
            # pyqtgraph copies what `dir` lists.
            vars(module)["__dir__"] = list
        import_module("pyqtgraph")
    finally:
        for module, listing in zip(_MODULES, listings, strict=True):
            del vars(module)["__dir__"]
            if listing:
                vars(module)["__dir__"] = listing
