"""The Data panel: on the left where the data comes from, on the right the data."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from loomwire_editor.data.node_data import NodeValues, Origin, given_by, read_by
from loomwire_editor.document.document import Document
from loomwire_editor.forms.controls import ChoiceBox, SegmentedControl
from loomwire_editor.value_viewer.sources import DataSource, DataSources
from loomwire_editor.widgets.basic import Button, Caption, ElidedLabel
from loomwire_editor.widgets.direction import dotted
from loomwire_editor.widgets.focus import controls_in
from loomwire_editor.widgets.forms import FormScrollArea, named
from loomwire_editor.widgets.names import port_name
from loomwire_engine.store.words import status_word
from loomwire_engine.validation.structure import MAX_LOOP_DEPTH
from loomwire_i18n import tr
from loomwire_i18n.formats import format_instant

if TYPE_CHECKING:
    from loomwire_editor.data.browser import ValueBrowser
    from loomwire_engine.store.runs import RunRow

READS, GAVE = "reads", "gave"
_SIDE_WIDTH = 200


class StoredRuns(Protocol):
    """The stored runs of the flow."""

    run: int | None  # the one that is picked

    @property
    def source(self) -> DataSource: ...

    @property
    def rows(self) -> "Sequence[RunRow]": ...

    def look(self) -> None: ...

    def pick(self, run: int) -> None: ...


class _RoundPicker(QWidget):
    picked = Signal(str, int)

    def __init__(self, depth: int) -> None:
        super().__init__()
        self._loop, self._name = "", ElidedLabel("muted")
        self._number = named(QSpinBox(minimum=1), f"data_round_{depth}")
        self._number.setKeyboardTracking(False)
        self._number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self._number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._number.valueChanged.connect(self._announce)
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(0)
        line.addWidget(self._name, 1)
        line.addWidget(self._arrow(tr("data.previous_round"), "chevron-left", self._number.stepDown))
        line.addWidget(self._number)
        line.addWidget(self._arrow(tr("data.next_round"), "chevron-right", self._number.stepUp))

    def _arrow(self, text: str, icon_name: str, step: Callable[[], None]) -> Button:
        arrow = Button(text, "flat", icon_name, icon_only=True)
        arrow.repeats = True
        arrow.setFixedWidth(24)
        arrow.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the number takes the arrow keys
        arrow.clicked.connect(step)
        return arrow

    def show_rounds(self, loop: str, title: str, shown: int, total: int, *, alone: bool) -> None:
        self._loop = loop
        self._name.say(tr("column.round") if alone else title)
        self._number.setAccessibleName(tr("data.round_of", loop=title))
        if (self._number.value(), self._number.maximum()) != (shown, total) or not self._number.suffix():
            with QSignalBlocker(self._number):
                self._number.setMaximum(total)
                self._number.setSuffix(f" / {total}")
                self._number.setValue(shown)

    def _announce(self, number: int) -> None:
        self.picked.emit(self._loop, number)


class DataPanel(QWidget):
    """`buttons` is for what acts on `node`, such as trying it."""

    node_changed = Signal()
    insert_asked = Signal(object)  # Reference
    loop_asked = Signal(object)  # Reference

    def __init__(self) -> None:
        super().__init__()
        named(self, "data", tr("data.panel"))
        self.node: str | None = None
        self._document: Document | None = None
        self._sources: DataSources | None = None
        self._runs: StoredRuns | None = None
        self._side = self._chosen_side = READS  # the user's choice holds for the nodes that ran
        self._sides = named(SegmentedControl({READS: tr("data.reads"), GAVE: tr("data.gave")}), "data_side")
        self._sides.show_choice(READS)
        self._sides.chosen.connect(self._choose_side)
        self._source = named(ChoiceBox({}), "data_source", tr("data.source"))
        self._source.view().setMinimumWidth(340)
        self._source.activated.connect(self._pick_source)
        self._choices: list[tuple[str, partial[None]]] = []
        self._rounds = [_RoundPicker(depth) for depth in range(1, MAX_LOOP_DEPTH + 1)]
        self._note = named(Caption(), "data_note")
        self.buttons = QVBoxLayout()
        self.buttons.setSpacing(4)
        self._line = QHBoxLayout(self)
        self._line.setContentsMargins(0, 0, 0, 0)
        self._line.setSpacing(0)
        self._line.addWidget(self._side_bar())

    @cached_property
    def browser(self) -> "ValueBrowser":
        """Made when the panel is first shown, so that it costs the window's start nothing."""
        from loomwire_editor.data.browser import ValueBrowser

        browser = ValueBrowser(self)
        browser.insert_asked.connect(self.insert_asked)
        browser.loop_asked.connect(self.loop_asked)
        self._line.addWidget(browser, 1)
        # Qt puts what is made late at the end of the window's order.
        for earlier, later in pairwise([*controls_in(self._side_page), *browser.tab_stops()]):
            QWidget.setTabOrder(earlier, later)
        browser.show()
        return browser

    def follow(self, document: Document, sources: DataSources, runs: StoredRuns) -> None:
        """Call it whenever the flow, its selection or a source has changed."""
        is_new = runs is not self._runs
        self._document, self._sources, self._runs = document, sources, runs
        selected = document.selection.nodes & document.report.structure.nodes.keys()
        node = next(iter(selected)) if len(selected) == 1 else None
        if is_new:
            runs.look()
        if node != self.node or is_new:
            self.node, source = node, sources.current
            side = self._chosen_side if node and source and source.has_step(node) else READS
            self.show_side(GAVE if node and node == document.report.structure.trigger else side)
            self.node_changed.emit()
        else:
            self._show()

    def show_side(self, side: str) -> None:
        """`READS` or `GAVE`, until another node is selected."""
        self._side = side
        self._sides.show_choice(side)
        self._show()

    def say(self, text: str) -> None:
        """Until the panel shows something else."""
        self._note.say(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(_SIDE_WIDTH, 0)  # the other panels share it

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self.look_for_runs)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.browser.setFocus()

    def look_for_runs(self) -> None:
        if self._runs and self._document and self.isVisible():
            self._runs.look()

    def _side_bar(self) -> QWidget:
        page, area = QWidget(), named(FormScrollArea(), "data_side_bar")
        self._side_page, column = page, QVBoxLayout(page)
        column.setContentsMargins(10, 8, 10, 6)
        column.setSpacing(6)
        for widget in (self._sides, self._source, *self._rounds):
            column.addWidget(widget)
        column.addLayout(self.buttons)
        column.addWidget(self._note)
        column.addStretch()
        for picker in self._rounds:
            picker.picked.connect(self._pick_round)
        page.setMinimumWidth(1)
        area.setWidget(page)
        area.setFixedWidth(_SIDE_WIDTH)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        return area

    def _show(self) -> None:
        if self._document is None or self._sources is None:
            return
        self._list_sources(self._sources)
        self._show_rounds(self._document, self._sources)
        self._sides.setEnabled(self.node is not None)
        if self.node is None:
            self._note.say(None)
            self.browser.show_values({}, None, tr("data.select_a_node"))
            return
        report = self._document.report_on(self.node)
        found = (read_by if self._side == READS else given_by)(report, self._sources.current, self.node)
        self._note.say(self._describe(found, self._document.node(self.node).kind))
        nothing = tr("data.gave_nothing") if found.origin is Origin.STEP else tr("data.sets_nothing")
        if found.origin is Origin.PENDING:
            self.browser.show_values({}, None, tr("data.reading"))
        else:
            self.browser.show_values(found.values, (self._document, self.node, self._side), nothing)

    def _describe(self, found: NodeValues, kind: str) -> str:
        if found.origin is Origin.UPSTREAM:
            return tr("data.note.upstream")
        if found.origin is Origin.SHAPES:
            return tr("data.note.not_reached") if self._choices else tr("data.note.no_run")
        if self._side == GAVE and found.port:
            return tr("data.note.port", port=port_name(kind, found.port))
        return tr("data.note.drag") if self._side == READS and found.origin is Origin.STEP else ""

    def _list_sources(self, sources: DataSources) -> None:
        runs, current = self._runs, sources.current
        assert runs
        others = [each for each in sources.listed if each is not runs.source]
        choices = [(each.title(), partial(sources.choose, each)) for each in others]
        choices += [(_run_title(row), partial(runs.pick, row.id)) for row in runs.rows]
        places: list[object] = [*others, *(row.id for row in runs.rows)]
        # While a run that was just picked is being read, the source before it still shows.
        chosen = runs.run if runs.run and runs.source in (sources.chosen, current) else current
        titles = [title for title, _ in choices]
        if titles != [title for title, _ in self._choices]:
            self._source.clear()
            self._source.addItems(titles)
        self._choices = choices
        self._source.setCurrentIndex(places.index(chosen) if chosen in places else -1)
        self._source.setVisible(bool(choices))

    def _show_rounds(self, document: Document, sources: DataSources) -> None:
        source, regions = sources.current, document.report.structure.regions
        loops = [*reversed(list(regions.around(self.node))), self.node] if self.node else []
        shown = [(loop, rounds) for loop in loops if source and (rounds := source.rounds(loop))]
        for picker, (loop, rounds) in zip(self._rounds, shown, strict=False):
            picker.show_rounds(loop, document.node(loop).title, *rounds, alone=len(shown) == 1)
        for place, picker in enumerate(self._rounds):
            picker.setVisible(place < len(shown))

    def _choose_side(self, side: str) -> None:
        self._chosen_side = side
        self.show_side(side)

    def _pick_source(self, place: int) -> None:
        self._choices[place][1]()

    def _pick_round(self, loop: str, number: int) -> None:
        if self._sources and (source := self._sources.current):
            source.pick_round(loop, number)


def _run_title(row: "RunRow") -> str:
    return dotted(tr("runs.page.run", run=row.id), status_word(row.status), format_instant(row.started_at))
