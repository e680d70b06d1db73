"""What a million paused runs cost, beside a thousand, on both databases."""

import random
import statistics
import time
from contextlib import ExitStack, contextmanager
from datetime import timedelta

import sqlalchemy as sa

from loomwire_editor.store_client.client import StoreConnection
from loomwire_engine.store import tables
from loomwire_engine.store.queue import QueueFilter
from loomwire_engine.store.statuses import DEFAULT_POOL, MOST_COUNTED, PAGE, RunStatus
from tests.benchmarks import work
from tests.benchmarks.measuring import Row, duration, timed
from tests.benchmarks.processes import cpu_seconds, worker_at
from tests.engine.runtime.working import eventually
from tests.servers.postgres import postgres_cluster
from tests.stores import PASSWORD

FEW, MANY = 1000, 1_000_000
SAMPLES, IDLE_SECONDS, IDLE_SHARE = 100, 10, 0.01


def fill(session, count):
    """One real run that waits for its approval, and copies of all its rows. The copies' deadlines differ."""
    assert work.pause(session, 1) == [1]
    numbers = f"WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})"
    changed = {"run": "n", "wake_at": f"wake_at + CAST(n AS BIGINT) * 7919 % {count}"}
    with session.store.write() as connection:
        if not session.store.path:
            connection.exec_driver_sql("SET LOCAL session_replication_role = replica")  # spares checking the keys
        for table in (tables.runs, tables.waits, tables.ledger, tables.approvals):
            names = [column.name for column in table.c if column.name != "id"]
            values = ", ".join(changed.get(name, f'"{name}"') for name in names)
            connection.exec_driver_sql(f"CREATE TEMPORARY TABLE real_{table} AS SELECT * FROM {table}")
            copy = f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM numbers CROSS JOIN real_{table}"
            connection.execute(sa.text(f"{numbers} {copy}"))
    with session.store.connect() as connection:  # as in a store that grew slowly
        if session.store.path:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        else:
            connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM ANALYZE")
            connection.exec_driver_sql("CHECKPOINT")
    last = session.runs.show(count)
    assert (last.status, len(last.entries), session.approvals.page()[0].run) == ("waiting", 2, count)


class Crowd:
    """Each of its measurements gives the seconds of one sample."""

    def __init__(self, session, window, count):
        self.session, self._window, self._count = session, window, count
        self._to_wake = random.Random(1).sample(range(1, count + 1), SAMPLES)

    def claim(self):
        self.session.runs.wake(run := self._to_wake.pop())
        queue_filter, store = QueueFilter.of_pool(DEFAULT_POOL), self.session.store

        def look_and_claim():
            with store.read() as connection:
                assert queue_filter.time_to_next(connection) <= timedelta()
            with store.write() as connection:
                assert queue_filter.claim(connection, timedelta(days=1))[0].run == run

        return timed(look_and_claim).wall

    def list_runs(self):
        runs, middle = self.session.runs, self._count // 2
        return _checked(lambda: len(runs.page()) == len(runs.page(before=middle)) == PAGE)

    def filter_runs(self):
        runs = self.session.runs
        return _checked(
            lambda: (
                len(runs.page(status=RunStatus.WAITING, flow="asking")) == PAGE
                and not runs.page(status=RunStatus.FAILED, flow="asking")
                and not runs.page(status=RunStatus.WAITING, flow="counting")
            )
        )

    def list_inbox(self):
        desks = self.session.approvals, self.session.failed, self.session.notices
        return _checked(lambda: [len(desk.page()) for desk in desks] == [PAGE, 0, 0])

    def poll(self):
        return _checked(lambda: self._window.summary([], False)[3:5] == ((MOST_COUNTED, 0, 0), MOST_COUNTED))

    def look_around(self):
        return self.list_runs() + self.filter_runs() + self.list_inbox() + self.poll()

    def idle_worker(self):
        """Its share of a core."""
        first = self.session.flows.start("counting")
        with worker_at(self.session) as worker:
            eventually(lambda: self.session.runs.show(first).status == "succeeded")
            time.sleep(1)
            before = cpu_seconds(worker.pid)
            time.sleep(IDLE_SECONDS)
            assert worker.poll() is None
            return (cpu_seconds(worker.pid) - before) / IDLE_SECONDS


OPERATIONS = {"Claiming a due run": Crowd.claim, "Listing runs and the Inbox": Crowd.look_around}


def _checked(is_right):
    start = time.perf_counter()
    assert is_right()
    return time.perf_counter() - start


@contextmanager
def crowd_of(count, cluster):
    with ExitStack() as stack:
        session = stack.enter_context(work.new_session(cluster and stack.enter_context(cluster.database())))
        fill(session, count)
        window = StoreConnection("", session.account, PASSWORD)
        stack.callback(window.close)
        yield Crowd(session, window, count)


def _rows(database, cluster):
    where = f"among {MANY:,} paused runs, on {database}"
    with crowd_of(FEW, cluster) as few, crowd_of(MANY, cluster) as many:
        for title, operation in OPERATIONS.items():
            samples = [(operation(few), operation(many)) for _ in range(SAMPLES)]
            small, large = map(statistics.median, zip(*samples, strict=True))
            yield Row(
                f"{title} {where}", duration(large), f"Among {FEW:,}: {duration(small)}", large / small, at_most=2
            )
        share = many.idle_worker()
    budget = f"A budget of {IDLE_SHARE:.0%}"
    yield Row(f"An idle worker {where}", f"{share:.1%} of a core", budget, share / IDLE_SHARE, at_most=1)


def rows():
    yield from _rows("SQLite", None)
    with postgres_cluster(durable=True) as cluster:
        yield from _rows("PostgreSQL", cluster)
