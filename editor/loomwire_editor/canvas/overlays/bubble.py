"""Says why something cannot be done, where it was tried."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from loomwire_editor.canvas.overlays.placing import EDGE, place_near
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import theme
from loomwire_engine.validation import Finding

_WIDEST_TEXT = 380
_ABOVE_POINTER = 44
_LINGER_MS = 5000


class Bubble(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("refusal")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.finding: Finding | None = None
        self._sign, self._reason, self._hint = Label(), Label(look="heading", wrap=True), Label(wrap=True)
        self._fading = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._fading.timeout.connect(self.dismiss)
        grid = QGridLayout(self)
        grid.setContentsMargins(11, 9, 14, 9)
        grid.setHorizontalSpacing(7)
        grid.setVerticalSpacing(3)
        grid.setSizeConstraint(QGridLayout.SizeConstraint.SetFixedSize)
        grid.addWidget(self._sign, 0, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self._reason, 0, 1)
        grid.addWidget(self._hint, 1, 1)
        self.hide()

    def say(self, finding: Finding, near: QPoint) -> None:
        self._fading.stop()
        if finding != self.finding:
            self._write(finding)
        # Above the card that the pointer is on, since what the refusal is about lies around and below it.
        lift = self.height() + _ABOVE_POINTER
        place_near(self, near, QPoint(-12, -lift if near.y() - lift >= EDGE else _ABOVE_POINTER))

    def linger(self) -> None:
        """Stays a little while, now that no pointer holds it."""
        self._fading.start()

    def dismiss(self) -> None:
        self.finding = None
        self.hide()

    def _write(self, finding: Finding) -> None:
        self.finding = finding
        self._sign.setPixmap(icon("cancel", theme().on_bubble).pixmap(16))
        texts = {self._reason: str(finding.reason), self._hint: str(finding.hint or "")}
        self.ensurePolished()
        width = max(label.fontMetrics().horizontalAdvance(text) for label, text in texts.items()) + 6
        for label, text in texts.items():
            label.setText(text)
            label.setFixedWidth(min(width, _WIDEST_TEXT))
            label.setVisible(bool(text))
        self.adjustSize()
        self.setAccessibleName(finding.message)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, finding.message))
