"""The keys that encrypt hidden values. The store knows their ids; the keys themselves stay on the machines."""

import hmac
import os
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple, Self

import sqlalchemy as sa

from loomwire_engine.store.columns import NOW
from loomwire_engine.store.database import Store, insert
from loomwire_engine.store.tables import store_keys, waits
from loomwire_engine.values import vault
from loomwire_engine.values.file_value import Interruption
from loomwire_i18n import Reason, Refusal

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESSIV

VARIABLE = "LOOMWIRE_STORE_KEY"
LOOK_AGAIN_SECONDS = 10

_PREFIX = "loomwire-key-"
_BYTES = 32


class KeyMissing(Interruption):
    def __init__(self, key: str) -> None:
        super().__init__(Reason("store_key_missing", key=key))
        self.key = key


@dataclass(frozen=True, repr=False)
class EncryptionKey:
    material: bytes

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises `Refusal`."""
        with suppress(ValueError):
            key = cls(urlsafe_b64decode(text.removeprefix(_PREFIX) + "="))
            if len(key.material) == _BYTES and key.text == text:
                return key
        raise Refusal(Reason("store_key_invalid"))

    @property
    def text(self) -> str:
        return _PREFIX + urlsafe_b64encode(self.material).decode().rstrip("=")

    @cached_property
    def id(self) -> str:
        return sha256(b"loomwire key id" + self.material).hexdigest()[:12]

    def encrypt(self, content: bytes, context: bytes) -> bytes:
        """AES-SIV gives the same for the same, so a hidden value too is kept once. `content` is never empty."""
        return self._cipher.encrypt(content, [context])

    def decrypt(self, content: bytes, context: bytes) -> bytes:
        """Raises `ValueError` if it is not what `encrypt` gave."""
        from cryptography.exceptions import InvalidTag

        try:
            return self._cipher.decrypt(content, [context])
        except InvalidTag:
            raise ValueError from None

    def disguise(self, digest: str) -> str:
        """A plain digest would let anyone test a guess at the value."""
        return hmac.new(self._digest_key, digest.encode(), sha256).hexdigest()

    @cached_property
    def _cipher(self) -> "AESSIV":
        from cryptography.hazmat.primitives.ciphers.aead import AESSIV

        return AESSIV(self._derived(b"encryption", 64))

    @cached_property
    def _digest_key(self) -> bytes:
        return self._derived(b"digests", 32)

    def _derived(self, purpose: bytes, length: int) -> bytes:
        from cryptography.hazmat.primitives.hashes import SHA256
        from cryptography.hazmat.primitives.kdf.hkdf import HKDF

        return HKDF(SHA256(), length, salt=None, info=b"loomwire " + purpose).derive(self.material)


def parse_keys(text: str) -> list[EncryptionKey]:
    return [EncryptionKey.parse(each) for each in text.replace(",", " ").split()]


class EncryptionKeys:
    """This machine's keys to one store. A machine with none makes its own, so that it can always keep an answer."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._held: dict[str, EncryptionKey] = {}
        self._missed_at: dict[str, float] = {}
        self._writing: EncryptionKey | None = None

    def find(self, key: str) -> EncryptionKey | None:
        if key not in self._held:
            found = [*_from_environment(), *parse_keys(vault.fetch(_vault_name(key)) or "")]
            self._held |= {each.id: each for each in found}
        return self._held.get(key)

    def get(self, key: str) -> EncryptionKey:
        if found := self.find(key):
            return found
        self._missed_at[key] = time.monotonic()
        raise KeyMissing(key)

    def lacking(self) -> frozenset[str]:
        """Those that were asked for in vain. From time to time it looks whether they have come."""
        for key, at in list(self._missed_at.items()):
            if time.monotonic() - at > LOOK_AGAIN_SECONDS:
                self._missed_at[key] = time.monotonic()
                if self.find(key):
                    del self._missed_at[key]
        return frozenset(self._missed_at)

    def for_writing(self) -> EncryptionKey:
        """The store's oldest that is at hand, so that machines which share keys come to use the same one."""
        if self._writing is None:
            with self._store.read() as connection:
                known = [each.id for each in all_keys(connection) if not each.lost]
            held = filter(None, (*map(self.find, known), *_from_environment()))
            self._writing = next(held, None) or self.keep(EncryptionKey(secrets.token_bytes(_BYTES)))
        return self._writing

    def keep(self, key: EncryptionKey) -> EncryptionKey:
        vault.keep(_vault_name(key.id), key.text)
        self._held[key.id], self._writing = key, None
        return key


def _vault_name(key: str) -> str:
    return f"store-key-{key}"  # no secret of a flow can have such a name


def _from_environment() -> list[EncryptionKey]:
    return parse_keys(os.environ.get(VARIABLE, ""))


class KeyRow(NamedTuple):
    id: str
    created_at: datetime
    lost: bool


def all_keys(connection: sa.Connection) -> list[KeyRow]:
    """Oldest first."""
    rows = connection.execute(store_keys.select().order_by(store_keys.c.created_at, store_keys.c.id))
    return [KeyRow(*row) for row in rows]


def register(connection: sa.Connection, key: str) -> None:
    row = insert(connection, store_keys).values(id=key, created_at=NOW, lost=False)
    connection.execute(row.on_conflict_do_nothing())


def is_lost(connection: sa.Connection, key: str) -> bool:
    return bool(connection.scalar(sa.select(store_keys.c.lost).where(store_keys.c.id == key)))


def set_lost(connection: sa.Connection, key: str, lost: bool) -> None:
    """Either way, the runs that were left for it are worth another try."""
    connection.execute(store_keys.update().where(store_keys.c.id == key).values(lost=lost))
    connection.execute(waits.update().where(waits.c.needs_key == key).values(needs_key=None, trouble=None))
