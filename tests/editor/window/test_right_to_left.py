"""The window in languages that are written from right to left. test_sweep.py walks through all of it."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from loomwire_editor.canvas.painting import draw_line, font
from loomwire_editor.preferences import Key
from loomwire_editor.widgets.dialogs import tell
from loomwire_editor.widgets.icons import kind_color
from loomwire_editor.widgets.theme import theme
from loomwire_engine.flow import save_flow
from loomwire_i18n import tr
from tests.flows import flow, node, say
from tests.i18n.right_to_left import speak

FLOW = flow(
    "start > each:body > test:true > tell",
    node("start", "trigger", inputs=[{"name": "orders", "type": "list"}]),
    node("each", "foreach", items="input.orders"),
    node("test", "if", inside="each", when='"כן" == itme'),
    say("tell", "שלום!", inside="each"),
)


@pytest.fixture
def user(visit, tmp_path, monkeypatch):
    speak("ur", monkeypatch)  # Qt has no translation of its own for Urdu
    save_flow(FLOW, path := tmp_path / "mine.flow.json")
    return visit(path, store=False)


def columns_with(image, color):
    return [x for x in range(image.width()) for y in range(0, image.height(), 2) if image.pixel(x, y) == color.rgb()]


def test_rows_are_mirrored_and_turn_back_with_the_language(user, monkeypatch):
    def tiles_are_on_the_right():
        user.keys("Alt+5")
        for rows in (user.find("palette").kinds, user.find("outline")):
            image = rows.viewport().grab().toImage()
            yield min(columns_with(image, theme().tint(kind_color("foreach")))) > image.width() / 2

    assert list(tiles_are_on_the_right()) == [True, True]
    assert "#rail { border-left" in QApplication.instance().styleSheet()
    user.window.context.preferences.set(Key.LANGUAGE, "de")
    user.until(lambda: not user.shell.isRightToLeft())
    assert list(tiles_are_on_the_right()) == [False, False]
    assert "#rail { border-right" in QApplication.instance().styleSheet()


def test_a_line_on_the_canvas_begins_at_the_left(user):
    """A loop's summary is put where its title ends."""
    image = QImage(400, 20, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        width = draw_line(painter, image.rect().toRectF(), "לכל אחד", font(13), theme().text)
    assert image.copy(image.rect().adjusted(round(width) + 2, 0, 0, 0)).allGray()
    assert not image.allGray()


def test_an_expression_stays_left_to_right_and_a_text_takes_its_own_side(user):
    def first_letter_is_on_the_left(name, field):
        user.select(name)
        box = user.find(field)
        return box.cursorRect(box.cursor_over((0, 0))).x() < 10

    assert user.canvas.state.summary("test").startswith("\u2066")
    assert first_letter_is_on_the_left("test", "field:when")
    assert not first_letter_is_on_the_left("tell", "field:message")
    user.fill("field:message", "Hello")
    assert first_letter_is_on_the_left("tell", "field:message")


def test_a_correction_is_clicked_where_it_is_painted(user):
    problems = user.find("problems")
    place = next(place for place, row in enumerate(problems.rows) if row.aside)
    at = QPoint(25, problems.visualRect(problems.index(place)).center().y())
    QTest.mouseClick(problems.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert user.config("test")["when"] == '"כן" == item'


def test_what_is_copied_from_a_sentence_has_no_marks(user):
    tell(user.window, "", tr("run.of_flow", run=1, flow="/srv/pay"))
    user.settle()
    label = next(each for each in user.dialog.findChildren(QLabel) if "\u2068/srv/pay\u2069" in each.text())
    label.setFocus()
    label.setSelection(0, len(label.text()))
    user.keys("Ctrl+C")
    assert QApplication.clipboard().text() == "/srv/pay کا اجرا 1"
