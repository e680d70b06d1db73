"""The Translate view's languages: their progress, starting a new one, and the one that the window shows."""

from collections.abc import Callable, Sequence

from babel import Locale
from babel.localedata import locale_identifiers
from PySide6.QtCore import QLocale, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.lists.search import SearchField
from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.dialogs import Dialog, as_title
from loomwire_editor.widgets.item_views import Index, paint_row_background
from loomwire_editor.widgets.theme import theme, ui_font
from loomwire_i18n import PSEUDO_LANGUAGE, language, language_name, languages, locale_name, tr
from loomwire_i18n.catalog import PSEUDO_RTL_LANGUAGE
from loomwire_i18n.formats import format_share
from loomwire_i18n.translating.progress import LanguageProgress

_SHARES = Qt.ItemDataRole.UserRole + 1
_ROW_HEIGHT = 46


def progress_of(progress: LanguageProgress) -> str:
    return tr(
        "translator.progress", translated=progress.translated, total=len(progress.entries), reviewed=progress.reviewed
    )


def name_of(progress: LanguageProgress) -> str:
    name = language_name(progress.catalog.language)
    return tr("translator.draft", language=name) if progress.catalog.is_draft else name


class LanguageChooser(QComboBox):
    """Names the language being translated. Its list shows how far each has come."""

    chosen = Signal(str)  # a language's code

    def __init__(self, translator: TranslatorModel) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents, maxVisibleItems=12)
        self._translator = translator
        self.setObjectName("languages")
        self.setAccessibleName(tr("translator.languages"))
        self.setItemDelegate(_ProgressDelegate(self))
        self.view().setMinimumWidth(260)
        self.activated.connect(self._announce)

    def follow(self) -> None:
        codes = self._translator.languages()
        if codes != [self.itemData(row) for row in range(self.count())]:
            self.clear()
            for code in codes:
                self.addItem(language_name(code), code)
        self.setCurrentIndex(self.findData(self._translator.language))
        self.setItemText(self.currentIndex(), name_of(self._translator.progress()))

    def showPopup(self) -> None:
        """The other languages are read only now."""
        for row in range(self.count()):
            progress = self._translator.progress(self.itemData(row))
            self.setItemText(row, name_of(progress))
            self.setItemData(row, progress_of(progress), Qt.ItemDataRole.AccessibleDescriptionRole)
            self.setItemData(row, _shares(progress), _SHARES)
        self.view().setMinimumHeight(min(self.count(), self.maxVisibleItems()) * _ROW_HEIGHT + 4)
        super().showPopup()

    def _announce(self) -> None:
        self.chosen.emit(self.currentData())


class ProgressBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shares = [0.0, 0.0]
        self.setFixedHeight(4)

    def show_progress(self, progress: LanguageProgress) -> None:
        self._shares = _shares(progress)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint_shares(painter, QRectF(self.rect()), self._shares, self.layoutDirection())


def _shares(progress: LanguageProgress) -> list[float]:
    total = len(progress.entries) or 1
    return [progress.translated / total, progress.reviewed / total]


def _paint_shares(painter: QPainter, bar: QRectF, shares: Sequence[float], direction: Qt.LayoutDirection) -> None:
    colors = theme()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    for part, color in zip((1, *shares), (colors.border, colors.accent, colors.success), strict=True):
        width = bar.width() * part
        left = bar.right() - width if direction is Qt.LayoutDirection.RightToLeft else bar.left()
        painter.setBrush(color)
        painter.drawRoundedRect(QRectF(left, bar.top(), width, bar.height()), 2, 2)


class _ProgressDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, shares = theme(), index.data(_SHARES) or [0, 0]
        line, middle = option.rect.adjusted(12, 7, -12, -17), Qt.AlignmentFlag.AlignVCenter
        painter.save()
        paint_row_background(painter, option.rect.adjusted(2, 1, -2, -1), option.state)
        painter.setFont(ui_font(12))
        painter.setPen(colors.muted)
        painter.drawText(line, Qt.AlignmentFlag.AlignRight | middle, format_share(shares[0]))
        painter.setFont(ui_font(13, QFont.Weight.Medium))
        painter.setPen(colors.text)
        name = painter.fontMetrics().elidedText(index.data(), Qt.TextElideMode.ElideRight, line.width() - 44)
        painter.drawText(line, Qt.AlignmentFlag.AlignLeft | middle, name)
        _paint_shares(painter, QRectF(line.left(), line.bottom() + 5, line.width(), 4), shares, option.direction)
        painter.restore()


class WindowLanguageChooser(QComboBox):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents, maxVisibleItems=20)
        self._preferences, self._listed = preferences, frozenset[str]()
        self.setObjectName("window_language")
        self.setAccessibleName(tr("translator.window_language"))
        self.activated.connect(self._show_window_in)

    def follow(self) -> None:
        if languages() != self._listed:
            self._listed = languages()
            self.clear()
            for code in sorted(languages(), key=language_name):
                self.addItem(language_name(code), code)
            self.addItem(tr("translator.pseudo"), PSEUDO_LANGUAGE)
            self.addItem(tr("translator.pseudo_rtl"), PSEUDO_RTL_LANGUAGE)
        self.setCurrentIndex(self.findData(language()))

    def _show_window_in(self) -> None:
        code = self.currentData()
        self._preferences.set(Key.LANGUAGE, code)
        if language() != code:  # it was the preference already, and LOOMWIRE_LANG went before it
            self._preferences.changed.emit(Key.LANGUAGE)


class NewLanguageDialog(Dialog):
    def __init__(self, parent: QWidget, taken: Sequence[str], then: Callable[[str], object]) -> None:
        super().__init__(parent, as_title(tr("translator.new_language")))
        self._then = then
        names, english = Locale.parse(locale_name()).languages, Locale("en").languages
        codes = (english.keys() & locale_identifiers()).difference(taken, map(locale_name, taken))
        self._rows = sorted(_row(code, names.get(code, english[code]), english[code]) for code in codes)
        self._list = RowList(tr("translator.languages"), empty=tr("translator.no_language"), strong=False)
        self._list.setObjectName("all_languages")
        search = SearchField(tr("translator.find_language"), self._list)
        search.setObjectName("find_language")
        for widget in (Label(tr("translator.new_language_help"), "muted", wrap=True), search, self._list):
            self.body.addWidget(widget)
        self.add_button(tr("button.cancel"), "plain", self.reject)
        self._start = self.add_button(tr("translator.start"), "primary", self._take)
        search.textChanged.connect(self._apply_filter)
        self._list.activated.connect(self._take)
        self._apply_filter("")
        self.resize(460, 480)
        search.setFocus()

    def _apply_filter(self, typed: str) -> None:
        text = typed.strip().casefold().replace("-", "_")
        rows = [row for row in self._rows if text in f"{row.title} {row.detail} {row.spoken} {row.aside}".casefold()]
        self._list.show_rows(sorted(rows, key=lambda row: text not in (row.aside.casefold(), row.title.casefold())))
        self._list.go_to_first()
        self._start.setEnabled(bool(rows))

    def _take(self) -> None:
        self.accept()
        self._then(self._list.rows[self._list.currentIndex().row()].subject)


def _row(code: str, name: str, english: str) -> ListRow:
    own = QLocale(code).nativeLanguageName()  # Babel would load each language's file for this
    return ListRow(name, own, code, glyph=("translate", "muted"), aside=code, spoken=english)
