import gzip
import random
import zlib
from email.parser import BytesParser
from email.policy import HTTP
from functools import partial

import brotli
import pytest

from loomwire_engine.values.file_value import MAX_FILE_BYTES, MAX_FILE_MEGABYTES, Interruption
from loomwire_engine.values.zstd import zstd
from loomwire_i18n import Refusal
from tests.engine.kinds.acting import act, effect_of, verdict
from tests.engine.kinds.filing import BYTES, cut_off, file_of, small_limits
from tests.servers.web import Reply, hang_up, redirect, web_service

PDF = file_of(BYTES, "a.pdf")
SHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@pytest.fixture
def service():
    with web_service() as running:
        yield running


@pytest.fixture
def send(service, tmp_path):
    return partial(act, "http", tmp_path, url=service.url)


@pytest.fixture
def fetch(send, service):
    def fetching(content_type, body, status=200, headers=None, **config):
        service.replies = [Reply(status, body, {"Content-Type": content_type or [], **(headers or {})})]
        return send(**config).value["body"]

    return fetching


def parts_of(request):
    head = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
    return [
        (part.get_param("name", header="content-disposition"), part.get_filename(), part.get_payload(decode=True))
        for part in BytesParser(policy=HTTP).parsebytes(head + request.body).iter_parts()
    ]


@pytest.mark.parametrize(
    ("content_type", "kept"),
    [
        ("application/pdf", "application/pdf"),
        ("Application/PDF;charset=ISO-8859-1", "application/pdf"),
        ("image/png; name=a.png", "image/png"),
        (["image/png", "image/png"], "image/png"),
        (SHEET, SHEET),
        ("application/vnd.sun.xml.writer", "application/vnd.sun.xml.writer"),
        ("application/json+gzip", "application/json+gzip"),
        ("application/octet-stream", "application/octet-stream"),
        ('application/vnd.ms-excel; charset="Windows-1252"', "application/vnd.ms-excel; charset=windows-1252"),
        ("application/octet-stream; charset=binary", "application/octet-stream"),
        ("multipart/mixed; boundary=Ab", 'multipart/mixed; boundary="Ab"'),
    ],
)
def test_a_body_of_a_type_that_is_not_textual_is_a_file_whatever_it_holds(fetch, content_type, kept):
    for body in (BYTES, b'{"a": 1}', b""):
        got = fetch(content_type, body)
        assert (got, got.read()) == (file_of(body, "file", kept), body)


@pytest.mark.parametrize(
    "subtype",
    ["xml", "soap+xml", "x-ndjson", "jsonl", "x-amz-json-1.1", "x-yaml", "csv", "javascript", "x-www-form-urlencoded"],
)
def test_a_textual_type_gives_text(fetch, subtype):
    assert fetch(f"application/{subtype}", "é".encode()) == "é"


@pytest.mark.parametrize("content_type", [None, "", "unknown"])
def test_with_no_type_only_what_decodes_is_text(fetch, service, content_type):
    assert (fetch(content_type, b"[1]"), fetch(content_type, "é".encode("utf-16"))) == ([1], "é")
    for body in (BYTES, b"<\xff", b"\xff\xfe\x00", b"caf\xc3"):
        assert fetch(content_type, body, url=service.url + "/a.pdf") == file_of(body, "a.pdf", "application/pdf")


def test_an_answer_that_can_have_no_body_gives_no_file(fetch):
    assert fetch("image/png", BYTES, method="HEAD") == ""
    assert (fetch("image/png", b"", 204), fetch("image/png", b"", 304, accept=[304])) == ("", "")


def test_as_file_keeps_any_result_but_leaves_a_failure_readable(fetch, send):
    assert fetch("text/csv; charset=latin-1", b"\xe9", as_file=True) == file_of(
        b"\xe9", "", "text/csv; charset=latin-1"
    )
    assert fetch("image/png", b"", 204, as_file=True).size == 0
    assert fetch("application/json", b"[ 1 ]", 404, accept=[404], as_file=True).read() == b"[ 1 ]"
    assert send(as_file=True).data["body"] == [1]


