"""The picture of the place where the chosen sentence shows."""

from base64 import b64decode
from functools import reduce

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.translator.places.client import PictureClient
from loomwire_editor.translator.places.protocol import Picture, PictureRequest
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_editor.widgets.theme import theme, themes
from loomwire_i18n import tr
from loomwire_i18n.translating.messages import Texts, sample_counts

_PAUSE_MILLISECONDS = 120  # in typing, or in running down the list
_LEAST_ZOOM, _LEAST_ZOOM_FOR_WHOLE = 0.55, 0.7
_AROUND_MARK = QMarginsF(3, 2, 3, 2)


class MarkedPicture(QAbstractButton):
    """All of a picture if it stays legible, and else the part around its marks."""

    def __init__(self) -> None:
        super().__init__()
        self.pixmap, self.marks, self.notice = QPixmap(), list[QRectF](), ""
        self.is_stale = False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 120)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def _placing(self) -> tuple[float, QPointF]:
        """The zoom, and where the picture's corner goes."""
        room, size = QSizeF(self.size()), self.pixmap.deviceIndependentSize()
        marked = reduce(QRectF.united, self.marks).marginsAdded(QMarginsF(16, 16, 16, 16))
        zoom = min(1, room.width() / size.width())
        if zoom < _LEAST_ZOOM_FOR_WHOLE:
            zoom = max(_LEAST_ZOOM, min(1, room.width() / marked.width()))

        def offset(room: float, length: float, middle: float) -> float:
            return (room - length) / 2 if length <= room else max(room - length, min(0, room / 2 - middle))

        left = offset(room.width(), size.width() * zoom, marked.center().x() * zoom)
        top = offset(room.height(), size.height() * zoom, marked.center().y() * zoom)
        return zoom, QPointF(round(left), round(min(top, 0)))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, room = theme(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            if not self.marks:
                painter.setPen(QPen(colors.border, 1, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(room, 8, 8)
                painter.setPen(colors.muted)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(room.adjusted(24, 0, -24, 0), flags, self.notice)
                return
            zoom, corner = self._placing()
            outline = QPainterPath()
            outline.addRoundedRect(QRectF(corner, self.pixmap.deviceIndependentSize() * zoom) & room, 8, 8)
            painter.setOpacity(0.4 if self.is_stale else 1)
            painter.save()
            painter.setClipPath(outline)
            painter.translate(corner)
            painter.scale(zoom, zoom)
            painter.drawPixmap(0, 0, self.pixmap)
            if not self.is_stale:
                self._paint_marks(painter)
            painter.restore()
            painter.strokePath(outline, QPen(colors.accent if self.hasFocus() else colors.border))

    def _paint_marks(self, painter: QPainter) -> None:
        shape, wash = QPainterPath(), QColor(255, 196, 0, 45)
        shape.setFillRule(Qt.FillRule.WindingFill)
        for mark in self.marks:
            shape.addRoundedRect(mark.marginsAdded(_AROUND_MARK), 3, 3)
        painter.setPen(QPen(QColor(240, 160, 0), 2))
        painter.setBrush(wash)
        painter.drawPath(shape.simplified())


class PlacePicture(MarkedPicture):
    """Follows the chosen sentence and what is typed, while it is in view. A click shows the picture whole."""

    def __init__(self, translator: TranslatorModel) -> None:
        super().__init__()
        self.setObjectName("place_picture")
        self.setAccessibleName(tr("translator.place.picture"))
        self._translator, self.picture = translator, Picture("")
        self._typed: tuple[str, Texts] = ("", {})
        self._form = "other"
        self.client = translator.findChild(PictureClient) or PictureClient(translator)
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._soon.timeout.connect(self._ask)
        self.client.arrived.connect(self._show)
        translator.entry_changed.connect(self._follow)
        themes.changed.connect(self._follow)
        self.clicked.connect(self._enlarge)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        self._show()
        self._soon.start()

    def _ask(self) -> None:
        translator = self._translator
        if not self.isVisible() or not (entry := translator.entry):
            return
        message, (key, before) = entry.message, self._typed
        typed_in = (form for form, text in entry.texts.items() if text != before.get(form))
        self._form = next(typed_in, self._form) if key == message.key else ""
        self._typed = message.key, entry.texts
        count = next(iter(sample_counts(entry.language, self._form)), None) if self._form else None
        typed = {each: entry.texts.get(form, "") for form, each in message.entry_keys().items()}
        entries = {key: text for key, text in (translator.progress().catalog.entries | typed).items() if text}
        request = PictureRequest(message.key, entry.language, entries, count, theme().shade)
        self.client.ask(request, self.devicePixelRatio())

    def _show(self) -> None:
        picture = self.client.picture or Picture("")
        if picture is not self.picture:
            self.picture, self.marks = picture, [QRectF(*mark) for mark in picture.marks]
            self.pixmap.loadFromData(b64decode(picture.png))
            self.pixmap.setDevicePixelRatio(self.client.ratio)
        self.is_stale = picture.key != self._translator.key
        self.notice = tr("translator.place.drawing") if self.is_stale else tr("translator.place.none")
        self.setAccessibleDescription("" if self.marks else self.notice)
        self.setEnabled(bool(self.marks))
        self.setCursor(Qt.CursorShape.PointingHandCursor if self.marks else Qt.CursorShape.ArrowCursor)
        self.update()

    def _enlarge(self) -> None:
        dialog, whole = Dialog(self, tr("translator.place.picture")), MarkedPicture()
        whole.pixmap, whole.marks = QPixmap(self.pixmap), self.marks
        whole.setAccessibleName(self.accessibleName())
        whole.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        whole.setFixedSize(self.pixmap.deviceIndependentSize().toSize().boundedTo(self.window().size() * 0.8))
        dialog.body.addWidget(whole)
        dialog.add_button(tr("button.close"), "primary", dialog.accept)
        dialog.open()
