"""Keeps up with one stored run, and remembers which round of each loop is looked at."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from loomwire_editor.document.decorations import RunDecorations
from loomwire_editor.runs.history import RunHistory, history_of
from loomwire_editor.runs.limits import ExceededLimit, RaisedLimits, find_limit
from loomwire_editor.store_client.client import StoreClient
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.walk import WaitKind
from loomwire_i18n import Reason

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport, Session, Step
    from loomwire_engine.store.approvals import Approval

_FAST_POLL_MILLISECONDS = 120
_FAST_POLLS = 15  # after the last change; from then on it keeps the client's pace


class RunSnapshot(NamedTuple):
    """What one poll of a run finds."""

    report: "RunReport"
    approval: "Approval | None"  # the one that it waits for; of several, one that has no answer yet
    unanswered: int  # how many of its approvals have none
    limit: ExceededLimit | None
    history: RunHistory | None  # with the first one, so that a long run is not indexed on the window's thread


class RunFollower(QObject):
    """Polls one stored run, and sends it commands such as pause and cancel."""

    changed = Signal()

    def __init__(self, client: StoreClient) -> None:
        super().__init__()
        self.client = client
        self.run: int | None = None
        self.trouble: Reason | None = None  # why it cannot be read now
        self.history: RunHistory | None = None
        self.decorations: RunDecorations | None = None
        self.steps: dict[str, Step] = {}  # those of the rounds that are shown
        self.shown: RunReport | None = None  # with the state of the parallel round that is shown
        self.picked: dict[str, int] = {}
        self._snapshot: RunSnapshot | None = None
        self._revealed: RunReport | None = None  # what was seen, with its true values
        self._request: object = None  # the one whose answer is awaited
        self._fast_polls = 0
        self._poll_timer = QTimer(self, interval=_FAST_POLL_MILLISECONDS, singleShot=True)
        self._poll_timer.timeout.connect(self._poll)
        client.polled.connect(self._poll)
        client.store_changed.connect(self.clear)

    @property
    def report(self) -> "RunReport | None":
        return self._revealed or (self._snapshot and self._snapshot.report)

    @property
    def approval(self) -> "Approval | None":
        return self._snapshot and self._snapshot.approval

    @property
    def unanswered(self) -> int:
        return self._snapshot.unanswered if self._snapshot else 0

    @property
    def limit(self) -> ExceededLimit | None:
        return self._snapshot.limit if self._snapshot else None

    def follow(self, run: int | None) -> None:
        self.run, self.picked = run, {}
        self._snapshot = self._revealed = self._request = self.history = self.trouble = None
        self._show()
        self._poll()

    def clear(self) -> None:
        self.follow(None)

    def pick_round(self, loop: str, number: int) -> None:
        """The loops around it stay where they are too, or this round would be another one's in a moment."""
        if self.history and self.decorations:
            around = self.history.loops_around(loop)
            self.picked |= {
                each: self.decorations.rounds[each][0] for each in around if each in self.decorations.rounds
            }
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

    def control(self, command: "Callable[[Session, int], object]", then: Callable[[], object] | None = None) -> None:
        def done(result: object) -> None:
            self._fast_polls = _FAST_POLLS
            self.client.refresh()
            if then:
                then()

        if (run := self.run) is not None:
            self.client.request(lambda session: command(session, run), done, owner=self)

    def raise_limit(self, raised: RaisedLimits, then: Callable[[], object] | None = None) -> None:
        if limit := self.limit:
            self.control(lambda session, run: limit.resubmit(session, raised), then)

    def reveal(self) -> None:
        """Until the run moves on, or another is followed: the audit records one look, and not all that come later."""

        def read(session: "Session") -> RunHistory | None:
            return RunHistory(session.runs.reveal(seen.report.run.id)) if seen else None

        def take(history: RunHistory | None) -> None:
            if history and self._snapshot is seen:
                self._revealed, self.history = history.report, history
                self._show()

        seen = self._snapshot
        self.client.request(read, take, owner=self)

    def conceal(self) -> None:
        if self._revealed and self._snapshot:
            self._revealed, self.history = None, RunHistory(self._snapshot.report)
            self._show()

    def _poll(self) -> None:
        if self.run is not None and self._request is None:
            request = self._request = object()
            work = partial(_read_snapshot, run=self.run, seen=self._snapshot)
            self.client.request(work, partial(self._take, request), partial(self._take, request), self)

    def _take(self, request: object, answer: RunSnapshot | Reason) -> None:
        if request is not self._request:
            return
        trouble = answer if isinstance(answer, Reason) else None
        news = trouble != self.trouble
        self._request, self.trouble = None, trouble
        if isinstance(answer, RunSnapshot) and answer is not self._snapshot:
            self._revealed = None
            self._snapshot, self.history, news = answer, answer.history or history_of(answer.report, self.history), True
            self._fast_polls = _FAST_POLLS if answer.report.status in (RunStatus.QUEUED, RunStatus.RUNNING) else 0
        if self._fast_polls:
            self._fast_polls -= 1
            self._poll_timer.start()
        if news:
            self._show()

    def _show(self) -> None:
        self.decorations, self.steps, self.shown = self.history.view(self.picked) if self.history else (None, {}, None)
        self.changed.emit()


def _read_snapshot(session: "Session", run: int, seen: RunSnapshot | None) -> RunSnapshot:
    """`seen` itself if nothing has changed."""
    report = session.runs.show(run, seen and seen.report)
    asked, unanswered = None, 0
    if asking := report.waits.get(WaitKind.DECISION):
        asked, unanswered = session.approvals.of_visit(run, asking[0].visit), session.approvals.count_pending(run)
        if asked.settled_at and unanswered:
            asked = next(iter(session.approvals.page(1, run=run)), asked)
    if seen and (seen.report, seen.approval, seen.unanswered) == (report, asked, unanswered):
        return seen
    _ = report.open_visits, report.progress  # worked out here, and not on the window's thread
    return RunSnapshot(report, asked, unanswered, find_limit(session, report), None if seen else RunHistory(report))
