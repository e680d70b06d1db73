"""The alphabetical order of text, the same on every machine and in every language."""

import re
from unicodedata import normalize

_ACCENTS = re.compile("[\u0300-\u036f\u3099\u309a]")
# The letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN = {"æ": "ae", "ð": "d", "đ": "d", "ħ": "h", "ı": "i", "ł": "l", "ø": "o", "œ": "oe", "þ": "th"}
_BASE_LETTERS = str.maketrans(
    {letter.upper(): plain.upper() for letter, plain in _PLAIN.items()}
    | _PLAIN
    | {"ß": "ss"}
    | {chr(katakana): chr(katakana - 0x60) for katakana in range(ord("ァ"), ord("ヶ") + 1)}  # with hiragana
)


def sort_key(text: str, case_sensitive: bool) -> str:
    """The letters decide first, and their accents only after that."""
    if text.isascii():
        return text if case_sensitive else text.lower()
    text = normalize("NFKD", text)
    text = text if case_sensitive else text.casefold()
    letters = _ACCENTS.sub("", text).translate(_BASE_LETTERS)
    return text if letters == text else f"{letters}\0{text}"
