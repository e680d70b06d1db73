"""One word for each concept, in every language."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from loomwire_i18n.catalog import SOURCE_LANGUAGE, read_object
from loomwire_i18n.text import PLACEHOLDER

GLOSSARY = Path(__file__).parents[1] / "glossary.json"


class Concept(NamedTuple):
    meaning: str  # in English
    words: dict[str, str]  # by language

    @property
    def english(self) -> str:
        return self.words[SOURCE_LANGUAGE]


@cache
def concepts() -> tuple[Concept, ...]:
    return tuple(Concept(each.pop("meaning"), each) for each in read_object(GLOSSARY)["concepts"])


def concepts_in(english: str) -> list[Concept]:
    words = PLACEHOLDER.sub("", english)
    return [each for each in concepts() if re.search(rf"\b{re.escape(each.english)}(e?s|e?d)?\b", words, re.IGNORECASE)]
