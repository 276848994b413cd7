"""Builds the packaged programs: `uv run --group package python packaging/build.py`."""

import argparse
import os
import platform
import subprocess
import sys
import tarfile
from pathlib import Path
from shutil import make_archive, which

from bundling import ROOT, VERSION, deb, macos


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the folder, its archive and, on Debian, a .deb.")
    parser.add_argument("--into", type=Path, default=ROOT / "dist", metavar="FOLDER", help="default: dist")
    into = parser.parse_args().into.resolve()
    os.umask(0o022)
    folder = _freeze(into)
    built = [folder, _archive(folder)]
    if sys.platform == "linux" and which("dpkg-deb"):
        built.append(deb.build(folder))
    for path in built:
        print(f"{_bytes_in(path) / 2**20:4.0f} MiB  {path}")


def _freeze(into: Path) -> Path:
    options = ["--noconfirm", "--clean", "--log-level", "WARN", "--distpath", str(into)]
    options += ["--workpath", str(ROOT / "build"), str(ROOT / "packaging/oddsmith.spec")]
    if status := subprocess.run([sys.executable, "-m", "PyInstaller", *options]).returncode:
        sys.exit(status)
    return into / (macos.APP if sys.platform == "darwin" else "oddsmith")


def _archive(folder: Path) -> Path:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    base = folder.with_name(f"oddsmith-{VERSION}-{system}-{platform.machine().lower()}")
    if system == "windows":
        return Path(make_archive(str(base), "zip", folder.parent, folder.name))
    path = Path(f"{base}.tar.gz")
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(folder, folder.name, filter=_without_owner)
    return path


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def _bytes_in(path: Path) -> int:
    """A file with several names counts once."""
    files = (each.lstat() for each in (path, *path.rglob("*")) if not each.is_dir())
    return sum({file.st_ino: file.st_size for file in files}.values())


if __name__ == "__main__":
    main()
