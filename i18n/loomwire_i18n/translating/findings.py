"""What the check can find."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from loomwire_i18n.text import Reason
from loomwire_i18n.translating.shelf import Place


class Code(StrEnum):
    KEY_MISSING = auto()
    KEY_UNUSED = auto()
    KEY_DUPLICATE = auto()
    KEY_TAKEN = auto()
    CATALOG_INVALID = auto()
    KEY_NOT_LITERAL = auto()
    KEY_HAS_DOT = auto()
    PLACEHOLDER_MISMATCH = auto()
    PLURAL_MISSING = auto()
    TRANSLATION_STALE = auto()
    TRANSLATION_SAME = auto()
    ACCELERATOR_CLASH = auto()
    WHITESPACE_DIFFERS = auto()

    @property
    def is_error(self) -> bool:
        return self not in _WARNINGS


_WARNINGS = {
    Code.KEY_TAKEN,
    Code.TRANSLATION_STALE,
    Code.TRANSLATION_SAME,
    Code.ACCELERATOR_CLASH,
    Code.WHITESPACE_DIFFERS,
}


class Flaw(NamedTuple):
    code: Code
    reason: Reason


class Finding(NamedTuple):
    code: Code
    reason: Reason
    place: Place
    language: str | None = None  # None for the source's own mistakes
    key: str | None = None
    is_advice: bool = False  # a warning, whatever its code

    @property
    def is_error(self) -> bool:
        return self.code.is_error and not self.is_advice

    @property
    def message(self) -> str:
        if self.code is Code.CATALOG_INVALID:
            return str(self.reason)  # which names the place itself
        return ": ".join(str(part) for part in (self.place, self.key, self.reason) if part)

    def to_json(self) -> dict[str, Any]:
        return {
            "code": self.code.value,
            "severity": "error" if self.is_error else "warning",
            "language": self.language,
            "key": self.key,
            "message": self.message,
        }
