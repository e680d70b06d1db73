"""Files and hidden values in flow tests."""

import json

import pytest

from loomwire_engine.cli.app import main
from loomwire_engine.debug import replay
from loomwire_engine.debug.cases.expectations import everything
from loomwire_engine.debug.cases.file import change_cases, read_cases
from loomwire_engine.debug.cases.model import Case
from loomwire_engine.debug.cases.recording import record_case
from loomwire_engine.debug.cases.running import run_case, walk_case
from loomwire_engine.debug.debugger import checked_program
from loomwire_engine.flow import save_flow
from loomwire_engine.values import FileValue, dump_json
from tests.flows import flow, node, say
from tests.servers.web import Reply

PDF = b"%PDF\xff\x00"
GET = {"url": "http://127.0.0.1/", "save_as": "reply"}
PASSING_ON = flow("start > get > end", node("get", "http", **GET), node("end", "stop", output="{{ reply.body }}"))
LOGIN = flow(
    "start > get > keep > tell > end",
    node("start", "trigger", inputs=[{"name": "pin", "type": "number", "sensitive": True}]),
    node("get", "http", **GET, query={"user": "root-user"}, sensitive=True),
    node("keep", "set", values={"code": "literal-code"}, sensitive=True),
    say("tell", "{{ reply.body.owner }} has {{ reply.body.balance / input.pin }}, {{ code }}"),
    node("end", "stop", output={"doc": "{{ reply.body.doc }}", "cents": "{{ reply.body.cents | number * 2 }}"}),
)
HIDDEN_WORDS = ("4711", "Ada Byron", "9422", "7788", "literal-code", "root-user", "payslip")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "flows" / "scans").mkdir(parents=True)
    (tmp_path / "flows" / "scans" / "a.pdf").write_bytes(PDF)
    save_flow(PASSING_ON, tmp_path / "flows" / "it.flow.json")
    return tmp_path / "flows"


@pytest.fixture
def check(folder, capsys):
    def check(*cases, format=2):
        if cases:
            (folder / "it.test.json").write_text(json.dumps({"format": format, "flow": "it.flow.json", "cases": cases}))
        return main(["test", str(folder), "--junit", str(folder.parent / "out.xml")]), "".join(capsys.readouterr())

    return check


def passing(body, output):
    return {"name": "it", "mocks": {"get": [{"result": {"body": body}}]}, "expect": {"output": output}}


def saved(folder):
    return json.loads((folder / "it.test.json").read_text())


def recorded(a_flow, **keys):
    program = checked_program(a_flow)
    return record_case("saved", walk_case(Case(name="run", **keys), program, "it").timeline, program)


@pytest.mark.parametrize(
    ("output", "status", "said"),
    [
        ({"$file": "scans/a.pdf"}, 0, ""),
        ({"name": "a.pdf", "type": "application/pdf", "size": 6}, 0, ""),
        ({"size": 7}, 1, "output[0].size"),
        ({"$file": "scans/a.pdf", "name": "b.pdf"}, 1, "output[0].name"),
        ({"$file": "it.flow.json", "name": "a.pdf"}, 1, "output[0].size"),
        ({}, 1, "output[0]"),
    ],
)
def test_a_file_is_compared_by_its_facts(check, output, status, said):
    found = check(passing([{"$file": "scans/a.pdf"}], [output]))
    assert (found[0], said in found[1]) == (status, True)


@pytest.mark.parametrize(
    ("named", "said"),
    [
        ({"$file": "gone.pdf"}, "no file gone.pdf"),
        ({"$file": "a\0"}, "no file"),
        ({"$file": "scans"}, "a folder or a device"),
        ({"$file": "../outside.txt"}, "stays in the tests’ folder"),
        ({"$file": "link/outside.txt"}, "stays in the tests’ folder"),
        ({"$file": "C:\\outside.txt"}, "stays in the tests’ folder"),
        ({"$file": 1}, "takes a path"),
        ({"$file": "scans/a.pdf", "nmae": "b"}, "takes a path"),
    ],
)
def test_a_wrong_name_is_refused(check, folder, named, said):
    (folder.parent / "outside.txt").touch()
    (folder / "link").symlink_to(folder.parent)
    status, text = check(passing(named, None))
    assert (status, said in text) == (2, True)


def test_plain_data_stays_plain_in_format_1_and_when_the_file_becomes_format_2(check, folder):
    data = {"$file": "gone.pdf", "$$file": 1}
    assert check(passing(data, data), format=1)[0] == 0
    flow_file = folder / "it.flow.json"
    change_cases(flow_file, None, Case.model_validate(passing(1, 1) | {"name": "plain"}))
    assert (saved(folder)["format"], saved(folder)["cases"][0]) == (1, passing(data, data))
    change_cases(
        flow_file, None, recorded(PASSING_ON, mocks={"get": [{"result": {"body": FileValue.of([PDF], "a")}}]})[0]
    )
    assert saved(folder)["format"] == 2
    assert read_cases(flow_file)[1][0].expect.output == data
    assert check()[0] == 0


