"""Turns a step's request into one that can be sent."""

import re
from base64 import b64encode
from typing import Any
from urllib.parse import quote, urlencode

import httpx2

from loomwire_engine.kinds.http.uploads import MULTIPART, FileStream, fields_of, multipart
from loomwire_engine.values import FileValue, dump_json
from loomwire_i18n import Reason, Refusal

OWN_HEADERS = {"User-Agent": "Loomwire", "Accept": "*/*", "Accept-Encoding": "gzip, deflate"}
FRAMING_HEADERS = ("content-length", "transfer-encoding")

_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


def build_request(request: dict[str, Any], idempotency_key: str) -> httpx2.Request:
    headers = httpx2.Headers({**OWN_HEADERS, "Idempotency-Key": idempotency_key}, encoding="utf-8")
    for name, value in request["headers"].items():
        text = _header_value(name, value)
        if name.lower() not in FRAMING_HEADERS:
            headers[name] = text
    stream, length, content_type = _body(request, headers.get("Content-Type"))
    if content_type is not None:
        headers["Content-Type"] = content_type
    built = httpx2.Request(request["method"], _url(request["url"], request["query"]), headers=headers)
    if length:
        built.stream, built.headers["Content-Length"] = stream, str(length)
    return built


def target_of(request: httpx2.Request) -> str:
    """For messages. The rest of a URL may hold a credential."""
    return request.url.netloc.decode("ascii")


def basic_credential(url: httpx2.URL) -> str:
    """How a URL's user and password are sent. It is we who encode them, so an echo of that is ours to hide."""
    return b64encode(f"{url.username}:{url.password}".encode()).decode() if url.userinfo else ""


def is_web_address(url: httpx2.URL) -> bool:
    return url.scheme in ("http", "https") and bool(url.raw_host) and 0 <= (url.port or 0) < 2**16


def _url(text: str, query: dict[str, Any]) -> httpx2.URL:
    try:
        url = httpx2.URL(text)
        if query:  # httpx2's `params` would encode the URL's own query anew
            added = urlencode(query, doseq=True, quote_via=quote, errors="replace").encode()
            url = url.copy_with(query=b"&".join(filter(None, (url.query, added))) or None)
        if is_web_address(url):
            return url
    except (httpx2.InvalidURL, ValueError):
        pass
    raise Refusal(Reason("request_invalid", detail=Reason("url_invalid", url=text)))


def _header_value(name: str, value: str) -> str:
    if _CONTROL.search(value.strip()):
        raise Refusal(Reason("request_invalid", detail=Reason("header_value_invalid", name=name)))
    return value.strip().encode(errors="replace").decode()


def _body(request: dict[str, Any], given_type: str | None) -> tuple[httpx2.AsyncByteStream, int, str | None]:
    """With its length and its type. `given_type` is the author's."""
    body, fields = request.get("body"), fields_of(request.get("form", {}))
    files = [value for _, value in fields if isinstance(value, FileValue)]
    if files or (fields and (given_type or "").lower().startswith(MULTIPART)):
        for file in files:
            _header_value("Content-Type", file.type)
        return multipart(request["form"], given_type or MULTIPART)
    if isinstance(body, FileValue):
        own_type = _header_value("Content-Type", body.type)
        return FileStream(body), body.size, own_type if given_type is None else given_type
    content, content_type = _text_body(request)
    return httpx2.ByteStream(content), len(content), content_type if given_type is None else given_type


def _text_body(request: dict[str, Any]) -> tuple[bytes, str | None]:
    if "json" in request:
        return dump_json(request["json"], compact=True).encode(), "application/json"
    if "form" in request:
        return urlencode(request["form"], doseq=True, errors="replace").encode(), "application/x-www-form-urlencoded"
    if "body" in request:
        return request["body"].encode(errors="replace"), "text/plain; charset=utf-8"
    return b"", None
