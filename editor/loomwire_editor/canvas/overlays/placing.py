from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

EDGE = 14


def place_near(widget: QWidget, point: QPoint, gap: QPoint) -> None:
    """Shows a widget below and to the right of a point, or as near to that as its parent has room for."""
    parent = widget.parentWidget()
    assert parent
    x = min(point.x() + gap.x(), parent.width() - widget.width() - EDGE)
    y = point.y() + gap.y()
    lowest = parent.height() - widget.height() - EDGE
    if y > lowest:
        above = point.y() - abs(gap.y()) - widget.height()
        y = min(above, lowest) if above >= EDGE else lowest
    widget.move(max(EDGE, x), max(EDGE, y))
    widget.show()
    widget.raise_()
