import gzip
import logging
import os
import ssl
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from email.utils import format_datetime
from functools import partial
from urllib.parse import unquote

import brotli
import pytest

from loomwire_engine.effects.context import MAX_BYTES
from tests.engine.kinds.acting import PATIENCE, act, shown, verdict
from tests.servers.programs import require_program
from tests.servers.web import Reply, closed_port, hang_up, redirect, silent_port, socks_proxy, web_service

SECRET = 'example "value"/41+é'
SECRETS = {"KEY": SECRET}


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def service():
    with web_service() as running:
        yield running


@pytest.fixture
def other():
    with web_service() as running:
        yield running


@pytest.fixture
def send(service, tmp_path):
    return partial(act, "http", tmp_path, url=service.url)


def test_numbers_stay_exact_both_ways(send, service):
    order = {"id": 9007199254740993, "total": Decimal("19.990000000000000000001"), "text": 'é"\n'}
    service.replies = [lambda handler: Reply(201, service.requests[-1].body)(handler)]
    answer = send(order, method="POST", json="{{ input }}").value
    assert (answer["status"], answer["body"], answer["headers"]["content-type"]) == (201, order, "application/json")
    assert service.requests[0].headers["Content-Type"] == "application/json"


def test_the_query_is_added_to_the_urls_own(send, service):
    send({"q": "a&b=c d"}, url=service.url + "/x?raw=a,b&flag", query={"q": "{{ input.q }}", "id": [1, 2], "no": None})
    assert service.requests[0].path == "/x?raw=a,b&flag&q=a%26b%3Dc%20d&id=1&id=2"


def test_a_request_to_this_machine_takes_no_proxy(send, service, other, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", other.url)
    send()
    assert (len(service.requests), other.requests) == (1, [])


@pytest.fixture
def elsewhere(monkeypatch):
    """A service on loopback whose address is none of those that never take a proxy."""
    if sys.platform == "darwin":
        pytest.skip("macOS has only one loopback address")
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with web_service(host="127.0.0.2") as running:
        yield running


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_a_socks_proxy_is_used_but_not_for_exempt_hosts(send, elsewhere, monkeypatch, scheme):
    with socks_proxy(elsewhere) as (address, asked):
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://{address}")
        outcomes = [send(url=elsewhere.url), send()]
        monkeypatch.setenv("NO_PROXY", "127.0.0.2")
        outcomes.append(send(url=elsewhere.url))
    assert ([verdict(each) for each in outcomes], asked, len(elsewhere.requests)) == (["done"] * 3, ["127.0.0.2"], 2)


def test_a_proxy_that_cannot_be_used_fails_only_the_requests_that_need_it(send, elsewhere, other, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", other.url.replace("http://", "socks4://ann:hidden@"))
    failure = send(url=elsewhere.url)
    assert (verdict(failure), elsewhere.requests) == ("error service_unavailable", [])
    assert "socks4" in str(failure.reason)
    assert "hidden" not in str(failure.reason)
    monkeypatch.setenv("HTTP_PROXY", other.url)
    assert (verdict(send(url=elsewhere.url)), len(other.requests)) == ("done", 1)
    monkeypatch.setenv("NO_PROXY", "127.0.0.2")
    assert (verdict(send(url=elsewhere.url)), len(elsewhere.requests)) == ("done", 1)


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ({"meta": {"ref": 7, "no": None, "in": {"ok": True}, "none": {}}}, "meta[ref]=7&meta[in][ok]=true"),
        ({"id": [1, 2], "meta": {"tags": ["a", "b"]}}, "id=1&id=2&meta[tags][]=a&meta[tags][]=b"),
        ({"items": [{"id": "a", "n": 2}, {"id": "b"}]}, "items[0][id]=a&items[0][n]=2&items[1][id]=b"),
        ({"items[]": [{"id": "a"}], "grid": [[1], [2]]}, "items[0][id]=a&grid[0][]=1&grid[1][]=2"),
        ({"meta[ref]": 1, "meta": {"ref": 2}}, "meta[ref]=1&meta[ref]=2"),
    ],
)
def test_objects_in_a_form_or_query_go_in_brackets(send, service, given, sent):
    send(given, method="POST", form="{{ input }}", query="{{ input }}")
    (seen,) = service.requests
    assert (unquote(seen.body), unquote(seen.path)) == (sent, f"/?{sent}")


