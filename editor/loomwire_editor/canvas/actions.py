"""What keys and menus do on a canvas, each to the selection."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import hypot
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtWidgets import QMenu

from loomwire_editor.canvas.adding import add_node, add_note, kind_choice
from loomwire_editor.canvas.hits import NodeHit, hit_at, region_at
from loomwire_editor.canvas.layout import place_missing, tidy
from loomwire_editor.canvas.node_items import NodePart
from loomwire_editor.canvas.picker import PickerChoice
from loomwire_editor.document import clipboard, edits, geometry, wrapping
from loomwire_editor.document.arrangement import Arrangement
from loomwire_editor.document.boxes import Box, bounds
from loomwire_editor.document.edits import Socket
from loomwire_editor.document.geometry import GRID
from loomwire_editor.document.placement import free_spot, shift_into, snapped
from loomwire_editor.widgets.actions import ActionRegistry, Condition, Section, always
from loomwire_editor.widgets.direction import reading_direction
from loomwire_editor.widgets.statuses import phase_command
from loomwire_engine.flow import Flow, Point, WireKey, dump_flow
from loomwire_engine.flow.model import MAX_NODES
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Loop
from loomwire_engine.kinds.base.disabled import can_be_disabled
from loomwire_engine.store.statuses import RoundPhase
from loomwire_engine.validation import Finding, Structure, parse_config
from loomwire_i18n import Reason, Refusal, tr

if TYPE_CHECKING:
    from loomwire_editor.canvas.view import Canvas

_FOR_NODES = (
    ("edit_node", "add_node", "wire_to"),
    ("cut", "copy", "duplicate", "disable", "delete"),
    ("wrap", "unwrap", "move_into", "collapse"),
)
_FOR_WIRES = (("add_node", "wire_earlier", "wire_later"), ("delete",))
_FOR_THE_BACKGROUND = (("add_node", "add_note", "paste"), ("select_all", "find_node"), ("tidy", "fit"))


def add_canvas_actions(registry: ActionRegistry, canvas: Canvas) -> None:
    """Registers a canvas's actions. A read-only one gets none that edits, and two that turn a loop's rounds."""

    def look(name: str, text: str, keys: str, run: Callable[[Canvas], object], when: Condition = always) -> None:
        registry.add(Section.CANVAS, name, text, keys, partial(run, canvas), when, repeats=True)

    def edit(name: str, text: str, keys: str, run: Callable[[Canvas], object], when: Condition = always) -> None:
        if not canvas.read_only:
            look(name, text, keys, run, when)

    anything, nodes, one, loop, sizable, shared = (
        partial(test, canvas) for test in (_anything, _some_nodes, _one_node, _one_loop, _one_sizable, _shared_port)
    )
    edit("add_node", tr("canvas.action.add_node"), "Tab", add_node)
    edit("add_note", tr("canvas.action.add_note"), "N", add_note)
    look("edit_node", tr("canvas.action.edit_node"), "Return Enter F2", _request_edit, one)
    edit("wire_to", tr("canvas.action.wire_to"), "W", wire_to, one)
    edit("select_wire", tr("canvas.action.select_wire"), "Shift+W", select_wire, one)
    edit("wire_earlier", tr("canvas.action.wire_earlier"), "[", partial(reorder, steps=-1), shared)
    edit("wire_later", tr("canvas.action.wire_later"), "]", partial(reorder, steps=1), shared)
    edit("cut", tr("canvas.action.cut"), "Ctrl+X", cut, nodes)
    look("copy", tr("canvas.action.copy"), "Ctrl+C", copy, nodes)
    edit("paste", tr("canvas.action.paste"), "Ctrl+V", paste)
    edit("duplicate", tr("canvas.action.duplicate"), "Ctrl+D", duplicate, nodes)
    edit("disable", tr("canvas.action.disable"), "D", toggle_disabled, nodes)
    edit("delete", tr("canvas.action.delete"), "Del Backspace", delete, anything)
    look("select_all", tr("canvas.action.select_all"), "Ctrl+A", select_all)
    look("find_node", tr("canvas.action.find_node"), "Ctrl+F", find_node)
    edit("wrap", tr("canvas.action.wrap"), "Ctrl+G", wrap, nodes)
    edit("unwrap", tr("canvas.action.unwrap"), "Ctrl+Shift+G", unwrap, loop)
    edit("move_into", tr("canvas.action.move_into"), "M", move_into, nodes)
    look("collapse", tr("canvas.action.collapse"), "C", collapse, loop)
    edit("tidy", tr("canvas.action.tidy"), "T", tidy_up)
    look("zoom_in", tr("canvas.action.zoom_in"), "Ctrl++ Ctrl+=", lambda each: each.zoom_in())
    look("zoom_out", tr("canvas.action.zoom_out"), "Ctrl+-", lambda each: each.zoom_out())
    look("actual_size", tr("canvas.action.actual_size"), "Ctrl+0", lambda each: each.actual_size())
    look("fit", tr("canvas.action.fit"), "F", lambda each: each.fit())
    for key, direction, (going, extending, nudging, stretching) in _arrows():
        name = key.lower()
        go, move, resize = (partial(each, direction=direction) for each in (step, nudge, stretch))
        look(f"go_{name}", going, key, go)
        look(f"extend_{name}", extending, f"Ctrl+{key}", partial(go, adding=True))
        edit(f"nudge_{name}", nudging, f"Shift+{key}", move, nodes)
        edit(f"stretch_{name}", stretching, f"Ctrl+Shift+{key}", resize, sizable)
    if canvas.read_only:
        look("round_before", tr("canvas.action.round_before"), "[", partial(_pick_round, steps=-1), one)
        look("round_after", tr("canvas.action.round_after"), "]", partial(_pick_round, steps=1), one)
    for place, phase in enumerate(RoundPhase, 1):
        go_to, has_any = partial(_pick_round_in, phase=phase), partial(_has_round_in, canvas, phase)
        look(f"round_{phase}", phase_command(phase), str(place), go_to, has_any)
    registry.about_to_run.connect(canvas.interrupt)
    for signal in (canvas.document.selection_changed, canvas.document.changed, canvas.collapsed_changed):
        signal.connect(registry.refresh)
    registry.refresh()


def _arrows() -> list[tuple[str, tuple[int, int], tuple[str, str, str, str]]]:
    """Each arrow key, with its direction and the titles of its four actions."""
    return [
        (
            "Left",
            (-1, 0),
            (
                tr("canvas.action.go_left"),
                tr("canvas.action.extend_left"),
                tr("canvas.action.nudge_left"),
                tr("canvas.action.stretch_left"),
            ),
        ),
        (
            "Right",
            (1, 0),
            (
                tr("canvas.action.go_right"),
                tr("canvas.action.extend_right"),
                tr("canvas.action.nudge_right"),
                tr("canvas.action.stretch_right"),
            ),
        ),
        (
            "Up",
            (0, -1),
            (
                tr("canvas.action.go_up"),
                tr("canvas.action.extend_up"),
                tr("canvas.action.nudge_up"),
                tr("canvas.action.stretch_up"),
            ),
        ),
        (
            "Down",
            (0, 1),
            (
                tr("canvas.action.go_down"),
                tr("canvas.action.extend_down"),
                tr("canvas.action.nudge_down"),
                tr("canvas.action.stretch_down"),
            ),
        ),
    ]


def _anything(canvas: Canvas) -> bool:
    return bool(canvas.document.selection.wires) or _some_nodes(canvas)


def _some_nodes(canvas: Canvas) -> bool:
    return any(name in canvas.arrangement.nodes for name in canvas.document.selection.nodes)


def _one_node(canvas: Canvas) -> str | None:
    names = canvas.selected
    return names[0] if len(names) == 1 else None


def _one_loop(canvas: Canvas) -> bool:
    return _one_node(canvas) in canvas.arrangement.loops


def _one_sizable(canvas: Canvas) -> bool:
    """Whether a note or an open loop is all that is selected."""
    name, arrangement = _one_node(canvas), canvas.arrangement
    if name is None:
        return False
    return geometry.is_note(arrangement.settings[name]) or (
        name in arrangement.loops and name not in arrangement.collapsed
    )


def _shared_port(canvas: Canvas) -> bool:
    """Whether one wire is selected, of a port that has several."""
    wires = canvas.document.selection.wires
    return len(wires) == 1 and wires <= canvas.state.turns.keys()


def _request_edit(canvas: Canvas) -> None:
    canvas.edit_requested.emit(*canvas.selected)


def _pick_round(canvas: Canvas, steps: int) -> None:
    """Turns the rounds of the selected loop, or of the one around the selected node."""
    (name,) = canvas.selected
    if loop := name if name in canvas.arrangement.loops else canvas.arrangement.regions.parents[name]:
        canvas.pick_round(loop, steps)


def _counted_loop(canvas: Canvas) -> str | None:
    """Of the parallel loops that are under way, the innermost at the selected node, or else the outermost."""
    phases = canvas.state.decorations.phases if canvas.state.decorations else {}
    name = _one_node(canvas) if phases else None
    near = [name, *canvas.arrangement.regions.around(name)] if name else []
    return next((loop for loop in (*near, *phases) if loop in phases), None)


def _has_round_in(canvas: Canvas, phase: RoundPhase) -> bool:
    loop, decorations = _counted_loop(canvas), canvas.state.decorations
    return bool(loop and decorations and decorations.phases[loop][phase])


def _pick_round_in(canvas: Canvas, phase: RoundPhase) -> None:
    if loop := _counted_loop(canvas):
        canvas.pick_round_in(loop, phase)


# The context menu: the actions that apply to what it was opened on.


def open_menu(canvas: Canvas, actions: ActionRegistry, event: QContextMenuEvent) -> None:
    if event.reason() == QContextMenuEvent.Reason.Mouse:
        canvas.menu_point = canvas.scene_point(event.pos())
        _select_at(canvas, canvas.menu_point)
    selection = canvas.document.selection
    menu = QMenu(canvas)
    menu.setAccessibleName(tr("canvas.name"))
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for group in _FOR_NODES if selection.nodes else _FOR_WIRES if selection.wires else _FOR_THE_BACKGROUND:
        menu.addActions([actions[name] for name in group if name in actions and actions[name].isEnabled()])
        menu.addSeparator()
    menu.addActions([action for action in canvas.node_actions if selection.nodes and action.isEnabled()])
    menu.destroyed.connect(canvas.forget_menu)
    menu.setLayoutDirection(reading_direction())  # not the canvas's
    menu.popup(event.globalPos())


def _select_at(canvas: Canvas, point: QPointF) -> None:
    selection = canvas.document.selection
    match hit_at(canvas.flow_scene, point):
        case None | NodeHit(_, NodePart.INSIDE):
            canvas.select()
        case NodeHit(node, _) | Socket(node, _) if node not in selection.nodes:
            canvas.select([node])
        case WireKey() as wire if wire not in selection.wires:
            canvas.select(wires=[wire])


# Getting about the drawing by keyboard.


def select_all(canvas: Canvas) -> None:
    canvas.select(canvas.arrangement.nodes.keys() - canvas.arrangement.hidden)


def step(canvas: Canvas, direction: Point, *, adding: bool = False) -> None:
    """Selects the nearest node in a direction, or with no selection the one nearest the middle of the view."""
    arrangement, selection = canvas.arrangement, canvas.document.selection.nodes
    others = [name for name in arrangement.regions.order if name not in arrangement.hidden and name not in selection]

    def head(name: str) -> Point:
        point = canvas.flow_scene.socket_point(Socket(name, None))
        return point.x(), point.y()

    if selection:
        x, y = max(map(head, sorted(selection)), key=lambda at: at[0] * direction[0] + at[1] * direction[1])
        costs = {name: cost for name in others if (cost := _cost((x, y), head(name), direction)) is not None}
    else:
        middle = canvas.visible_rect().center()
        x, y = middle.x() - geometry.CARD_WIDTH / 2, middle.y()
        costs = {name: hypot(head(name)[0] - x, head(name)[1] - y) for name in others}
    if costs:
        nearest = min(costs, key=costs.__getitem__)
        canvas.select({nearest} | (selection if adding else set()))
        canvas.bring_into_view(canvas.flow_scene.nodes[nearest].frame())


def _cost(start: Point, end: Point, direction: Point) -> float | None:
    dx, dy = end[0] - start[0], end[1] - start[1]
    ahead, aside = dx * direction[0] + dy * direction[1], abs(dx * direction[1] + dy * direction[0])
    return ahead + 2 * aside if ahead > 0 else None


def find_node(canvas: Canvas) -> None:
    state = canvas.state
    choices = [
        PickerChoice(state.title(name), state.summary(name) or name, state.arrangement.nodes[name].kind, take, name)
        for name in state.arrangement.regions.order
        for take in [partial(canvas.reveal, name)]
    ]
    canvas.ask(tr("canvas.picker.find"), choices)


# Moving, sizing, disabling, deleting and tidying.


def nudge(canvas: Canvas, direction: Point) -> None:
    """Moves the selection a little, never into or out of a loop. Nudges in a row are one undo step."""
    names = canvas.selected
    flow = edits.move_nodes(canvas.arrangement, names, (direction[0] * GRID, direction[1] * GRID), {})
    if flow != canvas.arrangement.flow:
        canvas.document.edit(tr("canvas.edit.move", count=len(names)), flow, merge_key=("nudge", *names))
        canvas.bring_into_view(canvas.flow_scene.nodes[names[0]].frame())


def stretch(canvas: Canvas, direction: Point) -> None:
    (name,) = canvas.selected
    box = canvas.arrangement.boxes[name]
    size = canvas.arrangement.allowed_size(name, (box.width + direction[0] * GRID, box.height + direction[1] * GRID))
    if size != box.size:
        title = tr("canvas.edit.resize", node=canvas.state.title(name))
        canvas.document.edit(title, edits.resize_node(canvas.arrangement, name, size), merge_key=("stretch", name))


def delete(canvas: Canvas) -> None:
    names, wires = canvas.selected, canvas.document.selection.wires
    title = tr("canvas.edit.delete", count=len(names)) if names else tr("canvas.edit.delete_wire", count=len(wires))
    canvas.document.edit(title, edits.delete(canvas.arrangement, names, wires))


def toggle_disabled(canvas: Canvas) -> None:
    """Disables those of the selection that can be, or enables them if they all are."""
    arrangement = canvas.arrangement
    nodes = [arrangement.nodes[name] for name in canvas.selected]
    if names := [node.id for node in nodes if can_be_disabled(node.kind) and not node.disabled]:
        canvas.document.edit(tr("canvas.edit.disable"), edits.set_disabled(arrangement, names, disabled=True))
    elif names := [node.id for node in nodes if node.disabled]:
        canvas.document.edit(tr("canvas.edit.enable"), edits.set_disabled(arrangement, names, disabled=False))
    else:
        canvas.refuse(Finding(Reason("disabled_not_allowed", node=nodes[0].title)))


def tidy_up(canvas: Canvas) -> None:
    flow = tidy(canvas.document.flow)
    if flow != canvas.document.flow:
        canvas.document.edit(tr("canvas.action.tidy"), flow)
    canvas.fit()


# The clipboard, and duplicating.


def copy(canvas: Canvas) -> None:
    QGuiApplication.clipboard().setText(dump_flow(clipboard.excerpt(canvas.arrangement, canvas.selected)).decode())


def cut(canvas: Canvas) -> None:
    copy(canvas)
    delete(canvas)


def paste(canvas: Canvas) -> None:
    """Pastes at the pointer if that is over the canvas, else beside the selection or in the middle of the view."""
    text, before = QGuiApplication.clipboard().text(), canvas.document.flow
    try:
        flow, credential = clipboard.read(text)
        piece = _arrangement_of(flow)
    except Refusal as refusal:
        canvas.refuse(Finding(Reason("clipboard_no_nodes"), hint=refusal.reason))
        return
    if not piece.nodes:
        canvas.refuse(Finding(Reason("clipboard_no_nodes")))
    elif (point := canvas.pointer) is not None:
        _insert_at(canvas, piece, point)
    elif canvas.selected:
        _insert_beside_selection(canvas, piece)
    else:
        whole, middle = clipboard.extent(canvas.arrangement, piece), canvas.visible_rect().center()
        _insert(canvas, piece, snapped((middle.x() - whole.width / 2, middle.y() - whole.height / 2)), None)
    if credential and canvas.document.flow is not before:
        canvas.credential_pasted.emit(canvas.selected[0], credential)


def duplicate(canvas: Canvas) -> None:
    _insert_beside_selection(canvas, _arrangement_of(clipboard.excerpt(canvas.arrangement, canvas.selected)))


def _arrangement_of(flow: Flow) -> Arrangement:
    structure = Structure(flow, parse_config)
    return Arrangement(place_missing(flow), structure.regions, structure.settings)


def _insert_at(canvas: Canvas, piece: Arrangement, point: QPointF) -> None:
    """Beside a loop, and not in it, if the point is on its header or the loop is the selected original."""
    arrangement, region = canvas.arrangement, region_at(canvas.flow_scene, point)
    loops = [region, *arrangement.regions.around(region)] if region else []
    beside = [name for name in loops if name in piece.loops and name in canvas.document.selection.nodes]
    if region and not beside and point.y() < arrangement.boxes[region].y + geometry.LOOP_HEAD:
        beside = [region]
    if beside:
        _insert(canvas, piece, arrangement.boxes[beside[-1]].corner, arrangement.regions.parents[beside[-1]])
    else:
        _insert(canvas, piece, snapped((point.x(), point.y())), region)


def _insert_beside_selection(canvas: Canvas, piece: Arrangement) -> None:
    arrangement, selected = canvas.arrangement, canvas.selected
    _insert(
        canvas,
        piece,
        bounds(arrangement.boxes[name] for name in selected).corner,
        arrangement.regions.parents[selected[0]],
    )


def _insert(canvas: Canvas, piece: Arrangement, at: Point, region: str | None) -> None:
    arrangement = canvas.arrangement
    if len(arrangement.nodes) + len(piece.nodes) > MAX_NODES:
        canvas.refuse(Finding(Reason("paste_too_many", limit=MAX_NODES)))
        return
    at = free_spot(arrangement, Box(*at, *clipboard.extent(arrangement, piece).size), region)
    edited = clipboard.paste(arrangement, piece, at, region)
    if canvas.try_edit(tr("canvas.edit.paste", count=len(edited.nodes)), edited, QPointF(*at)):
        canvas.bring_into_view(QRectF(*bounds(canvas.arrangement.boxes[name] for name in edited.nodes)))


# Wiring, and ordering wires, with no pointer.


def wire_to(canvas: Canvas) -> None:
    """Offers every wire that the rules allow from the selected node: free ports first, failure ports last."""
    state, (source,) = canvas.state, canvas.selected
    judge = canvas.document.report.structure.wire_judge(source=source)
    sockets = [Socket(source, port) for port in state.arrangement.settings[source].ports]
    sockets.sort(key=lambda socket: (state.is_failure(socket), state.is_wired(socket)))
    wires = (socket.joined_to(Socket(target, None)) for socket in sockets for target in state.arrangement.regions.order)
    choices = [
        PickerChoice(
            state.title(wire.target),
            tr("canvas.picker.wire", port=state.port_name(source, wire.port), id=wire.target),
            state.arrangement.nodes[wire.target].kind,
            partial(_connect, canvas, wire),
            wire.target,
        )
        for wire in wires
        if not judge(wire)
    ]
    canvas.ask(tr("canvas.picker.wire_to", node=state.title(source)), choices)


def _connect(canvas: Canvas, wire: WireKey) -> None:
    _rewire(canvas, tr("canvas.edit.add_wire"), edits.connect(canvas.arrangement, wire))


def _rewire(canvas: Canvas, name: str, flow: Flow) -> None:
    if race := canvas.refusal_for(flow):
        canvas.refuse(race)
    else:
        canvas.document.edit(name, flow)


def select_wire(canvas: Canvas) -> None:
    state, (name,) = canvas.state, canvas.selected
    choices = [
        PickerChoice(
            tr("canvas.wire_between", source=state.title(wire.source), target=state.title(wire.target)),
            tr("canvas.picker.wire", port=state.port_name(wire.source, wire.port), id=wire.target),
            state.arrangement.nodes[wire.source if wire.target == name else wire.target].kind,
            partial(canvas.reveal_wire, wire),
        )
        for wire in state.arrangement.wires
        if name in (wire.source, wire.target)
    ]
    canvas.ask(tr("canvas.picker.select_wire"), choices)


def reorder(canvas: Canvas, steps: int) -> None:
    (wire,) = canvas.document.selection.wires
    if flow := edits.reorder_wire(canvas.arrangement, wire, steps):
        _rewire(canvas, tr("canvas.edit.reorder"), flow)


# Wrapping, unwrapping, and moving nodes between loops with no pointer.


def wrap(canvas: Canvas) -> None:
    loops = [name for name, kind in KINDS.items() if isinstance(kind, Loop)]
    choices = [kind_choice(kind, partial(_wrap, canvas, canvas.selected, kind)) for kind in loops]
    canvas.ask(tr("canvas.picker.wrap"), choices)


def _wrap(canvas: Canvas, names: list[str], kind: str) -> None:
    try:
        canvas.try_edit(tr("canvas.edit.wrap"), wrapping.wrap(canvas.arrangement, names, kind))
    except Refusal as refusal:
        canvas.refuse(Finding(refusal.reason))


def unwrap(canvas: Canvas) -> None:
    canvas.try_edit(tr("canvas.action.unwrap"), wrapping.unwrap(canvas.arrangement, *canvas.selected))


def collapse(canvas: Canvas) -> None:
    canvas.toggle_collapsed(canvas.arrangement.loops.intersection(canvas.selected))


def move_into(canvas: Canvas) -> None:
    arrangement, names = canvas.arrangement, canvas.selected
    homes, carried = {arrangement.regions.parents[name] for name in names}, set(arrangement.with_contents(names))
    choices = [
        PickerChoice(
            canvas.state.title(loop), canvas.state.summary(loop) or loop, arrangement.nodes[loop].kind, take, loop
        )
        for loop in arrangement.regions.order
        if loop in arrangement.loops and loop not in carried and {loop} != homes
        for take in [partial(_move, canvas, names, loop)]
    ]
    if home := next((home for home in homes if home), None):
        outside = partial(_move, canvas, names, None)
        choices.append(
            PickerChoice(tr("canvas.picker.top"), tr("canvas.picker.top_detail"), arrangement.nodes[home].kind, outside)
        )
    canvas.ask(tr("canvas.picker.move_into"), choices)


def _move(canvas: Canvas, names: list[str], loop: str | None) -> None:
    arrangement = canvas.arrangement
    into = {arrangement.regions.parents[name]: loop for name in names}
    flow = edits.move_nodes(arrangement, names, shift_into(arrangement, names, loop), into)
    if canvas.try_edit(tr("canvas.edit.move", count=len(names)), edits.EditResult(flow, names)):
        canvas.reveal(names[0])
        canvas.select(names)
