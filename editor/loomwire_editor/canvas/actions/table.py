"""Every action of a canvas: its name, its keys, and when it applies."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence

from loomwire_editor.canvas import geometry
from loomwire_editor.canvas.actions import adding, arranging, copying, loops, selecting, wires
from loomwire_editor.canvas.stage import Stage
from loomwire_i18n import tr


class Needs(Enum):
    NOTHING = auto()
    SELECTION = auto()
    NODES = auto()
    ONE_NODE = auto()
    ONE_LOOP = auto()
    ONE_SIZABLE = auto()
    SHARED_PORT = auto()  # one wire, of a port that has several


class Row(NamedTuple):
    name: str
    text: str
    keys: str  # several are parted by spaces
    run: Callable[[Stage], object]
    needs: Needs = Needs.NOTHING
    edits: bool = True


def _rows() -> Iterator[Row]:
    nodes, one, shared = Needs.NODES, Needs.ONE_NODE, Needs.SHARED_PORT
    yield Row("add_node", tr("canvas.action.add_node"), "Tab", adding.add_node)
    yield Row("add_note", tr("canvas.action.add_note"), "N", adding.add_note)
    yield Row("edit_node", tr("canvas.action.edit_node"), "Return Enter F2", _request_edit, one, edits=False)
    yield Row("wire_to", tr("canvas.action.wire_to"), "W", wires.wire_to, one)
    yield Row("select_wire", tr("canvas.action.select_wire"), "Shift+W", wires.select_wire, one)
    yield Row("wire_earlier", tr("canvas.action.wire_earlier"), "[", partial(wires.reorder, steps=-1), shared)
    yield Row("wire_later", tr("canvas.action.wire_later"), "]", partial(wires.reorder, steps=1), shared)
    yield Row("cut", tr("canvas.action.cut"), "Ctrl+X", copying.cut, nodes)
    yield Row("copy", tr("canvas.action.copy"), "Ctrl+C", copying.copy, nodes, edits=False)
    yield Row("paste", tr("canvas.action.paste"), "Ctrl+V", copying.paste)
    yield Row("duplicate", tr("canvas.action.duplicate"), "Ctrl+D", copying.duplicate, nodes)
    yield Row("delete", tr("canvas.action.delete"), "Del Backspace", arranging.delete, Needs.SELECTION)
    yield Row("select_all", tr("canvas.action.select_all"), "Ctrl+A", selecting.select_all, edits=False)
    yield Row("find_node", tr("canvas.action.find_node"), "Ctrl+F", selecting.find_node, edits=False)
    yield Row("wrap", tr("canvas.action.wrap"), "Ctrl+G", loops.wrap, nodes)
    yield Row("unwrap", tr("canvas.action.unwrap"), "Ctrl+Shift+G", loops.unwrap, Needs.ONE_LOOP)
    yield Row("move_into", tr("canvas.action.move_into"), "M", loops.move_into, nodes)
    yield Row("collapse", tr("canvas.action.collapse"), "C", loops.collapse, Needs.ONE_LOOP, edits=False)
    yield Row("tidy", tr("canvas.action.tidy"), "T", arranging.tidy_up)
    yield Row("zoom_in", tr("canvas.action.zoom_in"), "Ctrl++ Ctrl+=", Stage.zoom_in, edits=False)
    yield Row("zoom_out", tr("canvas.action.zoom_out"), "Ctrl+-", Stage.zoom_out, edits=False)
    yield Row("actual_size", tr("canvas.action.actual_size"), "Ctrl+0", Stage.actual_size, edits=False)
    yield Row("fit", tr("canvas.action.fit"), "F", Stage.fit, edits=False)


def _arrow_rows() -> Iterator[Row]:
    for key, direction, way in (
        ("Left", (-1, 0), tr("canvas.way.left")),
        ("Right", (1, 0), tr("canvas.way.right")),
        ("Up", (0, -1), tr("canvas.way.up")),
        ("Down", (0, 1), tr("canvas.way.down")),
    ):
        name, step = key.lower(), partial(selecting.step, direction=direction)
        nudge, stretch = partial(arranging.nudge, direction=direction), partial(arranging.stretch, direction=direction)
        extend = partial(step, adding=True)
        yield Row(f"go_{name}", tr("canvas.action.go", way=way), key, step, edits=False)
        yield Row(f"extend_{name}", tr("canvas.action.extend", way=way), f"Ctrl+{key}", extend, edits=False)
        yield Row(f"nudge_{name}", tr("canvas.action.nudge", way=way), f"Shift+{key}", nudge, Needs.NODES)
        text = tr("canvas.action.stretch", way=way)
        yield Row(f"stretch_{name}", text, f"Ctrl+Shift+{key}", stretch, Needs.ONE_SIZABLE)


def _round_rows() -> Iterator[Row]:
    for name, text, key, steps in (
        ("round_before", tr("canvas.action.round_before"), "[", -1),
        ("round_after", tr("canvas.action.round_after"), "]", 1),
    ):
        yield Row(name, text, key, partial(_pick_round, steps=steps), Needs.ONE_NODE, edits=False)


def _request_edit(stage: Stage) -> None:
    stage.edit_requested.emit(*stage.selected)


def _pick_round(stage: Stage, steps: int) -> None:
    """Of the selected loop, or of the one around the selected node."""
    (name,) = stage.selected
    if loop := name if name in stage.plan.loops else stage.plan.regions.parents[name]:
        stage.pick_round(loop, steps)


class Actions(QObject):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._stage = stage
        rows = [*_rows(), *_arrow_rows()]
        rows = [*(row for row in rows if not row.edits), *_round_rows()] if stage.read_only else rows
        self._rows = {row.name: row for row in rows}
        self.named = {row.name: self._make(row) for row in rows}
        stage.addActions(list(self.named.values()))
        stage.document.selection_changed.connect(self._enable)
        stage.document.changed.connect(self._enable)
        stage.folded.connect(self._enable)
        self._enable()

    def _make(self, row: Row) -> QAction:
        action = QAction(row.text, self)
        action.setObjectName(row.name)
        action.setShortcuts([QKeySequence(keys) for keys in row.keys.split()])
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setShortcutVisibleInContextMenu(True)
        action.triggered.connect(self._run)
        return action

    def _run(self) -> None:
        self._stage.interrupt()
        self._rows[self.sender().objectName()].run(self._stage)

    def _enable(self) -> None:
        stage = self._stage
        plan, names, chosen = stage.plan, stage.selected, stage.document.selection.wires
        only = names[0] if len(names) == 1 else None
        is_loop, is_note = only in plan.loops, only is not None and geometry.is_note(plan.settings[only])
        met = {
            Needs.NOTHING: True,
            Needs.SELECTION: bool(names or chosen),
            Needs.NODES: bool(names),
            Needs.ONE_NODE: bool(only),
            Needs.ONE_LOOP: is_loop,
            Needs.ONE_SIZABLE: is_note or (is_loop and only not in plan.collapsed),
            Needs.SHARED_PORT: len(chosen) == 1 and chosen <= stage.sheet.turns.keys(),
        }
        for name, action in self.named.items():
            action.setEnabled(met[self._rows[name].needs])
