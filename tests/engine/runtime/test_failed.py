from random import Random

import pytest

from loomwire_engine.store import blobs, calls
from loomwire_engine.store.statuses import Right
from tests.engine.runtime.working import lines, minutes_to_wake, posting, started, together, woken, worked
from tests.flows import flow, node, say
from tests.servers.web import Reply
from tests.stores import refused, sql


def dividing(formula="{{ 6 / item }}", **top):
    return flow(
        "start > each:body > before > divide, each > after",
        node("each", "foreach", items="input.numbers"),
        say("before", "with {{ item }}", inside="each"),
        say("divide", formula, inside="each"),
        say("after"),
        **top,
    )


def failing(session):
    return started(session, dividing(), numbers=[2, 0, 3]).event


def test_a_resubmit_has_fresh_attempts_and_repeats_nothing_before_it(session, web):
    web.replies = [Reply(429)] * 3 + [Reply()]
    run = started(session, posting(web, retry={"attempts": 2})).run.id
    session.failed.resubmit(woken(session, run).event.id)
    assert (worked(session, run).status, minutes_to_wake(session, run)) == ("waiting", 1)
    report = woken(session, run)
    assert (lines(report), report.state.visits, report.error) == (["before", "after"], 4, None)
    assert session.failed.page() == []


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"variables": {"item": 1}}, ["6", "with 3", "2"]),
        ({"flow": dividing("{{ item }}!")}, ["0!", "with 3", "3!"]),
    ],
    ids=["variables", "flow"],
)
def test_a_changed_resubmit_goes_on_in_the_failed_round_and_makes_an_author(session, person, change, said):
    event = failing(session)
    person("eve", Right.RUN, Right.EDIT).failed.resubmit(event.id, **change)
    report = worked(session, event.run)
    assert lines(report) == ["with 2", "3", "with 0", *said, "after"]
    assert report.run.authors == ["ada", "eve"]
    assert (session.users.audit()[0].account, session.users.audit()[0].deed) == ("eve", "resubmitted")


def test_a_step_declared_done_gives_its_result_and_is_not_made_again(session, web):
    web.replies = [Reply(500)]
    event = started(session, posting(web)).event
    session.failed.declare_done(event.id, result={"status": 201})
    report = worked(session, event.run)
    assert (lines(report), report.variables, len(web.requests)) == (["before", "after"], {"reply": {"status": 201}}, 1)


def test_a_discarded_event_is_closed_and_its_run_stays_failed(session):
    event = failing(session)
    session.failed.discard(event.id)
    assert (worked(session, event.run).status, session.failed.get(event.id).status) == ("failed", "discarded")
    for action in (session.failed.resubmit, session.failed.declare_done, session.failed.discard):
        with refused("failed_event_closed"):
            action(event.id)


def test_many_are_dealt_with_all_together_or_not_at_all(session):
    events = [failing(session) for _ in range(3)]
    ids = [event.id for event in events]
    with refused("failed_event_unknown"):
        session.failed.resubmit(*ids, 999)
    assert len(session.failed.page()) == 3
    session.failed.resubmit(*ids, *ids, variables={"item": 1})
    assert [worked(session, event.run).status for event in events] == ["succeeded"] * 3


def test_of_two_who_resubmit_together_one_does(session):
    event = failing(session)
    tries = together(*[lambda: session.failed.resubmit(event.id)] * 2)
    assert [each.exception().reason.code for each in tries if each.exception()] == ["failed_event_closed"]


def test_changing_anything_needs_edit(session, person):
    event, operator = failing(session), person("operator", Right.RUN)
    for change in ({"variables": {"item": 1}}, {"flow": dividing()}):
        with refused("right_missing"):
            operator.failed.resubmit(event.id, **change)
    with refused("right_missing"):
        operator.failed.declare_done(event.id)
    with refused("right_missing"):
        person("editor", Right.EDIT).failed.discard(event.id)
    operator.failed.resubmit(event.id)
    assert session.runs.show(event.run).run.authors == ["ada"]


