"""Every action of a canvas: its name, its keys, and when it applies."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction

from loomwire_editor.canvas.actions import adding, arranging, copying, loops, selecting, wires
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document import geometry
from loomwire_editor.widgets.actions import make_action
from loomwire_i18n import tr


class Needs(Enum):
    NOTHING = auto()
    SELECTION = auto()
    NODES = auto()
    ONE_NODE = auto()
    ONE_LOOP = auto()
    ONE_SIZABLE = auto()
    SHARED_PORT = auto()  # one wire, of a port that has several


class Command(NamedTuple):
    name: str
    text: str
    keys: str  # several are parted by spaces
    run: Callable[[Stage], object]
    needs: Needs = Needs.NOTHING
    edits: bool = True


def _plain_commands() -> Iterator[Command]:
    nodes, one, shared = Needs.NODES, Needs.ONE_NODE, Needs.SHARED_PORT
    yield Command("add_node", tr("canvas.action.add_node"), "Tab", adding.add_node)
    yield Command("add_note", tr("canvas.action.add_note"), "N", adding.add_note)
    yield Command("edit_node", tr("canvas.action.edit_node"), "Return Enter F2", _request_edit, one, edits=False)
    yield Command("wire_to", tr("canvas.action.wire_to"), "W", wires.wire_to, one)
    yield Command("select_wire", tr("canvas.action.select_wire"), "Shift+W", wires.select_wire, one)
    yield Command("wire_earlier", tr("canvas.action.wire_earlier"), "[", partial(wires.reorder, steps=-1), shared)
    yield Command("wire_later", tr("canvas.action.wire_later"), "]", partial(wires.reorder, steps=1), shared)
    yield Command("cut", tr("canvas.action.cut"), "Ctrl+X", copying.cut, nodes)
    yield Command("copy", tr("canvas.action.copy"), "Ctrl+C", copying.copy, nodes, edits=False)
    yield Command("paste", tr("canvas.action.paste"), "Ctrl+V", copying.paste)
    yield Command("duplicate", tr("canvas.action.duplicate"), "Ctrl+D", copying.duplicate, nodes)
    yield Command("delete", tr("canvas.action.delete"), "Del Backspace", arranging.delete, Needs.SELECTION)
    yield Command("select_all", tr("canvas.action.select_all"), "Ctrl+A", selecting.select_all, edits=False)
    yield Command("find_node", tr("canvas.action.find_node"), "Ctrl+F", selecting.find_node, edits=False)
    yield Command("wrap", tr("canvas.action.wrap"), "Ctrl+G", loops.wrap, nodes)
    yield Command("unwrap", tr("canvas.action.unwrap"), "Ctrl+Shift+G", loops.unwrap, Needs.ONE_LOOP)
    yield Command("move_into", tr("canvas.action.move_into"), "M", loops.move_into, nodes)
    yield Command("collapse", tr("canvas.action.collapse"), "C", loops.collapse, Needs.ONE_LOOP, edits=False)
    yield Command("tidy", tr("canvas.action.tidy"), "T", arranging.tidy_up)
    yield Command("zoom_in", tr("canvas.action.zoom_in"), "Ctrl++ Ctrl+=", Stage.zoom_in, edits=False)
    yield Command("zoom_out", tr("canvas.action.zoom_out"), "Ctrl+-", Stage.zoom_out, edits=False)
    yield Command("actual_size", tr("canvas.action.actual_size"), "Ctrl+0", Stage.actual_size, edits=False)
    yield Command("fit", tr("canvas.action.fit"), "F", Stage.fit, edits=False)


def _arrow_commands() -> Iterator[Command]:
    for key, direction, way in (
        ("Left", (-1, 0), tr("canvas.way.left")),
        ("Right", (1, 0), tr("canvas.way.right")),
        ("Up", (0, -1), tr("canvas.way.up")),
        ("Down", (0, 1), tr("canvas.way.down")),
    ):
        name, step = key.lower(), partial(selecting.step, direction=direction)
        nudge, stretch = partial(arranging.nudge, direction=direction), partial(arranging.stretch, direction=direction)
        extend = partial(step, adding=True)
        yield Command(f"go_{name}", tr("canvas.action.go", way=way), key, step, edits=False)
        yield Command(f"extend_{name}", tr("canvas.action.extend", way=way), f"Ctrl+{key}", extend, edits=False)
        yield Command(f"nudge_{name}", tr("canvas.action.nudge", way=way), f"Shift+{key}", nudge, Needs.NODES)
        text = tr("canvas.action.stretch", way=way)
        yield Command(f"stretch_{name}", text, f"Ctrl+Shift+{key}", stretch, Needs.ONE_SIZABLE)


def _round_commands() -> Iterator[Command]:
    for name, text, key, steps in (
        ("round_before", tr("canvas.action.round_before"), "[", -1),
        ("round_after", tr("canvas.action.round_after"), "]", 1),
    ):
        yield Command(name, text, key, partial(_pick_round, steps=steps), Needs.ONE_NODE, edits=False)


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
        commands = [*_plain_commands(), *_arrow_commands()]
        if stage.read_only:
            commands = [*(command for command in commands if not command.edits), *_round_commands()]
        self._commands = {command.name: command for command in commands}
        self.named = {command.name: self._make(command) for command in commands}
        stage.addActions(list(self.named.values()))
        stage.document.selection_changed.connect(self._enable)
        stage.document.changed.connect(self._enable)
        stage.folded.connect(self._enable)
        self._enable()

    def _make(self, command: Command) -> QAction:
        action = make_action(self, command.name, command.text, command.keys)
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setShortcutVisibleInContextMenu(True)
        action.triggered.connect(self._run)
        return action

    def _run(self) -> None:
        self._stage.interrupt()
        self._commands[self.sender().objectName()].run(self._stage)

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
            action.setEnabled(met[self._commands[name].needs])
