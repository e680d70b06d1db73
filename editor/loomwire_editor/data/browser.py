"""Variables as a tree, a table or JSON, with a search. A value is dragged out, or sent by a key."""

from collections.abc import Callable, Mapping
from functools import partial
from threading import Event

from PySide6.QtCore import QPoint, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QDrag, QFocusEvent, QFontMetrics, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLineEdit, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from loomwire_editor.background import JobRunner
from loomwire_editor.forms.controls import ChoiceBox, SegmentedControl
from loomwire_editor.value_viewer.expected import Expected
from loomwire_editor.value_viewer.grids import FoundGrid, Grid, JsonGrid, TableGrid
from loomwire_editor.value_viewer.places import ABSENT, column_of, lists_in, reference_to, spell_place, value_at
from loomwire_editor.value_viewer.preview import PreviewPane
from loomwire_editor.value_viewer.references import Keys, Reference
from loomwire_editor.value_viewer.views import DataTree, GridView
from loomwire_editor.widgets.actions import make_action
from loomwire_editor.widgets.basic import ElidedLabel
from loomwire_editor.widgets.direction import dotted
from loomwire_editor.widgets.focus import controls_in, holds_focus
from loomwire_editor.widgets.forms import named
from loomwire_editor.widgets.theme import code_font, theme
from loomwire_engine.values import Json, dump_json
from loomwire_engine.values.text import one_line
from loomwire_i18n import Reason, tr

TREE, TABLE, JSON = "tree", "table", "json"
_TYPING_MILLISECONDS = 120


