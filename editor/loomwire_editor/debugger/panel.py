"""The Debugger panel and its three columns: variables, watches and the stack."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QIcon, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QTreeWidgetItem

from loomwire_editor.debugger.dialogs import ConditionDialog, RoundDialog, VariableDialog, expression_box
from loomwire_editor.debugger.mock_editor import describe_mock
from loomwire_editor.debugger.panel_column import PanelColumn
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_editor.widgets.basic import tooltip
from loomwire_editor.widgets.focus import chain_focus
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import theme, ui_font
from loomwire_engine.debug import Debugger
from loomwire_engine.debug.cases.model import Mock
from loomwire_engine.debug.masking import shown, shown_printed
from loomwire_engine.expressions import compile_expression
from loomwire_engine.kinds.base import Request, Woken
from loomwire_engine.values import Json
from loomwire_engine.walk.state import FrameKind
from loomwire_i18n import Refusal, tr


class DebugPanel(QSplitter):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        self._columns = self.variables, self.watches, self.stack = VariablesColumn(), WatchesColumn(), StackColumn()
        for column in self._columns:
            self.addWidget(column)
        for column in reversed(self._columns):
            chain_focus(self, column)
        self.setSizes([4000, 2800, 3200])
        self.setFocusProxy(self.variables)

    def follow(self, session: DebugSession) -> None:
        if session.debugger:
            for column in self._columns:
                column.follow(session)


def _top_level_items(tree: JsonTree) -> list[QTreeWidgetItem]:
    root = tree.invisibleRootItem()
    return [item for place in range(root.childCount()) if (item := root.child(place))]


class VariablesColumn(PanelColumn):
    def __init__(self) -> None:
        self.tree = JsonTree(tr("column.variables"))
        super().__init__(tr("column.variables"), self.tree)
        self.tree.setObjectName("debug_variables")
        self._session: DebugSession | None = None
        self._edit = self.add_action("change_value", tr("debug.change_menu"), "pencil-outline", "F2", self._change)
        self._trace = self.add_action("where_set", tr("debug.where_set"), "history", "F12", self._go_to_setter)
        self.tree.currentItemChanged.connect(self._enable)
        self.tree.itemActivated.connect(self._change_leaf)

    def follow(self, session: DebugSession) -> None:
        self._session, debugger = session, session.current
        request, state = debugger.shown_request, debugger.state
        values = session.values
        if isinstance(request, Request):
            values[f"({tr('column.request')})"] = request.request
        for entry in debugger.moment.entries:
            if entry.printed:
                values[f"({tr('step.printed')})"] = shown_printed(entry, debugger.hidden)
        if state.output is not None:
            values[f"({tr('column.output')})"] = shown(state.output, debugger.hidden)
        chosen = self.tree.current_path()[:1]
        self.tree.show_values(values)
        changed = debugger.timeline.changed_by_step(debugger.position)
        for name, item in zip(values, _top_level_items(self.tree), strict=False):
            marked = name in changed
            item.setIcon(1, icon("circle-medium", theme().accent) if marked else QIcon())
            item.setFont(0, ui_font(13, QFont.Weight.DemiBold if marked else QFont.Weight.Normal))
            item.setToolTip(0, tr("debug.just_changed") if marked else "")
            item.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, item.toolTip(0))
            if chosen == [name] and chosen != self.tree.current_path()[:1]:  # rows move as variables come and go
                self.tree.setCurrentItem(item)
        self._enable()

    def _enable(self) -> None:
        session, path = self._session, self.tree.current_path()
        debugger = session.debugger if session and not session.busy else None
        own = bool(debugger and path and path[0] in debugger.variables)
        self._trace.setEnabled(own)
        self._edit.setEnabled(own or bool(debugger and path[:1] == ["input"]))

    def _change_leaf(self, item: QTreeWidgetItem) -> None:
        if item.childIndicatorPolicy() is not QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator:
            self._edit.trigger()

    def _change(self) -> None:
        assert self._session
        VariableDialog(self, self._session, self.tree.current_path()).open()

    def _go_to_setter(self) -> None:
        assert self._session
        self._session.go_to_setter(str(self.tree.current_path()[0]))


class WatchesColumn(PanelColumn):
    def __init__(self) -> None:
        self.tree = JsonTree(tr("debug.watches"))
        super().__init__(tr("debug.watches"), self.tree)
        self.tree.setObjectName("watches")
        self.tree.header().setMaximumSectionSize(150)
        self.tree.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._session: DebugSession | None = None
        self._box = expression_box(lambda: self._session.values if self._session else {})
        self._box.setObjectName("new_watch")
        self._box.setAccessibleName(tr("debug.add_watch"))
        self._box.setPlaceholderText(tr("debug.add_watch"))
        line = QHBoxLayout()
        line.setContentsMargins(10, 2, 10, 6)
        line.addWidget(self._box)
        self.body.insertLayout(1, line)
        self._remove = self.add_action("remove_watch", tr("inspector.remove"), "delete-outline", "Del", self._forget)
        self.tree.currentItemChanged.connect(self._enable)

    def follow(self, session: DebugSession) -> None:
        self._session, values, troubles = session, dict[str, Json](), {}
        scope = session.masked_scope
        for text in session.marks.watches:
            try:
                values[text] = scope.evaluate(compile_expression(text))
            except Refusal as refusal:
                values[text] = troubles[text] = str(refusal.reason)
        self.tree.show_values(values)
        for text, item in zip(values, _top_level_items(self.tree), strict=False):
            item.setIcon(1, icon("alert-outline", theme().warning) if text in troubles else QIcon())
            item.setToolTip(1, tooltip(troubles.get(text, "")))
            if text in troubles:
                item.setText(1, troubles[text])
        self._enable()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = self._box.text().strip()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and text and self._session:
            self._session.marks.set_watches([*self._session.marks.watches, text])
            self._box.set_text("")
            self.follow(self._session)
        else:
            super().keyPressEvent(event)

    def _enable(self) -> None:
        self._remove.setEnabled(bool(self.tree.current_path()))

    def _forget(self) -> None:
        assert self._session
        chosen = self.tree.current_path()[0]
        self._session.marks.set_watches([each for each in self._session.marks.watches if each != chosen])
        self.follow(self._session)


@dataclass(frozen=True)
class _RowActions:
    open: Callable[[], object]
    remove: Callable[[], object] | None = None


class StackColumn(PanelColumn):
    """The walker's stack with its beacons, and below it the chain of calls, the breakpoints and the pinned answers."""

    def __init__(self) -> None:
        self.list = RowList(tr("debug.stack"), empty=tr("debug.stack_empty"), row_height=26, strong=False)
        super().__init__(tr("debug.stack"), self.list)
        self.list.setObjectName("debug_stack")
        self._remove = self.add_action(
            "remove_mark", tr("inspector.remove"), "delete-outline", "Del", self._remove_current
        )
        self.list.taken.connect(self._take)
        self.list.selectionModel().currentChanged.connect(self._enable)

    def follow(self, session: DebugSession) -> None:
        current = self.list.currentIndex().row()
        self.list.show_rows(
            [*self._frames(session), *self._chain(session), *self._breakpoints(session), *self._pins(session)]
        )
        if self.list.hasFocus():
            self.list.setCurrentIndex(self.list.index(min(current, len(self.list.rows) - 1)))
        self._enable()

    def _frames(self, session: DebugSession) -> Iterator[ListRow]:
        state, places = session.current.state, session.current.program.nodes
        loops = {loop.visit.node: loop for loop in state.loops}
        in_hand = [(state.pending.node, FrameKind.RUN)] if state.pending else []
        for node, mark in (*in_hand, *reversed(state.stack)):
            title, show = session.title_of(node), _RowActions(partial(session.pointed.emit, node))
            if mark is FrameKind.BEACON:
                now, last = loops[node].round, loops[node].rounds
                pick = _RowActions(
                    partial(self._ask_round, session, node, now, last or session.current.program.limits.rounds)
                )
                detail = tr("canvas.loop.round", round=now, rounds=last or now)
                yield ListRow(title, detail, pick, glyph=("flag-variant", "accent"), spoken=tr("debug.beacon"))
            else:
                yield ListRow(
                    title, tr("debug.passed_over") if mark is FrameKind.PASS else "", show, places[node].node.kind
                )

    def _chain(self, session: DebugSession) -> Iterator[ListRow]:
        chain = session.current.chain
        if session.current not in chain:  # the walk has left it
            return
        own = chain.index(session.current)
        for heading, runs in ((tr("debug.called_from"), chain[:own][::-1]), (tr("debug.calling"), chain[own + 1 :])):
            yield from [ListRow(heading)] if runs else ()
            for run in runs:
                place, show = (
                    run.program.nodes.get(run.moment.node or ""),
                    _RowActions(partial(self._show, session, run)),
                )
                yield ListRow(run.timeline.flow, place.node.title if place else "", show, glyph=("call-made", "accent"))

    def _show(self, session: DebugSession, run: Debugger) -> None:
        if not session.busy:
            session.show_run(run)

    def _breakpoints(self, session: DebugSession) -> Iterator[ListRow]:
        if session.breakpoints:
            yield ListRow(tr("debug.breakpoints"))
        for node, condition in session.breakpoints.items():
            actions = _RowActions(
                partial(self._ask_condition, session, node), partial(session.marks.set_breakpoint, node, None)
            )
            yield ListRow(
                session.title_of(node), condition, actions, glyph=("help-circle" if condition else "circle", "danger")
            )

    def _pins(self, session: DebugSession) -> Iterator[ListRow]:
        if pins := session.pinned:
            yield ListRow(tr("debug.pins"))
        for node, (first, *_) in pins.items():
            assert not isinstance(first, Woken)
            actions = _RowActions(partial(session.pointed.emit, node), partial(session.unpin, node))
            yield ListRow(session.title_of(node), describe_mock(Mock.of(first))[0], actions, glyph=("pin", "accent"))

    def _ask_round(self, session: DebugSession, loop: str, now: int, last: int) -> None:
        if not session.busy:
            RoundDialog(self, session, loop, now, last).open()

    def _ask_condition(self, session: DebugSession, node: str) -> None:
        ConditionDialog(self, session, node).open()

    def _take(self, actions: _RowActions) -> None:
        actions.open()

    def _removal(self) -> Callable[[], object] | None:
        index = self.list.currentIndex()
        actions: _RowActions | None = self.list.rows[index.row()].subject if index.isValid() else None
        return actions.remove if actions else None

    def _enable(self) -> None:
        self._remove.setEnabled(self._removal() is not None)

    def _remove_current(self) -> None:
        if remove := self._removal():
            remove()
