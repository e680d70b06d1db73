"""The Design view: palette, tabs with their canvases, panels and inspector. With no flow open, the welcome page."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from loomwire_editor.data.panel import GAVE, READS
from loomwire_editor.document.document import Selection
from loomwire_editor.document.edits import Addable
from loomwire_editor.files.open_flow import OpenFlow
from loomwire_editor.forms.connections.known import KnownConnections
from loomwire_editor.inspector.panel import Inspector
from loomwire_editor.inspector.store_info import read_names, read_published
from loomwire_editor.lists.rows import ListRow
from loomwire_editor.panels.palette import NodePalette
from loomwire_editor.store_client.webhook_address import EVERYWHERE, LOOPBACK, listening_at
from loomwire_editor.widgets.actions import ActionRegistry, Section
from loomwire_editor.widgets.basic import Button, share_room
from loomwire_editor.widgets.direction import set_margins
from loomwire_editor.widgets.focus import chain_focus
from loomwire_editor.widgets.names import kind_name
from loomwire_editor.window.context import AppContext
from loomwire_editor.window.data_link import DataLink
from loomwire_editor.window.file_actions import FileActions
from loomwire_editor.window.flow_actions import FlowActions
from loomwire_editor.window.flow_page import FlowPage
from loomwire_editor.window.flow_tabs import FlowTabs
from loomwire_editor.window.panel_tabs import PanelTabs
from loomwire_editor.window.pasted_credential import offer_connection
from loomwire_editor.window.trial_tab import TrialButtons
from loomwire_editor.window.welcome import WelcomePage
from loomwire_engine.kinds import KINDS
from loomwire_engine.validation import Finding
from loomwire_i18n import tr


class DesignView(QStackedWidget):
    inbox_requested = Signal(object)  # the approval or the failed event
    run_requested = Signal(object)

    def __init__(self, context: AppContext, files: FileActions, registry: ActionRegistry, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, workspace = context, context.workspace
        self._files, self._registry = files, registry
        self._pages: dict[OpenFlow, FlowPage] = {}
        self.page: FlowPage | None = None
        # Large parts are made inside their parents: each move to another parent styles all their widgets anew.
        self._drawing = QSplitter(Qt.Orientation.Horizontal, self)
        self._drawing.addWidget(palette := NodePalette())
        middle = QSplitter(Qt.Orientation.Vertical, self._drawing)
        self.palette_panel, self.tabs, self._stack = palette, FlowTabs(workspace), QStackedWidget()
        middle.addWidget(self._tabs_over_canvas())
        self.panels, self.inspector = PanelTabs(middle), Inspector(self._drawing)
        share_room(middle, 0, 150)
        share_room(self._drawing, 190, 0, 300)
        self.addWidget(self._drawing)
        self.palette_panel.chosen.connect(self._add_node)
        self.tabs.close_requested.connect(files.close)
        self.panels.problems.taken.connect(self.go_to_finding)
        self.panels.tests.survivors.taken.connect(self.go_to_finding)
        self.panels.outline.taken.connect(self._edit_selected)
        self._trial_buttons = TrialButtons()
        self.panels.data.buttons.addWidget(self._trial_buttons)
        DataLink(self.panels.data, self.inspector, self._page_in_view)
        context.client.state_changed.connect(self.panels.data.look_for_runs)
        self.connections = KnownConnections(context.client, self)
        self.inspector.set_connections(self.connections)
        self.palette_panel.connections = self.connections
        self.inspector.published_wanted.connect(self._read_published)
        self.inspector.names_wanted.connect(self._read_names)
        context.client.state_changed.connect(self.inspector.want_published)
        context.client.polled.connect(self.inspector.want_form_address)
        context.preferences.changed.connect(self._tell_address)
        self._tell_address()
        self._flow_actions = FlowActions(self, registry, context, files)
        self._flow_actions.errors_found.connect(self._show_problems)
        self._flow_actions.finding_chosen.connect(self.go_to_finding)
        self._add_actions()
        workspace.current_changed.connect(self._show_current)
        workspace.closed.connect(self._forget)
        self._show_current()

    @cached_property
    def welcome(self) -> WelcomePage:
        self.addWidget(page := WelcomePage(self._context.preferences, self._files, self))
        return page

    def _tabs_over_canvas(self) -> QWidget:
        new = Button(tr("command.new"), "flat", "plus", icon_only=True)
        new.clicked.connect(self._files.new)
        strip = QFrame()
        strip.setObjectName("tab_strip")
        line = QHBoxLayout(strip)
        set_margins(line, 2, 0, 8, 0)
        line.setSpacing(2)
        line.addWidget(self.tabs)
        line.addWidget(new)
        line.addStretch()
        upper = QWidget()
        column = QVBoxLayout(upper)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(strip)
        column.addWidget(self._stack, 1)
        return upper

    def _add_actions(self) -> None:
        add, in_view, panels = partial(self._registry.add, Section.GO), self._page_in_view, self.panels

        def with_debugger() -> bool:
            return (page := in_view()) is not None and page.debugging.debugger is not None

        def without_debugger() -> bool:
            return in_view() is not None and not with_debugger()

        add("go_palette", tr("command.go_palette"), "Alt+1", self.palette_panel.search.setFocus, in_view)
        add("go_canvas", tr("command.go_canvas"), "Alt+2", self.focus_content, in_view)
        add("go_inspector", tr("command.go_inspector"), "Alt+3", self.inspector.focus_field, in_view)
        for name, text, keys, panel, when in (
            ("go_problems", tr("command.go_problems"), "Alt+4", panels.problems, in_view),
            ("go_outline", tr("command.go_outline"), "Alt+5", panels.outline, in_view),
            ("go_ledger", tr("command.go_ledger"), "Alt+6", panels.ledger, without_debugger),
            ("go_debugger", tr("command.go_debugger"), "Alt+7", panels.debugger, with_debugger),
            ("go_tests", tr("command.go_tests"), "Alt+8", panels.tests, in_view),
        ):
            add(name, text, keys, partial(self.show_panel, panel), when)
        add("go_data", tr("command.go_data"), "Ctrl+Shift+D", self.show_data, in_view)
        add("next_tab", tr("command.next_tab"), "Ctrl+PgDown", partial(self.tabs.step, 1), in_view, repeats=True)
        add("previous_tab", tr("command.previous_tab"), "Ctrl+PgUp", partial(self.tabs.step, -1), in_view, repeats=True)

    def _page_in_view(self) -> FlowPage | None:
        return self.page if self._context.flow_in_view else None

    def update_actions(self) -> None:
        """Call it when another tab or another view has come to the front."""
        self._flow_actions.follow(self._page_in_view())

    def focus_content(self) -> None:
        (self.page or self.welcome).setFocus()

    def palette_rows(self) -> Iterator[ListRow]:
        """What the command palette offers of the flow in view: its nodes, and the kinds that can be added."""
        if page := self._page_in_view():
            for name, node in page.opened.document.report.structure.nodes.items():
                go = partial(self._go_to_node, name)
                yield ListRow(node.title, kind_name(node.kind), go, node.kind, spoken=name)
            for kind in KINDS:
                text = tr("finder.add", kind=kind_name(kind))
                yield ListRow(text, "", partial(self.palette_panel.chosen.emit, kind), kind)
            yield ListRow(tr("apis.add"), "", self.palette_panel.add_api, glyph=("plus", "muted"))

    def _go_to_node(self, node: str) -> None:
        assert self.page
        self.page.canvas.reveal(node)
        self.page.setFocus()

    def show_panel(self, panel: QWidget) -> None:
        self.panels.setCurrentWidget(panel)
        self.panels.refresh()
        panel.setFocus()

    def show_data(self) -> None:
        self.panels.show_enlarged(self.panels.data)
        self.show_panel(self.panels.data)

    def go_to_finding(self, finding: Finding) -> None:
        assert self.page
        if finding.wire:
            self.page.canvas.reveal_wire(finding.wire)
        elif finding.node:
            self.page.canvas.reveal(finding.node)
        else:
            self.page.opened.document.select(Selection())
        if finding.path:
            self.inspector.focus_field(finding.path, finding.span)
        else:
            self.page.canvas.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An Escape that no panel wants leads back to the canvas."""
        if event.key() == Qt.Key.Key_Escape and self.page:
            self.page.setFocus()
        else:
            super().keyPressEvent(event)

    def _show_current(self) -> None:
        opened = self._context.workspace.current
        self.page = page = (self._pages.get(opened) or self._make_page(opened)) if opened else None
        if opened:
            opened.document.recheck_calls()
        self.inspector.set_document(opened.document if opened else None)
        self.inspector.set_preview(page.variables_seen_by if page else None, page.failure_of if page else None)
        self.panels.follow(page)
        self._trial_buttons.follow(page.trial_tab if page else None)
        self.setCurrentWidget(self._drawing if page else self.welcome)
        if page:
            self._stack.setCurrentWidget(page)
        if not self.tabs.hasFocus() or page is None:
            self.focus_content()
        self.update_actions()

    def _make_page(self, opened: OpenFlow) -> FlowPage:
        context = self._context
        page = FlowPage(opened, context.live_run(opened), context.tests(opened), context.trials(opened), self._stack)
        self._pages[opened] = page
        page.trial_tab.offer_changed.connect(self._trial_buttons.refresh)
        page.trial_tab.data_wanted.connect(self._show_tried)
        page.trial_tab.begun.connect(context.demo.wake)
        page.canvas.edit_requested.connect(self._edit_selected)
        page.canvas.credential_pasted.connect(partial(offer_connection, self, opened.document, self.connections))
        page.run_bar.inbox_requested.connect(self.inbox_requested)
        page.run_bar.run_requested.connect(self.run_requested)
        page.sources.changed.connect(self._preview_again)
        page.live.started.connect(self._show_ledger)
        page.debugging.changed.connect(self._registry.refresh)
        page.debugging.started.connect(self._show_debugger)
        page.debugging.folder_needed.connect(self._ask_for_folder)
        page.debug_tab.tests.wanted.connect(self._show_tests)
        page.debug_tab.tests.file_needed.connect(self._save_then)
        self._stack.addWidget(page)
        chain_focus(self._stack, page)
        return page

    def _forget(self, opened: OpenFlow) -> None:
        if page := self._pages.pop(opened, None):
            self._stack.removeWidget(page)
            page.deleteLater()

    def _preview_again(self) -> None:
        if self.page:
            self.inspector.set_preview(self.page.variables_seen_by, self.page.failure_of)

    def _tell_address(self) -> None:
        address = listening_at(self._context.preferences)
        self.inspector.set_listening((LOOPBACK, address[1]) if address and address[0] == EVERYWHERE else address)

    def _read_names(self) -> None:
        self._context.client.request(read_names, self.inspector.set_names, lambda _: None, self)

    def _read_published(self) -> None:
        tell = self.inspector.set_published
        self._context.client.request(read_published, tell, lambda _: tell(None), self)

    def _show_debugger(self) -> None:
        self.panels.refresh()
        if self.page and self.page.debugging.debugger and self.panels.currentWidget() is not self.panels.timeline:
            self.panels.show_enlarged(self.panels.debugger)

    def _show_tried(self, gave: bool) -> None:
        if self.page and self.sender() is self.page.trial_tab:
            self.panels.show_enlarged(self.panels.data)
            self.panels.refresh()
            self.panels.data.show_side(GAVE if gave else READS)

    def _show_ledger(self) -> None:
        """Shows the ledger in place of an empty list of problems."""
        if self.page and self.panels.currentWidget() is self.panels.problems and not self.panels.problems.rows:
            self.panels.setCurrentWidget(self.panels.ledger)

    def _show_problems(self) -> None:
        self.panels.setCurrentWidget(self.panels.problems)

    def _show_tests(self) -> None:
        self.panels.show_enlarged(self.panels.tests)

    def _save_then(self, then: Callable[[], object]) -> None:
        if self.page:
            self._files.save(self.page.opened, then)

    def _ask_for_folder(self, then: Callable[[], object]) -> None:
        if self.page:
            self._files.ask_for_folder(self.page.opened, then)

    def _add_node(self, kind: Addable) -> None:
        assert self.page
        self.page.canvas.add_node(kind)
        self.page.canvas.setFocus()

    def _edit_selected(self) -> None:
        self.inspector.focus_field()