def test_cookies_are_given_one_by_one(send, service):
    cookies = ["a=1; Expires=Thu, 31 Jan 2030 09:00:00 GMT", "b=2"]
    service.replies = [Reply(status, b"", {"Set-Cookie": cookies}) for status in (200, 400)] + [Reply()]
    answer = send().value
    assert (answer["cookies"], answer["headers"]["set-cookie"]) == (cookies, ", ".join(cookies))
    assert (send().data["cookies"], send().value["cookies"]) == (cookies, [])


def test_form_and_text_bodies(send, service):
    send(method="POST", form={"a": "x&y", "on": True})
    send(method="PUT", body="<é/>", headers={"content-type": "text/xml", "Content-Length": "1"})
    assert [(each.headers.get_all("Content-Type"), each.body) for each in service.requests] == [
        (["application/x-www-form-urlencoded"], b"a=x%26y&on=true"),
        (["text/xml"], "<é/>".encode()),
    ]


def test_the_idempotency_key_is_sent_unless_the_author_gives_one(send, service):
    send()
    send(headers={"idempotency-key": "order-7"})
    assert [each.headers.get_all("Idempotency-Key") for each in service.requests] == [["key-1"], ["order-7"]]


def test_data_cannot_add_a_header(send, service):
    assert verdict(send("a\r\nX-Admin: 1", headers={"X-Name": "{{ input }}"})) == "error request_invalid"
    assert service.requests == []


@pytest.mark.parametrize("url", ["", "orders", "file:///notes.txt", "http://", "http://127.0.0.1:99999", "http://[::"])
def test_what_is_no_web_address_is_refused(send, url):
    assert verdict(send(url, url="{{ input }}")) == "error request_invalid"


@pytest.mark.parametrize(
    ("content_type", "body", "expected"),
    [
        ("application/problem+json; charset=utf-8", b'\xef\xbb\xbf{"a": 1}', {"a": 1}),
        ("application/json", b"<html>", "<html>"),
        ("text/plain", b"007", "007"),
        ("text/plain; charset=latin-1", b"caf\xe9", "café"),
        ("text/plain; charset=nonsense", b"a\xff", "a\ufffd"),
    ],
)
def test_the_body_is_read_by_its_type(send, service, content_type, body, expected):
    service.replies = [Reply(200, body, {"Content-Type": content_type})]
    assert send().value["body"] == expected


@pytest.mark.parametrize(
    ("content_type", "text", "encoding"),
    [
        ("text/html", '<meta charset="windows-1251"><p>Цена</p>', "cp1251"),
        ("text/html", '<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS">①円', "cp932"),
        ("text/html; charset=utf-8", '<meta charset="windows-1251">Цена', "utf-8"),
        ("text/html", "<p>Цена</p>", "utf-8"),
        ("", '<meta charset="koi8-r">Цена', "koi8-r"),
        ("application/rss+xml", '<?xml version="1.0" encoding="ISO-8859-2"?><a>Łódź</a>', "iso8859-2"),
        ("text/plain; charset=ISO-8859-1", "“5 €”", "cp1252"),
        ("text/csv; charset=gb2312", "镕", "gbk"),
        ("text/csv", "a;é", "utf-16"),
        ("text/plain; charset=ISO-8859-1", "é", "utf-8-sig"),
        ("text/plain", "<meta charset='koi8-r'> Цена", "utf-8"),
    ],
)
def test_text_is_decoded_as_browsers_do(send, service, content_type, text, encoding):
    service.replies = [Reply(200, text.encode(encoding), {"Content-Type": content_type})]
    assert send().value["body"] == text


def test_a_page_quoted_in_json_does_not_set_the_encoding(send, service):
    page = "<meta charset='koi8-r'>Цена"
    service.replies = [Reply(200, f'["{page}"]'.encode())]
    assert send().value["body"] == [page]


def test_a_compressed_answer_is_decoded_or_fails(send, service):
    packed = brotli.compress(b"some text " * 50)
    service.replies = [
        Reply(200, gzip.compress(packed), {"Content-Encoding": ["br", "gzip"]}),
        Reply(200, packed[:-1], {"Content-Encoding": "br"}),
        Reply(200, packed, {"Content-Encoding": "compress"}),
        Reply(404, packed[:-1], {"Content-Encoding": "br"}),
    ]
    assert send().value["body"] == "some text " * 50
    assert [verdict(send()) for _ in range(3)] == ["error outcome_unknown"] * 2 + ["fault http_status"]
    assert verdict(send(method="HEAD", accept=[404])) == "done"


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        (400, "fault http_status"),
        (404, "fault http_status"),
        (408, "error service_unavailable"),
        (429, "error service_unavailable"),
        (500, "error service_error"),
        (503, "error service_error"),
    ],
)
def test_a_status_is_a_fault_or_an_error_unless_accepted(send, service, status, expected):
    service.replies = [Reply(status, b'{"why": "no"}')]
    failure = send()
    assert (verdict(failure), failure.data["status"], failure.data["body"]) == (expected, status, {"why": "no"})
    assert send(accept=[status]).value["status"] == status


