"""A tab that offers several views, of which one is open and asked."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.display import Answer, Failure
from gui.tabs.base import S, Tab
from gui.widgets.choices import Segmented


class View(QWidget, Generic[S]):
    """The inputs of one view. While it is open, its `tools` stand above the plot."""

    name: ClassVar[str]
    """Its field of the sheet."""
    title: ClassVar[str]
    also_reads: ClassVar[tuple[str, ...]] = ()
    """The other fields of the sheet that its answer depends on."""

    def __init__(self, tab: Tab[S]) -> None:
        super().__init__()
        self.tab: Tab[S] = tab
        self.tools = QWidget()

    def change(self, undo_label: str, merge: Hashable = None, **changes: object) -> None:
        """Edit some fields of this view's inputs."""
        self.set_inputs(undo_label, replace(getattr(self.tab.sheet, self.name), **changes), merge)

    def set_inputs(self, undo_label: str, inputs: object, merge: Hashable = None) -> None:
        self.tab.edit(undo_label, replace(self.tab.sheet, **{self.name: inputs}), merge)

    def show_sheet(self, sheet: S) -> None:
        raise NotImplementedError

    def show_failure(self, failure: Failure | None) -> bool:
        """Put the message beside its field and say so. None clears all."""
        raise NotImplementedError

    def left(self) -> None:
        """Another view has opened."""

    def show_answer(self, answer: Answer) -> None:
        """For controls that depend on the answer."""

    def marker_dragged(self, field: str, text: str) -> None:
        """A marker on the plot was dragged to the number `text`."""

    def question(self, sheet: S) -> S:
        """Only what this view reads, so that a large data set does not travel with each tick of a slider."""
        fields: dict[str, Any] = {
            name: getattr(sheet, name) for name in ("view", self.name, *self.also_reads)
        }
        return type(sheet)(**fields)

    def can_simulate(self, sheet: S) -> bool:
        return False


V = TypeVar("V", bound=View[Any])


class ViewsTab(Tab[S]):
    """A view is built when it is first opened."""

    @property
    def view_types(self) -> tuple[type[View[Any]], ...]:
        raise NotImplementedError

    def build(self) -> None:
        self._views: dict[str, View[S]] = {}
        self._choice = Segmented("View", {view.name: view.title for view in self.view_types})
        self._choice.edited.connect(self.change_view)
        self.inputs.addWidget(self._choice)

    @property
    def open_view(self) -> View[S]:
        return self.view(next(kind for kind in self.view_types if kind.name == self.sheet.view))

    def view(self, kind: type[V]) -> V:
        self.show_inputs()
        if kind.name not in self._views:
            built = self._views[kind.name] = kind(self)
            built.hide()
            built.tools.hide()
            self.inputs.addWidget(built)
            self.plot_tools.addWidget(built.tools)
        view = self._views[kind.name]
        assert isinstance(view, kind)
        return view

    def show_sheet(self, sheet: S) -> None:
        self._choice.show_value(sheet.view)
        opened = self.open_view
        for view in self._views.values():
            if view is not opened and not view.isHidden():
                view.hide()
                view.tools.hide()
                view.left()
                # The messages of one view mean nothing over the answer of another.
                self.show_failure(None)
        opened.show_sheet(sheet)
        opened.show()
        opened.tools.show()

    def show_failure(self, failure: Failure | None) -> bool:
        for view in self._views.values():
            view.show_failure(None)
        return self.open_view.show_failure(failure)

    def show_answer(self, answer: Answer) -> None:
        super().show_answer(answer)
        self.open_view.show_answer(answer)

    def question(self, sheet: S) -> S:
        return self.open_view.question(sheet)

    def can_simulate(self, sheet: S) -> bool:
        return self.open_view.can_simulate(sheet)

    def marker_dragged(self, field: str, text: str) -> None:
        self.open_view.marker_dragged(field, text)
