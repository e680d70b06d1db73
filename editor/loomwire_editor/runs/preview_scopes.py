"""The variables that a node saw in the last run, for previews in the inspector. They are replayed on demand."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from loomwire_editor.background import JobRunner
from loomwire_editor.runs.follower import RunFollower
from loomwire_engine.debug.masking import MaskedScope
from loomwire_engine.debug.preview import LoopRound, PreviewPoint, scope_at
from loomwire_engine.debug.replay import Replay
from loomwire_engine.walk.ledger import RunRecord

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport


class _Replayer:
    """The replay of one run. One job at a time uses it, and never on the window's thread."""

    def __init__(self) -> None:
        self.record: RunRecord | None = None
        self._replay: Replay | None = None

    def masked_scope(self, record: RunRecord, point: PreviewPoint) -> MaskedScope:
        if self._replay is None or self._replay.run.masked != record.masked:
            self._replay = Replay(record)
        elif record is not self.record:
            self._replay.follow(record)
        self.record = record
        scope = scope_at(self._replay, point)
        for each in (scope, *scope.in_round.values()):
            dict(each)  # masks every value here
        return scope


class PreviewScopes(QObject):
    """Caches, by node and round, the masked scope that the engine's replay gives for a followed run."""

    ready = Signal()

    def __init__(self, follower: RunFollower) -> None:
        super().__init__(follower)
        self._follower, self._jobs = follower, JobRunner(self)
        self._replayer, self._busy = _Replayer(), False
        self._report: RunReport | None = None  # the one that the replay has caught up with
        self._scopes: dict[PreviewPoint, MaskedScope | None] = {}
        self._latest: tuple[str, MaskedScope | None] = "", None

    def forget(self) -> None:
        self._jobs.cancel()
        self._replayer, self._busy, self._report, self._scopes, self._latest = _Replayer(), False, None, {}, ("", None)

    def seen_by(self, node: str, loops: Sequence[str]) -> MaskedScope | None:
        """Until `ready`, what it last gave for this node. `loops` are those around it today, innermost first."""
        report = self._follower.report
        if report is None:
            return None
        point = self._preview_point(node, loops)
        if report is self._report and point in self._scopes:
            self._latest = node, self._scopes[point]
        elif not self._busy:
            self._ask(report, node, point)
        return self._latest[1] if self._latest[0] == node else None

    def _preview_point(self, node: str, loops: Sequence[str]) -> PreviewPoint:
        step = self._follower.steps.get(node)
        around = None if step else next(filter(None, map(self._round_shown, loops)), None)
        return PreviewPoint(step.last.visit if step else None, around, self._round_shown(node))

    def _round_shown(self, loop: str) -> LoopRound | None:
        history, steps = self._follower.history, self._follower.steps
        inside = (step.last for node, step in steps.items() if history and history.loops_around(node)[-1:] == [loop])
        return next((LoopRound(loop, entry.rounds, entry.visit) for entry in inside), None)

    def _ask(self, report: "RunReport", node: str, point: PreviewPoint) -> None:
        def work_out(record: RunRecord) -> None:
            if replayer is self._replayer:
                self._jobs.start(lambda _: replayer.masked_scope(record, point), take, lambda _: take(None))

        replayer, self._busy = self._replayer, True
        take, earlier = partial(self._take, replayer, report, node, point), replayer.record
        if earlier and report is self._report:
            work_out(earlier)
        else:
            self._follower.client.request(
                lambda session: session.runs.record(report.run.id, earlier), work_out, lambda _: take(None), self
            )

    def _take(
        self, replayer: _Replayer, report: "RunReport", node: str, point: PreviewPoint, scope: MaskedScope | None
    ) -> None:
        if replayer is self._replayer:
            self._scopes = (self._scopes if report is self._report else {}) | {point: scope}
            self._report, self._latest, self._busy = report, (node, scope), False
            self.ready.emit()
