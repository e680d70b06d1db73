"""The scroll area for forms and pages."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtWidgets import QScrollArea, QWidget


class Scroller(QScrollArea):
    """Its content is as wide as it is, and as high as it needs."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, widgetResizable=True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Qt would size the content again before it is laid out for its new width. Where a text box then gains or
        # loses a line, that goes back and forth until the stack overflows.
        if event.type() == QEvent.Type.Resize and watched is self.widget():
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.LayoutRequest))
            return False
        return super().eventFilter(watched, event)
