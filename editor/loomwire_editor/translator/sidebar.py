"""The Translate view's languages: their progress, starting a new one, and the one that the window shows."""

from collections.abc import Callable, Sequence

from babel import Locale
from babel.localedata import locale_identifiers
from PySide6.QtCore import QLocale, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.lists.search import SearchField
from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.widgets.basic import Button, Label
from loomwire_editor.widgets.dialogs import Dialog
from loomwire_editor.widgets.item_views import Index
from loomwire_editor.widgets.theme import theme, ui_font
from loomwire_i18n import PSEUDO_LANGUAGE, language, language_name, languages, locale_name, tr
from loomwire_i18n.formats import format_share
from loomwire_i18n.translating.progress import LanguageProgress

_SHARES = Qt.ItemDataRole.UserRole


def progress_of(progress: LanguageProgress) -> str:
    return tr(
        "translator.progress", translated=progress.translated, total=len(progress.entries), reviewed=progress.reviewed
    )


def name_of(progress: LanguageProgress) -> str:
    name = language_name(progress.catalog.language)
    return tr("translator.draft", language=name) if progress.catalog.is_draft else name


class LanguageList(QListWidget):
    chosen = Signal(str)  # a language's code

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("languages")
        self.setAccessibleName(tr("translator.languages"))
        self.setItemDelegate(_ProgressDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._codes: list[str] = []
        self.currentRowChanged.connect(self._announce)

    def show_progress(self, languages_progress: Sequence[LanguageProgress], current: str) -> None:
        self.blockSignals(True)
        self._codes = [progress.catalog.language for progress in languages_progress]
        while self.count() > len(languages_progress):
            self.takeItem(0)
        for row, progress in enumerate(languages_progress):
            item, total = self.item(row) or QListWidgetItem(self), len(progress.entries) or 1
            item.setText(name_of(progress))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, progress_of(progress))
            item.setData(_SHARES, [progress.translated / total, progress.reviewed / total])
        self.setCurrentRow(self._codes.index(current) if current in self._codes else -1)
        self.blockSignals(False)

    def _announce(self, row: int) -> None:
        self.chosen.emit(self._codes[row])


class _ProgressDelegate(QStyledItemDelegate):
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


_WIDTH = 220


class LanguageSidebar(QFrame):
    def __init__(self, translator: TranslatorModel, preferences: Preferences) -> None:
        super().__init__()
        self.setObjectName("translator_side")
        self._translator, self._preferences = translator, preferences
        self.languages = LanguageList()
        self.new = Button(tr("translator.new_language"), icon_name="plus")
        self.new.setObjectName("new_language")
        self._shown = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._shown.setObjectName("window_language")
        self._shown.setAccessibleName(tr("translator.window_language"))
        self._shown.setMaxVisibleItems(20)
        self._shown.activated.connect(self._show_window_in)
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 16, 10, 12)
        column.setSpacing(8)
        column.addWidget(Label(tr("translator.languages").upper(), "section"))
        column.addWidget(self.languages, 1)
        column.addWidget(self.new)
        column.addSpacing(6)
        column.addWidget(Label(tr("translator.window_language"), "caption", wrap=True))
        column.addWidget(self._shown)

    def follow(self) -> None:
        translator = self._translator
        self.languages.show_progress(
            [translator.progress(code) for code in translator.languages()], translator.language
        )
        self._shown.clear()
        for code in sorted(languages(), key=language_name):
            self._shown.addItem(language_name(code), code)
        self._shown.addItem(tr("translator.pseudo"), PSEUDO_LANGUAGE)
        self._shown.setCurrentIndex(self._shown.findData(language()))
        self.setFixedWidth(max(_WIDTH, self.new.sizeHint().width() + 24, self._shown.sizeHint().width() + 24))

    def _show_window_in(self) -> None:
        code = self._shown.currentData()
        self._preferences.set(Key.LANGUAGE, code)
        if language() != code:  # it was the preference already, and LOOMWIRE_LANG went before it
            self._preferences.changed.emit(Key.LANGUAGE)


class NewLanguageDialog(Dialog):
    def __init__(self, parent: QWidget, taken: Sequence[str], then: Callable[[str], object]) -> None:
        super().__init__(parent, tr("translator.new_language").rstrip("…"))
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
