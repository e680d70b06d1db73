"""A web service on loopback that answers as a test tells it to."""

import select
import socket
import socketserver
import threading
from collections.abc import Callable
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Received:
    method: str
    path: str
    headers: Message
    body: bytes
    peer: tuple = ()  # the client's address and port


@dataclass
class Reply:
    status: int = 200
    body: bytes = b"{}"
    headers: dict[str, str | list[str]] = field(default_factory=lambda: {"Content-Type": "application/json"})

    def __call__(self, handler):
        handler.send_response(self.status)
        for name, value in {"Content-Length": str(len(self.body)), **self.headers}.items():
            for each in value if isinstance(value, list) else [value]:
                handler.send_header(name, each)
        handler.end_headers()
        if handler.command != "HEAD":
            handler.wfile.write(self.body)


def redirect(status, location):
    return Reply(status, b"", {"Location": location})


def hang_up(handler):
    """A reply: closes the connection without a word."""


class WebService:
    """`replies` are used up one per request, and the last repeats. Each is called with the request's handler."""

    def __init__(self):
        self.url = ""
        self.requests: list[Received] = []
        self.replies: list[Callable] = [Reply()]
        self.holding = threading.Event()
        self.abandoned = threading.Event()
        self._lock = threading.Lock()

    def hold(self, handler):
        """A reply: says nothing until the client goes away."""
        self.holding.set()
        with suppress(OSError):
            handler.rfile.read(1)
        self.abandoned.set()

    def answer(self, handler):
        body = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        with self._lock:
            self.requests.append(Received(handler.command, handler.path, handler.headers, body, handler.client_address))
            reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        with suppress(OSError):
            reply(handler)


@contextmanager
def web_service(tls=None, host="127.0.0.1", protocol="HTTP/1.0"):
    """With HTTP/1.1, it keeps connections open."""
    service = WebService()
    answers = {
        f"do_{method}": lambda handler: service.answer(handler)
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
    }
    handler = type("Handler", (BaseHTTPRequestHandler,), {**answers, "log_message": lambda *_: None})
    handler.protocol_version = protocol
    with ThreadingHTTPServer((host, 0), handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        service.url = f"{'https' if tls else 'http'}://{host}:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            server.shutdown()


@contextmanager
def socks_proxy(service):
    """A SOCKS 5 proxy that takes every connection to `service`. Gives its address, and the hosts it was asked for."""
    host, port = service.url.partition("//")[2].split(":")
    asked = []

    class Tunnel(socketserver.BaseRequestHandler):
        def handle(self):
            client = self.request
            client.recv(256)
            client.sendall(b"\5\0")
            wanted = client.recv(512)
            asked.append(socket.inet_ntoa(wanted[4:8]) if wanted[3] == 1 else wanted[5:-2].decode())
            with socket.create_connection((host, int(port))) as onward, suppress(OSError):
                client.sendall(b"\5\0\0\1" + bytes(6))
                while data := (source := select.select([client, onward], [], [])[0][0]).recv(2**16):
                    (onward if source is client else client).sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}", asked
        finally:
            server.shutdown()


@contextmanager
def closed_port():
    """A loopback port that is ours, and on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@contextmanager
def silent_port():
    """A loopback port that takes connections, and never says anything."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]
