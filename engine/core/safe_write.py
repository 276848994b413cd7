"""Writing a file so that a failure leaves the old one whole."""

from __future__ import annotations

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from engine.core.errors import InputError

_ANY_WRITER = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_REASONS = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EFBIG: "the disk does not allow a file this large",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "its folder is read-only, or another program has the file open",
    errno.EPERM: "its folder is read-only, or another program has the file open",
    errno.ENOENT: "its folder does not exist",
    errno.ENAMETOOLONG: "its name is too long",
}


def write_whole(path: Path, data: bytes) -> None:
    """Write all of `data`, or raise `InputError` and change nothing. A link is followed, and stays a link."""
    try:
        _write_then_replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        reason = _REASONS.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise InputError(f"{path.name} could not be saved: {reason}.") from error


def _write_then_replace(path: Path, data: bytes) -> None:
    mode = _mode_to_keep(path)
    # Not named after the file, whose name may already be as long as names can be.
    draft = path.with_name(f".oddsmith-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # Some disks have no permissions.
                    draft.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    _flush_folder(path.parent)


def _mode_to_keep(path: Path) -> int | None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError("it is a folder" if stat.S_ISDIR(mode) else "it is not an ordinary file")
    # A rename would replace a read-only file without complaint.
    if not (mode & _ANY_WRITER and os.access(path, os.W_OK)):
        raise OSError("it is read-only")
    return stat.S_IMODE(mode)


def _flush_folder(folder: Path) -> None:
    """So that the rename outlasts a power cut. Windows cannot open a folder, and has no need."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
