"""A request's body: a webhook's as a run's input, and a page's as the fields of its form."""

import mimetypes
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from functools import lru_cache
from urllib.parse import parse_qsl

from w3lib.encoding import html_body_declared_encoding, read_bom, resolve_encoding, to_unicode

from loomwire_engine.effects.compression import NotDecompressed, decompress
from loomwire_engine.effects.spool import Spool, SpoolContent
from loomwire_engine.kinds.base.inputs import Input
from loomwire_engine.kinds.trigger import TriggerConfig
from loomwire_engine.runtime.triggers.multipart import Part, read_parts
from loomwire_engine.store.database import StoreError
from loomwire_engine.values import FileValue, Json, JsonInvalid, JsonType, parse_json
from loomwire_engine.values.file_value import MEDIA_TYPE, UNKNOWN_TYPE
from loomwire_engine.values.user_input import read_typed
from loomwire_i18n import Reason, Refusal

MAX_MEGABYTES = 10  # of what is held in memory: all but files
MAX_FIELDS = 10_000
_CHECKBOX = {"on": True, "off": False, "1": True, "0": False}
_MULTIPART, _URLENCODED = _FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")

Field = tuple[str, str | FileValue]


@dataclass
class Body:
    """The bytes as they came, with the headers that say what they are."""

    content_type: str = ""
    content_encoding: str = ""
    disposition: str = ""
    spool: Spool = field(default_factory=lambda: Spool(SpoolContent.FILE))

    def whole(self) -> bytes:
        check_size(self.spool.size)
        with _on_disk():
            return self.spool.content()

    def chunks(self) -> Iterable[bytes]:
        """Decompressed."""
        if self.content_encoding:
            return [_decompressed(self.whole(), self.content_encoding)]
        with _on_disk():
            return self.spool.chunks()


def read_input(body: Body, trigger: TriggerConfig, query: Sequence[Field] = ()) -> Json:
    """With no body, the trigger's declared inputs come from the `query`. Raises `Refusal`."""
    declared = {each.name: each.type for each in trigger.inputs}
    if body.spool.size and _type_and_charset(body.content_type)[0] == _MULTIPART:
        return gathered(_multipart(body.chunks(), _header(body.content_type)), declared)
    if (upload := _upload(body, trigger.file_inputs)) is not None:
        return upload
    if not body.spool.size:
        return gathered([(name, value) for name, value in query if name in declared], declared)
    given = read_body(body.whole(), body.content_type, declared, body.content_encoding)
    texts = [each for each in trigger.inputs if each.type == "text"]
    return {_taker(texts).name: given} if texts and isinstance(given, str) else given


def read_signed(body: Body, trigger: TriggerConfig, *, wraps_json: bool) -> Json:
    """With `wraps_json`, a form that holds only a `payload` gives the JSON in that. Raises `Refusal`."""
    declared = {each.name: each.type for each in trigger.inputs}
    given = read_body(body.whole(), body.content_type, declared, body.content_encoding)
    if wraps_json and isinstance(given, dict) and len(given) == 1 and isinstance(payload := given.get("payload"), str):
        with suppress(JsonInvalid):
            return parse_json(payload)
    return given


def read_body(body: bytes, content_type: str, declared: Mapping[str, str], content_encoding: str = "") -> Json:
    """`declared` has the type of each of the trigger's inputs, which a form's text is read as. Raises `Refusal`."""
    (media_type, charset), body = _type_and_charset(content_type), _decompressed(body, content_encoding)
    if media_type == _MULTIPART and body:
        return gathered(_multipart([body], _header(content_type)), declared)
    try:
        if read_bom(body)[0]:
            body, charset = _text(body, "utf-8").encode(), "utf-8"
        if not (start := body.lstrip()[:1]):
            return {}
        # `curl -d` calls whatever it sends a form.
        if start == b"<" and not media_type.endswith("json"):
            return _text(body, charset or html_body_declared_encoding(body) or "utf-8")
        if media_type == _URLENCODED and start not in b"{[":
            return gathered(_pairs(body, charset or "utf-8"), declared)
        if not content_type or media_type.endswith("json") or not media_type.startswith("text/"):
            return _json(body, charset or "utf-8")
        if media_type == "text/plain" and start in b"{[":  # as browsers and careless senders call JSON
            with suppress(JsonInvalid):
                return _json(body, charset or "utf-8")
        return _text(body, charset or "utf-8")
    except JsonInvalid as invalid:
        raise _refusal(Reason("body_not_json", detail=invalid.reason)) from None
    except (ValueError, LookupError):
        raise _refusal(Reason("body_not_form") if media_type in _FORMS else Reason("body_not_text")) from None


def read_fields(body: Body, text_megabytes: int) -> list[Field]:
    """Of a form that a page has sent. Raises `Refusal`."""
    if (header := _header(body.content_type)).get_content_type() == _MULTIPART:
        return _multipart(body.chunks(), header, text_megabytes)
    check_size(body.spool.size, text_megabytes)
    try:
        return [*_pairs(body.whole(), "utf-8")] if body.spool.size else []
    except ValueError:
        raise _refusal(Reason("body_not_form")) from None


def check_size(size: int, megabytes: int = MAX_MEGABYTES) -> None:
    if size > megabytes * 2**20:
        raise Refusal(Reason("hook_too_large", megabytes=megabytes))


