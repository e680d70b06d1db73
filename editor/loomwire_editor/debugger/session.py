"""The debugging of one open flow. It outlives the views, and its breakpoints and watches outlive a run."""

from collections.abc import Callable
from operator import is_
from pathlib import Path
from threading import Event

from PySide6.QtCore import Signal

from loomwire_editor.debugger.drive import Drive
from loomwire_editor.debugger.likeness import runs_alike
from loomwire_editor.document.marks import RunMarks
from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.store_client.hub import Hub
from loomwire_editor.widgets.line import short_name
from loomwire_engine.debug import Debugger, goals
from loomwire_engine.debug.debugger import checked_program
from loomwire_engine.debug.masking import MaskedScope
from loomwire_engine.debug.progress import progress_at
from loomwire_engine.flow import Flow, FlowChange, Node
from loomwire_engine.kinds.base import Answer
from loomwire_engine.values import Json
from loomwire_i18n import Reason, Refusal

Opened = tuple[Debugger, Reason | None]


class DebugSession(Drive):
    started = Signal()
    pointed = Signal(object)  # the node that the tester will want to look at
    folder_needed = Signal(object)  # what to do once the flow has been saved

    def __init__(self, hub: Hub, opened: OpenFlow) -> None:
        super().__init__(opened)
        self.hub, self.opened, self.document = hub, opened, opened.document
        self.watches: list[str] = []
        self.notice: Reason | None = None  # about the run as it was opened
        self._sight = MaskedScope({})
        self._compared: tuple[Flow, Flow] | None = None
        self._alike = True
        self.home: Path | None = None  # of a stored run
        self._deleted: dict[str, tuple[Node, str]] = {}  # with their breakpoints, for an undo
        self.document.changed.connect(self._follow)

    @property
    def name(self) -> str:
        return self.document.flow.name or self.opened.title

    @property
    def folder(self) -> Path:
        return self.document.path.parent if self.document.path else self.home or Path.cwd()

    @property
    def marks(self) -> RunMarks | None:
        if self.debugger is None:
            return None
        picture = progress_at(self.debugger.timeline, self.debugger.position)
        return RunMarks(picture.statuses, frozenset(picture.taken), picture.rounds, self.debugger.moment.node)

    @property
    def sight(self) -> MaskedScope:
        earlier, self._sight = self._sight, self.debugger.masked_scope if self.debugger else MaskedScope({})
        self._sight.learn_from(earlier)
        return self._sight

    @property
    def values(self) -> dict[str, Json]:
        """All that an expression can read here, but `run` and `now`. They are masked."""
        sight = self.masked_scope
        return {name: sight[name] for name in sight if name not in ("run", "now")}

    @property
    def outdated(self) -> bool:
        """Whether the flow on the canvas no longer does what the run would go on to do."""
        flows = self.debugger and (self.debugger.timeline.program.flow, self.document.flow)
        if flows and not (self._compared and all(map(is_, flows, self._compared))):
            self._compared, self._alike = flows, runs_alike(*flows)
        return bool(flows) and not self._alike

    def title_of(self, node: str) -> str:
        place = self.debugger.timeline.nodes.get(node) if self.debugger else None
        found = self.document.report.structure.nodes.get(node) or (place.node if place else None)
        return short_name(found.title if found else node)

    def start(self, given: Json) -> None:
        """It runs to a breakpoint if there is one, and else waits before the first step. Raises `Refusal`."""
        debugger = Debugger.start(checked_program(self.document.flow), given, self.name)
        self.adopt((debugger, None))
        if self.breakpoints and debugger.program.trigger not in self.breakpoints:
            self.run(goals.end())

    def load(self, work: Callable[[Event], Opened], refused: Callable[[Reason], object]) -> None:
        """For a run that has to be walked before it can be shown."""

        def fail(reason: Reason) -> None:
            self.rest()
            refused(reason)

        self.stop()
        self.jobs.start(work, self._show_loaded, fail)
        self.changed.emit()

    def adopt(self, opened: Opened) -> None:
        self.jobs.drop()
        self.debugger, self.notice = opened
        self.rest()
        self.started.emit()

    def stop(self) -> None:
        self.jobs.drop()
        self.debugger = self.notice = None
        self.rest()

    def restart(self, *, to_here: bool = False) -> None:
        """On the flow as it is now, with the same input and answers."""
        here = self.held.moment
        try:
            self.adopt((self.held.restarted(checked_program(self.document.flow)), None))
        except Refusal as refusal:
            self.rest(refusal.reason)
            return
        if to_here and here.visits:
            self.run(goals.node(here.node, here.rounds) if here.node else goals.end(), heed_breakpoints=False)

    def step_back(self) -> None:
        self.go_to(self.held.timeline.rest_before(self.held.position))

    def go_to_round(self, loop: str, number: int) -> None:
        """Within the rounds on view of the loops around it."""
        debugger, marks = self.held, self.marks
        assert marks
        if loop not in marks.rounds:  # a dialog can outlast the version of the flow that had this loop
            return
        rounds: tuple[int, ...] = (number,)
        inner = debugger.program.nodes[loop].node.parent
        while inner:
            rounds, inner = (marks.rounds[inner][0], *rounds), debugger.program.nodes[inner].node.parent
        if (position := debugger.timeline.round_start(loop, rounds)) is not None:
            self.go_to(position)
        elif not self.jobs.busy and rounds > debugger.moment.rounds:
            self.run(goals.round_of(rounds), heed_breakpoints=False)

    def go_to_setter(self, name: str) -> None:
        if (position := self.held.timeline.where_set(name, self.held.position)) is not None:
            self.go_to(position)
            self.pointed.emit(self.held.moment.node)

    def set_variable(self, name: str, value: Json) -> None:
        """Raises `Refusal`."""
        self.held.set_variable(name, value)
        self.notice = None
        self.rest()

    def answer(self, answer: Answer, pin: bool) -> None:
        self.notice = None
        super().answer(answer, pin)

    def set_breakpoint(self, node: str, condition: str | None) -> None:
        """None removes it."""
        if condition is None:
            self.breakpoints.pop(node, None)
        else:
            self.breakpoints[node] = condition
        self.changed.emit()

    def toggle_breakpoint(self, node: str) -> None:
        self.set_breakpoint(node, None if node in self.breakpoints else "")

    def unpin(self, node: str) -> None:
        self.held.answers.pins.pop(node, None)
        self.changed.emit()

    def _show_loaded(self, opened: Opened) -> None:
        self.adopt(opened)
        self.pointed.emit(self.held.moment.node)

    def _follow(self, change: FlowChange) -> None:
        if self.debugger or self.breakpoints or self._deleted:
            gone = self.breakpoints.keys() & change.removed_nodes
            for node in change.before.nodes if gone else ():
                if node.id in gone and node.id in self.breakpoints:
                    self._deleted[node.id] = node, self.breakpoints.pop(node.id)
            for node in change.changed_nodes:
                if node.id in self._deleted and self._deleted[node.id][0] is node:  # not a new one with the same id
                    self.breakpoints[node.id] = self._deleted.pop(node.id)[1]
            self.changed.emit()
