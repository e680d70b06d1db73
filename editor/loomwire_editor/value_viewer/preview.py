"""The pane that shows the current value when it is an image, a page or a long text."""

from typing import Any

from PySide6.QtCore import QObject, QRect, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QStackedWidget, QTextEdit, QVBoxLayout, QWidget

from loomwire_editor.background import JobRunner
from loomwire_editor.value_viewer.rendering import LONGEST_TEXT, Look, Rendering, embedded_image, look_of, render
from loomwire_editor.widgets.basic import Caption
from loomwire_editor.widgets.direction import keep_left_to_right
from loomwire_editor.widgets.forms import named
from loomwire_editor.widgets.theme import code_font
from loomwire_i18n import Reason, tr

_LONGEST_LINE = 2000  # Qt's time to wrap one line grows with its square


class _ClosedDocument(QTextDocument):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setDefaultStyleSheet("a { color: blue }")  # a page is white in either theme
        self._blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        self._blank.fill(Qt.GlobalColor.transparent)

    def loadResource(self, type: int, name: QUrl | str) -> Any:
        """Never nothing, or Qt would go and look for the file itself."""
        if type == QTextDocument.ResourceType.ImageResource.value:
            return embedded_image(QUrl(name).toString()) or self._blank
        return " "


class _Picture(QWidget):
    image, own_size = QImage(), QSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        if size.width() > max(self.own_size.width(), self.own_size.height()):
            size = self.image.size().scaled(self.own_size, Qt.AspectRatioMode.KeepAspectRatio)
        room = QRect(self.rect().topLeft(), size)
        room.moveCenter(self.rect().center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(room, Qt.GlobalColor.white)
            painter.drawImage(room, self.image)


class PreviewPane(QFrame):
    """It hides itself for any other value."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        named(self, "data_preview", tr("data.preview"))
        self._value: Any = None
        self._jobs, self._stack, self._caption = JobRunner(self), QStackedWidget(), Caption()
        self._nothing, self.picture = QWidget(), named(_Picture(), "preview_picture", tr("data.preview"))
        self.page = named(QTextEdit(readOnly=True), "preview_page", tr("data.preview"))
        self.page.setDocument(_ClosedDocument(self.page))
        self.text = named(QPlainTextEdit(readOnly=True), "preview_text", tr("data.preview"))
        keep_left_to_right(self.text).setFont(code_font())
        for each in (self._nothing, self.picture, self.page, self.text):
            self._stack.addWidget(each)
        self._stack.setMinimumSize(120, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 2, 8, 8)
        column.setSpacing(4)
        column.addWidget(self._caption)
        column.addWidget(self._stack, 1)
        self.hide()

    @property
    def busy(self) -> bool:
        return self._jobs.busy

    def show_value(self, value: Any) -> None:
        if value is self._value:
            return
        self._value, look = value, look_of(value)
        self._jobs.cancel()
        self._stack.setCurrentWidget(self._nothing)
        self._caption.say(None)
        self.setVisible(look is not None)
        if look is not None:
            self._jobs.start(lambda _: render(value, look), self._show, self._refuse)

    def _show(self, rendering: Rendering) -> None:
        look, image, size, text, is_cut = rendering
        notes = [tr("data.preview_cut", limit=LONGEST_TEXT)] if is_cut else []
        if image is not None and size is not None:
            self.picture.image, self.picture.own_size = image, size
            self._stack.setCurrentWidget(self.picture)
            notes.append(f"{size.width()} × {size.height()}")
        elif look is Look.PAGE:
            self.page.document().setHtml(text)
            self._stack.setCurrentWidget(self.page)
            notes.append(tr("data.preview_page"))
        else:
            lines = text.split("\n")
            pieces = (line[at : at + _LONGEST_LINE] for line in lines for at in range(0, len(line) or 1, _LONGEST_LINE))
            self.text.setPlainText("\n".join(pieces))
            self._stack.setCurrentWidget(self.text)
        self._caption.say("\n".join(notes))

    def _refuse(self, reason: Reason) -> None:
        self._caption.say(str(reason))
