"""What is done to the folder after PyInstaller has filled it."""

import hashlib
import shutil
import struct
import subprocess
import sys
from pathlib import Path

from bundling import icu

_PT_LOAD = 1
_SECTION_TABLE_FIELDS = slice(0x28, 0x40)


def finish_folder(folder: Path, licences: Path) -> None:
    shutil.copytree(licences, folder / "licences")
    if sys.platform == "linux":
        for library in libraries_in(folder):
            if library.name.startswith("libicudata."):
                icu.slim(library)
            strip_if_harmless(library)
        # Linux has no windowed kind of program, so one executable can be both.
        _link(folder / "oddsmith-cli", folder / "oddsmith")
        link_duplicates(libraries_in(folder))


def libraries_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*.so*") if not path.is_symlink() and _is_elf(path))


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def strip_if_harmless(library: Path) -> None:
    """`strip` corrupts some libraries that were patched for a wheel, so its work is checked."""
    stripped = library.with_name(f"{library.name}.stripped")
    done = subprocess.run(["strip", "--strip-unneeded", "-o", stripped, library], capture_output=True)
    if done.returncode == 0 and loaded_image(stripped.read_bytes()) == loaded_image(library.read_bytes()):
        stripped.replace(library)
    stripped.unlink(missing_ok=True)


def loaded_image(elf: bytes) -> list[tuple[int, int, int, int, bytes]]:
    """All that the loader maps from a 64-bit little-endian library, and where."""
    (table,), (step, count) = struct.unpack_from("<Q", elf, 0x20), struct.unpack_from("<HH", elf, 0x36)
    content = bytearray(elf)
    content[_SECTION_TABLE_FIELDS] = bytes(len(content[_SECTION_TABLE_FIELDS]))
    headers = (struct.unpack_from("<IIQQQQQ", elf, table + step * index) for index in range(count))
    return [
        (flags, offset, address, memory_size, bytes(content[offset : offset + size]))
        for kind, flags, offset, address, _, size, memory_size in headers
        if kind == _PT_LOAD
    ]


def link_duplicates(paths: list[Path]) -> None:
    """NumPy and SciPy each bring the same Fortran runtime."""
    first: dict[tuple[str, bytes], Path] = {}
    for path in paths:
        original = first.setdefault((path.name, hashlib.sha256(path.read_bytes()).digest()), path)
        if original != path:
            _link(path, original)


def _link(path: Path, original: Path) -> None:
    path.unlink()
    path.hardlink_to(original)
