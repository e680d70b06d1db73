"""Moving, sizing, deleting and tidying."""

from loomwire_editor.canvas.layout import tidy
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document import edits
from loomwire_editor.document.geometry import GRID
from loomwire_engine.flow import Point
from loomwire_i18n import tr


def nudge(stage: Stage, direction: Point) -> None:
    """A row of nudges is one undo step. None takes a node into or out of a loop."""
    names = stage.selected
    flow = edits.move_nodes(stage.plan, names, (direction[0] * GRID, direction[1] * GRID), {})
    if flow != stage.plan.flow:
        stage.document.edit(tr("canvas.edit.move", count=len(names)), flow, merge_key=("nudge", *names))
        stage.bring_into_view(stage.flow_scene.nodes[names[0]].frame())


def stretch(stage: Stage, direction: Point) -> None:
    (name,) = stage.selected
    box = stage.plan.boxes[name]
    size = stage.plan.allowed_size(name, (box.width + direction[0] * GRID, box.height + direction[1] * GRID))
    if size != box.size:
        title = tr("canvas.edit.resize", node=stage.sheet.title(name))
        stage.document.edit(title, edits.resize_node(stage.plan, name, size), merge_key=("stretch", name))


def delete(stage: Stage) -> None:
    names, wires = stage.selected, stage.document.selection.wires
    title = tr("canvas.edit.delete", count=len(names)) if names else tr("canvas.edit.delete_wire", count=len(wires))
    stage.document.edit(title, edits.delete(stage.plan, names, wires))


def tidy_up(stage: Stage) -> None:
    flow = tidy(stage.document.flow)
    if flow != stage.document.flow:
        stage.document.edit(tr("canvas.action.tidy"), flow)
    stage.fit()
