"""Every sentence that Loomwire shows, looked up by key in the reader's language."""

from loomwire_i18n.catalog import (
    PSEUDO_LANGUAGE,
    PSEUDO_LANGUAGES,
    PSEUDO_RTL_LANGUAGE,
    language,
    languages,
    reload_catalogs,
    set_language,
)
from loomwire_i18n.direction import is_right_to_left
from loomwire_i18n.formats import format_duration, format_instant, format_number, language_name, locale_name
from loomwire_i18n.text import Reason, Refusal, broken_catalogs, connection_text, kind_text, tr, unwritable

__all__ = [
    "PSEUDO_LANGUAGE",
    "PSEUDO_LANGUAGES",
    "PSEUDO_RTL_LANGUAGE",
    "Reason",
    "Refusal",
    "broken_catalogs",
    "connection_text",
    "format_duration",
    "format_instant",
    "format_number",
    "is_right_to_left",
    "kind_text",
    "language",
    "language_name",
    "languages",
    "locale_name",
    "reload_catalogs",
    "set_language",
    "tr",
    "unwritable",
]
