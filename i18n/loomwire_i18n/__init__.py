"""Every sentence that Loomwire shows, looked up by key in the reader's language."""

from loomwire_i18n.catalog import language, set_language
from loomwire_i18n.formats import format_duration, format_instant, format_number
from loomwire_i18n.text import Reason, Refusal, kind_text, tr

__all__ = [
    "Reason",
    "Refusal",
    "format_duration",
    "format_instant",
    "format_number",
    "kind_text",
    "language",
    "set_language",
    "tr",
]
