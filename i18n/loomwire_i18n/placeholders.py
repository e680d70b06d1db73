"""The named values in a sentence."""

import re
from functools import lru_cache

# i18next's form: `{{name}}`, or `{{name, number}}` for a number with grouped digits.
PLACEHOLDER = re.compile(r"\{\{(\w+)(, ?number)?\}\}")
COUNT = "count"


@lru_cache(maxsize=4096)
def names_in(sentence: str) -> frozenset[str]:
    return frozenset(found[1] for found in PLACEHOLDER.finditer(sentence))
