import os
import subprocess
from contextlib import closing

import pytest

from loomwire_engine.runtime import Session
from loomwire_engine.store import postgres
from loomwire_engine.store.database import Store
from loomwire_i18n import Reason, tr
from tests.benchmarks.processes import LOOMWIRE
from tests.engine.runtime.working import PATIENCE, eventually, lines, posting, sleeping, standing_worker
from tests.servers.proxy import proxy_to
from tests.servers.web import Reply
from tests.stores import only_postgresql, refused, sql

pytestmark = only_postgresql


@pytest.fixture
def proxy(store, location):
    with proxy_to(location) as made:
        yield made


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(postgres, "STATEMENT_SECONDS", 1)
    monkeypatch.setattr(postgres, "POLL_SECONDS", 1)
    monkeypatch.setattr(postgres, "CONNECT_SECONDS", 2)


def test_a_worker_says_that_the_store_is_silent_and_connects_again(session, proxy, impatient, caplog):
    with closing(Store(proxy.url)) as far, standing_worker(far):
        run = session.runs.start(sleeping())
        eventually(lambda: session.runs.show(run).status == "waiting")
        proxy.fall_silent()
        session.runs.wake(run)
        eventually(lambda: str(Reason("store_silent", store=far.name)) in caplog.messages)
        proxy.recover()
        eventually(lambda: session.runs.show(run).status == "succeeded")
        eventually(lambda: tr("worker.reconnected", store=far.name) in caplog.messages)


def test_a_request_under_way_is_recorded_on_a_new_connection(session, proxy, impatient, web):
    def reply(handler):
        proxy.fall_silent()
        proxy.recover()
        Reply()(handler)

    web.replies = [reply]
    run = session.runs.start(posting(web))
    with closing(Store(proxy.url)) as far, standing_worker(far):
        eventually(lambda: session.runs.show(run).status.has_ended)
    assert (lines(session.runs.show(run)), len(web.requests)) == (["before", "after"], 1)


@pytest.mark.parametrize(("last_words", "kept"), [(b"INSERT INTO runs", 0), (b"COMMIT\0", 1)])
def test_silence_within_a_transaction_is_named_and_the_next_one_works(proxy, impatient, last_words, kept):
    with Session(proxy.url) as far:
        proxy.last_words = last_words
        with refused("store_silent"):
            far.runs.start(sleeping())
        assert len(far.runs.page()) == kept


def test_a_server_that_never_greets_is_named(proxy, impatient):
    proxy.fall_silent()
    with refused("store_unavailable"):
        Session(proxy.url)


def test_a_long_statement_is_waited_for_only_where_that_was_asked(store, impatient):
    with store.write() as connection:
        store.allow_long_statements(connection)
        connection.exec_driver_sql("SELECT pg_sleep(1.5)")
    with refused("store_silent"):
        sql(store, "SELECT pg_sleep(30)")


@pytest.mark.parametrize("noticed", [False, True], ids=["in a poll", "while connecting"])
def test_sigterm_stops_a_worker_whose_store_is_silent(session, proxy, noticed):
    run = session.runs.start(sleeping())
    environment = os.environ | {"LOOMWIRE_DB": proxy.url + "?connect_timeout=600"}
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*LOOMWIRE, "worker"], env=environment, **pipes) as worker:
        try:
            eventually(lambda: session.runs.show(run).status == "waiting")
            proxy.fall_silent()
            assert proxy.swallowed.wait(PATIENCE)
            if noticed:
                known = len(proxy.links)
                eventually(lambda: len(proxy.links) > known)
            worker.terminate()
            said = worker.communicate(timeout=PATIENCE)[1]
        finally:
            worker.kill()
    assert (worker.returncode, "Traceback" in said) == (0, False)
    assert "stopped answering" in said
