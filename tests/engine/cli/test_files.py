"""Files as a run's input, and `runs save`."""

import json
from hashlib import sha256

import pytest

from loomwire_engine.runtime import Session
from tests.flows import node

PDF = b"%PDF\xff\x00" * 400
FACTS = {"name": "scan.pdf", "type": "application/pdf", "size": 2400, "sha256": sha256(PDF).hexdigest()}


def taking(**settings):
    return node("start", "trigger", inputs=[{"name": "scan", "type": "file", **settings}])


@pytest.fixture(autouse=True)
def scan(loomwire, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "scan.pdf").write_bytes(PDF)
    loomwire.save("start > keep", taking(), node("keep", "set", values={"docs": ["{{ input.scan }}"]}))
    return tmp_path / "in" / "scan.pdf"


def test_a_file_goes_in_by_its_path_and_comes_out_whole(loomwire, scan, tmp_path):
    shown = loomwire.text("run main.flow.json --set scan=in/scan.pdf")
    assert "docs = [<scan.pdf · application/pdf · 2.3 kB>]" in shown
    assert "--reveal" not in shown
    scan.unlink()
    assert loomwire("runs show 1")["input"] == {"scan": FACTS}
    assert loomwire("runs save 1 docs[0]") == {"path": "scan.pdf", **FACTS}
    assert loomwire("runs save 1 input.scan", exits=2)["error"]["code"] == "file_exists"
    (tmp_path / "old.pdf").write_text("old")
    loomwire("runs save 1 input.scan old.pdf")
    assert (tmp_path / "scan.pdf").read_bytes() == (tmp_path / "old.pdf").read_bytes() == PDF


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("docs", "is of the type “List”, not a file"),
        ("docs[3]", "docs[3]"),
        ("docs[", ""),
        ("docs[0] no/x.pdf", "not be written"),
    ],
)
def test_what_cannot_be_saved_is_refused(loomwire, arguments, said):
    loomwire("run main.flow.json --set scan=in/scan.pdf")
    assert said in loomwire.text(f"runs save 1 {arguments}", exits=2)


@pytest.mark.parametrize(("path", "code"), [("gone.pdf", "file_not_found"), ("in", "file_unreadable")])
def test_a_path_that_is_no_file_is_refused(loomwire, path, code):
    assert loomwire(f"run main.flow.json --set scan={path}", exits=2)["error"]["code"] == code


@pytest.mark.parametrize("value", ["in/scan.pdf", {"$file": "in/scan.pdf"}, FACTS])
def test_json_opens_no_file(loomwire, value):
    said = loomwire.text("run main.flow.json --input -", stdin=json.dumps({"scan": value}).encode(), exits=2)
    assert "--set scan=PATH" in said


def test_a_file_is_optional_by_a_null_default_and_has_no_other(loomwire):
    loomwire.save("", taking(default=None))
    assert loomwire("run main.flow.json")["input"] == {"scan": None}
    loomwire.save("", taking(default="in/scan.pdf"))
    assert "can only be null" in loomwire.text("run main.flow.json", exits=1)


@pytest.mark.parametrize("expression", ["input.scan", "docs[0]"])
def test_a_sensitive_file_is_saved_only_when_revealed(loomwire, tmp_path, expression):
    loomwire.save("start > keep", taking(sensitive=True), node("keep", "set", values={"docs": ["{{ input.scan }}"]}))
    shown = loomwire.text("run main.flow.json --set scan=in/scan.pdf")
    assert "scan.pdf" not in shown
    assert "runs show 1 --reveal" in shown
    assert "--reveal" not in loomwire.text("runs show 1 --reveal")
    assert loomwire(f"runs save 1 {expression}", exits=2)["error"]["code"] == "save_hidden"
    loomwire(f"runs save 1 {expression} --reveal")
    assert (tmp_path / "scan.pdf").read_bytes() == PDF


@pytest.mark.parametrize(("name", "read"), [("scan", "input.scan"), ("doc", "doc")])
def test_a_resubmit_takes_another_file(loomwire, tmp_path, name, read):
    keep = node("keep", "set", values={"doc": "{{ input.scan }}"})
    divide = node("divide", "set", values={"share": f"{{{{ 1 / {read}.size }}}}"})
    loomwire.save("start > keep > divide", taking(), keep, divide)
    (tmp_path / "empty.pdf").touch()
    loomwire("run main.flow.json --set scan=empty.pdf", exits=1)
    loomwire(f"failed resubmit 1 --set {name}=in/scan.pdf")
    loomwire("worker --once")
    assert loomwire("runs show 1")["status"] == "succeeded"
    assert loomwire(f"runs save 1 {read}")["sha256"] == FACTS["sha256"]


def test_python_gives_a_path_and_a_call_passes_the_file_on(loomwire, scan):
    loomwire.save("start > end", taking(), node("end", "stop", output="{{ input.scan }}"), name="inner")
    call = node("ask", "call", flow="inner", input={"scan": "{{ input.scan }}"}, save_as="back")
    loomwire.save("start > ask", taking(), call)
    with Session() as session:
        for name in ("inner", "main"):
            session.flows.publish(f"{name}.flow.json")
        run = session.flows.start("main", {"scan": scan})
        scan.unlink()
        session.work()
        assert session.runs.show(run).variables["back"].read() == PDF
