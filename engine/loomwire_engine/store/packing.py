"""The form in which a value is stored: a small one in place, a large one by its digest, a hidden one twice.

[value]                             in place
"digest"                            a blob of JSON
{"text": digest}                    a blob of UTF-8
{"list": [forms]}, {"object": {…}}  member by member, so that what they share with other values is kept once
{"joined": [forms], "sizes": […]}   the segments of a list that grows
{"form": digest}                    a blob that holds a long form
{"shown": form, "true": form}       masked, and encrypted
{"key": id, "cipher": text}         encrypted in place
{"key": id, "blob": digest}         an encrypted blob of JSON
"""

import threading
from base64 import b64decode, b64encode
from collections import OrderedDict
from collections.abc import Container, Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from hashlib import sha256
from itertools import chain
from typing import Any

import sqlalchemy as sa

from loomwire_engine.store import blobs, keys
from loomwire_engine.store.blobs import Blob
from loomwire_engine.store.database import Store
from loomwire_engine.store.keys import EncryptionKey, EncryptionKeys, KeyMissing
from loomwire_engine.values import FileValue, Json, load_json, stored_json
from loomwire_engine.values.file_value import CHUNK, BlobAddress, Source
from loomwire_engine.values.hidden import NOTHING, Hidden
from loomwire_engine.values.json import JoinedList, ListSegment, leaves
from loomwire_engine.values.matching import utf8
from loomwire_engine.walk.continuation import Show
from loomwire_i18n import Reason, Refusal

LARGEST_INLINE = 1000  # characters of JSON, roughly
LARGE_MEMBER = 4000
FILE_CHARACTERS = 250  # so a value that is shorter holds no file
FEW_MEMBERS: dict[type, int] = {list: 8, dict: 32}
DEEPEST_SPLIT = 4
IN_PLACE = b"in place"
RECENT_CHARACTERS = 32_000_000


@dataclass(eq=False, slots=True)
class PackedValue:
    """A value with its stored form."""

    value: Any
    form: Any
    size: int  # in characters, roughly
    digest: str | None = None  # of the blob that the form names
    parts: "tuple[PackedValue, ...]" = ()

    def with_parts(self) -> "Iterator[PackedValue]":
        yield self
        for part in self.parts:
            yield from part.with_parts()


Identity = tuple[int, bool]  # a value's, and whether it is hidden by more than its texts


