"""Many runs on workers that are killed and stalled, judged by what a web server, a mail server and a database received.

From the repository's root, on Linux or macOS: python -m tests.soak.soak sqlite|postgresql
"""

import argparse
import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from unittest.mock import patch

import sqlalchemy as sa

from loomwire_engine import Right, RunStatus, Session
from loomwire_engine.store import schema
from loomwire_engine.store.database import Store
from tests.flows import flow, node
from tests.servers.mail import smtp_server
from tests.servers.postgres import postgres_cluster
from tests.soak.crew import Crew, receiver

IN_FLIGHT = 40
PATIENCE = 120  # seconds with no run ending, after which the rest are stuck
ITEMS = [1, 2, 3]
# What each run must do just once: a node, and its rounds.
ONCE = [
    *(f"post/{item}/{index}" for item in ITEMS for index in (1, 2)),
    *(f"{name}/{item}" for name in ("mail", "sql") for item in ITEMS),
    "last",
]
OUTPUT = [[[1, 2], "approved"]] * len(ITEMS)


def _flow(outer, inner):
    """Both are how many rounds go at a time."""
    url, kept = "{{ input }}/{{ run.id }}", "[rounds, answer.outcome]"
    indexes = {"items": "[1, 2]", "as_": "index", "collect": "index", "save_as": "rounds"}
    soon = {"delay": "200ms", "attempts": 20}
    insert = {"query": "INSERT INTO done VALUES (:place)", "params": {"place": "/{{ run.id }}/sql/{{ item }}"}}
    mail = {"to": "soak@example.org", "subject": "/{{ run.id }}/mail/{{ item }}", "text": "Done."}
    return flow(
        "start > outer:body > inner:body > post, inner > get > mail > sql > ask:approved > nap, outer > last > end",
        node("outer", "foreach", items=str(ITEMS), collect=kept, save_as="all", parallel=outer),
        node("inner", "foreach", inside="outer", parallel=inner, **indexes),
        node("post", "http", inside="inner", method="POST", url=url + "/post/{{ item }}/{{ index }}"),
        node("get", "http", inside="outer", url=url + "/{{ item }}", retry=soon),
        node("mail", "mail", inside="outer", connection="post", retry=soon, **mail),
        node("sql", "sql", inside="outer", connection="books", retry=soon, **insert),
        node("ask", "approval", inside="outer", title="Go on?", save_as="answer"),
        node("nap", "delay", inside="outer", for_="200ms"),
        node("last", "http", method="POST", url=url + "/last"),
        node("end", "stop", output="{{ all }}"),
    )


FLOWS = [_flow(1, 1), _flow("all", "all"), _flow(2, 1), _flow(1, 2)]


class Operator:
    """Starts runs and approves them. An action in doubt is declared done unseen, so only Loomwire could repeat it."""

    def __init__(self, session, url):
        self._session, self._url = session, url
        self.started, self.open, self.doubtful, self.other_events = [], set(), set(), []
        session.users.grant(session.account, Right.DECIDE, Right.DECIDE_OWN)

    def start(self):
        self.started.append(run := self._session.runs.start(FLOWS[len(self.started) % len(FLOWS)], self._url))
        self.open.add(run)

    def attend(self):
        """Whether any run has ended since the last time."""
        session, before = self._session, len(self.open)
        for approval in session.approvals.page():
            session.approvals.approve(approval.id)
        for event in session.failed.page():
            if event.failure.code == "outcome_unknown" and event.failure.node != "get":
                rounds = session.runs.show(event.run).state.rounds
                self.doubtful.add("/".join(map(str, ("", event.run, event.failure.node, *rounds))))
                session.failed.declare_done(event.id)
            else:
                self.other_events.append(str(event.failure.reason))
                session.failed.resubmit(event.id)
        recent = session.runs.page(self.started[-1] - min(self.open) + 1) if self.open else []
        self.open -= {run.id for run in recent if run.status is RunStatus.SUCCEEDED}
        return len(self.open) < before


