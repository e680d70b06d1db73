"""A small card under a field."""

from PySide6.QtWidgets import QFrame, QVBoxLayout

from loomwire_editor.widgets.basic import Caption, LabelLook


class InfoCard(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setProperty("look", "entry")
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(10, 8, 10, 8)
        self.column.setSpacing(4)
        self.hide()

    def add(self, look: LabelLook, text: str = "") -> Caption:
        caption = Caption(text, look)
        caption.setContentsMargins(0, 4 if look == "heading" else 0, 0, 0)
        caption.setIndent(0)
        self.column.addWidget(caption)
        return caption
