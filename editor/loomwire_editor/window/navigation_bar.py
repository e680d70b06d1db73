"""The strip at the left that switches between the views."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QVBoxLayout

from loomwire_editor.widgets.direction import mirrored
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import theme, ui_font
from loomwire_editor.window.context import View
from loomwire_i18n import tr

_MOST_SHOWN = 99


class NavigationButton(QAbstractButton):
    def __init__(self, text: str, icon_name: str) -> None:
        super().__init__()
        self._icon_name, self.count = icon_name, 0
        self.setText(text)
        self.setAccessibleName(text)
        self.setFont(ui_font(11, QFont.Weight.Medium))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def set_count(self, count: int) -> None:
        self.count = count
        self.setAccessibleDescription(tr("window.waiting", count=count) if count else "")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(max(56, self.fontMetrics().horizontalAdvance(self.text()) + 10), 54)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, rect = theme(), QRectF(self.rect())
        ink, middle = colors.accent if self.isChecked() else colors.muted, round(rect.center().x())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ground = colors.accent_soft if self.isChecked() else colors.hover if self.underMouse() else colors.surface
            painter.setPen(colors.accent if self.hasFocus() else ground)
            painter.setBrush(ground)
            painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 9, 9)
            icon(self._icon_name, ink).paint(painter, middle - 10, 8, 20, 20)
            painter.setPen(ink)
            painter.drawText(rect.adjusted(0, 31, 0, -6), Qt.AlignmentFlag.AlignCenter, self.text())
            if self.count:
                text = str(self.count) if self.count <= _MOST_SHOWN else f"{_MOST_SHOWN}+"
                badge = mirrored(QRectF(middle + 4 - 3 * (len(text) - 1), 2, 10 + 6 * len(text), 16), rect)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colors.warning)
                painter.drawRoundedRect(badge, 8, 8)
                painter.setPen(colors.surface)
                painter.setFont(ui_font(10, QFont.Weight.Bold))
                painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)


class NavigationBar(QFrame):
    chosen = Signal(object)  # View

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("rail")
        self.buttons = {
            View.DESIGN: NavigationButton(tr("view.design"), "vector-polyline"),
            View.RUNS: NavigationButton(tr("view.runs"), "history"),
            View.INBOX: NavigationButton(tr("view.inbox"), "inbox-outline"),
            View.TRANSLATE: NavigationButton(tr("view.translate"), "translate"),
        }
        self.settings = NavigationButton(tr("view.settings"), "cog-outline")
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 10, 6, 10)
        column.setSpacing(6)
        for view, button in self.buttons.items():
            button.setObjectName(f"view_{view.name.lower()}")
            button.setCheckable(True)
            button.clicked.connect(lambda _=False, view=view: self.chosen.emit(view))
            column.addWidget(button)
        column.addStretch()
        column.addWidget(self.settings)

    @property
    def names(self) -> dict[View, str]:
        return {view: button.text() for view, button in self.buttons.items()}

    def mark(self, current: View) -> None:
        for view, button in self.buttons.items():
            button.setChecked(view is current)
