"""The first thing that a new user sees."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from loomwire_editor.lists.rows import Row, RowList
from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.widgets.basic import Button, Label
from loomwire_editor.widgets.glyphs import Glyph
from loomwire_editor.widgets.scroller import Scroller
from loomwire_editor.window.example_card import ExampleCard, faces
from loomwire_editor.window.file_actions import FileActions
from loomwire_engine.flow import SUFFIX
from loomwire_i18n import tr
from loomwire_resources import examples

_WIDTH, _COLUMNS, _RECENT_SHOWN = 900, 3, 5


class Welcome(Scroller):
    def __init__(self, preferences: Preferences, files: FileActions, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("welcome")
        self._preferences = preferences
        new, open_ = (
            Button(tr("command.new"), "primary", "plus"),
            Button(tr("command.open"), "plain", "folder-open-outline"),
        )
        new.setObjectName("new_flow")
        new.clicked.connect(files.new)
        open_.clicked.connect(files.choose_and_open)
        buttons = QHBoxLayout()
        buttons.addWidget(new)
        buttons.addWidget(open_)
        buttons.addStretch()
        cards = QGridLayout()
        cards.setSpacing(12)
        named = faces()
        for place, (name, path) in enumerate(examples().items()):
            card = ExampleCard(name, named[name])
            card.clicked.connect(partial(files.open_example, path))
            cards.addWidget(card, *divmod(place, _COLUMNS))
        for column in range(_COLUMNS):
            cards.setColumnStretch(column, 1)
        self._recent_heading, self._recent = Label(tr("welcome.recent"), "heading"), RowList(tr("welcome.recent"))
        self._recent.taken.connect(files.open)
        self.setWidget(self._arrange(buttons, cards))
        self.setFocusProxy(new)

    def _arrange(self, buttons: QHBoxLayout, cards: QGridLayout) -> QWidget:
        content = QWidget()
        content.setMaximumWidth(_WIDTH)
        column = QVBoxLayout(content)
        column.setSpacing(10)
        column.addWidget(Label(tr("welcome.title"), "title"))
        column.addWidget(Label(tr("welcome.pitch"), "muted", wrap=True))
        column.addSpacing(6)
        column.addLayout(buttons)
        column.addSpacing(20)
        column.addWidget(Label(tr("welcome.examples"), "heading"))
        column.addWidget(Label(tr("welcome.examples_hint"), "muted", wrap=True))
        column.addLayout(cards)
        column.addSpacing(20)
        column.addWidget(self._recent_heading)
        column.addWidget(self._recent)
        column.addStretch()
        page = QWidget()
        page.setObjectName("welcome_page")
        line = QHBoxLayout(page)
        line.setContentsMargins(32, 36, 32, 16)
        line.addStretch()
        line.addWidget(content, 100)
        line.addStretch()
        return page

    def showEvent(self, event: QShowEvent) -> None:
        paths = [Path(text) for text in self._preferences.texts(Key.RECENT)[:_RECENT_SHOWN]]
        glyph: Glyph = ("file-outline", "muted")
        self._recent.show_rows(
            [Row(path.name.removesuffix(SUFFIX), str(path.parent), path, glyph=glyph) for path in paths]
        )
        self._recent.setFixedHeight(len(paths) * self._recent.row_height + 2)
        self._recent.setVisible(bool(paths))
        self._recent_heading.setVisible(bool(paths))
        super().showEvent(event)
