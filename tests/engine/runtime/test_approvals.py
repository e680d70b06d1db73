import pytest

from loomwire_engine.runtime import Session
from loomwire_engine.store.statuses import Right
from tests.engine.runtime.working import asking, lines, started, together, woken, worked
from tests.stores import refused, sql


def asked(session, **settings):
    run = started(session, asking(**settings)).run.id
    return run, session.approvals.page()[0].id


def pass_deadlines(store):
    sql(store, "UPDATE approvals SET deadline = asked_at")


def test_a_decision_says_who_and_why(session, person):
    run, approval = asked(session)
    person("judge", Right.DECIDE).approvals.approve(approval, "Fine by me")
    report = worked(session, run)
    expected = {"outcome": "approved", "expired": False, "by": "judge", "comment": "Fine by me"}
    assert lines(report) == ["yes"]
    assert report.variables["answer"].items() >= expected.items()
    assert session.approvals.page() == []


def test_refusals_come_in_their_order(session, store, person):
    run, approval = asked(session, deciders=["ada"])
    pass_deadlines(store)
    with refused("login_failed"):
        Session(password="wrong")
    with refused("right_missing"):
        session.approvals.approve(approval)
    with refused("right_missing"):
        person("outsider", Right.DECIDE, Right.DECIDE_OWN).approvals.approve(approval)
    session.users.grant("ada", Right.DECIDE)
    with refused("approval_own"):
        session.approvals.approve(approval)
    session.users.grant("ada", Right.DECIDE_OWN)
    with refused("approval_expired"):
        session.approvals.approve(approval)
    session.runs.cancel(run)
    with refused("approval_settled"):
        session.approvals.approve(approval)
    session.users.revoke("ada", Right.DECIDE_OWN)
    with refused("approval_own"):
        session.approvals.approve(approval)


def test_of_two_who_decide_together_one_wins(session, person):
    run, approval = asked(session)
    one, other = person("one", Right.DECIDE), person("other", Right.DECIDE)
    yes, no = together(lambda: one.approvals.approve(approval), lambda: other.approvals.reject(approval))
    assert (yes.exception() or no.exception()).reason.code == "approval_settled"
    assert lines(worked(session, run)) == ["no" if yes.exception() else "yes"]


@pytest.mark.parametrize(("on_expiry", "said"), [("approve", ["yes"]), ("reject", ["no"]), ("skip", [])])
def test_expiry_has_its_outcome_and_leaves_a_notice(session, store, person, on_expiry, said):
    run, approval = asked(session, on_expiry=on_expiry)
    pass_deadlines(store)
    report = woken(session, run)
    assert (report.status, lines(report), report.variables["answer"]["expired"]) == ("succeeded", said, True)
    assert [notice.kind for notice in session.notices.page()] == ["expired"]
    with refused("approval_expired"):
        person("late", Right.DECIDE).approvals.approve(approval)


def test_a_decision_made_in_time_counts_however_late_the_worker_is(session, store, person):
    run, approval = asked(session)
    person("judge", Right.DECIDE).approvals.approve(approval)
    pass_deadlines(store)
    assert lines(worked(session, run)) == ["yes"]


def test_of_two_who_decide_the_same_runs_in_opposite_orders_one_wins_them_all(session, person):
    runs, ids = zip(*(asked(session) for _ in range(6)), strict=True)
    one, other = person("one", Right.DECIDE), person("other", Right.DECIDE)
    yes, no = together(lambda: one.approvals.approve(ids), lambda: other.approvals.reject(ids[::-1]))
    assert (yes.exception() or no.exception()).reason.code == "approval_settled"
    assert [lines(worked(session, run)) for run in runs] == [["no" if yes.exception() else "yes"]] * 6


def test_one_that_is_for_someone_else_keeps_all_from_being_decided(session, person):
    ids = [asked(session)[1], asked(session, deciders=["ada"])[1]]
    with refused("right_missing"):
        person("judge", Right.DECIDE).approvals.approve(ids, "Fine")
    assert len(session.approvals.page()) == 2
