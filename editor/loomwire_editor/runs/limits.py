"""Raises the limit that a run failed on, so that it can go on from there."""

from collections.abc import Callable
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_engine.flow import Flow, Node
from loomwire_engine.flow.model import MAX_ROUNDS, MAX_VISITS
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.validation.keys import without_ignored_keys
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport, Session

_VISITS, _ROUNDS = "visit_limit_exceeded", "loop_limit_exceeded"


class RaisedLimits(NamedTuple):
    visits: int
    loop: str | None = None
    rounds: int = 0

    def applied_to(self, flow: Flow) -> Flow:
        """No limit is lowered."""
        limits = {
            name: new for name in ("visits", "rounds") if (new := getattr(self, name)) > getattr(flow.limits, name)
        }
        nodes = tuple(self._loosened(node) if node.id == self.loop else node for node in flow.nodes)
        return flow.model_copy(update={"limits": flow.limits.model_copy(update=limits), "nodes": nodes})

    def _loosened(self, loop: Node) -> Node:
        own = loop.config.get("max_rounds")
        if not isinstance(own, int) or own >= self.rounds:
            return loop
        return loop.model_copy(update={"config": loop.config | {"max_rounds": self.rounds}})


class ExceededLimit(NamedTuple):
    """A limit that a run failed on, with the values to offer in its place."""

    report: "RunReport"  # of the run that hit it, which may be a called one
    event: int  # which may be a caller's
    least: RaisedLimits  # that lets it go on
    likely: RaisedLimits  # to see it through

    def resubmit(self, session: "Session", raised: RaisedLimits) -> None:
        flow = raised.applied_to(without_ignored_keys(self.report.version.flow))
        if self.report.event is None:  # a resubmit knows a called flow by its name
            flow = flow.model_copy(update={"name": self.report.run.flow})
        session.failed.resubmit(self.event, flow=flow)


def find_limit(session: "Session", report: "RunReport") -> ExceededLimit | None:
    """The limit that failed this run, itself or through the runs that it called."""
    error = report.error
    if report.status is not RunStatus.FAILED or error is None or error.code not in (_VISITS, _ROUNDS):
        return None
    holder, origin = report, session.runs.show(error.causes[-1].run) if error.causes else report
    while holder.event is None and holder.caller and holder.caller.status is RunStatus.FAILED:
        holder = session.runs.show(holder.caller.run)
    raises = _raises(origin, error.code)
    return ExceededLimit(origin, holder.event.id, *raises) if raises and holder.event else None


def _raises(report: "RunReport", code: str) -> tuple[RaisedLimits, RaisedLimits] | None:
    """None if the limit is as high as it goes."""
    state, program = report.state, report.version.program
    loops, limits = state.loops if state else [], program.limits
    lengths = [loop.rounds or loop.round + 1 for loop in loops]
    if code == _VISITS:
        least = RaisedLimits(limits.visits + 1, None, limits.rounds)
    elif loops:
        least = RaisedLimits(limits.visits, loops[-1].visit.node, lengths[-1])
    else:
        return None
    if least.visits > MAX_VISITS or least.rounds > MAX_ROUNDS:
        return None
    rounds = _with_room(max(least.rounds, limits.rounds), MAX_ROUNDS)
    # The open loops multiply, and the innermost may next time be as long as the new limit allows.
    needed = (state.visits if state else 0) + prod(lengths[:-1]) * rounds * len(program.nodes)
    return least, RaisedLimits(_with_room(max(needed, limits.visits), MAX_VISITS), least.loop, rounds)


def _with_room(needed: int, most: int) -> int:
    """The first power of ten that is at least twice as much, since the next list is likely to be longer."""
    roomy: int = 10 ** len(str(2 * needed - 1))
    return min(roomy, most)


class LimitDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        least: RaisedLimits,
        likely: RaisedLimits,
        note: str,
        then: Callable[[RaisedLimits], object],
    ) -> None:
        super().__init__(parent, tr("runs.limit.raise"))
        self.setFixedWidth(460)
        self._loop, self._then, self._form = least.loop, then, QGridLayout()
        self.body.addWidget(Label(note, wrap=True))
        self.body.addLayout(self._form)
        self._rounds = self._add(tr("inspector.flow.rounds"), least.rounds, likely.rounds, MAX_ROUNDS)
        self._visits = self._add(tr("inspector.flow.visits"), least.visits, likely.visits, MAX_VISITS)
        self.add_button(tr("button.cancel"), "plain", self.reject)
        self.add_button(tr("runs.limit.go_on"), "primary", self._take).setObjectName("go_on")

    def _add(self, name: str, least: int, likely: int, most: int) -> QSpinBox:
        box = QSpinBox(minimum=least, maximum=most, value=likely)
        box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        box.setAccessibleName(name)
        self._form.addWidget(Label(name), row := self._form.rowCount(), 0)
        self._form.addWidget(box, row, 1)
        return box

    def _take(self) -> None:
        self.accept()
        self._then(RaisedLimits(self._visits.value(), self._loop, self._rounds.value()))
