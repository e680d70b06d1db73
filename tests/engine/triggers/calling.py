"""For tests that call webhooks."""

import threading
from contextlib import contextmanager

import httpx2
import pytest

from loomwire_engine.runtime import Worker
from loomwire_engine.runtime.web.listener import listening
from loomwire_engine.runtime.web.site import Site
from loomwire_engine.store import queue, runs
from loomwire_engine.store.packing import ValueView
from loomwire_engine.store.stored_state import StoredState


@contextmanager
def client_of(site):
    with listening("0", site) as url, httpx2.Client(base_url=url, trust_env=False, verify=False, timeout=60) as made:
        yield made


@pytest.fixture
def client(site):
    """Of a listener that walks no runs."""
    with client_of(Site(site.store)) as made:
        yield made


@pytest.fixture
def served(site):
    """A client of a listening worker."""
    worker = Worker(site.store)
    (thread := threading.Thread(target=worker.work)).start()
    try:
        with client_of(Site(site.store, worker)) as made:
            yield made
    finally:
        worker.stop()
        thread.join()


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def requests_of(site):
    """`run.request` of all runs, oldest first."""
    found = []
    for run in reversed(site.session.runs.page()):
        with site.store.read() as connection:
            row = queue.find(connection, run.id)
            continuation = row.continuation if row else runs.last_continuation(connection, run.id)
            found.append(StoredState.load(connection, continuation, ValueView.TRUE)[0].run["request"])
    return found
