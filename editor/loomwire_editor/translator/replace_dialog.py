"""The dialog that finds and replaces text in a language's translations, with a preview of each change."""

from typing import Any, cast

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QAbstractTextDocumentLayout, QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLineEdit,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from loomwire_editor.translator.marked_text import escaped, paragraph, with_differences
from loomwire_editor.translator.model import TranslatorModel
from loomwire_editor.widgets.basic import Caption, Label, tooltip
from loomwire_editor.widgets.dialogs import Dialog, as_title
from loomwire_editor.widgets.forms import add_field, named
from loomwire_editor.widgets.item_views import Index, paint_placeholder, write_line
from loomwire_editor.widgets.theme import theme, ui_font
from loomwire_i18n import Refusal, tr
from loomwire_i18n.translating.bulk import BulkChange, Proposal
from loomwire_i18n.translating.replacing import Replacement, Search, replacements

_PAUSE_MS = 150  # in typing, after which the preview follows
_INDENT = 34


class _ReplacementModel(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.found: list[Replacement] = []
        self._left_out: set[str] = set()

    def show_found(self, found: list[Replacement]) -> None:
        self.beginResetModel()
        self.found = found
        self.endResetModel()

    def chosen(self) -> list[Proposal]:
        return [each.proposal for each in self.found if self._is_chosen(each)]

    def _is_chosen(self, replacement: Replacement) -> bool:
        return replacement.is_safe and replacement.proposal.key not in self._left_out

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.found)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_safe = index.isValid() and self.found[index.row()].is_safe
        return super().flags(index) | (Qt.ItemFlag.ItemIsUserCheckable if is_safe else Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        each = self.found[index.row()]
        match role:
            case Qt.ItemDataRole.CheckStateRole if each.is_safe:
                return Qt.CheckState.Checked if self._is_chosen(each) else Qt.CheckState.Unchecked
            case Qt.ItemDataRole.AccessibleTextRole:
                return " | ".join(each.proposal.texts.values()) if each.is_safe else tr("translator.replace_unsafe")
            case Qt.ItemDataRole.ToolTipRole:
                return tooltip(each.proposal.key)
        return None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self._left_out ^= {self.found[index.row()].proposal.key}
        self.dataChanged.emit(index, index)
        return True


class _ReplacementDelegate(QStyledItemDelegate):
    """The change over its English. Every change shows, so a row is as high as its text."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, round(self._document(index).size().height()) + 30)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        each, colors, row = self._replacement(index), theme(), option.rect
        document = self._document(index)
        text = QStyle.visualRect(option.direction, row, row.adjusted(_INDENT, 6, -10, -6))
        below = each.proposal.entry.message.wording if each.is_safe else tr("translator.replace_unsafe")
        painter.save()
        line = QRect(text.left(), text.bottom() - 16, text.width(), 16)
        write_line(painter, line, below, ui_font(12), colors.muted if each.is_safe else colors.warning)
        painter.translate(text.topLeft())
        context = QAbstractTextDocumentLayout.PaintContext()  # which has the application's colours
        document.documentLayout().draw(painter, context)
        painter.restore()

    def _replacement(self, index: Index) -> Replacement:
        return cast(_ReplacementModel, index.model()).found[index.row()]

    def _document(self, index: Index) -> QTextDocument:
        each, document = self._replacement(index), QTextDocument(documentMargin=0)
        entry = each.proposal.entry
        forms = map(with_differences, each.pieces) if each.is_safe else map(escaped, entry.texts.values())
        document.setDefaultFont(ui_font())
        document.setHtml(paragraph("<br>".join(forms), entry.language))
        document.setTextWidth(cast(QListView, self.parent()).viewport().width() - _INDENT - 10)
        return document


class _ReplacementList(QListView):
    empty = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            paint_placeholder(self, self.empty, centred=True)


class ReplaceDialog(Dialog):
    def __init__(self, parent: QWidget, translator: TranslatorModel) -> None:
        super().__init__(parent, as_title(tr("translator.replace")))
        self._translator, self._model = translator, _ReplacementModel(self)
        self._old, self._new = named(QLineEdit(translator.search), "replace_old"), named(QLineEdit(), "replace_new")
        self._case = named(QCheckBox(tr("translator.match_case")), "match_case", tr("translator.match_case"))
        self._words = named(QCheckBox(tr("translator.whole_words")), "whole_words", tr("translator.whole_words"))
        self._count, self._trouble = Label(look="muted"), Caption(look="danger")
        self._list = named(_ReplacementList(), "replacements", tr("translator.sentences"))
        self._list.setModel(self._model)
        self._list.setItemDelegate(_ReplacementDelegate(self._list))
        self._list.setResizeMode(QListView.ResizeMode.Adjust)
        self._list.setLayoutMode(QListView.LayoutMode.Batched)
        self._list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self._list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or the rows would wrap anew
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._lay_out()
        self._pause.timeout.connect(self._preview)
        self._model.dataChanged.connect(self._show_count)
        for box in (self._old, self._new):
            box.textChanged.connect(self._wait_for_pause)
        for option in (self._case, self._words):
            option.toggled.connect(self._preview)
        self._preview()
        self.resize(760, 600)
        self._old.selectAll()
        self._old.setFocus()

    def _lay_out(self) -> None:
        fields, options = QHBoxLayout(), QHBoxLayout()
        for title, box in ((tr("translator.replace_old"), self._old), (tr("translator.replace_new"), self._new)):
            fields.addLayout(column := QVBoxLayout())
            add_field(column, title, box)
        options.setSpacing(18)
        options.addWidget(self._case)
        options.addWidget(self._words)
        options.addStretch()
        self.body.addLayout(fields)
        self.body.addLayout(options)
        self.body.addWidget(self._list, 1)
        self.body.addWidget(self._trouble)
        self._buttons.insertWidget(0, self._count)
        self.add_button(tr("button.cancel"), "plain", self.reject)
        self._replace = self.add_button(tr("button.replace"), "primary", self._apply)
        # Enter after the first field would delete the word everywhere.
        self._replace.setDefault(False)
        for button in self.findChildren(type(self._replace)):
            button.setAutoDefault(False)
        self._old.returnPressed.connect(self._new.setFocus)

    def _wait_for_pause(self) -> None:
        self._replace.setEnabled(False)  # nothing is replaced that the preview has not shown
        self._pause.start()

    def _preview(self) -> None:
        self._pause.stop()
        search = Search(self._old.text(), self._new.text(), self._case.isChecked(), self._words.isChecked())
        self._list.empty = tr("translator.replace_nothing") if search.old else tr("translator.replace_help")
        self._model.show_found(
            sorted(replacements(self._translator.progress(), search), key=lambda each: not each.is_safe)
        )
        self._show_count()

    def _show_count(self) -> None:
        count = len(self._model.chosen())
        self._count.setText(tr("translator.replace_count", count=count) if self._model.found else "")
        self._replace.setEnabled(count > 0 and not self._pause.isActive())

    def _apply(self) -> None:
        change = BulkChange(self._translator.stack, self._translator.language)
        try:
            change.apply(self._model.chosen())
        except Refusal as refusal:
            self._trouble.say(str(refusal.reason))
            return
        self.accept()
        self._translator.report(tr("translator.replaced", count=len(change.applied)), change)
