"""A run's continuation, and the blobs that it and the run's ledger refer to."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

import sqlalchemy as sa

from loomwire_engine.store import blobs, keys
from loomwire_engine.store.database import Store
from loomwire_engine.store.keys import KeyMissing
from loomwire_engine.store.packing import LARGEST_INLINE, Packed, Packer, has_identity, is_slight
from loomwire_engine.store.unpacking import Unpacker, View
from loomwire_engine.values import Json, stored_json
from loomwire_engine.values.hidden import NOTHING, Hidden, has_mask
from loomwire_engine.walk import RunState
from loomwire_engine.walk.continuation import Show, state_from_json, state_to_json
from loomwire_i18n import Reason, Refusal


class Shelf:
    """`holding` and `keep` prepare, `write` may be tried many times, and `written` follows its commit."""

    def __init__(self, store: Store) -> None:
        self.continuation = ""
        self._store, self._packer = store, Packer(store.keys)
        self._roots: list[Packed] = []  # the continuation's values
        self._uses = Counter[Packed]()
        self._held = Counter[str]()
        self._dropped: set[str] = set()
        self._lasting: set[str] = set()  # as far as this shelf has written them
        self._keys_registered: set[str] = set()
        self._sealed_by: str | None = None  # the key that the state was read without

    @property
    def view(self) -> View:
        return View.SEALED if self._sealed_by else View.TRUE

    def holding(self, state: RunState) -> "Shelf":
        """Makes this state the continuation."""
        self._hide(state.hidden)
        roots: list[Packed] = []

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
        self._keep_for_good(packed)
        return packed.form

    def keep_state(self, state: RunState) -> str:
        """A continuation to last as long as the run, beside the one that is held."""
        return stored_json(state_to_json(state, self.keep))

    def keep_continuation(self) -> str:
        for packed in self._roots:
            self._keep_for_good(packed)
        return self.continuation

    def upload(self) -> None:
        """Outside any transaction. Without it, `write` does all."""
        for blob in self._packer.blobs.values():
            blobs.upload(self._store, blob)

    def write(self, connection: sa.Connection, run: int) -> None:
        packer = self._packer
        for key in packer.keys_used - self._keys_registered:
            keys.register(connection, key)
        if not (packer.blobs or packer.lasting or self._dropped):
            return
        wanted = {digest for digest in packer.blobs if digest in self._held} | packer.lasting
        if lasting := {digest: digest in packer.lasting for digest in sorted(wanted - self._lasting)}:
            blobs.hold(connection, run, [blob for blob in packer.blobs.values() if blob.digest in lasting], lasting)
        blobs.release(connection, run, sorted(self._dropped - self._held.keys() - packer.lasting - self._lasting))

    def written(self) -> None:
        """Files are read from the store from now on, which frees their temporary copies."""
        packer = self._packer
        for file in packer.files:
            assert file.address
            blob = packer.blobs[file.address.digest]
            file.chunks = partial(blobs.stream, self._store, blob.digest, blob.key)
        self._lasting |= packer.lasting
        self._keys_registered |= packer.keys_used
        packer.blobs, packer.lasting, packer.files, self._dropped = {}, set(), [], set()
        packer.known = {identity: each for identity, each in packer.known.items() if each in self._uses}

    def is_plain(self, value: Json, show: Show | None) -> bool:
        """Most values are, and need no blob, no mask and no count of their uses."""
        if show or self._sealed_by or self._packer.hidden is not NOTHING:
            return False
        return (id(value), False) not in self._packer.known and is_slight(value)

    def _pack(self, value: Json, show: Show | None) -> Packed:
        is_new = self._sealed_by and (id(value), show is not None) not in self._packer.known
        if self._sealed_by and is_new and has_mask(value):  # it was made of a masked value, and is not the true one
            raise KeyMissing(self._sealed_by)
        return self._packer.pack(value, show)

    def _hide(self, hidden: Hidden) -> None:
        """Values that came before are looked at again: the small ones always, and all for a new secret."""
        packer = self._packer
        if self._sealed_by and hidden.batches is not packer.hidden.batches:  # they would replace those that are sealed
            raise KeyMissing(self._sealed_by)
        if hidden is not packer.hidden and not self._sealed_by:
            same = hidden.secrets == packer.hidden.secrets
            packer.known = {at: each for at, each in packer.known.items() if same and each.size > LARGEST_INLINE}
        packer.hidden = hidden

    def _keep_for_good(self, packed: Packed) -> None:
        self._packer.lasting.update(each.digest for each in packed.with_parts() if each.digest)

    def _use(self, roots: list[Packed]) -> None:
        for packed in roots:
            self._count(packed, 1)
        for packed in self._roots:
            self._count(packed, -1)
        self._roots = roots

    def _count(self, packed: Packed, change: int) -> None:
        self._uses[packed] = uses = self._uses[packed] + change
        if uses == 0:
            del self._uses[packed]
        if uses == max(change, 0):  # its first use has begun, or its last has ended
            for part in packed.parts:
                self._count(part, change)
            if digest := packed.digest:
                self._held[digest] += change
                if not self._held[digest]:
                    del self._held[digest]
                    self._dropped.add(digest)

    def _take_up(self, continuation: str, state: RunState, roots: list[Packed], sealed_by: str | None) -> None:
        self.continuation, self._sealed_by, self._packer.hidden = continuation, sealed_by, state.hidden
        self._use(roots)
        known = self._packer.known
        for packed in roots:
            for each in _visible(packed):
                known[id(each.value), False] = each
            if _is_hidden(packed) and has_identity(packed.value):
                known[id(packed.value), True] = packed


def _is_hidden(packed: Packed) -> bool:
    return isinstance(packed.form, dict) and "shown" in packed.form


def _visible(packed: Packed) -> list[Packed]:
    """A value and its members, but not the two forms of a hidden one."""
    members = [] if _is_hidden(packed) else [each for part in packed.parts for each in _visible(part)]
    return [packed, *members] if has_identity(packed.value) else members


def unpack(connection: sa.Connection, continuation: str, view: View = View.MASKED) -> tuple[RunState, Shelf]:
    """Raises `KeyMissing`, or another `Refusal` if the continuation cannot be read."""
    unpacker, roots = Unpacker(connection, view), []

    def fetch(form: Any) -> Any:
        roots.append(unpacker.unpack(form))
        return roots[-1].value

    try:
        state = state_from_json(unpacker.load(continuation), fetch)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Refusal(Reason("continuation_damaged")) from None
    if unpacker.lost:
        state.hidden = replace(state.hidden, lost=True)
    shelf = Shelf(Store.of(connection))
    if view is not View.MASKED:
        shelf._take_up(continuation, state, roots, unpacker.sealed_by if view is View.SEALED else None)
    return state, shelf
