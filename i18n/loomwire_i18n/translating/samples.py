"""Made-up values, to show a sentence as a user would read it."""

from babel.numbers import format_decimal

from loomwire_i18n.formats import locale_name
from loomwire_i18n.text import COUNT, PLACEHOLDER
from loomwire_i18n.translating.notes import note_for

_NAMES_BY_SAMPLE = {
    "Alpha": "node target title loop",
    "Beta": "source other",
    "Alpha, Beta": "nodes",
    "total": "name field key column meant near",
    "price, total": "names headings known choices",
    "invoices": "flow",
    "invoices.flow.json": "file",
    "data/invoices.csv": "path",
    "data": "folder",
    "kim": "account",
    "loomwire.db": "store",
    "loomwire runs": "command",
    "https://example.com": "url",
    "A-1042": "text value code",
    "42": "run id row line number approval event version percent",
    "3": "round rounds turn attempts errors warnings failed megabytes count",
    "100": "limit total",
}
_SAMPLES = {name: sample for sample, names in _NAMES_BY_SAMPLE.items() for name in names.split()}


def preview(sentence: str, language: str, count: int | None = None, key: str = "") -> str:
    """The examples in the note of `key` come first. A value with no sample shows as its name in angle quotes."""
    samples = _SAMPLES | note_for(key).examples
    if count is not None:
        samples[COUNT] = format_decimal(count, locale=locale_name(language))
    return PLACEHOLDER.sub(lambda found: samples.get(found[1], f"‹{found[1]}›"), sentence)
