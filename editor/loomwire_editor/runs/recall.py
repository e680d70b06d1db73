"""What the nodes of a followed run saw. It is replayed off the window's thread, and only once a node is asked about."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from loomwire_editor.background.job import Jobs
from loomwire_editor.runs.follower import RunFollower
from loomwire_engine.debug.masking import MaskedScope
from loomwire_engine.debug.preview import LoopRound, PreviewPoint, scope_at
from loomwire_engine.debug.replay import Replay
from loomwire_engine.walk.ledger import RunRecord

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport


class _Replayer:
    """Of one run. One piece of work at a time uses it, and never on the window's thread."""

    def __init__(self) -> None:
        self.record: RunRecord | None = None
        self._replay: Replay | None = None

    def sight(self, record: RunRecord, viewpoint: PreviewPoint) -> MaskedScope:
        if self._replay is None or self._replay.run.masked != record.masked:
            self._replay = Replay(record)
        if record is not self.record:
            self._replay.follow(record)
        self.record = record
        sight = scope_at(self._replay.timeline, viewpoint)
        for each in (sight, *sight.in_round.values()):
            dict(each)  # masks every value here
        return sight


class Recall(QObject):
    ready = Signal()

    def __init__(self, follower: RunFollower) -> None:
        super().__init__(follower)
        self._follower, self._jobs = follower, Jobs(self)
        self._replayer, self._busy = _Replayer(), False
        self._report: RunReport | None = None  # the one that the replay has caught up with
        self._sights: dict[PreviewPoint, MaskedScope | None] = {}
        self._latest: tuple[str, MaskedScope | None] = "", None

    def forget(self) -> None:
        self._jobs.drop()
        self._replayer, self._busy, self._report, self._sights, self._latest = _Replayer(), False, None, {}, ("", None)

    def seen_by(self, node: str, loops: Sequence[str]) -> MaskedScope | None:
        """Until `ready`, what it last gave for this node. `loops` are those around it today, innermost first."""
        report = self._follower.report
        if report is None:
            return None
        viewpoint = self._viewpoint(node, loops)
        if report is self._report and viewpoint in self._sights:
            self._latest = node, self._sights[viewpoint]
        elif not self._busy:
            self._ask(report, node, viewpoint)
        return self._latest[1] if self._latest[0] == node else None

    def _viewpoint(self, node: str, loops: Sequence[str]) -> PreviewPoint:
        step = self._follower.steps.get(node)
        around = None if step else next(filter(None, map(self._round_shown, loops)), None)
        return PreviewPoint(step.last.visit if step else None, around, self._round_shown(node))

    def _round_shown(self, loop: str) -> LoopRound | None:
        history, steps = self._follower.history, self._follower.steps
        inside = (step.last for node, step in steps.items() if history and history.loops_around(node)[-1:] == [loop])
        return next((LoopRound(loop, entry.rounds, entry.visit) for entry in inside), None)

    def _ask(self, report: "RunReport", node: str, viewpoint: PreviewPoint) -> None:
        def work_out(record: RunRecord) -> None:
            if replayer is self._replayer:
                self._jobs.start(lambda _: replayer.masked_scope(record, viewpoint), take, lambda _: take(None))

        replayer, self._busy = self._replayer, True
        take, earlier = partial(self._take, replayer, report, node, viewpoint), replayer.record
        if earlier and report is self._report:
            work_out(earlier)
        else:
            self._follower.hub.ask(
                lambda session: session.runs.record(report.run.id, earlier), work_out, lambda _: take(None), self
            )

    def _take(
        self, replayer: _Replayer, report: "RunReport", node: str, viewpoint: PreviewPoint, sight: MaskedScope | None
    ) -> None:
        if replayer is self._replayer:
            self._sights = (self._sights if report is self._report else {}) | {viewpoint: sight}
            self._report, self._latest, self._busy = report, (node, sight), False
            self.ready.emit()
