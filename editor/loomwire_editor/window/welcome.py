"""The welcome page, with its cards of examples and its recent files."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.widgets.basic import Button, Label
from loomwire_editor.widgets.direction import mirrored
from loomwire_editor.widgets.forms import FormScrollArea
from loomwire_editor.widgets.icons import Glyph, paint_kind_tile
from loomwire_editor.widgets.theme import theme
from loomwire_editor.window.file_actions import FileActions
from loomwire_engine.flow import SUFFIX
from loomwire_i18n import tr
from loomwire_resources import examples, goal_of, kinds_taught

_TILE, _GAP = 26, 12

_WIDTH, _COLUMNS, _RECENT_SHOWN = 1000, 3, 5


class ExampleSummary(NamedTuple):
    title: str
    description: str


def example_summaries() -> dict[str, ExampleSummary]:
    return {
        "big-invoices": ExampleSummary(tr("examples.big_invoices.title"), tr("examples.big_invoices.description")),
        "invoice-folder": ExampleSummary(
            tr("examples.invoice_folder.title"), tr("examples.invoice_folder.description")
        ),
        "reminder": ExampleSummary(tr("examples.reminder.title"), tr("examples.reminder.description")),
        "expenses": ExampleSummary(tr("examples.expenses.title"), tr("examples.expenses.description")),
        "morning-digest": ExampleSummary(
            tr("examples.morning_digest.title"), tr("examples.morning_digest.description")
        ),
        "order-status": ExampleSummary(tr("examples.order_status.title"), tr("examples.order_status.description")),
        "sort-tickets": ExampleSummary(tr("examples.sort_tickets.title"), tr("examples.sort_tickets.description")),
        "file-pdfs": ExampleSummary(tr("examples.file_pdfs.title"), tr("examples.file_pdfs.description")),
        "rolling-patch": ExampleSummary(tr("examples.rolling_patch.title"), tr("examples.rolling_patch.description")),
    }


def goal_headings() -> dict[str, str]:
    return {
        "decide": tr("welcome.goal.decide"),
        "connect": tr("welcome.goal.connect"),
        "batch": tr("welcome.goal.batch"),
    }


class ExampleCard(QPushButton):
    """An example on the welcome page."""

    def __init__(self, name: str, face: ExampleSummary) -> None:
        super().__init__()
        self.setObjectName(f"example:{name}")
        self.setProperty("look", "card")
        self.setAccessibleName(face.title)
        self.setAccessibleDescription(face.description)
        self.setAutoDefault(True)  # so that Enter opens it
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(14, 12, 14, 12)
        self._column.setSpacing(4)
        self._column.addWidget(_IconChain(kinds_taught(name)))
        self._column.addSpacing(4)
        self._column.addWidget(Label(face.title, "heading", wrap=True))
        self._column.addWidget(Label(face.description, "muted", wrap=True))
        self._column.addStretch()

    def sizeHint(self) -> QSize:
        return self._column.sizeHint()

    def minimumSizeHint(self) -> QSize:
        """A button's own is its size hint, whose text wraps sooner: the page would scroll although it fits."""
        return self._column.minimumSize()


class _IconChain(QWidget):
    """The kinds' icons, wired in a row."""

    def __init__(self, kinds: tuple[str, ...]) -> None:
        super().__init__()
        self._kinds = kinds
        self.setFixedHeight(_TILE)

    def paintEvent(self, event: QPaintEvent) -> None:
        width = len(self._kinds) * (_TILE + _GAP) - _GAP
        with QPainter(self) as painter:
            painter.translate(mirrored(QRectF(0, 0, width, 0), self.rect()).topLeft())  # in the flow's order still
            painter.setPen(QPen(theme().border, 2))
            for place, kind in enumerate(self._kinds):
                left = place * (_TILE + _GAP)
                if place:
                    painter.drawLine(QLineF(left - _GAP + 1, _TILE / 2, left - 1, _TILE / 2))
                paint_kind_tile(painter, QRectF(left, 0, _TILE, _TILE), kind)


def _cards(goal: str, files: FileActions) -> QGridLayout:
    cards, named = QGridLayout(), example_summaries()
    cards.setSpacing(12)
    for place, name in enumerate(name for name in examples() if goal_of(name) == goal):
        card = ExampleCard(name, named[name])
        card.clicked.connect(partial(files.open_example, examples()[name]))
        cards.addWidget(card, *divmod(place, _COLUMNS))
    for column in range(_COLUMNS):
        cards.setColumnStretch(column, 1)
    return cards


class WelcomePage(FormScrollArea):
    """The first thing that a new user sees."""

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
        self._recent_heading, self._recent = Label(tr("welcome.recent"), "lead"), RowList(tr("welcome.recent"))
        self._recent.taken.connect(files.open)
        self.setWidget(self._arrange(buttons, files))
        self.setFocusProxy(new)

    def _arrange(self, buttons: QHBoxLayout, files: FileActions) -> QWidget:
        content = QWidget()
        content.setMaximumWidth(_WIDTH)
        column = QVBoxLayout(content)
        column.setSpacing(10)
        column.addWidget(Label(tr("welcome.title"), "title"))
        column.addWidget(Label(tr("welcome.pitch"), "muted", wrap=True))
        column.addSpacing(6)
        column.addLayout(buttons)
        column.addSpacing(10)
        column.addWidget(self._recent_heading)
        column.addWidget(self._recent)
        column.addWidget(Label(tr("welcome.examples"), "lead"))
        column.addWidget(Label(tr("welcome.examples_hint"), "muted", wrap=True))
        for goal, heading in goal_headings().items():
            column.addSpacing(2)
            column.addWidget(Label(heading, "heading"))
            column.addLayout(_cards(goal, files))
        column.addStretch()
        page = QWidget()
        page.setObjectName("welcome_page")
        line = QHBoxLayout(page)
        line.setContentsMargins(32, 24, 32, 16)
        line.addStretch()
        line.addWidget(content, 100)
        line.addStretch()
        return page

    def showEvent(self, event: QShowEvent) -> None:
        paths = [Path(text) for text in self._preferences.texts(Key.RECENT)[:_RECENT_SHOWN]]
        glyph: Glyph = ("file-outline", "muted")
        self._recent.show_rows(
            [ListRow(path.name.removesuffix(SUFFIX), str(path.parent), path, glyph=glyph) for path in paths]
        )
        self._recent.setFixedHeight(len(paths) * self._recent.row_height + 2)
        self._recent.setVisible(bool(paths))
        self._recent_heading.setVisible(bool(paths))
        super().showEvent(event)
