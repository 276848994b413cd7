"""What crosses the pipe. It is MessagePack, so that user text never meets pickle."""

from __future__ import annotations

import msgspec
from msgspec import Raw, Struct

from engine.display import Failure


class Request(Struct, tag=True):
    kind: str
    job: Raw
    new_blocks: dict[str, bytes]
    kept_blocks: list[str]
    digits: int | None = None
    """The user's choice of significant digits."""


class Stop(Struct, tag=True):
    """Asks a streaming job to end at its next step."""


class Ready(Struct, tag=True):
    """The worker has started up."""


class Loading(Struct, tag=True):
    """The worker is importing a module, which does not count as computing."""


class Logged(Struct, tag=True):
    """Such as a bug's traceback. Only the parent knows where the log is."""

    text: str


class Progress(Struct, tag=True):
    reply: Raw


class Done(Struct, tag=True):
    reply: Raw


def as_builtin(value: object) -> object:
    """NumPy's floats are floats, but not to msgspec."""
    if isinstance(value, float):
        return float(value)
    raise TypeError(f"A {type(value).__name__} cannot cross to or from a worker.")


encode = msgspec.msgpack.Encoder(enc_hook=as_builtin).encode
to_worker = msgspec.msgpack.Decoder(Request | Stop)
from_worker = msgspec.msgpack.Decoder(Ready | Loading | Logged | Progress | Done | Failure)
