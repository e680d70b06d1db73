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

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any

from loomwire_engine.store.blobs import Blob
from loomwire_engine.store.keys import Key, Keys
from loomwire_engine.values import FileValue, Json, stored_json
from loomwire_engine.values.file_value import CHUNK, BlobAddress
from loomwire_engine.values.hidden import NOTHING, Hidden
from loomwire_engine.values.json import JoinedList, leaves
from loomwire_engine.values.matching import utf8
from loomwire_engine.walk.continuation import Show

LARGEST_INLINE = 1000  # characters of JSON, roughly
LARGE_MEMBER = 4000
FILE_CHARACTERS = 250  # so a value that is shorter holds no file
FEW_MEMBERS: dict[type, int] = {list: 8, dict: 32}
DEEPEST_SPLIT = 4
IN_PLACE = b"in place"


@dataclass(eq=False, slots=True)
class Packed:
    value: Any
    form: Any
    size: int  # in characters, roughly
    digest: str | None = None  # of the blob that the form names
    parts: "tuple[Packed, ...]" = ()

    def with_parts(self) -> "Iterator[Packed]":
        yield self
        for part in self.parts:
            yield from part.with_parts()


Identity = tuple[int, bool]  # a value's, and whether it is hidden by more than its texts


class Packer:
    """Values never change in place, so one that is `known` by its identity is not looked at again."""

    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self.hidden = NOTHING
        self.known: dict[Identity, Packed] = {}
        # What was packed since these were last emptied.
        self.blobs: dict[str, Blob] = {}
        self.lasting: set[str] = set()  # digests that no `Packed` leads to, and which are therefore never released
        self.files: list[FileValue] = []
        self.keys_used: set[str] = set()

    def pack(self, value: Json, show: Show | None = None) -> Packed:
        if show is None:
            return self._pack(value, self.hidden, 0)
        if known := self.known.get((id(value), True)):
            return known
        shown = show(value)
        return self._pack(value, NOTHING, 0) if shown == value else self._remember(self._twice(value, shown), True)

    def _pack(self, value: Json, hidden: Hidden, depth: int) -> Packed:
        if known := self.known.get((id(value), False)):
            return known
        size = _size_within(value, LARGEST_INLINE)
        if size is None and (split := self._split(value, hidden, depth)):
            packed = split
        elif (shown := hidden.value(value)) is not value:
            packed = self._twice(value, shown)
        elif size is not None:
            if size >= FILE_CHARACTERS:
                self._take_files(value)
            packed = Packed(value, [value], size)
        else:
            blob = self._blob(value if isinstance(value, str) else stored_json(value, self._take_file))
            packed = Packed(
                value, {"text": blob.digest} if isinstance(value, str) else blob.digest, blob.size, blob.digest
            )
        return self._remember(packed, False)

    def _remember(self, packed: Packed, whole: bool) -> Packed:
        if has_identity(packed.value):
            self.known[id(packed.value), whole] = packed
        return packed

    def _split(self, value: Json, hidden: Hidden, depth: int) -> Packed | None:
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
            self.lasting.update(each.digest for part in parts for each in part.with_parts() if each.digest)
            packed.parts = ()
        return packed

    def _joined(self, value: JoinedList, parts: list[Packed]) -> Packed:
        sizes = [[each.weight, each.depth] for each in value.segments]
        return self._composed(value, {"joined": [part.form for part in parts], "sizes": sizes}, parts)

    def _composed(self, value: Json, form: Any, parts: list[Packed]) -> Packed:
        packed = Packed(value, form, sum([part.size for part in parts]), None, tuple(parts))
        if _size_within(form, LARGEST_INLINE) is None:
            packed.digest = self._blob(stored_json(form)).digest
            packed.form = {"form": packed.digest}
        return packed

    def _twice(self, value: Json, shown: Json) -> Packed:
        """The shown one comes first, so that only the files that it lacks are encrypted."""
        masked = self._pack(shown, NOTHING, 0) if has_identity(shown) else Packed(shown, [shown], 1)
        true = self._encrypted(value)
        return Packed(value, {"shown": masked.form, "true": true.form}, true.size, None, (masked, true))

    def _encrypted(self, value: Json) -> Packed:
        if isinstance(value, JoinedList):
            return self._joined(value, [self.pack(each.items, lambda _: None).parts[1] for each in value.segments])
        key, text = self._key(), stored_json(value, partial(self._take_file, hide=True))
        if len(text) > LARGEST_INLINE:
            blob = self._blob(text, key)
            return Packed(value, {"key": key.id, "blob": blob.digest}, blob.size, blob.digest)
        return Packed(
            value, {"key": key.id, "cipher": b64encode(key.encrypt(text.encode(), IN_PLACE)).decode()}, len(text)
        )

    def _blob(self, text: str, key: Key | None = None) -> Blob:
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

    def _key(self) -> Key:
        key = self._keys.for_writing()
        self.keys_used.add(key.id)
        return key


def has_identity(value: object) -> bool:
    """Python shares small numbers and single characters between values that have nothing to do with each other."""
    return isinstance(value, (list, dict)) or (isinstance(value, str) and len(value) > 1)


def is_slight(value: Json) -> bool:
    """Whether it stands in place and holds no file."""
    return value is None or _size_within(value, FILE_CHARACTERS - 1) is not None


def _size_within(value: Json, limit: int) -> int | None:
    """None if it is larger, which is found without going through the rest."""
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
