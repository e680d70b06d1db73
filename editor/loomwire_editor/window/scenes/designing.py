"""The scenes of the Design view, before anything runs."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu

from loomwire_editor.document.document import Selection
from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.forms.apis.choosing import choose_operation
from loomwire_editor.forms.controls import LinkButton
from loomwire_editor.window.context import View
from loomwire_editor.window.scenes.driver import Driver
from loomwire_editor.window.scenes.samples import flow_of, sample_flows
from loomwire_engine.flow import WireKey
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base.operations import operation_node
from loomwire_engine.openapi.library import ShippedApi, known_apis

_NO_MATCH = "xyz"


def empty(user: Driver) -> Iterator[str]:
    user.use_store(filled=False)
    yield "welcome"
    for view in (View.RUNS, View.INBOX):
        user.shell.show_view(view)
        yield f"{view.name.lower()}-empty"


def triggers(user: Driver) -> Iterator[str]:
    for scene, sample in (("mail-trigger", "post"), ("signed-trigger", "signed")):
        if user.wants(scene):
            user.open(sample, "start")
            yield scene


def kinds(user: Driver) -> Iterator[str]:
    user.open("kinds")
    for name in KINDS:
        if user.wants(scene := f"kind-{name}"):
            user.centre_on(name)
            yield scene
    user.canvas.reveal("python")
    user.open_dialog("enlarge:code")
    yield "code-enlarged"
    user.trigger("run")
    yield "errors"


def apis(user: Driver) -> Iterator[str]:
    user.open("order")
    user.open_dialog("add_api")
    yield "add-api"
    for scene in ("operations", "operation"):
        user.shell.design.palette_panel.search.setText("Slack")
        user.trigger("go_palette")
        user.keys("Enter")
        if scene == "operation":
            user.click("confirm")
        yield scene


def drawing(user: Driver) -> Iterator[str]:
    user.open("invoices")
    yield "design"
    user.document.select(Selection(wires=frozenset([user.document.flow.wires[3].key])))
    yield "wire"
    user.select("big", "ask")
    yield "several"
    user.canvas.reveal("ask")
    user.trigger("go_outline")
    yield "outline"
    user.trigger("go_canvas", "add_node")
    yield "picker"
    user.keys("Esc")
    user.trigger("find")
    yield "commands"
    user.keys("Esc")
    user.trigger("go_data")
    user.canvas.reveal("big")
    user.until(lambda: not user.shell.design.panels.data.browser.busy)
    yield "data-shapes"


def closing(user: Driver) -> Iterator[str]:
    user.open("invoices")
    user.until(lambda: user.context.client.timers)
    user.trigger("quit")
    yield "quit"
    user.canvas.add_node("log")
    user.keys("Ctrl+W")
    yield "unsaved"


def filled_forms(user: Driver) -> Iterator[str]:
    """Rows of lists, summaries on cards, and what is said about a slip."""
    user.open("settings")
    for node in sample_flows()["settings"].nodes:
        if user.wants(scene := f"form-{node.id}"):
            user.centre_on(node.id)
            yield scene
    for sample in ("nightly", "scans", "leave", "claim", "order"):
        if user.wants(scene := f"trigger-{sample}"):
            user.open(sample, "start")
            yield scene


def ports(user: Driver) -> Iterator[str]:
    user.open("kinds")
    for name in KINDS:
        for port in user.canvas.arrangement.settings[name].ports:
            if user.wants(scene := f"port-{name}-{port}"):
                user.centre_on(name)
                user.settle()
                _hover(user, user.canvas.port_point(name, port))
                yield scene


def _hover(user: Driver, point: QPoint) -> None:
    viewport = user.canvas.viewport()
    QApplication.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, point, viewport.mapToGlobal(point)))


def operations(user: Driver) -> Iterator[str]:
    user.open("order")
    for api in (each for each in known_apis() if isinstance(each, ShippedApi)):
        if user.wants(scene := f"operations-{api.key}"):
            choose_operation(user.window, api, user.shell.design.connections, print)
            yield scene
        for listed in api.listing():
            if user.wants(scene := f"operation-{api.key}-{listed.id}"):
                user.canvas.add_node(operation_node(api.operation(listed.id), api.connection))
                _unfold(user)
                yield scene
                user.trigger("undo")


def menus(user: Driver) -> Iterator[str]:
    user.open("invoices", "ask")
    for place in range(3):
        menu = _open_menu(user)
        menu.setActiveAction([each for each in menu.actions() if each.menu()][place])
        yield f"menu-{place + 1}"


def _open_menu(user: Driver) -> QMenu:
    menu, button = user.shell.top_bar.menu, user.find("menu")
    menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
    return menu


def pickers(user: Driver) -> Iterator[str]:
    user.open("invoices")
    for action in ("find_node", "wire_to", "select_wire", "wrap", "move_into"):
        if user.wants(scene := f"picker-{action}"):
            user.canvas.reveal("book")
            user.trigger("go_canvas", action)
            yield scene
            user.keys("Esc")
    user.canvas.reveal("each")
    user.trigger("collapse")
    yield "collapsed"


def edits(user: Driver) -> Iterator[str]:
    """The name of each edit, as Undo has it."""
    user.open("invoices")
    for action in ("delete", "disable", "duplicate", "nudge_left", "stretch_right", "unwrap", "tidy", "add_note"):
        if user.wants(scene := f"edit-{action}"):
            user.canvas.reveal("each")
            user.trigger("go_canvas", action)
            _open_edit_menu(user)
            yield scene
            user.trigger("undo")


def unsaved_flows(user: Driver) -> Iterator[str]:
    user.use_store()
    user.trigger("new", "new")
    yield "untitled"
    user.window.files.ask_for_folder(user.page.opened, print)
    yield "needs-folder"
    user.context.workspace.add(OpenFlow(sample_flows()["tickets"]))
    user.trigger("run")
    yield "needs-file"
    user.context.workspace.add(OpenFlow(flow_of([])))
    user.trigger("go_data")
    yield "no-nodes"


def more_forms(user: Driver) -> Iterator[str]:
    user.open("files")
    for node in sample_flows()["files"].nodes:
        if user.wants(scene := f"form-{node.id}"):
            user.centre_on(node.id)
            yield scene
    user.open("settings")
    user.document.select(Selection(frozenset(user.canvas.arrangement.nodes), frozenset(_wires(user))))
    yield "many-selected"
    user.document.select(Selection(wires=frozenset(_wires(user))))
    yield "wires-selected"
    user.canvas.reveal("mail")
    _unfold(user)
    yield "unfolded"


def _wires(user: Driver) -> list[WireKey]:
    return [wire.key for wire in user.document.flow.wires]


def _unfold(user: Driver) -> None:
    """Presses the links that show the rest of a form."""
    for folded in ("more", "optional", "rest"):
        user.settle()
        for link in user.shell.design.inspector.findChildren(LinkButton):
            if link.isVisible() and link.objectName().partition(":")[0] == folded:
                link.click()


def nothing_found(user: Driver) -> Iterator[str]:
    user.use_store(filled=False)
    user.context.workspace.add(OpenFlow(flow_of([])))
    panels = user.shell.design.panels
    user.shell.design.palette_panel.search.setText(_NO_MATCH)
    for name in ("outline", "ledger", "variables", "tests"):
        user.shell.design.show_panel(getattr(panels, name))
        yield f"empty-{name}"
    user.trigger("find")
    user.shell.command_palette.findChild(QLineEdit).setText(_NO_MATCH)  # type: ignore[union-attr]
    yield "no-command"
    user.keys("Esc")
    choose_operation(user.window, known_apis()[0], None, print)
    user.find("search").setText(_NO_MATCH)
    yield "no-operation"
    user.trigger("settings")
    for place in range(user.dialog.pages.count()):
        if user.wants(scene := f"empty-settings-{place + 1}"):
            user.dialog.names.setCurrentRow(place)
            yield scene


def extras(user: Driver) -> Iterator[str]:
    user.open("invoices", "each")
    user.trigger("find")
    yield "loop-commands"
    user.keys("Esc")
    user.trigger("go_canvas", "duplicate", "undo")
    _open_edit_menu(user)
    yield "redo"
    user.document.select(Selection(wires=frozenset(_wires(user)[:1])))
    user.trigger("delete")
    _open_edit_menu(user)
    yield "edit-wire"
    user.window.notifier.menu.popup(user.window.rect().center())
    yield "tray"
    user.window.pointing.start()
    try:
        yield "pointing"
    finally:
        user.window.pointing.stop()


def _open_edit_menu(user: Driver) -> None:
    menu = _open_menu(user)
    menu.setActiveAction(next(each for each in menu.actions() if each.menu()))
