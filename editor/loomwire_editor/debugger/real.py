"""Does the action in hand for real, once the tester trusts it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from loomwire_editor.debugger.likeness import runs_alike
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.starting.reach import lacks_folder, reach_of
from loomwire_editor.starting.trust import TrustDialog, trust_in
from loomwire_engine.debug.live_action import perform_pending
from loomwire_engine.effects.servers import SshServer
from loomwire_engine.kinds.base import Effect
from loomwire_engine.performing import action_of
from loomwire_engine.store.address import password_variables


def do_for_real(parent: QWidget, session: DebugSession, pin: bool) -> None:
    debugger, moment = session.held, session.held.moment
    effect = moment.request
    assert isinstance(effect, Effect)

    def find_servers() -> None:
        if action_of(effect).needs_servers(effect.request):
            session.hub.ask(lambda store: store.servers.all(), perform, owner=session)
        else:
            perform({})

    def perform(servers: Mapping[str, SshServer]) -> None:
        if session.debugger is debugger and debugger.moment is moment and not session.busy:
            state, withheld = replace(debugger.state, hidden=debugger.hidden), password_variables(session.hub.location)
            work = partial(perform_pending, debugger.program, state, effect, session.folder, servers, withheld)
            session.jobs.start(work, partial(session.answer, pin=pin), session.rest)
            session.changed.emit()

    if lacks_folder(session.document) and session.home is None:
        session.folder_needed.emit(partial(do_for_real, parent, session, pin))
    elif not runs_alike(debugger.program.flow, session.document.flow):  # only the one on the canvas was trusted
        TrustDialog(parent, reach_of(debugger.program.flow, session.folder), find_servers).open()
    else:
        trust_in(session.document, session.hub.preferences).confirm(parent, find_servers)
