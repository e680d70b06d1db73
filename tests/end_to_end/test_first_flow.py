"""From an empty canvas to a run that outlives the app. With README_SHOT=FILE it also takes the README's picture."""

import json
import os
import subprocess

import pytest

from tests.end_to_end.screen import LOOMWIRE, x_screen

INVOICES = [{"id": f"A-{number}", "total": 1800 if number == 23 else 10 * number} for number in range(1, 41)]


@pytest.fixture
def screen(tmp_path):
    with x_screen(tmp_path) as screen:
        screen.start_app()
        yield screen


def draw_the_invoice_flow(screen):
    def drop(kind, at, label=None, **settings):
        screen.drag(screen.spot(f"kind:{kind}"), at)
        screen.spot(f"node:{kind}")
        for name, text in ({"label": label} if label else {}).items():
            screen.fill(name, text)
        for name, text in settings.items():
            screen.fill(f"field:{name}", text)

    def wire(source, target):
        screen.drag(screen.spot(f"port:{source}"), screen.spot(f"port:{target}:in"))

    screen.click("new_flow")
    screen.drag(screen.spot("node:trigger"), screen.spot("node:trigger", 0, -170))
    drop("foreach", screen.spot("node:trigger", 60, 150), items="input.invoices", **{"as": "invoice"})
    wire("trigger:next", "foreach")
    drop("if", screen.spot("port:foreach:body", 130), "Large?", when="invoice.total > 1000")
    wire("foreach:body", "if")
    drop("approval", screen.spot("middle:if", 150), "Ask finance", title="Pay {{ invoice.id }}?")
    screen.click("Skip")
    screen.drag(screen.spot("node:approval"), screen.spot("node:if", 350))
    wire("if:true", "approval")
    drop("log", screen.spot("middle:approval", 130, 50), "Book it", message="Booked {{ invoice.id }}")
    screen.drag(screen.spot("node:log"), screen.spot("node:approval", 130, 140))
    wire("approval:approved", "log")
    wire("if:false", "log")
    return screen.until(lambda seen: len(seen["wires"]) == 5)["wires"]


def test_a_drawn_flow_waits_through_a_kill_and_handles_each_invoice_once(screen, tmp_path):
    (tmp_path / "invoices.json").write_text(json.dumps({"invoices": INVOICES}))
    wires = draw_the_invoice_flow(screen)

    screen.click("node:approval")
    screen.hold(screen.spot("port:log:next"), screen.spot("port:if:in"))
    screen.reads("This wire points back")
    if picture := os.environ.get("README_SHOT"):
        screen.photograph(picture)
    screen.let_go()
    assert screen.until(bool)["wires"] == wires

    screen.click("do_run")
    screen.click("load_input")
    screen.fill("fileNameEdit", str(tmp_path / "invoices.json"))
    screen.keys("Return")
    screen.click("start_run")
    screen.reads("Pay A-23?")

    screen.kill_app()
    screen.start_app()
    screen.click("Restore")  # the flow was never saved
    assert screen.until(lambda seen: seen["wires"])["wires"] == wires
    screen.click("view_inbox")
    screen.click("approve")
    screen.click("Grant and approve")
    screen.click("view_runs")
    screen.reads("Succeeded")

    run = json.loads(subprocess.check_output([LOOMWIRE, "runs", "show", "1", "--json"]))
    assert run["log"] == [f"Booked {each['id']}" for each in INVOICES]
