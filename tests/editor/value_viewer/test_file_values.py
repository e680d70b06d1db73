import stat
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QObject, Qt, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_engine import Right
from loomwire_engine.values.file_value import FileValue
from tests.editor.runs.samples import click_row, rows_of
from tests.flows import flow, node, say

PDF = b"%PDF-1.7\n" + bytes(range(256)) * 10_000
TAKING = flow(
    "start > a",
    node("start", "trigger", inputs=[{"name": "scan", "type": "file"}, {"name": "pin", "sensitive": True}]),
    say("a", "Pin {{ input.pin }}"),
)
PIN = "example-pin-8841"


class Desktop(QObject):
    def __init__(self):
        super().__init__()
        self.opened = []

    @Slot(QUrl)
    def show(self, url):
        self.opened.append(Path(url.toLocalFile()))


@pytest.fixture(autouse=True)
def opened(qapp):
    QDesktopServices.setUrlHandler("file", desktop := Desktop(), "show")
    yield desktop.opened
    QDesktopServices.unsetUrlHandler("file")


@pytest.fixture
def look_at(show):
    def look_at(file):
        user = show(tree := JsonTree("Values"))
        tree.show_values({"scan": file, "other": 1})
        user.tree = tree
        user.settle()
        return user

    return look_at


def test_a_file_shows_its_facts_and_opens_as_a_private_copy(look_at, opened):
    user = look_at(file := FileValue.of([PDF], "scan.pdf"))
    assert "scan.pdf · 2.4 MB · application/pdf" in user.reads()
    user.click("open_file")
    user.until(lambda: opened)
    assert (opened[0].name, opened[0].read_bytes()) == ("scan.pdf", PDF)
    assert stat.S_IMODE(opened[0].stat().st_mode) & 0o333 == 0
    assert sys.platform == "win32" or stat.S_IMODE(opened[0].parent.stat().st_mode) == 0o700
    click_row(user, user.tree, 0)
    user.keys("Right")
    assert rows_of(user.tree.topLevelItem(0))[2] == ("size", str(file.size))
    user.tree.show_values({"scan": "gone"})
    user.settle()
    assert not user.sees("save_file")


def test_the_keyboard_opens_and_saves_the_row_that_was_clicked(look_at, opened, tmp_path):
    user = look_at(FileValue.of([PDF], "download", "application/pdf"))
    click_row(user, user.tree, 1)
    user.keys("Return", "Shift+Return")
    name = user.tree.findChild(QLabel)
    QTest.mouseClick(
        user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=name.mapTo(user.window, name.rect().center())
    )
    user.keys("Return")
    user.until(lambda: opened)
    user.keys("Shift+Return")
    user.until(lambda: user.dialog)
    user.name_file(target := tmp_path / "kept")
    user.until(target.exists)
    assert ([each.name for each in opened], target.read_bytes()) == (["download.pdf"], PDF)


@pytest.mark.parametrize(
    "name", ["a.exe", "a.pdf.BAT", "a.sh", "a.desktop", "a.html", "a.svg", "a.xlsm", "a.exe.", "a"]
)
def test_what_may_be_a_program_can_only_be_saved(look_at, name):
    user = look_at(FileValue.of([b"x"], name))
    click_row(user, user.tree, 0)
    assert (user.sees("open_file"), user.sees("save_file")) == (False, True)
    assert [each.text() for each in user.tree.actions() if each.isVisible()] == ["Save as…", "Copy the value"]


def test_many_files_unfold_at_once(look_at):
    user = look_at([{"page": [FileValue.of([b"x"], f"{place}.png")]} for place in range(20)])
    click_row(user, user.tree, 0)
    user.tree.expandAll()
    user.until(lambda: "0.png · 1 byte · image/png" in user.reads())
    user.tree.show_values({})
    user.until(lambda: not user.sees("save_file"))


def test_a_script_under_a_documents_name_is_not_opened(look_at, opened):
    user = look_at(FileValue.of([b"#!/bin/sh\necho hello"], "notes.txt"))
    user.click("open_file")
    user.until(lambda: "may be a program" in user.reads())
    assert opened == []


def test_a_place_that_cannot_be_written_is_named(look_at, tmp_path):
    user = look_at(FileValue.of([PDF], "scan.pdf"))
    user.click("save_file")
    user.until(lambda: user.dialog)
    user.dialog.fileSelected.emit(str(tmp_path / "unplugged" / "scan.pdf"))
    user.dialog.reject()
    user.until(lambda: "could not be written" in user.reads())


def test_a_slow_copy_leaves_the_window_alive_and_can_be_cancelled(look_at, tmp_path):
    go_on = threading.Event()

    def slowly():
        yield b"first"
        go_on.wait(60)
        yield b"second"

    (folder := tmp_path / "saved").mkdir()
    user = look_at(replace(FileValue.of([b"firstsecond"], "scan.pdf"), chunks=slowly))
    user.click("save_file")
    user.until(lambda: user.dialog and "Copying" not in user.reads())
    user.name_file(folder / "scan.pdf")
    user.until(lambda: "Copying scan.pdf" in user.reads() and any(folder.iterdir()))
    user.press("Cancel")
    go_on.set()
    user.until(lambda: not any(folder.iterdir()))
    assert user.dialog is None


def test_an_admin_reveals_one_run_and_only_then_opens_its_hidden_file(session, open_runs, opened):
    given = {"scan": FileValue.of([f"pin {PIN}".encode()], "scan.txt"), "pin": PIN}
    other, run = (session.runs.start(TAKING, given) for _ in range(2))
    plain = session.runs.start(flow("start > a", say("a")))
    session.work()
    user = open_runs(run)

    def shown():
        return dict(rows_of(user.view.page.details.values.topLevelItem(0)))["pin"], user.view.follower.steps["a"].remark

    masked = ('"********"', "Pin ********")
    assert shown() == masked
    user.click("save_file")
    user.until(lambda: "holds a hidden value" in user.reads())
    user.press("Close")
    user.click("reveal_run")
    user.until(lambda: shown() == (f'"{PIN}"', f"Pin {PIN}"))
    user.click("open_file")
    user.until(lambda: opened)
    assert opened[0].read_text() == f"pin {PIN}"
    user.click("conceal_run")
    assert shown() == masked
    user.click("reveal_run")
    user.until(lambda: user.sees("conceal_run"))
    for each in (other, run, plain):
        user.view.show_run(each)
        user.until(lambda: user.view.follower.report)
        assert user.sees("reveal_run") == (each != plain)
        assert each == plain or shown() == masked
    assert [entry.details for entry in session.users.audit() if entry.deed == "revealed"] == [{"run": run}] * 2


def test_whoever_is_no_admin_is_told_why_nothing_is_revealed(session, open_runs):
    session.work(run := session.runs.start(TAKING, {"scan": FileValue.of([PDF], "scan.pdf"), "pin": PIN}))
    session.users.add("ada", "example-password")
    session.users.grant("ada", Right.ADMIN)
    session.users.revoke(session.account, Right.ADMIN)
    user = open_runs(run)
    user.click("reveal_run")
    user.until(lambda: "admin" in user.reads())
    assert not user.view.follower.report.revealed