def test_a_binary_failure_is_kept_whole(send, service):
    service.replies = [Reply(404, BYTES, {"Content-Type": "image/png"})]
    assert send().data["body"].read() == BYTES


@pytest.mark.parametrize(
    ("coding", "compress"),
    [
        ("gzip", gzip.compress),
        ("deflate", zlib.compress),
        ("br", partial(brotli.compress, quality=1)),
        ("zstd, gzip", lambda content: gzip.compress(zstd.compress(content))),
    ],
)
def test_a_compressed_file_comes_whole_or_not_at_all(fetch, send, service, coding, compress):
    packed = compress(BYTES)
    assert fetch("image/png", packed, headers={"Content-Encoding": coding}).read() == BYTES
    assert fetch("application/gzip", packed).read() == packed
    service.replies = [Reply(200, packed[:-1], {"Content-Type": "image/png", "Content-Encoding": coding})]
    assert verdict(send()) == "error outcome_unknown"


def test_a_download_that_breaks_off_is_no_file(send, service):
    service.replies = [Reply(200, BYTES, {"Content-Type": "image/png", "Content-Length": str(len(BYTES) + 1)})]
    assert verdict(send()) == "error outcome_unknown"


@pytest.mark.parametrize(
    ("disposition", "name"),
    [
        ('attachment; filename="a; b.pdf"', "a; b.pdf"),
        ("inline; FILENAME=a.pdf", "a.pdf"),
        ("attachment; filename=e.pdf; filename*=UTF-8''%E2%82%AC.pdf", "€.pdf"),
        ("attachment; filename*=iso-8859-1'fr'%E9.pdf; filename=e.pdf", "é.pdf"),
        ('attachment; filename="€.pdf"'.encode().decode("latin-1"), "€.pdf"),
        ('attachment; filename="../../up/a.pdf"', "a.pdf"),
        ('attachment; filename="C:\\up\\a.pdf"', "a.pdf"),
        ("attachment; filename*=UTF-8''..%2Fa%00.pdf", "a_.pdf"),
        ('attachment; filename=".."', "file"),
        ('attachment; filename=""', "é 1.pdf"),
        ("attachment", "é 1.pdf"),
        ([], "é 1.pdf"),
    ],
)
def test_the_name_is_the_servers_or_that_of_the_last_address(send, service, disposition, name):
    headers = {"Content-Type": "application/pdf", "Content-Disposition": disposition}
    service.replies = [redirect(302, "/x/..%2F%C3%A9%201.pdf?key=a/b"), Reply(200, b"%PDF", headers)]
    assert send(url=service.url + "/first.pdf").value["body"].name == name


def test_no_header_keeps_a_file_from_arriving(fetch):
    pieces, chance = (
        ["filename", "; filename*", "; charset*", "*", "0", "=", ";", '"', "'", "%00", "%", "/"],
        random.Random(1),
    )
    for _ in range(60):
        text = "".join(chance.choices(pieces, k=12))
        got = fetch(f"text/csv;{text}", b"a", headers={"Content-Disposition": text}, as_file=True)
        assert (got.read(), "/" in got.name) == (b"a", False)


def test_a_file_has_a_larger_limit_than_text(fetch, send, service, monkeypatch):
    service.replies = [Reply(200, b"", {"Content-Type": "image/png", "Content-Length": str(MAX_FILE_BYTES + 1)})]
    assert f"over {MAX_FILE_MEGABYTES} MB" in str(send().reason)
    small_limits(monkeypatch, text=1, file=3)
    assert (fetch("image/png", BYTES).size, fetch(None, BYTES).size) == (len(BYTES), len(BYTES))
    packed = {"Content-Encoding": "gzip"}
    service.replies = [Reply(200, gzip.compress(BYTES * 2), packed), Reply(200, gzip.compress(b"a" * 2**21), packed)]
    assert [str(send().reason).rpartition(" is ")[2] for _ in range(2)] == ["over 3 MB.", "over 1 MB."]


