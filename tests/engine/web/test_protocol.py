"""The listener on the wire, where parsers and event loops differ."""

import socket
import threading
from contextlib import suppress
from http.client import HTTPResponse

import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from loomwire_engine.runtime.web.listener import serving
from loomwire_engine.values import load_json
from tests.engine.runtime.working import eventually

START = b"POST / HTTP/1.1\r\nHost: here\r\n"
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n"


async def echo(request):
    return JSONResponse([(await request.body()).decode(), request.headers.get("x-note")])


ECHO = Starlette(routes=[Route("/", echo, methods=["POST"])])


@pytest.fixture(scope="module")
def port():
    with serving("0", ECHO) as url:
        yield int(url.rpartition(":")[2])


@pytest.fixture
def wire(port):
    with socket.create_connection(("127.0.0.1", port), timeout=30) as made:
        yield made


def answer_to(wire, request):
    wire.sendall(request)
    with HTTPResponse(wire) as response:
        response.begin()
        return load_json(response.read().decode()) if response.status == 200 else response.status


@pytest.mark.parametrize("body", [b"Content-Length: 2\r\n\r\nhi", CHUNKED + b"\r\n"], ids=["whole", "chunked"])
def test_an_offer_to_upgrade_is_ignored(wire, body):
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AA\r\nX-Note: a\r\n"
    assert [answer_to(wire, START + offer + body) for _ in range(2)] == [["hi", "a"]] * 2


@pytest.mark.parametrize("stray", [b"}", b"\0", START + b"Content-Length: x\r\n\r\n"], ids=["text", "NUL", "request"])
def test_a_whole_request_is_acted_on_and_so_gets_its_own_answer_whatever_follows_it(wire, stray):
    assert answer_to(wire, START + b"Content-Length: 2\r\n\r\nhi" + stray) == ["hi", None]
    assert wire.recv(1) == b""


def test_the_oldest_clients_need_name_no_host(wire):
    assert answer_to(wire, b"POST / HTTP/1.0\r\nContent-Length: 2\r\n\r\nhi") == ["hi", None]


def test_a_trailer_is_no_header(wire):
    assert answer_to(wire, START + CHUNKED + b"X-Note: late\r\n\r\n") == ["hi", None]


@pytest.mark.parametrize(
    "request_",
    [
        b"CONNECT here:1 HTTP/1.1\r\nHost: here:1\r\n\r\n",
        b"POST / HTTP/1.1\r\n\r\n",
        START + b"HOST: there\r\n\r\n",
        START + b"Content-Length: 1\r\n" + CHUNKED + b"\r\n",
        START + b"Content-Length: x\r\n\r\n",
        START + CHUNKED.replace(b"chunked", b"gzip, chunked") + b"\r\n",
    ],
    ids=["connect", "no host", "two hosts", "two lengths", "no number", "unknown coding"],
)
def test_what_is_no_request_is_refused(wire, request_):
    assert answer_to(wire, request_) == 400


@pytest.mark.parametrize(
    "start", [b"POST /", START + b"X-Note: ", START + CHUNKED + b"X-Note: "], ids=["path", "header", "trailer"]
)
def test_a_head_that_does_not_end_is_cut_off(wire, start):
    sent = 0
    with suppress(ConnectionError):
        wire.sendall(start)
        while sent < 2**26:
            sent += wire.send(b"a" * 2**16)
    assert sent < 2**26


def test_the_limit_is_each_heads_own(wire):
    note = "a" * 40_000
    request = START + b"X-Note: %s\r\nContent-Length: 200000\r\n\r\n%s" % (note.encode(), b"b" * 200_000)
    assert [answer_to(wire, request) for _ in range(3)] == [["b" * 200_000, note]] * 3


def test_a_server_that_is_leaving_frees_its_port_and_serves_the_connections_that_it_has():
    def is_free():
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return True

    request, leaving = START + b"Content-Length: 2\r\n\r\nhi", threading.Event()
    with serving("0", ECHO, leaving=leaving) as url:
        port = int(url.rpartition(":")[2])
        with socket.create_connection(("127.0.0.1", port), timeout=30) as wire:
            assert (answer_to(wire, request), is_free()) == (["hi", None], None)
            wire.sendall(request[:-1])
            leaving.set()
            eventually(is_free)
            assert answer_to(wire, request[-1:]) == ["hi", None]
