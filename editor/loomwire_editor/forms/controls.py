"""The small controls of the forms."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QMenu,
    QRadioButton,
    QSizePolicy,
)

from loomwire_editor.forms.text.box import ENTER_KEYS, is_history_key
from loomwire_editor.widgets.basic import Button
from loomwire_editor.widgets.direction import mirrored, popup_below
from loomwire_editor.widgets.theme import theme, ui_font
from loomwire_i18n import tr
from loomwire_i18n.direction import isolated


class LinkButton(Button):
    """A quiet button on a line of its own, such as "Add"."""

    repeats = True

    def __init__(self, text: str, icon_name: str) -> None:
        super().__init__(text, "flat", icon_name)
        self.setProperty("link", True)
        self.setAutoDefault(False)
        self.setIconSize(QSize(16, 16))
        self.setMinimumWidth(1)

    def show_as(self, text: str, icon_name: str) -> None:
        self.setText(text.replace("&", "&&"))
        self.setAccessibleName(text)
        self.show_icon(icon_name)

    def show_icon(self, icon_name: str) -> None:
        if icon_name != self._icon_name:
            self._icon_name = icon_name
            self._paint_icon()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.click()
        elif event.modifiers() & Qt.KeyboardModifier.AltModifier:
            event.ignore()  # for the row, which Alt and an arrow move
        else:
            super().keyPressEvent(event)


class MoreSettingsButton(LinkButton):
    """The fold above a form's rarer settings. The form shows or hides them when it is `switched`."""

    switched = Signal()

    def __init__(self) -> None:
        super().__init__("", "chevron-right")
        self.setObjectName("more")
        self.is_open = False
        self.clicked.connect(self.switch)
        self._show_state()

    def switch(self) -> None:
        self.is_open = not self.is_open
        self._show_state()
        self.switched.emit()

    def _show_state(self) -> None:
        if self.is_open:
            self.show_as(tr("inspector.fewer_settings"), "chevron-down")
        else:
            self.show_as(tr("inspector.more_settings"), "chevron-right")


class MenuButton(LinkButton):
    """An icon that opens a menu, which `opening` asks to have filled."""

    opening = Signal(object)  # QMenu

    def __init__(self, icon_name: str) -> None:
        super().__init__("", icon_name)
        self.setFixedSize(26, 34)
        self.clicked.connect(self._open)

    def _open(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setAccessibleName(self.accessibleName())
        self.opening.emit(menu)
        popup_below(menu, self)


class ChoiceBox(QComboBox):
    chosen = Signal(object)  # the choice's key

    def __init__(self, names: Mapping[str, str]) -> None:
        super().__init__()
        self.setProperty("inspector", True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(34)
        for key, name in names.items():
            self.addItem(name, key)
        self.activated.connect(self._announce)

    def choice(self) -> str:
        return str(self.currentData())

    def show_choice(self, key: str | None) -> None:
        self.setCurrentIndex(self.findData(key))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_history_key(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change a setting

    def _announce(self) -> None:
        self.chosen.emit(self.choice())


class _Segment(QRadioButton):
    def hitButton(self, _: object) -> bool:
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isChecked() or self.hasFocus():
                painter.setPen(colors.accent if self.hasFocus() else colors.border)
                painter.setBrush(colors.surface if self.isChecked() else Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            font = ui_font(12)
            font.setWeight(font.Weight.DemiBold if self.isChecked() else font.Weight.Normal)
            painter.setFont(font)
            painter.setPen(colors.text if self.isChecked() else colors.muted)
            name = painter.fontMetrics().elidedText(self.accessibleName(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, isolated(name))


class SegmentedControl(QFrame):
    """A few choices side by side. To the keyboard and to a screen reader they are radio buttons."""

    chosen = Signal(object)  # the choice's key

    def __init__(self, names: Mapping[str, str]) -> None:
        super().__init__()
        self.setProperty("look", "segments")
        self.setFixedHeight(32)
        self._keys = list(names)
        self._group = QButtonGroup(self)
        row = QHBoxLayout(self)
        row.setContentsMargins(2, 2, 2, 2)
        row.setSpacing(0)
        for index, name in enumerate(names.values()):
            segment = _Segment()
            segment.setAccessibleName(name)
            segment.setCursor(Qt.CursorShape.PointingHandCursor)
            segment.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._group.addButton(segment, index)
            row.addWidget(segment, len(name) + 8)
        self._group.idClicked.connect(self._announce)

    def show_choice(self, key: str | None) -> None:
        self._group.setExclusive(False)
        for each, segment in zip(self._keys, self._group.buttons(), strict=True):
            segment.setChecked(each == key)
            is_tab_stop = each == (key if key in self._keys else self._keys[0])
            segment.setFocusPolicy(Qt.FocusPolicy.StrongFocus if is_tab_stop else Qt.FocusPolicy.ClickFocus)
        self._group.setExclusive(True)

    def _announce(self, index: int) -> None:
        self.chosen.emit(self._keys[index])


def make_chooser(names: Mapping[str, str]) -> SegmentedControl | ChoiceBox:
    fits = 1 < len(names) <= 4 and sum(len(name) + 3 for name in names.values()) <= 36
    return SegmentedControl(names) if fits else ChoiceBox(names)


class ToggleSwitch(QCheckBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(38, 24)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def hitButton(self, _: object) -> bool:
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(colors.accent)
                painter.drawRoundedRect(QRectF(0.5, 0.5, 37, 23), 11.5, 11.5)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colors.accent if self.isChecked() else colors.wire)
            painter.drawRoundedRect(QRectF(3, 3, 32, 18), 9, 9)
            painter.setBrush(colors.surface)
            painter.drawEllipse(mirrored(QRectF(19 if self.isChecked() else 5, 5, 14, 14), self.rect()))
