"""Does the action in hand for real, once the tester trusts it."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.runs.starting.home import lacks_folder
from loomwire_editor.runs.starting.reach import reach_of
from loomwire_editor.runs.starting.trust import TrustDialog, trust_in
from loomwire_engine.debug.real import perform_pending
from loomwire_engine.effects.servers import Server
from loomwire_engine.kinds.base import Effect
from loomwire_engine.kinds.command import LOCAL


def do_for_real(parent: QWidget, session: DebugSession, pin: bool) -> None:
    debugger, moment = session.held, session.held.moment
    assert isinstance(moment.request, Effect)
    remote = moment.request.request.get("server", LOCAL) != LOCAL

    def find_servers() -> None:
        if remote:
            session.hub.ask(lambda store: store.servers.all(), perform, owner=session)
        else:
            perform({})

    def perform(servers: Mapping[str, Server]) -> None:
        if session.debugger is debugger and debugger.moment is moment and not session.busy:
            work = partial(perform_pending, debugger.program, debugger.state, session.folder, servers)
            session.jobs.start(work, partial(session.answer, pin=pin), session.rest)
            session.changed.emit()

    if lacks_folder(session.document) and session.home is None:
        session.folder_needed.emit(partial(do_for_real, parent, session, pin))
    elif session.outdated:  # what is trusted on the canvas says nothing about the version that is walked
        TrustDialog(parent, reach_of(debugger.program.flow, session.folder), find_servers).open()
    else:
        trust_in(session.document, session.hub.preferences).confirm(parent, find_servers)
