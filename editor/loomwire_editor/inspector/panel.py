"""The inspector: one page at a time, for whatever the document has selected."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QVBoxLayout, QWidget

from loomwire_editor.document.document import Document
from loomwire_editor.forms.connections.known import KnownConnections
from loomwire_editor.forms.editor import discard
from loomwire_editor.forms.field import field_at
from loomwire_editor.forms.text.box import TextBox
from loomwire_editor.forms.text.code_box import CodeBox
from loomwire_editor.forms.text.syntax import Span
from loomwire_editor.inspector.kind_forms.call import CallEditor
from loomwire_editor.inspector.kind_forms.trigger import TriggerEditor
from loomwire_editor.inspector.pages.flow import FlowSettingsPage
from loomwire_editor.inspector.pages.node import LastFailure, LastRun, NodePage
from loomwire_editor.inspector.pages.page import InspectorPage
from loomwire_editor.inspector.pages.selection import SelectionPage
from loomwire_editor.inspector.store_info import FlowSignatures, StoredNames, StoreInfo
from loomwire_editor.widgets.focus import chain_focus, focus_first, holds_focus
from loomwire_editor.widgets.forms import FormScrollArea
from loomwire_editor.widgets.theme import themes
from loomwire_engine.flow import Node
from loomwire_engine.kinds.base import Failure
from loomwire_engine.kinds.base.fields import FieldPath
from loomwire_engine.values import Json
from loomwire_i18n import tr


class Inspector(QWidget):
    published_wanted = Signal()  # a flow can be named: answer with `set_published`
    names_wanted = Signal()  # an account or a secret can be named: answer with `set_names`

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName("inspector")
        self.setAccessibleName(tr("inspector.title"))
        self.setMinimumWidth(260)
        self._document: Document | None = None
        self._last_run: LastRun | None = None
        self._last_failure: LastFailure | None = None
        self._store_info = StoreInfo()
        self._page: InspectorPage | None = None
        self._subject: object = None  # what the page was built for
        self._scroller = FormScrollArea()
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The bar always has its room, or a new row that brings it would break every line of the form anew.
        self._scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self._scroller.verticalScrollBar()
        bar.setEnabled(False)
        bar.rangeChanged.connect(lambda least, most: bar.setEnabled(most > least))
        # Pages are made inside this, because moving one to another parent styles all its widgets again.
        self._holder = QWidget()
        self._holder.setMinimumWidth(1)
        self._pages = QVBoxLayout(self._holder)
        self._pages.setContentsMargins(0, 0, 0, 0)
        self._scroller.setWidget(self._holder)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._scroller)
        self._scroller.verticalScrollBar().actionTriggered.connect(self._close_completions)
        themes.changed.connect(self._follow)

    def sizeHint(self) -> QSize:
        return QSize(300, 600)

    def set_document(self, document: Document | None) -> None:
        if self._document is not None:
            self._document.changed.disconnect(self._follow_edit)
            self._document.checked.disconnect(self._follow_edit)
            self._document.selection_changed.disconnect(self._follow)
        self._document = document
        if document is not None:
            document.changed.connect(self._follow_edit)
            document.checked.connect(self._follow_edit)
            document.selection_changed.connect(self._follow)
        self._follow()

    def set_preview(self, source: LastRun | None, failures: LastFailure | None = None) -> None:
        """For a node's id, `source` gives the variables that it saw in the last run, and `failures` how it failed."""
        self._last_run, self._last_failure = source, failures
        self._follow()

    def set_published(self, flows: FlowSignatures | None) -> None:
        """The flows that a call can start, or None while that is not known."""
        if flows != self._store_info.published:
            self._store_info.published = flows
            self._follow()

    def set_names(self, names: StoredNames) -> None:
        self._store_info.names = names

    def set_connections(self, known: KnownConnections) -> None:
        self._store_info.connections = known
        known.changed.connect(self._follow)

    def set_listening(self, address: tuple[str, int] | None) -> None:
        self._store_info.listening = address
        self._follow()

    def want_published(self) -> None:
        if isinstance(self._page, NodePage) and self._page.offers_stored_names:
            self.names_wanted.emit()
        if isinstance(self._page, FlowSettingsPage) or (self._page and isinstance(self._page.form, CallEditor)):
            self.published_wanted.emit()
        else:
            self.want_form_address()

    def want_form_address(self) -> None:
        """It changes with a publish, a new token, and the workers that listen."""
        form = getattr(self._page, "form", None)
        if isinstance(form, TriggerEditor) and form.is_of_web_form and self.isVisible():
            self.published_wanted.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:  # a flow may have been published from a terminal
            self.want_published()
        return super().event(event)

    def focus_field(self, path: FieldPath = (), span: Span | None = None) -> None:
        """A field of the selected node, or with nothing selected of the flow. `span` selects part of its text."""
        page = self._page
        if page is None:
            return
        if page.form is not None:
            page.form.reveal(path)
            page.refresh()
        field = field_at(page.form, path) if page.form else None
        focused = focus_first(field or page.form or page) or focus_first(page)
        if isinstance(focused, TextBox):
            end = len(focused.text())
            focused.select(span if span and field and field.path == path else (end, end))
        self._scroll_to_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """For a window that has no shortcuts of its own for these."""
        if self._document and event.matches(QKeySequence.StandardKey.Undo):
            self._document.history.undo()
        elif self._document and event.matches(QKeySequence.StandardKey.Redo):
            self._document.history.redo()
        else:
            super().keyPressEvent(event)

    def _follow_edit(self) -> None:
        if self._page is None or self._page.is_stale():
            self._follow()

    def _follow(self) -> None:
        subject = self._selected()
        if subject != self._subject:
            self._subject = subject
            self._turn_page()
        elif self._page is not None:
            self._page.refresh()

    def _selected(self) -> object:
        document = self._document
        if document is None:
            return None
        node = self._only_node(document)
        return (document, node, document.node(node).kind) if node else (document, document.selection)

    def _only_node(self, document: Document) -> str | None:
        nodes = document.selection.nodes
        return next(iter(document.report.structure.nodes.keys() & nodes), None) if len(nodes) == 1 else None

    def _turn_page(self) -> None:
        had_focus = self._page is not None and holds_focus(self._page)
        if had_focus:
            self.setFocus()
        if self._page is not None:
            discard(self._page)
        self._page = page = self._make_page(self._document) if self._document else None
        if page is not None:
            page.refresh()
            self._pages.addWidget(page)
            page.show()
            self._scroller.verticalScrollBar().setValue(0)
            page.rearranged.connect(self._order_focus)
            self._order_focus()
            if had_focus:
                self.focus_field()
            self.want_published()

    def _make_page(self, document: Document) -> InspectorPage:
        if node := self._only_node(document):
            return NodePage(document, node, self._variables_seen_by, self._failure_of, self._store_info, self._holder)
        if document.selection.nodes or document.selection.wires:
            return SelectionPage(document, self._holder)
        return FlowSettingsPage(document, self._store_info, self._holder)

    def _variables_seen_by(self, node: str) -> Mapping[str, Json] | None:
        return self._last_run(node) if self._last_run else None

    def _failure_of(self, node: str) -> tuple[Failure, Node] | None:
        return self._last_failure(node) if self._last_failure else None

    def _close_completions(self) -> None:
        if isinstance(box := self.focusWidget(), CodeBox):
            box.close_popup()

    def _order_focus(self) -> None:
        if self._page is not None:
            chain_focus(self, self._page)

    def _scroll_to_focus(self) -> None:
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if focused := self.focusWidget():
            self._scroller.ensureWidgetVisible(focused, 0, 60)
