"""Reads a response, and says whether it is a result, a fault or an error."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import httpx2
from w3lib.encoding import html_to_unicode, http_content_type_encoding

from loomwire_engine.effects.compression import NotDecompressed, decompress
from loomwire_engine.effects.http.requests import target_of
from loomwire_engine.effects.spool import spooling
from loomwire_engine.effects.surroundings import MAX_BYTES, MAX_MEGABYTES
from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.values import Json, JsonInvalid, parse_json
from loomwire_engine.values.time import MAX_DURATION
from loomwire_i18n import Reason, Refusal

_TRY_LATER = (408, 429)


async def read_body(response: httpx2.Response, accept: list[int]) -> bytes:
    too_large = Refusal(Reason("response_too_large", target=target_of(response.request), megabytes=MAX_MEGABYTES))
    if response.request.method != "HEAD" and int(response.headers.get("content-length", 0)) > MAX_BYTES:
        raise too_large
    with spooling() as spool:
        async for chunk in response.aiter_raw():
            spool.add(chunk)
            if spool.overflowed:
                raise too_large
        content = spool.content()
    try:
        body = decompress(content, response.headers.get("content-encoding", ""), MAX_BYTES)
    except NotDecompressed:
        if response.is_success or response.status_code in accept:
            raise
        return b""  # the status says more about this failure than its damaged body does
    if body is None:
        raise too_large
    return body


def judge(response: httpx2.Response, body: bytes, accept: list[int], acted_on: bool) -> Result | Failure:
    """`acted_on`: the response follows a redirect from a request that has done its work."""
    code, target, data = response.status_code, target_of(response.request), describe(response, body)
    if response.is_success or code in accept:
        return Result(data)
    status = f"{code} {httpx2.codes.get_reason_phrase(code)}".strip()
    if code in _TRY_LATER and not acted_on:
        reason = Reason("service_unavailable", target=target, detail=Reason("service_answered", status=status))
    elif code in _TRY_LATER or code >= 500:
        reason = Reason("service_error", target=target, status=status)
    else:
        return Failure.fault(Reason("http_status", target=target, status=status), data)
    return Failure.error(reason, data, _retry_after(response.headers.get("retry-after", "")))


def describe(response: httpx2.Response, body: bytes) -> Json:
    return {
        "status": response.status_code,
        "headers": dict(response.headers.items()),
        "cookies": list(response.headers.get_list("set-cookie")),
        "body": _parse(response, body),
    }


def _parse(response: httpx2.Response, body: bytes) -> Json:
    content_type = response.headers.get("content-type", "")
    media_type = content_type.partition(";")[0].strip().lower()
    is_markup = media_type.endswith(("/html", "/xml", "+xml")) or (not media_type and body.lstrip().startswith(b"<"))
    if not is_markup:  # a <meta> that JSON or plain text quotes says nothing about its own encoding
        content_type = f"charset={http_content_type_encoding(content_type) or 'utf-8'}"
    _, text = html_to_unicode(content_type, body)
    if media_type.endswith(("/json", "+json")) or (not media_type and text.startswith(("{", "["))):
        with suppress(JsonInvalid):
            return parse_json(text)
    return text


def _retry_after(text: str) -> timedelta | None:
    """Seconds, or an HTTP date."""
    try:
        if text.isdecimal():
            return timedelta(seconds=min(int(text), MAX_DURATION.total_seconds()))
        instant = parsedate_to_datetime(text)
        return max(instant.replace(tzinfo=instant.tzinfo or UTC) - datetime.now(UTC), timedelta())
    except (ValueError, OverflowError):
        return None
