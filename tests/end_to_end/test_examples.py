"""The smaller examples, from a card on the welcome page to the end of a run, with the window's own worker."""

import csv
import json
import socket
from urllib.parse import urlsplit

from loomwire_editor.examples.copies import copies_folder
from loomwire_editor.examples.demo_server import ADDRESS_FILE
from loomwire_engine.runtime import Session
from loomwire_engine.store.statuses import RunStatus


def open_example(visit, name):
    user = visit()
    user.click(f"example:{name}")
    return user


def run(user, **typed):
    live = user.shell.design.page.live
    before = live.run
    user.press("Run")
    user.until(lambda: user.sees("start_run") or live.run != before)
    for name, text in typed.items():
        user.find(f"input:{name}").setFocus()
        user.keys("Ctrl+A")
        user.type(text)
    if user.dialog:
        user.click("start_run")
    user.until(lambda: live.run != before and live.report and live.report.run.id == live.run)


def answer(user, question, button, *, granting=False):
    user.until(lambda: user.sees("open_inbox"))
    user.press("Open the Inbox")
    user.until(lambda: question in user.reads() and user.sees("approve"))
    user.press(button)
    if granting:
        user.until(lambda: user.dialog)
        user.press(f"Grant and {button.lower()}")
    user.keys("Ctrl+1")


def ending(user):
    live = user.shell.design.page.live
    user.until(lambda: live.report.status.has_ended)
    return live.report


def visited(report):
    return [step.last.node for step in report.steps]


def ids_in(file):
    return [row["id"] for row in csv.DictReader(file.read_text(encoding="utf-8").splitlines())]


def test_a_first_approval(visit):
    run(user := open_example(visit, "big-invoices"))
    answer(user, "Pay A-1042?", "Approve", granting=True)
    assert [line.text for line in ending(user).log] == ["Booked A-1041", "Booked A-1042", "Booked A-1043"]


def test_invoices_are_booked_twice_by_hand_and_then_as_they_arrive(visit):
    user = open_example(visit, "invoice-folder")
    folder = user.document.path.parent
    for button in ("Approve", "Reject"):
        run(user)
        answer(user, "Pay A-2052 to Birch Freight?", button, granting=button == "Approve")
        assert ending(user).status is RunStatus.SUCCEEDED
    assert ids_in(folder / "booked.csv") == ["A-2051", "A-2052", "A-2053", "A-2054", "A-2051", "A-2053", "A-2054"]
    assert len(list(folder.glob("archive/*-sample.csv"))) == 2

    (arrival := folder / "incoming" / "march.csv").write_text("ID;Supplier;Total\nB-1;Elm;12,50\n")
    user.press("Publish")
    user.click("confirm")
    user.until(lambda: list(folder.glob("archive/*-march.csv")) and not arrival.exists())
    assert "B-1" in ids_in(folder / "booked.csv")


def test_a_reminder_ends_at_an_answer_and_escalates_without_one(visit):
    run(user := open_example(visit, "reminder"))
    answer(user, "Hand in the timesheet", "Approve", granting=True)
    assert visited(ending(user))[-3:] == ["answered", "outcome", "done"]
    run(user, patience="100ms")
    assert visited(ending(user))[2:] == ["ask", "ask", "ask", "outcome", "escalate"]


def test_a_patch_goes_on_after_a_restart_that_finds_the_demo_servers_port_taken(visit):
    run(user := open_example(visit, "rolling-patch"))
    live = user.shell.design.page.live
    user.until(lambda: live.report.log)
    user.click("pause_run")
    user.until(lambda: live.report.status is RunStatus.PAUSED)
    user.window.close_unasked()

    address = urlsplit(json.loads((copies_folder() / ADDRESS_FILE).read_text())["url"])
    with socket.create_server((address.hostname, address.port)), Session() as session:
        user = visit()
        session.runs.resume(live.run)
        user.until(lambda: session.runs.show(live.run).status.has_ended)
        assert session.runs.show(live.run).output == {"patched": ["web-1", "web-2", "web-3"]}


def test_a_patch_stops_at_a_server_that_does_not_recover(visit):
    user = open_example(visit, "rolling-patch")
    user.document.path.with_name("rolling-patch.input.json").write_text('{"servers": ["broken-1", "web-2"]}')
    run(user)
    report = ending(user)
    assert (report.status, visited(report).count("patch")) == (RunStatus.FAULTED, 1)
    assert "broken-1 is not patched and healthy" in user.reads()
