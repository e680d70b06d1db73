"""Read-only widgets for users' own text, whatever its length."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QTextOption, QWheelEvent
from PySide6.QtWidgets import (
    QFormLayout,
    QSizePolicy,
    QTextEdit,
    QWidget,
)

from loomwire_editor.widgets.basic import Label, LabelLook
from loomwire_editor.widgets.direction import align_text, reading_start
from loomwire_i18n import is_right_to_left

_LONGEST_TEXT = 100_000  # laying out more would hold up the window


class SelectableText(QTextEdit):
    """Plain text to read and copy. Unlike a label, it breaks a word that is too long for the line."""

    def __init__(self, name: str, look: LabelLook = "plain") -> None:
        super().__init__(readOnly=True)
        self._text = ""
        self.setProperty("look", look)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        if is_right_to_left():
            align_text(self, reading_start())
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.hide()

    def say(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setPlainText(text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT))
        self.setVisible(bool(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _fit(self) -> None:
        self.setFixedHeight(ceil(self.document().size().height()))


class PropertyList(QWidget):
    """Names, each with a value. Those with none are left out."""

    def __init__(self) -> None:
        super().__init__()
        self.properties: list[tuple[str, str]] = []
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setHorizontalSpacing(24)
        self._form.setVerticalSpacing(8)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def say(self, properties: Sequence[tuple[str, str | None]]) -> None:
        given = [(name, value) for name, value in properties if value]
        self.setVisible(bool(given))
        if given != self.properties:
            self.properties = given
            while self._form.rowCount():
                self._form.removeRow(0)
            for name, value in given:
                label, text = Label(name, "muted"), SelectableText(name)
                label.setAlignment(Qt.AlignmentFlag.AlignTop)
                self._form.addRow(label, text)
                text.say(value)
