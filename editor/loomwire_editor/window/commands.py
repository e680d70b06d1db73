"""Every command of the window: its name, its keys, and when it applies."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QUndoGroup

from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.widgets.actions import make_action
from loomwire_editor.window.context import View
from loomwire_editor.window.flow_page import FlowPage
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_editor.window.shell import Shell


class Group(Enum):
    FILE = auto()
    EDIT = auto()
    CANVAS = auto()  # buttons for actions that each canvas has, and lists, itself
    RUN = auto()
    GO = auto()
    APP = auto()


class Command(NamedTuple):
    name: str
    group: Group
    text: str
    keys: str  # several are parted by spaces
    run: Callable[[], object]
    needs_flow: bool = True


class Commands(QObject):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._shell, self._history = shell, QUndoGroup(self)
        self._table = {each.name: each for each in (*self._of_files(), *self._of_flows(), *self._of_places())}
        self.named = {name: self._make(command) for name, command in self._table.items()}
        shell.addActions(list(self.named.values()))
        self._history.indexChanged.connect(self.enable)
        shell.design.debugging_changed.connect(self.enable)
        shell.design.turned.connect(self._follow)
        shell.view_changed.connect(self._follow)
        self._follow()

    @property
    def _page(self) -> FlowPage:
        assert self._shell.design.page
        return self._shell.design.page

    def in_group(self, group: Group) -> list[QAction]:
        return [self.named[name] for name, command in self._table.items() if command.group is group]

    def of_canvas(self) -> list[QAction]:
        return self._page.canvas.commands() if self._flow_in_view() else []

    def of_debugger(self) -> list[QAction]:
        return list(self._page.deck.actions.named.values()) if self._flow_in_view() else []

    def _of_files(self) -> Iterator[Command]:
        shell, files, group = self._shell, self._shell.files, Group.FILE

        def on_flow(action: Callable[[OpenFlow], object]) -> Callable[[], object]:
            return lambda: action(self._page.opened)

        yield Command("new", group, tr("command.new"), "Ctrl+N", files.new, needs_flow=False)
        yield Command("open", group, tr("command.open"), "Ctrl+O", files.choose_and_open, needs_flow=False)
        yield Command("save", group, tr("command.save"), "Ctrl+S", on_flow(files.save))
        yield Command("save_as", group, tr("command.save_as"), "Ctrl+Shift+S", on_flow(files.save_as))
        yield Command("export", group, tr("command.export"), "Ctrl+E", on_flow(files.export))
        yield Command("show_folder", group, tr("command.show_folder"), "", on_flow(files.show_folder))
        yield Command("close", group, tr("command.close"), "Ctrl+W", on_flow(files.close))
        yield Command("welcome", Group.APP, tr("command.welcome"), "", shell.show_welcome, needs_flow=False)
        yield Command("settings", Group.APP, tr("command.settings"), "Ctrl+,", shell.open_settings, needs_flow=False)
        yield Command("quit", Group.APP, tr("command.quit"), "Ctrl+Q", lambda: shell.window().close(), needs_flow=False)

    def _of_flows(self) -> Iterator[Command]:
        yield Command("undo", Group.EDIT, tr("command.undo"), "Ctrl+Z", self._history.undo)
        yield Command("redo", Group.EDIT, tr("command.redo"), "Ctrl+Shift+Z Ctrl+Y", self._history.redo)
        yield Command("tidy", Group.CANVAS, tr("canvas.action.tidy"), "", partial(self._on_canvas, "tidy"))
        yield Command("fit", Group.CANVAS, tr("canvas.action.fit"), "", partial(self._on_canvas, "fit"))
        yield Command("run", Group.RUN, tr("command.run"), "Ctrl+R", self._shell.run_flow)
        yield Command("debug", Group.RUN, tr("debug.start"), "F5", self._shell.debug_flow)
        yield Command("publish", Group.RUN, tr("publish.publish"), "", self._shell.publish_flow)

    def _of_places(self) -> Iterator[Command]:
        shell, design, group = self._shell, self._shell.design, Group.GO
        yield Command("find", group, tr("command.find"), "Ctrl+K Ctrl+Shift+P", shell.open_finder, needs_flow=False)
        for number, (view, text) in enumerate(shell.rail.names.items(), start=1):
            show = partial(shell.show_view, view)
            yield Command(view.name.lower(), group, text, f"Ctrl+{number}", show, needs_flow=False)
        yield Command("go_palette", group, tr("command.go_palette"), "Alt+1", design.palette_panel.search.setFocus)
        yield Command("go_canvas", group, tr("command.go_canvas"), "Alt+2", lambda: self._page.setFocus())
        yield Command("go_inspector", group, tr("command.go_inspector"), "Alt+3", design.inspector.focus_field)
        for number, (name, text, panel) in enumerate(
            (
                ("go_problems", tr("command.go_problems"), design.panels.problems),
                ("go_outline", tr("command.go_outline"), design.panels.outline),
                ("go_ledger", tr("command.go_ledger"), design.panels.ledger),
                ("go_debugger", tr("command.go_debugger"), design.panels.debugger),
                ("go_tests", tr("command.go_tests"), design.panels.tests),
            ),
            start=4,
        ):
            yield Command(name, group, text, f"Alt+{number}", partial(design.show_panel, panel))
        yield Command("next_tab", group, tr("command.next_tab"), "Ctrl+PgDown", partial(design.tabs.step, 1))
        yield Command("previous_tab", group, tr("command.previous_tab"), "Ctrl+PgUp", partial(design.tabs.step, -1))

    def _make(self, command: Command) -> QAction:
        action = make_action(self, command.name, command.text, command.keys)
        action.setAutoRepeat(command.group is Group.EDIT or command.name.endswith("_tab"))
        action.triggered.connect(self._run)
        return action

    def _run(self) -> None:
        self._table[self.sender().objectName()].run()

    def _on_canvas(self, name: str) -> None:
        next(action for action in self.of_canvas() if action.objectName() == name).trigger()

    def _flow_in_view(self) -> bool:
        return self._shell.design.page is not None and self._shell.context.view is View.DESIGN

    def _follow(self) -> None:
        stack = self._page.opened.document.history if self._flow_in_view() else None
        if stack is not None:
            self._history.addStack(stack)
        self._history.setActiveStack(stack)  # type: ignore[arg-type]
        self.enable()

    def enable(self) -> None:
        in_view, history = self._flow_in_view(), self._history
        for name, action in self.named.items():
            action.setEnabled(in_view or not self._table[name].needs_flow)
        if in_view:  # while debugging, its key means "continue"
            self.named["debug"].setEnabled(not self._page.debugging.active)
            self.named["go_ledger"].setEnabled(self._page.debugging.debugger is None)
            self.named["go_debugger"].setEnabled(self._page.debugging.debugger is not None)
        undo, redo = self.named["undo"], self.named["redo"]
        undo.setEnabled(history.canUndo())
        redo.setEnabled(history.canRedo())
        undone, redone = (text.replace("&", "&&") for text in (history.undoText(), history.redoText()))
        undo.setText(tr("command.undo_named", edit=undone) if undone else tr("command.undo"))
        redo.setText(tr("command.redo_named", edit=redone) if redone else tr("command.redo"))
