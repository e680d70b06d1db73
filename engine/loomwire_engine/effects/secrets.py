"""Secrets, which live in the environment or in the system's keyring, and never in the store."""

import os
import re
from contextlib import suppress

from loomwire_i18n import Reason, Refusal

_SERVICE = "loomwire"
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,99}")


def check_secret_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise Refusal(Reason("secret_name_invalid", name=name))


def secret_variable(name: str) -> str:
    return f"LOOMWIRE_SECRET_{name}"


def read_secret(name: str) -> str:
    """An empty variable counts as none: it is what a CI system gives for a secret that was never set."""
    value = os.environ.get(secret_variable(name))
    if not value:
        import keyring

        with suppress(Exception):  # each backend raises its own platform's errors
            value = keyring.get_password(_SERVICE, name)
    if not value:
        raise Refusal(Reason("value_missing", path=Reason("secret_unset", name=name)))
    return value


def write_secret(name: str, value: str) -> None:
    import keyring

    check_secret_name(name)
    if not value.strip():
        raise Refusal(Reason("secret_empty"))
    try:
        keyring.set_password(_SERVICE, name, value)
    except Exception:
        raise _no_keyring(name) from None


def remove_secret(name: str) -> None:
    """Does nothing if the keyring has no such secret."""
    import keyring

    check_secret_name(name)
    try:
        if keyring.get_password(_SERVICE, name) is not None:
            keyring.delete_password(_SERVICE, name)
    except Exception:
        raise _no_keyring(name) from None


def _no_keyring(name: str) -> Refusal:
    return Refusal(Reason("keyring_unavailable", variable=secret_variable(name)))
