"""Which keys the records of a file may have."""

from typing import Any

from pydantic import BaseModel

from loomwire_engine.values.shape import nearest

# For other tools and for people: Loomwire keeps these keys, and gives them no meaning.
FREE_KEYS_SCHEMA: dict[str, Any] = {"patternProperties": {r"^(x-|\$schema$)": {}}, "additionalProperties": False}


def is_free_key(key: str) -> bool:
    return key == "$schema" or key.startswith("x-")


def keys_of(record: type[BaseModel]) -> list[str]:
    return [field.serialization_alias or name for name, field in record.model_fields.items()]


def key_meant(key: str, record: type[BaseModel]) -> str | None:
    """The nearest known key. A field's name in Python, such as `source`, counts as near to its key, `from`."""
    keys = keys_of(record)
    spellings = dict(zip(record.model_fields, keys, strict=True)) | {each: each for each in keys}
    near = nearest(key[:80], spellings)
    return spellings[str(near.values["name"])] if near else None
