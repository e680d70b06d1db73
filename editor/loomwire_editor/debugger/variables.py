"""The variables at the debugger's moment, and the tester's watches."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QIcon, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QTreeWidgetItem

from loomwire_editor.debugger.columns import Column
from loomwire_editor.debugger.dialogs import VariableDialog, expression_box
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_editor.widgets.basic import tooltip
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import theme, ui_font
from loomwire_engine.debug.masking import shown
from loomwire_engine.expressions import compile_expression
from loomwire_engine.kinds.base import Request
from loomwire_engine.values import Json
from loomwire_i18n import Refusal, tr


def _tops(tree: JsonTree) -> list[QTreeWidgetItem]:
    root = tree.invisibleRootItem()
    return [item for place in range(root.childCount()) if (item := root.child(place))]


class Variables(Column):
    def __init__(self) -> None:
        self.tree = JsonTree(tr("column.variables"))
        super().__init__(tr("column.variables"), self.tree)
        self.tree.setObjectName("debug_variables")
        self._session: DebugSession | None = None
        self._edit = self.offer("change_value", tr("debug.change_menu"), "pencil-outline", "F2", self._change)
        self._trace = self.offer("where_set", tr("debug.where_set"), "history", "F12", self._go_to_setter)
        self.tree.currentItemChanged.connect(self._enable)
        self.tree.itemActivated.connect(self._change_leaf)

    def follow(self, session: DebugSession) -> None:
        self._session, debugger = session, session.held
        request, state = debugger.shown_request, debugger.state
        values = session.values
        if isinstance(request, Request):
            values[f"({tr('debug.request')})"] = request.request
        if state.output is not None:
            values[f"({tr('column.output')})"] = shown(state.output, debugger.hidden)
        chosen = self.tree.current_path()[:1]
        self.tree.show_values(values)
        changed = debugger.timeline.changed_by_step(debugger.position)
        for name, item in zip(values, _tops(self.tree), strict=False):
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


class Watches(Column):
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
        self._remove = self.offer("remove_watch", tr("debug.remove"), "delete-outline", "Del", self._forget)
        self.tree.currentItemChanged.connect(self._enable)

    def follow(self, session: DebugSession) -> None:
        self._session, values, troubles = session, dict[str, Json](), {}
        sight = session.masked_scope
        for text in session.watches:
            try:
                values[text] = sight.evaluate(compile_expression(text))
            except Refusal as refusal:
                values[text] = troubles[text] = str(refusal.reason)
        self.tree.show_values(values)
        for text, item in zip(values, _tops(self.tree), strict=False):
            item.setIcon(1, icon("alert-outline", theme().warning) if text in troubles else QIcon())
            item.setToolTip(1, tooltip(troubles.get(text, "")))
            if text in troubles:
                item.setText(1, troubles[text])
        self._enable()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = self._box.text().strip()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and text and self._session:
            self._session.watches = list(dict.fromkeys([*self._session.watches, text]))
            self._box.set_text("")
            self.follow(self._session)
        else:
            super().keyPressEvent(event)

    def _enable(self) -> None:
        self._remove.setEnabled(bool(self.tree.current_path()))

    def _forget(self) -> None:
        assert self._session
        self._session.watches.remove(str(self.tree.current_path()[0]))
        self.follow(self._session)
