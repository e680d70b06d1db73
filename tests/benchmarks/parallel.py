"""Rounds side by side: many requests beside Node-RED, and what ten times the rounds cost."""

import asyncio
import statistics
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.benchmarks import work
from tests.benchmarks.engine import FEW_ROWS, MANY_ROWS
from tests.benchmarks.measuring import PASSES, at_most, figures, markdown, timed
from tests.benchmarks.processes import worker_at
from tests.flows import flow, node

GETS, AT_A_TIME, LATENCY = 600, 20, 0.1  # as in the peer's script
ALL = {"parallel": "all", "collect": "row.id + 1", "save_as": "ids"}
PAIR = node("pair", "foreach", inside="each", items="[1, 2]", parallel="all")
LOOPS = {
    "that collects": work.over_rows("next", work.assign("next", "each", id="{{ row.id }}"), **ALL),
    "with an effect in its body": work.over_rows(
        "read", node("read", "file", inside="each", path=work.SMALL_FILE, save_as="text"), **ALL
    ),
    "with a parallel loop in its body": work.over_rows(
        "pair:body > next", PAIR, work.assign("next", "pair", n="{{ item }}"), **ALL
    ),
}
ASKING = work.over_rows("ask", node("ask", "approval", inside="each", title="{{ row.name }}"), **ALL)


@contextmanager
def _slow_service():
    """Gives its URL."""

    async def answer(reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while await reader.readuntil(b"\r\n\r\n"):
                await asyncio.sleep(LATENCY)
                writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 1\r\n\r\n1")
        writer.close()

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(answer, "127.0.0.1", backlog=1024))
    (serving := threading.Thread(target=loop.run_forever)).start()
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
    finally:
        loop.call_soon_threadsafe(loop.stop)
        serving.join()
        server.close()
        loop.close()


def _fan_out_seconds():
    """On a real worker that has made no request yet, as the peer has not."""

    def seconds(run):
        while not session.runs.page(1)[0].status.has_ended:
            time.sleep(0.1)
        return session.runs.show(run).run.ended_at.timestamp() - began

    with work.new_session() as session, _slow_service() as url, worker_at(session):
        fan_out = flow(
            "start > each:body > get",
            node("each", "foreach", items="input", parallel=AT_A_TIME, collect="got.body", save_as="all"),
            node("get", "http", inside="each", url=url, save_as="got"),
            limits={"rounds": GETS, "visits": 2 * GETS},
        )
        for items in ([], list(range(GETS))):  # the first waits until the worker is up
            began = time.time()
            spent = seconds(run := session.runs.start(fan_out, items))
        assert work.finished(session, run, GETS + 2) == {"all": [1] * GETS}
        return spent


def race_table(peers, red_js):
    peer = [sys.executable, "-B", Path(peers).absolute() / "servers.py", "node-red", Path(red_js).absolute()]
    turns = [(_fan_out_seconds(), figures(peer)["fan_out_s"]) for _ in range(PASSES)]
    ours, theirs = map(statistics.median, zip(*turns, strict=True))
    title = f"{GETS} GETs that take {LATENCY * 1000:.0f} ms, {AT_A_TIME} at a time"
    row = title, f"{ours:.2f} s", f"{theirs:.2f} s", at_most(ours / theirs, 1.5)
    return markdown(("Against Node-RED", "Loomwire", "Peer", "Time"), row)


def _stages(a_flow, count):
    """After each stage of one run: the seconds so far, and the bytes that it has added to a new store."""
    with work.new_session() as session:
        session.flows.publish(a_flow, path=session.store.path.with_name("rounds.flow.json"))
        for size in (1, count):  # the first warms up
            before, rows = work.used_bytes(session.store), [{"id": n, "name": f"Customer {n}"} for n in range(size)]
            cost, run = work.run_once(session, "rounds", {"rows": rows}, 1)
            stages = [(cost.wall, work.used_bytes(session.store) - before)]
            if a_flow is ASKING:
                rest = timed(lambda: (work.approve(session, count), session.work()))
                stages.append((cost.wall + rest.wall, work.used_bytes(session.store) - before))
        report = session.runs.show(run)
        assert (report.status, report.variables) == ("succeeded", {"ids": list(range(1, count + 1))})
        return stages


def _growth(a_flow):
    """The cells of a row for each stage."""
    turns = [zip(_stages(a_flow, FEW_ROWS), _stages(a_flow, MANY_ROWS), strict=True) for _ in range(PASSES)]
    for stage in zip(*turns, strict=True):
        samples = [(*few, *many) for few, many in stage]
        few_time, few_size, many_time, many_size = map(statistics.median, zip(*samples, strict=True))
        sizes = f"{few_time:.2f} s, {few_size / 1e6:.2f} MB", f"{many_time:.2f} s, {many_size / 1e6:.2f} MB"
        yield *sizes, at_most(many_time / few_time, 12), at_most(many_size / few_size, 12)


def growth_table():
    titles = *LOOPS, "until every round waits for an approval", "and until all are approved and have ended"
    rows = (cells for a_flow in (*LOOPS.values(), ASKING) for cells in _growth(a_flow))
    heading = "A `foreach` with all rounds at once", f"{FEW_ROWS:,} rows", f"{MANY_ROWS:,} rows", "Time", "Store size"
    return markdown(heading, *((title, *cells) for title, cells in zip(titles, rows, strict=True)))


if __name__ == "__main__":
    print(race_table(*sys.argv[1:]) if sys.argv[1:] else growth_table())
