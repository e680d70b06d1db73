"""OAuth's sign-in for a desktop program: the user's browser, PKCE, and an answer to a loopback address (RFC 8252)."""

import hmac
import html
import secrets
import threading
import time
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self
from urllib.parse import parse_qsl, urlsplit

from loomwire_engine.connections.oauth import OAuthPreset, OAuthSettings
from loomwire_engine.connections.tokens import OAuthToken, authorization_url, token_for_code
from loomwire_i18n import Reason, Refusal, language, tr

WAIT_SECONDS = 600

_PAGE = """<!doctype html><html lang="{language}"><meta charset="utf-8"><title>Loomwire</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font: 1.1rem/1.5 system-ui, sans-serif; max-width: 32rem; margin: 25vh auto; padding: 0 1.5rem">
<h1 style="font-size: 1.5rem">Loomwire</h1><p dir="auto">{text}</p></body></html>"""


class BrowserSignIn:
    """Listens from the moment that it is made. `keep` gets the token."""

    def __init__(self, settings: OAuthSettings, keep: Callable[[OAuthToken], None]) -> None:
        self._settings, self._keep = settings, keep
        self._state, self._verifier = secrets.token_urlsafe(32), secrets.token_urlsafe(64)
        self._answering, self._over = threading.Lock(), threading.Event()
        self._refusal: Refusal | None = None
        try:
            self._server = ThreadingHTTPServer(("127.0.0.1", settings.redirect_port or 0), self._handler())
        except OSError as error:
            address = f"127.0.0.1:{settings.redirect_port}"
            raise Refusal(Reason("sign_in_port_taken", address=address, cause=error.strerror or "")) from None
        self._server.timeout = 0.1
        # Microsoft's portal registers a loopback address only by this name.
        host = "localhost" if settings.preset is OAuthPreset.MICROSOFT else "127.0.0.1"
        self.redirect = f"http://{host}:{self._server.server_port}/"
        self.url = authorization_url(settings, self.redirect, self._state, self._verifier)

    def wait(self, cancelled: threading.Event | None = None) -> None:
        """Until the token is kept. Raises `Refusal`."""
        give_up = time.monotonic() + WAIT_SECONDS
        while not self._over.is_set():
            if time.monotonic() > give_up or (cancelled and cancelled.is_set()):
                raise Refusal(Reason("sign_in_unfinished"))
            self._server.handle_request()
        if self._refusal:
            raise self._refusal

    def close(self) -> None:
        self._server.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _finish(self, answer: dict[str, str]) -> str:
        """What to tell the browser."""
        try:
            if "code" not in answer:
                detail = ": ".join(filter(None, (answer.get("error"), answer.get("error_description"))))
                raise Refusal(Reason("sign_in_declined", detail=detail[:300].rstrip(".")))
            self._keep(token_for_code(self._settings, self.redirect, answer["code"], self._verifier))
        except Refusal as refusal:
            self._refusal = refusal
            return str(refusal.reason)
        return tr("connections.signed_in_page")

    def _handler(self) -> type[BaseHTTPRequestHandler]:
        sign_in = self

        class Redirected(BaseHTTPRequestHandler):
            timeout = 10  # browsers open connections that they never use

            def do_GET(self) -> None:
                answer = dict(parse_qsl(urlsplit(self.path).query))
                is_ours = hmac.compare_digest(answer.get("state", "").encode(errors="replace"), sign_in._state.encode())
                if not (is_ours and sign_in._answering.acquire(blocking=False)):
                    self._say(HTTPStatus.BAD_REQUEST, tr("connections.sign_in_stray"))
                    return
                try:
                    self._say(HTTPStatus.OK, sign_in._finish(answer))
                finally:
                    sign_in._over.set()

            def _say(self, status: HTTPStatus, text: str) -> None:
                page = _PAGE.format(language=html.escape(language()), text=html.escape(text)).encode(errors="replace")
                self.send_response(status)
                self.send_header("Content-Type", "text/html; charset=utf-8")
                self.send_header("Content-Length", str(len(page)))
                self.end_headers()
                self.wfile.write(page)

            def log_message(self, format: str, *args: object) -> None:
                """The line would hold the code."""

        return Redirected
