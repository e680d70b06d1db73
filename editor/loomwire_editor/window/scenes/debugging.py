"""The scenes of the debugger, of trials and of flow tests."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from PySide6.QtWidgets import QTabWidget

from loomwire_editor.debugger.dialogs import AnswerDialog, RoundDialog, VariableDialog
from loomwire_editor.window.scenes.driver import Driver
from loomwire_engine.runtime.web.catching import RequestCatcher


class _IdleCatcher(RequestCatcher):
    """Has an address to show, and opens no port."""

    def listening(self, *_: Any) -> AbstractContextManager[None]:  # type: ignore[override]
        self.port = 8765
        return nullcontext()


def trying(user: Driver) -> Iterator[str]:
    user.open("trial", "ask")
    user.keys("F4")
    user.until(lambda: user.dialog)
    yield "trial-question"
    user.select("get")
    user.keys("Shift+F4")
    user.find("do_edit_pin")
    yield "trial"
    user.open_dialog("do_edit_pin")
    yield "pinned-answer"
    user.select("start")
    user.context.trials(user.page.opened).catcher = _IdleCatcher("trial")
    user.open_dialog("do_wait_for_request")
    yield "wait-for-request"


def _go(user: Driver, *actions: str) -> None:
    session = user.page.debugging
    for action in actions:
        user.trigger(action)
        user.until(lambda: user.dialog or session.debugger)
        if user.sees("start_run"):
            user.click("start_run")
        user.until(lambda: session.debugger and not session.busy)


def debugging(user: Driver) -> Iterator[str]:
    user.open("invoices", "big")
    user.trigger("condition")
    yield "breakpoint"
    _go(user, "debug", "continue")
    yield "debugger"
    panels = user.shell.design.panels
    panels.show_enlarged(panels.timeline)
    yield "timeline"
    user.open_dialog("do_save_case")
    yield "save-as-test"
    user.open_dialog("do_save_case")
    user.click("confirm")
    user.until(lambda: user.sees("cases") and user.sees("cases").rows)
    user.trigger("stop")
    yield "tests"
    if user.wants("survivors"):
        user.click("check_tests")
        user.until(lambda: user.sees("survivors") and user.sees("survivors").rows)
        yield "survivors"
        user.click("do_close_survivors")


def cases(user: Driver) -> Iterator[str]:
    user.open("invoices")
    user.trigger("go_tests")
    for place in range(3):
        if user.wants(scene := f"case-{place + 1}"):
            user.open_dialog("new_case")
            user.dialog.findChild(QTabWidget).setCurrentIndex(place)
            yield scene


def calling(user: Driver) -> Iterator[str]:
    user.open("restock")
    user.keys("Alt+2", "F5", "F11", "F11")
    user.until(lambda: user.document.path == user.files["stock"])
    yield "debugger-in-call"


def stepping(user: Driver) -> Iterator[str]:
    user.open("invoices", "big")
    session = user.page.debugging
    session.toggle_breakpoint("big")
    _go(user, "debug", "continue")
    yield "at-breakpoint"
    VariableDialog(user.page, session, ["invoice"]).open()
    yield "change-variable"
    RoundDialog(user.page, session, "each", 1, 4).open()
    yield "go-to-round"
    session.toggle_breakpoint("big")
    _go(user, "continue")
    AnswerDialog(user.page, session, False).open()
    yield "answer"
    user.canvas.add_node("log")
    yield "edited-while-debugging"


def other_flows(user: Driver) -> Iterator[str]:
    for sample in ("stock", "tickets", "order"):
        if user.wants(scene := f"debugged-{sample}"):
            user.open(sample)
            _go(user, "debug", "continue")
            yield scene
        if user.wants(scene := f"case-{sample}"):
            user.open(sample)
            user.trigger("go_tests")
            user.open_dialog("new_case")
            yield scene
    for node in ("count", "share"):
        if user.wants(scene := f"tried-{node}"):
            user.open("stock", node)
            user.trigger("stop", "go_canvas")
            user.keys("F4")
            user.until(lambda: not user.context.trials(user.page.opened).busy)
            yield scene
