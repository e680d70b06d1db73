"""A large flow is checked between events. Here every flow counts as large, and each step ends a slice."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtWidgets import QApplication, QLabel

from loomwire_editor.document.document import Document
from loomwire_editor.inspector.config_writer import with_config
from loomwire_engine.flow import dump_flow, save_flow
from loomwire_engine.validation import validate
from loomwire_engine.values.folders import data_folder
from tests.editor.canvas.samples import START, refusal, steps
from tests.editor.canvas.test_races import RACE, parallel
from tests.engine.validation.test_revising import edited
from tests.flows import flow, say
from tests.generated import flows

SOUND = flow("start > a > b", START, say("a", at=[260, 0]), say("b", at=[520, 0]))


@pytest.fixture(autouse=True)
def _all_are_large(monkeypatch):
    monkeypatch.setattr("loomwire_editor.document.document.MOST_CHECKED_AT_ONCE", 0)
    monkeypatch.setattr("loomwire_editor.document.idle_job._SLICE_SECONDS", 0)
    monkeypatch.setattr("loomwire_editor.document.idle_job._FRAME_MILLISECONDS", 0)


@pytest.fixture
def open_flow(visit, tmp_path):
    def open_flow(drawn):
        save_flow(drawn, path := tmp_path / "large.flow.json")
        return visit(path, store=False)

    return open_flow


def write(document, message):
    document.edit("type", with_config(document.flow, "a", {"message": message}))


def codes(findings):
    return [finding.code for finding in findings]


def test_an_edit_waits_for_no_check_and_its_findings_then_show_everywhere(open_flow):
    user = open_flow(SOUND)
    design = user.shell.design
    user.canvas.select(["a"])
    write(user.document, "{{ lost }}")
    design.panels.refresh()
    assert not user.document.report.is_checked
    user.until(lambda: design.panels.problems.rows)
    assert codes(user.canvas.state.findings["a"]) == ["variable_unknown"]
    assert any("lost" in label.text() for label in design.inspector.findChildren(QLabel) if label.isVisible())


def test_the_outline_follows_with_its_selection(open_flow):
    user = open_flow(SOUND)
    user.shell.design.show_panel(outline := user.shell.design.panels.outline)
    user.canvas.select(["a"])
    write(user.document, "Changed")
    user.until(lambda: "Changed" in outline.rows[1].detail)
    user.document.edit("wire", flow("start > b > a", START, say("a", at=[260, 0]), say("b", at=[520, 0])))
    user.until(lambda: [row.subject for row in outline.rows] == ["start", "b", "a"])
    assert ([index.row() for index in outline.selectedIndexes()], user.document.selection.nodes) == ([2], {"a"})


def test_running_rests_on_the_flow_as_it_is(open_flow):
    user = open_flow(SOUND)
    write(user.document, "{{ lost }}")
    assert user.document.findings == []
    user.shell.registry["run"].trigger()
    assert any("lost" in label.text() for label in user.dialog.findChildren(QLabel))


def test_a_cycle_is_refused_before_the_last_wire_is_checked(open_flow, monkeypatch):
    monkeypatch.setattr("loomwire_editor.document.idle_job._FRAME_MILLISECONDS", 60_000)
    user = open_flow(flow("start > a", START, say("a", at=[260, 0]), say("b", at=[260, 200])))
    hand = user.hand
    hand.hold(hand.port("a"), hand.input("b"))
    hand.release()
    hand.hold(hand.port("b"), hand.input("a"))
    assert (refusal(user.canvas), user.document.report.is_checked) == ("wire_backward", False)
    hand.release()


def test_a_held_wire_is_refused_once_its_race_is_found(open_flow):
    user = open_flow(parallel())
    user.hand.hold(user.hand.port("each"), user.hand.input("read"))
    user.until(lambda: refusal(user.canvas) == RACE)
    user.hand.release()
    assert steps(user.canvas) == []


def test_a_race_that_was_not_waited_for_is_an_error(open_flow):
    user = open_flow(parallel())
    racing = parallel(", each > read")
    assert user.canvas.refusal_for(racing) is None
    user.document.edit("wire", racing)
    user.until(lambda: codes(user.document.findings) == [RACE])


def test_findings_change_while_the_typing_never_pauses(qapp):
    document = Document(SOUND)
    assert document.findings == []
    for letters in range(1, 200):
        write(document, "{{ lost }}" + "x" * letters)
        if document.findings:
            break
        QApplication.processEvents()
    assert [(each.code, each.span) for each in document.findings] == [("variable_unknown", None)]


@given(flows(), st.randoms(use_true_random=True))
@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_the_findings_shown_name_only_what_is_there_and_end_as_new_ones(qapp, draft, random):
    document = Document(draft)
    for _ in range(8):
        names, wires = {each.id for each in document.flow.nodes}, {each.key for each in document.flow.wires}
        assert all(each.node in {None, *names} and each.wire in {None, *wires} for each in document.findings)
        for _ in range(random.choice([0, 5, 100])):
            QApplication.processEvents()
        document.edit("edit", edited(document.flow, random)) if random.random() < 0.8 else document.history.undo()
    while document.last_checked is not document.report:
        QApplication.processEvents()
    assert document.findings == validate(document.flow)


def test_the_safety_copy_is_made_between_events(open_flow):
    user = open_flow(SOUND)
    write(user.document, "Unsaved")
    user.until(lambda: any(data_folder().glob("unsaved/*/*.json")))
    [copy] = data_folder().glob("unsaved/*/*.json")
    assert json.loads(copy.read_bytes())["flow"].encode() == dump_flow(user.document.flow)


def test_a_safety_copy_that_a_save_overtakes_is_not_written(open_flow):
    user = open_flow(SOUND)
    write(user.document, "Unsaved")
    copying = user.window.context.recovery._write_in_steps()
    next(copying)
    user.workspace.current.save()
    list(copying)
    assert not any(data_folder().glob("unsaved/*/*.json"))