class Packer:
    """Turns values into their stored forms. Values never change in place, so each object is packed only once."""

    def __init__(self, keys: EncryptionKeys) -> None:
        self._keys = keys
        self.hidden = NOTHING
        self._known: dict[Identity, PackedValue] = {}
        self.keys_used: set[str] = set()
        # The batch: what was packed since `start_batch`.
        self.blobs: dict[str, Blob] = {}
        self.lasting: set[str] = set()  # digests that are kept for as long as the run
        self.files: list[FileValue] = []

    def start_batch(self, in_use: Container[PackedValue]) -> None:
        """Follows the commit of the batch before. Only the values `in_use` stay known."""
        self.blobs, self.lasting, self.files = {}, set(), []
        self._known = {identity: each for identity, each in self._known.items() if each in in_use}

    def knows(self, value: Json, show: Show | None) -> bool:
        return (id(value), show is not None) in self._known

    def adopt(self, unpacked: Iterable[PackedValue], hidden: Hidden) -> None:
        """Learns the forms of values that were read from the store, and what was hidden in them."""
        self.hidden = hidden
        for packed in unpacked:
            for each in _visible(packed):
                self._remember(each, False)
            if _is_hidden(packed):
                self._remember(packed, True)

    def hide(self, hidden: Hidden, *, repack: bool) -> None:
        """With `repack`, known values are looked at again: the small ones always, and all for a new secret."""
        if repack and hidden is not self.hidden:
            same = hidden.secrets == self.hidden.secrets
            self._known = {at: each for at, each in self._known.items() if same and each.size > LARGEST_INLINE}
        self.hidden = hidden

    def make_lasting(self, packed: PackedValue) -> None:
        self.lasting.update(each.digest for each in packed.with_parts() if each.digest)

    def pack(self, value: Json, show: Show | None = None) -> PackedValue:
        if show is None:
            return self._pack(value, self.hidden, 0)
        if known := self._known.get((id(value), True)):
            return known
        shown = show(value)
        return (
            self._pack(value, NOTHING, 0) if shown == value else self._remember(self._hidden_pair(value, shown), True)
        )

    def _pack(self, value: Json, hidden: Hidden, depth: int) -> PackedValue:
        if known := self._known.get((id(value), False)):
            return known
        size = _size_within(value, LARGEST_INLINE)
        if size is None and (split := self._split(value, hidden, depth)):
            packed = split
        elif (shown := hidden.value(value)) is not value:
            packed = self._hidden_pair(value, shown)
        elif size is not None:
            if size >= FILE_CHARACTERS:
                self._take_files(value)
            packed = PackedValue(value, [value], size)
        else:
            blob = self._blob(value if isinstance(value, str) else stored_json(value, self._take_file))
            packed = PackedValue(
                value, {"text": blob.digest} if isinstance(value, str) else blob.digest, blob.size, blob.digest
            )
        return self._remember(packed, False)

    def _remember(self, packed: PackedValue, whole: bool) -> PackedValue:
        if has_identity(packed.value):
            self._known[id(packed.value), whole] = packed
        return packed

    def _split(self, value: Json, hidden: Hidden, depth: int) -> PackedValue | None:
        if isinstance(value, JoinedList):
            return self._joined(value, [self._pack(each.items, hidden, depth) for each in value.segments])
        if not isinstance(value, list | dict) or depth >= DEEPEST_SPLIT:
            return None
        members = list(value.values()) if isinstance(value, dict) else value
        is_few = len(members) <= FEW_MEMBERS[type(value)]
        if not is_few and all(_size_within(members[at], LARGE_MEMBER) for at in (0, len(members) // 2, -1)):
            return None
        if isinstance(value, dict) and hidden.finds(list(value)):
            return None
        parts = [self._pack(member, hidden, depth + 1) for member in members]
        forms = [part.form for part in parts]
        form = {"object": dict(zip(value, forms, strict=True))} if isinstance(value, dict) else {"list": forms}
        packed = self._composed(value, form, parts)
        if not is_few:  # to count the uses of so many would cost each commit too much
            for part in parts:
                self.make_lasting(part)
            packed.parts = ()
        return packed

    def _joined(self, value: JoinedList, parts: list[PackedValue]) -> PackedValue:
        sizes = [[each.weight, each.depth] for each in value.segments]
        return self._composed(value, {"joined": [part.form for part in parts], "sizes": sizes}, parts)

    def _composed(self, value: Json, form: Any, parts: list[PackedValue]) -> PackedValue:
        packed = PackedValue(value, form, sum([part.size for part in parts]), None, tuple(parts))
        if _size_within(form, LARGEST_INLINE) is None:
            packed.digest = self._blob(stored_json(form)).digest
            packed.form = {"form": packed.digest}
        return packed

    def _hidden_pair(self, value: Json, shown: Json) -> PackedValue:
        """The shown one comes first, so that only the files that it lacks are encrypted."""
        masked = self._pack(shown, NOTHING, 0) if has_identity(shown) else PackedValue(shown, [shown], 1)
        true = self._encrypted(value)
        return PackedValue(value, {"shown": masked.form, "true": true.form}, true.size, None, (masked, true))

    def _encrypted(self, value: Json) -> PackedValue:
        if isinstance(value, JoinedList):
            return self._joined(value, [self.pack(each.items, lambda _: None).parts[1] for each in value.segments])
        key, text = self._key(), stored_json(value, partial(self._take_file, hide=True))
        if len(text) > LARGEST_INLINE:
            blob = self._blob(text, key)
            return PackedValue(value, {"key": key.id, "blob": blob.digest}, blob.size, blob.digest)
        return PackedValue(
            value, {"key": key.id, "cipher": b64encode(key.encrypt(text.encode(), IN_PLACE)).decode()}, len(text)
        )

    def _blob(self, text: str, key: EncryptionKey | None = None) -> Blob:
        def chunks() -> Iterator[bytes]:
            return (utf8(text[at : at + CHUNK]) for at in range(0, len(text), CHUNK))

        digest, size = sha256(), 0
        for chunk in chunks():
            digest.update(chunk)
            size += len(chunk)
        blob = Blob(key.disguise(digest.hexdigest()) if key else digest.hexdigest(), size, chunks, key)
        return self.blobs.setdefault(blob.digest, blob)

    def _take_files(self, small: Json) -> None:
        for leaf in leaves(small):
            if isinstance(leaf, FileValue):
                self._take_file(leaf)

    def _take_file(self, file: FileValue, *, hide: bool = False) -> None:
        if file.address is None:
            key = self._key() if hide or self.hidden.finds_in_file(file) else None
            file.address = BlobAddress(key.disguise(file.sha256), key.id) if key else BlobAddress(file.sha256, None)
        digest, key_id = file.address
        self.blobs[digest] = Blob(digest, file.size, file.chunks, self._keys.find(key_id) if key_id else None)
        self.lasting.add(digest)
        self.files.append(file)

    def _key(self) -> EncryptionKey:
        key = self._keys.for_writing()
        self.keys_used.add(key.id)
        return key


def _is_hidden(packed: PackedValue) -> bool:
    return isinstance(packed.form, dict) and "shown" in packed.form


def _visible(packed: PackedValue) -> list[PackedValue]:
    """A value and its members, but not the two forms of a hidden one."""
    members = [] if _is_hidden(packed) else [each for part in packed.parts for each in _visible(part)]
    return [packed, *members]


def has_identity(value: object) -> bool:
    """Python shares small numbers and single characters between values that have nothing to do with each other."""
    return isinstance(value, (list, dict)) or (isinstance(value, str) and len(value) > 1)


def is_small(value: Json) -> bool:
    """Whether the value is stored in place and holds no file."""
    if type(value) is str:
        return len(value) + 3 < FILE_CHARACTERS
    return _size_within(value, FILE_CHARACTERS - 1) is not None


def _size_within(value: Json, limit: int) -> int | None:
    """The value's rough size as JSON. None if over the limit, which is found without going through the rest."""
    size, waiting = 0, [value]
    for part in waiting:
        if isinstance(part, str):
            size += len(part) + 3
        elif isinstance(part, dict):
            if (size := size + 2 + 4 * len(part)) <= limit:
                size += len("".join(part))
                waiting += part.values()
        elif isinstance(part, list):
            if (size := size + 2 + len(part)) <= limit:
                waiting += part
        else:
            size += FILE_CHARACTERS if isinstance(part, FileValue) else len(str(part))
        if size > limit:
            return None
    return size


class ValueView(Enum):
    MASKED = auto()  # to show
    TRUE = auto()  # to compute with, or to reveal; it needs the key
    SEALED = auto()  # masked too, but each hidden value stays tied to its true one, so that it can be stored again


class RecentValues:
    """A cache of unpacked blobs, so that a loop with a wait in its body does not read its list again in every round."""

    def __init__(self) -> None:
        self._values: OrderedDict[Hashable, PackedValue] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, name: Hashable) -> PackedValue | None:
        with self._lock:
            if name in self._values:
                self._values.move_to_end(name)
            return self._values.get(name)

    def put(self, name: Hashable, packed: PackedValue) -> None:
        with self._lock:
            if name not in self._values:
                self._values[name] = packed
                self._size += packed.size
            while self._size > RECENT_CHARACTERS:
                self._size -= self._values.popitem(last=False)[1].size


class Unpacker:
    """Turns stored forms back into values."""

    def __init__(self, connection: sa.Connection, view: ValueView) -> None:
        self._connection, self._view = connection, view
        self._store = Store.of(connection)
        self.sealed_by: str | None = None  # a key that something in it needs
        self.lost = False  # a key has been given up, and masks stand for its values

    def load(self, text: str) -> Any:
        """JSON in which files may stand."""
        return load_json(text, self._source)

    def unpack(self, form: Any) -> PackedValue:
        """Raises `KeyMissing`, another `Refusal` if a blob is gone, and `ValueError` and its like if it is no form."""
        if isinstance(form, list):
            return PackedValue(form[0], form, 1)
        if isinstance(form, str):
            return self._blob(form, "json", form)
        match form:
            case {"text": digest}:
                return self._blob(form, "text", digest)
            case {"form": digest}:
                return self._blob(form, "form", digest)
            case {"shown": shown, "true": true}:
                return self._hidden_pair(form, shown, true)
            case {"key": key}:
                return self._encrypted(form, key)
        return self._composed(form)

    def _composed(self, form: dict[str, Any]) -> PackedValue:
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
        return PackedValue(value, form, sum([part.size for part in parts]), None, parts if is_few else ())

    def _hidden_pair(self, form: Any, shown: Any, true: Any) -> PackedValue:
        masked = self.unpack(shown)
        if self._view is ValueView.MASKED:
            return PackedValue(masked.value, form, masked.size)
        try:
            opened = self.unpack(true)
        except KeyMissing as missing:
            if not keys.is_lost(self._connection, missing.key):
                raise
            self.lost = True
            return masked
        value = opened.value if self._view is ValueView.TRUE else masked.value
        return PackedValue(value, form, masked.size + opened.size, None, (masked, opened))

    def _encrypted(self, form: dict[str, Any], key_id: str) -> PackedValue:
        self.sealed_by = key_id
        if self._view is not ValueView.TRUE:
            return PackedValue(None, form, 1, form.get("blob"))
        key = self._store.keys.get(key_id)
        if "blob" in form:
            return self._blob(form, "json", form["blob"], key)
        return PackedValue(self.load(key.decrypt(b64decode(form["cipher"]), IN_PLACE).decode()), form, 1)

    def _blob(self, form: Any, content: str, digest: str, key: EncryptionKey | None = None) -> PackedValue:
        name = (digest, content, self._view)
        if packed := self._store.recent.get(name):
            return packed
        text = blobs.read(self._connection, digest, key).decode("utf-8", "surrogatepass")
        if content == "form":
            inner = self.unpack(self.load(text))
            packed = PackedValue(inner.value, form, inner.size, digest, inner.parts)
        else:
            packed = PackedValue(text if content == "text" else self.load(text), form, len(text), digest)
        if self._view is not ValueView.SEALED and not self.lost:  # there, two values must never be one object
            self._store.recent.put(name, packed)
        return packed

    def _source(self, address: BlobAddress) -> Source:
        if address.key is None:
            return partial(blobs.stream, self._store, address.digest, None)
        if self._view is ValueView.TRUE:
            try:
                return partial(blobs.stream, self._store, address.digest, self._store.keys.get(address.key))
            except KeyMissing:
                if not keys.is_lost(self._connection, address.key):
                    raise
        return _hidden_file


def _hidden_file() -> Iterator[bytes]:
    raise Refusal(Reason("file_hidden"))
