from PySide6.QtCore import Qt

from loomwire_engine.flow import save_flow
from loomwire_engine.store.statuses import PAGE, Right
from tests.editor.seat import opens_windows
from tests.flows import flow, node, say

pytestmark = opens_windows


def dividing(sum="{{ 12 / input.parts }}", *more, paths="start > share"):
    return flow(paths, say("share", sum, label="Share it out"), *more, name="shares")


def fail(session, count=1, failing=None):
    return [session.runs.start(failing or dividing(), {"parts": 0}) for _ in range(count)]


def log_after_work(user, session, run):
    user.until(lambda: not user.dialog and session.runs.show(run).status != "failed")
    session.work()
    return [line.text for line in session.runs.show(run).log]


def reading(tmp_path, session):
    read = node("read", "file", op="read", path="later.txt", save_as="text")
    return session.runs.start(
        flow("start > read > tell", read, say("tell", "{{ text }}")), path=tmp_path / "f.flow.json"
    )


def test_it_shows_the_reason_and_variables_and_leads_to_the_run_and_the_debugger(session, open_inbox, qtbot):
    [run] = fail(session)
    user = open_inbox()
    assert "Failed at “Share it out”" in user.reads()
    assert str(session.failed.page()[0].failure.reason) in user.reads()
    assert user.window.failed.page.variables.model().index(0, 0).data() == "input.parts"
    for name, signal in (("open_run", user.window.run_requested), ("debug", user.window.debug_requested)):
        with qtbot.waitSignal(signal, check_params_cb=run.__eq__):
            user.click(name)


def test_it_shows_each_attempt_and_the_chain_of_causes(session, open_inbox, tmp_path):
    session.flows.publish(dividing(), path=tmp_path / "shares.flow.json")
    session.runs.start(flow("start > call", node("call", "call", flow="shares", input={"parts": 0})))
    user = open_inbox()
    [(where, why)] = user.window.failed.page.causes.properties
    assert (where, why) == ("Run 2 of shares, at share", str(session.runs.show(2).error.reason))
    retried = node("a", "command", server="gone", argv=["true"], retry={"attempts": 3, "delay": "1ms"})
    session.work(session.runs.start(flow("start > a", retried)), wait=True)
    user.catch_up()
    user.keys("Home")
    user.until(lambda: len(user.window.failed.page.attempts.properties) == 3)


def test_tab_reaches_every_control_in_reading_order(session, open_inbox):
    fail(session)
    user = open_inbox()
    user.keys("Shift+Tab", "Shift+Tab")
    reached = []
    for _ in range(11):
        reached.append(user.focused())
        user.keys("Tab")
    assert reached[:6] == ["select_all", "select_alike", "Failed events", "Details", "open_run", "debug"]
    assert reached[7:] == ["resubmit", "change", "declare_done", "discard"]


def test_resubmit_as_it_is(session, open_inbox, tmp_path):
    run = reading(tmp_path, session)
    user = open_inbox()
    (tmp_path / "later.txt").write_text("here now")
    user.keys("Return", "Space")
    assert log_after_work(user, session, run) == ["here now"]
    user.until_read("No failed events")


def test_declare_done_with_a_result(session, open_inbox, tmp_path):
    run = reading(tmp_path, session)
    user = open_inbox()
    user.click("declare_done")
    user.type("by hand")
    user.click("confirm")
    assert log_after_work(user, session, run) == ["by hand"]


def test_many_are_resubmitted_with_a_changed_variable(session, open_inbox):
    runs = fail(session, 3)
    user = open_inbox()
    user.click_row(user.window.failed.list, 2, Qt.KeyboardModifier.ShiftModifier)
    assert "3 selected" in user.reads()
    user.click("change")
    user.menu("pick_variable", "input.parts")
    user.keys("Ctrl+A")
    user.type("4")
    user.catch_up()
    user.click("confirm")
    assert [log_after_work(user, session, run) for run in runs] == [["3"]] * 3


def test_a_flow_with_errors_is_refused_and_a_corrected_tab_is_taken(session, open_inbox):
    [run] = fail(session)
    user = open_inbox()
    user.window.open_flows = lambda: {"broken": dividing("{{ 1 + }}"), "mended": dividing("mended")}
    user.click("change")
    user.choose("flow", "Open tab: broken")
    user.click("confirm")
    user.until_read("has an error")
    user.choose("flow", "Open tab: mended")
    user.click("confirm")
    assert log_after_work(user, session, run) == ["mended"]


def test_a_tab_corrects_the_called_flow_that_failed(session, open_inbox, tmp_path):
    session.flows.publish(dividing(), path=tmp_path / "shares.flow.json")
    run = session.runs.start(flow("start > call", node("call", "call", flow="shares", input={"parts": 0})))
    user = open_inbox()
    user.window.open_flows = lambda: {"shares": flow("start > share", say("share", "mended"))}
    user.click("change")
    user.choose("flow", "Open tab: shares")
    user.click("confirm")
    log_after_work(user, session, run)
    assert (session.runs.show(run).status, session.runs.show(run + 1).log[0].text) == ("succeeded", "mended")


def test_a_corrected_file(session, open_inbox, tmp_path):
    [run] = fail(session)
    save_flow(dividing("from the file"), path := tmp_path / "shares.flow.json")
    user = open_inbox()
    user.click("change")
    user.choose("flow", "A corrected file…")
    user.name_file(path)
    user.click("confirm")
    assert log_after_work(user, session, run) == ["from the file"]


def test_those_alike_are_discarded_together_after_a_question(session, open_inbox, tmp_path):
    other = reading(tmp_path, session)
    session.work()
    fail(session, PAGE + 2)
    user = open_inbox()
    user.click("select_alike")
    user.until_read(f"{PAGE + 2} selected")
    user.click("discard")
    assert f"Discard {PAGE + 2} failed events?" in user.reads()
    user.press("Discard")
    user.until(lambda: len(user.window.failed.list.cards) == 1)
    assert [event.run for event in session.failed.page()] == [other]


def test_a_refusal_is_shown_and_changes_nothing(session, open_inbox):
    fail(session)
    user = open_inbox()
    session.users.revoke(session.account, Right.RUN)
    user.click("resubmit")
    user.until_read("needs the right “run”")
    user.catch_up()
    assert "needs the right “run”" in user.reads()
    assert len(session.failed.page()) == 1


def test_one_that_someone_else_closes_says_so(session, open_inbox):
    fail(session)
    user = open_inbox()
    session.failed.discard(session.failed.page()[0].id)
    user.catch_up()
    assert "Discarded" in user.reads()
    assert not user.find("resubmit").isEnabled()


def test_a_failure_in_a_parallel_loop_names_its_round(open_inbox, session):
    ask = node("ask", "approval", title="?", timeout="2d", on_expiry="skip", inside="each")
    loop = node("each", "foreach", items="[1, 0, 3]", parallel="all")
    session.work(
        session.runs.start(
            flow("start > each:body > ask:approved > share", loop, ask, say("share", "{{ 6 / item }}", inside="each"))
        )
    )
    session.users.grant(session.account, Right.DECIDE, Right.DECIDE_OWN)
    session.approvals.approve(2)
    user = open_inbox()
    user.window.go_to(session.failed.page()[0])
    user.until(lambda: ("Round", "2") in user.window.failed.page.properties.properties)
