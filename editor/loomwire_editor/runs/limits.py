"""Raises the limit that a run failed on, so that it can go on from there."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from loomwire_editor.look.dialogs import Dialog
from loomwire_editor.look.widgets import Label
from loomwire_engine.flow import Flow, Node
from loomwire_engine.flow.model import MAX_ROUNDS, MAX_VISITS
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport


class Raise(NamedTuple):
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


def raises_for(report: "RunReport") -> tuple[Raise, Raise] | None:
    """The least that lets the run go on, and what is likely to see it through. None if no limit is in its way."""
    error, state, program = report.error, report.state, report.version.program
    if not (error and state and report.event) or state.pending:  # with a step in hand, the limit was a called run's
        return None
    visits = program.limits.visits
    if error.code == "visit_limit_exceeded" and visits < MAX_VISITS:
        return Raise(visits + 1), Raise(min(visits * 10, MAX_VISITS))
    if error.code != "loop_limit_exceeded" or not state.loops:
        return None
    loop = state.loops[-1]
    least = loop.rounds or loop.round + 1
    rounds = min(loop.rounds or loop.round * 10, MAX_ROUNDS)
    enough = min(max(visits, state.visits + rounds * len(program.places)), MAX_VISITS)
    return (Raise(visits, loop.visit.node, least), Raise(enough, loop.visit.node, rounds)) if least <= rounds else None


class LimitDialog(Dialog):
    def __init__(
        self, parent: QWidget, least: Raise, likely: Raise, note: str, then: Callable[[Raise], object]
    ) -> None:
        super().__init__(parent, tr("runs.limit.raise"))
        self.setFixedWidth(460)
        self._loop, self._then, self._form = least.loop, then, QFormLayout()
        self.body.addWidget(Label(note, wrap=True))
        self.body.addLayout(self._form)
        self._rounds = (
            self._add(tr("runs.limit.rounds"), least.rounds, likely.rounds, MAX_ROUNDS) if least.loop else None
        )
        self._visits = self._add(tr("runs.limit.visits"), least.visits, likely.visits, MAX_VISITS)
        self.add_button(tr("button.cancel"), "plain", self.reject)
        self.add_button(tr("runs.limit.go_on"), "primary", self._take).setObjectName("go_on")

    def _add(self, name: str, least: int, likely: int, most: int) -> QSpinBox:
        box = QSpinBox(minimum=least, maximum=most, value=likely)
        box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        box.setAccessibleName(name)
        self._form.addRow(Label(name), box)
        return box

    def _take(self) -> None:
        self.accept()
        self._then(Raise(self._visits.value(), self._loop, self._rounds.value() if self._rounds else 0))
