"""The one SVG icon, in the forms that each system wants."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from bundling import ROOT

SVG = ROOT / "resources/icons/oddsmith.svg"
SIZES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico() -> bytes:
    """A directory, then a PNG for each size. A width of 0 stands for 256."""
    pictures = [png(size) for size in SIZES]
    directory = struct.pack("<3H", 0, 1, len(SIZES))
    offset = len(directory) + 16 * len(SIZES)
    for size, picture in zip(SIZES, pictures, strict=True):
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return directory + b"".join(pictures)


def icns() -> bytes:
    return _chunk(b"icns", b"".join(_chunk(kind, png(size)) for kind, size in _ICNS_SIZES.items()))


def _chunk(kind: bytes, content: bytes) -> bytes:
    return kind + struct.pack(">I", 8 + len(content)) + content


def for_executable(folder: Path, platform: str) -> str | None:
    """On Linux the icon belongs to the desktop entry instead."""
    if platform not in ("win32", "darwin"):
        return None
    name, content = ("oddsmith.ico", ico()) if platform == "win32" else ("oddsmith.icns", icns())
    (folder / name).write_bytes(content)
    return str(folder / name)
