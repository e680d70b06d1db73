"""Maps an edit of a masked value back to the true value, so that hidden parts and files survive a form."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from loomwire_engine.debug.masking import with_files
from loomwire_engine.values import Json, dump_json
from loomwire_engine.values.file_value import FileValue, plain_name
from loomwire_engine.values.hidden import has_mask
from loomwire_i18n import Reason, Refusal


class MaskedEdit:
    def __init__(self, true: Json, shown: Json, name: str, *, hides: bool) -> None:
        """Unless the run `hides` something, stars are text like any other."""
        self._true, self._name, self._hides = true, name, hides
        self.offered = with_files(shown, lambda file: dict(file.facts()))

    def meaning(self, edited: Json) -> Json:
        """Each part that was left alone is the true one again. Raises `Refusal` for a mask in any other."""
        return self._restored(edited, self.offered, self._true)

    def _restored(self, edited: Json, offered: Json, true: Json) -> Json:
        if dump_json(edited) == dump_json(offered):
            return true
        if isinstance(true, FileValue) and isinstance(edited, dict) and isinstance(offered, dict):
            name, kind = self._new(edited.get("name")), self._new(edited.get("type"))
            if isinstance(name, str) and isinstance(kind, str) and edited == offered | {"name": name, "type": kind}:
                return replace(true, name=plain_name(name), type=kind)
        if isinstance(edited, list) and isinstance(offered, list) and isinstance(true, list):
            return list(self._items(edited, offered, true))
        if isinstance(edited, dict) and isinstance(offered, dict) and isinstance(true, dict):
            # Two hidden keys look alike, and then none can be told from the others.
            keys = dict(zip(offered, true, strict=True)) if len(offered) == len(true) else {}
            self._new({key: item for key, item in edited.items() if key not in keys})
            return {
                keys.get(key, key): self._restored(item, offered[key], true[keys[key]]) if key in keys else item
                for key, item in edited.items()
            }
        return self._new(edited)

    def _items(self, edited: list[Json], offered: list[Json], true: list[Json]) -> Iterator[Json]:
        """Items that were moved are known by their looks, and one that was changed by its place."""
        now, before = [dump_json(item) for item in edited], [dump_json(item) for item in offered]
        meanings: dict[str, dict[str, Json]] = defaultdict(dict)
        for looks, item in zip(before, true, strict=True):
            meanings[looks][dump_json(item)] = item
        changed = [new for new, old in zip(now, before, strict=False) if new != old]
        # With more changes, one row's password could end up in another.
        in_place = len(now) >= len(before) and len(changed) <= 1 and not meanings.keys() & changed
        for index, item in enumerate(edited):
            if in_place and index < len(before):
                yield self._restored(item, offered[index], true[index])
            elif len(meant := meanings.get(now[index], {})) == 1:
                yield from meant.values()
            else:
                yield self._new(item)

    def _new(self, value: Json) -> Json:
        if self._hides and has_mask(value):
            raise Refusal(Reason("value_masked", name=self._name))
        return value