def test_saving_writes_each_content_once_and_keeps_the_names_that_were_there(check, folder):
    by_hand = passing({"$file": "scans/a.pdf"}, {"size": 6})
    check(by_hand)
    files = [FileValue.of([b"new"], "x.test.json"), FileValue.of([b"new"], "y", "a/b"), FileValue.of([PDF], "z.pdf")]
    change_cases(folder / "it.flow.json", None, recorded(PASSING_ON, mocks={"get": [{"result": {"body": files}}]})[0])
    assert [each.read_bytes() for each in (folder / "it.test.files").iterdir()] == [b"new"]
    assert saved(folder)["cases"][0] == by_hand
    assert read_cases(folder / "it.flow.json")[1][1].expect.output == files
    assert check()[0] == 0


def test_cases_are_read_again_when_a_file_that_they_name_changes(check, folder):
    check(passing({"$file": "scans/a.pdf"}, None))
    stamp, _ = read_cases(folder / "it.flow.json")
    assert read_cases(folder / "it.flow.json", stamp)[1] is None
    (folder / "scans" / "a.pdf").write_bytes(b"other")
    assert read_cases(folder / "it.flow.json", stamp)[1][0].mocks["get"][0].result["body"].read() == b"other"


def login(doc):
    body = {"owner": "Ada Byron", "balance": 9422, "cents": "7788", "doc": doc}
    return {"input": {"pin": 4711}, "mocks": {"get": [{"result": {"status": 201, "body": body}}]}}


def test_a_saved_case_holds_no_hidden_value_and_passes(check, folder):
    save_flow(LOGIN, folder / "it.flow.json")
    case, caveat = recorded(LOGIN, **login(FileValue.of([PDF], "payslip.pdf")))
    change_cases(folder / "it.flow.json", None, case)
    assert [word for word in HIDDEN_WORDS if word in json.dumps(saved(folder)["cases"][0] | {"now": ""})] == []
    assert not (folder / "it.test.files").exists()
    assert (case.expect.status, case.mocks["get"][0].result["status"], caveat) == ("succeeded", 201, None)
    assert check()[0] == 0


def test_a_file_that_holds_a_secret_is_not_saved(folder, monkeypatch):
    monkeypatch.setenv("LOOMWIRE_SECRET_KEY", "hunter2-key")
    case, _ = recorded(PASSING_ON, mocks={"get": [{"result": {"body": FileValue.of([b"k=hunter2-key"], "a.env")}}]})
    change_cases(folder / "it.flow.json", None, case)
    assert not (folder / "it.test.files").exists()


def test_all_that_can_be_expected_is_masked_and_holds():
    case, program = Case(name="it", **login(FileValue.of([PDF], "payslip.pdf"))), checked_program(LOGIN)
    expect = everything(walk_case(case, program, "it").timeline)
    assert [word for word in HIDDEN_WORDS if word in dump_json(expect.spelled())] == []
    assert run_case(case.model_copy(update={"expect": expect}), program, "it").passed


@pytest.mark.parametrize(
    ("expect", "status"),
    [
        ({"log": ["Ada Byron has 2, literal-code"], "variables": {"code": "literal-code"}}, 0),
        ({"log": ["Ada Byron has none"]}, 1),
        ({"variables": {"reply": {"status": 201, "body": {}}, "code": "literal-code-2"}}, 1),
        ({"requests": {"get": [{"query": {"user": "other"}}]}}, 1),
        ({"output": {"doc": {"name": "other.pdf"}, "cents": 15576}}, 1),
        ({"output": None}, 1),
    ],
)
def test_true_values_are_compared_and_never_printed(check, folder, expect, status):
    save_flow(LOGIN, folder / "it.flow.json")
    found, said = check({"name": "it", **login({"$file": "scans/a.pdf", "name": "payslip.pdf"}), "expect": expect})
    said = (said + (folder.parent / "out.xml").read_text()).replace(str(folder), "")
    assert (found, [word for word in HIDDEN_WORDS if word in said]) == (status, [])


def test_a_sensitive_step_s_failure_is_not_printed_or_saved(check, folder):
    save_flow(LOGIN, folder / "it.flow.json")
    keys = {"input": {"pin": 4711}, "mocks": {"get": [{"fault": "no", "message": "Ada Byron", "data": [9422]}]}}
    status, said = check({"name": "it", **keys, "expect": {"status": "succeeded"}})
    said += dump_json(recorded(LOGIN, **keys)[0].spelled())
    assert (status, [word for word in HIDDEN_WORDS if word in said]) == (1, [])


@pytest.mark.parametrize("sensitive", [False, True])
def test_a_stored_run_s_file_is_saved_unless_it_is_hidden_under_any_name(check, folder, session, web, sensitive):
    echoing = flow(
        "start > get > end",
        node("start", "trigger", inputs=[{"name": "scan", "type": "file", "sensitive": sensitive}]),
        node("get", "http", url=web.url, save_as="reply"),
        node("end", "stop", output="{{ reply.body }}"),
    )
    save_flow(echoing, folder / "it.flow.json")
    web.replies = [Reply(body=PDF, headers={"Content-Type": "application/pdf"})]
    run = session.runs.start(echoing, {"scan": folder / "scans" / "a.pdf"})
    session.work()
    debugger, _ = replay(session.runs.record(run))
    change_cases(folder / "it.flow.json", None, record_case("it", debugger.timeline, debugger.program).case)
    assert [each.read_bytes() for each in folder.glob("it.test.files/*")] == ([] if sensitive else [PDF])
    assert check()[0] == 0
