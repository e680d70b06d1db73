"""A worker process on PostgreSQL, and what a run costs the server."""

import re
import subprocess
import time
from contextlib import suppress

from tests.benchmarks import work
from tests.benchmarks.measuring import Row, duration, number
from tests.benchmarks.processes import cpu_seconds, parent_of, worker_at
from tests.servers.postgres import postgres_cluster
from tests.stores import sql

RUNS = 1000
COMMITS = 3000


def _server_cpu(store):
    """In seconds, so far."""
    [(own,)], cpu = sql(store, "SELECT pg_backend_pid()"), 0
    for pid in [parent_of(own), *(pid for (pid,) in sql(store, "SELECT pid FROM pg_stat_activity"))]:
        with suppress(FileNotFoundError):  # it has just ended
            cpu += cpu_seconds(pid)
    return cpu


def _drain(session):
    """The seconds from the worker's first step to its last, which leaves out the time that it takes to start."""
    [(known,)] = sql(session.store, "SELECT coalesce(max(id), 0) FROM ledger")
    with worker_at(session, "--once") as worker:
        assert not worker.wait()
    return sql(session.store, f"SELECT max(ended_at) - min(ended_at) FROM ledger WHERE id > {known}")[0][0] / 1000


def _bare_commits(cluster, store):
    """How many `pgbench` makes in a second from one client, and the server's CPU time for each."""
    sql(store, "CREATE TABLE bare (id bigserial PRIMARY KEY, body text)")
    command = [cluster.programs / "pgbench", "-n", f"-t{COMMITS}", "-f-", store.location]
    script, before = "INSERT INTO bare (body) VALUES (repeat('x', 200));", _server_cpu(store)
    said = subprocess.run(command, input=script, capture_output=True, text=True, check=True).stdout
    time.sleep(0.2)  # until its session's process has ended, and is counted
    return float(re.search(r"tps = ([\d.]+)", said)[1]), (_server_cpu(store) - before) / COMMITS


def rows():
    with postgres_cluster(durable=True) as cluster, cluster.database() as url, work.new_session(url) as session:
        before = _server_cpu(session.store)
        runs = [session.flows.start("asking") for _ in range(RUNS)]
        seconds = _drain(session)
        work.approve(session, RUNS)
        seconds += _drain(session)
        rate, cpu = RUNS / seconds, (_server_cpu(session.store) - before) / RUNS
        work.check_resumed(session, runs)
        commits, commit_cpu = _bare_commits(cluster, session.store)
    title, peer = "One worker on PostgreSQL: runs paused and resumed", f"`pgbench`: {number(commits)} commits/s"
    yield Row(title, f"{number(rate)} runs/s", peer, commits / rate)
    title = "PostgreSQL's CPU time for such a run, with its start and its approval"
    yield Row(title, duration(cpu), f"A bare commit: {duration(commit_cpu)}", cpu / commit_cpu)
