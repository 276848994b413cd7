"""Fields to type in.

Like every control here, a field has `show_value`, which emits nothing, and `edited`, which only the user
causes. While it emits it ignores `show_value`, so the echo of an edit never disturbs the typing.
"""

from gui.widgets.fields.echo import Echo
from gui.widgets.fields.text import NumberText, TextArea, TextField
from gui.widgets.fields.whole import FieldPanel, WholeField

__all__ = ["Echo", "FieldPanel", "NumberText", "TextArea", "TextField", "WholeField"]
