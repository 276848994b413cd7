import os
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest
from bundling import BuildError, contents, finishing, icu, trimming

linux_only = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("strip"), reason="needs Linux and binutils"
)
QT_FOLDER = Path(PySide6.__file__).parent / "Qt/lib"
FRAMEWORK = "PySide6/Qt/lib/Qt{0}.framework/Versions/A/Qt{0}"


@pytest.mark.parametrize(
    ("platform", "stays", "goes"),
    [
        ("linux", "PySide6/Qt/plugins/platforms/libqwayland.so", "PySide6/Qt/plugins/platforms/libqvnc.so"),
        ("linux", "PySide6/Qt/lib/libQt6Svg.so.6", "PySide6/Qt/lib/libQt6VirtualKeyboard.so.6"),
        ("linux", "libxcb-cursor.so.0", "libstdc++.so.6"),
        ("linux", "numpy.libs/libgfortran-04.so.5", "PySide6/Qt/translations/qt_de.qm"),
        ("win32", r"PySide6\plugins\platforms\qwindows.dll", r"PySide6\plugins\tls\qschannelbackend.dll"),
        ("win32", r"PySide6\Qt6Gui.dll", r"PySide6\opengl32sw.dll"),
        (
            "darwin",
            "PySide6/Qt/plugins/platforms/libqcocoa.dylib",
            "PySide6/Qt/plugins/imageformats/libqpdf.dylib",
        ),
        ("darwin", FRAMEWORK.format("Widgets"), FRAMEWORK.format("Network")),
    ],
)
def test_what_stays_and_what_goes(platform, stays, goes):
    entries = [(name, "source", "BINARY") for name in (stays, goes)]
    assert trimming.kept(entries, platform) == entries[:1]


def test_a_link_goes_with_its_file():
    links = [
        ("libQt6Core.so.6", "PySide6/Qt/lib/libQt6Core.so.6", "SYMLINK"),
        ("QtNetwork", FRAMEWORK.format("Network"), "SYMLINK"),
        ("PySide6/Qt/lib/QtNetwork.framework/Versions/Current", "A", "SYMLINK"),
    ]
    assert trimming.kept(links, "linux") == links[:1]


def test_importing_what_is_trimmed_stops_the_build(tmp_path):
    for line in ("from scipy import signal", "import ssl", "from PySide6.QtSql import QSql"):
        (path := tmp_path / "feature.py").write_text(f"def later():\n    {line}", encoding="utf-8")
        with pytest.raises(BuildError, match="leaves out"):
            trimming.check_imports([path])


def test_modules_imported_by_name_and_the_manual_are_shipped():
    assert {"engine.worker.serving", "gui.tabs.deck.tab", "resources"} <= set(contents.modules())
    shipped = {(folder / path.name).as_posix() for path, folder in contents.data()}
    assert {"resources/manual/language.md", "resources/manual/images/dice.png"} <= shipped


@linux_only
@pytest.mark.parametrize("is_broken", [False, True])
def test_a_library_is_stripped_only_if_what_is_loaded_stays_the_same(tmp_path, monkeypatch, is_broken):
    subprocess.run(
        ["as", "-g", "-o", "a.o"], input=b'f: nop\n.data\n.ascii "kept"\n', cwd=tmp_path, check=True
    )
    subprocess.run(["ld", "-shared", "-o", "a.so", "a.o"], cwd=tmp_path, check=True)
    before = (library := tmp_path / "a.so").read_bytes()
    if is_broken:
        (tmp_path / "strip").write_text('#!/bin/sh\nsed s/kept/lost/ "$4" > "$3"\n', encoding="utf-8")
        (tmp_path / "strip").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    finishing.strip_if_harmless(library)
    assert b"kept" in library.read_bytes()
    assert (len(library.read_bytes()) < len(before)) != is_broken


@linux_only
def test_qt_still_sorts_and_decodes_with_less_of_icu(tmp_path):
    (whole,) = QT_FOLDER.glob("libicudata.so.*")
    icu.slim(slim := Path(shutil.copy(whole, tmp_path)))
    assert slim.stat().st_size < 0.6 * whole.stat().st_size
    code = """
from PySide6.QtCore import QCollator, QLocale, QStringDecoder
print(*(QCollator(QLocale(name)).compare("\\xe4", "z") for name in ("de", "sv")))
print(QStringDecoder("Shift_JIS").isValid(), ascii(QLocale("tr").toUpper("i")))
print(*{line.split()[-1] for line in open("/proc/self/maps") if "libicudata" in line})
"""
    environment = {**os.environ, "LD_PRELOAD": str(slim)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, encoding="utf-8")
    assert printed.split() == ["-1", "1", "True", r"'\u0130'", str(slim)]
