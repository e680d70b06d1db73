"""The debugger's commands for one tab, with the keys of a usual IDE."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from loomwire_editor.debugger.cases.suite import FlowTests
from loomwire_editor.debugger.dialogs import ConditionDialog
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.widgets.actions import make_action
from loomwire_engine.debug import goals
from loomwire_engine.kinds import note
from loomwire_i18n import tr


class Needs(Enum):
    NOTHING = auto()
    NODE = auto()
    SESSION = auto()
    BUSY = auto()
    REST = auto()
    PAST = auto()
    FUTURE = auto()
    LOOP = auto()
    TARGET = auto()


class Move(NamedTuple):
    name: str
    text: str
    keys: str
    needs: Needs
    run: Callable[[], object]


class DebugActions(QObject):
    """Their keys work while the page is shown."""

    def __init__(self, page: QWidget, session: DebugSession, tests: FlowTests) -> None:
        super().__init__(page)
        self._page, self._session, self._tests = page, session, tests
        self._moves = {move.name: move for move in (*self._of_stepping(), *self._of_the_rest())}
        self.named = {name: self._make(move) for name, move in self._moves.items()}
        page.addActions(list(self.named.values()))
        session.changed.connect(self._enable)
        session.document.selection_changed.connect(self._enable)
        self._enable()

    def _of_stepping(self) -> Iterator[Move]:
        session, future = self._session, Needs.FUTURE
        run = session.run
        yield Move("continue", tr("debug.continue"), "F5", future, lambda: run(goals.end()))
        yield Move("pause", tr("runs.bar.pause"), "F6", Needs.BUSY, session.pause)
        yield Move("step_back", tr("debug.step_back"), "F7", Needs.PAST, session.step_back)
        yield Move("step_into", tr("debug.step"), "F11", future, lambda: run(goals.into()))
        yield Move("step_over", tr("debug.step_over"), "F10", future, lambda: run(goals.over(session.held.moment)))
        yield Move(
            "step_out", tr("debug.step_out"), "Shift+F11", Needs.LOOP, lambda: run(goals.out(session.held.moment))
        )
        text = tr("debug.next_round")
        yield Move("next_round", text, "Ctrl+F11", Needs.LOOP, lambda: run(goals.next_round(session.held.moment)))
        yield Move("run_to_here", tr("debug.run_to_here"), "Ctrl+F10", Needs.TARGET, self._run_to_here)

    def _of_the_rest(self) -> Iterator[Move]:
        session = self._session
        yield Move("restart", tr("debug.restart"), "Ctrl+Shift+F5", Needs.REST, session.restart)
        yield Move("stop", tr("debug.stop"), "Shift+F5", Needs.SESSION, session.stop)
        yield Move("breakpoint", tr("debug.toggle_breakpoint"), "F9", Needs.NODE, self._toggle_breakpoint)
        yield Move("condition", tr("debug.set_condition"), "Shift+F9", Needs.NODE, self._ask_condition)
        yield Move("save_case", tr("runs.page.test"), "", Needs.REST, self._save_case)
        yield Move("run_tests", tr("tests.run"), "Ctrl+T", Needs.NOTHING, self._run_tests)

    def _make(self, move: Move) -> QAction:
        action = make_action(self, move.name, move.text, move.keys)
        action.setAutoRepeat(move.needs in (Needs.PAST, Needs.FUTURE, Needs.LOOP, Needs.TARGET))
        action.setShortcutVisibleInContextMenu(True)
        action.triggered.connect(self._run)
        return action

    def _run(self) -> None:
        self._moves[self.sender().objectName()].run()

    def _selected(self) -> str | None:
        document = self._session.document
        if len(document.selection.nodes) != 1:
            return None
        (name,) = document.selection.nodes
        node = document.report.structure.nodes.get(name)
        return name if node and node.kind != note.KIND.name else None

    def _enable(self) -> None:
        session, debugger, node = self._session, self._session.debugger, self._selected()
        met = {Needs.NOTHING: True, Needs.NODE: bool(node), Needs.SESSION: session.active}
        if debugger and session.busy:
            met[Needs.BUSY] = True
        elif debugger:
            future = debugger.position < debugger.timeline.end or not debugger.state.ending
            met |= {Needs.REST: True, Needs.PAST: debugger.position > 0, Needs.FUTURE: future}
            met[Needs.LOOP] = future and bool(debugger.moment.rounds)
            met[Needs.TARGET] = future and node in debugger.program.nodes
        for name, action in self.named.items():
            action.setEnabled(met.get(self._moves[name].needs, False))

    def _run_to_here(self) -> None:
        self._session.run(goals.node(self._selected() or ""))

    def _toggle_breakpoint(self) -> None:
        if node := self._selected():
            self._session.toggle_breakpoint(node)

    def _ask_condition(self) -> None:
        if node := self._selected():
            ConditionDialog(self._page, self._session, node).open()

    def _save_case(self) -> None:
        timeline = self._session.held.timeline.snapshot()
        self._tests.record(lambda: timeline)

    def _run_tests(self) -> None:
        self._tests.wanted.emit()
        self._tests.run()
