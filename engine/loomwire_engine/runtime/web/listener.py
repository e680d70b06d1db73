"""The web server of `worker --listen`."""

import logging
import socket
import ssl
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Router

from loomwire_engine.effects.ports import bound
from loomwire_engine.runtime.web import health, hooks
from loomwire_engine.runtime.web.intake import Intake
from loomwire_engine.runtime.web.pages import approval, form, inbox, layout, login, routing
from loomwire_engine.runtime.web.pages.allowance import Allowances
from loomwire_engine.runtime.web.pages.kept_fields import KeptFields
from loomwire_engine.runtime.web.protocol import HttpProtocol
from loomwire_engine.runtime.web.receiving import DRAIN_SECONDS
from loomwire_engine.runtime.web.site import Site
from loomwire_engine.runtime.web.waiting import WaitingCallers
from loomwire_i18n import Reason, Refusal

ROUTES: list[BaseRoute] = [
    *hooks.ROUTES,
    *health.ROUTES,
    *layout.ROUTES,
    *login.ROUTES,
    *inbox.ROUTES,
    *approval.ROUTES,
    *form.ROUTES,
]

# A request waits this long for Python's lock after each statement, while another run computes. The usual is 5 ms.
SWITCH_SECONDS = 0.001


class Certificate(NamedTuple):
    """PEM files. The key may stand in the certificate's own."""

    chain: Path
    key: Path | None = None


@contextmanager
def listening(
    address: str, site: Site, certificate: Certificate | None = None, leaving: threading.Event | None = None
) -> Iterator[str]:
    """Serves in a thread, and gives its URL. Requests under way at the end are still answered.

    Once `leaving` is set, it frees the port for its successor, and serves only the connections that it has.
    """
    app = _app(site, callers := WaitingCallers(site.store))
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        with serving(address, app, certificate, leaving) as url, callers.attached():
            yield url
    finally:
        sys.setswitchinterval(usual)


class _Server(uvicorn.Server):
    leaving: threading.Event | None = None

    async def on_tick(self, counter: int) -> bool:
        if self.leaving and self.leaving.is_set():
            for server in self.servers:
                server.close()
        return await super().on_tick(counter)


@contextmanager
def serving(
    address: str, app: Starlette, certificate: Certificate | None = None, leaving: threading.Event | None = None
) -> Iterator[str]:
    quiet: dict[str, Any] = {
        "log_config": None,
        "log_level": logging.ERROR,
        "access_log": False,
        "server_header": False,
    }
    config = uvicorn.Config(
        app, http=HttpProtocol, lifespan="off", ws="none", timeout_graceful_shutdown=DRAIN_SECONDS, **quiet
    )
    config.load()
    config.ssl = tls_context(certificate) if certificate else None
    server, scheme = _Server(config), "https://" if certificate else "http://"
    server.leaving = leaving
    with bound(address) as door:
        host, port = door.getsockname()[:2]
        thread = threading.Thread(target=server.run, args=([door],), daemon=True)
        thread.start()
        try:
            yield f"{scheme}[{host}]:{port}" if door.family == socket.AF_INET6 else f"{scheme}{host}:{port}"
        finally:
            server.should_exit = True
            thread.join()


def _app(site: Site, callers: WaitingCallers) -> Starlette:
    # A proxy may take the public address's path off a request, or leave it on.
    routes = [*ROUTES]
    if site.prefix:
        routes += [routing.page(site.prefix, login.go_home), Mount(site.prefix, Router(ROUTES, redirect_slashes=False))]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _stray})
    app.state.site, app.state.callers, app.router.redirect_slashes = site, callers, False
    app.state.intake = Intake(site, callers)
    app.state.kept, app.state.allowances = KeptFields(), Allowances()
    return app


async def _stray(request: Request, error: Exception) -> Response:
    if request.method in ("GET", "HEAD") and "text/html" in request.headers.get("Accept", ""):
        return routing.stray(request)
    return await hooks.stray(request, error)


def tls_context(certificate: Certificate) -> ssl.SSLContext:
    def refuse_passphrase() -> str:  # or OpenSSL would ask on a terminal that a service lacks
        raise Refusal(Reason("tls_key_encrypted", file=str(certificate.key or certificate.chain)))

    for path in filter(None, certificate):
        try:
            path.open("rb").close()
        except OSError as error:
            raise Refusal(Reason("file_unreadable", file=str(path), detail=error.strerror or "")) from None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate.chain, certificate.key, refuse_passphrase)
    except ssl.SSLError:
        raise Refusal(Reason("tls_unusable", file=str(certificate.chain))) from None
    return context
