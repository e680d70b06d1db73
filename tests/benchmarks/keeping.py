"""What large values cost in the store and in a worker's memory."""

import hashlib
import json
import os
import tempfile
import time
from pathlib import Path

from tests.benchmarks import work
from tests.benchmarks.growth import GET, loop, run_loop, some_rows
from tests.benchmarks.measuring import Row, megabytes, number
from tests.benchmarks.processes import peak_bytes, worker_at
from tests.flows import flow, node
from tests.servers.web import Reply, web_service

REPEATS, DOWNLOAD = 200, 10**9
MOST_FOR_A_REPEAT, MOST_MEMORY = 5e3, 200e6  # in bytes


def _repeats():
    reply = Reply(body=json.dumps([row["name"] for row in some_rows(0, 3000)]).encode())
    once, often = (run_loop(loop(GET), rounds, reply)[1] for rounds in (1, REPEATS))
    each, title = (often - once) / (REPEATS - 1), "Store for each repeat of the same 200 KB answer"
    budget = f"A budget of {MOST_FOR_A_REPEAT / 1e3:g} KB"
    return Row(title, f"{number(each / 1e3)} KB", budget, each / MOST_FOR_A_REPEAT, at_most=1)


def _peak_of_a_worker(a_flow, folder):
    with work.new_session() as session, worker_at(session) as worker:
        session.runs.start(a_flow, path=Path(folder, "bytes.flow.json"))
        while not (row := session.runs.page(1)[0]).ended_at:
            assert worker.poll() is None
            time.sleep(0.1)
        assert row.status == "succeeded", row.failure
        return peak_bytes(worker.pid)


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
        peak = _peak_of_a_worker(flow("start > get > save", get, save), folder)
        with Path(folder, "large.bin").open("rb") as saved:
            assert hashlib.file_digest(saved, "sha256").digest() == sent.digest()
    title, budget = "A worker's memory while it downloads 1 GB to the disk", f"A budget of {megabytes(MOST_MEMORY)}"
    return Row(title, megabytes(peak), budget, peak / MOST_MEMORY, at_most=1)


def rows():
    return _repeats(), _download()
