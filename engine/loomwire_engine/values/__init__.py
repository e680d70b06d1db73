"""The values that flows work on: JSON with exact numbers, files, durations and instants."""

from loomwire_engine.values.file_value import FileValue
from loomwire_engine.values.json import (
    MAX_NESTING,
    Json,
    JsonInvalid,
    JsonTooDeep,
    JsonType,
    dump_json,
    exact,
    json_text,
    json_type,
    load_json,
    parse_json,
    stored_json,
    type_name,
)
from loomwire_engine.values.time import format_duration_code, format_iso, parse_duration, parse_instant

__all__ = [
    "MAX_NESTING",
    "FileValue",
    "Json",
    "JsonInvalid",
    "JsonTooDeep",
    "JsonType",
    "dump_json",
    "exact",
    "format_duration_code",
    "format_iso",
    "json_text",
    "json_type",
    "load_json",
    "parse_duration",
    "parse_instant",
    "parse_json",
    "stored_json",
    "type_name",
]
