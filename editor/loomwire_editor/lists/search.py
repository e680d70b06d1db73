"""A search field that steers the list below it, and how rows are ranked for a search."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from loomwire_editor.lists.rows import RowList
from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import themes

_LIST_KEYS = {
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_PageUp,
    Qt.Key.Key_PageDown,
    Qt.Key.Key_Return,
    Qt.Key.Key_Enter,
}


# How well a row answers what was typed in a search field.


def match_rank(typed: str, title: str, more: str = "", keywords: str = "") -> int | None:
    """Ranks a row for a search: lower is better, None is no match. Each word must occur; the title counts most."""
    query, title, keywords = typed.strip().casefold(), title.casefold(), keywords.casefold()
    everything = f"{title} {more.casefold()} {keywords}"
    if not all(word in everything for word in query.split()):
        return None
    return [title == query, title.startswith(query), query in title, query in keywords, True].index(True)


class SearchField(QLineEdit):
    """A search field that steers the list below it."""

    def __init__(self, prompt: str, found: RowList) -> None:
        super().__init__(placeholderText=prompt)
        self._found = found
        self.setAccessibleName(prompt)
        self.setProperty("look", "search")
        self._glass = self.addAction(icon("magnify"), QLineEdit.ActionPosition.LeadingPosition)
        self._glass.setText(prompt)
        themes.changed.connect(self._paint_glass)

    def rank(self, title: str, more: str = "") -> int | None:
        return match_rank(self.text(), title, more)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self._found.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _paint_glass(self) -> None:
        self._glass.setIcon(icon("magnify"))
