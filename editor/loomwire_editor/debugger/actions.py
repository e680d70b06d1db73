"""The debugger's actions for one tab, with the keys of a usual IDE."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from loomwire_editor.debugger.cases.suite import FlowTests
from loomwire_editor.debugger.dialogs import ConditionDialog
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.widgets.actions import ActionRegistry, Condition, Section
from loomwire_engine.debug import Debugger, goals
from loomwire_engine.debug.cases.recording import seen_so_far
from loomwire_engine.kinds import note
from loomwire_i18n import tr


class DebugActions(QObject):
    """Adds the actions to a tab's registry. Their keys work while the tab is shown."""

    def __init__(self, page: QWidget, registry: ActionRegistry, session: DebugSession, tests: FlowTests) -> None:
        super().__init__(page)
        self._page, self._session, self._tests = page, session, tests
        add = partial(registry.add, Section.DEBUG)

        def step(name: str, text: str, keys: str, goal: Callable[[], goals.Goal], when: Condition) -> None:
            add(name, text, keys, lambda: session.run(goal()), when, repeats=True)

        step("continue", tr("debug.continue"), "F5", goals.end, self._can_go_on)
        add("pause", tr("runs.bar.pause"), "F6", session.pause, lambda: session.debugger and session.busy)
        add("step_back", tr("debug.step_back"), "F7", session.step_back, self._can_go_back, repeats=True)
        add(
            "step_back_over",
            tr("debug.step_back_over"),
            "Ctrl+F7",
            session.step_back_over,
            self._can_go_back,
            repeats=True,
        )
        add(
            "step_back_out", tr("debug.step_back_out"), "Shift+F7", session.step_back_out, self._is_inside, repeats=True
        )
        step("step_into", tr("debug.step"), "F11", goals.into, self._can_go_on)
        step("step_over", tr("debug.step_over"), "F10", lambda: goals.over(session.current.moment), self._can_go_on)
        step("step_out", tr("debug.step_out"), "Shift+F11", lambda: goals.out(session.current.moment), self._can_go_out)
        step(
            "next_round",
            tr("data.next_round"),
            "Ctrl+F11",
            lambda: goals.next_round(session.current.moment),
            self._is_in_loop,
        )
        step(
            "run_to_here",
            tr("debug.run_to_here"),
            "Ctrl+F10",
            lambda: goals.node(self._selected() or "", calls=session.current.moment.calls),
            self._has_target,
        )
        add("restart", tr("debug.restart"), "Ctrl+Shift+F5", session.restart, self._paused)
        add("stop", tr("debug.stop"), "Shift+F5", session.stop, lambda: session.active)
        add("breakpoint", tr("debug.toggle_breakpoint"), "F9", self._toggle_breakpoint, self._selected)
        add("condition", tr("debug.set_condition"), "Shift+F9", self._ask_condition, self._selected)
        add("save_case", tr("runs.page.test"), "", self._save_case, self._paused)
        add("run_tests", tr("tests.run"), "Ctrl+T", self._run_tests)
        add("check_tests", tr("mutation.check"), "", tests.check_cases)
        session.changed.connect(registry.refresh)
        session.document.selection_changed.connect(registry.refresh)
        registry.refresh()

    def _selected(self) -> str | None:
        document = self._session.document
        if len(document.selection.nodes) != 1:
            return None
        (name,) = document.selection.nodes
        node = document.report.structure.nodes.get(name)
        return name if node and node.kind != note.KIND.name else None

    def _paused(self) -> Debugger | None:
        """The debugger, unless it is busy on its thread."""
        return None if self._session.busy else self._session.debugger

    def _can_go_back(self) -> bool:
        debugger = self._paused()
        return debugger is not None and bool(debugger.position or debugger.caller)

    def _can_go_on(self) -> bool:
        debugger = self._paused()
        return debugger is not None and bool(
            debugger.caller or debugger.position < debugger.timeline.end or not debugger.state.ending
        )

    def _is_inside(self) -> bool:
        debugger = self._paused()
        return debugger is not None and bool(debugger.moment.rounds or debugger.caller)

    def _can_go_out(self) -> bool:
        return self._is_inside() and self._can_go_on()

    def _is_in_loop(self) -> bool:
        debugger = self._paused()
        return debugger is not None and self._can_go_on() and bool(debugger.moment.rounds)

    def _has_target(self) -> bool:
        debugger = self._paused()
        return debugger is not None and self._can_go_on() and self._selected() in debugger.program.nodes

    def _toggle_breakpoint(self) -> None:
        if node := self._selected():
            self._session.toggle_breakpoint(node)

    def _ask_condition(self) -> None:
        if node := self._selected():
            ConditionDialog(self._page, self._session, node).open()

    def _save_case(self) -> None:
        root = self._session.current.root
        timeline, host = seen_so_far(root), self._session.host
        if host is not self._session:  # the case belongs to the flow that was started
            self._session.show_run(root)
        (host.opened.findChild(FlowTests) or self._tests).record(lambda: timeline)

    def _run_tests(self) -> None:
        self._tests.wanted.emit()
        self._tests.run()
