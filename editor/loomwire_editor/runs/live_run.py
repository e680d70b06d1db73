"""The last run that was started from an open flow."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from loomwire_editor.document.document import Document
from loomwire_editor.runs.follower import RunFollower
from loomwire_editor.runs.limits import RaisedLimits
from loomwire_editor.runs.preview_scopes import RunSource
from loomwire_editor.starting.trust import trust_tracker
from loomwire_editor.store_client.client import StoreClient
from loomwire_engine.flow import Node
from loomwire_engine.kinds.base import Failure
from loomwire_engine.values import Json
from loomwire_i18n import tr


class LiveRun(RunFollower):
    started = Signal()

    def __init__(self, client: StoreClient, document: Document) -> None:
        super().__init__(client)
        self.document = document
        self._trust = trust_tracker(document, client.preferences)
        self.source = RunSource(self, lambda _: tr("data.last_run"))

    def start(self, parent: QWidget) -> None:
        from loomwire_editor.starting.input_dialog import ask_input

        self._trust.confirm(parent, partial(ask_input, parent, self.client, self.document, self.start_with))

    def start_with(self, given: Json, request: Json = None) -> None:
        flow, path = self.document.flow, self.document.path
        self.client.request(
            lambda session: session.runs.start(flow, given, path=path, request=request), self._follow_new, owner=self
        )

    def _follow_new(self, run: int) -> None:
        self.follow(run)
        self.started.emit()

    def failure_of(self, node: str) -> tuple[Failure, Node] | None:
        """In the round that is shown, with the node as it was in the run."""
        failure = self.steps[node].last.failure if node in self.steps else None
        return (failure, self.history.nodes[node]) if failure and self.history and node in self.history.nodes else None

    def raise_limit(self, raised: RaisedLimits, then: Callable[[], object] | None = None) -> None:
        """In the open flow too, so that its next run does not stop at the same place."""
        own = self.limit and self.limit.report.run.id == self.run
        super().raise_limit(raised, partial(self._keep_limit, raised) if own else None)

    def _keep_limit(self, raised: RaisedLimits) -> None:
        if (flow := raised.applied_to(self.document.flow)) != self.document.flow:
            self.document.edit(tr("runs.limit.edit"), flow)
