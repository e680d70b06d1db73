"""Steps that are tried again after an attempt whose outcome is unknown."""

import threading

import pytest

from tests.engine.kinds.acting import act, verdict
from tests.engine.runtime.working import PATIENCE, posting, started, woken, worked
from tests.flows import flow, node
from tests.servers.web import Reply, hang_up


@pytest.mark.parametrize(
    ("statuses", "settings", "ending"),
    [
        ([504, 409, 409, 200], {"idempotent": True}, ("succeeded", None)),
        ([504, 409], {"idempotent": True, "accept": [409]}, ("succeeded", None)),
        ([504, 409, 409], {"idempotent": True, "retry": {"attempts": 3}}, ("failed", "http_status")),
        ([429, 409], {"idempotent": True}, ("failed", "http_status")),
        ([409], {"idempotent": True}, ("failed", "http_status")),
    ],
)
def test_a_409_is_asked_again_only_while_an_earlier_attempt_may_be_under_way(session, web, statuses, settings, ending):
    web.replies = [Reply(status) for status in statuses]
    report = started(session, posting(web, **settings))
    while report.status == "waiting":
        report = woken(session, report.run.id)
    assert (report.status, report.error and report.error.code) == ending
    assert len(web.requests) == len(statuses)


def again(home, **config):
    return act("file", home, around={"in_doubt": True}, **config)


def test_a_copy_or_a_delete_whose_work_is_done_succeeds(tmp_path):
    (tmp_path / "a").write_text("one")
    for config in ({"op": "copy", "path": "a", "to": "b"}, {"op": "delete", "path": "a"}):
        first = act("file", tmp_path, **config)
        assert verdict(act("file", tmp_path, **config)).startswith("fault")
        assert again(tmp_path, **config).value["path"] == first.value["path"]
    assert [each.name for each in tmp_path.iterdir()] == ["b"]


def test_another_file_in_the_place_of_the_copy_is_still_a_fault(tmp_path):
    (tmp_path / "a").write_text("one")
    (tmp_path / "b").write_text("two")
    assert verdict(again(tmp_path, op="copy", path="a", to="b")) == "fault file_exists"
    assert verdict(again(tmp_path, op="move", path="a", to="b")) == "fault file_exists"
    assert verdict(again(tmp_path, op="move", path="a", to="a")) == "fault file_exists"
    assert (tmp_path / "a").read_text() == "one"


def test_a_move_that_was_cut_off_is_finished(tmp_path):
    (tmp_path / "a").write_text("one")
    (tmp_path / "b").hardlink_to(tmp_path / "a")
    for _ in range(2):
        assert verdict(again(tmp_path, op="move", path="a", to="b")) == "done"
        assert [each.name for each in tmp_path.iterdir()] == ["b"]


def test_resubmitting_one_rounds_failure_does_not_repeat_another_rounds_step_in_doubt(session, web):
    both = threading.Barrier(2)
    web.replies = [lambda handler: (both.wait(PATIENCE), (Reply(400) if handler.path == "/1" else hang_up)(handler))]
    each = node("each", "foreach", items="[1, 2]", parallel=2)
    pay = node("pay", "http", inside="each", method="POST", url=web.url + "/{{ item }}")
    report = started(session, flow("start > each:body > pay", each, pay))
    web.replies = [Reply()]
    session.failed.resubmit(report.event.id)
    report = worked(session, report.run.id)
    assert (report.error.code, report.variables_in_scope["item"]) == ("outcome_unknown", 2)
    session.failed.declare_done(report.event.id)
    assert worked(session, report.run.id).status == "succeeded"
    assert sorted(request.path for request in web.requests) == ["/1", "/1", "/2"]