def test_retry_after_is_seconds_or_a_date(send, service):
    later = format_datetime(datetime.now(UTC) + timedelta(days=3, hours=12), usegmt=True)
    service.replies = [Reply(429, b"", {"Retry-After": text}) for text in ("120", later, "soon", "9" * 30)]
    seconds, date, nonsense, endless = (send().retry_after for _ in range(4))
    assert (seconds, date.days, nonsense, endless.days) == (timedelta(minutes=2), 3, None, 36_500)


def test_with_no_connection_the_work_was_not_done(send):
    with closed_port() as port:
        failure = send(url=f"http://127.0.0.1:{port}/?token=x", method="POST")
    assert str(failure.reason) == f"127.0.0.1:{port} did not take the work: The connection was refused."
    with silent_port() as port:
        assert verdict(send(url=f"https://127.0.0.1:{port}", timeout="200ms")) == "error service_unavailable"


def test_an_untrusted_certificate_is_refused(send, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", "-keyout", key]
    subprocess.run([require_program("openssl", "openssl"), *request, "-out", certificate], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with web_service(tls) as service:
        failure = send(url=service.url)
    assert (verdict(failure), service.requests) == ("error service_unavailable", [])
    assert "certificate is not trusted" in str(failure.reason)


@pytest.mark.parametrize(
    "reply", [hang_up, Reply(200, b"{", {"Content-Length": "9"}), Reply(200, b"plain", {"Content-Encoding": "gzip"})]
)
def test_a_broken_answer_leaves_the_outcome_unknown(send, service, reply):
    service.replies = [reply]
    assert verdict(send(method="POST")) == "error outcome_unknown"


def test_the_deadline_holds_while_an_answer_trickles(send, service):
    def trickle(handler):
        Reply(200, b"", {"Content-Length": "1000000"})(handler)
        while not threading.Event().wait(0.02):
            handler.wfile.write(b" ")

    send()  # loads the libraries
    service.replies = [trickle]
    assert verdict(send(timeout="1s")) == "error service_timeout"


def test_a_cancel_ends_the_request(send, service):
    service.replies, cancelled = [service.hold], threading.Event()
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(send, around={"cancelled": cancelled}, timeout="1h")
        assert service.holding.wait(PATIENCE)
        cancelled.set()
        assert verdict(outcome.result(PATIENCE)) == "error outcome_unknown"
    assert service.abandoned.wait(PATIENCE)
    assert (verdict(send(around={"cancelled": cancelled})), len(service.requests)) == ("error service_unavailable", 1)


def test_too_large_an_answer_is_refused_without_filling_memory(send, service):
    send()
    packed = gzip.compress(bytes(2**20)) * 1000
    declared = {"Content-Type": "text/csv", "Content-Length": str(MAX_BYTES + 1)}
    service.replies = [Reply(200, packed, {"Content-Encoding": "gzip"}), Reply(200, b"", declared)]
    tracemalloc.start()
    try:
        assert [verdict(send()), verdict(send())] == ["error response_too_large"] * 2
        assert tracemalloc.get_traced_memory()[1] < MAX_BYTES / 4
    finally:
        tracemalloc.stop()
    assert verdict(send(method="HEAD")) == "done"


def test_a_redirect_within_the_origin_keeps_the_request(send, service):
    service.replies = [redirect(307, "/moved"), redirect(303, "/made"), Reply()]
    assert verdict(send(method="POST", body="x", headers={"X-Key": "k"})) == "done"
    assert [(each.method, each.path, each.body, each.headers["X-Key"]) for each in service.requests] == [
        ("POST", "/", b"x", "k"),
        ("POST", "/moved", b"x", "k"),
        ("GET", "/made", b"", "k"),
    ]


@pytest.mark.parametrize(
    ("method", "status", "location"),
    [
        ("POST", 301, "/a/1/"),
        ("POST", 302, "/a/1/"),
        ("PUT", 302, "/login"),
        ("PATCH", 302, "/a"),
        ("DELETE", 302, "/a"),
    ],
)
def test_a_redirect_that_may_lose_or_repeat_work_is_a_fault(send, service, method, status, location):
    service.replies = [redirect(status, location), Reply()]
    failure = send(method=method, url=service.url + "/a/1", body="x")
    assert (verdict(failure), len(service.requests)) == ("fault http_status", 1)
    assert (failure.data["headers"]["location"], method in str(failure.reason)) == (location, True)


@pytest.mark.parametrize(
    ("method", "status", "location"),
    [("POST", 308, "/b"), ("PUT", 301, "/b"), ("PATCH", 302, "/a/"), ("DELETE", 307, "/b"), ("GET", 302, "/b")],
)
def test_a_request_that_was_moved_is_sent_again_whole(send, service, method, status, location):
    service.replies = [redirect(status, location), Reply()]
    assert verdict(send(method=method, url=service.url + "/a", body="x")) == "done"
    assert [(each.method, each.path, each.body) for each in service.requests[1:]] == [(method, location, b"x")]


def test_another_origin_gets_no_credential(send, service, other):
    service.replies = [Reply(302, b"", {"Location": other.url + "/file", "Set-Cookie": "session=1"})]
    headers = {"X-Key": "{{ secrets.KEY }}", "X-Token": "typed", "Cookie": "a=b", "User-Agent": "{{ secrets.KEY }}"}
    url = service.url.replace("//", "//ann:word@")
    outcome = send(None, SECRETS, url=url, query={"k": "{{ secrets.KEY }}"}, headers={**headers, "Accept": "text/csv"})
    (arrived,) = other.requests
    assert (verdict(outcome), arrived.path) == ("done", "/file")
    assert service.requests[0].headers["Authorization"] == "Basic YW5uOndvcmQ="
    assert {name.lower(): value for name, value in arrived.headers.items()} == {
        "host": other.url.removeprefix("http://"),
        "user-agent": "Loomwire",
        "accept": "text/csv",
        "accept-encoding": "gzip, deflate",
    }


def test_a_body_or_a_secret_is_not_taken_to_another_origin(send, service, other):
    service.replies = [lambda handler: redirect(307, other.url + handler.path)(handler)]
    with_body = send(method="POST", json={"password": "typed"})
    with_secret = send(None, SECRETS, query={"k": "{{ secrets.KEY }}"})
    assert (verdict(with_body), verdict(with_secret), other.requests) == ("fault http_status", "fault http_status", [])
    assert shown(with_secret).data["headers"]["location"] == other.url + "/?k=********"


@pytest.mark.parametrize("location", ["/again", "file:///notes.txt"])
def test_a_redirect_that_leads_nowhere_is_a_fault(send, service, location):
    service.replies = [redirect(302, location)]
    assert verdict(send()) == "fault http_status"
    assert send(accept=[302]).value["headers"]["location"] == location


def test_a_post_that_was_answered_with_see_other_is_never_called_undone(send, service):
    with closed_port() as port:
        service.replies = [redirect(303, f"http://127.0.0.1:{port}/"), redirect(303, "/made"), Reply(429)]
        assert [verdict(send(method="POST")) for _ in range(2)] == ["error outcome_unknown", "error service_error"]


def test_a_secret_is_in_no_answer_reason_or_log(send, service, caplog):
    def echo(handler):
        seen = service.requests[-1]
        Reply(400, seen.body + seen.path.encode(), {"X-Echo": seen.headers["X-Key"]})(handler)

    caplog.set_level(logging.DEBUG)
    service.replies, key = [echo], "{{ secrets.KEY }}"
    failure = shown(send(None, SECRETS, method="POST", url=f"{service.url}/{key}", headers={"X-Key": key}, json=[key]))
    assert (failure.data["body"], failure.data["headers"]["x-echo"]) == ('["********"]/********', "********")
    assert "example" not in str(shown(send(None, SECRETS, url=key)).to_json()) + caplog.text


def test_a_password_in_the_url_is_blanked_as_it_was_sent(send, service):
    service.replies = [lambda handler: Reply(200, handler.headers["Authorization"].encode())(handler)]
    url = service.url.replace("//", "//ann:{{ secrets.KEY }}@")
    assert shown(send(None, SECRETS, url=url)).value["body"] == "Basic ********"
