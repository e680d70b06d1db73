"""Sends an HTTP request, through the proxy that the environment names, and follows its redirects.

It is asynchronous inside, so that a deadline or a cancel can end it at any point. Redirects are not left to httpx2,
which would hand another origin the body, and any header but the few that it knows as credentials.
"""

import asyncio
import logging
import re
import ssl
import time
from contextlib import aclosing, closing
from dataclasses import replace
from datetime import timedelta
from functools import cache
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpx2

from loomwire_engine.effects.compression import NotDecompressed
from loomwire_engine.effects.context import POLL_SECONDS, EffectContext, timeout_of
from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.kinds.http.requests import (
    FRAMING_HEADERS,
    OWN_HEADERS,
    basic_credential,
    build_request,
    is_web_address,
    target_of,
)
from loomwire_engine.kinds.http.responses import describe, judge
from loomwire_engine.values.hidden import NOTHING, Hidden
from loomwire_i18n import Reason, Refusal

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")  # to a proxy these would mean the proxy's own machine

MAX_REDIRECTS = 10

_HARMLESS_HEADERS = ("accept", "accept-encoding", "accept-language", "range", "user-agent")


# They log every URL and header, and those may hold a secret.
for _library in ("httpx2", "httpcore2"):
    logging.getLogger(_library).setLevel(logging.WARNING)


def perform(request: dict[str, Any], context: EffectContext) -> Result | Failure:
    first = build_request(request, context.idempotency_key)
    exchange = _Exchange(first, request["accept"], request.get("as_file", False), context)
    # Not `asyncio.run`, which would wait for a name lookup that hangs.
    with closing(asyncio.new_event_loop()) as loop:
        try:
            outcome = loop.run_until_complete(exchange.within(timeout_of(request)))
        finally:
            loop.run_until_complete(loop.shutdown_asyncgens())
    return replace(outcome, hidden=NOTHING.with_texts([basic_credential(first.url)]))


class _Exchange:
    """A request with its redirects, and whether the other side may have acted on it."""

    def __init__(self, request: httpx2.Request, accept: list[int], as_file: bool, context: EffectContext) -> None:
        self._request, self._accept, self._as_file, self._context = request, accept, as_file, context
        self._sent = False
        self._acted_on = False  # an earlier request was answered with "done, see there"

    async def within(self, timeout: timedelta) -> Result | Failure:
        deadline = time.monotonic() + timeout.total_seconds()
        task = asyncio.create_task(self._converse())
        while not (task.done() or self._context.cancelled.is_set() or time.monotonic() >= deadline):
            await asyncio.wait([task], timeout=POLL_SECONDS)
        while task.cancel():
            await asyncio.wait([task], timeout=POLL_SECONDS)
        if not task.cancelled():
            return task.result()
        if self._context.cancelled.is_set():
            return self._broken(Reason("effect_cancelled"))
        if self._sent or self._acted_on:
            return Failure.error(Reason("service_timeout", target=target_of(self._request), timeout=timeout))
        return self._broken(Reason("connection_timeout", timeout=timeout))

    async def _converse(self) -> Result | Failure:
        try:
            return await self._follow_redirects()
        except NotDecompressed as refusal:
            return self._broken(refusal.reason)
        except (httpx2.RequestError, httpx2.InvalidURL, OSError, ValueError) as error:
            # The last comes of a proxy setting that httpx2 cannot use.
            return self._broken(_cause(error))

    async def _follow_redirects(self) -> Result | Failure:
        for _ in range(MAX_REDIRECTS + 1):
            self._request.extensions["trace"] = self._trace
            async with (
                client_for(self._request.url) as client,
                aclosing(await client.send(self._request, stream=True)) as response,
            ):
                if response.status_code in self._accept or not is_redirect(response):
                    return await judge(response, self._accept, as_file=self._as_file, acted_on=self._acted_on)
            try:
                onward = follow(response, self._context.hidden)
            except NotFollowed as refusal:
                return self._not_followed(response, refusal.reason)
            self._acted_on |= response.status_code < 307 and self._request.method not in ("GET", "HEAD")
            self._request, self._sent = onward, False
        return self._not_followed(response, Reason("redirect_endless", limit=MAX_REDIRECTS))

    async def _trace(self, event: str, facts: dict[str, Any]) -> None:
        if event.endswith("send_request_headers.started") and facts["request"].method != b"CONNECT":
            self._sent = True

    def _broken(self, detail: Reason | str) -> Failure:
        if self._sent or self._acted_on:
            return Failure.error(Reason("outcome_unknown", detail=detail))
        return Failure.error(Reason("service_unavailable", target=target_of(self._request), detail=detail))

    def _not_followed(self, response: httpx2.Response, why: Reason) -> Failure:
        detail = Reason("redirect_not_followed", status=response.status_code, why=why)
        reason = Reason("http_status", target=target_of(response.request), status=detail)
        return Failure.fault(reason, describe(response, ""))


def _cause(error: BaseException) -> Reason | str:
    """The innermost exception is the one that says what happened."""
    while inner := (
        error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__ or error.__context__
    ):
        if isinstance(error, ssl.SSLError):
            break
        error = inner
    if isinstance(error, ssl.SSLCertVerificationError):
        return Reason("certificate_untrusted", detail=error.verify_message)
    if isinstance(error, ConnectionRefusedError):
        return Reason("connection_refused")
    return str(error).rstrip(".") or Reason("connection_broken")


def client_for(url: httpx2.URL) -> httpx2.AsyncClient:
    """Raises `ValueError` or `httpx2.InvalidURL` if this URL needs a proxy that cannot be used."""
    if url.host in _THIS_MACHINE:
        return httpx2.AsyncClient(verify=_tls(), timeout=None, trust_env=False)
    try:
        return httpx2.AsyncClient(verify=_tls(), timeout=None)
    except (ValueError, httpx2.InvalidURL):  # httpx2 gives up over any proxy variable, even one that does not apply
        return httpx2.AsyncClient(verify=_tls(), timeout=None, trust_env=False, proxy=_proxy_for(url))


def _proxy_for(url: httpx2.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc.decode("ascii")):
        return None
    # GNOME writes socks:// for SOCKS 5.
    return re.sub("^socks:", "socks5:", proxy) if "://" in proxy else f"http://{proxy}"


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


class NotFollowed(Refusal):
    """A redirect that must not be followed. The reason is a clause."""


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
