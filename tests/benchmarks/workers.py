"""One and two worker processes on PostgreSQL, and what a run costs the server."""

import re
import subprocess
from contextlib import ExitStack, suppress
from typing import NamedTuple

from tests.benchmarks import work
from tests.benchmarks.measuring import markdown
from tests.benchmarks.processes import cpu_seconds, parent_of, worker_at
from tests.servers.postgres import postgres_cluster
from tests.stores import sql

RUNS = 1000
CLIENTS, COMMIT_SECONDS = 16, 5


class Spent(NamedTuple):
    commits: float  # of transactions that wrote
    log_bytes: float
    cpu: float


def _spent(store):
    """By the server so far."""
    [(commits, log_bytes, own)] = sql(store, "SELECT txid_current(), pg_current_wal_lsn() - '0/0', pg_backend_pid()")
    cpu = 0
    for pid in [parent_of(own), *(pid for (pid,) in sql(store, "SELECT pid FROM pg_stat_activity"))]:
        with suppress(FileNotFoundError):  # it has just ended
            cpu += cpu_seconds(pid)
    return Spent(commits, int(log_bytes), cpu)


def _drain(session, workers):
    """The seconds from the workers' first step to their last, which leaves out the time that they take to start."""
    [(known,)] = sql(session.store, "SELECT coalesce(max(id), 0) FROM ledger")
    with ExitStack() as stack:
        processes = [stack.enter_context(worker_at(session, "--once")) for _ in range(workers)]
        assert not any(process.wait() for process in processes)
    return sql(session.store, f"SELECT max(ended_at) - min(ended_at) FROM ledger WHERE id > {known}")[0][0] / 1000


def measure(cluster, workers):
    """Runs a second, and what each cost the server from its start to its end."""
    with cluster.database() as url, work.new_session(url) as session:
        before = _spent(session.store)
        runs = [session.flows.start("asking") for _ in range(RUNS)]
        seconds = _drain(session, workers)
        work.approve(session, RUNS)
        seconds += _drain(session, workers)
        after = _spent(session.store)
        work.check_resumed(session, runs)
    return RUNS / seconds, Spent(*((late - early) / RUNS for early, late in zip(before, after, strict=True)))


def bare_commits(cluster):
    """In a second, when many clients do nothing else."""
    with cluster.database() as url, work.new_session(url) as session:
        sql(session.store, "CREATE TABLE bare (id bigserial PRIMARY KEY, body text)")
        command = [cluster.programs / "pgbench", "-n", f"-c{CLIENTS}", f"-T{COMMIT_SECONDS}", "-f-", url]
        script = "INSERT INTO bare (body) VALUES (repeat('x', 200));"
        said = subprocess.run(command, input=script, capture_output=True, text=True, check=True).stdout
    return float(re.search(r"tps = ([\d.]+)", said)[1])


def table():
    with postgres_cluster(durable=True) as cluster:
        found, commits = [measure(cluster, workers) for workers in (1, 2)], bare_commits(cluster)
    rows = {
        "Runs paused and resumed": lambda rate, _: f"{rate:,.0f} runs/s",
        "Commits for a run, with its start and its approval": lambda _, spent: f"{spent.commits:.2f}",
        "Write-ahead log for a run": lambda _, spent: f"{spent.log_bytes / 1000:.1f} KB",
        "The server's CPU time for a run": lambda _, spent: f"{spent.cpu * 1000:.1f} ms",
        f"Ceiling by commits, at {commits:,.0f} bare ones a second": lambda _, spent: (
            f"{commits / spent.commits:,.0f} runs/s"
        ),
        "Ceiling by CPU time, for each core of the server": lambda _, spent: f"{1 / spent.cpu:,.0f} runs/s",
    }
    cells = ((title, *(cell(*each) for each in found)) for title, cell in rows.items())
    return markdown(("w3 on PostgreSQL", "One worker", "Two workers"), *cells)
