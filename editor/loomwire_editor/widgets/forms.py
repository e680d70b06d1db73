"""The parts of a form in a dialog or on a page."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from loomwire_editor.widgets.basic import Caption, Label
from loomwire_editor.widgets.scroller import Scroller

W = TypeVar("W", bound=QWidget)


def named(widget: W, name: str, spoken: str = "") -> W:
    """`spoken` is for a screen reader."""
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


def scrolling(*parts: QWidget, spacing: int = 8) -> Scroller:
    page, area = QWidget(), Scroller()
    column = QVBoxLayout(page)
    column.setContentsMargins(0, 0, 4, 0)
    column.setSpacing(spacing)
    for part in parts:
        column.addWidget(part)
    column.addStretch()
    area.setWidget(page)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area
