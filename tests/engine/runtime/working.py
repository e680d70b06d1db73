"""Ways to drive runs in tests, none of which waits for a clock."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

from loomwire_engine.runtime import Worker
from loomwire_engine.runtime.executor import RunExecutor
from loomwire_engine.runtime.slots import Slots
from loomwire_engine.store import queue, runs, versions
from loomwire_engine.store.queue import QueueFilter
from loomwire_engine.store.statuses import DEFAULT_LEASE, DEFAULT_POOL
from tests.flows import flow, node, say
from tests.servers.web import Reply
from tests.stores import sql

PATIENCE = 60  # seconds; only a test that fails waits this long


def asking(**settings):
    ask = node("ask", "approval", title="May I?", save_as="answer", **settings)
    return flow("start > ask:approved > yes, ask:rejected > no", ask, say("yes"), say("no"))


def sleeping():
    return flow("start > nap > after", node("nap", "delay", for_="1h"), say("after"))


def posting(web, **settings):
    send = node("send", "http", **{"method": "POST", "url": web.url, "save_as": "reply"} | settings)
    return flow("start > before > send > after", say("before"), send, say("after"))


def worked(session, run):
    session.work()
    return session.runs.show(run)


def started(session, a_flow, **given):
    """The report of a new run, once nothing more is due."""
    return worked(session, session.runs.start(a_flow, given))


def woken(session, run):
    session.runs.wake(run)
    return worked(session, run)


def lines(report):
    return [line.text for line in report.log]


def minutes_to_wake(session, run):
    with session.store.read() as connection:
        return round((queue.find(connection, run).wake_at - runs.now(connection)) / timedelta(minutes=1))


def claim(store):
    """As a worker does, which then dies or stalls unless the test calls `walk`."""
    with store.write() as connection:
        queue_filter = QueueFilter.of_pool(DEFAULT_POOL)
        expired = [token for token, _ in queue_filter.expired_claims(connection)]
        return next(iter(queue_filter.claim(connection, DEFAULT_LEASE, 1, *expired[:1])), None)


def walk(store, held, *, stopping=False):
    stop = threading.Event()
    if stopping:
        stop.set()
    with store.read() as connection:
        version = versions.get(connection, runs.get(connection, held.run).version)
    RunExecutor(store, held, lambda _: version, slots=Slots(32), lost=threading.Event(), stopping=stop).execute()


def run_out_claims(store):
    sql(store, "UPDATE waits SET wake_at = 0 WHERE token IS NOT NULL")


def meanwhile(action):
    """A web service's reply, given after something is done while the worker is in its effect."""

    def reply(handler):
        action()
        Reply()(handler)

    return reply


def together(*actions):
    """Does each in a thread of its own, from one instant. Gives their futures."""
    gate = threading.Barrier(len(actions))
    with ThreadPoolExecutor(len(actions)) as threads:
        return [threads.submit(lambda action=action: (gate.wait(), action())[1]) for action in actions]


@contextmanager
def standing_worker(store, **options):
    worker = Worker(store, **options)
    with ThreadPoolExecutor(1) as threads:
        working = threads.submit(worker.work)
        try:
            yield worker
        finally:
            worker.stop()
        working.result()


def eventually(condition):
    give_up = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.02)
    return found
