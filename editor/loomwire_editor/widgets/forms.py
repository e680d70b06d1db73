"""The parts of a form in a dialog or on a page."""

from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtWidgets import QLineEdit, QScrollArea, QVBoxLayout, QWidget

from loomwire_editor.widgets.basic import Caption, Label
from loomwire_editor.widgets.direction import set_margins

W = TypeVar("W", bound=QWidget)


# The scroll area for forms and pages.


class FormScrollArea(QScrollArea):
    """A scroll area whose content is as wide as it is, and as high as it needs."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, widgetResizable=True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Qt would size the content again before it is laid out for its new width. Where a text box then gains or
        # loses a line, that goes back and forth until the stack overflows.
        if event.type() == QEvent.Type.Resize and watched is self.widget():
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.LayoutRequest))
            return False
        return super().eventFilter(watched, event)


def named(widget: W, name: str, spoken: str = "") -> W:
    """Gives a widget its object name, and the name that a screen reader speaks."""
    widget.setObjectName(name)
    widget.setAccessibleName(spoken)
    return widget


def add_field(column: QVBoxLayout, title: str, control: W, hint: str = "") -> W:
    label, field = Label(title, "heading"), QVBoxLayout()
    label.setBuddy(control)
    control.setAccessibleName(title)
    control.setAccessibleDescription(hint)
    field.setSpacing(5)
    field.addWidget(label)
    field.addWidget(control)
    if hint:
        field.addWidget(Caption(hint))
    column.addLayout(field)
    return control


def hidden_text(name: str) -> QLineEdit:
    return named(QLineEdit(echoMode=QLineEdit.EchoMode.Password, maxLength=2**20), name)


def scrolling(*parts: QWidget, spacing: int = 8) -> FormScrollArea:
    page, area = QWidget(), FormScrollArea()
    column = QVBoxLayout(page)
    set_margins(column, 0, 0, 4, 0)
    column.setSpacing(spacing)
    for part in parts:
        column.addWidget(part)
    column.addStretch()
    area.setWidget(page)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area
