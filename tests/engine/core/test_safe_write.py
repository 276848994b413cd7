"""Failures are real ones wherever the system can make them."""

import os
import stat
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from engine.core.errors import InputError
from engine.core.safe_write import write_whole

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, links and permissions")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "old.odds").write_bytes(b"old")
    return tmp_path / "old.odds"


def complaint_of_child(path, set_up):
    code = f"""
import os, resource, sys
from pathlib import Path
from engine.core.safe_write import InputError, write_whole
{set_up}
try:
    write_whole(Path({str(path)!r}), b"new" * 10_000)
except InputError as error:
    print(error.message)
"""
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def assert_untouched(path):
    assert path.read_bytes() == b"old"
    assert list(path.parent.iterdir()) == [path]


@posix
def test_running_out_of_room_part_way_leaves_the_old_file(path):
    said = complaint_of_child(path, "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))")
    assert said == "old.odds could not be saved: the disk does not allow a file this large.\n"
    assert_untouched(path)


@posix
def test_a_read_only_folder_leaves_the_old_file():
    # No other user can reach pytest's own folders.
    with TemporaryDirectory() as folder:
        (path := Path(folder, "old.odds")).write_bytes(b"old")
        path.chmod(0o666)
        path.parent.chmod(0o555)
        # Root may write anywhere, so the child becomes an ordinary user.
        said = complaint_of_child(path, "if os.getuid() == 0: os.setuid(65534)")
        assert "folder is read-only" in said
        assert_untouched(path)


def test_a_read_only_file_is_not_replaced(path):
    path.chmod(0o444)
    with pytest.raises(InputError, match="it is read-only"):
        write_whole(path, b"new")
    assert_untouched(path)


def test_a_folder_or_a_missing_folder_is_named_as_the_cause(path):
    with pytest.raises(InputError, match="it is a folder"):
        write_whole(path.parent, b"new")
    with pytest.raises(InputError, match="its folder does not exist"):
        write_whole(path.parent / "gone" / "new.odds", b"new")
    assert_untouched(path)


@posix
def test_a_link_stays_a_link_and_a_private_file_stays_private(path):
    path.chmod(0o600)
    (link := path.with_name("link.odds")).symlink_to(path)
    write_whole(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (True, b"new", 0o600)


@posix
def test_the_longest_name_can_be_saved(tmp_path):
    write_whole(path := tmp_path / ("n" * 255), b"new")
    assert path.read_bytes() == b"new"
