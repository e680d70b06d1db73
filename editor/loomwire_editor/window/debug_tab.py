"""The debugger's part of a tab: its actions, bar and prompt, and its markers on the canvas."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.canvas.view import HEAD, Canvas
from loomwire_editor.debugger.actions import DebugActions
from loomwire_editor.debugger.bar import DebugBar
from loomwire_editor.debugger.cases.suite import FlowTests
from loomwire_editor.debugger.prompt import DebugPrompt
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.document.decorations import DebugMarkers
from loomwire_editor.widgets.actions import ActionRegistry
from loomwire_editor.widgets.basic import Button, Caption
from loomwire_editor.widgets.dialogs import tell
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.widgets.focus import holds_focus
from loomwire_editor.widgets.theme import themes
from loomwire_engine.debug.cases.recording import Recording
from loomwire_engine.debug.timeline import TimelineMoment
from loomwire_engine.values import Json
from loomwire_engine.values.text import one_line
from loomwire_i18n import Reason, Refusal, tr

_ZOOM_BAR = 56


class DebugTab(QObject):
    def __init__(self, page: QWidget, column: QVBoxLayout, canvas: Canvas, tests: FlowTests) -> None:
        """`column` holds the canvas."""
        super().__init__(page)
        self._page, self._canvas, self.tests = page, canvas, tests
        self.session = session = tests.session
        self._arrived_at: TimelineMoment | None = None
        self.registry = ActionRegistry(page)
        self.registry.include(canvas.registry)
        DebugActions(page, self.registry, session, tests)
        tests.recorded.connect(self._review)
        self._bar, self._notice, self._prompt = (
            DebugBar(session, self.registry),
            _DebugNotice(session),
            DebugPrompt(session),
        )
        column.insertWidget(column.indexOf(canvas), self._bar)
        column.insertWidget(column.indexOf(canvas), self._notice)
        column.addWidget(self._prompt)
        canvas.node_actions += [self.registry[name] for name in ("breakpoint", "condition", "run_to_here")]
        canvas.breakpoint_clicked.connect(session.toggle_breakpoint)
        for signal in (session.changed, themes.changed):
            signal.connect(self._follow)
        tests.changed.connect(self._show_markers)
        # Once the prompt and the panel have taken their room from the canvas.
        self._soon = QTimer(self, interval=0, singleShot=True)
        self._soon.timeout.connect(self._keep_in_view)
        session.arrived.connect(self._arrive)
        session.pointed.connect(self._point)
        self._follow()

    def _review(self, recording: Recording) -> None:
        from loomwire_editor.debugger.cases.review import RecordingDialog

        RecordingDialog(self._page, self.tests, recording).open()

    def start(self) -> None:
        """Asks for the input, and starts to debug. The caller has checked that the flow has no errors."""
        from loomwire_editor.starting.input_dialog import ask_input

        ask_input(self._page, self.session.client, self.session.document, self._start_with, tr("debug.start"))

    def _refuse(self, reason: Reason) -> None:
        tell(self._page, tr("window.fault_title"), str(reason))

    def _start_with(self, given: Json, request: Json) -> None:
        try:
            self.session.start(given, request)
        except Refusal as refusal:
            self._refuse(refusal.reason)

    def _follow(self) -> None:
        focused = self._page.window().focusWidget() if self._page.isVisible() and holds_focus(self._page) else None
        for part in (self._bar, self._prompt):
            part.follow()
            part.setVisible(self.session.active)
        self._notice.follow()
        if focused and not (focused.isVisible() and focused.isEnabled()):
            self._canvas.setFocus()
        self._show_markers()

    def _show_markers(self) -> None:
        pinned = frozenset(self.session.pinned)
        markers = DebugMarkers(
            dict(self.session.breakpoints),
            pinned,
            self.tests.uncovered,
            can_break=True,
            survivors=self.tests.check.marks,
        )
        self._canvas.flow_scene.set_markers(markers)

    def _arrive(self) -> None:
        moment = self.session.debugger.moment if self.session.debugger else None
        if moment and moment is self._arrived_at:  # the tester asked to go on, but the run needs an answer
            self._prompt.take_focus()
        self._arrived_at = moment
        self._soon.start()

    def _keep_in_view(self) -> None:
        canvas, node = self._canvas, self._arrived_at.node if self._arrived_at else None
        if node is None or node not in canvas.arrangement.nodes:
            return
        if node in canvas.arrangement.hidden:
            canvas.reveal(node)
        head = canvas.flow_scene.nodes[node].frame()
        head.setSize(head.size().boundedTo(HEAD))
        seen = canvas.mapFromScene(head).boundingRect()
        clear = canvas.viewport().rect().adjusted(8, 8, -8, -_ZOOM_BAR)
        if not clear.contains(seen) or canvas.minimap.geometry().intersects(seen):
            canvas.bring_into_view(head)
            canvas.centerOn(head.center())

    def _point(self, node: str | None) -> None:
        if node:
            self._canvas.reveal(node)


class _DebugNotice(QFrame):
    def __init__(self, session: DebugSession) -> None:
        super().__init__()
        self.setObjectName("debug_notice")
        self._session, self._text = session, Caption(look="plain")
        self._apply = Button(tr("debug.apply"))
        self._apply.setObjectName("apply_changes")
        self._apply.setToolTip(tr("debug.apply_help"))
        self._apply.clicked.connect(lambda: session.restart(to_here=True))
        line = QHBoxLayout(self)
        set_margins(line, 16, 5, 8, 5)
        line.addWidget(self._text, 1)
        line.addWidget(self._apply)

    def follow(self) -> None:
        session = self._session
        said = [one_line(str(each or "")) for each in (session.notice, session.marks.trouble)]
        said.append(tr("debug.outdated") if session.outdated else "")
        self._text.say("\n".join(filter(None, said)))
        self._apply.setVisible(session.outdated)
        self._apply.setEnabled(not session.busy)
        self.setVisible(any(said))
