"""Adds a canvas's actions to its registry."""

from collections.abc import Callable
from functools import partial

from loomwire_editor.canvas.actions.adding import add_node, add_note
from loomwire_editor.canvas.actions.arranging import delete, nudge, stretch, tidy_up
from loomwire_editor.canvas.actions.copying import copy, cut, duplicate, paste
from loomwire_editor.canvas.actions.loops import collapse, move_into, unwrap, wrap
from loomwire_editor.canvas.actions.selecting import find_node, select_all, step
from loomwire_editor.canvas.actions.wires import reorder, select_wire, wire_to
from loomwire_editor.canvas.stage import Stage
from loomwire_editor.document import geometry
from loomwire_editor.widgets.actions import ActionRegistry, Condition, Section, always
from loomwire_i18n import tr


def add_canvas_actions(registry: ActionRegistry, stage: Stage) -> None:
    """A read-only canvas gets none that edits, and two that turn a loop's rounds."""

    def look(name: str, text: str, keys: str, run: Callable[[Stage], object], when: Condition = always) -> None:
        registry.add(Section.CANVAS, name, text, keys, partial(run, stage), when, repeats=True)

    def edit(name: str, text: str, keys: str, run: Callable[[Stage], object], when: Condition = always) -> None:
        if not stage.read_only:
            look(name, text, keys, run, when)

    anything, nodes, one, loop, sizable, shared = (
        partial(test, stage) for test in (_anything, _some_nodes, _one_node, _one_loop, _one_sizable, _shared_port)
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
    for key, direction, way in (
        ("Left", (-1, 0), tr("canvas.way.left")),
        ("Right", (1, 0), tr("canvas.way.right")),
        ("Up", (0, -1), tr("canvas.way.up")),
        ("Down", (0, 1), tr("canvas.way.down")),
    ):
        name = key.lower()
        go, move, resize = (partial(each, direction=direction) for each in (step, nudge, stretch))
        look(f"go_{name}", tr("canvas.action.go", way=way), key, go)
        look(f"extend_{name}", tr("canvas.action.extend", way=way), f"Ctrl+{key}", partial(go, adding=True))
        edit(f"nudge_{name}", tr("canvas.action.nudge", way=way), f"Shift+{key}", move, nodes)
        edit(f"stretch_{name}", tr("canvas.action.stretch", way=way), f"Ctrl+Shift+{key}", resize, sizable)
    if stage.read_only:
        look("round_before", tr("canvas.action.round_before"), "[", partial(_pick_round, steps=-1), one)
        look("round_after", tr("canvas.action.round_after"), "]", partial(_pick_round, steps=1), one)
    registry.about_to_run.connect(stage.interrupt)
    for signal in (stage.document.selection_changed, stage.document.changed, stage.folded):
        signal.connect(registry.refresh)
    registry.refresh()


def _anything(stage: Stage) -> bool:
    return bool(stage.document.selection.wires) or _some_nodes(stage)


def _some_nodes(stage: Stage) -> bool:
    return any(name in stage.plan.nodes for name in stage.document.selection.nodes)


def _one_node(stage: Stage) -> str | None:
    names = stage.selected
    return names[0] if len(names) == 1 else None


def _one_loop(stage: Stage) -> bool:
    return _one_node(stage) in stage.plan.loops


def _one_sizable(stage: Stage) -> bool:
    """Whether a note or an open loop is all that is selected."""
    name, plan = _one_node(stage), stage.plan
    if name is None:
        return False
    return geometry.is_note(plan.settings[name]) or (name in plan.loops and name not in plan.collapsed)


def _shared_port(stage: Stage) -> bool:
    """Whether one wire is selected, of a port that has several."""
    wires = stage.document.selection.wires
    return len(wires) == 1 and wires <= stage.sheet.turns.keys()


def _request_edit(stage: Stage) -> None:
    stage.edit_requested.emit(*stage.selected)


def _pick_round(stage: Stage, steps: int) -> None:
    """Turns the rounds of the selected loop, or of the one around the selected node."""
    (name,) = stage.selected
    if loop := name if name in stage.plan.loops else stage.plan.regions.parents[name]:
        stage.pick_round(loop, steps)
