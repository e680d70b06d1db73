"""Cards and wires are drawn through pixmaps. None of these may outlive what it shows."""

import pytest

from loomwire_editor.document import edits
from loomwire_editor.document.decorations import RunDecorations
from loomwire_editor.inspector.config_writer import with_node
from loomwire_editor.widgets.theme import ColorScheme, themes
from loomwire_engine.flow import WireKey
from tests.editor.canvas.samples import START
from tests.flows import flow, say

CARDS = [say("a", at=[300, 0]), say("b", at=[300, 150]), say("c", at=[600, 0])]
DRAWN = flow("start > a > c", START, *CARDS)
EDITS = {
    "a second wire of a port": lambda arrangement: edits.connect(arrangement, WireKey("start", "next", "b")),
    "a failure's wire": lambda arrangement: edits.connect(arrangement, WireKey("b", "error", "c")),
    "a wire twice": lambda arrangement: arrangement.flow.model_copy(
        update={"wires": (*arrangement.flow.wires, arrangement.flow.wires[0])}
    ),
    "a label": lambda arrangement: with_node(arrangement.flow, "a", label="Other"),
    "a mistake": lambda arrangement: with_node(arrangement.flow, "a", config={"message": "{{ lost }}"}),
    "a move": lambda arrangement: edits.move_nodes(arrangement, ["c"], (0, 100), {}),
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
    canvas.document.edit("edit", EDITS[edit](canvas.arrangement))
    assert picture(canvas) == picture(opened(canvas.document.flow))
    canvas.document.history.undo()
    assert picture(canvas) == before


def test_wires_follow_a_run(draw):
    canvas, _ = draw(DRAWN)
    seen = [picture(canvas)]
    for decorations in (RunDecorations(), RunDecorations(taken=frozenset({("start", "next")}))):
        canvas.show_run(decorations)
        assert picture(canvas) not in seen
        seen.append(picture(canvas))
    canvas.show_run(None)
    assert picture(canvas) == seen[0]


def test_wires_follow_the_theme(draw, monkeypatch):
    canvas, _ = draw(DRAWN)
    picture(canvas)
    monkeypatch.setattr(themes, "shade", ColorScheme.DARK if themes.shade is ColorScheme.LIGHT else ColorScheme.LIGHT)
    themes.changed.emit()
    assert picture(canvas) == picture(draw(DRAWN)[0])
