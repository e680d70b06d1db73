"""The actions on the flow in front as a whole: undo and redo, run, debug and publish."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoGroup
from PySide6.QtWidgets import QWidget

from loomwire_editor.panels.problems import finding_text
from loomwire_editor.starting.called_flows import publish_called
from loomwire_editor.starting.trust import lacks_folder
from loomwire_editor.widgets.actions import ActionRegistry, Section
from loomwire_editor.widgets.dialogs import DialogOption, ask
from loomwire_editor.window.context import AppContext
from loomwire_editor.window.file_actions import FileActions
from loomwire_editor.window.flow_page import FlowPage
from loomwire_engine.validation import Severity
from loomwire_engine.walk import Program
from loomwire_i18n import Reason, tr


class FlowActions(QObject):
    errors_found = Signal()
    finding_chosen = Signal(object)

    def __init__(self, view: QWidget, registry: ActionRegistry, context: AppContext, files: FileActions) -> None:
        super().__init__(view)
        self._view, self._registry, self._context, self._files = view, registry, context, files
        self._page: FlowPage | None = None
        self._history = history = QUndoGroup(self)
        add, in_view = registry.add, lambda: self._page
        add(Section.EDIT, "undo", tr("command.undo"), "Ctrl+Z", history.undo, history.canUndo, repeats=True)
        add(
            Section.EDIT, "redo", tr("command.redo"), "Ctrl+Shift+Z Ctrl+Y", history.redo, history.canRedo, repeats=True
        )
        add(Section.TOOLBAR, "tidy", tr("canvas.action.tidy"), "", partial(self._pass_to_canvas, "tidy"), in_view)
        add(Section.TOOLBAR, "fit", tr("canvas.action.fit"), "", partial(self._pass_to_canvas, "fit"), in_view)
        add(Section.RUN, "run", tr("command.run"), "Ctrl+R", self._run, in_view)
        add(Section.RUN, "debug", tr("debug.start"), "F5", self._debug, self._can_debug)
        add(Section.RUN, "publish", tr("publish.publish"), "", self._publish, in_view)
        add(Section.RUN, "review", tr("changes.open"), "", self._review, self._has_file)
        history.indexChanged.connect(self._refresh)

    def follow(self, page: FlowPage | None) -> None:
        """Turns the window's actions to the tab in view, or to none."""
        self._page = page
        self._registry.include(page.debug_tab.registry if page else None)
        stack = page.opened.document.history if page else None
        if stack is not None:
            self._history.addStack(stack)
        self._history.setActiveStack(stack)  # type: ignore[arg-type]
        self._refresh()

    def _refresh(self) -> None:
        self._registry.refresh()
        undone, redone = (text.replace("&", "&&") for text in (self._history.undoText(), self._history.redoText()))
        self._registry["undo"].setText(tr("command.undo_named", edit=undone) if undone else tr("command.undo"))
        self._registry["redo"].setText(tr("command.redo_named", edit=redone) if redone else tr("command.redo"))

    def _pass_to_canvas(self, name: str) -> None:
        if self._page:
            self._page.canvas.registry[name].trigger()

    def _can_debug(self) -> bool:
        """While debugging, the same key means "continue"."""
        return self._page is not None and not self._page.debugging.active

    def _run(self) -> None:
        if (page := self._page) and self._is_valid():
            if lacks_folder(page.opened.document):
                self._files.ask_for_folder(page.opened, self._run)
                return
            if not page.opened.path and Program(page.opened.document.flow).remembers:
                self._files.ask_to_save_first(page.opened, tr("files.needs_file"), self._run)
                return
            page.debugging.stop()
            context, start = self._context, partial(page.live.start, self._view)
            go_on = partial(publish_called, page, context.client, context.workspace, page.opened.document, start)
            context.demo.prepare(page, page.opened, go_on)

    def _debug(self) -> None:
        if self._page and self._is_valid():
            self._page.debug_tab.start()

    def _has_file(self) -> bool:
        return bool(self._page and self._page.opened.path)

    def _review(self) -> None:
        from loomwire_editor.window.changes.review import ReviewDialog

        if self._page:
            ReviewDialog(self._context.client, self._page).open()

    def _publish(self) -> None:
        from loomwire_editor.settings.publishing import publish
        from loomwire_editor.window.changes.review import review_before_publishing

        if self._page and self._is_valid():
            opened = self._page.opened
            review = partial(review_before_publishing, self._context.client, self._page)
            ask_to_publish = partial(publish, self._view, self._context.client, opened.document, review)
            go_on = partial(self._context.demo.prepare, self._page, opened, ask_to_publish)
            self._files.save(opened, go_on) if opened.modified or not opened.path else go_on()

    def _is_valid(self) -> bool:
        """If the flow in front has errors, it says so and offers to go to the first."""
        assert self._page
        findings = self._page.opened.document.report.findings
        errors = [finding for finding in findings if finding.severity is Severity.ERROR]
        if errors:
            self.errors_found.emit()
            show = DialogOption(tr("window.show_error"), partial(self.finding_chosen.emit, errors[0]), "primary")
            title = str(Reason("flow_invalid", count=len(errors)))
            ask(
                self._view,
                title,
                finding_text(self._page.opened.document, errors[0]),
                [DialogOption(tr("button.close")), show],
            )
        return not errors
