"""What people do without meaning to."""

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from loomwire_editor.panels.problems import finding_text
from loomwire_editor.preferences import Key
from loomwire_editor.settings.store import StorePage
from loomwire_engine.flow import save_flow
from loomwire_engine.runtime import Session
from tests.editor.inspector.user import opens_menus
from tests.flows import flow, node, say


@pytest.fixture
def file(tmp_path):
    save_flow(flow("start > a", say("a")), path := tmp_path / "a.flow.json")
    return path


def double_click(user, widget, point=None):
    """Through the window, which makes a double click of two as the system does."""
    spot = widget.mapTo(user.window, point or widget.rect().center())
    QTest.mouseDClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    user.settle()


def runs(user):
    user.rest()
    with Session() as session:
        return len(session.runs.page())


def test_a_double_click_on_run_starts_one_run(visit, file):
    user = visit(file)
    double_click(user, user.find("do_run"))
    assert runs(user) == 1


def test_a_held_key_starts_one_run(visit, file):
    user = visit(file)
    user.keys("Ctrl+R")
    again = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier, autorep=True)
    QApplication.sendEvent(user.canvas, again)
    assert runs(user) == 1


def test_two_quick_clicks_on_undo_or_zoom_both_count(visit, file):
    user = visit(file, store=False)
    for _ in range(2):
        user.canvas.add_node("log")
    double_click(user, user.find("do_undo"))
    assert not user.workspace.current.modified
    double_click(user, user.button("Zoom in"))
    assert user.canvas.zoom == 1.25**2


def test_a_double_click_in_the_palette_adds_one_node(visit, file):
    user = visit(file, store=False)
    kinds = user.shell.design.palette_panel.kinds
    double_click(user, kinds.viewport(), kinds.visualRect(kinds.index(1)).center())
    assert len(user.document.flow.nodes) == 3


@opens_menus
def test_the_debuggers_keys_work_in_another_tab_after_the_menu_was_open(visit, file):
    user = visit(file, store=False)
    user.select("a")
    menu = user.shell.top_bar.menu
    menu.popup(user.window.pos())
    user.keys("Esc", "Ctrl+N")
    user.select("trigger")
    user.keys("F9")
    assert list(user.shell.design.page.debugging.breakpoints) == ["trigger"]


@pytest.fixture
def writer(visit, tmp_path, monkeypatch):
    """At an unsaved flow that writes a file."""

    def writer(**settings):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "flows").mkdir()
        user = visit()
        user.keys("Ctrl+N")
        user.document.edit(
            "", flow("start > a", node("a", "file", op="write", path="out.txt", content="x", **settings))
        )
        user.settle()
        return user

    return writer


@pytest.mark.parametrize("debugging", [False, True])
def test_an_unsaved_flow_gets_a_folder_before_it_touches_files_there(writer, tmp_path, debugging):
    user = writer()
    if debugging:
        user.keys("F5", "F5")
    user.click("for_real" if debugging else "do_run")
    assert "Save Untitled first?" in user.reads()
    user.press("Save")
    user.name_file(tmp_path / "flows" / "mine")
    user.until((tmp_path / "flows" / "out.txt").exists)
    assert not (tmp_path / "out.txt").exists()


def test_an_unsaved_flow_that_names_its_folder_in_full_just_runs(writer, tmp_path):
    user = writer(folder=str(tmp_path / "flows"))
    user.click("do_run")
    user.until((tmp_path / "flows" / "out.txt").exists)


def test_the_buttons_of_a_failed_event_stay_whole_in_a_narrow_window(visit, tmp_path):
    save_flow(flow("start > a", say("a", "{{ 1 / 0 }}")), path := tmp_path / "a.flow.json")
    user = visit(path, size=(900, 600))
    user.keys("Ctrl+R")
    user.until(lambda: user.window.context.client.inbox_count)
    user.keys("Ctrl+3")
    user.until(lambda: user.sees("declare_done"))
    for button in map(user.find, ("resubmit", "change", "declare_done", "discard")):
        assert button.width() >= button.sizeHint().width()


def test_the_arrows_of_a_file_dialog_show_in_the_dark(visit):
    user = visit(store=False)
    user.window.context.preferences.set(Key.SHADE, "dark")
    user.keys("Ctrl+O")
    arrow = user.find("toParentButton").icon().pixmap(16).toImage()
    inked = [arrow.pixelColor(x, y) for x in range(16) for y in range(16) if arrow.pixelColor(x, y).alpha() > 128]
    assert min(color.lightness() for color in inked) > 128


def test_a_tab_that_opens_behind_another_view_gets_its_room(visit, file):
    user = visit(store=False)
    user.keys("Ctrl+N", "Ctrl+2")
    user.open(file)
    tabs = user.shell.design.tabs
    assert tabs.width() >= tabs.tabRect(0).width() + tabs.tabRect(1).width()


def test_enter_in_an_empty_inbox_leaves_the_focus_in_sight(visit):
    user = visit()
    user.keys("Ctrl+3")
    user.rest()
    user.keys("Return")
    assert QApplication.focusWidget().isVisible()


def test_new_flows_have_titles_that_tell_them_apart(visit, file):
    user = visit(file, store=False)
    user.keys("Ctrl+N", "Ctrl+N")
    assert [each.title for each in user.workspace.flows] == ["a", "Untitled", "Untitled 2"]


def test_another_language_leaves_the_view_of_the_canvas_where_it_was(visit, file):
    user = visit(file, store=False)
    old = user.canvas
    old.zoom_to(2)
    old.pan_by(QPointF(300, 200))
    user.settle()
    centre = old.visible_rect().center()
    user.window.context.preferences.set(Key.LANGUAGE, "nl")
    user.until(lambda: user.canvas is not old)
    assert user.canvas.zoom == 2
    assert (user.canvas.visible_rect().center() - centre).manhattanLength() < 5


def test_a_problem_names_the_alternatives_as_the_form_does(visit, tmp_path):
    save_flow(flow("start > a", node("a", "file", op="move", path="a.txt")), path := tmp_path / "a.flow.json")
    user = visit(path, store=False)
    [finding] = user.document.report.findings
    assert finding_text(user.document, finding) == "“To”: This setting is required, unless you give one of: To folder."


def test_settings_scroll_on_a_low_screen_and_squeeze_no_field(visit):
    user = visit(store=False)
    user.shell.open_settings()
    user.dialog.resize(700, 380)
    page = user.dialog.show_page(StorePage)
    user.settle()
    assert user.dialog.height() == 380
    assert all(each.height() >= each.sizeHint().height() for each in page.findChildren(QLineEdit))


def test_the_notice_of_no_safety_copy_goes_once_there_is_one(visit, file, tmp_path):
    user = visit(file, store=False)
    (tmp_path / "home").mkdir(exist_ok=True)
    (in_the_way := tmp_path / "home" / "unsaved").touch()
    user.canvas.add_node("log")
    user.until(lambda: user.workspace.current.notice)
    in_the_way.unlink()
    user.canvas.add_node("log")
    user.until(lambda: user.workspace.current.notice is None)
