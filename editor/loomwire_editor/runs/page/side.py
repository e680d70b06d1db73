"""Shows a sheet of facts beside a run's canvas."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFormLayout, QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from loomwire_editor.runs.page.facts import Fact, FactSheet
from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_editor.widgets.basic import Button, Label, LabelLook, tooltip
from loomwire_editor.widgets.focus import chain_focus
from loomwire_editor.widgets.line import Line
from loomwire_editor.widgets.scroller import Scroller
from loomwire_editor.widgets.statuses import status_icon
from loomwire_editor.widgets.tile import Tile
from loomwire_engine.store.words import status_word
from loomwire_i18n import tr

_LEAST_FOR_VALUES = 160


class SidePanel(Scroller):
    run_requested = Signal(object)  # run id

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("run_side")
        self.setAccessibleName(tr("column.details"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(240)
        self._sheet: FactSheet | None = None
        self._words, self.values = QWidget(), JsonTree(tr("runs.step.data"))
        self.values.setObjectName("step_data")
        self.values.setMinimumHeight(_LEAST_FOR_VALUES)
        inside = QWidget()
        self._column = QVBoxLayout(inside)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self._words)
        self._column.addWidget(self.values, 1)
        self._column.addStretch()
        self.setWidget(inside)

    def show_sheet(self, sheet: FactSheet) -> None:
        """Its words are made anew only if they differ, so that a selection or the focus in them survives."""
        before, self._sheet = self._sheet, sheet
        if before is None or before[:-1] != sheet[:-1]:
            old, self._words = self._words, self._write(sheet)
            self._column.replaceWidget(old, self._words)
            chain_focus(self, self._words)
            old.hide()
            old.deleteLater()
        another = before is None or (before[:3], list(before.values)) != (sheet[:3], list(sheet.values))
        self.values.show_values(sheet.values, unfolded=another)
        self.values.setVisible(bool(sheet.values))

    def _write(self, sheet: FactSheet) -> QWidget:
        words = QWidget()
        form = QFormLayout(words, horizontalSpacing=14, verticalSpacing=8)
        form.setContentsMargins(16, 14, 16, 14)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(_heading(sheet))
        for fact in sheet.facts:
            if fact.look == "pair":
                form.addRow(Label(fact.name, "muted"), _prose(fact.text))
            elif fact.look == "link":
                form.addRow(link := _Link(fact))
                link.clicked.connect(partial(self._follow_link, fact.run))
            elif fact.look == "error":
                form.addRow(_error(fact))
            else:
                form.addRow(_prose(fact.text, fact.look))
        return words

    def _follow_link(self, run: int | None) -> None:
        self.setFocus()  # the link is about to go
        self.run_requested.emit(run)


class _Link(Button):
    def __init__(self, fact: Fact) -> None:
        super().__init__(fact.text, "flat", None if fact.status else "arrow-right")
        self.setObjectName(f"run_link:{fact.run}")
        self.setProperty("link", True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setToolTip(tooltip(fact.text))
        if fact.status:
            self.setIcon(status_icon(fact.status))
            self.setAccessibleDescription(status_word(fact.status))

    def resizeEvent(self, event: QResizeEvent) -> None:
        shown = self.fontMetrics().elidedText(self.accessibleName(), Qt.TextElideMode.ElideMiddle, self.width() - 34)
        self.setText(shown.replace("&", "&&"))


def _heading(sheet: FactSheet) -> QHBoxLayout:
    names, row = QVBoxLayout(), QHBoxLayout()
    names.setSpacing(0)
    title, subtitle = Line("lead"), Line("caption")
    for line, text in ((title, sheet.title), (subtitle, sheet.subtitle)):
        line.say(text)
        names.addWidget(line)
    row.setSpacing(10)
    row.addWidget(Tile(kind=sheet.kind) if sheet.kind else Tile(icon_name="history"))
    row.addLayout(names, 1)
    return row


def _prose(text: str, look: LabelLook = "plain") -> Label:
    label = Label(text, look, wrap=True)
    label.setMinimumWidth(1)  # a word with no end must not widen the panel
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def _error(fact: Fact) -> QFrame:
    frame = QFrame()
    frame.setObjectName("run_error")
    column = QVBoxLayout(frame)
    column.setContentsMargins(10, 8, 10, 8)
    column.setSpacing(3)
    column.addWidget(_prose(fact.name, "danger"))
    if fact.text:
        column.addWidget(_prose(fact.text))
    return frame
