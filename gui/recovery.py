"""Offering the work that a crashed or killed window left behind."""

from __future__ import annotations

import logging
from collections.abc import Callable
from datetime import datetime

from PySide6.QtWidgets import QWidget

from engine.workbook import autosave
from engine.workbook.autosave import Unsaved
from engine.workbook.formats import NewerFormatError
from gui import dialogs
from gui.autosaver import Autosaver, Slot
from gui.folders import state_folder

log = logging.getLogger(__name__)
_RECOVER, _DISCARD, _LATER = "Recover", "Discard…", "Not Now"
_COMMAND = "File ▸ Recover Unsaved Work"


def offer(window: QWidget, autosaver: Autosaver, may_replace: Callable[[], bool]) -> bool:
    """Ask about each in turn, until one is recovered. Returns whether there was any."""
    was_any = False
    for slot in Slot.abandoned():
        was_any = True
        if (unsaved := _read(window, slot)) and _is_wanted(window, slot, unsaved) and may_replace():
            autosaver.adopt(slot, unsaved)
            break
        slot.leave()
    return was_any


def warn_of_no_autosave(window: QWidget, reason: str) -> None:
    log.warning("Autosave failed: %s", reason)
    dialogs.notify(
        window,
        "Autosave is not working, so a crash would lose your changes. Save them yourself.",
        f"{reason}\nAutosave uses {state_folder()}, and keeps trying.",
    )


def _read(window: QWidget, slot: Slot) -> Unsaved | None:
    try:
        return autosave.read(slot.folder)
    except NewerFormatError:
        dialogs.warn(window, "A newer Oddsmith left unsaved work. It is kept for that version to recover.")
    except (OSError, ValueError) as error:
        log.warning("The autosave in %s is damaged: %s", slot.folder, error)
        kept = state_folder() / "damaged" / slot.folder.name
        try:
            # Out of the way, so that it is reported only once.
            kept.parent.mkdir(0o700, exist_ok=True)
            slot.folder.rename(kept)
        except OSError:
            kept = slot.folder
        dialogs.warn(window, f"Some unsaved work is damaged and cannot be recovered. It is kept in {kept}.")
    return None


def _is_wanted(window: QWidget, slot: Slot, unsaved: Unsaved) -> bool:
    name = unsaved.path.name if unsaved.path else "an untitled workbook"
    moment = datetime.fromtimestamp(autosave.written_at(slot.folder) or 0)
    detail = f"The last change was at {moment:%H:%M} on {moment.day} {moment:%B %Y}."
    if others := _others_waiting():
        more = "Another workbook is" if others == 1 else f"{others} other workbooks are"
        detail += f"\n\n{more} waiting too. For the next, start Oddsmith again or choose {_COMMAND}."
    question = f"Oddsmith stopped with unsaved changes to {name}. Recover them?"
    choice = dialogs.ask(window, question, detail, safe=_RECOVER, risky=_DISCARD, way_out=_LATER)
    if choice == _DISCARD:
        question = f"Discard the changes to {name} for good?"
        if dialogs.ask(window, question, "This cannot be undone.", safe="", risky="Discard") != "Discard":
            return _is_wanted(window, slot, unsaved)
        slot.discard()
    return choice == _RECOVER


def _others_waiting() -> int:
    others = list(Slot.abandoned())
    for slot in others:
        slot.leave()
    return len(others)
