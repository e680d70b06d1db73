"""Replays a changed flow through its recent runs in the background, and lists those that would have gone otherwise."""

from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.background import JobRunner
from loomwire_editor.document.document import Document
from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Button, Caption
from loomwire_editor.widgets.direction import dotted
from loomwire_editor.widgets.icons import Glyph
from loomwire_engine.debug.regression.comparison import RunComparison, compare_run, summary
from loomwire_engine.flow import flow_name
from loomwire_engine.runtime import Session
from loomwire_engine.runtime.runs import UNNAMED
from loomwire_engine.store.runs import RunRow
from loomwire_engine.validation import Severity
from loomwire_engine.walk import Program
from loomwire_engine.walk.ledger import RunRecord
from loomwire_i18n import Reason, tr

_ROWS_IN_VIEW, _ROW_HEIGHT = 4, 30
_PARTS: Glyph = ("call-split", "warning")


class RecentReplay(QObject):
    """That of one open flow. Its results outlast the dialog, so that one run after another can be looked into."""

    changed = Signal()

    def __init__(self, client: StoreClient, document: Document) -> None:
        super().__init__(document)
        self._client, self._document, self._jobs = client, document, JobRunner(self)
        self._ticket: object = None  # stands for the replay under way
        self._forget()

    @classmethod
    def of(cls, client: StoreClient, document: Document) -> "RecentReplay":
        found = document.findChild(cls) or cls(client, document)
        if found.flow is not document.flow:
            found._forget()
        return found

    def _forget(self) -> None:
        self.flow = self._document.flow
        self.runs: list[RunRow] | None = None
        self.compared: list[RunComparison] = []
        self.skipped: dict[int, Reason] = {}
        self.trouble: Reason | None = None

    @property
    def name(self) -> str:
        return flow_name(self.flow, self._document.path or Path(UNNAMED))

    @property
    def busy(self) -> bool:
        return self._ticket is not None

    @property
    def done(self) -> int:
        return len(self.compared) + len(self.skipped)

    def start(self) -> None:
        self._forget()
        if errors := sum(each.severity is Severity.ERROR for each in self._document.report.findings):
            self._give_up(None, Reason("flow_invalid", count=errors))
            return
        self._ticket = ticket = object()
        self._program, read = Program(self.flow), partial(recent_runs, self.name, self._document.path)
        self._client.request(read, partial(self._begin, ticket), partial(self._give_up, ticket), self)
        self.changed.emit()

    def stop(self) -> None:
        self._ticket = None
        self._jobs.cancel()
        self.changed.emit()

    def _give_up(self, ticket: object, reason: Reason) -> None:
        if ticket is self._ticket:
            self.trouble = reason
            self.stop()

    def _begin(self, ticket: object, runs: list[RunRow]) -> None:
        if ticket is self._ticket:
            self.runs = runs
            self._go_on()

    def _go_on(self) -> None:
        """One run at a time, so that other views get their turns at the store."""
        if self.done == len(self.runs or ()):
            self.stop()
            return
        run, ticket = (self.runs or [])[self.done].id, self._ticket
        skip = partial(self._skip, ticket, run)

        def compare(record: RunRecord) -> None:
            if ticket is self._ticket:
                self._jobs.start(partial(_compare, record, self._program), self._take, skip)

        self._client.request(lambda session: session.runs.record(run), compare, skip, self)
        self.changed.emit()

    def _take(self, compared: RunComparison) -> None:
        self.compared.append(compared)
        self._go_on()

    def _skip(self, ticket: object, run: int, reason: Reason) -> None:
        if ticket is self._ticket:
            self.skipped[run] = reason
            self._go_on()


def recent_runs(name: str, path: Path | None, session: Session) -> list[RunRow]:
    return session.runs.recent(name, path)


def _compare(record: RunRecord, program: Program, cancelled: Event) -> RunComparison:
    return compare_run(record, program, cancelled.is_set)[0]


class ReplayPanel(QWidget):
    run_chosen = Signal(object)

    def __init__(self, replay: RecentReplay) -> None:
        super().__init__()
        self._replay, self._status = replay, Caption(look="plain")
        self._start = Button(tr("changes.replay.start"), "plain", "history")
        self._start.setObjectName("replay")
        self._stop = Button(tr("changes.replay.stop"), "plain", "stop")
        self._stop.setObjectName("stop_replay")
        self.list = RowList(tr("changes.replay.start"), row_height=_ROW_HEIGHT)
        self.list.setObjectName("replayed_runs")
        line, column = QHBoxLayout(), QVBoxLayout(self)
        line.setSpacing(12)
        for button, pressed in ((self._start, replay.start), (self._stop, replay.stop)):
            button.clicked.connect(pressed)
            line.addWidget(button)
        line.addWidget(self._status, 1)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(line)
        column.addWidget(self.list)
        self.list.taken.connect(self._choose)
        replay.changed.connect(self._follow)
        self._follow()

    def _choose(self, run: int) -> None:
        if run not in self._replay.skipped:
            self.run_chosen.emit(run)

    def _follow(self) -> None:
        replay = self._replay
        shown, hidden = (self._stop, self._start) if replay.busy else (self._start, self._stop)
        shown.show()
        if hidden.hasFocus():  # or Enter would next press the dialog's own button
            shown.setFocus()
        hidden.hide()
        self._status.say(self._status_text())
        self.list.show_rows(rows := self._rows())
        self.list.setFixedHeight(min(len(rows), _ROWS_IN_VIEW) * _ROW_HEIGHT + 8)
        self.list.setVisible(bool(rows))

    def _status_text(self) -> str:
        replay = self._replay
        if replay.trouble:
            return str(replay.trouble)
        if replay.runs is None:
            return tr("changes.comparing") if replay.busy else tr("changes.replay.offer")
        if replay.busy:
            return tr("changes.replay.progress", done=replay.done, total=len(replay.runs))
        said = (
            list(summary(replay.name, replay.compared, len(replay.skipped))) if replay.done or not replay.runs else []
        )
        if replay.done < len(replay.runs):
            said.insert(0, tr("changes.replay.stopped", done=replay.done, total=len(replay.runs)))
        return "\n".join(said)

    def _rows(self) -> list[ListRow]:
        rows, debug = [], tr("inbox.debug")
        for run, found, _ in self._replay.compared:
            if found:
                title = dotted(tr("runs.page.run", run=run), found.place_text(found.title))
                rows.append(ListRow(title, str(found.reason), run, glyph=_PARTS, aside=debug, aside_acts=True))
        for run, reason in self._replay.skipped.items():
            title = tr("runs.page.run", run=run)
            rows.append(ListRow(title, str(reason), run, glyph=("help-circle-outline", "muted"), greyed=True))
        return rows
