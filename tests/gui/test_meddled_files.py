"""A file of the right types either is refused or leaves the window and its worker whole.

MEDDLED_FILES=10000 tries every single change, which is slow.
"""

import os
import random

from engine.core.errors import InputError
from engine.workbook import file
from tests.engine.workbook.meddling import changed, single_changes


def test_a_meddled_file_is_refused_or_answered(whole_program, tmp_path):
    user, path, opened = whole_program, tmp_path / "meddled.odds", 0
    changes = list(single_changes())
    random.Random(1).shuffle(changes)
    for plain, place, value in changes[: int(os.environ.get("MEDDLED_FILES", "25"))]:
        path.write_text(changed(plain, place, value))
        try:
            user.window.document.open(file.read(path))
        except InputError:
            continue
        user.window.desk.show_tab(place[0])
        user.wait()
        assert user.tab.failure is None or user.tab.failure.cause != "bug", (place, user.tab.failure)
        opened += 1
    assert opened
