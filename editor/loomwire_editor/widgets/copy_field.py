"""A line of text with a button that copies it."""

from PySide6.QtWidgets import QApplication, QHBoxLayout, QLineEdit, QWidget

from loomwire_editor.widgets.basic import Button
from loomwire_editor.widgets.direction import keep_left_to_right
from loomwire_editor.widgets.forms import named
from loomwire_editor.widgets.theme import code_font
from loomwire_i18n import tr


class CopyField(QWidget):
    def __init__(self, name: str, title: str, text: str) -> None:
        super().__init__()
        self._line = keep_left_to_right(named(QLineEdit(text, readOnly=True), name, title))
        self._line.setFont(code_font())
        self._line.setCursorPosition(0)
        self._button = Button(tr("canvas.action.copy"), icon_name="content-copy")
        self._button.setObjectName(f"copy_{name}")
        self._button.setAccessibleDescription(title)
        self._button.setAutoDefault(False)
        self._button.clicked.connect(self._copy)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self._line, 1)
        row.addWidget(self._button)

    def set_text(self, text: str) -> None:
        self._line.setText(text)
        self._line.setCursorPosition(0)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._line.text())
        self._button.setText(tr("publish.copied"))