def test_a_file_is_sent_as_the_body_with_its_type(send, service):
    send(PDF, method="PUT", body="{{ input }}")
    send(PDF, method="PUT", body="{{ input }}", headers={"content-type": "x/y"})
    send(file_of(b"", "a.png"), method="PUT", body="{{ input }}")
    assert [(each.headers.get_all("Content-Type"), each.body) for each in service.requests] == [
        (["application/pdf"], BYTES),
        (["x/y"], BYTES),
        (["image/png"], b""),
    ]


def test_a_form_with_files_is_multipart_in_the_authors_order(send, service):
    form = {"n": 7, "scan": [PDF, file_of(b"", 'é"; x=".txt')], "meta": {"logo": PDF, "no": None}, "a\r\nb": "é\r\n"}
    send(form, method="POST", form="{{ input }}")
    assert parts_of(service.requests[0]) == [
        ("n", None, b"7"),
        ("scan", "a.pdf", BYTES),
        ("scan", "é%22; x=%22.txt", b""),
        ("meta[logo]", "a.pdf", BYTES),
        ("a%0D%0Ab", None, "é\r\n".encode()),
    ]
    assert b"Content-Type: application/pdf\r\n" in service.requests[0].body


@pytest.mark.parametrize("given", ["multipart/form-data", "multipart/form-data; boundary=own"])
def test_a_form_that_the_author_calls_multipart_is_so(send, service, given):
    send(method="POST", form={"a": "b"}, headers={"Content-Type": given})
    assert parts_of(service.requests[0]) == [("a", None, b"b")]


@pytest.mark.parametrize("config", [{"body": "{{ input }}"}, {"form": {"scan": "{{ input }}"}}], ids=["body", "form"])
class TestUploads:
    def test_a_redirect_and_a_second_attempt_send_the_same_bytes(self, send, service, config):
        service.replies = [redirect(307, "/moved"), Reply(503), redirect(303, "/made"), Reply()]
        assert [verdict(send(PDF, method="POST", **config)) for _ in range(2)] == ["error service_error", "done"]
        first, moved, again, made = (each.body for each in service.requests)
        assert (BYTES in first, moved == first, again == first, made) == (True, True, True, b"")

    def test_an_answer_that_comes_before_the_file_is_read_counts(self, send, service, config):
        def answer(handler):
            (redirect(307, "/moved") if handler.path == "/" else Reply(413))(handler)
            handler.rfile.read(int(handler.headers["Content-Length"]))

        service.answer = answer
        failure = send(file_of(BYTES * 8, "a"), method="POST", **config)
        assert (verdict(failure), failure.data["status"]) == ("fault http_status", 413)

    def test_a_server_that_hangs_up_on_the_file_leaves_the_outcome_unknown(self, send, service, config):
        service.answer = hang_up
        assert verdict(send(file_of(BYTES * 8, "a"), method="POST", **config)) == "error outcome_unknown"

    def test_another_origin_gets_no_file(self, send, service, config):
        with web_service() as other:
            service.replies = [redirect(307, other.url)]
            assert (verdict(send(PDF, method="POST", **config)), other.requests) == ("fault http_status", [])

    def test_a_files_type_cannot_add_a_header(self, send, service, config):
        odd = file_of(b"a", "a", "a/b\r\nX-Admin: 1")
        assert (verdict(send(odd, method="POST", **config)), service.requests) == ("error request_invalid", [])

    def test_trouble_with_the_store_is_no_error_of_the_step(self, send, config):
        with pytest.raises(Interruption):
            send(cut_off(Interruption), method="POST", **config)


@pytest.mark.parametrize(
    "config",
    [
        {"json": "{{ input }}"},
        {"json": {"a": ["{{ input }}"]}},
        {"query": {"a": "{{ input }}"}},
        {"query": {"a": {"b": ["{{ input }}"]}}},
        {"headers": {"A": "{{ input }}"}},
        {"body": "a {{ input }}"},
        {"body": "{{ [input] }}"},
        {"url": "https://shop.example/{{ input }}"},
    ],
)
def test_a_file_where_only_text_can_go_is_refused_before_the_effect(config):
    with pytest.raises(Refusal) as refused:
        effect_of("http", PDF, **{"url": "https://shop.example"} | config)
    assert refused.value.reason.code == "type_mismatch"
