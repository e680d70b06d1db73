"""Asks before the first run of actions that came with a file, and lists what they can touch."""

import re
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QFont, QTextCharFormat, QTextOption
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from loomwire_editor.document.document import Document
from loomwire_editor.examples.copies import copies_folder
from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_editor.widgets.direction import align_text, reading_start
from loomwire_editor.widgets.names import kind_name
from loomwire_editor.widgets.theme import code_font, ui_font
from loomwire_engine.flow import Flow, Node
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Action, Touch, Touched
from loomwire_engine.validation import Severity, parse_config
from loomwire_engine.values import dump_json
from loomwire_i18n import is_right_to_left, tr
from loomwire_i18n.direction import RIGHT_TO_LEFT_MARK, left_to_right

_MOST_REMEMBERED = 10_000
_SECRET = re.compile(r"\bsecrets\W+(\w+)")


class TrustTracker(QObject):
    """Knows which actions of a document the user trusts.

    An action is known by its settings, so a file that is changed outside is asked about again.
    """

    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__(document)
        self._document, self._preferences = document, preferences
        self._seen = _all_actions(document.flow)
        example = document.path and document.path.is_relative_to(copies_folder())
        self._untrusted = set() if example else self._unknown(self._seen)
        self._fresh: set[str] = set()
        # Only after the event is it known whether a change was an edit, or a reload that left the flow as saved.
        self._soon = QTimer(self, interval=0, singleShot=True)
        self._soon.timeout.connect(self._classify)
        document.changed.connect(self._note)
        document.history.cleanChanged.connect(self._note)

    def confirm(self, parent: QWidget, then: Callable[[], object]) -> None:
        """Calls `then` at once if there is nothing to ask. The flow has no errors."""
        self._classify()
        flow, path = self._document.flow, self._document.path
        # Also those that are disabled or not wired up, which one key or one trial would run.
        shown = _actions(filter(_is_set_up, flow.nodes)) | _handler(flow)

        def agree() -> None:
            self._untrusted -= shown
            self._remember(shown)
            self.confirm(parent, then)  # the file may have been reloaded while the question stood

        if self._untrusted & shown:
            TrustDialog(parent, describe_access(flow, path.parent if path else Path.cwd()), agree).open()
        else:
            then()

    def _note(self, change: object) -> None:
        self._fresh |= (_actions(getattr(change, "changed_nodes", ())) | _handler(self._document.flow)) - self._seen
        self._soon.start()

    def _classify(self) -> None:
        fresh, self._fresh = self._fresh, set()
        self._seen |= fresh
        if self._document.history.isClean():
            self._untrusted |= self._unknown(fresh)
            self._remember(_all_actions(self._document.flow) - self._untrusted)

    def _unknown(self, actions: set[str]) -> set[str]:
        known = set(self._preferences.texts(Key.TRUSTED))
        return {action for action in actions if self._key(action) not in known}

    def _remember(self, actions: set[str]) -> None:
        if self._document.path and (new := self._unknown(actions)):
            known = [*map(self._key, sorted(new)), *self._preferences.texts(Key.TRUSTED)]
            self._preferences.set(Key.TRUSTED, known[:_MOST_REMEMBERED])

    def _key(self, action: str) -> str:
        return sha256(ascii((str(self._document.path), action)).encode()).hexdigest()[:32]


def trust_tracker(document: Document, preferences: Preferences) -> TrustTracker:
    """The document's one tracker. The first call should come before the first edit."""
    return document.findChild(TrustTracker) or TrustTracker(document, preferences)


def _all_actions(flow: Flow) -> set[str]:
    return _actions(flow.nodes) | _handler(flow)


def _handler(flow: Flow) -> set[str]:
    return {dump_json(["on_failure", flow.handler], compact=True)} if flow.handler else set()


def _actions(nodes: Iterable[Node]) -> set[str]:
    return {dump_json([node.kind, node.config], compact=True) for node in nodes if reaches_out(node)}


