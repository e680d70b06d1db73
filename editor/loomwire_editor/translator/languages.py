"""The languages with their progress."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from loomwire_editor.widgets.lists import Index
from loomwire_editor.widgets.theme import theme, ui_font
from loomwire_i18n import language_name, tr
from loomwire_i18n.formats import format_share
from loomwire_i18n.translating.survey import Survey

_SHARES = Qt.ItemDataRole.UserRole


def progress_of(survey: Survey) -> str:
    return tr("translator.progress", translated=survey.translated, total=len(survey.entries), reviewed=survey.reviewed)


def name_of(survey: Survey) -> str:
    name = language_name(survey.catalog.language)
    return tr("translator.draft", language=name) if survey.catalog.is_draft else name


class LanguageList(QListWidget):
    chosen = Signal(str)  # a language's code

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("languages")
        self.setAccessibleName(tr("translator.languages"))
        self.setItemDelegate(_Progress(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._codes: list[str] = []
        self.currentRowChanged.connect(self._announce)

    def show_surveys(self, surveys: Sequence[Survey], current: str) -> None:
        self.blockSignals(True)
        self._codes = [survey.catalog.language for survey in surveys]
        while self.count() > len(surveys):
            self.takeItem(0)
        for row, survey in enumerate(surveys):
            item, total = self.item(row) or QListWidgetItem(self), len(survey.entries) or 1
            item.setText(name_of(survey))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, progress_of(survey))
            item.setData(_SHARES, [survey.translated / total, survey.reviewed / total])
        self.setCurrentRow(self._codes.index(current) if current in self._codes else -1)
        self.blockSignals(False)

    def _announce(self, row: int) -> None:
        self.chosen.emit(self._codes[row])


class _Progress(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 46)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, (translated, reviewed) = theme(), index.data(_SHARES)
        ground = QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(colors.accent if option.state & QStyle.StateFlag.State_HasFocus else colors.accent_soft)
            painter.setBrush(colors.accent_soft)
            painter.drawRoundedRect(ground, 7, 7)
        line, font = ground.adjusted(10, 6, -10, -16), ui_font(13, QFont.Weight.Medium)
        painter.setFont(ui_font(12))
        painter.setPen(colors.muted)
        share = painter.drawText(
            line, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, format_share(translated)
        )
        painter.setFont(font)
        painter.setPen(colors.text)
        name = QFontMetrics(font).elidedText(
            index.data(), Qt.TextElideMode.ElideRight, int(line.width() - share.width() - 6)
        )
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, name)
        painter.setPen(Qt.PenStyle.NoPen)
        for part, color in ((1, colors.border), (translated, colors.accent), (reviewed, colors.success)):
            painter.setBrush(color)
            painter.drawRoundedRect(QRectF(line.left(), line.bottom() + 4, line.width() * part, 4), 2, 2)
        painter.restore()