def gathered(fields: Iterable[Field], declared: Mapping[str, str]) -> dict[str, Json]:
    """A name that comes twice gives a list. A number that was left blank was not given."""
    found: dict[str, list[str | FileValue]] = defaultdict(list)
    for name, value in fields:
        if value or declared.get(name, JsonType.TEXT) == JsonType.TEXT:
            found[name].append(value)
    return {name: _typed(values, declared.get(name, JsonType.TEXT)) for name, values in found.items()}


def _upload(body: Body, inputs: Sequence[Input]) -> Json:
    """The body as one of the trigger's file `inputs`, or None if it is data."""
    if not inputs:
        return None
    taker, header = _taker(inputs), _header(body.content_type)
    header["Content-Disposition"] = body.disposition
    media_type, name = header.get_content_type(), header.get_filename()
    is_data = media_type in _FORMS or media_type.endswith(("/json", "+json"))
    # Careless senders call JSON plain text, or give it no type.
    if not name and (is_data or not body.spool.size or (media_type == "text/plain" and not taker.required)):
        return None
    labelled = _label(header)
    name, chunks = name or taker.name + (mimetypes.guess_extension(labelled or "") or ""), body.chunks()
    with _on_disk():
        file = FileValue.of(chunks, name, labelled) if body.content_encoding else body.spool.file(name, labelled)
    return {taker.name: file}


def _multipart(chunks: Iterable[bytes], header: Message, text_megabytes: int = MAX_MEGABYTES) -> list[Field]:
    fields: list[Field] = []
    parts = text_size = 0

    def take(part: Part) -> None:
        nonlocal parts, text_size
        _check_count(parts := parts + 1)
        name = part.file_name
        if name is None:
            check_size(text_size := text_size + part.content.size, text_megabytes)
            with _on_disk():
                content = part.content.content()
            fields.append((part.name, _text(content, part.headers.get_content_charset("utf-8"))))
        elif name or part.content.size:  # a browser sends neither where no file was chosen
            with _on_disk():
                fields.append((part.name, part.content.file(name or part.name, _label(part.headers))))

    try:
        read_parts(chunks, header.get_boundary(""), take)
    except (ValueError, LookupError):
        raise _refusal(Reason("body_not_form")) from None
    return fields


def _header(content_type: str) -> Message:
    header = Message()
    header["Content-Type"] = content_type
    return header


@lru_cache(maxsize=32)
def _type_and_charset(content_type: str) -> tuple[str, str | None]:
    header = _header(content_type)
    return header.get_content_type(), header.get_content_charset()


def _label(header: Message) -> str | None:
    """A file's type, if the sender has named one."""
    media_type = header.get_content_type()
    is_labelled = media_type in header.get("Content-Type", "").lower() and MEDIA_TYPE.fullmatch(media_type)
    return media_type if is_labelled and media_type not in (*_FORMS, UNKNOWN_TYPE) else None


def _taker(inputs: Sequence[Input]) -> Input:
    """The input that gets a whole body."""
    return min(inputs, key=lambda each: not each.required)


@contextmanager
def _on_disk() -> Iterator[None]:
    """A full disk is the worker's trouble, so the sender is to try again."""
    try:
        yield
    except (OSError, Refusal):
        raise StoreError(Reason("hook_unavailable")) from None


def _refusal(detail: Reason) -> Refusal:
    return Refusal(Reason("input_invalid", detail=detail))


def _check_count(fields: int) -> None:
    if fields > MAX_FIELDS:
        raise _refusal(Reason("body_many_fields", limit=MAX_FIELDS))


def _decompressed(body: bytes, content_encoding: str) -> bytes:
    try:
        content = decompress(body, content_encoding, MAX_MEGABYTES * 2**20)
    except NotDecompressed as refusal:
        raise _refusal(Reason("body_unreadable", detail=refusal.reason)) from None
    if content is None:
        raise Refusal(Reason("hook_too_large", megabytes=MAX_MEGABYTES))
    return content


def _text(content: bytes, charset: str) -> str:
    """Decodes as browsers do, but raises `ValueError` or `LookupError` where they would lose a character."""
    marked, mark = read_bom(content)
    content, encoding = content.removeprefix(mark or b""), marked or resolve_encoding(charset) or charset
    text = to_unicode(content, encoding)
    return content.decode(encoding) if "\ufffd" in text else text


def _json(body: bytes, charset: str) -> Json:
    """JSON is UTF-8 by its standard, so a label counts only where that reading fails."""
    try:
        return parse_json(body)
    except JsonInvalid:
        if resolve_encoding(charset) in (None, "utf-8"):
            raise
    return parse_json(_text(body, charset))


def _pairs(body: bytes, charset: str) -> list[tuple[str, str]]:
    _check_count(body.count(b"&") + 1)
    if b"=" not in body:
        raise ValueError
    # Latin-1 maps bytes to characters one to one, so the escapes are undone before the real encoding is applied.
    pairs = parse_qsl(body.strip().decode("latin-1"), keep_blank_values=True, encoding="latin-1")
    return [(_text(name.encode("latin-1"), charset), _text(value.encode("latin-1"), charset)) for name, value in pairs]


def _typed(values: list[str | FileValue], declared: str) -> Json:
    if len(values) > 1:
        return list(values)
    given = values[0]
    if declared == JsonType.BOOLEAN and isinstance(given, str) and given in _CHECKBOX:
        return _CHECKBOX[given]
    value = read_typed(given, declared) if isinstance(given, str) else given
    return list(values) if declared == JsonType.LIST and not isinstance(value, list) else value
