"""What each system's desktop is given."""

import shutil
import subprocess

import pytest
from bundling import deb, icons
from PySide6.QtGui import QImageReader


@pytest.mark.parametrize(("platform", "largest"), [("win32", 256), ("darwin", 1024)])
def test_qt_reads_the_icon_of_each_system(tmp_path, platform, largest):
    reader = QImageReader(icons.for_executable(tmp_path, platform))
    images = [reader.read() for index in range(reader.imageCount()) if reader.jumpToImage(index)]
    assert max(image.width() for image in images) == largest
    for image in images:
        assert image.pixelColor(0, 0).alpha() < 32
        assert image.pixelColor(image.width() // 2, image.height() // 2).name() == "#ffffff"


@pytest.mark.skipif(not shutil.which("dpkg-deb") or not shutil.which("objdump"), reason="needs Debian")
def test_the_deb_depends_on_what_is_linked_and_not_carried(tmp_path):
    (folder := tmp_path / "oddsmith").mkdir()
    # It links to zlib and bzip2, among others.
    for name in ("oddsmith", "oddsmith-cli"):
        shutil.copy(shutil.which("dpkg-deb"), folder / name)
    (folder / "libbz2.so.1.0").touch()
    package = deb.build(folder)
    depends = subprocess.check_output(["dpkg-deb", "-f", package, "Depends"], encoding="utf-8")
    assert depends.startswith("libc6 (>= 2.")
    assert "zlib1g" in depends
    assert "libbz2" not in depends
    subprocess.run(["dpkg-deb", "-x", package, tmp_path / "root"], check=True)
    assert (tmp_path / "root/usr/bin/oddsmith-cli").read_bytes() == (folder / "oddsmith").read_bytes()
    assert (
        QImageReader(str(tmp_path / "root/usr/share/icons/hicolor/48x48/apps/oddsmith.png")).size().width()
        == 48
    )
