"""Opening, saving, exporting and closing, with the questions and refusals that go with them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QWidget

from loomwire_editor.document.edits import new_flow
from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.preferences import Key
from loomwire_editor.widgets.actions import ActionRegistry, Section
from loomwire_editor.widgets.dialogs import DialogOption, ask, choose_file, choose_target, tell
from loomwire_editor.window.context import AppContext
from loomwire_engine.flow import SUFFIX
from loomwire_engine.values.folders import data_folder
from loomwire_i18n import Reason, Refusal, tr

Then = Callable[[], object] | None


class FileActions(QObject):
    def __init__(self, context: AppContext, window: QWidget) -> None:
        super().__init__(window)
        self._context, self._workspace, self._window = context, context.workspace, window

    def add_to(self, registry: ActionRegistry) -> None:
        def on_flow(name: str, text: str, keys: str, run: Callable[[OpenFlow], object]) -> None:
            registry.add(Section.FILE, name, text, keys, lambda: (opened := in_view()) and run(opened), in_view)

        def in_view() -> OpenFlow | None:
            return self._context.flow_in_view

        registry.add(Section.FILE, "new", tr("command.new"), "Ctrl+N", self.new)
        registry.add(Section.FILE, "open", tr("command.open"), "Ctrl+O", self.choose_and_open)
        on_flow("save", tr("command.save"), "Ctrl+S", self.save)
        on_flow("save_as", tr("command.save_as"), "Ctrl+Shift+S", self.save_as)
        on_flow("export", tr("command.export"), "Ctrl+E", self.export)
        on_flow("show_folder", tr("command.show_folder"), "", self.show_folder)
        on_flow("close", tr("command.close"), "Ctrl+W", self.close)

    def new(self) -> None:
        self._workspace.add(OpenFlow(new_flow()))

    def open(self, path: Path) -> None:
        self._attempt(tr("files.not_opened"), lambda: self._workspace.open(path))

    def open_example(self, path: Path) -> None:
        offer_demo = self._context.demo.offer
        self._attempt(tr("files.not_opened"), lambda: offer_demo(self._window, self._workspace.open_example(path)))

    def choose_and_open(self) -> None:
        choose_file(self._window, tr("command.open"), {tr("files.flows"): SUFFIX}, self.open, self._folder())

    def save(self, opened: OpenFlow, then: Then = None) -> None:
        if opened.path is None:
            self.save_as(opened, then)
        else:
            self._write(opened, None, then)

    def save_as(self, opened: OpenFlow, then: Then = None) -> None:
        suggested = opened.path or self._folder() / f"{opened.title}{SUFFIX}"
        types = {tr("files.flows"): SUFFIX}
        choose_target(
            self._window, tr("command.save_as"), types, lambda path: self._write(opened, path, then), suggested
        )

    def export(self, opened: OpenFlow) -> None:
        from loomwire_editor.canvas.export import export

        def write(path: Path) -> None:
            self._attempt(tr("files.not_exported"), lambda: export(opened.document.flow, path))

        types = {"PNG": ".png", "SVG": ".svg", "PDF": ".pdf"}
        choose_target(self._window, tr("command.export"), types, write, self._folder() / opened.title)

    def show_folder(self, opened: OpenFlow) -> None:
        """Opens the flow's folder in the system's file manager, or shows its path if there is none."""
        if opened.path is None:
            self.save_as(opened, lambda: self.show_folder(opened))
        elif not QDesktopServices.openUrl(QUrl.fromLocalFile(opened.path.parent)):
            tell(self._window, tr("command.show_folder"), str(opened.path.parent))

    def ask_for_folder(self, opened: OpenFlow, then: Callable[[], object]) -> None:
        self.ask_to_save_first(opened, tr("files.needs_folder"), then)

    def ask_to_save_first(self, opened: OpenFlow, why: str, then: Callable[[], object]) -> None:
        options = [
            DialogOption(tr("button.cancel")),
            DialogOption(tr("command.save"), lambda: self.save(opened, then), "primary"),
        ]
        ask(self._window, tr("files.save_first", title=opened.title), why, options)

    def close(self, opened: OpenFlow) -> None:
        self.settle(opened, lambda: self._workspace.close(opened))

    def settle(self, opened: OpenFlow, then: Callable[[], object]) -> None:
        """Asks whether to save a modified flow, and goes on once it is saved or its edits are discarded."""
        if not opened.modified:
            then()
            return
        self._workspace.set_current(opened)
        save = DialogOption(tr("command.save"), lambda: self.save(opened, then), "primary")
        options = [DialogOption(tr("files.give_up"), then, "danger"), DialogOption(tr("button.cancel")), save]
        ask(self._window, tr("files.save_first", title=opened.title), tr("files.edits_at_stake"), options)

    def offer_leftovers(self) -> None:
        recovery = self._context.recovery
        if found := recovery.leftovers():
            options = [
                DialogOption(tr("files.discard"), lambda: recovery.discard(found), "danger"),
                DialogOption(tr("files.later")),
                DialogOption(tr("files.restore"), lambda: recovery.restore(found), "primary"),
            ]
            names = ", ".join(each.title for each in found)
            ask(self._window, tr("files.leftovers_title"), tr("files.leftovers", names=names), options)

    def _write(self, opened: OpenFlow, path: Path | None, then: Then) -> None:
        other = self._workspace.find(path) if path else None
        try:
            if other and other is not opened and other.modified:
                raise Refusal(Reason("file_open_elsewhere", file=other.title))
            opened.save(path)
        except Refusal as refusal:
            elsewhere = DialogOption(tr("command.save_as"), lambda: self.save_as(opened, then), "primary")
            message = tr("files.edits_still_open", reason=refusal.reason)
            ask(self._window, tr("files.not_saved"), message, [DialogOption(tr("button.close")), elsewhere])
            return
        if other and other is not opened:
            self._workspace.close(other)
        if opened.path:
            self._context.preferences.note_recent(opened.path)
        if then:
            then()

    def _folder(self) -> Path:
        """Where the user's own flows are, as far as is known."""
        current = self._workspace.current
        known = [current.path] if current and current.path else []
        known += map(Path, self._context.preferences.texts(Key.RECENT))
        return next((path.parent for path in known if not path.is_relative_to(data_folder())), Path.cwd())

    def _attempt(self, failure: str, action: Callable[[], object]) -> None:
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            action()
        except Refusal as refusal:
            tell(self._window, failure, str(refusal.reason))
        finally:
            QApplication.restoreOverrideCursor()
