"""Posts webhooks from many clients while the worker is killed again and again, and checks every answer in the store.

    python -m tests.benchmarks.webhooks [sqlite | postgresql] [--posts 5000] [--clients 20] [--kills 5]

Half of the clients post to a flow that answers. Half of each half send an `Idempotency-Key`, and post again when they
get no answer. The others give such a post up, so it may have one run or none.
"""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from tests.benchmarks import work
from tests.benchmarks.processes import free_port, worker_at
from tests.engine.triggers.firing import Site
from tests.flows import node
from tests.servers.postgres import postgres_cluster
from tests.stores import sql

PATIENCE = 600
FLOWS = {"silent": None, "answering": node("answer", "respond", json={"id": "{{ run.id }}"})}
STEPS = {"silent": 2, "answering": 3}


def send(port, flow, token, numbers, answers, *, keyed):
    give_up = time.monotonic() + PATIENCE
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        for number in numbers:
            headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": str(number)} if keyed else {})
            while number not in answers and time.monotonic() < give_up:
                try:
                    connection.request("POST", f"/hooks/{flow}", json.dumps({"n": number}), headers)
                    response = connection.getresponse()
                    answers[number] = response.status, json.load(response).get("id")
                except (OSError, HTTPException) as error:
                    connection.close()
                    if not keyed and not isinstance(error, ConnectionRefusedError):
                        answers[number] = "no answer", None
                    time.sleep(0.1)


def wait_for(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def post_all(site, posts, clients, kills):
    """Gives each post's status and run."""
    hooks = [
        (name, site.publish("webhook", name=name, then=then, title="{{ input.n }}").token)
        for name, then in FLOWS.items()
    ]
    port, answers = free_port(), {}
    with ThreadPoolExecutor(clients) as threads:
        senders = [
            threads.submit(send, port, *hooks[each % 2], range(each, posts, clients), answers, keyed=each // 2 % 2)
            for each in range(clients)
        ]
        for life in range(1, kills + 2):
            with worker_at(site.session, "--lease", "1s", "--listen", str(port)) as worker:
                wait_for(lambda life=life: len(answers) >= posts * life // (kills + 1))
                if life > kills:
                    wait_for(lambda: not sql(site.store, "SELECT run FROM waits LIMIT 1"))
                worker.kill()
        for sender in senders:
            sender.result()
    return answers


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", nargs="?", choices=["sqlite", "postgresql"], default="sqlite")
    for name, default in (("--posts", 5000), ("--clients", 20), ("--kills", 5)):
        parser.add_argument(name, type=int, default=default)
    options = parser.parse_args()
    with ExitStack() as stack:
        url = None
        if options.database == "postgresql":
            url = stack.enter_context(stack.enter_context(postgres_cluster(durable=True)).database())
        session = stack.enter_context(work.new_session(url))
        site = Site(session, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        answers = post_all(site, options.posts, options.clients, options.kills)
        runs = session.runs.page(options.posts * 2)
        steps = dict(sql(session.store, "SELECT run, count(*) FROM ledger GROUP BY run"))
    by_post = defaultdict(list)
    for run in runs:
        by_post[run.title].append(run.id)
    wrong = {
        "answers other than 200 and 202": sum(status not in (200, 202, "no answer") for status, _ in answers.values()),
        "answers without exactly their run": sum(by_post[str(n)] != [run] for n, (_, run) in answers.items() if run),
        "posts with several runs": sum(len(ids) > 1 for ids in by_post.values()),
        "runs that did not succeed": sum(run.status != "succeeded" for run in runs),
        "runs without each step once in the ledger": sum(steps.get(run.id) != STEPS[run.flow] for run in runs),
    }
    print(f"{dict(Counter(status for status, _ in answers.values()))}, {len(runs)} runs, {options.kills} kills")
    for name, count in wrong.items():
        print(f"{count:6} {name}")
    return any(wrong.values())


if __name__ == "__main__":
    sys.exit(main())
