"""The command palette: every action with its keys, and the flow's nodes, in one list to search."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.lists.search import SearchField
from loomwire_i18n import tr

_WIDTH, _HEIGHT, _TOP, _MOST_ROWS = 600, 420, 6, 300


class CommandPalette(QFrame):
    """A popup that searches rows. Each row's subject is the function to call when it is chosen."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("finder")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._offered: Sequence[ListRow] = ()
        self._came_from: QWidget | None = None
        self.found = RowList(tr("finder.results"), empty=tr("finder.nothing"), row_height=32, strong=False)
        self.found.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.found.taken.connect(self._take)
        self.search = SearchField(tr("command.find"), self.found)
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.setFocusProxy(self.search)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        top = QVBoxLayout()
        top.setContentsMargins(8, 0, 8, 0)
        top.addWidget(self.search)
        column = QVBoxLayout(self)
        column.setContentsMargins(1, 8, 1, 8)
        column.addLayout(top)
        column.addWidget(self.found)
        self.hide()

    def offer(self, rows: Sequence[ListRow]) -> None:
        window = self.window()
        if not self.isVisible():
            self._came_from = window.focusWidget()
        self._offered = rows
        self.search.clear()
        self._filter()
        self.setGeometry((window.width() - _WIDTH) // 2, _TOP, _WIDTH, min(_HEIGHT, window.height() - 2 * _TOP))
        self.show()
        self.raise_()
        self.search.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.hide()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            self._leave()
            return True
        return False

    def _filter(self) -> None:
        ranked = [(self.search.rank(row.title, f"{row.detail} {row.spoken}"), row) for row in self._offered]
        matching = sorted(((rank, row) for rank, row in ranked if rank is not None), key=lambda pair: pair[0])
        self.found.show_rows([row for _, row in matching[:_MOST_ROWS]])
        self.found.go_to_first()

    def _leave(self) -> None:
        if self._came_from in self.window().findChildren(QWidget):  # it may have been deleted meanwhile
            self._came_from.setFocus()
        self.hide()

    def _take(self, action: Callable[[], object]) -> None:
        self._leave()
        action()
