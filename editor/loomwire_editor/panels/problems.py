"""The findings of the flow in front."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent

from loomwire_editor.document.document import Document
from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.widgets.basic import short_name
from loomwire_editor.widgets.direction import mirrored, route
from loomwire_editor.widgets.theme import ui_font
from loomwire_engine.validation import Finding, Severity
from loomwire_i18n import kind_text, tr

_ASIDE_MARGIN = 24


class ProblemsPanel(RowList):
    """The list of findings. A row's subject is its finding."""

    def __init__(self) -> None:
        super().__init__(tr("panel.problems"), empty=tr("problems.none"))
        self.setObjectName("problems")
        self._shown: object = None
        self._document: Document | None = None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A click on a row's correction makes it."""
        index = self.indexAt(point := event.position().toPoint())
        row = self.rows[index.row()] if index.isValid() else None
        width = QFontMetrics(ui_font(12)).horizontalAdvance(row.aside) + _ASIDE_MARGIN if row and row.aside else 0
        room = self.viewport().rect()
        aside = mirrored(room.adjusted(room.width() - width, 0, 0, 0), room)
        is_correction = event.button() == Qt.MouseButton.LeftButton and aside.contains(point)
        if row and self._document and is_correction:
            self._document.correct(row.subject)
        else:
            super().mouseReleaseEvent(event)

    def follow(self, document: Document) -> None:
        self._document = document
        nodes, findings = document.report.structure.nodes, document.findings
        named = [(node.kind, node.label) for each in findings for node in map(nodes.get, _names_in(each)) if node]
        if (findings, named) != self._shown:  # thousands of rows are slow to word
            self._shown = findings, named
            self.show_rows([_row(document, finding) for finding in findings])


def _names_in(finding: Finding) -> list[str]:
    return [finding.wire.source, finding.wire.target] if finding.wire else [finding.node] if finding.node else []


def finding_text(document: Document, finding: Finding) -> str:
    """The text of a finding, with fields named as the inspector names them."""
    node = document.report.structure.nodes.get(finding.node or "")
    title = node and len(finding.path) == 1 and kind_text(node.kind, "fields", str(finding.path[0]), "name")
    if not (node and title):
        return finding.message
    return finding.message_naming(title, lambda path: kind_text(node.kind, *path))


def _row(document: Document, finding: Finding) -> ListRow:
    nodes = document.report.structure.nodes
    place = route(*(nodes[name].title if name in nodes else name for name in _names_in(finding)))
    message = finding_text(document, finding)
    fix = tr("inspector.use_name", name=short_name(finding.correction.name)) if finding.correction else ""
    row = ListRow(place, message, finding, aside=fix, aside_acts=True)
    if finding.severity is Severity.ERROR:
        return row._replace(glyph=("alert-circle", "danger"), spoken=tr("finding.error"))
    return row._replace(glyph=("alert-outline", "warning"), spoken=tr("finding.warning"))
