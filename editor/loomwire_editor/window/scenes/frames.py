"""Shows what is no dialog by itself, as a scene."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.theme import code_font

WIDTH = 440


def frame(window: QWidget, content: QWidget, height: int = 0) -> QDialog:
    """Shows a widget by itself."""
    dialog = QDialog(window)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    column = QVBoxLayout(dialog)
    column.setContentsMargins(0, 0, 0, 0)
    column.addWidget(content)
    width = max(WIDTH, content.minimumSizeHint().width())
    dialog.setFixedSize(width, height or max(content.heightForWidth(width), content.minimumSizeHint().height()))
    dialog.open()
    return dialog


def terminal(window: QWidget, text: str, *, wrap: bool = True) -> QDialog:
    label = Label(text, wrap=wrap)
    label.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    label.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)  # in every language
    label.setFont(code_font())
    label.setStyleSheet("background: #14161c; color: #e6e8ee; padding: 14px")
    return frame(window, label)
