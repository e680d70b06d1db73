"""Two versions of a flow on one canvas, beside the list of their differences."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QSyntaxHighlighter
from PySide6.QtWidgets import QPlainTextEdit, QSplitter, QStackedWidget

from loomwire_editor.background import JobRunner
from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.widgets.basic import Label, share_room
from loomwire_editor.widgets.direction import keep_left_to_right, route
from loomwire_editor.widgets.forms import named
from loomwire_editor.widgets.names import kind_name, port_name
from loomwire_editor.widgets.theme import code_font, theme
from loomwire_editor.window.changes.canvas import GLYPHS, ChangeCanvas
from loomwire_editor.window.changes.drawing import ChangeDrawing, draw_changes
from loomwire_engine.comparing.diff import Change, FlowDifference
from loomwire_engine.flow import NEXT, Flow, Node
from loomwire_i18n import Reason, kind_text, tr

_LONGEST_LINE, _MOST_LINES = 2000, 2000
_SIGNS = {Change.ADDED: "+", Change.REMOVED: "-", Change.CHANGED: "~"}


class DifferencesView(QSplitter):
    refused = Signal()  # the old version could not be read
    node_chosen = Signal(str)  # by a double click or Enter; one that the new version has

    def __init__(self, flow: Flow) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._flow, self._jobs = flow, JobRunner(self)
        self.canvas: ChangeCanvas | None = None
        self._stage, self._message = QStackedWidget(), Label(look="muted", wrap=True)
        self._message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stage.addWidget(self._message)
        self.list = RowList(tr("changes.list"))
        self.list.setObjectName("changes")
        self.detail = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "before_after", tr("changes.detail"))
        keep_left_to_right(self.detail).document().setDefaultFont(code_font())
        self._colours = _LineColours(self.detail.document())
        side = QSplitter(Qt.Orientation.Vertical)
        side.addWidget(self.list)
        side.addWidget(self.detail)
        share_room(side, 0, 130)
        self.addWidget(self._stage)
        self.addWidget(side)
        share_room(self, 0, 380)
        self.setStretchFactor(0, 1)
        self.list.selectionModel().currentChanged.connect(self._show_current)
        self.list.activated.connect(self._choose)

    def compare_with(self, read: Callable[[], Flow]) -> None:
        """`read` gives the old version, on another thread."""
        self._clear(tr("changes.comparing"))
        self._jobs.start(partial(_compare, read, self._flow), self._show, self._refuse)

    def _clear(self, message: str) -> None:
        if self.canvas:
            self._stage.removeWidget(self.canvas)
            self.canvas.deleteLater()
        self.canvas, self.list.empty = None, ""
        self._message.setText(message)
        self.list.show_rows([])
        self.detail.clear()

    def _refuse(self, reason: Reason) -> None:
        self._clear(str(reason))
        self.refused.emit()

    def _show(self, compared: tuple[ChangeDrawing, list[ListRow]]) -> None:
        self.canvas = canvas = ChangeCanvas(compared[0])
        self._stage.setCurrentIndex(self._stage.addWidget(canvas))
        canvas.document.selection_changed.connect(self._follow_selection)
        self.list.empty = tr("changes.none")
        self.list.show_rows(compared[1])
        self.list.viewport().update()
        QTimer.singleShot(0, self.list, self.list.go_to_first)  # once the canvas has its size

    def _show_current(self, index: QModelIndex) -> None:
        if not (index.isValid() and self.canvas):
            return
        each: FlowDifference = self.list.rows[index.row()].subject
        lines = each.lines() if each.field else _settings(each, self.canvas.arrangement.nodes.get(each.node or ""))
        if each.wire:
            lines = [f"{_SIGNS[each.change]} {self.list.rows[index.row()].title}"]
        shown = [line[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE) for line in lines[:_MOST_LINES]]
        self.detail.setPlainText("\n".join(shown + ["…"] * (len(lines) > _MOST_LINES)))
        if each.wire in self.canvas.arrangement.wires:
            self.canvas.reveal_wire(each.wire)
        elif name := each.wire.source if each.wire else each.node:  # a wire from a port that is gone is not drawn
            self.canvas.reveal(name)

    def _follow_selection(self) -> None:
        assert self.canvas
        selection, rows = self.canvas.document.selection, self.list.rows
        chosen = [
            at
            for at, row in enumerate(rows)
            if row.subject.node in selection.nodes or row.subject.wire in selection.wires
        ]
        current = self.list.currentIndex()
        is_undrawn = current.isValid() and (wire := rows[current.row()].subject.wire) and wire.source in selection.nodes
        if chosen and current.row() not in chosen and not (is_undrawn and self.list.hasFocus()):
            self.list.setCurrentIndex(self.list.index(chosen[0]))

    def _choose(self, index: QModelIndex) -> None:
        each: FlowDifference = self.list.rows[index.row()].subject
        if each.node and each.change is not Change.REMOVED:
            self.node_chosen.emit(each.node)


class _LineColours(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        self.setFormat(0, len(text), {"-": theme().danger, "+": theme().success}.get(text[:1], theme().muted))


def _compare(read: Callable[[], Flow], flow: Flow, _: object) -> tuple[ChangeDrawing, list[ListRow]]:
    drawing = draw_changes(read(), flow)
    nodes = {node.id: node for node in reversed(drawing.flow.nodes)}
    return drawing, [_row(each, nodes) for each in drawing.differences]


def _row(each: FlowDifference, nodes: dict[str, Node]) -> ListRow:
    words = {
        Change.ADDED: tr("changes.added"),
        Change.REMOVED: tr("changes.removed"),
        Change.CHANGED: tr("changes.reordered") if each.wire else tr("changes.changed"),
    }
    row = ListRow(tr("changes.flow"), _own_name(each), each, glyph=GLYPHS[each.change], aside=words[each.change])
    if wire := each.wire:
        source, target = (nodes[name].title if name in nodes else name for name in (wire.source, wire.target))
        port = port_name(nodes[wire.source].kind, wire.port) if wire.source in nodes else wire.port
        return row._replace(title=route(source if wire.port == NEXT else f"{source} ({port})", target))
    if not each.node:
        return row
    node = nodes[each.node]
    setting = each.is_setting and kind_text(node.kind, "fields", each.field or "", "name")
    return row._replace(title=node.title, detail=setting or row.detail or kind_name(node.kind))


def _own_name(each: FlowDifference) -> str:
    """Of a field that is no kind's setting, as the inspector has it."""
    names = {
        "name": tr("column.name"),
        "description": tr("inspector.flow.description"),
        "on_failure": tr("inspector.flow.on_failure"),
        "limits.rounds": tr("inspector.flow.rounds"),
        "limits.visits": tr("inspector.flow.visits"),
        "limits.concurrent": tr("inspector.flow.concurrent"),
        "label": tr("column.label"),
        "join": tr("inspector.join.name"),
        "disabled": tr("outline.disabled"),
    }
    return (not each.is_setting and names.get(each.field or "")) or each.field or ""


def _settings(each: FlowDifference, node: Node | None) -> list[str]:
    """Of a node that was added or removed."""
    config = node.config if node and node.config else None
    before, after = (None, config) if each.change is Change.ADDED else (config, None)
    return FlowDifference(each.change, before=before, after=after).lines()
