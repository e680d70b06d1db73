"""The callers that wait for their runs to answer. They hold no thread, and share one poll of the store."""

import asyncio
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from loomwire_engine.store import responses
from loomwire_engine.store.database import Store, StoreError

POLL_SECONDS = 0.05  # for the runs that another process walks
POLL_SECONDS_PER_RUN = 0.0001  # so that a crowd of callers takes no larger share of the store's time
UNWATCHED_SECONDS = 0.1  # most are answered sooner, and watching for a caller to hang up has its cost

Heard = dict[str, Any] | None  # a run's response, or None if the store has to be asked


class WaitingCallers:
    """It belongs to the listener's event loop. Only `attached` is for another thread."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: dict[int, set[asyncio.Future[Heard]]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._news: deque[tuple[int, Heard]] = deque()
        self._is_told = False  # the loop has been told to take the news
        self._early: dict[int, Heard] | None = None
        self._poller: asyncio.Task[None] | None = None
        self._closing = threading.Event()

    @contextmanager
    def attached(self) -> Iterator[None]:
        """Hears of this process's own commits at once. At its end, all callers are let go."""
        responses.listeners(self._store).append(self._on_commit)
        try:
            yield
        finally:
            responses.listeners(self._store).remove(self._on_commit)
            self._closing.set()

    @contextmanager
    def expecting(self) -> Iterator[None]:
        """While runs are being stored. Such a run may answer before its caller has begun to wait."""
        self._loop, self._early = asyncio.get_running_loop(), {}
        try:
            yield
        finally:
            self._early = None

    async def wait_for(self, run: int, caller: Request, seconds: float) -> Heard:
        """Until the run has answered or ended, the caller hangs up, the time is over, or the listener closes."""
        if self._early and run in self._early:
            return self._early[run]
        self._loop = loop = asyncio.get_running_loop()
        woken: asyncio.Future[Heard] = loop.create_future()
        self._waiting.setdefault(run, set()).add(woken)
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._poll())
        watch: asyncio.TimerHandle | asyncio.Task[None]

        def begin_watch() -> None:
            nonlocal watch
            watch = asyncio.create_task(_watch(caller, seconds - UNWATCHED_SECONDS, woken))

        watch = loop.call_later(UNWATCHED_SECONDS, begin_watch)
        try:
            return await woken
        finally:
            watch.cancel()
            self._waiting[run].remove(woken)
            if not self._waiting[run]:
                del self._waiting[run]

    def _on_commit(self, run: int, response: Heard) -> None:
        if self._loop and (self._early is not None or run in self._waiting):
            self._news.append((run, response))
            if not self._is_told:
                self._is_told = True
                with suppress(RuntimeError):  # the loop has closed
                    self._loop.call_soon_threadsafe(self._take_news)

    def _take_news(self) -> None:
        self._is_told = False
        while self._news:
            run, response = self._news.popleft()
            if self._early is not None:
                self._early.setdefault(run, response)
            self._wake(run, response)

    def _wake(self, run: int, response: Heard = None) -> None:
        for woken in self._waiting.get(run, ()):
            if not woken.done():
                woken.set_result(response)

    async def _poll(self) -> None:
        while self._waiting:
            await asyncio.sleep(POLL_SECONDS + POLL_SECONDS_PER_RUN * len(self._waiting))
            asked = set(self._waiting)
            if asked and not self._closing.is_set():
                asked -= await run_in_threadpool(self._unanswered, asked)
            for run in asked:
                self._wake(run)

    def _unanswered(self, among: set[int]) -> set[int]:
        try:
            with self._store.quick_read() as connection:
                return responses.unanswered(connection, among)
        except StoreError:
            return among


async def _watch(caller: Request, seconds: float, woken: asyncio.Future[Heard]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await caller.receive()  # the body has been read, so only the news that it has hung up can come
    if not woken.done():
        woken.set_result(None)
