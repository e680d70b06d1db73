"""Sends an HTTP request, through the proxy that the environment names, and follows its redirects.

It is asynchronous inside, so that a deadline or a cancel can end it at any point. Redirects are not left to httpx2,
which would hand another origin the body, and any header but the few that it knows as credentials.
"""

import asyncio
import time
from collections.abc import Callable, Hashable
from contextlib import aclosing
from dataclasses import replace
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from typing import Any

import httpx2

from loomwire_engine.connections.http import HTTP, HttpSettings, add_credential
from loomwire_engine.effects.compression import NotDecompressed
from loomwire_engine.effects.connections import Connection
from loomwire_engine.effects.context import POLL_SECONDS, EffectContext, timeout_of
from loomwire_engine.effects.web import NOT_SENT, OWN_HEADERS, cause_of, is_web_address, origin_of
from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.kinds.http.paging import fetch_pages
from loomwire_engine.kinds.http.pool import POOL, Channel
from loomwire_engine.kinds.http.requests import (
    FRAMING_HEADERS,
    basic_credential,
    build_request,
    target_of,
)
from loomwire_engine.kinds.http.responses import describe, judge
from loomwire_engine.values.hidden import NOTHING, Hidden
from loomwire_i18n import Reason, Refusal

MAX_REDIRECTS = 10

_ONLY_READING = ("GET", "HEAD", "OPTIONS")
_LOGIN_HEADERS = ("authorization", "proxy-authorization", "cookie")
_HARMLESS_HEADERS = ("accept", "accept-encoding", "accept-language", "range", "user-agent")


def perform(request: dict[str, Any], context: EffectContext) -> Result | Failure:
    connection = context.open(HTTP, request["connection"]) if request.get("connection") else None
    return fetch_pages(request, context, partial(send, connection=connection))


def send(
    request: dict[str, Any], context: EffectContext, connection: Connection[HttpSettings] | None
) -> Result | Failure:
    """One request with the connection's credential. An OAuth token that gets a 401 is renewed, once."""
    first = build_request(request, context.idempotency_key, connection)
    token = connection.access_token() if connection and connection.settings.uses_oauth else None

    def authorize(each: httpx2.Request) -> None:
        if connection:
            add_credential(each, connection.settings, token)

    begin = partial(_Exchange, first, request["accept"], request.get("as_file", False), context, authorize)
    outcome = (exchange := begin()).run(timeout_of(request))
    if connection and token and exchange.was_unauthorized:
        token = connection.access_token(rejected=token)
        outcome = begin().run(timeout_of(request))
    return replace(outcome, hidden=NOTHING.with_texts([basic_credential(first.url)]))


class _Exchange:
    """A request with its redirects, and whether the other side may have acted on it."""

    def __init__(
        self,
        request: httpx2.Request,
        accept: list[int],
        as_file: bool,
        context: EffectContext,
        authorize: Callable[[httpx2.Request], None],
    ) -> None:
        self._request, self._accept, self._as_file, self._context = request, accept, as_file, context
        self._authorize = authorize
        self._sent = False
        self._acted_on = False  # an earlier request was answered with "done, see there"
        self.was_unauthorized = False  # the credential was refused, and nothing was done

    def run(self, timeout: timedelta) -> Result | Failure:
        try:
            self._authorize(self._request)
        except NOT_SENT as error:
            return self._broken(cause_of(error))
        with POOL.borrowed(route := self._route()) as channel:
            return channel.loop.run_until_complete(self._within(timeout, channel, route))

    def _route(self) -> Hashable:
        """Some servers tie a login to the network connection, so only requests with the same one share it."""
        url, headers = self._request.url, self._request.headers
        login = url.userinfo, *map(headers.get, _LOGIN_HEADERS), *self._context.connections
        return origin_of(url), login

    async def _within(self, timeout: timedelta, channel: Channel, route: Hashable) -> Result | Failure:
        deadline = time.monotonic() + timeout.total_seconds()
        task = asyncio.create_task(self._converse(channel, route))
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

    async def _converse(self, channel: Channel, route: Hashable) -> Result | Failure:
        try:
            return await self._follow_redirects(channel, route)
        except NotDecompressed as refusal:
            return self._broken(refusal.reason)
        except NOT_SENT as error:
            return self._broken(cause_of(error))

    async def _follow_redirects(self, channel: Channel, route: Hashable) -> Result | Failure:
        is_home = True  # no redirect has led to another party
        for _ in range(MAX_REDIRECTS + 1):
            self._request.extensions["trace"] = self._trace
            may_repeat = self._context.idempotent and self._request.method in _ONLY_READING
            async with aclosing(await channel.send(self._request, route, may_repeat=may_repeat)) as response:
                is_refused = response.status_code == HTTPStatus.UNAUTHORIZED and not self._acted_on
                self.was_unauthorized = is_refused and "authorization" in self._request.headers
                if response.status_code in self._accept or not is_redirect(response):
                    return await judge(response, self._accept, as_file=self._as_file, acted_on=self._acted_on)
            try:
                onward = follow(response, self._context.hidden)
            except NotFollowed as refusal:
                return self._not_followed(response, refusal.reason)
            self._acted_on |= response.status_code < 307 and self._request.method not in ("GET", "HEAD")
            is_home = is_home and _same_party(self._request.url, onward.url)
            self._request, self._sent = onward, False
            if is_home:  # each time, since a redirect replaces a query that holds the key
                self._authorize(onward)
            route = self._route()
        return self._not_followed(response, Reason("redirect_endless", limit=MAX_REDIRECTS))

    async def _trace(self, event: str, facts: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.started"):  # what went over a connection that was found dead does not count
            self._sent = False
        elif event.endswith("send_request_headers.started") and facts["request"].method != b"CONNECT":
            self._sent = True

    def _broken(self, detail: Reason | str) -> Failure:
        if self._sent or self._acted_on:
            return Failure.error(Reason("outcome_unknown", detail=detail))
        return Failure.error(Reason("service_unavailable", target=target_of(self._request), detail=detail))

    def _not_followed(self, response: httpx2.Response, why: Reason) -> Failure:
        target, status = target_of(response.request), response.status_code
        sentence = Reason("redirect_refused", target=target, status=status, why=why)
        reason = Reason("http_status", target=target, status=status).worded_as(sentence)
        return Failure.fault(reason, describe(response, ""))


class NotFollowed(Refusal):
    """A redirect that must not be followed."""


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
