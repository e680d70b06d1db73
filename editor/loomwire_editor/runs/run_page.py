"""The page of one stored run: its canvas, ledger and details, kept in step with each other."""

from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, Protocol, cast

from PySide6.QtCore import Qt, QTimer, Signal, SignalInstance
from PySide6.QtWidgets import QAbstractButton, QFrame, QHBoxLayout, QSplitter, QTabWidget, QVBoxLayout, QWidget

from loomwire_editor.document.decorations import RunDecorations
from loomwire_editor.document.document import Document
from loomwire_editor.runs.details import RunDetailsPanel, run_details, step_details
from loomwire_editor.runs.follower import RunFollower
from loomwire_editor.runs.history import RunHistory
from loomwire_editor.runs.ledger import StepTable
from loomwire_editor.runs.run_bar import RunBar
from loomwire_editor.runs.variables_tree import VariablesTree
from loomwire_editor.widgets.basic import Button, ElidedLabel, share_room
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.widgets.focus import controls_in
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Step

_LEAST_ZOOM, _CLOSE_ZOOM = 0.4, 0.7


class RunCanvas(Protocol):
    """What a run's page needs of the widget that draws its flow. The window supplies one."""

    document: Document

    @property
    def round_picked(self) -> SignalInstance: ...
    @property
    def zoom(self) -> float: ...
    def zoom_to(self, zoom: float) -> None: ...
    def fit(self) -> None: ...
    def show_run(self, decorations: RunDecorations | None) -> None: ...
    def reveal(self, node_id: str) -> None: ...
    def bring_node_into_view(self, node: str) -> None: ...


class RunPage(QWidget):
    debug_requested = Signal(object)  # run id
    test_requested = Signal(object)

    def __init__(self, follower: RunFollower, make_canvas: Callable[[Document], RunCanvas]) -> None:
        super().__init__()
        self._make_canvas = make_canvas
        self._follower, self._turning, self._unframed = follower, False, False
        self._history: RunHistory | None = None
        self.canvas: RunCanvas | None = None
        self.bar, self.details = RunBar(follower, on_run_page=True), RunDetailsPanel()
        self.steps, self.variables, self._title = StepTable(), VariablesTree(), ElidedLabel("lead")
        self._title.setObjectName("run_title")
        self._stage, tabs = QWidget(), QTabWidget()
        self._stage_layout = QVBoxLayout(self._stage)
        self._stage_layout.setContentsMargins(0, 0, 0, 0)
        tabs.tabBar().setAccessibleName(tr("window.panels"))
        tabs.addTab(self.steps, tr("panel.ledger"))
        tabs.addTab(self.variables, tr("column.variables"))
        middle = _split(Qt.Orientation.Vertical, self._stage, tabs, 220)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._heading())
        column.addWidget(self.bar)
        column.addWidget(_split(Qt.Orientation.Horizontal, middle, self.details, 300), 1)
        self.steps.step_picked.connect(self._go_to_step)
        follower.changed.connect(self._follow)

    def _heading(self) -> QFrame:
        heading = QFrame()
        heading.setObjectName("run_heading")
        debug = Button(tr("runs.page.debug"), icon_name="bug-outline")
        test = Button(tr("runs.page.test"), icon_name="flask-outline")
        line = QHBoxLayout(heading)
        set_margins(line, 16, 8, 8, 8)
        line.addWidget(self._title, 1)
        for button, name, signal in (
            (debug, "debug_run", self.debug_requested),
            (test, "save_test", self.test_requested),
        ):
            button.setObjectName(name)
            button.clicked.connect(lambda checked=False, signal=signal: signal.emit(self._follower.run))
            line.addWidget(button)
        return heading

    def _follow(self) -> None:
        history, before = self._follower.history, self._history
        if history is None:
            return
        self._history, report = history, history.report
        if self.canvas is None or history is not before:
            self._draw(history)
        assert self.canvas
        self._title.say(report.run.title or report.run.flow)
        self.canvas.show_run(self._follower.decorations)
        self.steps.show_history(history)
        self.variables.show_report(self._follower.shown)
        self._show_selected()
        if history is not before:
            QTimer.singleShot(0, cast(QWidget, self.canvas), self._frame)  # once it has its size

    def _frame(self) -> None:
        """The whole flow if it can be made out that way, else the place where the run is or failed."""
        canvas, report = self.canvas, self._follower.report
        if canvas is None or report is None:
            return
        if self._unframed:
            self._unframed = False
            canvas.fit()
            if canvas.zoom < _LEAST_ZOOM:
                canvas.zoom_to(_CLOSE_ZOOM)
        node = (report.error and report.error.node) or (report.state and report.state.node)
        canvas.bring_node_into_view(node or report.version.program.trigger)

    def _draw(self, history: RunHistory) -> None:
        """Runs of one version share a canvas, so that going through them keeps the view and the picked node."""
        flow, old = history.report.version.flow, cast(QWidget | None, self.canvas)
        if self.canvas and self.canvas.document.flow == flow:
            return
        document, self._unframed = Document(flow), True
        self.canvas = self._make_canvas(document)
        canvas = cast(QWidget, self.canvas)
        document.setParent(canvas)
        self.canvas.round_picked.connect(self._follower.pick_round)
        document.selection_changed.connect(self._show_selected)
        self._stage_layout.addWidget(canvas)
        self._order_focus(canvas)
        if old:
            old.hide()
            old.deleteLater()

    def _order_focus(self, canvas: QWidget) -> None:
        """Qt puts a new canvas at the end of the window."""
        on_canvas = canvas.findChildren(QAbstractButton)
        for earlier, later in pairwise([*controls_in(self.bar), canvas, *on_canvas]):
            QWidget.setTabOrder(earlier, later)

    def _go_to_step(self, step: "Step") -> None:
        assert self.canvas
        self._turning = True  # between the two changes, another step is the picked one
        self._follower.show_step(step)
        self.canvas.reveal(step.last.node)
        self._turning = False
        self._show_selected()

    def _show_selected(self) -> None:
        history, nodes = self._follower.history, self.canvas.document.selection.nodes if self.canvas else ()
        if history is None or self._turning:
            return
        node = next(iter(nodes)) if len(nodes) == 1 else None
        step = self._follower.steps.get(node or "")
        self.steps.mark(step)
        self.details.show_details(step_details(history, node, step) if node else run_details(history))


def _split(way: Qt.Orientation, main: QWidget, aside: QWidget, size: int) -> QSplitter:
    splitter = QSplitter(way)
    splitter.addWidget(main)
    splitter.addWidget(aside)
    share_room(splitter, 0, size)
    return splitter
