"""Keeps text under any name in the system's keyring, or in a private file where no keyring works."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from loomwire_engine.values.files import replace_file, try_lock
from loomwire_engine.values.folders import data_folder
from loomwire_i18n import Reason, Refusal

_SERVICE = "loomwire"
_PRIVATE = 0o600
_LOCK_POLL_SECONDS = 0.02


def private_file() -> Path:
    return data_folder().absolute() / "secrets.json"


def names_in_file() -> list[str]:
    return sorted(_entries())


def fetch(name: str) -> str | None:
    """The file comes first: what it holds was set while the keyring, and any older value in it, was out of reach."""
    if (value := _entries().get(name)) is None:
        import keyring

        with suppress(Exception):  # each backend raises its own platform's errors
            value = keyring.get_password(_SERVICE, name)
    return value


def keep(name: str, value: str) -> Path | None:
    """Gives the private file, if that is where the value went."""
    import keyring

    in_keyring = False
    with suppress(Exception):
        keyring.set_password(_SERVICE, name, value)
        in_keyring = keyring.get_password(_SERVICE, name) == value  # the null backend takes all and keeps nothing
    if in_keyring:
        _remove_from_file(name)
        return None
    with _changing() as entries:
        entries[name] = value
    return private_file()


def forget(name: str) -> None:
    """Does nothing if there is no such name. Refuses if only a keyring that is out of reach can hold it."""
    import keyring

    was_in_file = _remove_from_file(name)
    try:
        if keyring.get_password(_SERVICE, name) is not None:
            keyring.delete_password(_SERVICE, name)
    except Exception:
        if not was_in_file:
            raise Refusal(Reason("keyring_unavailable", name=name)) from None


def _remove_from_file(name: str) -> bool:
    if name not in _entries():
        return False
    with _changing() as entries:
        entries.pop(name, None)
    return True


def _entries() -> dict[str, str]:
    # Windows cannot replace a file that is being read. Elsewhere a reader needs no lock, and so no right to write.
    with _refusing(), _turn() if sys.platform == "win32" and private_file().exists() else nullcontext():
        return _read()


def _read() -> dict[str, str]:
    try:
        entries = json.loads(private_file().read_bytes() or b"{}")
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (ValueError, RecursionError):
        entries = None
    if not isinstance(entries, dict) or not all(isinstance(value, str) for value in entries.values()):
        raise Refusal(Reason("secrets_file_damaged", file=str(private_file())))
    return entries


@contextmanager
def _changing() -> Iterator[dict[str, str]]:
    path = private_file()
    with _refusing():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _turn():
            yield (entries := _read())
            path.touch(_PRIVATE)  # its replacement gets the same mode
            path.chmod(_PRIVATE)
            replace_file(path, json.dumps(entries, indent=2).encode())


@contextmanager
def _turn() -> Iterator[None]:
    path = private_file().with_suffix(".lock")
    path.touch(_PRIVATE)
    with path.open("ab") as lock:
        while not try_lock(lock):
            time.sleep(_LOCK_POLL_SECONDS)
        yield


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        raise Refusal(Reason("secrets_file_unusable", file=str(private_file()), cause=cause)) from None
