"""Follows redirects. httpx2 would hand another origin the body, and any header but the few it knows as credentials."""

import httpx2

from loomwire_engine.kinds.http.requests import FRAMING_HEADERS, OWN_HEADERS, is_web_address
from loomwire_engine.values.hidden import Hidden
from loomwire_i18n import Reason, Refusal

MAX_REDIRECTS = 10

_HARMLESS_HEADERS = ("accept", "accept-encoding", "accept-language", "range", "user-agent")


class NotFollowed(Refusal):
    """The reason is a clause."""


def is_redirect(response: httpx2.Response) -> bool:
    return response.status_code in (301, 302, 303, 307, 308) and "location" in response.headers


def follow(response: httpx2.Response, secrets: Hidden) -> httpx2.Request:
    request, status = response.request, response.status_code
    url = _destination(response)
    _check_method(request, status, url)
    becomes_get = status == 303 and request.method != "HEAD"
    length = 0 if becomes_get else int(request.headers.get("content-length", 0))
    dropped = ("host", *FRAMING_HEADERS, *(["content-type"] if becomes_get else []))
    headers = {name: value for name, value in request.headers.items() if name not in dropped}
    if not _same_party(request.url, url):
        if secrets.finds(str(url)) or secrets.finds(response.headers["location"]):
            raise NotFollowed(Reason("redirect_holds_secret"))
        if length:
            raise NotFollowed(Reason("redirect_takes_body"))
        kept = {name: text for name, text in headers.items() if name in _HARMLESS_HEADERS and not secrets.finds(text)}
        headers = {name.lower(): value for name, value in OWN_HEADERS.items()} | kept
    method = "GET" if becomes_get else request.method
    onward = httpx2.Request(method, url, headers=httpx2.Headers(headers, encoding="utf-8"))
    if length:
        onward.stream, onward.headers["Content-Length"] = request.stream, str(length)
    return onward


def _check_method(request: httpx2.Request, status: int, url: httpx2.URL) -> None:
    """A 301 or 302 may mean "send it there" or "done, see there". A wrong guess loses the work, or does it twice."""
    # Frameworks answer a DELETE with a 302 to the parent's page, which a second DELETE would remove too.
    elsewhere = url.path.rstrip("/") != request.url.path.rstrip("/")
    if (request.method == "POST" and status in (301, 302)) or (
        request.method in ("PUT", "PATCH", "DELETE") and status == 302 and elsewhere
    ):
        raise NotFollowed(Reason("redirect_ambiguous", method=request.method))


def _destination(response: httpx2.Response) -> httpx2.URL:
    try:
        url = response.request.url.join(response.headers["location"])
        if is_web_address(url):
            return url
    except (httpx2.InvalidURL, ValueError):
        pass
    raise NotFollowed(Reason("redirect_invalid"))


def _same_party(old: httpx2.URL, new: httpx2.URL) -> bool:
    """The same origin, or its upgrade to HTTPS."""
    upgraded = (old.scheme, old.port, new.scheme, new.port) == ("http", None, "https", None)
    return old.raw_host == new.raw_host and (upgraded or (old.scheme, old.port) == (new.scheme, new.port))
