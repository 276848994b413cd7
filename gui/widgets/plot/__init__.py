"""The plot that every tab shares. It draws an `engine.display.Chart`."""

from gui.widgets.plot.loading import load_pyqtgraph

load_pyqtgraph()
