"""What large values cost: repeats, lists that grow, and bytes. `python -m tests.benchmarks.keeping` prints it alone."""

import hashlib
import json
import os
import tempfile
import time
from itertools import count
from pathlib import Path

from tests.benchmarks import work
from tests.benchmarks.measuring import PASSES, at_most, markdown, timed
from tests.benchmarks.processes import peak_bytes, worker_at
from tests.flows import flow, node
from tests.servers.web import Reply, web_service

REPEATS, NULS, DOWNLOAD = 200, 20_000_000, 10**9
PAGE_ROWS = 50
LIMITS = {"rounds": 10_000, "visits": 50_000}


def _rows(start, length):
    """Digests do not compress away."""
    return [{"id": n, "name": hashlib.sha256(b"%d" % n).hexdigest()} for n in range(start, start + length)]


def _loop(*body, start=None, **settings):
    return flow(
        "start > empty > each:body > " + " > ".join(each["id"] for each in body),
        work.assign("empty", **(start or {"rows": []})),
        node("each", "foreach", items="input.rows", **settings),
        *body,
        limits=LIMITS,
    )


def _adding(expression):
    return work.assign("add", "each", rows=f"{{{{ {expression} }}}}")


GET = node("get", "http", inside="each", url="{{ input.url }}", save_as="got")
NAP = node("nap", "delay", inside="each", for_="0.005s")
# The flow, its smaller number of rounds, and the rows that each round adds.
GROWING = {
    "`rows + [item]`": (_loop(_adding("rows + [item]")), 1000, 1),
    "`[item] + rows`": (_loop(_adding("[item] + rows")), 1000, 1),
    "`{'rows': acc.rows + [item]}`": (
        _loop(work.assign("add", "each", acc="{{ {'rows': acc.rows + [item]} }}"), start={"acc": {"rows": []}}),
        1000,
        1,
    ),
    "`rows + [item]` and a wait": (_loop(NAP, _adding("rows + [item]")), 300, 1),
    "Pages, by `rows + got.body`": (_loop(GET, _adding("rows + got.body")), 100, PAGE_ROWS),
    "Pages, with a wait after each": (_loop(GET, _adding("rows + got.body"), NAP), 100, PAGE_ROWS),
    "Pages, by `collect`": (_loop(GET, collect="got", save_as="rows"), 100, 1),
    "Pages, each with a new cookie": (_loop(GET, _adding("rows + got.body")), 100, PAGE_ROWS),
}


def _pages(*, cookies):
    numbers = count()

    def reply(handler):
        number = next(numbers)
        headers = {"Content-Type": "application/json"}
        if cookies:
            headers["Set-Cookie"] = f"session={hashlib.sha256(b'cookie %d' % number).hexdigest()}"
        Reply(200, json.dumps(_rows(number * PAGE_ROWS, PAGE_ROWS)).encode(), headers)(handler)

    return reply


def _run(a_flow, rounds, reply):
    """The CPU time of one run, the bytes that it adds to a new store, and its variables."""
    with work.new_session() as session, web_service() as web:
        web.replies, before = [reply], work.used_bytes(session.store)
        run = session.runs.start(a_flow, {"rows": _rows(0, rounds), "url": web.url})
        cost = timed(lambda: session.work(run, wait=True))
        report = session.runs.show(run)
        assert report.status == "succeeded", report.error
        return cost.cpu, work.used_bytes(session.store) - before, report.variables


def _grown(title, rounds):
    a_flow, _, added = GROWING[title]
    seconds, size, variables = _run(a_flow, rounds, _pages(cookies="cookie" in title))
    assert len(variables.get("acc", variables)["rows"]) == rounds * added
    return seconds, size


def _growth(title):
    few = GROWING[title][1]
    _grown(title, 10)
    turns = [(*_grown(title, few), *_grown(title, few * 10)) for _ in range(PASSES)]
    few_time, few_size, many_time, many_size = (sorted(values)[PASSES // 2] for values in zip(*turns, strict=True))
    sizes = f"{few_time:.2f} s, {few_size / 1e6:.2f} MB", f"{many_time:.2f} s, {many_size / 1e6:.2f} MB"
    return title, f"{few:,}", *sizes, at_most(many_time / few_time, 12), at_most(many_size / few_size, 12)


def _within(size, target, unit):
    scale = {"KB": 1e3, "MB": 1e6}[unit]
    return f"{size / scale:,.1f} {unit}, {'within' if size <= target * scale else 'OVER'} {target} {unit}"


def _repeats():
    reply = Reply(body=json.dumps([row["name"] for row in _rows(0, 3000)]).encode())
    once, often = (_run(_loop(GET), rounds, reply)[1] for rounds in (1, REPEATS))
    return f"The same 200 KB answer, {REPEATS} times: store for each repeat", _within(
        (often - once) / (REPEATS - 1), 5, "KB"
    )


def _on_a_worker(a_flow, folder):
    """The most memory that a real worker held when idle and with this run, and what the run adds to the store."""
    with work.new_session() as session, worker_at(session) as worker:

        def peak_after(run):
            while not (row := session.runs.page(1)[0]).ended_at:
                assert worker.poll() is None
                time.sleep(0.1)
            assert (row.id, row.status) == (run, "succeeded"), row.failure
            return peak_bytes(worker.pid)

        idle, before = peak_after(session.flows.start("counting")), work.used_bytes(session.store)
        busy = peak_after(session.runs.start(a_flow, path=Path(folder, "bytes.flow.json")))
        return idle, busy, work.used_bytes(session.store) - before


def _nuls():
    zeros = node("zeros", "command", server="local", argv=["head", "-c", str(NULS), "/dev/zero"], save_as="got")
    with tempfile.TemporaryDirectory() as folder:
        idle, busy, size = _on_a_worker(flow("start > zeros", zeros), folder)
    title = "20 MB of NUL bytes from a command"
    return [
        (f"{title}: store", f"{size / 1e6:.2f} MB: {at_most(size / NULS, 3)}"),
        (f"{title}: memory beyond an idle worker", f"{(busy - idle) / 1e6:.0f} MB: {at_most((busy - idle) / NULS, 3)}"),
    ]


def _download():
    sent = hashlib.sha256()

    def reply(handler):
        Reply(200, b"", {"Content-Type": "application/octet-stream", "Content-Length": str(DOWNLOAD)})(handler)
        for _ in range(DOWNLOAD // 10**6):
            sent.update(chunk := os.urandom(10**6))
            handler.wfile.write(chunk)

    with tempfile.TemporaryDirectory() as folder, web_service() as web:
        web.replies = [reply]
        get = node("get", "http", url=web.url, timeout="10m", save_as="got")
        save = node("save", "file", op="write", path="large.bin", content="{{ got.body }}")
        busy = _on_a_worker(flow("start > get > save", get, save), folder)[1]
        with Path(folder, "large.bin").open("rb") as saved:
            assert hashlib.file_digest(saved, "sha256").digest() == sent.digest()
    return "1 GB from a download to the disk: all of the worker's memory", _within(busy, 200, "MB")


def table():
    heading = "A list that grows", "Rounds", "For those", "For ten times as many", "CPU time", "Store size"
    sizes = markdown(("Large values", "Cost"), _repeats(), *_nuls(), _download())
    return f"{markdown(heading, *map(_growth, GROWING))}\n\n{sizes}"


if __name__ == "__main__":
    print(table())
