"""What the check says about a translation, with buttons to dismiss a warning and to bring it back."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from loomwire_editor.translator.marked_text import passage
from loomwire_editor.widgets.basic import Button, LabelLook
from loomwire_editor.widgets.icons import Tone, icon, tone_color
from loomwire_i18n import tr
from loomwire_i18n.translating.check import FindingCode, TranslationFlaw
from loomwire_i18n.translating.progress import TranslationEntry


class FindingList(QWidget):
    dismissed = Signal(str, bool)  # a code, and False to bring it back

    def __init__(self) -> None:
        super().__init__()
        self._shown: list[tuple[TranslationFlaw, bool]] = []
        self._rows: list[QWidget] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(2)

    def show_entry(self, entry: TranslationEntry) -> None:
        """That the English has changed is shown with the English."""
        found = [(flaw, False) for flaw in entry.flaws if flaw.code is not FindingCode.TRANSLATION_STALE]
        found += [(flaw, True) for flaw in entry.dismissed_flaws]
        if found != self._shown:
            for row in self._rows:
                row.hide()
                row.deleteLater()
            self._shown, self._rows = found, [self._row(*each) for each in found]
            for row in self._rows:
                self._column.addWidget(row)
        self.setVisible(bool(found))

    def _row(self, flaw: TranslationFlaw, is_dismissed: bool) -> QWidget:
        name, tone, look = _appearance(flaw, is_dismissed)
        row, mark, top = QWidget(), QLabel(), Qt.AlignmentFlag.AlignTop
        mark.setPixmap(icon(name, tone_color(tone)).pixmap(15, 15))
        text = passage(str(flaw.reason), look)
        line = QHBoxLayout(row)
        line.setContentsMargins(0, 0, 0, 0)
        line.addWidget(mark, 0, top)
        line.addWidget(text, 1)
        for label in (mark, text):
            label.setContentsMargins(0, 3, 0, 3)
        if flaw.code.is_dismissible:
            button = Button(_action_text(flaw, is_dismissed), "flat")
            button.setObjectName(f"{'restore' if is_dismissed else 'dismiss'}_{flaw.code}")
            button.setProperty("small", True)
            button.setAccessibleDescription(text.text())
            button.clicked.connect(partial(self._announce, flaw.code.value, not is_dismissed))
            line.addWidget(button, 0, top)
        return row

    def _announce(self, code: str, is_dismissed: bool, *_: object) -> None:
        self.dismissed.emit(code, is_dismissed)


def _appearance(flaw: TranslationFlaw, is_dismissed: bool) -> tuple[str, Tone, LabelLook]:
    if is_dismissed:
        return "bell-off-outline", "muted", "caption"
    return (
        ("alert-circle-outline", "danger", "danger") if flaw.code.is_error else ("alert-outline", "warning", "warning")
    )


def _action_text(flaw: TranslationFlaw, is_dismissed: bool) -> str:
    if is_dismissed:
        return tr("translator.warn_again")
    return tr("translator.meant_same") if flaw.code is FindingCode.TRANSLATION_SAME else tr("translator.dismiss")
