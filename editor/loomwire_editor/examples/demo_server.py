"""Starts the demo server. A data folder has one, in whichever process got there first: a window, or the service."""

import json
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from loomwire_engine.effects.ports import LOOPBACK, bound
from loomwire_engine.values.files import replace_file, try_lock
from loomwire_engine.values.folders import data_folder
from loomwire_i18n import Reason, Refusal

ADDRESS_FILE = "demo-server.json"
_STAND_BY_SECONDS = 1


class DemoPorts(NamedTuple):
    http: int
    smtp: int

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.http}"


def demo_folder() -> Path:
    """Holds the demo's mailbox, tickets and database."""
    return data_folder().absolute() / "demo"


def ports_used() -> list[DemoPorts]:
    """The latest come last."""
    try:
        return [DemoPorts(*map(int, each)) for each in json.loads((demo_folder() / "ports.json").read_bytes())]
    except (OSError, ValueError, TypeError):
        return []


def is_free(port: int) -> bool:
    with suppress(Refusal), bound(str(port)):
        return True
    return False


def free_ports() -> DemoPorts:
    with bound("0") as one, bound("0") as other:
        return DemoPorts(one.getsockname()[1], other.getsockname()[1])


class DemoServer:
    def __init__(self, copies: Path, store: Callable[[], str | None] = lambda: None) -> None:
        """`store` gives the address of the store whose webhooks the server's page can call."""
        self._file, self._store = copies / ADDRESS_FILE, store
        self._serving: ExitStack | None = None
        self._turn, self._stopped = threading.Lock(), threading.Event()

    @property
    def is_wanted(self) -> bool:
        """It was started before, so a waiting run or a schedule may need it now."""
        return self._file.exists()

    def start(self) -> DemoPorts:
        """Serves, unless another process does. It keeps its ports while they are free. Raises `Refusal`."""
        try:
            with self._turn:
                self._serve(may_move=True)
            if not (used := ports_used()):
                raise Refusal(Reason("demo_not_started", cause=str(demo_folder() / "ports.json")))
            self._file.parent.mkdir(parents=True, exist_ok=True)
            # Python is the one program that the patch example can count on, on every system.
            replace_file(self._file, json.dumps({"url": used[-1].url, "python": sys.executable}, indent=2).encode())
        except OSError as error:
            raise Refusal(Reason("demo_not_started", cause=error.strerror or str(error))) from None
        return used[-1]

    def stand_by(self) -> None:
        """From now on, takes over when the process that serves has ended."""

        def watch() -> None:
            while not self._stopped.wait(_STAND_BY_SECONDS):
                with self._turn, suppress(OSError, Refusal):  # pressing Run says why
                    if not self._serving and self.is_wanted:
                        self._serve(may_move=False)

        threading.Thread(target=watch, daemon=True).start()

    def close(self) -> None:
        self._stopped.set()
        with self._turn:
            if self._serving:
                self._serving.close()

    def _serve(self, *, may_move: bool) -> None:
        if self._serving or self._stopped.is_set():
            return
        demo_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with ExitStack() as stack:
            if not try_lock(stack.enter_context((demo_folder() / "server.lock").open("ab"))):
                return
            used = ports_used()
            if not (used and all(map(is_free, used[-1]))):
                if not may_move:
                    return
                used.append(free_ports())
                replace_file(demo_folder() / "ports.json", json.dumps(used).encode())
            from loomwire_editor.examples.demo.app import serving_demo

            stack.enter_context(serving_demo(used[-1].http, used[-1].smtp, demo_folder(), self._store))
            self._serving = stack.pop_all()
