"""A text box that also offers a list of names."""

from collections.abc import Callable, Sequence

from loomwire_editor.forms.text.code_box import CodeBox
from loomwire_editor.forms.text.completion import Offer, Sort, Vocabulary
from loomwire_editor.forms.text.syntax import Syntax


def _loose(text: str) -> str:
    return text.strip().casefold().replace("_", " ")


class NameBox(CodeBox):
    """Any text can still be typed, and an expression gets its usual completions."""

    def __init__(
        self, syntax: Syntax, vocabulary: Callable[[], Vocabulary], names: Callable[[], Sequence[str]], sort: Sort
    ) -> None:
        super().__init__(syntax, vocabulary)
        self._names, self._sort = names, sort

    def toggle_list(self) -> None:
        if self._open_popup():
            self.close_popup()
            return
        self.setFocus()
        self.selectAll()
        self._offer(asked=True)
        if (popup := self._open_popup()) and self.text() in self._names():
            popup.setCurrentRow(self._names().index(self.text()))

    def _find_offer(self, *, asked: bool) -> Offer | None:
        text, names = self.text(), self._names()
        if "{{" in text:
            return super()._find_offer(asked=asked)
        if text in names and not asked:
            return None
        found = [name for name in names if text in names or _loose(text) in _loose(name)]
        found = found or (list(names) if asked else [])
        return Offer("", found, self._sort) if found else None

    def _insert(self, word: str) -> None:
        if "{{" not in self.text():
            self.selectAll()
            self.insertPlainText(word)
        else:
            super()._insert(word)
