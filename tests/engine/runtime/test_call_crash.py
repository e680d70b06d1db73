"""A called run's end always wakes its caller: whenever it comes, and wherever a worker is stopped."""

from contextlib import closing, contextmanager, suppress
from itertools import count

import pytest

from loomwire_engine.runtime import executor, writer
from loomwire_engine.store.database import StoreError
from loomwire_engine.store.queue import ClaimLost
from tests.engine.runtime.calling import QUOTE, caller, events
from tests.engine.runtime.doomed import DoomedStore
from tests.engine.runtime.working import claim, lines, run_out_claims, started, walk, worked
from tests.flows import flow, node, say


@pytest.fixture(autouse=True)
def _same_commits_every_time(session, monkeypatch):
    monkeypatch.setattr(executor, "BATCH_SECONDS", float("inf"))
    monkeypatch.setattr(writer, "COMMIT_RETRY_SECONDS", 0)
    session.flows.publish(QUOTE)


class Interrupted:
    """A store that lets something else happen before one of its transactions."""

    def __init__(self, store, transaction, action):
        self._store, self.left, self._action = store, transaction, action

    def __getattr__(self, name):
        @contextmanager
        def transaction():
            self.left -= 1
            if self.left == 0:
                self._action()
            with getattr(self._store, name)() as connection:
                yield connection

        return transaction


@pytest.mark.parametrize("mode", ["sync", "deferred"])
def test_a_call_that_ends_before_while_or_after_its_caller_starts_to_wait_wakes_it(session, store, mode):
    left_as = []
    for transaction in count(1):
        run = session.runs.start(caller(mode, handling=True), {"symbol": "known"})
        interrupted = Interrupted(store, transaction, session.work)
        walk(interrupted, claim(store))
        report = session.runs.show(run)
        left_as.append((report.status, report.calls[0].status))
        assert lines(worked(session, run)) == ["on", "40"]
        if interrupted.left > 0:
            break
    assert left_as[-3:] == [("succeeded", "succeeded"), ("waiting", "succeeded"), ("waiting", "queued")]


def test_a_worker_that_stops_before_it_has_looked_leaves_the_caller_due(session, store):
    report = started(session, caller("sync"), symbol="slow")
    session.runs.cancel(report.awaited.run)
    walk(store, claim(store), stopping=True)
    assert worked(session, report.run.id).error.code == "call_cancelled"


EVERY_MODE = flow(
    "start > later > told > loose > lost > now > collect:error > end",
    node("later", "call", flow="quote", mode="deferred", input={"symbol": "broken"}, save_as="ticket"),
    node("told", "call", flow="quote", mode="callback", input={"symbol": "odd"}, callback="reply"),
    node("loose", "call", flow="quote", mode="oneway", input={"symbol": "broken"}),
    node("lost", "call", flow="quote", mode="deferred", input={"symbol": "broken"}),
    node("now", "call", flow="quote", input={"symbol": "known"}, save_as="got"),
    node("collect", "await", ticket="{{ ticket }}"),
    say("end", "{{ got.price }} {{ error.code }}"),
)


@pytest.mark.parametrize(
    ("fatal", "after"), [(True, False), (True, True), (False, True)], ids=["stopped before", "stopped after", "cut off"]
)
def test_each_call_is_made_and_heard_once_wherever_the_worker_is_stopped(session, store, fatal, after):
    session.flows.publish(flow("", name="reply", limits={"concurrent": 1}))
    with closing(DoomedStore()) as doomed:
        for commit in count(1):
            doomed.doom(commit, after=after, fatal=fatal)
            run = session.runs.start(EVERY_MODE)
            while held := claim(store):
                with suppress(ClaimLost, StoreError):
                    walk(store if doomed.struck else doomed, held)
                run_out_claims(store)
            report = session.runs.show(run)
            assert lines(report) == ["40 value_missing"]
            assert sorted((link.node, link.status) for link in report.calls) == [
                ("later", "failed"),
                ("loose", "failed"),
                ("lost", "failed"),
                ("now", "succeeded"),
                ("told", "faulted"),
                ("told", "succeeded"),
            ]
            assert events(session) == [("quote", "value_missing")] * 2
            session.failed.discard(*(event.id for event in session.failed.page()))
            if not doomed.struck:
                break
    assert commit > 10
