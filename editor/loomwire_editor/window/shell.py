"""The window's central widget: top bar, navigation bar and views. A change of language rebuilds it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from loomwire_editor.canvas.view import Canvas
from loomwire_editor.debugger.stored_runs import StoredRunOpener
from loomwire_editor.lists.rows import ListRow
from loomwire_editor.preferences import Key
from loomwire_editor.translator.places.pointing import PointingMode
from loomwire_editor.widgets.actions import ActionRegistry, Section, keys_of
from loomwire_editor.window.command_palette import CommandPalette
from loomwire_editor.window.context import AppContext, View
from loomwire_editor.window.design import DesignView
from loomwire_editor.window.file_actions import FileActions
from loomwire_editor.window.navigation_bar import NavigationBar
from loomwire_editor.window.top_bar import TopBar
from loomwire_engine.flow import SUFFIX, Flow
from loomwire_i18n import tr

if TYPE_CHECKING:
    from loomwire_editor.inbox.view import InboxView
    from loomwire_editor.runs.view import RunsView
    from loomwire_editor.translator.view import TranslateView
    from loomwire_engine.store.approvals import Approval
    from loomwire_engine.store.failed_events import FailedEvent


class Shell(QWidget):
    def __init__(self, context: AppContext, files: FileActions, pointing: PointingMode, window: QWidget) -> None:
        super().__init__(window)
        self.context, self.files, self._pointing = context, files, pointing
        self.navigation, self._stack = NavigationBar(), QStackedWidget()
        self.registry = ActionRegistry(self)
        self._add_actions()
        files.add_to(self.registry)
        self.design = DesignView(context, files, self.registry, self._stack)
        self._views: dict[View, QWidget] = {View.DESIGN: self.design}
        self._stack.addWidget(self.design)
        self.top_bar = TopBar(self.registry, context.client)
        below = QHBoxLayout()
        below.addWidget(self.navigation)
        below.addWidget(self._stack, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.top_bar)
        column.addLayout(below, 1)
        self.command_palette, self._stored = (
            CommandPalette(self),
            StoredRunOpener(self, context.client, context.workspace, context.tests),
        )
        self._stored.opened.connect(self._show_design)
        self.navigation.chosen.connect(self.show_view)
        self.navigation.settings.clicked.connect(self.open_settings)
        self.design.inbox_requested.connect(self._show_inbox)
        self.design.run_requested.connect(self.show_run)
        context.client.counts_changed.connect(self._count_inbox)
        context.workspace.current_changed.connect(self._show_design)
        self._count_inbox()

    def _add_actions(self) -> None:
        add = self.registry.add
        add(Section.APP, "welcome", tr("command.welcome"), "", self.show_welcome)
        add(Section.APP, "settings", tr("command.settings"), "Ctrl+,", self.open_settings)
        add(Section.APP, "memory", tr("memory.open"), "", self.open_memory)
        add(Section.APP, "demo_address", tr("command.demo_address"), "", partial(self.context.demo.copy_address, self))
        add(Section.APP, "demo_page", tr("command.demo_page"), "", partial(self.context.demo.open_page, self))
        add(Section.APP, "point", tr("translator.point.start"), "Ctrl+Shift+T", self._pointing.toggle)
        self._pointing.lend_to_dialogs(self.registry["point"])
        add(Section.APP, "quit", tr("command.quit"), "Ctrl+Q", lambda: self.window().close())
        add(Section.GO, "find", tr("command.find"), "Ctrl+K Ctrl+Shift+P", self.open_command_palette)
        for number, (view, text) in enumerate(self.navigation.names.items(), start=1):
            add(Section.GO, view.name.lower(), text, f"Ctrl+{number}", partial(self.show_view, view))

    def view(self, which: View) -> QWidget:
        """One of the views, made when it is first needed."""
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
            runs = RunsView(self.context.client, lambda document: Canvas(document, read_only=True))
            runs.inbox_requested.connect(self._show_inbox)
            runs.debug_requested.connect(self._stored.debug)
            runs.test_requested.connect(self._stored.save_as_test)
            return runs
        if which is View.TRANSLATE:
            return TranslateView(self.context.translator, self.context.preferences, self.context.client)
        inbox = InboxView(self.context.client)
        inbox.open_flows = self._open_flows
        inbox.run_requested.connect(self.show_run)
        inbox.debug_requested.connect(self._stored.debug)
        return inbox

    def show_view(self, which: View) -> None:
        self.context.view = which
        self._stack.setCurrentWidget(view := self.view(which))
        self.navigation.mark(which)
        self.design.focus_content() if view is self.design else view.setFocus()
        self.design.update_actions()

    def show_run(self, run: int) -> None:
        self.show_view(View.RUNS)
        cast("RunsView", self.view(View.RUNS)).show_run(run)

    def show_sentence(self, key: str) -> None:
        self.show_view(View.TRANSLATE)
        cast("TranslateView", self.view(View.TRANSLATE)).open_sentence(key)

    def show_welcome(self) -> None:
        self.context.workspace.set_current(None)
        self._show_design()

    def open_settings(self) -> None:
        from loomwire_editor.settings.dialog import SettingsDialog

        SettingsDialog(self, self.context.client, self.context.preferences).open()

    def open_memory(self) -> None:
        """That of the flow in front, if there is one."""
        from loomwire_editor.settings.dialog import SettingsDialog
        from loomwire_editor.settings.memory import MemoryPage
        from loomwire_engine.runtime.memories import file_owner

        dialog, opened = SettingsDialog(self, self.context.client, self.context.preferences), self.context.flow_in_view
        page = cast("MemoryPage", dialog.show_page(MemoryPage))
        if opened and opened.path:
            page.prefer(file_owner(opened.document.flow, opened.path))
        dialog.open()

    def open_command_palette(self) -> None:
        self.command_palette.offer(list(self._findable()))

    def _findable(self) -> Iterator[ListRow]:
        for action in self.registry.listed(*(section for section in Section if section is not Section.TOOLBAR)):
            if action.isEnabled() and action is not self.registry["find"]:
                text = action.text().replace("&&", "&")
                yield ListRow(text, "", action.trigger, glyph=("chevron-right", "muted"), aside=keys_of(action))
        yield from self.design.palette_rows()
        for path in map(Path, self.context.preferences.texts(Key.RECENT)):
            text = tr("finder.open", file=path.name.removesuffix(SUFFIX))
            yield ListRow(text, str(path.parent), partial(self.files.open, path), glyph=("file-outline", "muted"))

    def _open_flows(self) -> dict[str, Flow]:
        return {each.document.flow.name or each.title: each.document.flow for each in self.context.workspace.flows}

    def _show_design(self) -> None:
        if self.context.view is not View.DESIGN:
            self.show_view(View.DESIGN)

    def _show_inbox(self, item: "Approval | FailedEvent") -> None:
        self.show_view(View.INBOX)
        cast("InboxView", self.view(View.INBOX)).go_to(item)

    def _count_inbox(self) -> None:
        self.navigation.buttons[View.INBOX].set_count(self.context.client.inbox_count)
