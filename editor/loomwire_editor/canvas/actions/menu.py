"""The context menu: the actions that apply to what it was opened on."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu

from loomwire_editor.canvas.hits import OnNode, hit_at
from loomwire_editor.canvas.items.node import Part
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document.edits import Socket
from loomwire_editor.widgets.actions import ActionRegistry
from loomwire_engine.flow import WireKey
from loomwire_i18n import tr

_FOR_NODES = (
    ("edit_node", "add_node", "wire_to"),
    ("cut", "copy", "duplicate", "delete"),
    ("wrap", "unwrap", "move_into", "collapse"),
)
_FOR_WIRES = (("add_node", "wire_earlier", "wire_later"), ("delete",))
_FOR_THE_GROUND = (("add_node", "add_note", "paste"), ("select_all", "find_node"), ("tidy", "fit"))


def open_menu(stage: Stage, actions: ActionRegistry, event: QContextMenuEvent) -> None:
    if event.reason() == QContextMenuEvent.Reason.Mouse:
        stage.menu_point = stage.scene_point(event.pos())
        _select_at(stage, stage.menu_point)
    selection = stage.document.selection
    menu = QMenu(stage)
    menu.setAccessibleName(tr("canvas.name"))
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for group in _FOR_NODES if selection.nodes else _FOR_WIRES if selection.wires else _FOR_THE_GROUND:
        menu.addActions([actions[name] for name in group if name in actions and actions[name].isEnabled()])
        menu.addSeparator()
    menu.addActions([action for action in stage.node_actions if selection.nodes and action.isEnabled()])
    menu.destroyed.connect(stage.forget_menu)
    menu.popup(event.globalPos())


def _select_at(stage: Stage, point: QPointF) -> None:
    selection = stage.document.selection
    match hit_at(stage.flow_scene, point):
        case None | OnNode(_, Part.INSIDE):
            stage.select()
        case OnNode(node, _) | Socket(node, _) if node not in selection.nodes:
            stage.select([node])
        case WireKey() as wire if wire not in selection.wires:
            stage.select(wires=[wire])
