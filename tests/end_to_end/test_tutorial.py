"""Follows docs/tutorial.md, and meets in the window every name that it prints in bold."""

import re
from pathlib import Path

from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTabBar

from loomwire_editor.lists.rows import RowList
from loomwire_engine.cli.app import main
from tests.editor.debugger.tester import Debugging

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")


def names_in(window):
    def shown(kind):
        return [each for each in window.findChildren(kind) if each.isVisible()]

    yield from (each.text() for each in shown(QLabel))
    yield from (each.text() or each.accessibleName() for each in shown(QAbstractButton))
    yield from (each.currentText() for each in shown(QComboBox))
    yield from (bar.tabText(place) for bar in shown(QTabBar) for place in range(bar.count()))
    yield from (text for rows in shown(RowList) for row in rows.rows for text in (row.title, row.aside))


def test_the_tutorial_can_be_followed(visit, tmp_path):
    user, met = visit(), set()
    tester = Debugging(user)

    def look():
        user.settle()
        met.update(names_in(user.window))
        return met

    def press(name):
        user.until(lambda: name in tester.buttons)
        look()
        user.press(name)

    def fill(field, text):
        assert f"`{text}`" in TUTORIAL
        user.fill(field, text)
        look()

    def click(node):
        user.hand.click(user.canvas.node_rect(node).center())
        user.settle()

    press("New flow")
    click(user.document.report.structure.trigger)
    user.click("add:inputs")
    fill("inputs[0].name", "amount")
    user.choose("inputs[0].type", "Number")
    look()
    user.find("palette").findChild(RowList).setObjectName("kinds")
    for kind, field, text in (
        ("If", "when", "input.amount > 100"),
        ("Approval", "title", "Pay {{ input.amount }}?"),
        ("Log", "message", "Paid {{ input.amount }}"),
    ):
        tester.pick_row("kinds", kind)
        fill(field, text)
    press("Fit to view")
    user.hand.wire("if", "log", "false")
    assert (len(user.document.flow.wires), user.document.report.findings) == (4, [])
    press("Save")
    user.name_file(tmp_path / "claim")

    press("Run")
    user.until(lambda: user.dialog)
    user.type("250")
    press("Run")
    press("Open the Inbox")
    press("Approve")
    press("Grant and approve")
    press("Design")
    user.until(lambda: "Succeeded" in look())
    assert user.shell.design.page.live.report.steps[-1].remark == "Paid 250"

    click("if")
    user.keys("F9")
    press("Debug")
    user.until(lambda: user.dialog)
    press("Debug")
    tester.waits_for("Paused before “If”")
    press("Continue")
    press("Reject")
    user.until(lambda: "Succeeded" in tester.standing)

    press("Save as test")
    user.until(lambda: tester.cases == {"Debugged run": "Passed"})
    click("if")
    fill("when", "input.amount > 1000")
    user.until(lambda: tester.cases == {"Debugged run": "Failed"})
    look()
    user.keys("Ctrl+Z")
    user.until(lambda: tester.cases == {"Debugged run": "Passed"})
    assert main(["test", str(tmp_path / "claim.flow.json")]) == 0
    assert set(re.findall(r"\*\*(.+?)\*\*", TUTORIAL)) - look() == set()
