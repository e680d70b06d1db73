import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QNativeGestureEvent, QPointingDevice, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QToolTip

from loomwire_editor.canvas.node_items import CardItem, NodePart
from loomwire_editor.document.decorations import RunDecorations
from loomwire_engine.walk.ledger import StepStatus
from tests.editor.canvas.samples import START, broken_draft, chain, looped, selected, steps
from tests.editor.hand import LEFT
from tests.flows import flow, say

CTRL = Qt.KeyboardModifier.ControlModifier


def test_the_wheel_with_ctrl_zooms_at_the_pointer(draw):
    canvas, hand = draw(chain())
    point = hand.head("b")
    for notches, zoom in ((3, 1.15**3), (-8, 1.15**-5), (100, 3)):
        hand.wheel(point, notches=notches, modifiers=CTRL)
        assert canvas.zoom == pytest.approx(zoom)
        assert (hand.head("b") - point).manhattanLength() < 12


def test_a_trackpad_pans_and_pinches(draw):
    canvas, hand = draw(chain())
    before = hand.head("a")
    hand.wheel(before, pixels=(30, -20))
    assert hand.head("a") == before + QPoint(30, -20)
    at = QPointF(hand.head("a"))
    device = QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, device, 2, at, at, at, 0.5, QPointF())
    QApplication.sendEvent(canvas.viewport(), pinch)
    assert canvas.zoom == 1.5
    assert (hand.head("a") - at.toPoint()).manhattanLength() <= 2


def test_the_middle_button_or_space_pans(draw):
    canvas, hand = draw(chain())
    before = hand.head("a")
    hand.drag(before, before + QPoint(40, 30), Qt.MouseButton.MiddleButton)
    QTest.keyPress(canvas, Qt.Key.Key_Space)
    hand.drag(hand.head("a"), hand.head("a") + QPoint(10, 20))
    assert (hand.head("a"), steps(canvas)) == (before + QPoint(50, 50), [])


def test_the_zoom_buttons(draw):
    canvas, _ = draw(flow("", START, say("far", at=[9000, 4000])))
    buttons = {button.accessibleName(): button for button in canvas.findChildren(QPushButton)}
    QTest.mouseClick(buttons["Zoom in"], LEFT)
    canvas.grab()
    assert buttons["Actual size"].text() == "125%"
    QTest.mouseClick(buttons["Fit to view"], LEFT)
    assert all(canvas.viewport().rect().contains(canvas.node_rect(name)) for name in ("start", "far"))


