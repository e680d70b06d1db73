"""Buttons that correct or remove the unknown keys of a node, a wire or the flow, which no field shows."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from loomwire_editor.document.document import Document
from loomwire_editor.forms.controls import Link
from loomwire_editor.forms.editor import discard
from loomwire_editor.widgets.focus import focus_first, holds_focus
from loomwire_engine.flow import Limits, WireKey
from loomwire_engine.validation import Finding
from loomwire_engine.validation.keys import UnknownKey, unknown_keys
from loomwire_i18n import tr

_MOST_KEYS = 10  # the next ones show as these go
_KEY_WIDTH = 90


class _Fix(NamedTuple):
    owner: str | WireKey | None
    key: str
    new_key: str | None  # None removes it


class KeyFixes(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._links: dict[_Fix, Link] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(2)
        self.hide()

    def offer_for(self, findings: Sequence[Finding]) -> None:
        owners = {each.node or each.wire for each in findings if each.code == "key_unknown"}
        fixes = dict.fromkeys(
            _Fix(unknown.owner, unknown.key, new_key)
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

    def _add_link(self, fix: _Fix) -> Link:
        key = self.fontMetrics().elidedText(fix.key, Qt.TextElideMode.ElideRight, _KEY_WIDTH)
        if fix.new_key:
            verb, text, icon = "rename", tr("inspector.rename_key", key=key, name=fix.new_key), "find-replace"
        else:
            verb, text, icon = "remove", tr("inspector.remove_key", key=key), "delete-outline"
        link = Link("", icon)
        link.show_as(text, icon)
        link.setObjectName(f"{verb}-key:{fix.key}")
        link.clicked.connect(partial(self._apply, fix, text))
        self._column.addWidget(link, 0, Qt.AlignmentFlag.AlignLeft)
        link.show()
        return link

    def _apply(self, fix: _Fix, step: str) -> None:
        """Looks the key up anew, because an edit since then may have replaced its record."""
        unknown = next(each for each in self._unknown_in({fix.owner}) if each.key == fix.key)
        self._document.edit(step, unknown.mended(self._document.flow, fix.new_key))
