"""Secrets, which live in the environment or in this machine's vault, and never in the store."""

import os
import re
from pathlib import Path

from loomwire_engine.values import vault
from loomwire_i18n import Reason, Refusal

SECRET_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,99}")


def check_secret_name(name: str) -> None:
    if not SECRET_NAME.fullmatch(name):
        raise Refusal(Reason("secret_name_invalid", name=name))


def secret_variable(name: str) -> str:
    return f"LOOMWIRE_SECRET_{name}"


def read_secret(name: str) -> str:
    """An empty variable counts as none: it is what a CI system gives for a secret that was never set."""
    value = os.environ.get(secret_variable(name)) or (SECRET_NAME.fullmatch(name) and vault.fetch(name))
    if not value:
        raise Refusal(Reason("value_missing", path=f"secrets.{name}").worded_as(Reason("secret_missing", name=name)))
    return value


def write_secret(name: str, value: str) -> Path | None:
    """Gives the private file, if no keyring would keep the value."""
    check_secret_name(name)
    if not value.strip():
        raise Refusal(Reason("secret_empty"))
    return vault.keep(name, value)


def remove_secret(name: str) -> None:
    check_secret_name(name)
    vault.forget(name)
