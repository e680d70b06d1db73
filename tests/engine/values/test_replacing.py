import errno
import os
import shutil
import stat
import sys

import pytest

from loomwire_engine.values.files import replace_file, replacing

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no owners or modes of this kind")
as_root = pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="only root can give a file away")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"the old one")
    return tmp_path / "a.txt"


@as_root
def test_the_owner_the_group_and_the_mode_are_kept(old):
    os.chown(old, 1234, 5678)
    old.chmod(0o2750)
    replace_file(old, b"new")
    found = old.stat()
    assert (found.st_uid, found.st_gid, stat.S_IMODE(found.st_mode), old.read_bytes()) == (1234, 5678, 0o2750, b"new")


@pytest.mark.skipif(sys.platform != "linux", reason="Python has extended attributes only on Linux")
def test_extended_attributes_are_kept(old):
    try:
        os.setxattr(old, "user.origin", b"bank")
    except OSError:
        pytest.skip("this file system has none")
    replace_file(old, b"new")
    assert os.getxattr(old, "user.origin") == b"bank"


def test_an_emptied_file_gets_a_new_date(old):
    os.utime(old, (0, 86400))
    replace_file(old, b"")
    assert old.stat().st_mtime > 86400


@pytest.mark.parametrize("content", [b"", b"short", b"longer than the old one"])
def test_hard_links_stay_one_file(old, tmp_path, content):
    (tmp_path / "b.txt").hardlink_to(old)
    replace_file(old, content)
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == {"a.txt": content, "b.txt": content}


def test_a_full_disk_leaves_a_hard_linked_file_as_it_was(old, tmp_path, monkeypatch):
    def fill_up(source, target):
        target.write(source.read(2))
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "b.txt").hardlink_to(old)
    monkeypatch.setattr(shutil, "copyfileobj", fill_up)
    with pytest.raises(OSError, match="No space"):
        replace_file(old, b"longer than the old one")
    assert old.read_bytes() == b"the old one"


def test_a_block_that_fails_changes_nothing(old, tmp_path):
    def write_half():
        with replacing(old) as stream:
            stream.write(b"half")
            raise KeyError

    with pytest.raises(KeyError):
        write_half()
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"the old one"]


@posix
def test_the_file_is_synced_before_the_rename_and_the_folder_after_it(old, tmp_path, monkeypatch):
    synced, real = [], os.fsync
    monkeypatch.setattr(os, "fsync", lambda fd: (synced.append((os.fstat(fd).st_ino, old.read_bytes())), real(fd)))
    replace_file(old, b"new")
    assert synced == [(old.stat().st_ino, b"the old one"), (tmp_path.stat().st_ino, b"new")]


@posix
def test_a_new_file_gets_the_usual_mode(old, tmp_path):
    replace_file(tmp_path / "new.txt", b"new")
    assert (tmp_path / "new.txt").stat().st_mode == old.stat().st_mode
