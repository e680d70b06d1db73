"""The editor of a setting that usually names one of a known few."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt

from loomwire_editor.forms.controls import Link
from loomwire_editor.forms.editor import Setting
from loomwire_editor.forms.text.completion import Sort
from loomwire_editor.forms.text.name_box import NameBox
from loomwire_editor.forms.text.syntax import Syntax
from loomwire_editor.forms.typed import TextEditor
from loomwire_i18n import tr


class NameEditor(TextEditor):
    box: NameBox

    def __init__(self, setting: Setting, names: Callable[[], Sequence[str]], sort: Sort) -> None:
        self._names, self._sort = names, sort
        super().__init__(setting)
        opener = Link("", "chevron-down")
        opener.setObjectName(f"pick:{setting.spec.name}")
        opener.setAccessibleName(tr("inspector.pick", field=setting.title))
        opener.setToolTip(opener.accessibleName())
        opener.setFixedSize(26, 34)
        opener.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the focus, and so the list, with the box
        opener.clicked.connect(self.box.toggle_list)
        self.attach(opener)

    def make_box(self, syntax: Syntax, lines: int) -> NameBox:
        return NameBox(syntax, self._vocabulary, self._names, self._sort)
