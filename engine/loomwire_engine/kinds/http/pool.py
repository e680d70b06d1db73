"""Network connections that stay open for a moment, for the next request on the same route.

Each has an event loop of its own, which runs on the thread that has borrowed it. So no request waits while another's
answer is unpacked, and a connection that lies idle needs no thread of its own.
"""

import asyncio
import atexit
import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any

import httpx2

from loomwire_engine.effects.web import client_for

# Short, since servers soon close an idle connection, and one that serves a client at a time waits until we do.
IDLE_SECONDS = 1.5
LIFE_SECONDS = 20  # after which the host's name is looked up again
MOST_IDLE = 32


class Channel:
    """An event loop and a client, which has at most one connection."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self.route: Hashable = None
        self._client: httpx2.AsyncClient | None = None
        self._url = httpx2.URL()
        self._opened_at = 0.0

    async def send(self, request: httpx2.Request, route: Hashable, *, may_repeat: bool) -> httpx2.Response:
        """The caller reads the response and closes it.

        A server may close a kept connection just as a request goes out, and nobody can tell whether that arrived.
        So only one that `may_repeat` goes over a kept connection, and is then sent again over a new one.
        """
        if self._client and may_repeat and route == self.route and self.is_reusable:
            with suppress(httpx2.NetworkError, httpx2.RemoteProtocolError):
                return await self._client.send(request, stream=True)
        await self._disconnect()
        no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=()))
        self._client = client_for(request.url, httpx2.AsyncClient, timeout=None, cookies=no_cookies)
        self.route, self._url, self._opened_at = route, request.url, time.monotonic()
        return await self._client.send(request, stream=True)

    @property
    def is_reusable(self) -> bool:
        if self._client is None or time.monotonic() - self._opened_at > LIFE_SECONDS:
            return False
        # Bytes beyond the end of an answer would be taken for the next one. httpx2 has no public way to ask for them.
        with suppress(AttributeError, ValueError):
            transport: Any = self._client._transport_for_url(self._url)
            [connection] = transport._pool.connections
            while hasattr(connection, "_connection"):
                connection = connection._connection
            return bool(connection.is_idle()) and not connection._h11_state.trailing_data[0]
        return False

    async def _disconnect(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.aclose()

    def close(self) -> None:
        # Not as `asyncio.run` does, which would wait for a name lookup that hangs.
        with closing(self.loop):
            self.loop.run_until_complete(self._disconnect())
            self.loop.run_until_complete(self.loop.shutdown_asyncgens())


class ChannelPool:
    def __init__(self) -> None:
        self._idle: dict[Channel, float] = {}  # until when, the oldest first
        self._lock = threading.Lock()
        self._is_swept = False

    @contextmanager
    def borrowed(self, route: Hashable) -> Iterator[Channel]:
        """The one that was last used on this route, or else a new one."""
        channel = self._take(route) or Channel()
        is_kept = False
        try:
            yield channel
            is_kept = channel.is_reusable and self._keep(channel)
        finally:
            if not is_kept:
                channel.close()

    def close_idle(self, due_by: float = float("inf")) -> None:
        with self._lock:
            due = [channel for channel, until in self._idle.items() if until <= due_by]
            for channel in due:
                del self._idle[channel]
        for channel in due:
            channel.close()

    def _take(self, route: Hashable) -> Channel | None:
        with self._lock:
            now = time.monotonic()
            for channel, until in reversed(self._idle.items()):
                if channel.route == route and until > now:
                    del self._idle[channel]
                    return channel
        return None

    def _keep(self, channel: Channel) -> bool:
        with self._lock:
            if len(self._idle) >= MOST_IDLE:
                return False
            if not self._is_swept:
                threading.Thread(target=self._sweep, daemon=True).start()
            self._idle[channel], self._is_swept = time.monotonic() + IDLE_SECONDS, True
        return True

    def _sweep(self) -> None:
        while True:
            with self._lock:
                soonest = next(iter(self._idle.values()), None)
                if soonest is None:
                    self._is_swept = False
                    return
            time.sleep(max(soonest - time.monotonic(), 0))
            self.close_idle(time.monotonic())


POOL = ChannelPool()
atexit.register(POOL.close_idle)
