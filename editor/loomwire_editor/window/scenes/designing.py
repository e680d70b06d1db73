"""The scenes of the Design view, before anything runs."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QMenu

from loomwire_editor.document.document import Selection
from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.forms.apis.choosing import choose_operation
from loomwire_editor.window.context import View
from loomwire_editor.window.scenes.driver import Driver
from loomwire_editor.window.scenes.samples import flow_of, sample_flows
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base.operations import operation_node
from loomwire_engine.openapi.library import ShippedApi, known_apis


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
            user.canvas.reveal(name)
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
            user.canvas.reveal(node.id)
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
                user.canvas.reveal(name)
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
            menu = _open_menu(user)
            menu.setActiveAction(next(each for each in menu.actions() if each.menu()))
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
