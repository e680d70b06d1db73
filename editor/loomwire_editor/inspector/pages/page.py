"""What the inspector's pages have in common."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.document.document import Document
from loomwire_editor.forms.editor import Editor
from loomwire_editor.inspector.pages.key_fixes import KeyFixes
from loomwire_editor.widgets.basic import Caption, restyle
from loomwire_editor.widgets.tile import Tile
from loomwire_engine.validation import Finding, Severity


class Page(QWidget):
    rearranged = Signal()  # controls may have come, gone or moved

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.document = document
        self.form: Editor | None = None
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(16, 14, 16, 20)
        self.column.setSpacing(16)
        self.column.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._findings = Caption(look="danger")
        self._findings.setObjectName("findings")
        self._key_fixes = KeyFixes(document)

    def is_stale(self) -> bool:
        """Whether the last edit may have changed what the page shows."""
        return True

    def add_header(self, tile: Tile, title: QWidget, subtitle: str, description: str = "") -> None:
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
