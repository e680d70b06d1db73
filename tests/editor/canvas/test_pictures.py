"""Cards and wires are drawn through pixmaps. None of these may outlive what it shows."""

import pytest

from loomwire_editor.document import edits
from loomwire_editor.document.marks import RunMarks
from loomwire_editor.inspector.config_writer import with_node
from loomwire_editor.widgets.theme import Shade, themes
from loomwire_engine.flow import WireKey
from tests.editor.canvas.samples import START
from tests.flows import flow, say

CARDS = [say("a", at=[300, 0]), say("b", at=[300, 150]), say("c", at=[600, 0])]
DRAWN = flow("start > a > c", START, *CARDS)
EDITS = {
    "a second wire of a port": lambda plan: edits.connect(plan, WireKey("start", "next", "b")),
    "a failure's wire": lambda plan: edits.connect(plan, WireKey("b", "error", "c")),
    "a wire twice": lambda plan: plan.flow.model_copy(update={"wires": (*plan.flow.wires, plan.flow.wires[0])}),
    "a label": lambda plan: with_node(plan.flow, "a", label="Other"),
    "a mistake": lambda plan: with_node(plan.flow, "a", config={"message": "{{ lost }}"}),
    "a move": lambda plan: edits.move_nodes(plan, ["c"], (0, 100), {}),
}


def picture(canvas):
    return canvas.grab().toImage()


@pytest.mark.parametrize("zoom", [1, 0.2])
@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_and_its_undo_look_as_if_just_opened(draw, edit, zoom):
    def opened(drawn):
        canvas, _ = draw(drawn)
        canvas.zoom_to(zoom)
        return canvas

    canvas = opened(DRAWN)
    before = picture(canvas)
    canvas.document.edit("edit", EDITS[edit](canvas.plan))
    assert picture(canvas) == picture(opened(canvas.document.flow))
    canvas.document.history.undo()
    assert picture(canvas) == before


def test_wires_follow_a_run(draw):
    canvas, _ = draw(DRAWN)
    seen = [picture(canvas)]
    for marks in (RunMarks(), RunMarks(taken=frozenset({("start", "next")}))):
        canvas.show_run(marks)
        assert picture(canvas) not in seen
        seen.append(picture(canvas))
    canvas.show_run(None)
    assert picture(canvas) == seen[0]


def test_wires_follow_the_theme(draw, monkeypatch):
    canvas, _ = draw(DRAWN)
    picture(canvas)
    monkeypatch.setattr(themes, "shade", Shade.DARK if themes.shade is Shade.LIGHT else Shade.LIGHT)
    themes.changed.emit()
    assert picture(canvas) == picture(draw(DRAWN)[0])
