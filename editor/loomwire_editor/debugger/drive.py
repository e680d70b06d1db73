"""Moves a debugger in slices, so that the window goes on answering."""

import time

from PySide6.QtCore import QObject, QTimer, Signal

from loomwire_editor.background.job import Jobs
from loomwire_engine.debug import Debugger, Goal, StopReason, goals
from loomwire_engine.kinds.base import Answer
from loomwire_i18n import Reason

_SLICE_SECONDS, _SECONDS_BETWEEN_PICTURES = 0.02, 0.15


class Drive(QObject):
    changed = Signal()
    arrived = Signal()  # it has come to rest somewhere

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.debugger: Debugger | None = None
        self.breakpoints: dict[str, str] = {}
        self.trouble: Reason | None = None  # until the next move
        self.jobs = Jobs(self)
        self._goal, self._heeds, self._shown_at = goals.into(), True, 0.0
        self._slices = QTimer(self, interval=0)
        self._slices.timeout.connect(self._slice)

    @property
    def walking(self) -> bool:
        return self._slices.isActive()

    @property
    def busy(self) -> bool:
        return self.walking or self.jobs.busy

    @property
    def active(self) -> bool:
        return self.debugger is not None or self.busy

    @property
    def held(self) -> Debugger:
        assert self.debugger
        return self.debugger

    def run(self, goal: Goal, *, heed_breakpoints: bool = True) -> None:
        """A question on the way stops it, and the answer lets it go on to the same goal."""
        self._goal, self._heeds, self._shown_at, self.trouble = goal, heed_breakpoints, 0, None
        self._slices.start()
        self._slice()

    def pause(self) -> None:
        self._goal = goals.into()
        self.jobs.hurry()

    def go_to(self, position: int) -> None:
        if not self.jobs.busy:
            self.held.go_to(position)
            self.rest()

    def answer(self, answer: Answer, pin: bool) -> None:
        self.held.answer(answer, pin=pin)
        self.run(self._goal, heed_breakpoints=self._heeds)

    def rest(self, trouble: Reason | None = None) -> None:
        self._slices.stop()
        self._goal, self._heeds, self.trouble = goals.into(), True, trouble
        self.changed.emit()
        self.arrived.emit()

    def _slice(self) -> None:
        debugger = self.held
        debugger.breakpoints = self.breakpoints if self._heeds else {}
        self._slices.stop()  # so that a fault in the walk is not met again and again
        halt = debugger.run_for(self._goal, _SLICE_SECONDS)
        if halt is None:
            self._slices.start()
            if time.monotonic() > self._shown_at + _SECONDS_BETWEEN_PICTURES:
                self.changed.emit()
                self._shown_at = time.monotonic()
        elif halt is StopReason.QUESTION:
            self.changed.emit()
            self.arrived.emit()
        else:
            untested = debugger.trouble if halt is StopReason.BREAKPOINT else None
            self.rest(untested and Reason("breakpoint_untested", problem=untested))
