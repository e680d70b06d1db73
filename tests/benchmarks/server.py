"""Loomwire and Node-RED as servers, on the same work and in turns. Needs Node.js and `wrk`."""

import asyncio
import json
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks import node_red, work
from tests.benchmarks.measuring import PASSES, Row, duration, megabytes, number
from tests.benchmarks.processes import free_port, resident_bytes, worker_at
from tests.flows import flow, node
from tests.servers.postgres import postgres_cluster
from tests.stores import sql

STEPS, CONNECTIONS, LOAD_SECONDS, LONE_POSTS = 4, 16, 5, 60
GETS, AT_A_TIME, LATENCY = 600, 20, 0.1
SETTLING_SECONDS = 3
GIVEN, ANSWER = '{"n": 1}', {"n": 1 + STEPS}


class Server(NamedTuple):
    pid: int
    port: int
    tokens: dict[str, str]  # by flow

    def post(self, name):
        """On a new connection. Gives the answer, and the seconds that it took."""
        began = time.perf_counter()
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request("POST", f"/hooks/{name}", GIVEN, self.headers(name))
            return json.load(connection.getresponse()), time.perf_counter() - began

    def headers(self, name):
        return {"Content-Type": "application/json", "Authorization": f"Bearer {self.tokens.get(name, '0' * 64)}"}


class Figures(NamedTuple):
    idle_bytes: int
    lone_seconds: float
    fetch_seconds: float | None
    rate: float


@contextmanager
def _slow_service():
    """Gives its URL. It answers every GET with 1."""

    async def answer(reader, writer):
        with closing(writer), suppress(asyncio.IncompleteReadError, ConnectionError):
            while await reader.readuntil(b"\r\n\r\n"):
                await asyncio.sleep(LATENCY)
                writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 1\r\n\r\n1")

    with closing(asyncio.new_event_loop()) as loop:
        server = loop.run_until_complete(asyncio.start_server(answer, "127.0.0.1", backlog=1024))
        (serving := threading.Thread(target=loop.run_forever)).start()
        try:
            yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        finally:
            loop.call_soon_threadsafe(loop.stop)
            serving.join()
            server.close()


def _flows(url):
    hook, names = node("start", "trigger", on="webhook"), [f"add{at}" for at in range(STEPS)]
    adds = [work.assign(name, n="{{ n + 1 }}" if at else "{{ input.n + 1 }}") for at, name in enumerate(names)]
    return {
        "add": flow(
            " > ".join(["start", *names, "answer"]), hook, *adds, node("answer", "respond", json={"n": "{{ n }}"})
        ),
        "fetch": flow(
            "start > each:body > get, each > answer",
            hook,
            node("each", "foreach", items=str([*range(GETS)]), parallel=AT_A_TIME, collect="got.body", save_as="all"),
            node("get", "http", inside="each", url=url, save_as="got"),
            node("answer", "respond", json={"total": "{{ all | sum }}"}),
            limits={"rounds": GETS, "visits": 2 * GETS},
        ),
    }


def _settled(process, port, tokens):
    while process.poll() is None:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            time.sleep(SETTLING_SECONDS)
            return Server(process.pid, port, tokens)
        time.sleep(0.1)
    sys.exit(f"{process.args} has ended with status {process.returncode}.")


def _load(server):
    """How many posts are answered in `LOAD_SECONDS`."""
    headers = [part for header in server.headers("add").items() for part in ("-H", ": ".join(header))]
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(f"wrk.method = 'POST'\nwrk.body = '{GIVEN}'\n")
        script.flush()
        options = ["-t1", f"-c{CONNECTIONS}", f"-d{LOAD_SECONDS}s", f"--timeout={LOAD_SECONDS}s", "-s", script.name]
        said = subprocess.check_output(
            ["wrk", *options, *headers, f"http://127.0.0.1:{server.port}/hooks/add"], text=True
        )
    assert not re.search("Non-2xx|Socket errors", said), said
    return int(re.search(r"(\d+) requests in", said)[1])


def _measure(server, *, fetches=True):
    idle, lone = resident_bytes(server.pid), [server.post("add") for _ in range(LONE_POSTS)]
    assert all(answer == ANSWER for answer, _ in lone), lone
    fetched, fetch_seconds = server.post("fetch") if fetches else ({"total": GETS}, None)
    assert fetched == {"total": GETS}, fetched
    return Figures(idle, statistics.median(each for _, each in lone), fetch_seconds, _load(server) / LOAD_SECONDS)


def _loomwire(url, database=None):
    with work.new_session(database) as session:
        tokens = {
            name: session.flows.publish(each, path=Path(tempfile.gettempdir(), f"{name}.flow.json")).token
            for name, each in _flows(url).items()
        }
        with worker_at(session, "--listen", str(port := free_port())) as process:
            found = _measure(_settled(process, port, tokens), fetches=database is None)
            process.kill()  # so that nothing is stored after its answer
        whole = "SELECT run FROM ledger GROUP BY run HAVING count(*) = :steps"
        [(stored,)] = sql(session.store, f"SELECT count(*) FROM responses WHERE run IN ({whole})", steps=STEPS + 2)
        assert stored >= LONE_POSTS + round(found.rate * LOAD_SECONDS)
    return found


def _node_red(url):
    with node_red.started(STEPS, url, GETS, AT_A_TIME) as (process, port):
        return _measure(_settled(process, port, {}))


def _medians(turns):
    return Figures(*map(statistics.median, zip(*turns, strict=True)))


def rows():
    if not shutil.which("wrk"):
        sys.exit("The server's benchmarks need wrk on the PATH.")
    with _slow_service() as url:
        theirs, ours = map(_medians, zip(*[(_node_red(url), _loomwire(url)) for _ in range(PASSES)], strict=True))
        with postgres_cluster(durable=True) as cluster, cluster.database() as database:
            on_server = _loomwire(url, database)

    def row(title, field, show, side=ours, **bound):
        own, peer = getattr(side, field), getattr(theirs, field)
        return Row(title, show(own), f"Node-RED: {show(peer)}", own / peer, **bound)

    def per_second(rate):
        return f"{number(rate)} a second"

    yield row(f"{GETS} GETs of {duration(LATENCY)}, {AT_A_TIME} at a time", "fetch_seconds", duration, at_most=1.25)
    yield row(f"Webhooks that compute and answer, {CONNECTIONS} connections", "rate", per_second, at_least=0.2)
    yield row("The same on PostgreSQL", "rate", per_second, on_server)
    yield row("One such webhook, alone", "lone_seconds", duration, at_most=5)
    yield row("The same on PostgreSQL", "lone_seconds", duration, on_server)
    yield row("An idle listening worker's memory", "idle_bytes", megabytes, at_most=1)
