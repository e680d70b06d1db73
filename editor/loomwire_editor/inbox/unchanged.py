"""Keeps, in a value that a person edits, the parts that the form cannot hold: files and hidden values."""

from loomwire_editor.forms.editor import same
from loomwire_engine.values import Json
from loomwire_engine.values.file_value import FileValue


def with_stand_ins(value: Json, stand_in: "dict[FileValue, str]") -> Json:
    if isinstance(value, FileValue):
        return stand_in[value]
    if isinstance(value, dict):
        return {key: with_stand_ins(item, stand_in) for key, item in value.items()}
    return [with_stand_ins(item, stand_in) for item in value] if isinstance(value, list) else value


def with_files(value: Json, files: "dict[str, FileValue]") -> Json:
    if isinstance(value, str):
        return files.get(value, value)
    if isinstance(value, dict):
        return {key: with_files(item, files) for key, item in value.items()}
    return [with_files(item, files) for item in value] if isinstance(value, list) else value


def with_true_parts(typed: Json, shown: Json, true: Json) -> Json:
    """What is still as it was shown becomes the true value. A mask whose origin is unclear stays, to be refused."""
    if same(typed, shown):
        return true
    if isinstance(typed, dict) and isinstance(shown, dict) and isinstance(true, dict) and len(shown) == len(true):
        origins = dict(zip(shown, true.items(), strict=True))  # a key can be masked too
        merged: dict[str, Json] = {}
        for key, item in typed.items():
            true_key, true_item = origins.get(key, (key, None))
            merged[true_key] = with_true_parts(item, shown[key], true_item) if key in origins else item
        return merged
    if isinstance(typed, list) and isinstance(shown, list) and isinstance(true, list) and len(shown) == len(true):
        return _with_true_items(typed, shown, true)
    return typed


def _with_true_items(typed: list[Json], shown: list[Json], true: list[Json]) -> list[Json]:
    """Rows may have moved or gone, and one row's password must never end up in another."""
    if len(typed) == len(shown) and sum(not same(*pair) for pair in zip(typed, shown, strict=True)) == 1:
        return [with_true_parts(*each) for each in zip(typed, shown, true, strict=True)]
    origins: dict[str, list[Json]] = {}
    for look, item in zip(shown, true, strict=True):
        origins.setdefault(repr(look), []).append(item)
    return [found[0] if len(found := origins.get(repr(item), [])) == 1 else item for item in typed]