def test_a_click_on_the_minimap_goes_there(draw):
    canvas, _ = draw(flow("", START, say("far", at=[9000, 0])))
    canvas.grab()
    assert canvas.minimap.isVisible()
    QTest.mouseClick(canvas.minimap, LEFT, pos=QPoint(canvas.minimap.width() - 10, canvas.minimap.height() // 2))
    assert canvas.viewport().rect().contains(canvas.node_rect("far"))


def test_a_revealed_node_is_not_left_under_the_minimap(draw):
    canvas, _ = draw(flow("", START, say("far", at=[9000, 0])))
    canvas.centerOn(9000, 0)
    canvas.pan_by(QPointF(canvas.node_rect("far").center() - canvas.minimap.geometry().center()))
    canvas.grab()
    assert canvas.minimap.geometry().intersects(canvas.node_rect("far"))
    canvas.reveal("far")
    assert canvas.viewport().rect().contains(canvas.node_rect("far"))
    assert not canvas.minimap.geometry().intersects(canvas.node_rect("far"))


def test_an_edit_far_away_does_not_move_the_view(draw):
    canvas, hand = draw(chain())
    before = hand.head("a")
    canvas.document.edit("far", flow("", START, say("a", at=[300, 0]), say("far", at=[-90_000, -90_000])))
    assert hand.head("a") == before


def test_far_out_the_cards_are_drawn_in_batches(draw, monkeypatch):
    canvas, hand = draw(chain())
    painted = []
    monkeypatch.setattr(CardItem, "paint_body", lambda item, painter: painted.append(item))
    canvas.scale(0.2, 0.2)
    picture = canvas.grab().toImage()
    assert painted == []
    assert picture.pixelColor(hand.head("a")) != picture.pixelColor(hand.spot(300, 200))


@pytest.mark.qt_log_ignore("This plugin does not support", extend=True)
def test_a_tooltip_gives_the_findings_as_plain_text(draw):
    canvas, _ = draw(flow("", START, say("a", label="<b>bold</b>", at=[300, 0])))
    point = canvas.node_rect("a").topRight()
    QApplication.sendEvent(canvas.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, canvas.mapToGlobal(point)))
    (finding,) = canvas.document.report.findings
    assert "<b>bold</b>" in finding.message
    assert QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText() == finding.message
    QToolTip.hideText()


def test_a_read_only_canvas_selects_and_pans_but_never_edits(draw):
    canvas, hand = draw(chain(), read_only=True)
    hand.click(hand.head("a"))
    hand.keys("Del", "Shift+Right", "Ctrl+D", "T")
    hand.drag(hand.head("a"), hand.spot(500, 500))
    hand.wire("b", "loose")
    hand.drop("if", hand.spot(800, 400))
    hand.double_click(hand.spot(800, 200))
    assert (canvas.objectName(), steps(canvas), canvas.picker.isVisible()) == ("run_canvas", [], False)


@pytest.mark.parametrize("status", StepStatus)
def test_a_run_marks_its_nodes_until_it_is_taken_away(draw, status):
    canvas, _ = draw(chain(), read_only=True)

    def picture():
        return canvas.grab(canvas.node_rect("a").adjusted(0, -12, 12, -40)).toImage()

    plain = picture()
    canvas.show_run(RunDecorations({"a": status}))
    assert picture() != plain
    canvas.show_run(None)
    assert picture() == plain


def test_the_round_picker_steps_within_the_rounds_so_far(draw):
    canvas, hand = draw(looped(), read_only=True)
    picked = []
    canvas.round_picked.connect(lambda *pick: picked.append(pick))
    canvas.show_run(RunDecorations(rounds={"each": (3, 3)}))
    item = canvas.flow_scene.nodes["each"]
    for part in (NodePart.ROUND_BEFORE, NodePart.ROUND_AFTER):
        hand.click(canvas.mapFromScene(item.pos() + item.buttons()[part].center()))
    assert (picked, selected(canvas)) == ([("each", 2)], set())
    canvas.show_run(RunDecorations(rounds={"each": (1, 3)}))
    hand.click(hand.head("inner"))
    hand.keys("[", "]")
    assert picked[1:] == [("each", 2)]


def test_a_broken_draft_is_drawn_and_can_be_repaired(draw):
    draft = broken_draft()
    canvas, hand = draw(draft)
    assert canvas.document.flow is draft
    for finding in canvas.document.report.findings:
        canvas.reveal_wire(finding.wire) if finding.wire else canvas.reveal(finding.node)
        canvas.grab()
    canvas.reveal("odd")
    hand.keys("Shift+Down")
    assert [(each.id, each.parent) for each in canvas.document.flow.nodes] == [
        (each.id, each.parent) for each in draft.nodes
    ]
    assert canvas.document.flow.wires == draft.wires
    hand.keys("Ctrl+A", "Del")
    canvas.grab()
    assert (canvas.document.flow.nodes, canvas.document.flow.wires) == ((), ())


def test_an_error_shows_on_a_node_that_has_run(draw):
    canvas, _ = draw(flow("start > a", say("a", "{{ nobody }}")))
    corner = canvas.node_rect("a").adjusted(0, -12, 12, -40)
    badged = canvas.grab(corner).toImage()
    canvas.show_run(RunDecorations({"a": StepStatus.DONE}))
    assert canvas.grab(corner).toImage() == badged


def test_a_loop_under_way_counts_the_rounds_still_to_come(draw):
    canvas, _ = draw(looped(), read_only=True)

    def picture(decorations):
        canvas.show_run(decorations)
        loop = canvas.flow_scene.nodes["each"]
        words = (
            loop.buttons()[NodePart.ROUND_BEFORE].united(loop.buttons()[NodePart.ROUND_AFTER]).adjusted(24, 0, -24, 0)
        )
        return canvas.grab(canvas.mapFromScene(words.translated(loop.pos())).boundingRect()).toImage()

    third_of_four = picture(RunDecorations(rounds={"each": (3, 3)}, planned={"each": 4}))
    assert (
        picture(RunDecorations(rounds={"each": (3, 4)}))
        == third_of_four
        != picture(RunDecorations(rounds={"each": (3, 3)}))
    )


def test_the_middle_stays_in_view_when_the_canvas_shrinks(draw):
    canvas, _ = draw(chain())
    middle = canvas.visible_rect().center()
    canvas.setFixedSize(canvas.size() / 3)
    QApplication.processEvents()
    assert (canvas.visible_rect().center() - middle).manhattanLength() < 8


def test_a_fitted_drawing_stays_whole_when_a_bar_takes_room(draw):
    canvas, _ = draw(looped())
    canvas.setFixedSize((canvas.overview.extent.size() * 0.9).toSize())
    canvas.fit()
    canvas.grab()
    canvas.setFixedHeight(canvas.height() - 45)
    QApplication.processEvents()
    assert canvas.visible_rect().adjusted(-2, -2, 2, 2).contains(canvas.overview.extent)
