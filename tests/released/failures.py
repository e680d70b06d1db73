"""Runs that fail for nested reasons.

As a script, it writes what whichever release `PYTHONPATH` names has stored for them into the file given.
"""

import json
import os
import sys
import tempfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

from loomwire_engine import Session
from loomwire_i18n import Refusal

INPUT = {"text": "a", "number": 1, "list": [1], "none": ""}
FILES = {"broken.json": '{"a": ', "cells.csv": "name,total\nKim,many\n"}


class Service(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/hang-up":
            self.send_response({"/loop": 302, "/busy": 503}.get(self.path, 200))
            self.send_header("Location", "/loop")
            self.send_header("Content-Encoding", "gzip" if self.path == "/damaged" else "identity")
            self.send_header("Content-Length", "4")
            self.end_headers()
            self.wfile.write(b"junk")

    def log_message(self, *_):
        pass


def failing_nodes(url):
    once = {"retry": {"attempts": 1}}
    for name, expression in {
        "operand": "input.text | sum",
        "pair": "input.list - input.number",
        "plus": "input.text + input.number",
        "number": "input.text | number",
    }.items():
        yield name, "log", {"message": "{{ " + expression + " }}"}
    yield "condition", "if", {"when": "input.list"}
    yield "items", "foreach", {"items": "input.number"}
    yield "rounds", "repeat", {"times": "input.number + 2", "max_rounds": 2}
    yield "key", "memory", {"op": "get", "key": "{{ input.none }}"}
    yield "secret", "http", {"url": url, "headers": {"X-Key": "{{ secrets.ABSENT }}"}}
    for path in ("loop", "busy", "hang-up", "damaged"):
        yield path, "http", {"url": f"{url}/{path}", **once}
    yield "exit", "command", {"server": "local", "argv": ["sh", "-c", "echo no luck >&2; exit 3"]}
    yield "json", "file", {"op": "read", "path": "broken.json"}
    yield "cell", "file", {"op": "read", "path": "cells.csv", "columns": {"total": "number"}}


def stored_reasons(folder, url):
    for name, content in FILES.items():
        (folder / name).write_text(content)
    with Session(folder / "store.db") as session:
        for name, kind, config in failing_nodes(url):
            nodes = [{"id": "start", "kind": "trigger"}, {"id": "n", "kind": kind, "config": config}]
            wires = [{"from": "start", "port": "next", "to": "n"}]
            (file := folder / f"{name}.flow.json").write_text(json.dumps({"format": 1, "nodes": nodes, "wires": wires}))
            with suppress(Refusal):  # the release lacks that kind
                run = session.runs.start(file, INPUT)
                session.work()
                yield name, session.runs.show(run).error.reason.to_json()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, HTTPServer(("127.0.0.1", 0), Service) as server:
        os.environ["LOOMWIRE_HOME"] = scratch
        Thread(target=server.serve_forever, daemon=True).start()
        found = stored_reasons(Path(scratch), f"http://127.0.0.1:{server.server_port}")
        lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(reason)}" for name, reason in found)
        Path(sys.argv[1]).write_text("{\n" + lines.replace(scratch, "/flows") + "\n}\n")
