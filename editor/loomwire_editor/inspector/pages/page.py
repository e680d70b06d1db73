"""What the inspector's pages have in common: the header, and the findings that belong to no field."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.document.document import Document
from loomwire_editor.forms.controls import LinkButton
from loomwire_editor.forms.editor import FieldEditor, discard
from loomwire_editor.widgets.basic import Caption, restyle
from loomwire_editor.widgets.focus import focus_first, holds_focus
from loomwire_editor.widgets.icons import IconTile
from loomwire_engine.flow import Limits, WireKey
from loomwire_engine.validation import Finding, Severity
from loomwire_engine.validation.keys import UnknownKey, unknown_keys
from loomwire_i18n import tr

_MOST_KEYS = 10  # the next ones show as these go
_KEY_WIDTH = 90


class InspectorPage(QWidget):
    rearranged = Signal()  # controls may have come, gone or moved

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.document = document
        self.form: FieldEditor | None = None
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(16, 14, 16, 20)
        self.column.setSpacing(16)
        self.column.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._findings = Caption(look="danger")
        self._findings.setObjectName("findings")
        self._key_fixes = UnknownKeyButtons(document)

    def is_stale(self) -> bool:
        """Whether the last edit may have changed what the page shows."""
        return True

    def add_header(self, tile: IconTile, title: QWidget, subtitle: str, description: str = "") -> None:
        names = QVBoxLayout()
        names.setSpacing(0)
        names.addWidget(title)
        self.subtitle = Caption(subtitle)
        self.subtitle.setIndent(5)
        names.addWidget(self.subtitle)
        row = QHBoxLayout()
        row.setSpacing(6)
        row.addWidget(tile, 0, Qt.AlignmentFlag.AlignTop)
        row.addLayout(names, 1)
        header = QVBoxLayout()
        header.setSpacing(10)
        header.addLayout(row)
        header.addWidget(Caption(description, "muted"))
        header.addWidget(self._findings)
        header.addWidget(self._key_fixes)
        self.column.addLayout(header)

    def refresh(self) -> None:
        """Follows the document."""
        raise NotImplementedError

    def show_findings(self, findings: Sequence[Finding]) -> None:
        """Those that belong to no field."""
        self._findings.say("\n".join(dict.fromkeys(finding.message for finding in findings)))
        self._key_fixes.offer_for(findings)
        look = "danger" if any(finding.severity is Severity.ERROR for finding in findings) else "warning"
        if findings and self._findings.property("look") != look:
            restyle(self._findings, "look", look)


def heading(text: str) -> Caption:
    made = Caption(text, "heading")
    made.setObjectName("page-title")
    made.setIndent(5)
    return made


class _KeyFix(NamedTuple):
    owner: str | WireKey | None
    key: str
    new_key: str | None  # None removes it


class UnknownKeyButtons(QWidget):
    """Buttons that correct or remove the unknown keys of a node, a wire or the flow, which no field shows."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._links: dict[_KeyFix, LinkButton] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(2)
        self.hide()

    def offer_for(self, findings: Sequence[Finding]) -> None:
        owners = {each.node or each.wire for each in findings if each.code == "key_unknown"}
        fixes = dict.fromkeys(
            _KeyFix(unknown.owner, unknown.key, new_key)
            for unknown in islice(self._unknown_in(owners), _MOST_KEYS)
            for new_key in (unknown.correction, None)
        )
        if fixes.keys() == self._links.keys():
            return
        had_focus = holds_focus(self)
        for link in self._links.values():
            discard(link)
        self._links = {fix: self._add_link(fix) for fix in fixes}
        self.setVisible(bool(fixes))
        if had_focus:
            focus_first(self.parentWidget() or self)

    def _unknown_in(self, owners: set[str | WireKey | None]) -> list[UnknownKey]:
        """Less those of the limits, which their form shows."""
        found = unknown_keys(self._document.flow) if owners else ()
        return [each for each in found if each.owner in owners and not isinstance(each.record, Limits)]

    def _add_link(self, fix: _KeyFix) -> LinkButton:
        key = self.fontMetrics().elidedText(fix.key, Qt.TextElideMode.ElideRight, _KEY_WIDTH)
        if fix.new_key:
            verb, text, icon = "rename", tr("inspector.rename_key", key=key, name=fix.new_key), "find-replace"
        else:
            verb, text, icon = "remove", tr("inspector.remove_key", key=key), "delete-outline"
        link = LinkButton("", icon)
        link.show_as(text, icon)
        link.setObjectName(f"{verb}-key:{fix.key}")
        link.clicked.connect(partial(self._apply, fix, text))
        self._column.addWidget(link, 0, Qt.AlignmentFlag.AlignLeft)
        link.show()
        return link

    def _apply(self, fix: _KeyFix, step: str) -> None:
        """Looks the key up anew, because an edit since then may have replaced its record."""
        unknown = next(each for each in self._unknown_in({fix.owner}) if each.key == fix.key)
        self._document.edit(step, unknown.mended(self._document.flow, fix.new_key))
