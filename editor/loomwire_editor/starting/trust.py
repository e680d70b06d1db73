"""Asks before the first run of actions that came with a file, and were not written in this window."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QFont, QTextCharFormat, QTextOption
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from loomwire_editor.document.document import Document
from loomwire_editor.examples.copies import copies_folder
from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.starting.reach import reach_of, reaches_out
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_editor.widgets.theme import code_font, ui_font
from loomwire_engine.flow import Node
from loomwire_engine.values import dump_json
from loomwire_i18n import tr

_MOST_REMEMBERED = 10_000


class Trust(QObject):
    """An action is known by its settings, so a file that is changed outside is asked about again."""

    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__(document)
        self._document, self._preferences = document, preferences
        self._seen = _actions(document.flow.nodes)
        example = document.path and document.path.is_relative_to(copies_folder())
        self._foreign = set() if example else self._unknown(self._seen)
        self._fresh: set[str] = set()
        # Only after the event is it known whether a change was an edit, or a reload that left the flow as saved.
        self._soon = QTimer(self, interval=0, singleShot=True)
        self._soon.timeout.connect(self._sort)
        document.changed.connect(self._note)
        document.history.cleanChanged.connect(self._note)

    def confirm(self, parent: QWidget, then: Callable[[], object]) -> None:
        """Calls `then` at once if there is nothing to ask. The flow has no errors."""
        self._sort()
        flow, path = self._document.flow, self._document.path
        shown = _actions(flow.nodes)

        def agree() -> None:
            self._foreign -= shown
            self._remember(shown)
            self.confirm(parent, then)  # the file may have been reloaded while the question stood

        if self._foreign & shown:
            TrustDialog(parent, reach_of(flow, path.parent if path else Path.cwd()), agree).open()
        else:
            then()

    def _note(self, change: object) -> None:
        self._fresh |= _actions(getattr(change, "changed_nodes", ())) - self._seen
        self._soon.start()

    def _sort(self) -> None:
        fresh, self._fresh = self._fresh, set()
        self._seen |= fresh
        if self._document.history.isClean():
            self._foreign |= self._unknown(fresh)
            self._remember(_actions(self._document.flow.nodes) - self._foreign)

    def _unknown(self, actions: set[str]) -> set[str]:
        known = set(self._preferences.texts(Key.TRUSTED))
        return {action for action in actions if self._key(action) not in known}

    def _remember(self, actions: set[str]) -> None:
        if self._document.path and (new := self._unknown(actions)):
            known = [*map(self._key, sorted(new)), *self._preferences.texts(Key.TRUSTED)]
            self._preferences.set(Key.TRUSTED, known[:_MOST_REMEMBERED])

    def _key(self, action: str) -> str:
        return sha256(ascii((str(self._document.path), action)).encode()).hexdigest()[:32]


def trust_in(document: Document, preferences: Preferences) -> Trust:
    """The document's one `Trust`. The first call should come before the first edit."""
    return document.findChild(Trust) or Trust(document, preferences)


def _actions(nodes: Iterable[Node]) -> set[str]:
    return {dump_json([node.kind, node.config], compact=True) for node in nodes if reaches_out(node)}


class TrustDialog(Dialog):
    def __init__(self, parent: QWidget, reach: dict[str, list[str]], then: Callable[[], object]) -> None:
        super().__init__(parent, tr("runs.trust.title"))
        self.setObjectName("trust")
        self.resize(560, 420)
        listing = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        listing.setObjectName("reach")
        listing.setAccessibleName(tr("runs.trust.title"))
        listing.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        strong, code, cursor = QTextCharFormat(), QTextCharFormat(), listing.textCursor()
        strong.setFont(ui_font(13, QFont.Weight.DemiBold))
        code.setFont(code_font())
        for place, (heading, lines) in enumerate(reach.items()):
            cursor.insertText("\n\n" * bool(place) + heading, strong)
            cursor.insertText("".join(f"\n• {line}" for line in lines), code)
        listing.moveCursor(cursor.MoveOperation.Start)
        self.body.addWidget(Label(tr("runs.trust.meaning"), wrap=True))
        self.body.addWidget(listing, 1)
        self.add_button(tr("button.cancel"), "plain", self.reject).setFocus()
        self.add_button(tr("runs.trust.agree"), "primary", self.accept).setObjectName("trust_flow")
        self.accepted.connect(then)
