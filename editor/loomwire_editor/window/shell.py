"""All that is inside the window, in one language."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from loomwire_editor.canvas.view import Canvas
from loomwire_editor.debugger.stored import StoredRuns
from loomwire_editor.lists.rows import Row
from loomwire_editor.panels.problems import worded
from loomwire_editor.preferences import Key
from loomwire_editor.starting.called import publish_called
from loomwire_editor.starting.reach import lacks_folder
from loomwire_editor.widgets.actions import keys_of
from loomwire_editor.widgets.dialogs import Option, ask
from loomwire_editor.widgets.names import kind_name
from loomwire_editor.window.commands import Commands, Group
from loomwire_editor.window.context import Context, View
from loomwire_editor.window.design import DesignView
from loomwire_editor.window.file_actions import FileActions
from loomwire_editor.window.finder import Finder
from loomwire_editor.window.rail import Rail
from loomwire_editor.window.top_bar import TopBar
from loomwire_engine.flow import SUFFIX, Flow
from loomwire_engine.kinds import KINDS
from loomwire_engine.validation import Severity
from loomwire_i18n import Reason, tr

if TYPE_CHECKING:
    from loomwire_editor.inbox.view import InboxView
    from loomwire_editor.runs.view import RunsView
    from loomwire_engine.store.approvals import Approval
    from loomwire_engine.store.failed_events import FailedEvent


class Shell(QWidget):
    view_changed = Signal()

    def __init__(self, context: Context, files: FileActions, window: QWidget) -> None:
        super().__init__(window)
        self.context, self.files = context, files
        self.rail, self._stack = Rail(), QStackedWidget()
        self.design = DesignView(context, files, self._stack)
        self._views: dict[View, QWidget] = {View.DESIGN: self.design}
        self._stack.addWidget(self.design)
        self.commands = Commands(self)
        self.top_bar = TopBar(self.commands, context.hub)
        below = QHBoxLayout()
        below.addWidget(self.rail)
        below.addWidget(self._stack, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.top_bar)
        column.addLayout(below, 1)
        self.finder, self._stored = Finder(self), StoredRuns(self, context.hub, context.workspace, context.tests)
        self._stored.opened.connect(self._show_design)
        self.rail.chosen.connect(self.show_view)
        self.rail.settings.clicked.connect(self.open_settings)
        self.design.inbox_requested.connect(self._show_inbox)
        self.design.run_requested.connect(self.show_run)
        context.hub.counts_changed.connect(self._count_inbox)
        context.workspace.turned.connect(self._show_design)
        self._count_inbox()

    def view(self, which: View) -> QWidget:
        """Each is made when it is first needed."""
        if which not in self._views:
            self._views[which] = self._make_view(which)
            self._stack.addWidget(self._views[which])
        return self._views[which]

    def _make_view(self, which: View) -> QWidget:
        # Imported here, as the dialogs are, so that the window opens sooner.
        from loomwire_editor.inbox.view import InboxView
        from loomwire_editor.runs.view import RunsView
        from loomwire_editor.translator.view import TranslateView

        if which is View.RUNS:
            runs = RunsView(self.context.hub, lambda document: Canvas(document, read_only=True))
            runs.inbox_requested.connect(self._show_inbox)
            runs.debug_requested.connect(self._stored.debug)
            runs.test_requested.connect(self._stored.save_as_test)
            return runs
        if which is View.TRANSLATE:
            return TranslateView(self.context.workbench, self.context.preferences)
        inbox = InboxView(self.context.hub)
        inbox.open_flows = self._open_flows
        inbox.run_requested.connect(self.show_run)
        inbox.debug_requested.connect(self._stored.debug)
        return inbox

    def show_view(self, which: View) -> None:
        self.context.view = which
        self._stack.setCurrentWidget(view := self.view(which))
        self.rail.mark(which)
        (self.design.page or self.design.welcome if view is self.design else view).setFocus()
        self.view_changed.emit()

    def show_run(self, run: int) -> None:
        self.show_view(View.RUNS)
        cast("RunsView", self.view(View.RUNS)).show_run(run)

    def show_welcome(self) -> None:
        self.context.workspace.turn_to(None)
        self._show_design()

    def open_settings(self) -> None:
        from loomwire_editor.settings.dialog import SettingsDialog

        SettingsDialog(self, self.context.hub, self.context.preferences).open()

    def open_finder(self) -> None:
        self.finder.offer(list(self._findable()))

    def run_flow(self) -> None:
        if (page := self.design.page) and self.flow_is_sound():
            if lacks_folder(page.opened.document):
                self.files.ask_for_folder(page.opened, self.run_flow)
                return
            page.debugging.stop()
            self.context.serve_demo(page.opened)
            start = partial(page.live.start, self)
            publish_called(page, self.context.hub, self.context.workspace, page.opened.document, start)

    def debug_flow(self) -> None:
        if self.design.page and self.flow_is_sound():
            self.design.page.deck.start()

    def publish_flow(self) -> None:
        from loomwire_editor.settings.publishing import publish

        if self.design.page and self.flow_is_sound():
            opened = self.design.page.opened
            go_on = partial(publish, self, self.context.hub, opened.document)
            self.files.save(opened, go_on) if opened.modified or not opened.path else go_on()

    def flow_is_sound(self) -> bool:
        """If the flow in front has errors, it says so and offers to go to the first."""
        assert self.design.page
        findings = self.design.page.opened.document.report.findings
        errors = [finding for finding in findings if finding.severity is Severity.ERROR]
        if errors:
            self.design.panels.setCurrentWidget(self.design.panels.problems)
            show = Option(tr("window.show_error"), partial(self.design.go_to_finding, errors[0]), "primary")
            title = str(Reason("flow_invalid", count=len(errors)))
            ask(self, title, worded(self.design.page.opened.document, errors[0]), [Option(tr("button.close")), show])
        return not errors

    def _findable(self) -> Iterator[Row]:
        listed = [action for group in Group if group is not Group.CANVAS for action in self.commands.in_group(group)]
        for action in (*listed, *self.commands.of_canvas(), *self.commands.of_debugger()):
            if action.isEnabled() and action is not self.commands.named["find"]:
                text = action.text().replace("&&", "&")
                yield Row(text, "", action.trigger, glyph=("chevron-right", "muted"), aside=keys_of(action))
        if (page := self.design.page) and self.context.view is View.DESIGN:
            for name, node in page.opened.document.report.structure.nodes.items():
                go = partial(self._go_to_node, name)
                yield Row(node.title, kind_name(node.kind), go, node.kind, spoken=name)
            for kind in KINDS:
                text = tr("finder.add", kind=kind_name(kind))
                yield Row(text, "", partial(self.design.palette_panel.chosen.emit, kind), kind)
        for path in map(Path, self.context.preferences.texts(Key.RECENT)):
            text = tr("finder.open", file=path.name.removesuffix(SUFFIX))
            yield Row(text, str(path.parent), partial(self.files.open, path), glyph=("file-outline", "muted"))

    def _go_to_node(self, node: str) -> None:
        assert self.design.page
        self.design.page.canvas.reveal(node)
        self.design.page.setFocus()

    def _open_flows(self) -> dict[str, Flow]:
        return {each.document.flow.name or each.title: each.document.flow for each in self.context.workspace.flows}

    def _show_design(self) -> None:
        if self.context.view is not View.DESIGN:
            self.show_view(View.DESIGN)

    def _show_inbox(self, item: "Approval | FailedEvent") -> None:
        self.show_view(View.INBOX)
        cast("InboxView", self.view(View.INBOX)).go_to(item)

    def _count_inbox(self) -> None:
        self.rail.buttons[View.INBOX].set_count(self.context.hub.inbox_count)