class ValueBrowser(QWidget):
    """It is given masked values only, so no search, copy or drag can tell what is hidden."""

    insert_asked = Signal(object)  # Reference
    loop_asked = Signal(object)  # Reference

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._values: dict[str, Json] = {}
        self._subject: object = None
        self._mode, self._empty = TREE, ""
        self._lists: list[Keys] = []
        self._table: Keys | None = None  # the list that the user chose
        self._jobs = JobRunner(self)
        self._modes = SegmentedControl({TREE: tr("data.tree"), TABLE: tr("data.table"), JSON: "JSON"})
        named(self._modes, "data_mode").setFixedWidth(174)
        self._modes.show_choice(TREE)
        self._modes.chosen.connect(self._show_mode)
        self._list = named(ChoiceBox({}), "data_list", tr("data.list"))
        self._list.setFixedHeight(32)
        self._list.view().setMinimumWidth(340)
        self._list.activated.connect(self._pick_list)
        self._place = named(ElidedLabel("muted"), "data_place")
        self.search = named(QLineEdit(placeholderText=tr("data.search")), "data_search", tr("data.search"))
        self.search.setFixedSize(136, 32)
        self.search.setProperty("look", "search")
        self._typing = QTimer(self, interval=_TYPING_MILLISECONDS, singleShot=True)
        self._typing.timeout.connect(self._show)
        self.search.textChanged.connect(self._wait_for_typing)
        self.tree = named(DataTree(""), "data_tree", tr("data.panel"))
        self.grid = named(GridView(""), "data_grid", tr("data.panel"))
        self.grid.doubleClicked.connect(self._open_list)
        self._views = QStackedWidget()
        self._lay_out()
        self._insert = self._offer("insert", tr("data.insert"), "Return Enter", self._ask_to_insert)
        self._column = self._offer("column", tr("data.insert_column"), "Shift+Return Shift+Enter", self._ask_for_column)
        self._loop = self._offer("loop", tr("data.loop"), "Ctrl+L", self._ask_for_loop)
        self._copy_path = self._offer("expression", tr("data.copy_expression"), "Ctrl+Shift+C", self._copy_expression)
        self._copy = self._offer("value", tr("runs.values.copy"), "Ctrl+C", self._copy_value)
        self._follow_current()

    @property
    def busy(self) -> bool:
        return self._jobs.busy or self._typing.isActive() or self.preview.busy

    @property
    def view(self) -> DataTree | GridView:
        return self.tree if self._views.currentWidget() is self.tree else self.grid

    def tab_stops(self) -> list[QWidget]:
        return [*controls_in(self), self.tree, self.grid, self.preview.page, self.preview.text]

    def show_values(self, values: Mapping[str, Json], subject: object, empty: str) -> None:
        """While the `subject` stays, so does the place in it. `empty` stands in place of no values."""
        is_same = list(values) == list(self._values) and all(map(_same, values.values(), self._values.values()))
        if is_same and (subject, empty) == (self._subject, self._empty):
            return
        if subject != self._subject:
            self.grid.empty = ""
            self.grid.show_grid(Grid())
        self._values, self._subject, self._empty = dict(values), subject, empty
        self._lists = lists_in(self._values)
        self.tree.empty = empty
        self.tree.show_data(self._values, [tuple(values)[:1], *self._lists[:1]])
        self._show()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._enter_view()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._enter_view()
        elif event.key() == Qt.Key.Key_Escape and self.search.text():
            self.search.clear()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        bar.setContentsMargins(8, 8, 8, 4)
        bar.setSpacing(8)
        bar.addWidget(self._modes)
        bar.addWidget(self._list, 1)
        bar.addWidget(self._place, 1)
        bar.addWidget(self.search)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(self._views)
        self.preview = PreviewPane(splitter)
        splitter.setSizes([1000, 1000])
        self._views.setMinimumSize(160, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(bar)
        column.addWidget(splitter, 1)
        for view in (self.tree, self.grid):
            self._views.addWidget(view)
            view.dragged.connect(self._drag)
            view.moved.connect(self._follow_current)

    def _offer(self, name: str, text: str, keys: str, run: Callable[[], None]) -> QAction:
        action = make_action(self, f"data_{name}", text, keys)
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setShortcutVisibleInContextMenu(True)
        action.setAutoRepeat(False)
        action.triggered.connect(run)
        self.tree.addAction(action)
        self.grid.addAction(action)
        return action

    def _enter_view(self) -> None:
        view = self.view
        view.setFocus()
        if not view.selectionModel().hasSelection():
            current = view.currentIndex()
            view.setCurrentIndex(current if current.isValid() else view.model().index(0, 0))

    def _wait_for_typing(self) -> None:
        self._typing.start()

    def _show_mode(self, mode: str) -> None:
        if mode == TABLE and self._mode != TABLE:
            keys = self.view.current_keys()
            around = (keys[:length] for length in range(len(keys), 0, -1))
            self._table = next((each for each in around if self._has_rows(each)), self._table)
        self._mode = mode
        self._show()

    def _has_rows(self, keys: Keys) -> bool:
        return isinstance(rows := value_at(self._values, keys), list) and bool(rows)

    def _pick_list(self, place: int) -> None:
        self._table = self._lists[place]
        self._show()

    def _open_list(self) -> None:
        if self._mode == TABLE and self._has_rows(keys := self.grid.current_keys()):
            self._table = keys
            self._show()

    def _show(self) -> None:
        self._typing.stop()
        self._jobs.cancel()
        values, query = self._values, self.search.text().strip().casefold()
        table = self._table if self._table and self._has_rows(self._table) else next(iter(self._lists), None)
        self._list_tables(table if self._mode == TABLE else None)
        make: Callable[[Event], Grid]
        if not values or (self._mode == TREE and not query):
            self._turn_to(self.tree)
            return
        if self._mode == TABLE:
            make = partial(TableGrid, values, table, query) if table else lambda _: Grid()
        else:
            make = partial(FoundGrid, values, query) if query else lambda _: JsonGrid(values)
        empty = tr("data.no_list") if self._mode == TABLE and not table else tr("data.no_match")
        self._jobs.start(make, partial(self._show_grid, empty), self._refuse)

    def _list_tables(self, table: Keys | None) -> None:
        self._list.setVisible(table is not None)
        self._place.setVisible(table is None)
        if table:
            self._lists += [table] * (table not in self._lists)
            self._list.clear()
            self._list.addItems(list(map(self._list_title, self._lists)))
            self._list.setCurrentIndex(self._lists.index(table))

    def _list_title(self, keys: Keys) -> str:
        rows, place = value_at(self._values, keys), one_line(spell_place(keys), 120)
        return place if isinstance(rows, Expected) else dotted(place, tr("data.rows", count=len(rows)))

    def _show_grid(self, empty: str, grid: Grid) -> None:
        self.grid.empty = empty
        self.grid.show_grid(grid)
        self._turn_to(self.grid)

    def _refuse(self, reason: Reason) -> None:
        self._show_grid(str(reason), Grid())

    def _turn_to(self, view: QWidget) -> None:
        had_focus = holds_focus(self._views)
        self._views.setCurrentWidget(view)
        if had_focus:
            self._enter_view()
        self._follow_current()

    def _follow_current(self) -> None:
        keys = self.view.current_keys()
        value, reference = value_at(self._values, keys) if keys else ABSENT, reference_to(self._values, keys)
        self._place.say(reference.expression() if reference else "")
        for action in (self._insert, self._copy_path):
            action.setEnabled(reference is not None)
        self._column.setEnabled(bool(reference and column_of(keys)))
        self._loop.setEnabled(bool(reference and self._list_around(keys)))
        self._copy.setEnabled(value is not ABSENT and not isinstance(value, Expected))
        self.preview.show_value(value)

    def _list_around(self, keys: Keys) -> Keys | None:
        """The place itself, if it holds a list."""
        around = (keys[:length] for length in range(len(keys), 0, -1))
        return next((each for each in around if isinstance(value_at(self._values, each), list)), None)

    def _reference(self, keys: Keys | None) -> Reference | None:
        return reference_to(self._values, keys or ())

    def _ask_to_insert(self) -> None:
        if reference := self._reference(self.view.current_keys()):
            self.insert_asked.emit(reference)

    def _ask_for_column(self) -> None:
        if reference := self._reference(column_of(self.view.current_keys())):
            self.insert_asked.emit(reference)

    def _ask_for_loop(self) -> None:
        if reference := self._reference(self._list_around(self.view.current_keys())):
            self.loop_asked.emit(reference)

    def _copy_expression(self) -> None:
        """A field that it is pasted into reads it as a drop, and anything else as text."""
        if reference := self._reference(self.view.current_keys()):
            mime = reference.mime()
            mime.setText(reference.expression())
            QApplication.clipboard().setMimeData(mime)

    def _copy_value(self) -> None:
        value = value_at(self._values, self.view.current_keys())
        QApplication.clipboard().setText(value if isinstance(value, str) else dump_json(value))

    def _drag(self, keys: Keys) -> None:
        if reference := self._reference(keys):
            drag = QDrag(self)
            drag.setMimeData(reference.mime())
            drag.setPixmap(_chip(one_line(reference.last_name, 40), self.devicePixelRatioF()))
            drag.setHotSpot(QPoint(-10, -10))
            drag.exec(Qt.DropAction.CopyAction)


def _same(one: Json, other: Json) -> bool:
    """Stand-ins are made anew each time."""
    if isinstance(one, Expected) and isinstance(other, Expected):
        return repr(one) == repr(other)
    return one is other


def _chip(text: str, ratio: float) -> QPixmap:
    size = QSizeF(QFontMetrics(code_font()).horizontalAdvance(text) + 20, 24)
    chip = QPixmap((size * ratio).toSize())
    chip.setDevicePixelRatio(ratio)
    chip.fill(theme().accent)
    with QPainter(chip) as painter:
        painter.setFont(code_font())
        painter.setPen(theme().on_accent)
        painter.drawText(QRectF(QPoint(), size), Qt.AlignmentFlag.AlignCenter, text)
    return chip
