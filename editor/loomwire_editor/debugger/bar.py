"""The bar over the canvas while debugging: the ways to move, and the timeline's slider."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSlider

from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.widgets.actions import ActionButton, ActionRegistry
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.direction import keep_left_to_right
from loomwire_editor.widgets.forms import named
from loomwire_i18n import tr

_MOVES = {
    "continue": "play",
    "pause": "pause",
    "step_back": "step-backward",
    "step_into": "debug-step-into",
    "step_over": "debug-step-over",
    "step_out": "debug-step-out",
    "next_round": "rotate-right",
    "run_to_here": "ray-start-arrow",
    "breakpoint": "record-circle-outline",
}
_ENDINGS = {"save_case": "flask-plus-outline", "restart": "restart", "stop": "stop"}


class DebugBar(QFrame):
    def __init__(self, session: DebugSession, actions: ActionRegistry) -> None:
        super().__init__()
        self.setObjectName("debug_bar")
        self._session, self._count = session, Label(look="caption")
        self._count.setObjectName("debug_step")
        self._slider = named(QSlider(Qt.Orientation.Horizontal), "timeline_slider", tr("debug.timeline"))
        self._slider.valueChanged.connect(self._scrub)
        self._buttons = {
            name: ActionButton(actions[name], "flat", icon, icon_only=True)
            for name, icon in (_MOVES | _ENDINGS).items()
        }
        keep_left_to_right(self)  # its arrows and its slider go the way that the flow does
        line = QHBoxLayout(self)
        line.setContentsMargins(10, 4, 8, 4)
        line.setSpacing(1)
        for name in _MOVES:
            line.addWidget(self._buttons[name])
        for part, stretch in ((self._slider, 1), (self._count, 0)):
            line.addSpacing(10)
            line.addWidget(part, stretch)
        line.addSpacing(10)
        for name in _ENDINGS:
            line.addWidget(self._buttons[name])

    def follow(self) -> None:
        session, debugger = self._session, self._session.debugger
        self._buttons["continue"].setVisible(not session.busy)
        self._buttons["pause"].setVisible(session.busy)
        self._slider.setEnabled(bool(debugger) and not session.jobs.busy)
        if debugger is None:
            self._count.clear()
            return
        timeline = debugger.timeline
        with QSignalBlocker(self._slider):
            self._slider.setMaximum(len(timeline.rests) - 1)
            self._slider.setPageStep(max(len(timeline.rests) // 20, 1))
            self._slider.setValue(timeline.rest_number(debugger.position))
        total = timeline.moments[-1].step
        widest = tr("debug.step_of", step=total, total=total)  # so that the slider keeps its length under the pointer
        self._count.setMinimumWidth(self._count.fontMetrics().horizontalAdvance(widest) + 8)
        self._count.setText(tr("debug.step_of", step=debugger.moment.step, total=total))

    def _scrub(self, number: int) -> None:
        rests = self._session.current.timeline.rests
        self._session.go_to(rests[min(number, len(rests) - 1)])
