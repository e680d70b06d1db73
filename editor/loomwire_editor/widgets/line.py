"""Text of one line, and a label for it that takes the room there is."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from loomwire_editor.widgets.basic import Label, LabelLook, tooltip
from loomwire_engine.values.text import one_line

_LONGEST, _LONGEST_NAME = 1000, 60


def short_name(name: str) -> str:
    """Short enough to leave room for the sentence that it stands in."""
    return one_line(name, _LONGEST_NAME)


class Line(Label):
    """What does not fit ends in an ellipsis, and the tooltip has it whole."""

    def __init__(self, look: LabelLook = "plain") -> None:
        super().__init__(look=look)

    def say(self, text: str) -> None:
        self.setText(one_line(text, _LONGEST))
        self.setToolTip(tooltip(self.text()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shown)
