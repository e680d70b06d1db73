from loomwire_engine.values.file_value import FileValue
from loomwire_engine.values.hidden import MASK
from tests.editor.seat import opens_windows
from tests.flows import flow, node, say

pytestmark = opens_windows

PASSWORD = "example-pass-41d7"
SHARING = flow("start > share", say("share", "{{ 12 / input.job.parts }}", label="Share it out"), name="shares")


def fail(session, **more):
    job = {"parts": 0, "password": PASSWORD, "scan": FileValue.of([PASSWORD.encode()], "scan.pdf")}
    return session.runs.start(SHARING, {"job": job, **more})


def offer(user, name):
    user.until(lambda: user.window.failed.page._report)
    user.click("change")
    user.menu("pick_variable", name)


def test_what_is_left_as_it_was_shown_keeps_its_true_value(session, open_inbox):
    run = fail(session)
    user = open_inbox()
    offer(user, "input.job")
    assert user.dialog.changes.value()["input.job"]["password"] == MASK
    user.fill("input.job.parts", "4")
    user.click("confirm")
    user.until(lambda: not user.dialog)
    session.work()
    report = session.runs.reveal(run)
    job = report.state.input["job"]
    assert (report.log[0].text, job["password"], job["scan"].read()) == ("3", PASSWORD, PASSWORD.encode())
    assert session.runs.show(run).state.input["job"]["password"] == MASK


def test_one_runs_hidden_value_is_never_given_to_others(session, open_inbox):
    session.runs.start(SHARING, {"job": {"parts": 0}})
    fail(session)
    user = open_inbox()
    user.click("select_all")
    user.until(lambda: len(user.window.failed.selected) == 2)
    offer(user, "input.job")
    user.click("confirm")
    user.until_read("still holds ********")


def test_a_file_is_changed_by_choosing_another(session, open_inbox, tmp_path):
    run = fail(session, letter=FileValue.of([b"old"], "old.txt"))
    (tmp_path / "new.txt").write_bytes(b"new")
    user = open_inbox()
    offer(user, "input.letter")
    user.name_file(tmp_path / "new.txt")
    user.until(lambda: user.dialog.changes.value())
    user.click("confirm")
    user.until(lambda: not user.dialog)
    session.work()
    assert session.runs.show(run).state.input["letter"].read() == b"new"


def test_declare_done_names_the_step_inside_the_called_run(session, open_inbox, tmp_path):
    read = node("read", "file", op="read", path="later.txt", label="Read the list")
    session.flows.publish(flow("start > read", read, name="lists"), path=tmp_path / "lists.flow.json")
    session.runs.start(flow("start > call", node("call", "call", flow="lists")))
    user = open_inbox()
    user.click("declare_done")
    user.until_read("The step is “Read the list” in the called flow lists.")
