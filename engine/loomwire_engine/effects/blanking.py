"""Takes the echoes of secrets out of what an effect gives."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.values import Json
from loomwire_i18n import Reason

MASK = "********"

_SHORT_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t", "\b": r"\b", "\f": r"\f", " ": "+"}
_ADDRESS = re.compile(r"https?://[^/?#]*(([^?#]*)\??([^#]*))", re.IGNORECASE)
_SHORTEST_PART = 20  # a shorter path, such as /api/v2, is ordinary text and holds no token


class Blanker:
    def __init__(self, secrets: Iterable[str]) -> None:
        forms = {form for secret in secrets for form in _as_sent(secret) if form.strip()}
        patterns = ["".join(map(_spellings, form)) for form in sorted(forms, key=len, reverse=True)]
        self._echo = re.compile("|".join(patterns)) if patterns else None

    def finds(self, text: str) -> bool:
        return bool(self._echo and self._echo.search(text))

    def text(self, text: str) -> str:
        return self._echo.sub(MASK, text) if self._echo else text

    def value(self, value: Json) -> Json:
        match value:
            case str():
                return self.text(value)
            case list() if self._echo:
                return [self.value(item) for item in value]
            case dict() if self._echo:
                return {self.text(key): self.value(item) for key, item in value.items()}
            case int() | Decimal() if self._echo and self._echo.fullmatch(str(value)):
                return MASK
        return value

    def reason(self, reason: Reason) -> Reason:
        stored = reason.to_json()
        for name, value in reason.values.items():
            if isinstance(value, str):
                stored["values"][name] = self.text(value)
            elif isinstance(value, Reason):
                stored["values"][name] = self.reason(value).to_json()
        return Reason.from_json(stored)


def blank_outcome(outcome: Result | Failure, secrets: Iterable[str]) -> Result | Failure:
    blanker = Blanker(secrets)
    if isinstance(outcome, Result):
        return Result(_blank_parts(outcome.value, blanker))
    reason = blanker.text(outcome.reason) if isinstance(outcome.reason, str) else blanker.reason(outcome.reason)
    return replace(outcome, reason=reason, data=_blank_parts(outcome.data, blanker))


def _blank_parts(value: Json, blanker: Blanker) -> Json:
    """The outermost keys, such as `status`, are ours: flows must find them whatever the secret is."""
    if isinstance(value, dict):
        return {key: part if isinstance(part, int) else blanker.value(part) for key, part in value.items()}
    return blanker.value(value)


def _as_sent(secret: str) -> Iterator[str]:
    yield secret
    yield secret.strip()  # a header loses the white space around its value, and a pasted secret often ends in some
    if address := _ADDRESS.match(secret.strip()):
        # A server gets a chat hook's address without its host, and names that part in its "not found".
        yield from (part for part in address.groups() if len(part) >= _SHORTEST_PART)


def _spellings(character: str) -> str:
    """A pattern, since encoders differ in which characters they escape, and in the case of hex digits."""
    utf8 = character.encode("utf-8", "surrogatepass")
    utf16 = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
    percent = "".join(f"%(?:25)?{byte:02x}" for byte in utf8)
    unicode_escape = "".join(rf"\\u{unit}" for unit in utf16)
    byte_escape = "".join(rf"\\x{byte:02x}" for byte in utf8)
    plain = [character, utf8.decode("latin-1")]
    if character in "\"'\\/":
        plain.insert(0, "\\" + character)
    if character in _SHORT_ESCAPES:
        plain.append(_SHORT_ESCAPES[character])
    return f"(?:(?i:{percent}|{unicode_escape}|{byte_escape})|{'|'.join(map(re.escape, dict.fromkeys(plain)))})"
