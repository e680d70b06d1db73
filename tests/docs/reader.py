"""Someone who follows a page from top to bottom, in one folder, with the installed command."""

import json
import os
import re
import shlex
import socket
import subprocess
import sys
import sysconfig
from contextlib import ExitStack

import pytest

from loomwire_engine.flow import Node, load_flow
from loomwire_engine.validation import parse_config, validate
from tests.conftest import WHY_NO_QT
from tests.servers.programs import require_program

PATIENCE = 120
_STAYS = re.compile(r"loomwire (edit|demo|worker)\b(?!.* --once)|loomwire\s*(#|$)")
_DRAWS = re.compile(r"loomwire (edit|render)\b|loomwire\s*(#|$)")
_SPEAKS_FIRST = re.compile(r"loomwire demo| --listen")
_HARMLESS = re.compile(r"loomwire\b|curl [^:]*http://127\.0\.0\.1:8080/")
_USUAL_PORT = "8080"


class Reader(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.unused_flows, self._staying = folder, set(), []
        self._environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = str(probe.getsockname()[1])

    def follow(self, language, text):
        if language == "sh":
            for line in text.replace("\\\n", "").splitlines():
                if line.strip() and "pip install" not in line:  # CI runs those
                    self.type(line)
        elif language == "python":
            subprocess.run([sys.executable, "-c", text], cwd=self.folder, check=True, timeout=PATIENCE)
        elif language == "json":
            self._take(json.loads(text), text)

    def type(self, line):
        """Gives what it printed. A line that should not end with 0 says so, in a comment: `# exit status 3`."""
        assert _HARMLESS.match(line), f"fence it as `shell`, since a test should not run it: {line}"
        if WHY_NO_QT and _DRAWS.match(line):
            pytest.skip(str(WHY_NO_QT))
        if line.startswith("curl"):
            require_program("curl", "curl")
        line = line.replace(_USUAL_PORT, self._port)
        self.unused_flows -= set(shlex.split(line, comments=True))
        if _STAYS.match(line):
            return self._leave_running(line)
        ended = subprocess.run(**self._shell(line), input="a long password\n", capture_output=True, timeout=PATIENCE)
        said = re.search(r"# exit status (\d+)", line)
        assert ended.returncode == (int(said[1]) if said else 0), f"{line}\n{ended.stdout}{ended.stderr}"
        if token := re.search(r"token.*: (\S+)", ended.stdout):
            self._environment["TOKEN"] = token[1]
        return ended.stdout

    def finish(self):
        for name in sorted(self.unused_flows):
            self.type(f"loomwire run {name}")
        assert [process.args for process in self._staying if process.poll() is not None] == []

    def _shell(self, line):
        command = [require_program("bash", "bash"), "-c", line]
        return {"args": command, "cwd": self.folder, "env": self._environment, "encoding": "utf-8"}

    def _leave_running(self, line):
        """As in another terminal."""
        process = self.enter_context(subprocess.Popen(**self._shell(f"exec {line}"), stdout=subprocess.PIPE))
        self.callback(process.kill)
        self._staying.append(process)
        return process.stdout.readline() if _SPEAKS_FIRST.search(line) else ""

    def _take(self, value, text):
        match value:
            case {"nodes": _}:
                file = self.folder / f"{value['name']}.flow.json"
                file.write_text(text, encoding="utf-8")
                assert validate(load_flow(file)) == []
                self.unused_flows.add(file.name)
            case {"cases": _, "flow": flow}:
                file = self.folder / flow.replace(".flow.", ".test.")
                file.write_text(text, encoding="utf-8")
                self.type(f"loomwire test {file.name}")
            case {"kind": _}:  # one node, whose hosts and servers are made up
                assert parse_config(Node.model_validate(value)).findings == ()
            case {"on": _}:
                assert parse_config(Node(id="start", kind="trigger", config=value)).findings == ()
