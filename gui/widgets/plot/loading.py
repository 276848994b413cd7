"""Loads only the parts of pyqtgraph and of Qt that the plot uses. The rest took a third of the start-up.

Each stand-in here fetches the real thing when it is asked for, so a pyqtgraph that needs more still works.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

from PySide6 import QtCore, QtGui, QtWidgets

_UNUSED_ITEMS = """
    ArrowItem BoxplotItem ColorBarItem CurvePoint DateAxisItem ErrorBarItem FillBetweenItem GradientEditorItem
    GradientLegend GraphicsLayout GraphItem GridItem HistogramLUTItem ImageItem IsocurveItem LinearRegionItem
    PColorMeshItem ROI ScaleBar TargetItem VTickGroup
"""
_UNUSED_WIDGETS = """
    CheckTable ColorButton ColorMapWidget ComboBox DataFilterWidget DataTreeWidget DiffTreeWidget
    FeedbackButton GradientWidget GraphicsLayoutWidget HistogramLUTWidget JoystickButton LayoutWidget
    PathButton ProgressDialog RawImageWidget ScatterPlotWidget SpinBox TableWidget TreeWidget ValueLabel
"""
_UNUSED = (
    "pyqtgraph.imageview",
    *(f"pyqtgraph.graphicsItems.{name}" for name in _UNUSED_ITEMS.split()),
    *(f"pyqtgraph.widgets.{name}" for name in _UNUSED_WIDGETS.split()),
)


class _Mirror(ModuleType):
    """PySide sets up a class when it is first used, but pyqtgraph's own mirrors of Qt copy them all."""

    def __init__(self, module: ModuleType) -> None:
        super().__init__(module.__name__.replace("PySide6", "pyqtgraph.Qt"))
        self._module = module

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, value := getattr(self._module, name))
        return value


class _Unused(ModuleType):
    """It gives nothing to `import *`, which is how pyqtgraph gathers its parts."""

    __all__ = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        self.step_aside()
        return getattr(import_module(self.__name__), name)

    def step_aside(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


def load_pyqtgraph() -> None:
    if "pyqtgraph" in sys.modules:
        return
    with ExitStack() as afterwards:
        for module in (QtCore, QtGui, QtWidgets):
            mirror = _Mirror(module)
            sys.modules[mirror.__name__] = mirror
            afterwards.enter_context(_nothing_to_copy(module))
        for name in _UNUSED:
            unused = sys.modules[name] = _Unused(name)
            afterwards.callback(unused.step_aside)
        import_module("pyqtgraph")


@contextmanager
def _nothing_to_copy(module: ModuleType) -> Iterator[None]:
    """pyqtgraph copies what `dir` lists."""
    names = vars(module)
    listing, names["__dir__"] = names.get("__dir__"), list
    try:
        yield
    finally:
        del names["__dir__"]
        if listing:
            names["__dir__"] = listing
