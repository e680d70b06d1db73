"""An approval's fields, table and files: in a store, in a replay and in a flow's tests."""

from datetime import timedelta
from decimal import Decimal

import pytest

from loomwire_engine.debug import replay
from loomwire_engine.debug.cases.model import Case
from loomwire_engine.debug.cases.recording import record_case
from loomwire_engine.debug.cases.running import run_case
from loomwire_engine.debug.debugger import checked_program
from loomwire_engine.kinds.base.asking import MOST_ROWS
from loomwire_engine.store.statuses import Right
from loomwire_engine.validation import Validator
from loomwire_engine.values import FileValue, dump_json
from tests.engine.runtime.working import started, woken, worked
from tests.flows import flow, node
from tests.stores import only_sqlite, readable, refused, sql

AMOUNT = {"name": "amount", "type": "number", "default": "{{ input.total * 2 }}"}
CENTRE = {"name": "centre", "choices": ["office", "sales"]}


def asking(*fields, inputs=(), **settings):
    ask = node("ask", "approval", title="Pay?", fields=list(fields), save_as="said", **settings)
    done = node("done", "stop", output="{{ said.fields | default(null) }}", join="any")
    return flow(
        "start > ask:approved > done, ask:rejected > done", node("start", "trigger", inputs=list(inputs)), ask, done
    )


@pytest.fixture
def approvals(person):
    return person("judge", Right.DECIDE).approvals


def test_corrections_replace_defaults_and_a_wrong_one_decides_nothing(session, approvals):
    run = started(session, asking(AMOUNT, CENTRE, {"name": "order", "default": "{{ input.total }}"}), total=450).run.id
    assert approvals.get(1).to_json()["fields"] == {"amount": 900, "centre": None, "order": "450"}
    for wrong in (
        {},
        {"centre": "home"},
        *({"centre": "sales"} | each for each in ({"amount": "7"}, {"amount": None}, {"amout": 7})),
    ):
        with refused("input_invalid"):
            approvals.approve(1, fields=wrong)
    approvals.approve(1, fields={"amount": 7.5, "centre": "sales"})
    assert worked(session, run).output == {"amount": Decimal("7.5"), "centre": "sales", "order": "450"}


@only_sqlite
def test_without_fields_the_result_has_none(session, approvals):
    run = started(session, asking()).run.id
    with refused("input_invalid"):
        approvals.approve(1, fields={"amount": 1})
    assert "fields" not in approvals.approve(1).to_json()
    assert list(worked(session, run).variables["said"]) == ["outcome", "expired", "by", "comment", "at"]


@only_sqlite
def test_a_rejection_or_an_expiry_needs_no_required_field(session, approvals):
    rejected, expired = (started(session, asking(AMOUNT, CENTRE), total=1).run.id for _ in range(2))
    approvals.reject(1)
    sql(session.store, "UPDATE approvals SET deadline = asked_at")
    assert woken(session, expired).output == worked(session, rejected).output == {"amount": 2, "centre": None}


@only_sqlite
def test_a_default_comes_out_as_it_was_shown(session, approvals):
    run = started(session, asking({"name": "at", "default": "{{ now }}"})).run.id
    shown = approvals.approve(1).values
    report = worked(session, run)
    assert report.output == shown
    assert shown["at"] != report.variables["said"]["at"]


def test_hidden_defaults_keep_their_value_and_what_replaces_them_is_hidden(session, approvals):
    fields = [
        {"name": "kept", "type": "number", "default": "{{ input.salary }}"},
        {"name": "changed", "default": "IBAN {{ input.iban }}"},
        {"name": "code", "sensitive": True},
        {"name": "api_key"},
    ]
    inputs = [{"name": "salary", "type": "number", "sensitive": True}, {"name": "iban", "sensitive": True}]
    run = started(session, asking(*fields, inputs=inputs), salary=87654321, iban="DE0212030000").run.id
    typed = {"changed": "IBAN DE0212030001", "code": "tangerine-7", "api_key": "sk-mandarin"}
    with refused("input_invalid"):
        approvals.approve(1, fields=typed | {"changed": "Konto ********"})
    decided = approvals.approve(1, fields=approvals.get(1).values | typed)
    assert set(decided.values.values()) == set(worked(session, run).output.values()) == {"********"}
    assert session.runs.reveal(run).output == {"kept": 87654321} | typed
    stored = readable(session.store)
    assert [each for each in (b"87654321", b"DE021203", b"tangerine", b"mandarin") if each in stored] == []
    debugger, _ = replay(session.runs.record(run))
    case = record_case("it", debugger.timeline, debugger.program).case
    assert [each for each in typed.values() if each in dump_json(case.spelled())] == []
    assert run_case(case, debugger.program, "flow").problem is None


@only_sqlite
@pytest.mark.parametrize(("given", "true"), [({"ill": True}, True), ({}, False)])
def test_a_sensitive_yes_or_no_is_masked_in_the_variable_and_the_ledger(session, approvals, given, true):
    ill = {"name": "ill", "type": "boolean", "default": False, "sensitive": True}
    ask = node("ask", "approval", title="Leave?", fields=[ill, {"name": "days", "default": "3"}], save_as="said")
    run = started(session, flow("start > ask", ask)).run.id
    approvals.approve(1, fields=given)
    report = worked(session, run)
    shown = [report.variables["said"], report.entries[-1].result]
    assert [each["fields"] for each in shown] == [{"ill": "********", "days": "3"}] * 2
    assert session.runs.reveal(run).variables["said"]["fields"]["ill"] is true
    assert replay(session.runs.record(run))[1] is None


