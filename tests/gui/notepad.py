"""The smallest tab there can be, for testing the frame around the real ones."""

from msgspec.structs import replace

from gui.tabs.base import Tab
from gui.widgets.fields import TextField

HUGE_ROLL = "for n in 1..2000: P((n + 5000)d20 > 60000)"
"""Within every limit, but far too slow to finish."""


class NotepadTab(Tab):
    sheet_name = "distributions"

    def build(self):
        self.field = TextField("Formula")
        self.field.edited.connect(self._on_typed)
        self.inputs.addWidget(self.field)

    def show_sheet(self, sheet):
        self.field.show_value(sheet.formula if sheet.view == "formula" else "")

    def show_failure(self, failure):
        is_mine = failure is not None and failure.place is not None
        self.field.show_error(failure.message if is_mine else "")
        return is_mine

    def _on_typed(self, text):
        self.edit("Type", replace(self.sheet, view="formula", formula=text), merge="formula")
