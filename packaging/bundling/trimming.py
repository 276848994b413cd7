"""What PyInstaller finds and the programs do not need."""

import ast
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bundling import BuildError, Entry

LEFT_OUT_MODULES = [
    # Under the GPL.
    *("readline", "_gdbm"),
    # The programs never use the network. hashlib has its own SHA-256 without OpenSSL.
    *("ssl", "_ssl", "_hashlib", "PySide6.QtNetwork", "PySide6.QtDBus"),
    # Tools that libraries import if they can.
    *("tkinter", "curses", "pydoc_data", "pytest", "hypothesis", "mypy", "mpmath", "setuptools"),
    *("pygments", "rich", "PySide6.QtTest", "pyqtgraph.examples", "pyqtgraph.opengl"),
    # scipy.stats imports all the other parts of SciPy.
    *("scipy.cluster", "scipy.datasets", "scipy.io", "scipy.odr", "scipy.signal"),
]
UNUSED_ON_LINUX = ["psutil"]
"""It watches a worker's memory where the system cannot cap it."""
QT_LIBRARIES = {
    *("Core", "Gui", "Widgets", "Svg", "SvgWidgets", "PrintSupport"),
    # pyqtgraph imports these two.
    *("OpenGL", "OpenGLWidgets"),
    *("DBus", "XcbQpa", "WaylandClient", "WlShellIntegration"),
}
"""All under the LGPL, which some of Qt is not."""
_QT_PLUGINS = re.compile(
    r"""platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)\.
    | platforminputcontexts/lib(compose|ibus)
    | (platformthemes|styles|wayland-decoration-client|wayland-shell-integration|xcbglintegrations)/
    | wayland-graphics-integration-client/libqt-plugin-wayland-egl
    | iconengines/ | imageformats/(lib)?q(svg|ico)\.""",
    re.VERBOSE,
)
_QT_LIBRARY = re.compile(r"/(?:lib)?Qt6(\w+)\.(?:so|dll)|/Qt(\w+)\.framework/")
_UNUSED = re.compile(
    r"""PySide6/(Qt/)?translations/ | pyqtgraph/(examples|icons/peegee)/ | pyqtgraph/colors/maps/CET-
    | .*(\.pyi|/py\.typed|\.dist-info/(RECORD|direct_url\.json|uv_\w+\.json))$
    # Software OpenGL, and the C runtime that is part of Windows.
    | (.*/)?(opengl32sw|ucrtbase|api-ms-win-[\w-]+)\.dll$""",
    re.VERBOSE,
)
_CARRIED_ON_LINUX = re.compile(
    r"lib(python3[\d.]*|ffi|sqlite3|bz2|lzma|mpdec|xcb-(cursor|icccm|image|keysyms|render-util|util))\.so"
)
"""Those that a desktop may lack, or have under another name. The rest must match its drivers and themes."""


def kept(entries: Sequence[Entry], platform: str) -> list[Entry]:
    return [entry for entry in entries if _is_needed(_file_of(entry), platform)]


def _file_of(entry: Entry) -> str:
    """A link stays or goes with the file that it leads to."""
    name, source, kind = entry
    name = name.replace("\\", "/")
    return posixpath.normpath(posixpath.join(name, "..", source)) if kind == "SYMLINK" else name


def _is_needed(name: str, platform: str) -> bool:
    if name.startswith("PySide6/") and "/plugins/" in name:
        return bool(_QT_PLUGINS.match(name.partition("/plugins/")[2]))
    if library := _QT_LIBRARY.search(name):
        return (library[1] or library[2]) in QT_LIBRARIES
    if platform == "linux" and re.fullmatch(r"lib[^/]+\.so[\d.]*", name):
        return bool(_CARRIED_ON_LINUX.match(name))
    return not _UNUSED.match(name)


def check_imports(sources: Iterable[Path]) -> None:
    """Trimming a module that only one feature imports would otherwise go unnoticed until it is used."""
    for path in sources:
        for name in _imports(path):
            qt_module = re.match(r"PySide6\.Qt(\w+)", name)
            is_left_out = any(f"{name}.".startswith(f"{module}.") for module in LEFT_OUT_MODULES)
            if is_left_out or (qt_module and qt_module[1] not in QT_LIBRARIES):
                raise BuildError(f"{path} imports {name}, which packaging/bundling/trimming.py leaves out.")


def _imports(path: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