def test_files_last_as_long_as_the_run_and_the_approval_outlives_them(session, approvals, tmp_path):
    scan, signed = FileValue.of([b"scan"], "scan.pdf"), tmp_path / "signed.pdf"
    signed.write_bytes(b"signed")
    rows = [{"n": n} for n in range(MOST_ROWS + 2)]
    rows[1] |= {"scan": FileValue.of([b"cell"], "cell.pdf")}
    settings = {"files": ["{{ input.scan }}", "{{ null }}"], "table": "{{ input.rows }}"}
    run = started(
        session, asking({"name": "signed", "type": "file"}, {"name": "why"}, **settings), scan=scan, rows=rows
    ).run.id
    asked = approvals.get(1)
    assert [each.read() for each in asked.files] == [b"scan", b"cell"]
    assert (asked.table.columns, asked.table.rows[:2], asked.table.left_out) == (
        ["n", "scan"],
        [[0, None], [1, "cell.pdf"]],
        2,
    )
    approvals.approve(1, fields={"signed": signed, "why": "long " * 1000})
    assert worked(session, run).output["signed"].read() == b"signed"
    session.runs.prune(timedelta())
    assert (approvals.get(1).values["why"], sql(session.store, "SELECT * FROM blobs")) == ("long " * 1000, [])


@only_sqlite
@pytest.mark.parametrize(
    ("fields", "settings", "code"),
    [
        ([AMOUNT | {"default": "{{ 'many' }}"}], {}, "config_invalid"),
        ([CENTRE | {"default": "{{ 'home' }}"}], {}, "config_invalid"),
        ([], {"table": "text"}, "type_mismatch"),
        ([], {"files": "/etc/hostname"}, "type_mismatch"),
    ],
)
def test_a_setting_that_gives_the_wrong_value_fails_the_step(session, fields, settings, code):
    assert started(session, asking(*fields, **settings)).run.failure.code == code


@pytest.mark.parametrize(
    "fields", [[AMOUNT, AMOUNT], [AMOUNT | {"default": "many"}], [AMOUNT | {"default": "{{ 1 + }}"}]]
)
def test_mistakes_in_the_declarations_are_found_before_a_run(fields):
    assert [each.path[0] for each in Validator().check(asking(*fields)).findings] == ["fields"]


@only_sqlite
def test_a_replay_gives_a_case_with_only_the_corrections(session, approvals):
    run = started(session, asking(AMOUNT, CENTRE), total=450).run.id
    approvals.approve(1, fields={"centre": "sales"})
    session.work()
    debugger, caveat = replay(session.runs.record(run))
    case = record_case("it", debugger.timeline, debugger.program).case
    assert (caveat, case.mocks["ask"][0].fields) == (None, {"centre": "sales"})
    assert case.expect.output == {"amount": 900, "centre": "sales"}


@pytest.mark.parametrize(
    ("mock", "complaint"),
    [
        ({"decision": "approve", "fields": {"centre": "sales"}}, None),
        ({"decision": "approve"}, "“centre” is required. Its type is “Text”"),
        ({"decision": "reject", "fields": {"amount": "7"}}, "must be of the type “Number”"),
        ({"decision": "expire", "fields": {"amount": 7}}, "Nobody corrects"),
    ],
)
def test_a_mocks_fields_are_checked_as_a_deciders_are(mock, complaint):
    case = {
        "name": "it",
        "input": {"total": 1},
        "mocks": {"ask": [mock]},
        "expect": {"output": {"amount": 2, "centre": "sales"}},
    }
    problem = run_case(Case.model_validate(case), checked_program(asking(AMOUNT, CENTRE)), "flow").problem
    assert complaint in str(problem) if complaint else problem is None


@only_sqlite
def test_each_parallel_round_has_its_own_fields(session, approvals):
    fields = [AMOUNT | {"default": "{{ item }}"}, {"name": "code", "default": None, "sensitive": True}]
    rounds = flow(
        "start > each > done, each:body > ask",
        node("each", "foreach", items="[10, 20, 30]", parallel="all", collect="said.fields", save_as="all"),
        node("ask", "approval", inside="each", title="{{ item }}", fields=fields, save_as="said"),
        node("done", "stop", output="{{ all }}"),
    )
    run = started(session, rounds).run.id
    ids = {each.title: each.id for each in approvals.page()}
    approvals.approve(ids["20"], fields={"amount": 21, "code": "tangerine"})
    session.work()
    approvals.approve([ids["10"], ids["30"]])
    shown = [{"amount": 10, "code": None}, {"amount": 21, "code": "********"}, {"amount": 30, "code": None}]
    assert worked(session, run).output == shown
    assert b"tangerine" not in readable(session.store)
    debugger, caveat = replay(session.runs.record(run))
    assert (caveat, debugger.timeline.last.output[1]) == (None, {"amount": 21, "code": "tangerine"})
