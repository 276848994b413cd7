"""The Debian package: the folder under /usr/lib, and what makes a desktop know of it."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from string import Template

from bundling import ROOT, VERSION, BuildError, icons
from bundling.finishing import libraries_in
from bundling.notices import package_of

_TEMPLATES = ROOT / "packaging/linux"
_OPTIONAL_PLUGIN = "libqgtk3.so"
"""Qt does without it where there is no GTK."""


def build(folder: Path) -> Path:
    architecture = _output("dpkg", "--print-architecture")
    package = folder.with_name(f"oddsmith_{VERSION}_{architecture}.deb")
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        tree = Path(scratch, "tree")
        lay_out(folder, tree)
        files = sorted(path for path in tree.rglob("*") if path.is_file() and not path.is_symlink())
        control = Template((_TEMPLATES / "control").read_text(encoding="utf-8")).substitute(
            version=VERSION,
            architecture=architecture,
            kibibytes=_output("du", "-sk", tree).split()[0],
            libraries=linked_packages(folder),
        )
        sums = (f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(tree)}\n" for path in files)
        _put(tree / "DEBIAN/control", control.encode())
        _put(tree / "DEBIAN/md5sums", "".join(sums).encode())
        # xz would be a little smaller and take minutes.
        _output("dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build", tree, package)
    return package


def lay_out(folder: Path, tree: Path) -> None:
    """dpkg's triggers refresh the menus, icons and file types, so the package needs no scripts."""
    shutil.copytree(folder, tree / "usr/lib/oddsmith", symlinks=True, copy_function=os.link)
    (tree / "usr/bin").mkdir()
    for program in ("oddsmith", "oddsmith-cli"):
        (tree / "usr/bin" / program).symlink_to(f"../lib/oddsmith/{program}")
    share = tree / "usr/share"
    _put(share / "applications/oddsmith.desktop", (_TEMPLATES / "oddsmith.desktop").read_bytes())
    _put(share / "mime/packages/oddsmith.xml", (_TEMPLATES / "oddsmith.xml").read_bytes())
    _put(share / "icons/hicolor/scalable/apps/oddsmith.svg", icons.SVG.read_bytes())
    for size in icons.SIZES:
        _put(share / f"icons/hicolor/{size}x{size}/apps/oddsmith.png", icons.png(size))
    others = b"\nThe notices of the libraries in this package are in /usr/lib/oddsmith/licences.\n"
    _put(share / "doc/oddsmith/copyright", (ROOT / "LICENSE").read_bytes() + others)


def linked_packages(folder: Path) -> str:
    """The packages of all that the folder links to and does not hold.

    dpkg-shlibdeps would also ask for the libraries that the folder carries, and is many times slower.
    """
    libraries = [path for path in libraries_in(folder) if path.name != _OPTIONAL_PLUGIN]
    headers = _output("objdump", "--private-headers", folder / "oddsmith", *libraries)
    needed = set(re.findall(r"NEEDED +(\S+)", headers)) - {path.name for path in folder.rglob("*.so*")}
    loadable = re.findall(r"(\S+) \(libc6,[^)]*\) => (\S+)", _output("/sbin/ldconfig", "-p"))
    places = dict(reversed(loadable))
    packages = {name: name in places and package_of(Path(places[name]).resolve()) for name in needed}
    if missing := sorted(name for name, package in packages.items() if not package):
        raise BuildError(f"The programs link to {', '.join(missing)}, which no installed package has.")
    newest = max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers)))
    others = sorted({str(package) for package in packages.values()} - {"libc6"})
    return ", ".join([f"libc6 (>= 2.{newest})", *others])


def _put(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _output(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise BuildError(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout.strip()
