"""Each block crosses to a worker once. After that, jobs carry only its name."""

from __future__ import annotations

import msgspec
from msgspec import Raw

from engine.workbook.blocks import Block
from engine.worker.messages import Request, as_builtin

_KEPT = 4
"""Besides those of the newest job: enough that an undo finds its data still there."""


class Sender:
    """The parent's record of what one worker holds. The parent alone decides what is dropped."""

    def __init__(self) -> None:
        self._held: list[str] = []

    def request(self, job: object, digits: int | None = None) -> Request:
        used: dict[str, Block] = {}

        def named(value: object) -> object:
            if not isinstance(value, Block):
                return as_builtin(value)
            used[value.name] = value
            return value.name

        encoded = msgspec.msgpack.encode(job, enc_hook=named)
        # Encoded here, so that a broken character fails before the record changes.
        new = {name: block.text.encode() for name, block in used.items() if name not in self._held}
        self._held = [*used, *[name for name in self._held if name not in used][:_KEPT]]
        return Request(type(job).__name__, Raw(encoded), new, self._held, digits)


class Receiver:
    def __init__(self) -> None:
        self._held: dict[str, Block] = {}

    def job(self, request: Request, job_type: type) -> object:
        self._held |= {name: Block(text.decode()) for name, text in request.new_blocks.items()}
        self._held = {name: self._held[name] for name in request.kept_blocks}
        return msgspec.msgpack.decode(request.job, type=job_type, dec_hook=lambda _, name: self._held[name])
