"""The list of completions, which floats over the window. It takes no focus, so every key still goes to the box."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from loomwire_editor.forms.text.completion import Offer, Sort
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import code_font
from loomwire_i18n import tr

_ICONS = {Sort.VARIABLE: "variable", Sort.KEY: "key-outline", Sort.FILTER: "function", Sort.TEST: "help-circle-outline"}
_ICONS |= {Sort.ZONE: "earth", Sort.FLOW: "sitemap-outline"}
_ROW_HEIGHT = 24
_ROWS_IN_VIEW = 8
_MOST_WORDS = 1000  # enough for every time zone


class Popup(QListWidget):
    picked = Signal(str)

    def __init__(self, box: QWidget) -> None:
        super().__init__(box.window())
        box.destroyed.connect(self.deleteLater)
        self.setObjectName("completions")
        self.setAccessibleName(tr("inspector.completions"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._pick)

    def offer(self, offer: Offer, beside: QRect) -> None:
        """Opens under `beside`, which is in the window's coordinates, or over it where there is no room."""
        self.clear()
        for word in offer.words[:_MOST_WORDS]:
            item = QListWidgetItem(icon(_ICONS[offer.sort]), word)
            item.setSizeHint(QSize(0, _ROW_HEIGHT))
            item.setFont(code_font())
            self.addItem(item)
        self.ensurePolished()
        height = min(self.count(), _ROWS_IN_VIEW) * _ROW_HEIGHT + 2 * self.frameWidth()
        fits_under = beside.bottom() + height < self.window().height() or beside.top() < height
        top = beside.bottom() + 3 if fits_under else beside.top() - height - 2
        self.setGeometry(beside.left(), top, beside.width(), height)
        self.show()
        self.raise_()

    def step(self, by: int) -> None:
        row = self.currentRow()
        self.setCurrentRow((row + by if row >= 0 else min(by, 0)) % self.count())

    def pick_current(self) -> None:
        """The first word, if none is marked."""
        self._pick(self.item(max(self.currentRow(), 0)))

    def _pick(self, item: QListWidgetItem) -> None:
        self.hide()
        self.picked.emit(item.text())
