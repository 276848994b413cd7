"""Answering a question again, for the rows of its table that the window had no room for."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator

from engine.display import EXPORTED_ROWS, Answer, table_rows
from engine.worker.jobs import KINDS, WholeTable


def whole_table(job: WholeTable) -> Answer:
    before = table_rows.set(EXPORTED_ROWS)
    try:
        reply = KINDS[type(job.question)].load()(job.question)
        answer: Answer = deque(reply, maxlen=1)[0] if isinstance(reply, Generator) else reply
    finally:
        table_rows.reset(before)
    return Answer((), answer.accuracy, table=answer.table, notes=answer.notes)
