"""The walker's stack with its beacons, and below it the breakpoints and the pinned answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from loomwire_editor.debugger.columns import Column
from loomwire_editor.debugger.dialogs import ConditionDialog, RoundDialog
from loomwire_editor.debugger.mocks import describe
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.lists.rows import Row, RowList
from loomwire_engine.debug.cases.model import Mock
from loomwire_engine.kinds.base import Woken
from loomwire_engine.walk.state import FrameKind
from loomwire_i18n import tr


@dataclass(frozen=True)
class _Deeds:
    open: Callable[[], object]
    remove: Callable[[], object] | None = None


class Stack(Column):
    def __init__(self) -> None:
        self.list = RowList(tr("debug.stack"), empty=tr("debug.stack_empty"), row_height=26, strong=False)
        super().__init__(tr("debug.stack"), self.list)
        self.list.setObjectName("debug_stack")
        self._remove = self.offer("remove_mark", tr("debug.remove"), "delete-outline", "Del", self._remove_current)
        self.list.taken.connect(self._take)
        self.list.selectionModel().currentChanged.connect(self._enable)

    def follow(self, session: DebugSession) -> None:
        current = self.list.currentIndex().row()
        self.list.show_rows([*self._frames(session), *self._breakpoints(session), *self._pins(session)])
        if self.list.hasFocus():
            self.list.setCurrentIndex(self.list.index(min(current, len(self.list.rows) - 1)))
        self._enable()

    def _frames(self, session: DebugSession) -> Iterator[Row]:
        state, places = session.held.state, session.held.program.nodes
        loops = {loop.visit.node: loop for loop in state.loops}
        in_hand = [(state.pending.node, FrameKind.RUN)] if state.pending else []
        for node, mark in (*in_hand, *reversed(state.stack)):
            title, show = session.title_of(node), _Deeds(partial(session.pointed.emit, node))
            if mark is FrameKind.BEACON:
                now, last = loops[node].round, loops[node].rounds
                pick = _Deeds(partial(self._ask_round, session, node, now, last or session.held.program.limits.rounds))
                detail = tr("canvas.loop.round", round=now, rounds=last or now)
                yield Row(title, detail, pick, glyph=("flag-variant", "accent"), spoken=tr("debug.beacon"))
            else:
                yield Row(
                    title, tr("debug.passed_over") if mark is FrameKind.PASS else "", show, places[node].node.kind
                )

    def _breakpoints(self, session: DebugSession) -> Iterator[Row]:
        if session.breakpoints:
            yield Row(tr("debug.breakpoints"))
        for node, condition in session.breakpoints.items():
            deeds = _Deeds(partial(self._ask_condition, session, node), partial(session.set_breakpoint, node, None))
            yield Row(
                session.title_of(node), condition, deeds, glyph=("help-circle" if condition else "circle", "danger")
            )

    def _pins(self, session: DebugSession) -> Iterator[Row]:
        if pins := session.held.answers.pins:
            yield Row(tr("debug.pins"))
        for node, (first, *_) in pins.items():
            assert not isinstance(first, Woken)
            deeds = _Deeds(partial(session.pointed.emit, node), partial(session.unpin, node))
            yield Row(session.title_of(node), describe(Mock.of(first))[0], deeds, glyph=("pin", "accent"))

    def _ask_round(self, session: DebugSession, loop: str, now: int, last: int) -> None:
        if not session.busy:
            RoundDialog(self, session, loop, now, last).open()

    def _ask_condition(self, session: DebugSession, node: str) -> None:
        ConditionDialog(self, session, node).open()

    def _take(self, deeds: _Deeds) -> None:
        deeds.open()

    def _removal(self) -> Callable[[], object] | None:
        index = self.list.currentIndex()
        deeds: _Deeds | None = self.list.rows[index.row()].subject if index.isValid() else None
        return deeds.remove if deeds else None

    def _enable(self) -> None:
        self._remove.setEnabled(self._removal() is not None)

    def _remove_current(self) -> None:
        if remove := self._removal():
            remove()
