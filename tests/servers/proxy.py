"""A TCP proxy on loopback that can stop forwarding and keep its connections open, as a stuck router does."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

import sqlalchemy as sa


class Proxy(socketserver.ThreadingTCPServer):
    def __init__(self, location):
        super().__init__(("127.0.0.1", 0), _Link)
        url = sa.make_url(location)
        self.target = (url.host, url.port)
        self.url = url.set(port=self.server_address[1]).render_as_string(hide_password=False)
        self.swallowed, self.closing = threading.Event(), threading.Event()
        self.links, self.is_silent = [], False
        self.last_words = None  # a client's bytes that reach the server, and are the last on their connection

    def fall_silent(self):
        """The connections that are open stay silent for good, and so do those made before `recover`."""
        self.is_silent = True
        for link in self.links:
            link.is_silent = True

    def recover(self):
        self.is_silent = False


class _Link(socketserver.BaseRequestHandler):
    is_silent = False

    def handle(self):
        proxy = self.server
        proxy.links.append(self)
        self.is_silent |= proxy.is_silent
        with suppress(OSError), socket.create_connection(proxy.target) as far:
            other = {self.request: far, far: self.request}
            while not proxy.closing.is_set():
                for source in select.select(list(other), [], [], 0.05)[0]:
                    data = source.recv(65536)
                    if not data and self.is_silent:
                        del other[source]
                    elif not data:
                        return
                    elif self.is_silent:
                        proxy.swallowed.set()
                    else:
                        if source is self.request and proxy.last_words and proxy.last_words in data:
                            self.is_silent, proxy.last_words = True, None
                        other[source].sendall(data)


@contextmanager
def proxy_to(location):
    with Proxy(location) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.closing.set()
            proxy.shutdown()