def test_a_refused_change_leaves_the_event_open(session):
    event = failing(session)
    with refused("flow_does_not_fit"):
        session.failed.resubmit(event.id, flow=flow("start > other", say("other")))
    with refused("variable_not_settable"):
        session.failed.resubmit(event.id, variables={"now": 1})
    assert session.failed.page() == [event]


@pytest.mark.parametrize(
    ("limits", "code"),
    [({"rounds": 2}, "loop_limit_exceeded"), *(({"visits": n}, "visit_limit_exceeded") for n in (1, 4, 5, 8))],
)
def test_a_run_goes_on_once_its_limit_is_raised(session, limits, code):
    event = started(session, dividing(limits=limits), numbers=[1, 2, 3]).event
    session.failed.resubmit(event.id)
    again = worked(session, event.run).event
    assert event.failure.code == again.failure.code == code
    session.failed.resubmit(again.id, flow=dividing())
    assert lines(worked(session, event.run)) == ["with 1", "6", "with 2", "3", "with 3", "2", "after"]


def test_a_fault_node_leaves_a_notice_and_no_failed_event(session):
    report = started(session, flow("start > no", node("no", "fault", code="out_of_stock", message="None left")))
    [notice] = session.notices.page()
    assert (report.status, notice.title, session.notices.counts()) == ("faulted", "out_of_stock", (0, 0, 1))
    assert session.notices.dismiss([notice.id, 10**30]) == 1
    assert session.notices.page() == []


@pytest.fixture
def large_file(tmp_path, monkeypatch):
    monkeypatch.setattr(blobs, "PIECES_AT_ONCE", 2)
    (tmp_path / "scan.pdf").write_bytes(Random(0).randbytes(3 * blobs.PIECE))
    return tmp_path / "scan.pdf"


@pytest.mark.parametrize("how", ["resubmit", "resubmit with a flow", "declare done"])
def test_a_given_file_is_uploaded_before_the_transaction_that_changes_the_run(session, large_file, monkeypatch, how):
    def lock(connection, real=calls.lock_linked_runs):
        pieces.append(connection.exec_driver_sql("SELECT count(*) FROM blob_pieces").scalar())
        real(connection)

    event, pieces = failing(session), []
    monkeypatch.setattr(calls, "lock_linked_runs", lock)
    if how == "declare done":
        session.failed.declare_done(event.id, result=large_file)
        kept = session.runs.show(event.run).state.declared.value
    else:
        session.failed.resubmit(event.id, variables={"scan": large_file}, flow=dividing("1") if "flow" in how else None)
        kept = session.runs.show(event.run).state.variables["scan"]
    assert (pieces, sql(session.store, "SELECT count(*) FROM blob_pieces")) == ([3], [(3,)])
    assert kept.read() == large_file.read_bytes()


def test_a_file_that_is_uploaded_ahead_is_encrypted_if_the_corrected_flow_hides_it(session, large_file):
    scan = {"name": "scan", "type": "file", "sensitive": True}
    corrected = flow("start > divide", node("start", "trigger", inputs=[scan]), say("divide"))
    event = started(session, flow("start > divide", say("divide", "{{ 1 / 0 }}"))).event
    session.failed.resubmit(event.id, variables={"input.scan": large_file}, flow=corrected)
    start = large_file.read_bytes()[:64]
    assert not any(start in bytes(piece) for (piece,) in sql(session.store, "SELECT content FROM blob_pieces"))
    assert session.runs.reveal(event.run).state.input["scan"].read() == large_file.read_bytes()


def test_no_file_is_uploaded_for_an_account_that_may_not_change_the_run(session, person, large_file):
    event = failing(session)
    with refused("right_missing"):
        person("eve", Right.RUN).failed.resubmit(event.id, variables={"scan": large_file})
    assert sql(session.store, "SELECT count(*) FROM blob_pieces") == [(0,)]