def _drive(operator, crew, cluster, runs, kills, stalls):
    """Runs are fed in as the disturbances go, so that every disturbance meets work."""
    restarts, moved_at, disturbances = 0, time.monotonic(), kills + stalls
    while (operator.open or len(operator.started) < runs) and time.monotonic() - moved_at < PATIENCE:
        done = crew.kills + crew.stalls
        while len(operator.open) < IN_FLIGHT and len(operator.started) < min(runs, (done + 1) * runs / disturbances):
            operator.start()
        time.sleep(0.1)
        if done < len(operator.started) * disturbances // runs:
            crew.disturb(stall=crew.stalls < (done + 1) * stalls // disturbances)
        if cluster and not restarts and done >= disturbances / 2:
            cluster.stop()
            cluster.start()
            restarts += 1
        crew.mend()
        if operator.attend():
            moved_at = time.monotonic()
    return restarts


def _connect(url):
    return sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool).begin()


def soak(database, *, runs=1000, workers=4, kills=500, stalls=50, lease=3, seed=1):
    """Gives what happened, and what went wrong."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = stack.enter_context(postgres_cluster(durable=True)) if database == "postgresql" else None
        location = stack.enter_context(cluster.database()) if cluster else str(folder / "store.db")
        stack.enter_context(patch.dict(os.environ, LOOMWIRE_DB=location, no_proxy="127.0.0.1"))
        with closing(Store()) as store:
            schema.upgrade(store, "soak", "soak")
        session = stack.enter_context(Session(user="soak", password="soak"))
        url, received = stack.enter_context(receiver())
        post = stack.enter_context(smtp_server())
        books = stack.enter_context(cluster.database()) if cluster else f"sqlite:///{folder / 'books.db'}"
        with _connect(books) as connection:
            connection.execute(sa.text("CREATE TABLE done (place TEXT)"))
        session.connections.save("post", post.settings)
        session.connections.save("books", {"type": "database", "url": books})
        operator, began = Operator(session, url), time.monotonic()
        with closing(Crew(workers, lease, folder / "log", Random(seed))) as crew:
            restarts = _drive(operator, crew, cluster, runs, kills, stalls)
        arrived = Counter({path: count for (method, path), count in received.items() if method == "POST"})
        arrived.update(delivery.message["Subject"] for delivery in post.delivered)
        with _connect(books) as connection:
            arrived.update(connection.scalars(sa.text("SELECT place FROM done")).all())
        once = {f"/{run}/{place}" for run in operator.started for place in ONCE}
        gets = {f"/{run}/{place}" for run in operator.started for place in ITEMS}
        unseen = {path for path in once if not arrived[path]}
        facts = {
            "runs": len(operator.started),
            "kills": crew.kills,
            "stalls": crew.stalls,
            "database restarts": restarts,
            "POSTs, mails and rows that arrived": arrived.total(),
            "in doubt": dict(Counter(path.split("/")[2] for path in operator.doubtful)),
            "in doubt, and never came": len(unseen & operator.doubtful),
            "GETs repeated": sum(received["GET", path] > 1 for path in gets),
            "seconds": round(time.monotonic() - began),
        }
        faults = {
            "runs lost or stuck": sorted(operator.open),
            "wrong outputs": [run for run in operator.started if session.runs.show(run).output != OUTPUT],
            "done twice": sorted(path for path, count in arrived.items() if count > 1),
            "left out with no failed event": sorted(unseen - operator.doubtful),
            "GETs left out": sorted(path for path in gets if not received["GET", path]),
            "other failed events": dict(Counter(operator.other_events)),
            "workers that died unasked": crew.deaths,
            "tracebacks": (folder / "log").read_text(errors="replace").partition("Traceback")[2][:2000],
        }
        return facts, faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, argument_default=argparse.SUPPRESS)
    parser.add_argument("database", choices=["sqlite", "postgresql"])
    for option in ("--runs", "--workers", "--kills", "--stalls", "--lease", "--seed"):
        parser.add_argument(option, type=int)
    facts, faults = soak(**vars(parser.parse_args()))
    for name, value in (facts | faults).items():
        print(f"{name}: {value or 0}")
    sys.exit(any(faults.values()))
