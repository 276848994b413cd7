"""The `licences` folder. Every shipped file is traced to an owner, who must have a notice."""

import csv
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Sequence
from fnmatch import fnmatch
from functools import cache
from importlib import metadata
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bundling import ROOT, VERSION, BuildError, Entry, licence_texts

_TABLE = ROOT / "packaging/licences/embedded.toml"
_NEEDS_ITS_OWN = re.compile(r"(.*\.libs|.*\.dylibs)/.*\.(so|dll|dylib).*|.*\.[ot]tf|.*/libicu.*")
"""Libraries and fonts inside a wheel, which the wheel's licence does not cover."""
_GPL_ONLY = re.compile(r"(.*/)?(lib|_)?(readline|gdbm)\b.*")
_LICENCE_FILE = re.compile(
    r"licen[cs]e|copying|notice|legal code|sboms/.*\.(cdx|cyclonedx)\.json", re.IGNORECASE
)
_PREFACE = f"""\
Oddsmith {VERSION} is free software under the MIT licence. It comes with the software listed below.

Qt, PySide6, FLINT, GMP, MPFR and libquadmath are used under the GNU Lesser General Public License.
They are shared libraries, with their code unchanged, and you may replace them with your own builds.
Each notice says where the source is.
"""


class Notice(NamedTuple):
    title: str
    texts: dict[str, str]
    """By file name."""


def write(entries: Sequence[Entry], folder: Path) -> None:
    notices = notices_for(entries)
    shutil.rmtree(folder, ignore_errors=True)
    for owner, notice in notices.items():
        for name, text in notice.texts.items():
            (path := folder / owner / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    index = (f"{owner + '/':30} {notice.title}\n" for owner, notice in sorted(notices.items()))
    (folder / "README.txt").write_text(f"{_PREFACE}\n{''.join(index)}", encoding="utf-8")


def notices_for(entries: Sequence[Entry]) -> dict[str, Notice]:
    """By the name of each one's folder."""
    table = tomllib.loads(_TABLE.read_text(encoding="utf-8"))
    notices: dict[str, Notice] = {}
    for name, source, kind in entries:
        # A namespace package has no file.
        if kind == "SYMLINK" or source == "-":
            continue
        name, path = name.replace("\\", "/").lower(), Path(source).resolve()
        if _GPL_ONLY.fullmatch(name):
            raise BuildError(f"{name} is under the GPL, and cannot be shipped.")
        base = PurePosixPath(name).name
        listed = [key for key, row in table.items() if any(fnmatch(base, glob) for glob in row["files"])]
        for key in listed:
            if key not in notices:
                notices[key] = Notice(table[key]["title"], licence_texts.of_embedded(table[key], path))
        owner = _owner(path)
        if not listed and (owner is None or _NEEDS_ITS_OWN.fullmatch(name)):
            raise BuildError(f"{name} ({source}) has no licence notice. Add it to {_TABLE.name}.")
        if owner and owner not in notices:
            notices[owner] = _notice(owner)
    return notices


def _owner(path: Path) -> str | None:
    if wheel := _wheel_files().get(path.as_posix()):
        return wheel
    if "site-packages" in path.parts:
        return None
    homes = [sysconfig.get_path("stdlib"), *([] if sys.platform == "linux" else [sys.base_prefix])]
    is_pythons = any(path.is_relative_to(Path(home).resolve()) for home in homes)
    if is_pythons or path.name.startswith(("libpython3", "base_library.zip")):
        return "python"
    if path.is_relative_to(ROOT):
        return "oddsmith"
    return (package := package_of(path)) and f"debian-{package}"


@cache
def _wheel_files() -> dict[str, str]:
    """RECORD is read as text, because making a path of each of its lines takes seconds."""
    owners: dict[str, str] = {}
    for wheel in metadata.distributions():
        home, name = Path(str(wheel.locate_file(""))).resolve(), wheel.name.lower().replace("_", "-")
        rows = csv.reader((wheel.read_text("RECORD") or "").splitlines())
        owners |= {f"{home.as_posix()}/{row[0]}": name for row in rows}
    return owners


def package_of(path: Path) -> str | None:
    if not shutil.which("dpkg-query"):
        return None
    # dpkg may know /usr/lib/x as /lib/x.
    names = (str(path), str(path).removeprefix("/usr"))
    found = subprocess.run(["dpkg-query", "-S", *names], capture_output=True, encoding="utf-8").stdout
    return found.partition(":")[0] or None


def _notice(owner: str) -> Notice:
    if owner == "oddsmith":
        notice = Notice(f"Oddsmith {VERSION}", _read([ROOT / "LICENSE"]))
    elif owner == "python":
        places = (Path(home, "LICENSE.txt") for home in (sysconfig.get_path("stdlib"), sys.base_prefix))
        notice = Notice(f"Python {sys.version.split()[0]}", _read(places))
    elif owner.startswith("debian-"):
        notice = _debian_notice(owner.removeprefix("debian-"))
    else:
        notice = _wheel_notice(metadata.distribution(owner))
    if not notice.texts:
        raise BuildError(f"{notice.title} has no licence text.")
    return notice


def _debian_notice(package: str) -> Notice:
    texts = _read([Path("/usr/share/doc", package, "copyright")])
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", texts.get("copyright", ""))
    return Notice(f"{package}, from the build system", texts | _read(map(Path, cited)))


def _wheel_notice(wheel: metadata.Distribution) -> Notice:
    files = [file for file in wheel.files or () if _LICENCE_FILE.search(str(file))]
    texts = {
        re.sub(r"^[^/]*\.dist-info/(licenses/)?", "", str(file)): file.read_text(encoding="utf-8")
        for file in files
        if file.suffix not in (".py", ".pyc") and "tools" not in file.name
    }
    stated = (wheel.metadata.get_all("License-Expression") or wheel.metadata.get_all("License") or [""])[0]
    if re.fullmatch(r"A?GPL[\w.+-]*", stated):
        raise BuildError(f"{wheel.name} is under the GPL, and cannot be shipped.")
    if all(name.startswith("sboms/") for name in texts):
        texts = texts | licence_texts.of_metadata(wheel, stated)
    return Notice(f"{wheel.name} {wheel.version}", texts)


def _read(paths: Iterable[Path]) -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in paths if path.is_file()}
