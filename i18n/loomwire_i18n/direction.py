"""The direction in which a language is written."""

from contextlib import suppress
from functools import cache

from loomwire_i18n.catalog import PSEUDO_LANGUAGES, PSEUDO_RTL_LANGUAGE, SHIPPED_LANGUAGES, language


def is_right_to_left(code: str | None = None) -> bool:
    """Whether a language, by default the present one, is written from right to left."""
    return _is_right_to_left(code or language())


@cache
def _is_right_to_left(code: str) -> bool:
    if code in (*SHIPPED_LANGUAGES, *PSEUDO_LANGUAGES):  # known without Babel, which is slow to import
        return code == PSEUDO_RTL_LANGUAGE
    from babel import Locale, UnknownLocaleError

    for name in (code, code.partition("_")[0]):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse(name).text_direction == "rtl"
    return False
