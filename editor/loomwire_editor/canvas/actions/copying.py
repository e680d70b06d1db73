"""The clipboard, and duplicating."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QGuiApplication

from loomwire_editor.canvas.actions.arranging import delete
from loomwire_editor.canvas.hits import region_at
from loomwire_editor.canvas.layout import place_missing
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document import clipboard
from loomwire_editor.document.boxes import Box, bounds
from loomwire_editor.document.placement import free_spot, snapped
from loomwire_editor.document.plan import Plan
from loomwire_engine.flow import Flow, Point, dump_flow, parse_flow
from loomwire_engine.flow.model import MAX_NODES
from loomwire_engine.validation import Finding, Structure, parse_config
from loomwire_i18n import Reason, Refusal, tr


def copy(stage: Stage) -> None:
    QGuiApplication.clipboard().setText(dump_flow(clipboard.excerpt(stage.plan, stage.selected)).decode())


def cut(stage: Stage) -> None:
    copy(stage)
    delete(stage)


def paste(stage: Stage) -> None:
    """At the pointer if that is over the canvas, and else beside the selection or in the middle of the view."""
    try:
        piece = _plan_of(parse_flow(QGuiApplication.clipboard().text(), tr("canvas.clipboard")))
    except Refusal as refusal:
        stage.refuse(Finding(Reason("clipboard_no_nodes"), hint=refusal.reason))
        return
    if not piece.nodes:
        stage.refuse(Finding(Reason("clipboard_no_nodes")))
    elif (point := stage.pointer) is not None:
        _insert(stage, piece, snapped((point.x(), point.y())), region_at(stage.flow_scene, point))
    elif stage.selected:
        _insert_beside_selection(stage, piece)
    else:
        whole, middle = clipboard.extent(stage.plan, piece), stage.visible_rect().center()
        _insert(stage, piece, snapped((middle.x() - whole.width / 2, middle.y() - whole.height / 2)), None)


def duplicate(stage: Stage) -> None:
    _insert_beside_selection(stage, _plan_of(clipboard.excerpt(stage.plan, stage.selected)))


def _plan_of(flow: Flow) -> Plan:
    structure = Structure(flow, parse_config)
    return Plan(place_missing(flow), structure.regions, structure.settings)


def _insert_beside_selection(stage: Stage, piece: Plan) -> None:
    plan, selected = stage.plan, stage.selected
    _insert(stage, piece, bounds(plan.boxes[name] for name in selected).corner, plan.regions.parents[selected[0]])


def _insert(stage: Stage, piece: Plan, at: Point, region: str | None) -> None:
    plan = stage.plan
    if len(plan.nodes) + len(piece.nodes) > MAX_NODES:
        stage.refuse(Finding(Reason("paste_too_many", limit=MAX_NODES)))
        return
    at = free_spot(plan, Box(*at, *clipboard.extent(plan, piece).size), region)
    edited = clipboard.paste(plan, piece, at, region)
    if stage.attempt(tr("canvas.edit.paste", count=len(edited.nodes)), edited, QPointF(*at)):
        stage.bring_into_view(QRectF(*bounds(stage.plan.boxes[name] for name in edited.nodes)))
