"""Sends an HTTP request. It is asynchronous inside, so that a deadline or a cancel can end it at any point."""

import asyncio
import logging
import ssl
import time
from contextlib import aclosing, closing
from dataclasses import replace
from datetime import timedelta
from typing import Any

import httpx2

from loomwire_engine.effects.compression import NotDecompressed
from loomwire_engine.effects.context import POLL_SECONDS, EffectContext, timeout_of
from loomwire_engine.kinds.base import Failure, Result
from loomwire_engine.kinds.http.clients import client_for
from loomwire_engine.kinds.http.redirects import MAX_REDIRECTS, NotFollowed, follow, is_redirect
from loomwire_engine.kinds.http.requests import basic_credential, build_request, target_of
from loomwire_engine.kinds.http.responses import describe, judge
from loomwire_engine.values.hidden import NOTHING
from loomwire_i18n import Reason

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