class TrustDialog(Dialog):
    def __init__(self, parent: QWidget, access: dict[str, list[str]], then: Callable[[], object]) -> None:
        super().__init__(parent, tr("runs.trust.title"))
        self.setObjectName("trust")
        self.resize(560, 420)
        listing = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        listing.setObjectName("reach")
        listing.setAccessibleName(tr("runs.trust.title"))
        listing.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        align_text(listing, reading_start())
        strong, code, cursor = QTextCharFormat(), QTextCharFormat(), listing.textCursor()
        strong.setFont(ui_font(13, QFont.Weight.DemiBold))
        code.setFont(code_font())
        bullet = RIGHT_TO_LEFT_MARK + "•" if is_right_to_left() else "•"
        for place, (heading, lines) in enumerate(access.items()):
            cursor.insertText("\n\n" * bool(place) + heading, strong)
            cursor.insertText("".join(f"\n{bullet} {left_to_right(line)}" for line in lines), code)
        listing.moveCursor(cursor.MoveOperation.Start)
        self.body.addWidget(Label(tr("runs.trust.meaning"), wrap=True))
        self.body.addWidget(listing, 1)
        self.add_button(tr("button.cancel"), "plain", self.reject).setFocus()
        self.add_button(tr("runs.trust.agree"), "primary", self.accept).setObjectName("trust_flow")
        self.accepted.connect(then)


def reaches_out(node: Node) -> bool:
    kind = KINDS.get(node.kind)
    return isinstance(kind, Action) and kind.reaches_out


def lacks_folder(document: Document) -> bool:
    """With no file of its own, it would work wherever the window happened to be started."""
    structure = document.report.structure
    running = (structure.nodes[name] for name in structure.reached - structure.switched_off)
    kinds = ((KINDS.get(node.kind), node.config) for node in running)
    return document.path is None and any(isinstance(kind, Action) and kind.needs_folder(draft) for kind, draft in kinds)


def touches(node: Node, home: Path) -> list[Touch]:
    kind = KINDS.get(node.kind)
    if not (isinstance(kind, Action) and _is_set_up(node)):
        return []
    return list(kind.touches(kind.parse(node.config), home))


def _is_set_up(node: Node) -> bool:
    """Whether it reaches out and could run. A flow with no errors may hold one that could not, if no run gets there."""
    return reaches_out(node) and all(each.severity is Severity.WARNING for each in parse_config(node).findings)


def describe_access(flow: Flow, home: Path) -> dict[str, list[str]]:
    """What a flow can touch outside Loomwire, as lines under headings. The flow has no errors."""
    found: dict[str, dict[str, None]] = {}
    for node in filter(_is_set_up, flow.nodes):
        for heading, line in _lines(node, home):
            found.setdefault(heading, {})[line] = None
    if flow.handler:
        found[tr("runs.trust.handler")] = {_visible(flow.handler): None}
    return {heading: list(lines) for heading, lines in found.items()}


def _lines(node: Node, home: Path) -> Iterator[tuple[str, str]]:
    headings = {
        Touched.HOST: tr("runs.trust.hosts"),
        Touched.COMMAND: tr("runs.trust.commands"),
        Touched.CODE: tr("runs.trust.code", kind=kind_name(node.kind)),
        Touched.FOLDER_READ: tr("runs.trust.reads"),
        Touched.FOLDER_CHANGED: tr("runs.trust.changes"),
        Touched.FLOW: tr("runs.trust.flows"),
        Touched.OTHER: kind_name(node.kind),
    }
    for what, name in touches(node, home):
        # Without its blank lines, which could push the rest out of sight.
        lines = filter(str.strip, re.split(r"[\r\n]", name.expandtabs(4))) if what is Touched.CODE else [name]
        yield headings[what], "\n  ".join(map(_visible, lines))
    for name in KINDS[node.kind].connections_in(node.config):
        yield tr("runs.trust.connections"), _visible(name)
    code = [field.name for field in KINDS[node.kind].fields if field.code]  # no template, so it reads no secret
    for name in _SECRET.findall(dump_json({key: value for key, value in node.config.items() if key not in code})):
        yield tr("runs.trust.secrets"), name


def _visible(line: str) -> str:
    """So that no line break or change of direction can hide the rest of a line."""
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in line)
