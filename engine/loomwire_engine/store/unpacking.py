"""Makes values of the forms that `packing` describes."""

import threading
from base64 import b64decode
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from enum import Enum, auto
from functools import partial
from itertools import chain
from typing import Any

import sqlalchemy as sa

from loomwire_engine.store import blobs, keys
from loomwire_engine.store.database import Store
from loomwire_engine.store.keys import Key, KeyMissing
from loomwire_engine.store.packing import FEW_MEMBERS, IN_PLACE, Packed
from loomwire_engine.values import load_json
from loomwire_engine.values.file_value import BlobAddress, Source
from loomwire_engine.values.json import JoinedList, ListSegment
from loomwire_i18n import Reason, Refusal

RECENT_CHARACTERS = 32_000_000


class View(Enum):
    MASKED = auto()  # to show
    TRUE = auto()  # to compute with, or to reveal; it needs the key
    SEALED = auto()  # masked too, but each hidden value stays tied to its true one, so that it can be stored again


class RecentValues:
    """Spares a loop with a wait in its body from reading its whole list again in every round."""

    def __init__(self) -> None:
        self._values: OrderedDict[Hashable, Packed] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, name: Hashable) -> Packed | None:
        with self._lock:
            if name in self._values:
                self._values.move_to_end(name)
            return self._values.get(name)

    def put(self, name: Hashable, packed: Packed) -> None:
        with self._lock:
            if name not in self._values:
                self._values[name] = packed
                self._size += packed.size
            while self._size > RECENT_CHARACTERS:
                self._size -= self._values.popitem(last=False)[1].size


class Unpacker:
    def __init__(self, connection: sa.Connection, view: View) -> None:
        self._connection, self._view = connection, view
        self._store = Store.of(connection)
        self.sealed_by: str | None = None  # a key that something in it needs
        self.lost = False  # a key has been given up, and masks stand for its values

    def load(self, text: str) -> Any:
        """JSON in which files may stand."""
        return load_json(text, self._source)

    def unpack(self, form: Any) -> Packed:
        """Raises `KeyMissing`, another `Refusal` if a blob is gone, and `ValueError` and its like if it is no form."""
        if isinstance(form, list):
            return Packed(form[0], form, 1)
        if isinstance(form, str):
            return self._blob(form, "json", form)
        match form:
            case {"text": digest}:
                return self._blob(form, "text", digest)
            case {"form": digest}:
                return self._blob(form, "form", digest)
            case {"shown": shown, "true": true}:
                return self._twice(form, shown, true)
            case {"key": key}:
                return self._encrypted(form, key)
        return self._composed(form)

    def _composed(self, form: dict[str, Any]) -> Packed:
        forms = form["object"].values() if "object" in form else form["list" if "list" in form else "joined"]
        parts = tuple(map(self.unpack, forms))
        value: Any = [part.value for part in parts]
        if "joined" in form:
            segments = [ListSegment(items or [], *size) for items, size in zip(value, form["sizes"], strict=True)]
            value = JoinedList(chain.from_iterable(each.items for each in segments))
            value.segments = tuple(segments)
        elif "object" in form:
            value = dict(zip(form["object"], value, strict=True))
        is_few = len(parts) <= FEW_MEMBERS.get(type(value), len(parts))
        return Packed(value, form, sum([part.size for part in parts]), None, parts if is_few else ())

    def _twice(self, form: Any, shown: Any, true: Any) -> Packed:
        if self._view is View.MASKED:
            masked = self.unpack(shown)
            return Packed(masked.value, form, masked.size)
        masked = self.unpack(shown)
        try:
            opened = self.unpack(true)
        except KeyMissing as missing:
            if not keys.is_lost(self._connection, missing.key):
                raise
            self.lost = True
            return masked
        value = opened.value if self._view is View.TRUE else masked.value
        return Packed(value, form, masked.size + opened.size, None, (masked, opened))

    def _encrypted(self, form: dict[str, Any], key_id: str) -> Packed:
        self.sealed_by = key_id
        if self._view is not View.TRUE:
            return Packed(None, form, 1, form.get("blob"))
        key = self._store.keys.get(key_id)
        if "blob" in form:
            return self._blob(form, "json", form["blob"], key)
        return Packed(self.load(key.decrypt(b64decode(form["cipher"]), IN_PLACE).decode()), form, 1)

    def _blob(self, form: Any, content: str, digest: str, key: Key | None = None) -> Packed:
        name = (digest, content, self._view)
        if packed := self._store.recent.get(name):
            return packed
        text = blobs.read(self._connection, digest, key).decode("utf-8", "surrogatepass")
        if content == "form":
            inner = self.unpack(self.load(text))
            packed = Packed(inner.value, form, inner.size, digest, inner.parts)
        else:
            packed = Packed(text if content == "text" else self.load(text), form, len(text), digest)
        if self._view is not View.SEALED and not self.lost:  # there, two values must never be one object
            self._store.recent.put(name, packed)
        return packed

    def _source(self, address: BlobAddress) -> Source:
        if address.key is None:
            return partial(blobs.stream, self._store, address.digest, None)
        if self._view is View.TRUE:
            try:
                return partial(blobs.stream, self._store, address.digest, self._store.keys.get(address.key))
            except KeyMissing:
                if not keys.is_lost(self._connection, address.key):
                    raise
        return _hidden_file


def _hidden_file() -> Iterator[bytes]:
    raise Refusal(Reason("file_hidden"))
