"""Keeps up with one stored run, and remembers which round of each loop is looked at."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from loomwire_editor.document.marks import RunMarks
from loomwire_editor.runs.history import History, history_of
from loomwire_editor.runs.limits import HitLimit, RaisedLimits, find_limit
from loomwire_editor.store_client.hub import Hub
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.walk import WaitKind
from loomwire_i18n import Reason

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport, Session, Step
    from loomwire_engine.store.approvals import Approval

_BRISK_MILLISECONDS = 120
_BRISK_LOOKS = 15  # after the last change; from then on it keeps the hub's pace


class Sighting(NamedTuple):
    report: "RunReport"
    approval: "Approval | None"  # the one that it waits for
    limit: HitLimit | None
    history: History | None  # with the first one, so that a long run is not indexed on the window's thread


class RunFollower(QObject):
    changed = Signal()

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self.hub = hub
        self.run: int | None = None
        self.trouble: Reason | None = None  # why it cannot be read now
        self.history: History | None = None
        self.marks: RunMarks | None = None
        self.steps: dict[str, Step] = {}  # those of the rounds that are shown
        self.picked: dict[str, int] = {}
        self._seen: Sighting | None = None
        self._revealed: RunReport | None = None  # what was seen, with its true values
        self._question: object = None  # the one whose answer is awaited
        self._brisk_looks = 0
        self._soon = QTimer(self, interval=_BRISK_MILLISECONDS, singleShot=True)
        self._soon.timeout.connect(self._look)
        hub.ticked.connect(self._look)
        hub.store_left.connect(self.clear)

    @property
    def report(self) -> "RunReport | None":
        return self._revealed or (self._seen and self._seen.report)

    @property
    def approval(self) -> "Approval | None":
        return self._seen and self._seen.approval

    @property
    def limit(self) -> HitLimit | None:
        return self._seen.limit if self._seen else None

    def follow(self, run: int | None) -> None:
        self.run, self.picked = run, {}
        self._seen = self._revealed = self._question = self.history = self.trouble = None
        self._show()
        self._look()

    def clear(self) -> None:
        self.follow(None)

    def pick_round(self, loop: str, number: int) -> None:
        """The loops around it stay where they are too, or this round would be another one's in a moment."""
        if self.history and self.marks:
            around = self.history.loops_around(loop)
            self.picked |= {each: self.marks.rounds[each][0] for each in around if each in self.marks.rounds}
            self.picked[loop] = number
            self._show()

    def show_step(self, step: "Step") -> None:
        """Picks the rounds that it was in."""
        if self.history:
            self.picked |= zip(self.history.loops_around(step.last.node), step.last.rounds, strict=False)
            self._show()

    def show_latest(self) -> None:
        self.picked = {}
        self._show()

    def steer(self, deed: "Callable[[Session, int], object]", then: Callable[[], object] | None = None) -> None:
        def done(result: object) -> None:
            self._brisk_looks = _BRISK_LOOKS
            self.hub.refresh()
            if then:
                then()

        if (run := self.run) is not None:
            self.hub.ask(lambda session: deed(session, run), done, owner=self)

    def raise_limit(self, raised: RaisedLimits, then: Callable[[], object] | None = None) -> None:
        if limit := self.limit:
            self.steer(lambda session, run: limit.go_on(session, raised), then)

    def reveal(self) -> None:
        """Until the run moves on, or another is followed: the audit records one look, and not all that come later."""

        def read(session: "Session") -> History | None:
            return History(session.runs.reveal(seen.report.run.id)) if seen else None

        def take(history: History | None) -> None:
            if history and self._seen is seen:
                self._revealed, self.history = history.report, history
                self._show()

        seen = self._seen
        self.hub.ask(read, take, owner=self)

    def conceal(self) -> None:
        if self._revealed and self._seen:
            self._revealed, self.history = None, History(self._seen.report)
            self._show()

    def _look(self) -> None:
        if self.run is not None and self._question is None:
            question = self._question = object()
            work = partial(_sight, run=self.run, seen=self._seen)
            self.hub.ask(work, partial(self._take, question), partial(self._take, question), self)

    def _take(self, question: object, answer: Sighting | Reason) -> None:
        if question is not self._question:
            return
        trouble = answer if isinstance(answer, Reason) else None
        news = trouble != self.trouble
        self._question, self.trouble = None, trouble
        if isinstance(answer, Sighting) and answer is not self._seen:
            self._revealed = None
            self._seen, self.history, news = answer, answer.history or history_of(answer.report, self.history), True
            self._brisk_looks = _BRISK_LOOKS if answer.report.status in (RunStatus.QUEUED, RunStatus.RUNNING) else 0
        if self._brisk_looks:
            self._brisk_looks -= 1
            self._soon.start()
        if news:
            self._show()

    def _show(self) -> None:
        self.marks, self.steps = self.history.view(self.picked) if self.history else (None, {})
        self.changed.emit()


def _sight(session: "Session", run: int, seen: Sighting | None) -> Sighting:
    """`seen` itself if nothing has changed."""
    report = session.runs.show(run, seen and seen.report)
    pending = None if report.status.has_ended else report.state and report.state.pending
    asked = session.approvals.of_visit(run, pending.visit) if pending and pending.wait is WaitKind.DECISION else None
    if seen and (seen.report, seen.approval) == (report, asked):
        return seen
    return Sighting(report, asked, find_limit(session, report), None if seen else History(report))
