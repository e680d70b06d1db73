"""Starts the demo server, and leaves its address where the examples' copies read it before each request."""

import json
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from loomwire_engine.flow import Flow
from loomwire_engine.values.files import replace_file
from loomwire_i18n import Reason, Refusal

if TYPE_CHECKING:
    from loomwire_editor.examples.services import DemoServices

ADDRESS_FILE = "demo-server.json"
_STOP_SECONDS = 0.1


def needs_demo_server(flow: Flow) -> bool:
    return any(node.config.get("path") == ADDRESS_FILE for node in flow.nodes)


class DemoServer:
    def __init__(self, copies: Path) -> None:
        self._file = copies / ADDRESS_FILE
        self._services: DemoServices | None = None

    def start(self) -> str:
        """Starts the server and returns its URL. A second call takes the address file back. Raises `Refusal`."""
        try:
            self._services = self._services or self._serve()
            url = "http://{}:{}".format(*self._services.socket.getsockname())
            self._file.parent.mkdir(parents=True, exist_ok=True)
            # Python is the one program that the patch example can count on, on every system.
            replace_file(self._file, json.dumps({"url": url, "python": sys.executable}, indent=2).encode())
        except OSError as error:
            raise Refusal(Reason("demo_not_started", cause=error.strerror or str(error))) from None
        return url

    def resume(self) -> None:
        """Starts the server if it was ever needed, since a waiting run or a schedule may need it now."""
        with suppress(Refusal):  # pressing Run says why
            if self._file.exists():
                self.start()

    def stop(self) -> None:
        services, self._services = self._services, None
        if services:
            services.shutdown()
            services.server_close()

    def _serve(self) -> "DemoServices":
        from loomwire_editor.examples.services import DemoServices

        try:  # a step that is being retried still has the last address
            services = DemoServices(urlsplit(json.loads(self._file.read_bytes())["url"]).port or 0)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            services = DemoServices(0)
        threading.Thread(target=services.serve_forever, args=(_STOP_SECONDS,), daemon=True).start()
        return services
