import errno

import portalocker
import pytest

from loomwire_engine.values.files import try_lock


def test_a_lock_keeps_others_out_until_its_file_is_closed(tmp_path):
    with (tmp_path / "lock").open("ab") as second:
        with (tmp_path / "lock").open("ab") as first:
            assert (try_lock(first), try_lock(second)) == (True, False)
        assert try_lock(second)


def test_a_file_system_without_locks_is_an_os_error(tmp_path, monkeypatch):
    def refuse(file, flags):
        raise portalocker.LockException(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(portalocker, "lock", refuse)
    with (tmp_path / "lock").open("ab") as file, pytest.raises(OSError, match="No locks available"):
        try_lock(file)
