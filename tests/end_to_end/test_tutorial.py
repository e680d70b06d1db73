"""Follows docs/tutorial.md, and meets in the window every name that it prints in bold."""

import re
from pathlib import Path

from openpyxl import load_workbook
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTabBar

from loomwire_editor.lists.rows import RowList
from loomwire_engine.cli.app import main
from tests.editor.data.author import Author
from tests.editor.debugger.tester import Debugging

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")
FIRST_FLOW, SECOND_FLOW = TUTORIAL.split("## A flow that asks a person")


def names_in(window):
    def shown(kind):
        return [each for each in window.findChildren(kind) if each.isVisible()]

    yield from (each.text() for each in shown(QLabel))
    yield from (each.text() or each.accessibleName() for each in shown(QAbstractButton))
    yield from (each.currentText() for each in shown(QComboBox))
    yield from (bar.tabText(place) for bar in shown(QTabBar) for place in range(bar.count()))
    yield from (text for rows in shown(RowList) for row in rows.rows for text in (row.title, row.aside))


def in_bold(text):
    return set(re.findall(r"\*\*(.+?)\*\*", text))


def test_a_list_is_fetched_filtered_and_written_with_no_field_name_typed(visit, tmp_path):
    user, met = visit(size=(1280, 720)), set()
    author, tester = Author(user), Debugging(user)

    def look():
        user.settle()
        met.update(names_in(user.window))
        return met

    def write(text, field=None):
        assert f"`{text}`" in FIRST_FLOW
        user.fill(field, text) if field else user.type(text)
        look()

    look()
    user.press("New flow")
    user.keys("Ctrl+K")
    write("demo")
    user.keys("Return")
    user.find("palette").findChild(RowList).setObjectName("kinds")
    tester.pick_row("kinds", "HTTP request")
    user.click("url")
    user.keys("Ctrl+V")
    write("/orders")
    write("got", "save_as")
    user.press("Save")
    user.name_file(tmp_path / "orders")
    author.run()
    author.open_panel()
    author.choose("data_side", "Gave")
    assert author.tree["got", "body", "orders"] == "list of 12 items"

    empty = QPoint(user.canvas.width() - 150, 40)
    assert author.drag(author.row("got", "body", "orders"), user.canvas, empty)
    assert author.tree["item", "id"] == '"A-1041"'
    assert author.drag(author.row("item"), "collect")
    author.choose("data_mode", "Table")
    assert author.drag(author.heading("total"), "collect_when")
    write(" > 500")
    write("large", "save_as")
    assert user.config("foreach")["collect_when"] == "item.total > 500"

    tester.pick_row("kinds", "File")
    user.choose("op", "Write")
    write("large.xlsx", "path")
    author.choose("data_mode", "Tree")
    assert author.drag(author.row("large"), "content")
    assert user.document.report.findings == []
    author.run()
    assert in_bold(FIRST_FLOW) - look() == set()
    heading, *rows = load_workbook(tmp_path / "large.xlsx").active.values
    assert heading == ("id", "customer", "total", "due on", "status")
    assert [row[2] for row in rows] == [1800, 735, 1290, 2150, 990]


def test_the_second_flow_is_approved_debugged_and_tested(visit, tmp_path):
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
    user.until(lambda: user.dialog)
    press("Save")
    user.until(lambda: tester.cases == {"Debugged run": "Passed"})
    click("if")
    fill("when", "input.amount > 1000")
    user.until(lambda: tester.cases == {"Debugged run": "Failed"})
    look()
    user.keys("Ctrl+Z")
    user.until(lambda: tester.cases == {"Debugged run": "Passed"})
    assert main(["test", str(tmp_path / "claim.flow.json")]) == 0
    assert in_bold(SECOND_FLOW) - look() == set()
