"""Labels and buttons in the house style. The style sheets know them by their `look` property."""

import html
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QPushButton, QSplitter, QWidget

from loomwire_editor.widgets.direction import reading_start
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import theme, themes
from loomwire_engine.values.text import one_line
from loomwire_i18n import is_right_to_left
from loomwire_i18n.direction import isolated

LabelLook = Literal["plain", "title", "lead", "heading", "section", "muted", "caption", "danger", "warning"]
ButtonLook = Literal["plain", "primary", "danger", "flat"]

_LONGEST, _LONGEST_NAME = 1000, 60


class Label(QLabel):
    """A label of plain text, so that no data is read as markup."""

    def __init__(self, text: str = "", look: LabelLook = "plain", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.setProperty("look", look)
        if is_right_to_left():
            self.setAlignment(Qt.AlignmentFlag.AlignVCenter)
            self.setContentsMargins(4 if wrap else 0, 0, 0, 0)  # Qt draws a wrapped line a space too far to the left

    def setAlignment(self, alignment: Qt.AlignmentFlag) -> None:
        """With no side named, the reader's own. Qt would go by the text, and put an English name at the far end."""
        has_side = alignment & Qt.AlignmentFlag.AlignHorizontal_Mask
        super().setAlignment(alignment if has_side or not is_right_to_left() else alignment | reading_start())


class Caption(Label):
    """A label that wraps, never widens its panel, and takes no room while it is empty."""

    def __init__(self, text: str = "", look: LabelLook = "caption") -> None:
        super().__init__(text, look, wrap=True)
        self.setMinimumWidth(1)
        if not text:
            self.hide()

    def say(self, text: str | None) -> None:
        changed = (text or "") != self.text()
        self.setText(text or "")
        self.setVisible(bool(text))
        # Qt tells one more parent at each turn of the event loop, and the frames in between show squashed fields.
        around = self.parentWidget() if changed and self.window().isVisible() else None
        while around and around.layout():
            around.updateGeometry()
            around = around.parentWidget()


class Button(QPushButton):
    """A button in the house style. With `icon_only`, the text is its tooltip and its accessible name."""

    repeats = False  # whether both halves of a double click count

    def __init__(
        self, text: str, look: ButtonLook = "plain", icon_name: str | None = None, *, icon_only: bool = False
    ) -> None:
        super().__init__("" if icon_only else text.replace("&", "&&"))
        self._icon_name = icon_name
        self.setProperty("look", look)
        self.setAccessibleName(text)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if icon_only:
            self.setToolTip(text)
        if icon_name:
            self.setIconSize(QSize(18 if icon_only else 22, 18))  # Qt leaves too little room before the text
            self._paint_icon()
            themes.changed.connect(self._paint_icon)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A second click would start a second run, or decide on the next item, which nobody has read."""
        if self.repeats:
            super().mouseDoubleClickEvent(event)

    def _paint_icon(self) -> None:
        assert self._icon_name
        self.setIcon(icon(self._icon_name, theme().on_accent if self.property("look") == "primary" else None))


def tooltip(text: str) -> str:
    """Escapes text for a tooltip, which Qt reads as rich text. An empty one does not show."""
    return f"<p>{html.escape(text)}</p>" if text else ""


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Sets a property that the style sheets read, which Qt does not notice by itself."""
    widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def share_room(splitter: QSplitter, *sizes: int) -> None:
    """Sizes a splitter's parts. The part of size 0 takes the room that is left."""
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(1)
    for place, size in enumerate(sizes):
        splitter.setStretchFactor(place, 0 if size else 1)
    splitter.setSizes([size or 400 for size in sizes])


# Text of one line, and a label for it that takes the room there is.


def short_name(name: str) -> str:
    """Cuts a name short enough to leave room for the sentence that it stands in."""
    return one_line(name, _LONGEST_NAME)


class ElidedLabel(Label):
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
            painter.drawText(self.rect(), reading_start() | Qt.AlignmentFlag.AlignVCenter, isolated(shown))
