"""Reads what was entered in the fields of a PDF form, which is no part of a page's own text."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pypdf import PageObject
from pypdf.constants import AnnotationFlag, FieldDictionaryAttributes
from pypdf.errors import PdfReadError
from pypdf.generic import DictionaryObject, NameObject, StreamObject, create_string_object

_DEEPEST = 32  # in a damaged file a field may be its own parent


def filled_fields(page: PageObject) -> Iterator[str]:
    """A line `name: value` for each field that the page shows with a value."""
    named: set[tuple[str, str]] = set()  # each radio button of a group has the group's value
    for annotation in annotations if isinstance(annotations := page.annotations, list) else ():
        with suppress(PdfReadError, AttributeError, LookupError, TypeError):  # a damaged one costs only itself
            if (entry := _entry(annotation.get_object())) and entry not in named:
                named.add(entry)
                yield ": ".join(entry)


def _entry(widget: DictionaryObject) -> tuple[str, str] | None:
    if widget.get("/Subtype") != "/Widget" or _inherited([widget], "/F", 0) & AnnotationFlag.HIDDEN:
        return None
    fields = [widget]
    while len(fields) < _DEEPEST and isinstance(parent := _inherited(fields[-1:], "/Parent"), DictionaryObject):
        fields.append(parent)
    if _inherited(fields, "/Ff", 0) & FieldDictionaryAttributes.FfBits.Password:
        return None
    name = ".".join(_spelled(field["/T"]) for field in reversed(fields) if "/T" in field)
    return (name, value) if (value := _spelled(_inherited(fields, "/V")).strip()) else None


def _inherited(fields: list[DictionaryObject], key: str, default: object = None) -> Any:
    return next((field[key] for field in fields if key in field), default)


def _spelled(value: object) -> str:
    """Empty for a box that is not ticked, and for a signature."""
    if isinstance(value, NameObject):
        return "" if value == "/Off" else value[1:]
    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    if isinstance(value, list):
        return ", ".join(text for each in value if isinstance(text := each.get_object(), str))
    return "\n".join(value.splitlines()) if isinstance(value, str) else ""
