"""A made-up language that shows up text which is clipped, or does not come from the catalog."""

import re
from functools import cache

from loomwire_i18n.placeholders import PLACEHOLDER

# Placeholders, a menu's accelerator and a file dialog's pattern must go on working.
_KEPT_OR_LETTER = re.compile(rf"{PLACEHOLDER.pattern}|&\w|\*\.[\w.]+|(?P<letter>[A-Za-z])")
_ACCENTED = dict(zip("cdghklnrstwyzCDGHKLNRSTWYZ", "çđğĥķłñřšţŵýžÇĐĞĤĶŁÑŘŠŢŴÝŽ", strict=True))
# Doubled vowels add about a third, as German does, and the words still wrap.
_ACCENTED |= {plain: vowel + vowel.lower() for plain, vowel in zip("aeiouAEIOU", "áéîöüÅÉÎÖÜ", strict=True)}


@cache
def pseudo(sentence: str) -> str:
    return "[" + _KEPT_OR_LETTER.sub(lambda found: _ACCENTED.get(found["letter"], found[0]), sentence) + "]"
