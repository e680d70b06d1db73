"""uvicorn's protocol for httptools, a parser in C, with what its protocol for h11 does and it does not."""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 64 * 1024


class HttpProtocol(HttpToolsProtocol):
    """Refuses a head that does not end or names no one host, and a transfer coding that it cannot undo.

    Ignores trailers and upgrades.
    """

    _unfinished = 0  # bytes since the last end of a head or a message, or the last piece of a body
    _in_head = False
    _is_deaf = False  # it has met what is no request, and closes once those before it are answered

    def data_received(self, data: bytes) -> None:
        if self._is_deaf:
            return
        self._unset_keepalive_if_required()
        self._unfinished += len(data)
        if not self._parse(data) or self._unfinished > MAX_HEAD_BYTES:
            self._refuse()

    def _refuse(self) -> None:
        """A request that has come whole is being acted on, so its sender must not be told that it was refused."""
        if self.cycle and not (self.cycle.more_body or self.cycle.response_complete):
            self.cycle.keep_alive, self._is_deaf = False, True
        else:
            self.send_400_response("Invalid HTTP request received.")

    def _parse(self, data: bytes) -> bool:
        while True:
            try:
                self.parser.feed_data(data)
            except httptools.HttpParserError:
                return False
            except httptools.HttpParserUpgrade as upgrade:  # Java's client offers HTTP/2 with every request
                if self.scope["method"] == "CONNECT":
                    return False
                data = self._head_without_upgrade() + data[upgrade.args[0] :]
                self.parser = httptools.HttpRequestParser(self)
            else:
                return True

    def _head_without_upgrade(self) -> bytes:
        line = b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, self.scope["http_version"].encode())
        headers = (b"%s: %s" % header for header in self.headers if header[0] != b"upgrade")
        return b"\r\n".join((line, *headers, b"", b""))

    def _should_upgrade(self) -> bool:
        """Asked only of a request that offers one. The base class then leaves it to `_parse`."""
        return True

    def on_message_begin(self) -> None:
        self._in_head = True
        super().on_message_begin()

    def on_header(self, name: bytes, value: bytes) -> None:
        if self._in_head:
            if name.lower() == b"transfer-encoding" and value.strip().lower() != b"chunked":
                raise httptools.HttpParserError
            super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._in_head, self._unfinished = False, 0
        hosts = sum(name == b"host" for name, _ in self.headers)
        if hosts > 1 or (not hosts and self.parser.get_http_version() == "1.1"):
            raise httptools.HttpParserError
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unfinished = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._unfinished = 0
        super().on_message_complete()
