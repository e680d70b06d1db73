"""What a saved case holds in place of hidden values. Each keeps its shape and type, so that the flow can read it."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from loomwire_engine.values import FileValue, Json, JsonInvalid, dump_json, parse_instant, parse_json
from loomwire_engine.values.hidden import MASK, Hidden

_NUMBER = 1  # a flow can divide by it
_NUMERAL = re.compile(r"\s*[+-]?[0-9]+(\.[0-9]+)?\s*")
_INSTANT = "2000-01-01T00:00:00Z"


def stand_in(value: Json, hidden: Hidden) -> Json:
    """For a value that is hidden whole."""
    match value:
        case bool() | None:
            return value
        case list():
            return [stand_in(item, hidden) for item in value]
        case dict():
            return {hidden.text(key): stand_in(item, hidden) for key, item in value.items()}
        case FileValue():
            return FileValue.of((), f"hidden{hidden.text(PurePosixPath(value.name).suffix)}", hidden.text(value.type))
        case str():
            return _for_text(value, hidden)
    return _NUMBER


def without_hidden(value: Json, hidden: Hidden) -> Json:
    """For a value that may hold hidden ones."""
    match value:
        case list():
            return [without_hidden(item, hidden) for item in value]
        case dict():
            return {hidden.text(key): without_hidden(item, hidden) for key, item in value.items()}
        case str() if (masked := hidden.text(value)) != MASK:
            return masked
        case FileValue() if (
            (value.address and value.address.key) or hidden.spans(value.sha256) or hidden.finds_in_file(value)
        ):
            return stand_in(value, hidden)
    return stand_in(value, hidden) if hidden.finds(value) else value


def _for_text(text: str, hidden: Hidden) -> str:
    if not text.strip():
        return text
    if _NUMERAL.fullmatch(text):
        return str(_NUMBER)
    if parse_instant(text):
        return _INSTANT if ":" in text else _INSTANT.partition("T")[0]
    if text.lstrip().startswith(("{", "[")):  # a command's output, which the flow may go on to parse
        with suppress(JsonInvalid):
            return dump_json(stand_in(parse_json(text), hidden))
    return MASK
