"""Posts webhooks from many clients while the worker is killed once, and checks that every 202 has exactly one run.

    python -m tests.benchmarks.webhooks [--posts 5000] [--clients 20]

Half of the clients send an `Idempotency-Key`, and post again when they get no answer. The others give such a post
up, so it may have one run or none.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from loomwire_engine.runtime import Session
from tests.engine.triggers.firing import Site, address_of, worker_process
from tests.stores import sql

PATIENCE = 600


def send(address, token, numbers, answers, *, keyed):
    give_up = time.monotonic() + PATIENCE
    with closing(HTTPConnection(address, timeout=60)) as connection:
        for number in numbers:
            headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": str(number)} if keyed else {})
            while number not in answers and time.monotonic() < give_up:
                try:
                    connection.request("POST", "/hooks/it", json.dumps({"n": number}), headers)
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
        time.sleep(0.1)


def post_all(site, posts, clients):
    """Gives each post's status and run, and the seconds for which a worker was taking them."""
    token, answers = site.publish("webhook", title="{{ input.n }}").token, {}
    with ThreadPoolExecutor(clients) as threads, worker_process("--listen", "0") as first:
        address, start = address_of(first), time.monotonic()
        senders = [
            threads.submit(send, address, token, range(each, posts, clients), answers, keyed=each % 2)
            for each in range(clients)
        ]
        wait_for(lambda: len(answers) >= posts // 2)
        first.kill()
        seconds = time.monotonic() - start
        first.wait()
        with worker_process("--listen", address) as second:
            address_of(second)
            start = time.monotonic()
            for sender in senders:
                sender.result()
            seconds += time.monotonic() - start
            wait_for(lambda: not sql(site.store, "SELECT run FROM waits LIMIT 1"))
    return answers, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=5000)
    parser.add_argument("--clients", type=int, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LOOMWIRE_DB"] = str(Path(folder, "store.db"))
        with Session() as session:
            answers, seconds = post_all(Site(session, Path(folder)), options.posts, options.clients)
            runs = session.runs.page(options.posts * 2)
    by_post = defaultdict(list)
    for run in runs:
        by_post[run.title].append(run.id)
    wrong = {
        "posts never answered": options.posts - len(answers),
        "answers other than 202": sum(status not in (202, "no answer") for status, _ in answers.values()),
        "202s without exactly their run": sum(by_post[str(n)] != [run] for n, (_, run) in answers.items() if run),
        "posts with several runs": sum(len(ids) > 1 for ids in by_post.values()),
        "runs that did not succeed": sum(run.status != "succeeded" for run in runs),
    }
    statuses = dict(Counter(status for status, _ in answers.values()))
    print(f"{statuses}, {len(runs)} runs, {options.posts / seconds:.0f} posts a second")
    for name, count in wrong.items():
        print(f"{count:6} {name}")
    return any(wrong.values())


if __name__ == "__main__":
    sys.exit(main())
