"""PDF, XML and JSON Lines."""

import io
from decimal import Decimal

import pytest
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DecodedStreamObject, DictionaryObject, NameObject, NullObject, NumberObject
from pypdf.generic import TextStringObject as Text

from loomwire_engine.kinds.file import pdf
from loomwire_i18n import Refusal
from tests.engine.kinds.acting import Given, act, effect_of, verdict
from tests.engine.kinds.file.workbook.books import book, convert, read, why
from tests.engine.kinds.filing import file_of

SCAN = b"q 100 0 0 100 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q"


def text(words):
    return b"BT /F1 12 Tf 10 50 Td (%s) Tj ET" % words


def named(**entries):
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


def widget(**entries):
    return named(Subtype=NameObject("/Widget"), **entries)


def form_of(*widgets):
    writer = PdfWriter(clone_from=io.BytesIO(pdf_of(text(b"Claim"), text(b"Terms"))))
    writer.pages[0][NameObject("/Annots")] = ArrayObject(widgets)
    writer.write(content := io.BytesIO())
    return content.getvalue()


def pdf_of(*pages, **locking):
    writer = PdfWriter()
    font = named(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for drawing in pages:
        page = writer.add_blank_page(100, 100)
        page[NameObject("/Resources")] = named(Font=named(F1=font))
        (stream := DecodedStreamObject()).set_data(drawing)
        page.replace_contents(stream.flate_encode())
    if locking:
        writer.encrypt(**locking)
    writer.write(content := io.BytesIO())
    return content.getvalue()


class TestPdf:
    def test_a_text_for_each_page(self, tmp_path):
        assert read(tmp_path, pdf_of(text(b"One"), SCAN, text(b"o\\256ce")), "a.PDF").value == ["One", "", "ofice"]

    def test_what_was_entered_in_a_form_follows_its_page(self, tmp_path):
        group = named(T=Text("pay"), V=NameObject("/card"))
        form = form_of(
            widget(T=Text("name"), V=Text("Zoë Müller"), Parent=named(T=Text("sender"))),
            widget(T=Text("address"), V=Text("Main St 1\rRome")),
            widget(T=Text("agreed"), V=NameObject("/Yes")),
            widget(Parent=group),
            widget(Parent=group),
            widget(T=Text("days"), V=ArrayObject([Text("Mon"), Text("Fri")])),
        )
        first = "Claim\nsender.name: Zoë Müller\naddress: Main St 1\nRome\nagreed: Yes\npay: card\ndays: Mon, Fri"
        assert read(tmp_path, form, "a.pdf").value == [first, "Terms"]

    def test_fields_that_show_no_value_or_are_damaged_are_left_out(self, tmp_path):
        form = form_of(
            widget(T=Text("empty")),
            widget(T=Text("unticked"), V=NameObject("/Off")),
            widget(T=Text("hidden"), V=Text("x"), F=NumberObject(2)),
            widget(T=Text("pin"), V=Text("1234"), Ff=NumberObject(2**13)),
            widget(T=Text("signature"), V=named(Type=NameObject("/Sig"))),
            widget(T=Text("damaged"), V=Text("x"), F=Text("?")),
            NullObject(),
            widget(T=Text("total"), V=Text("19.99")),
        )
        assert read(tmp_path, form, "a.pdf").value == ["Claim\ntotal: 19.99", "Terms"]

    def test_one_that_libreoffice_has_saved(self, tmp_path):
        book(A=[["Invoice INV-0042"], ["Müller, 19,99 €"]], B=[["Terms"]]).save(tmp_path / "a.xlsx")
        convert(tmp_path / "profile", [tmp_path / "a.xlsx"], "pdf", tmp_path)
        assert act("file", tmp_path, path="a.pdf").value == ["Invoice INV-0042\nMüller, 19,99 €", "Terms"]

    def test_a_scan(self, tmp_path):
        assert why(read(tmp_path, pdf_of(SCAN, SCAN), "a.pdf")) == "pdf_no_text"

    @pytest.mark.parametrize("algorithm", ["RC4-128", "AES-256"])
    def test_only_a_password_for_opening_locks_it(self, tmp_path, algorithm):
        locked = pdf_of(text(b"One"), user_password="open", algorithm=algorithm)
        assert why(read(tmp_path, locked, "a.pdf")) == "file_has_password"
        restricted = pdf_of(text(b"One"), user_password="", owner_password="edit", algorithm=algorithm)
        assert read(tmp_path, restricted, "a.pdf").value == ["One"]

    @pytest.mark.parametrize("content", [b"", b"<html>", pdf_of(text(b"One"))[:300]], ids=["empty", "html", "cut"])
    def test_damage(self, tmp_path, content):
        assert why(read(tmp_path, content, "a.pdf")) == "pdf_damaged"

    def test_what_is_unpacked_counts(self, tmp_path, monkeypatch):
        monkeypatch.setattr(pdf, "MAX_BYTES", 2**20)
        content = pdf_of(*[text(b"One") + b" " * 2**19] * 3)
        assert why(read(tmp_path, content, "a.pdf"), "error file_too_large") == "file_over_size_unpacked"

    def test_one_stream_that_is_a_bomb(self, tmp_path):
        assert verdict(read(tmp_path, pdf_of(b" " * 80_000_000), "a.pdf")) == "error file_too_large"


class TestXml:
    def test_as_the_filter_reads_it(self, tmp_path):
        xml = '<?xml version="1.0" encoding="ISO-8859-1"?><a><b id="7">é</b><b/></a>'
        expected = {"a": {"b": [{"@id": "7", "#text": "é"}, None]}}
        assert read(tmp_path, xml.encode("latin-1"), "a.xml").value == expected
        assert Given(input=xml).value("{{ input | fromxml }}") == expected

    def test_a_named_encoding(self, tmp_path):
        assert read(tmp_path, "<a>€</a>".encode("cp1252"), "a.xml", encoding="cp1252").value == {"a": "€"}

    def test_no_entity_is_expanded(self, tmp_path):
        assert why(read(tmp_path, b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "a.xml")) == "xml_entity"

    def test_it_is_written_from_text_only(self, tmp_path):
        act("file", tmp_path, op="write", path="a.xml", content="<a/>")
        assert (tmp_path / "a.xml").read_text() == "<a/>"
        with pytest.raises(Refusal):
            effect_of("file", op="write", path="a.xml", content={"a": None})


class TestJsonLines:
    def test_reading(self, tmp_path):
        content = '\ufeff{"n": 19.99}\r\n\r\n"a\u2028b"\n[1]'.encode()
        assert read(tmp_path, content, "a.jsonl").value == [{"n": Decimal("19.99")}, "a\u2028b", [1]]

    @pytest.mark.parametrize("line", [b'{"a": x}', b'{"a": 1', b'{"a": 1, "a": 2}', b"NaN"])
    def test_the_faulty_line_is_named(self, tmp_path, line):
        failure = read(tmp_path, b"1\n\n%s\n2\n" % line, "a.ndjson")
        assert (verdict(failure), failure.data["row"]) == ("fault file_unreadable", 3)
        assert "line 3" in str(failure.reason)

    def test_writing_and_appending(self, tmp_path):
        for op, content in [("write", [{"a": "x\ny"}, 2]), ("append", "3"), ("append", {"b": 4})]:
            act("file", tmp_path, op=op, path="a.jsonl", content=content)
        assert (tmp_path / "a.jsonl").read_text() == '{"a": "x\\ny"}\n2\n3\n{"b": 4}\n'


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (file_of("a;b\né;1".encode("cp1252"), "a.csv", "text/csv; charset=windows-1252"), [{"a": "é", "b": "1"}]),
        (file_of(b"<feed/>", "latest", "application/atom+xml"), {"feed": None}),
        (file_of(pdf_of(text(b"One")), "7", "application/pdf"), ["One"]),
        (file_of(b"words", "notes"), "words"),
    ],
)
def test_a_file_value_is_read_by_its_name_or_else_its_type(tmp_path, file, expected):
    assert act("file", tmp_path, file, path="{{ input }}").value == expected
