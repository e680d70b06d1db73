"""The review of a tab's flow: in a dialog of its own, or as a part of the one that publishes it."""

from collections.abc import Callable
from functools import partial
from threading import Event

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFrame, QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.debugger.session import LoadedRun
from loomwire_editor.store_client.client import StoreClient
from loomwire_editor.widgets.basic import Label, short_name
from loomwire_editor.widgets.dialogs import Dialog, tell
from loomwire_editor.widgets.forms import named
from loomwire_editor.window.changes.differences import DifferencesView
from loomwire_editor.window.changes.replaying import RecentReplay, ReplayPanel, recent_runs
from loomwire_editor.window.flow_page import FlowPage
from loomwire_engine.comparing.git import committed_flow
from loomwire_engine.debug.regression.comparison import compare_run
from loomwire_engine.flow import Flow, load_flow
from loomwire_engine.runtime import Session
from loomwire_engine.store.publications import Publication
from loomwire_engine.store.runs import RunRow
from loomwire_engine.walk import Program
from loomwire_engine.walk.ledger import RunRecord
from loomwire_i18n import Reason, tr

_SIZE, _SIZE_OF_REPLAY = QSize(1180, 780), QSize(860, 280)
_SHARE_OF_WINDOW = 0.92
_COMMITTED = 1  # its place among the choices, after the saved file


class Review(QWidget):
    """The differences above the replay. It closes its dialog when it leads elsewhere."""

    def __init__(self, dialog: Dialog, client: StoreClient, page: FlowPage, *, compares: bool = True) -> None:
        super().__init__()
        self._dialog, self._client, self._page = dialog, client, page
        self.replay = RecentReplay.of(client, page.opened.document)
        self.differences, self.runs = DifferencesView(self.replay.flow), ReplayPanel(self.replay)
        frame = named(QFrame(), "differences_frame")
        inside, column = QVBoxLayout(frame), QVBoxLayout(self)
        inside.addWidget(self.differences)
        for each in (inside, column):
            each.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(12)
        column.addWidget(frame, 1)
        column.addWidget(self.runs)
        frame.setHidden(not compares)
        self.differences.node_chosen.connect(self._go_to)
        self.runs.run_chosen.connect(self._debug)
        dialog.finished.connect(self.replay.stop)
        dialog.body.addWidget(self, 1)
        self.show()  # Qt would wait for the next event, and until then the dialog cannot tell its height
        around = page.window().geometry()
        dialog.resize((around.size() * _SHARE_OF_WINDOW).boundedTo(_SIZE if compares else _SIZE_OF_REPLAY))
        dialog.move(around.center() - dialog.rect().center())
        if not compares:
            column.addStretch()
            self.replay.changed.connect(self._grow, Qt.ConnectionType.QueuedConnection)
            self._grow()

    def _grow(self) -> None:
        dialog = self._dialog
        dialog.resize(dialog.width(), max(dialog.height(), dialog.heightForWidth(dialog.width())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter on the canvas or in the text must not publish."""
        event.setAccepted(event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter))

    def _go_to(self, node: str) -> None:
        self._dialog.reject()
        self._page.canvas.reveal(node)

    def _debug(self, run: int) -> None:
        page, flow = self._page, self.replay.flow
        refuse = partial(_refuse, page)

        def load(record: RunRecord) -> None:
            page.debugging.load(partial(_parting, record, flow), refuse)

        self._dialog.reject()
        self._client.request(lambda session: session.runs.record(run), load, refuse, page)


def _refuse(page: FlowPage, reason: Reason) -> None:
    tell(page, tr("window.fault_title"), str(reason))


def _parting(record: RunRecord, flow: Flow, cancelled: Event) -> LoadedRun:
    (run, found, _), debugger = compare_run(record, Program(flow), cancelled.is_set)
    return debugger, found and Reason("compare_notice", run=run, node=found.title, detail=found.reason)


def review_before_publishing(client: StoreClient, page: FlowPage, dialog: Dialog, last: Publication | None) -> None:
    """A flow that was never published has nothing to be compared with, but may have been run from its file."""

    def offer_replay(runs: list[RunRow]) -> None:
        if runs:
            Review(dialog, client, page, compares=False)

    if last:
        Review(dialog, client, page).differences.compare_with(partial(_flow_of, last))
    else:
        name = RecentReplay.of(client, page.opened.document).name
        client.request(partial(recent_runs, name, page.opened.path), offer_replay, _pass_over, dialog)


class ReviewDialog(Dialog):
    def __init__(self, client: StoreClient, page: FlowPage) -> None:
        super().__init__(page, tr("changes.title", name=short_name(page.opened.title)))
        self.setObjectName("review")
        self.against = named(QComboBox(), "against", tr("changes.against"))
        self.against.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        line = QHBoxLayout()
        line.addWidget(Label(tr("changes.against")))
        line.addWidget(self.against)
        line.addStretch()
        self.body.addLayout(line)
        self.review = Review(self, client, page)
        self.add_button(tr("button.close"), "primary", self.reject)
        self._readers: list[Callable[[], Flow]] = []
        self._is_chosen = self._lacks_commit = False  # until the user chooses, it shows what has most to tell
        path = page.opened.path
        assert path
        self._offer(tr("changes.saved"), partial(load_flow, path))
        self._offer(tr("changes.committed"), partial(committed_flow, path))
        self._compare(0 if page.opened.modified else _COMMITTED)
        self.against.activated.connect(self._choose)
        self.review.differences.refused.connect(self._look_further)
        client.request(partial(_versions, self.review.replay.name), self._offer_published, _pass_over, self)

    def _offer(self, text: str, read: Callable[[], Flow]) -> None:
        self._readers.append(read)
        self.against.addItem(text)

    def _offer_published(self, versions: list[Publication]) -> None:
        first = len(self._readers)
        for each in versions:
            self._offer(tr("changes.published", version=each.number, at=each.at), partial(_flow_of, each))
        if versions and self._lacks_commit and not self._is_chosen:
            self._compare(first)

    def _choose(self, place: int) -> None:
        self._is_chosen = True
        self._compare(place)

    def _compare(self, place: int) -> None:
        self.against.setCurrentIndex(place)
        self.review.differences.compare_with(self._readers[place])

    def _look_further(self) -> None:
        if not self._is_chosen and self.against.currentIndex() == _COMMITTED:
            self._lacks_commit = True
            self._compare(_COMMITTED + 1 if self._readers[_COMMITTED + 1 :] else 0)


def _flow_of(publication: Publication) -> Flow:
    return publication.version.flow


def _versions(name: str, session: Session) -> list[Publication]:
    return session.flows.versions(name)


def _pass_over(reason: Reason) -> None:
    """With no published version, or no store, there is just less to offer."""
