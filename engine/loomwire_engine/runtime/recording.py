"""What a run's steps leave in the store: their ledger, its title, its response, approvals and notices."""

import sqlalchemy as sa

from loomwire_engine.kinds.base import Ask
from loomwire_engine.runtime.calling import Write
from loomwire_engine.store import approvals, inbox, ledger, responses, runs
from loomwire_engine.store.runs import RunRow
from loomwire_engine.store.statuses import NoticeKind
from loomwire_engine.store.stored_state import StoredState
from loomwire_engine.values import Json, stored_json
from loomwire_engine.walk import LedgerEntry, PendingVisit, RunState, Transition

MAX_TITLE = 200


class StepRecord:
    """Of the steps that one commit stores."""

    def __init__(self, *, has_responded: bool = False) -> None:
        self.entries: list[LedgerEntry] = []
        self.response: Json = None  # the first of these steps'
        self.response_stands = False  # once it is written: the run had none before
        self.has_responded = has_responded
        self._asked: list[tuple[PendingVisit, Ask]] = []
        self._title: str | None = None

    def note(self, transition: Transition) -> None:
        for entry in transition.entries:
            self.entries.append(ledger.trim_growing_lists(entry))
            if entry.response and not self.has_responded and "request" in transition.state.run:
                self.response, self.has_responded = entry.response, True
        self._title = transition.run_title or self._title
        if isinstance(transition.request, Ask) and transition.state.pending:
            self._asked.append((transition.state.pending, transition.request))

    def pack(self, run: RunRow, state: RunState, stored: StoredState) -> Write:
        """Makes the state the continuation. Gives what writes all but that itself."""
        hidden = state.hidden
        rows = ledger.rows_for(run.id, self.entries, stored.set_state(state), hidden)
        asked = [(pending, request.masked(hidden)) for pending, request in self._asked]
        for _, request in asked:
            approvals.keep_files(stored, request)
        response = stored_json(stored.keep(self.response)) if self.response else None

        def write(connection: sa.Connection) -> None:
            ledger.add(connection, rows)
            if response:
                self.response_stands = responses.add(connection, run.id, response)
            for pending, request in asked:
                approvals.ask(connection, run, pending, request)
            stored.write(connection, run.id)
            for notice in (entry.notice for entry in self.entries if entry.notice):
                inbox.add_notice(connection, run, NoticeKind.NOTIFY, *map(hidden.text, notice))
            if self._title:
                runs.change(connection, run.id, title=hidden.text(self._title)[:MAX_TITLE])

        return write
