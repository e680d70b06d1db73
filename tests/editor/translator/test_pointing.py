"""Point and translate, with clicks that go through the window, as a mouse's do."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from loomwire_editor.translator.places.lookups import remember_lookups, sentences_in
from loomwire_editor.translator.places.pointing import sentences_at
from loomwire_editor.widgets.dialogs import tell
from loomwire_editor.widgets.painted_text import painted_lines
from loomwire_editor.window.context import View
from loomwire_editor.window.scenes import samples
from loomwire_engine.flow import save_flow
from loomwire_i18n import Reason, tr
from loomwire_i18n.catalog import PSEUDO_RTL_LANGUAGE, entries
from tests.editor.seat import opens_windows
from tests.flows import flow, node

pytestmark = opens_windows


@pytest.fixture
def user(visit, tmp_path):
    save_flow(flow("start > ask", node("ask", "if", at=[300, 0])), file := tmp_path / "a.flow.json")
    user = visit(file, size=(1280, 720), store=False)
    user.picked = []
    user.window.pointing.pointed.disconnect()  # the Translate view is slow to make
    user.window.pointing.pointed.connect(user.picked.append)
    yield user
    user.window.pointing.stop()


def click(user, widget, point=None, modifier=Qt.KeyboardModifier.NoModifier):
    user.settle()
    at = widget.mapTo(widget.window(), point or widget.rect().center())
    QTest.mouseClick(widget.window().windowHandle(), Qt.MouseButton.LeftButton, modifier, at)
    user.settle()


def offered(user):
    """The keys that a click has led to."""
    if menu := QApplication.activePopupWidget():
        keys = [action.text().partition("\t")[2] for action in menu.actions()]
        menu.close()
        return keys
    return [user.picked.pop()] if user.picked else []


def english(keys):
    return {entries("en")[key] for key in keys}


def test_each_kind_of_control_gives_its_sentence_and_is_not_triggered(user):
    design, canvas = user.shell.design, user.canvas
    tabs, palette = design.panels.tabBar(), design.palette_panel
    rows = palette.findChild(type(design.panels.problems).__base__)
    assert not user.find("do_undo").isEnabled()
    targets = {
        "Debug": (user.find("do_debug"), None),
        "Undo": (user.find("do_undo"), None),
        "Outline": (tabs, tabs.tabRect(1).center()),
        "Inbox": (user.find("view_inbox"), None),
        palette.search.placeholderText(): (palette.search, None),
        rows.rows[1].title: (rows.viewport(), rows.visualRect(rows.index(1)).center()),
        tr("canvas.card.not_set_up"): (canvas.viewport(), None),
    }
    for text, (widget, point) in targets.items():
        user.window.pointing.start()
        user.settle()
        on_card = canvas.mapFromScene(canvas.flow_scene.nodes["ask"].pos()) + QPoint(70, 39) * canvas.zoom
        click(user, widget, on_card if widget is canvas.viewport() else point)
        assert english(offered(user)) == {text}
    assert (user.dialog, user.window.context.view, design.panels.currentIndex()) == (None, View.DESIGN, 0)
    assert not user.workspace.current.modified


def test_a_wrapped_line_in_a_modal_dialog_offers_the_sentence_and_the_one_inside_it(user):
    inner = Reason("file_gone", file="a-very-long-name-" * 4)
    dialog = tell(user.window, "Title", str(Reason("file_broken_outside", detail=inner)))
    user.settle()
    user.keys("Ctrl+Shift+T")
    click(user, dialog.findChildren(QLabel)[1], QPoint(30, 8))
    menu = QApplication.activePopupWidget()
    assert [each.text().partition("\t")[2] for each in menu.actions()] == [
        "reasons.file_broken_outside",
        "reasons.file_gone",
    ]
    click(user, menu, menu.actionGeometry(menu.actions()[1]).center())
    assert (user.picked, user.dialog, user.sees("pointing_bar")) == (["reasons.file_gone"], None, False)


def test_shift_works_a_control_and_a_menu_item_gives_its_sentence(user):
    user.keys("Ctrl+Shift+T")
    click(user, user.find("view_design"), modifier=Qt.KeyboardModifier.ShiftModifier)
    assert offered(user) == []
    (menu := user.shell.top_bar.menu).popup(user.window.mapToGlobal(QPoint(20, 60)))
    click(user, menu, menu.actionGeometry(user.shell.registry["settings"]).center())
    assert (user.picked, user.dialog) == (["command.settings"], None)


@pytest.mark.parametrize("way_out", ["Esc", "Ctrl+Shift+T", "button"])
def test_leaving_the_mode_gives_the_clicks_back(user, way_out):
    user.keys("Ctrl+Shift+T")
    click(user, user.find("stop_pointing")) if way_out == "button" else user.keys(way_out)
    tabs = user.shell.design.panels
    click(user, tabs.tabBar(), tabs.tabBar().tabRect(1).center())
    assert (tabs.currentIndex(), user.picked, QApplication.overrideCursor()) == (1, [], None)


def test_the_sentence_opens_ready_for_typing(visit):
    user = visit(store=False)
    user.keys("Ctrl+Shift+T")
    click(user, user.find("do_find"))
    assert (user.window.context.translator.key, user.focused()) == ("command.find", "translation")


def test_a_text_that_is_cut_off_is_found_and_a_users_word_is_not():
    remember_lookups()
    sentence = tr("translator.point.help")
    assert list(sentences_in(sentence[:20] + "…")) == ["translator.point.help"]
    assert sentences_in("usual") == {}


def test_a_card_whose_text_runs_in_two_directions_gives_its_sentence(visit, monkeypatch):
    monkeypatch.setenv("LOOMWIRE_LANG", PSEUDO_RTL_LANGUAGE)
    user = visit(Path(samples.__file__).with_name("flows") / "invoices.flow.json", store=False)
    viewport = user.canvas.viewport()
    found = {key for line in painted_lines(viewport) for key in sentences_at(viewport, line.rect.center().toPoint())}
    assert {"summary.trigger_inputs", "summary.foreach", "summary.approval_reject"} <= found
