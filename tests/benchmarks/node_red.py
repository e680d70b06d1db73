"""Node-RED's side of the server's benchmarks: where it comes from, its flows, and its process."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.peers import CACHE
from tests.benchmarks.processes import free_port

GIVEN = "LOOMWIRE_NODE_RED"
VERSION, OLDEST_NODE = "5.0.7", (22, 9)


def red_js():
    """The one that was given, or else one that is installed on first use and kept."""
    version = shutil.which("node") and subprocess.check_output(["node", "-p", "process.versions.node"], text=True)
    if not version or tuple(map(int, version.split("."))) < OLDEST_NODE:
        sys.exit(f"Node-RED needs Node.js {'.'.join(map(str, OLDEST_NODE))} or later on the PATH.")
    if given := os.environ.get(GIVEN):
        return Path(given).absolute()
    folder = CACHE / f"node-red-{VERSION}"
    if not (ready := folder / "ready").exists():
        print(f"Installing Node-RED in {folder}", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        install = ["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix", folder]
        subprocess.run([*install, f"node-red@{VERSION}"], stdout=sys.stderr, check=True)
        ready.touch()
    return folder / "node_modules/node-red/red.js"


def _node(id, type, *targets, **settings):
    """Each target is the node that one of its outputs is wired to. With no place it would count as settings."""
    return {"id": id, "type": type, "z": "flows", "x": 0, "y": 0, "wires": [[each] for each in targets], **settings}


def _script(id, source, *targets):
    return _node(id, "function", *targets, func=source, outputs=len(targets))


def _adding(steps):
    """Change nodes with JSONata, which are its counterpart of `set` with an expression."""
    names = [*(f"add{number}" for number in range(steps)), "added"]
    plus_one = [{"t": "set", "pt": "msg", "p": "payload.n", "tot": "jsonata", "to": "payload.n + 1"}]
    yield _node("add", "http in", names[0], method="post", url="/hooks/add")
    for at in range(steps):
        yield _node(names[at], "change", names[at + 1], rules=plus_one)
    yield _node("added", "http response")


def _fetching(url, gets, at_a_time):
    """It cannot limit how many messages are under way, so that many go round, each for its share of the requests."""
    tally = f"""
        msg.total = (msg.total ?? 0) + msg.payload;
        msg.made = (msg.made ?? 0) + 1;
        delete msg.headers;
        if (msg.made < {gets // at_a_time}) return [msg, null];
        msg.payload = msg.total;
        return [null, msg];"""
    total = "return {res: msg.res, payload: {total: msg.payload.reduce((a, b) => a + b)}};"
    yield _node("fetch", "http in", "lanes", method="post", url="/hooks/fetch")
    yield _script("lanes", f"msg.payload = Array({at_a_time}).fill(0); return msg;", "split")
    yield _node("split", "split", "get", arraySpltType="len", arraySplt=1)
    yield _node("get", "http request", "tally", method="GET", url=url, ret="obj", persist=True)
    yield _script("tally", tally, "get", "join")
    yield _node("join", "join", "total", mode="auto")
    yield _script("total", total, "fetched")
    yield _node("fetched", "http response")


@contextmanager
def started(steps, url, gets, at_a_time):
    """Gives its process and its port. Its editor is off, and it contacts nobody."""
    script, port = red_js(), free_port()
    flows = [{"id": "flows", "type": "tab"}, *_adding(steps), *_fetching(url, gets, at_a_time)]
    settings = {
        "flowFile": "flows.json",
        "uiHost": "127.0.0.1",
        "uiPort": port,
        "httpAdminRoot": False,
        "telemetry": {"enabled": False},
    }
    direct = os.environ | {"no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1"}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "flows.json").write_text(json.dumps(flows))
        Path(folder, "settings.js").write_text(f"module.exports = {json.dumps(settings)};")
        with subprocess.Popen(["node", script, "-u", folder], env=direct, stdout=subprocess.DEVNULL) as process:
            try:
                yield process, port
            finally:
                process.kill()
