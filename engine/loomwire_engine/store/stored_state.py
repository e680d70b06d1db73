"""A run's continuation, and the blobs that it and the run's ledger refer to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Self, TypeVar

import sqlalchemy as sa

from loomwire_engine.store import blobs, keys
from loomwire_engine.store.database import Store
from loomwire_engine.store.keys import KeyMissing
from loomwire_engine.store.packing import (
    PackedValue,
    Packer,
    Unpacker,
    ValueView,
    is_small,
)
from loomwire_engine.values import Json, stored_json
from loomwire_engine.values.hidden import NOTHING, Hidden, has_mask
from loomwire_engine.walk import RunState
from loomwire_engine.walk.continuation import (
    Fetch,
    Show,
    round_from_json,
    round_to_json,
    state_from_json,
    state_to_json,
)
from loomwire_engine.walk.parallel import changes_of, with_changes
from loomwire_i18n import Reason, Refusal

T = TypeVar("T")


class StoredState:
    """A run's continuation in its stored form, with the count of the blobs that it uses.

    `set_state` and `keep` prepare, `write` may be tried many times, and `mark_committed` follows its commit.
    """

    def __init__(self, store: Store, read_as: ValueView = ValueView.TRUE) -> None:
        self.continuation, self._read_as, self._lost = "", read_as, False
        self._store, self._packer = store, Packer(store.keys)
        self._roots: list[PackedValue] = []  # the continuation's values
        self._uses: dict[PackedValue, int] = {}
        self._held: dict[str, int] = {}
        self._dropped: set[str] = set()
        self._lasting: set[str] = set()  # as far as this object has written them
        self._keys_registered: set[str] = set()
        self._sealed_by: str | None = None  # the key that the state was read without

    @classmethod
    def load(
        cls, connection: sa.Connection, continuation: str, view: ValueView = ValueView.MASKED
    ) -> tuple[RunState, Self]:
        """Reads a continuation. Raises `KeyMissing`, or another `Refusal` if it is damaged."""
        stored = cls(Store.of(connection), view)
        state, roots = stored._read(connection, continuation, state_from_json)
        if stored._lost:
            state.hidden = replace(state.hidden, lost=True)
        if view is not ValueView.MASKED:
            stored.continuation = continuation
            stored._use(roots)
            stored._packer.adopt(roots, state.hidden)
        return state, stored

    def load_round(self, connection: sa.Connection, owner: RunState, number: int, text: str) -> RunState:
        """Reads what `keep_round` gave, as the continuation was read."""
        changes, roots = self._read(connection, text, round_from_json)
        self._packer.adopt(roots, self._packer.hidden)
        return with_changes(owner, number, changes)

    def load_value(self, connection: sa.Connection, text: str) -> Any:
        """Reads the JSON of what `keep` gave."""
        return self._read(connection, text, lambda form, fetch: fetch(form))[0]

    def _read(
        self, connection: sa.Connection, text: str, build: Callable[[Any, Fetch], T]
    ) -> tuple[T, list[PackedValue]]:
        unpacker, roots = Unpacker(connection, self._read_as), []

        def fetch(form: Any) -> Any:
            if type(form) is list and (form[0] is None or type(form[0]) is int):  # nothing to count, or to know again
                return form[0]
            roots.append(unpacker.unpack(form))
            return roots[-1].value

        try:
            built = build(unpacker.load(text), fetch)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Refusal(Reason("continuation_damaged")) from None
        self._lost |= unpacker.lost
        if self._read_as is ValueView.SEALED:
            self._sealed_by = self._sealed_by or unpacker.sealed_by
        return built, roots

    @property
    def view(self) -> ValueView:
        return ValueView.SEALED if self._sealed_by else ValueView.TRUE

    def set_state(self, state: RunState) -> Self:
        """Makes this state the continuation."""
        self.hide(state.hidden)
        roots: list[PackedValue] = []

        def keep(value: Json, show: Show | None = None) -> Any:
            if self.is_plain(value, show):
                return [value]
            roots.append(self._pack(value, show))
            return roots[-1].form

        self.continuation = stored_json(state_to_json(state, keep))
        self._use(roots)
        return self

    def keep(self, value: Json, show: Show | None = None) -> Any:
        """The form of a value that is to last as long as the run. It is hidden as the last state held asks."""
        if self.is_plain(value, show):
            return [value]
        packed = self._pack(value, show)
        self._packer.make_lasting(packed)
        return packed.form

    def keep_state(self, state: RunState) -> str:
        """A continuation to last as long as the run, beside the one that is held."""
        return stored_json(state_to_json(state, self.keep))

    def keep_round(self, state: RunState, owner: RunState) -> str:
        """Its large values last as long as the run, since any other round may hold them too."""
        return stored_json(round_to_json(changes_of(state, owner), self.keep))

    def keep_continuation(self) -> str:
        for packed in self._roots:
            self._packer.make_lasting(packed)
        return self.continuation

    @property
    def changes_blobs(self) -> bool:
        """Whether `write` would store, hold or release any."""
        return bool(self._packer.blobs or self._packer.lasting or self._dropped)

    def upload(self) -> None:
        """Writes large blobs ahead, outside any transaction. `write` does whatever is left."""
        for blob in self._packer.blobs.values():
            blobs.upload(self._store, blob)

    def write(self, connection: sa.Connection, run: int) -> None:
        packer = self._packer
        for key in packer.keys_used - self._keys_registered:
            keys.register(connection, key)
        if not self.changes_blobs:
            return
        wanted = {digest for digest in packer.blobs if digest in self._held} | packer.lasting
        if lasting := {digest: digest in packer.lasting for digest in sorted(wanted - self._lasting)}:
            blobs.hold(connection, run, [blob for blob in packer.blobs.values() if blob.digest in lasting], lasting)
        blobs.release(connection, run, sorted(self._dropped - self._held.keys() - packer.lasting - self._lasting))

    def mark_committed(self) -> None:
        """Files are read from the store from now on, which frees their temporary copies."""
        packer = self._packer
        for file in packer.files:
            assert file.address
            blob = packer.blobs[file.address.digest]
            file.chunks = partial(blobs.stream, self._store, blob.digest, blob.key)
        self._lasting |= packer.lasting
        self._keys_registered |= packer.keys_used
        self._dropped = set()
        packer.start_batch(self._uses)

    def is_plain(self, value: Json, show: Show | None) -> bool:
        """Whether the value needs no blob, no mask and no count of its uses, as most do not."""
        if show or self._sealed_by or self._packer.hidden is not NOTHING:
            return False
        return value is None or (not self._packer.knows(value, None) and is_small(value))

    def _pack(self, value: Json, show: Show | None) -> PackedValue:
        is_new = self._sealed_by and not self._packer.knows(value, show)
        if self._sealed_by and is_new and has_mask(value):  # it was made of a masked value, and is not the true one
            raise KeyMissing(self._sealed_by)
        return self._packer.pack(value, show)

    def hide(self, hidden: Hidden) -> None:
        """Says what to hide in all that is kept from now on."""
        packer = self._packer
        if self._sealed_by and hidden.batches is not packer.hidden.batches:  # they would replace those that are sealed
            raise KeyMissing(self._sealed_by)
        packer.hide(hidden, repack=not self._sealed_by)

    def _use(self, roots: list[PackedValue]) -> None:
        if roots == self._roots:
            return
        for packed in roots:
            self._count(packed, 1)
        for packed in self._roots:
            self._count(packed, -1)
        self._roots = roots

    def _count(self, packed: PackedValue, change: int) -> None:
        self._uses[packed] = uses = self._uses.get(packed, 0) + change
        if uses == 0:
            del self._uses[packed]
        if uses == max(change, 0):  # its first use has begun, or its last has ended
            for part in packed.parts:
                self._count(part, change)
            if digest := packed.digest:
                self._held[digest] = self._held.get(digest, 0) + change
                if not self._held[digest]:
                    del self._held[digest]
                    self._dropped.add(digest)
