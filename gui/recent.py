"""The workbooks that were last opened or saved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtWidgets import QMenu

from gui.settings import store

MOST_RECENT = 10
_KEY = "files/recent"


def paths() -> list[Path]:
    """The newest first. They are not looked for here: one may be on a drive that is slow to answer."""
    stored = store().value(_KEY)
    # A list of one is read back as its only item.
    listed = stored if isinstance(stored, list) else [stored]
    return [Path(each) for each in listed if each and isinstance(each, str)][:MOST_RECENT]


def remember(path: Path) -> None:
    newest_first = dict.fromkeys([path.resolve(), *paths()])
    store().setValue(_KEY, [str(each) for each in newest_first][:MOST_RECENT])


def fill(menu: QMenu, open_file: Callable[[Path], None]) -> None:
    listed = paths()
    names = Counter(path.name for path in listed)
    for path in listed:
        words = path.name if names[path.name] == 1 else f"{path.name} – {path.parent}"
        action = menu.addAction(words.replace("&", "&&"), partial(open_file, path))
        action.setToolTip(f"<p style='white-space: pre'>{escape(str(path))}</p>")
    if listed:
        menu.addSeparator()
        menu.addAction("&Clear This List", lambda: store().remove(_KEY))
    else:
        menu.addAction("No recent workbooks").setEnabled(False)
