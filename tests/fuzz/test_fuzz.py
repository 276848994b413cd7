"""Whatever is typed, pasted or opened gives an answer or a clear refusal.

`HYPOTHESIS_PROFILE=thorough pytest tests/fuzz` goes deep. What it finds belongs in test_found.py.
"""

import os
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.worker.jobs import CommandLine
from tests.engine.samples import spreadsheet_files
from tests.fuzz import sheets
from tests.fuzz.mutating import mutated_archive, mutated_bytes, written_by
from tests.fuzz.readers import READERS, text_for, watched
from tests.fuzz.texts import WRITERS
from tests.fuzz.workers import check_reply

fewer = settings(max_examples=settings.default.max_examples // 2)
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")


@pytest.mark.parametrize("language", READERS)
@given(st.data())
def test_the_window_reads_any_text(language, data):
    nearly_sound = written_by(partial(text_for, language=language, most_repeats=1_500))
    text = data.draw(st.one_of(nearly_sound, nearly_sound, nearly_sound, st.text()))
    with watched():
        for read in READERS[language]:
            read(text)


@pytest.mark.parametrize("language", sheets.LANGUAGES)
@fewer
@given(data=st.data())
def test_a_worker_answers_or_refuses_any_text(worker, language, data):
    check_reply(worker, data.draw(written_by(partial(sheets.in_language, language=language))))


@pytest.mark.parametrize("view", sheets.VIEWS)
@fewer
@given(data=st.data())
def test_a_view_answers_or_refuses_any_fields(worker, view, data):
    check_reply(worker, data.draw(written_by(partial(sheets.in_view, view=view))))


@pytest.mark.parametrize("view", sheets.VIEWS)
def test_the_sheets_that_are_damaged_start_sound(worker, view):
    assert worker.run(sheets.VIEWS[view][0]).accuracy


def _run_on(worker, path, data, *arguments):
    path.write_bytes(data)
    check_reply(worker, CommandLine(tuple(map(os.fsencode, (*arguments, path)))))


@pytest.mark.parametrize(
    ("language", "command"), [("deck list", "deck"), ("data", "sample"), ("pay table", "game -f")]
)
@given(data=st.data())
def test_a_damaged_text_file_is_read_or_refused(worker, tmp_path_factory, language, command, data):
    def damaged(random):
        return mutated_bytes(random, WRITERS[language](random).encode(random.choice(_ENCODINGS), "replace"))

    path = tmp_path_factory.getbasetemp() / "damaged.txt"
    _run_on(worker, path, data.draw(written_by(damaged)), *command.split())


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
@given(data=st.data())
def test_a_damaged_spreadsheet_is_read_or_refused(worker, tmp_path_factory, kind, data):
    path = tmp_path_factory.getbasetemp() / f"damaged.{kind}"
    spreadsheet_files.write(path, {"Sheet": [["Height", "Note"], [1.5, "a"], [2, "b"], [7, 3], [4, 1]]})
    _run_on(worker, path, data.draw(written_by(partial(mutated_archive, data=path.read_bytes()))), "sample")
