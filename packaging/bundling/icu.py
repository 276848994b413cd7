"""Qt for Linux brings all of ICU's data, and uses it only for case, sorting, encodings and time zones."""

import struct
import subprocess
import tempfile
from pathlib import Path

_UNUSED = {b"brkitr", b"curr", b"lang", b"rbnf", b"region", b"translit", b"unit"}
"""Word breaks, and the names of currencies, languages, places and units. Qt has its own."""
_ALIGNMENT = 16


def slim(library: Path) -> None:
    """The library holds one table of named items and no code, so it is linked again around fewer."""
    header, items = read_items(library.read_bytes())
    kept = {name: item for name, item in items.items() if name.split(b"/")[1] not in _UNUSED}
    symbol = f"icudt{library.name.rpartition('.')[2]}_dat"
    source = f'.section .rodata\n.balign {_ALIGNMENT}\n.globl {symbol}\n{symbol}: .incbin "data"\n'
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "data").write_bytes(header + table_of(kept))
        subprocess.run(["as", "-o", "data.o"], input=source.encode(), cwd=scratch, check=True)
        options = ["-shared", "-z", "noexecstack", "-soname", library.name, "-o", str(library.absolute())]
        subprocess.run(["ld", *options, "data.o"], cwd=scratch, check=True)


def read_items(content: bytes) -> tuple[bytes, dict[bytes, bytes]]:
    """No sizes are stored: an item ends where the next starts, and the last may take some of what follows."""
    start = content.index(b"CmnD") - 12
    table = start + struct.unpack_from("<H", content, start)[0]
    (count,) = struct.unpack_from("<I", content, table)
    offsets = [table + offset for offset in struct.unpack_from(f"<{2 * count}I", content, table + 4)]
    names = [content[at : content.index(0, at)] for at in offsets[::2]]
    ends = [*offsets[3::2], len(content)]
    items = {name: content[at:end] for name, at, end in zip(names, offsets[1::2], ends, strict=True)}
    return content[start:table], items


def table_of(items: dict[bytes, bytes]) -> bytes:
    """A count, the offsets of each name and item, the names, and the items."""
    name_at = 4 + 8 * len(items)
    names = b"".join(name + b"\0" for name in items)
    names += bytes(-(name_at + len(names)) % _ALIGNMENT)
    item_at, offsets = name_at + len(names), []
    for name, item in items.items():
        offsets += [name_at, item_at]
        name_at, item_at = name_at + len(name) + 1, item_at + len(item)
    return struct.pack(f"<{1 + len(offsets)}I", len(items), *offsets) + names + b"".join(items.values())
