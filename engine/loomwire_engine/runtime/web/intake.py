"""Has the runs of webhooks stored. Those that arrive while a commit is under way share the next one."""

import asyncio
from collections import deque
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from loomwire_engine.runtime.triggers.bodies import Body
from loomwire_engine.runtime.triggers.watch import TriggerChanged
from loomwire_engine.runtime.triggers.webhooks import Accepted, Admission, Delivery, Handshake, Hook, Webhooks
from loomwire_engine.runtime.web.site import Site
from loomwire_engine.runtime.web.waiting import WaitingCallers
from loomwire_i18n import Refusal

LARGEST_BATCH = 64


class Intake:
    """It belongs to the listener's event loop, on which it reads small requests. All else is done on threads."""

    def __init__(self, site: Site, callers: WaitingCallers) -> None:
        self._hooks = Webhooks(site.store, site.worker)
        self._callers = callers
        self._waiting: deque[tuple[Admission, asyncio.Future[Accepted]]] = deque()
        self._committer: asyncio.Task[None] | None = None

    async def open(self, delivery: Delivery) -> Hook:
        """Raises `Refusal`."""
        return self._hooks.recall(delivery) or await run_in_threadpool(self._hooks.open, delivery)

    async def accept(self, hook: Hook, body: Body) -> Accepted | Handshake:
        """Returns once the run is stored. Raises `Refusal`."""
        if hook.is_recalled:
            if accepted := await self._accept_recalled(hook, body):
                return accepted
            hook = await run_in_threadpool(self._hooks.open, hook.delivery)
        if not hook.delivery.is_small:
            return await run_in_threadpool(self._hooks.accept, hook, body)
        admitted = await run_in_threadpool(self._hooks.admit, hook, body)
        return await self._start(admitted) if isinstance(admitted, Admission) else admitted

    async def _accept_recalled(self, hook: Hook, body: Body) -> Accepted | None:
        """None, with nothing stored, if only the trigger as it is now can decide."""
        try:
            admission = self._hooks.read(hook, body)
        except Refusal:
            return None
        with suppress(TriggerChanged):
            return await self._start(admission)
        return None

    def _start(self, admission: Admission) -> asyncio.Future[Accepted]:
        accepted: asyncio.Future[Accepted] = asyncio.get_running_loop().create_future()
        self._waiting.append((admission, accepted))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_all())
        return accepted

    async def _commit_all(self) -> None:
        while batch := [self._waiting.popleft() for _ in range(min(len(self._waiting), LARGEST_BATCH))]:
            with self._callers.expecting():
                try:
                    outcomes = await asyncio.to_thread(self._hooks.start, [admission for admission, _ in batch])
                except Exception as error:
                    outcomes = [error] * len(batch)
                for (_, accepted), outcome in zip(batch, outcomes, strict=True):
                    if accepted.cancelled():
                        continue
                    if isinstance(outcome, Exception):
                        accepted.set_exception(outcome)
                    else:
                        accepted.set_result(outcome)
                await asyncio.sleep(0)  # the callers begin to wait for their answers
