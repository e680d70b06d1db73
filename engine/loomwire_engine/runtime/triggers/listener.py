"""The web server of `worker --listen`."""

import asyncio
import logging
import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from loomwire_engine.runtime.triggers.bodies import MAX_MEGABYTES
from loomwire_engine.runtime.triggers.webhooks import Webhooks
from loomwire_engine.store.database import StoreError
from loomwire_engine.values import dump_json
from loomwire_i18n import Reason, Refusal

BODY_SECONDS = 120
# A sender that is cut off while it writes never reads the answer, so a refused body is let in for this long.
DRAIN_SECONDS = 5
LOOPBACK = "127.0.0.1"

_ADDRESS = re.compile(r"(?:(?:\[(?P<six>[^\]]+)\]|(?P<host>[^:\s]*)):)?(?P<port>[0-9]{1,5})")
_STATUSES = {
    "hook_token_wrong": HTTPStatus.UNAUTHORIZED,
    "hook_unknown": HTTPStatus.NOT_FOUND,
    "hook_too_slow": HTTPStatus.REQUEST_TIMEOUT,
    "hook_too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
}


@contextmanager
def listening(address: str, hooks: Webhooks) -> Iterator[str]:
    """Serves in a thread, and gives its URL. Requests under way at the end are still answered."""
    app = Starlette(
        routes=[Route("/hooks/{name:path}", _receive, methods=["POST"])], exception_handlers={HTTPException: _stray}
    )
    app.state.hooks, app.router.redirect_slashes = hooks, False
    quiet = {"log_config": None, "log_level": logging.ERROR, "access_log": False, "server_header": False}
    config = uvicorn.Config(app, lifespan="off", ws="none", timeout_graceful_shutdown=DRAIN_SECONDS, **quiet)  # type: ignore[arg-type]
    server = uvicorn.Server(config)
    with _bound(address) as door:
        host, port = door.getsockname()[:2]
        serving = threading.Thread(target=server.run, args=([door],), daemon=True)
        serving.start()
        try:
            yield f"http://[{host}]:{port}" if door.family == socket.AF_INET6 else f"http://{host}:{port}"
        finally:
            server.should_exit = True
            serving.join()


def _bound(address: str) -> socket.socket:
    found = _ADDRESS.fullmatch(address)
    if not found or int(found["port"]) > 65535:
        raise Refusal(Reason("option_invalid", option="--listen", problem=Reason("shape_address")))
    family = socket.AF_INET6 if found["six"] else socket.AF_INET
    try:
        door = socket.create_server((found["six"] or found["host"] or LOOPBACK, int(found["port"])), family=family)
    except (OSError, TypeError) as error:  # the second for a name that cannot be a host's
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise Refusal(Reason("listen_failed", address=address, cause=cause)) from None
    # Connections inherit this. Without it, each answer on a kept connection waits 40 ms for an acknowledgement.
    door.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return door


async def _receive(request: Request) -> Response:
    hooks: Webhooks = request.app.state.hooks
    headers = request.headers
    scheme, _, token = headers.get("Authorization", "").partition(" ")
    try:
        bearer = token.strip() if scheme.lower() == "bearer" else ""
        hook = await run_in_threadpool(hooks.open, request.path_params["name"], bearer)
        _check_size(int(headers.get("Content-Length", 0)))
    except Refusal as refusal:
        if headers.get("Expect", "").lower() != "100-continue":
            await _drain(request)
        return _refusing(refusal)
    try:
        body, key = await _body(request), headers.get("Idempotency-Key")
        codings = ", ".join(headers.getlist("Content-Encoding"))
        # Starlette reads a header as Latin-1, and senders put a file's name there in UTF-8.
        disposition = headers.get("Content-Disposition", "").encode("latin-1").decode(errors="replace")
        content_type = headers.get("Content-Type", "")
        run = await run_in_threadpool(hooks.accept, hook, body, content_type, key, codings, disposition)
    except Refusal as refusal:
        await _drain(request)
        return _refusing(refusal)
    return _answer(HTTPStatus.ACCEPTED, {"id": run})


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise Refusal(Reason("hook_too_large", megabytes=MAX_MEGABYTES))


async def _body(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                _check_size(len(body))
    except (TimeoutError, ClientDisconnect):
        raise Refusal(Reason("hook_too_slow")) from None
    return bytes(body)


async def _drain(request: Request) -> None:
    with suppress(TimeoutError, ClientDisconnect, RuntimeError):  # the last if the body has been read
        async with asyncio.timeout(DRAIN_SECONDS):
            async for _ in request.stream():
                pass


def _refusing(refusal: Refusal) -> Response:
    if isinstance(refusal, StoreError):  # its reason names the store, which is not the sender's business
        return _error(HTTPStatus.SERVICE_UNAVAILABLE, Reason("hook_unavailable"), {"Retry-After": "10"})
    status = _STATUSES.get(refusal.reason.code, HTTPStatus.BAD_REQUEST)
    return _error(status, refusal.reason, {"WWW-Authenticate": "Bearer"} if status is HTTPStatus.UNAUTHORIZED else {})


async def _stray(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    await _drain(request)
    return _error(error.status_code, Reason("hook_request_wrong"), dict(error.headers or {}))


def _error(status: int, reason: Reason, headers: dict[str, str]) -> Response:
    return _answer(status, {"error": {"code": reason.code, "message": str(reason)}}, headers)


def _answer(status: int, value: object, headers: dict[str, str] | None = None) -> Response:
    return Response(dump_json(value, compact=True), status, headers, "application/json")
