"""The panel beside a run's canvas, with the details of the selected step or, with none, of the run."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFormLayout, QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from loomwire_editor.runs.history import RunHistory
from loomwire_editor.runs.ledger import step_values
from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_editor.widgets.basic import Button, ElidedLabel, Label, LabelLook, tooltip
from loomwire_editor.widgets.focus import chain_focus
from loomwire_editor.widgets.forms import FormScrollArea
from loomwire_editor.widgets.icons import IconTile
from loomwire_editor.widgets.names import kind_name, port_name, spell_rounds
from loomwire_editor.widgets.statuses import status_icon, time_taken
from loomwire_engine.kinds.base import Failure
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.words import status_word
from loomwire_engine.values import Json
from loomwire_engine.walk import LedgerEntry
from loomwire_i18n import format_instant, kind_text, tr

if TYPE_CHECKING:
    from loomwire_engine.runtime import Step
    from loomwire_engine.store.calls import CallLink

_LONGEST = 2000
_MOST_LISTED = 20
_LEAST_FOR_VALUES = 160


class DetailRow(NamedTuple):
    look: Literal["pair", "section", "plain", "caption", "error", "link"]
    text: str
    name: str = ""  # of a pair; of an error, its code
    run: int | None = None  # where a link leads
    status: RunStatus | None = None  # of that run


class RunDetails(NamedTuple):
    kind: str | None
    title: str
    subtitle: str
    rows: list[DetailRow]
    values: Mapping[str, Json]


def run_details(history: RunHistory) -> RunDetails:
    report, state = history.report, history.report.state
    run, rows = report.run, list(_failure(report.error) if report.error else ())
    rows += [DetailRow("pair", format_instant(run.started_at), tr("column.started"))]
    rows += [DetailRow("pair", run.starter, tr("column.by"))]
    if run.ended_at:
        rows += [DetailRow("pair", time_taken(run.started_at, run.ended_at), tr("runs.took"))]
    rows += _links(tr("column.caller"), [report.caller] if report.caller else [])
    rows += _links(tr("column.calls"), report.calls)
    rows += [DetailRow("caption", tr("runs.page.pick_step"))]
    values = {tr("runs.input.title"): state.input if state else None, tr("column.output"): report.output}
    given = {name: value for name, value in values.items() if value not in (None, {})}
    return RunDetails(None, tr("runs.page.run", run=run.id), run.flow, rows, given)


def step_details(history: RunHistory, node: str, step: "Step | None") -> RunDetails:
    kind = history.nodes[node].kind
    rows = [DetailRow("caption", kind_text(kind, "description") or "")]
    rows += _step_rows(kind, step) if step else [DetailRow("plain", tr("runs.step.not_reached"))]
    called = [link for link in history.report.calls if step and link.visit == step.last.visit]
    rows += _links(tr("column.calls"), called)
    return RunDetails(kind, history.title(node), kind_name(kind), rows, step_values(step.last) if step else {})


def _step_rows(kind: str, step: "Step") -> Iterator[DetailRow]:
    last = step.last
    if last.failure:
        yield from _failure(last.failure)
    pairs = {
        tr("column.status"): status_word(last.status),
        tr("column.round"): spell_rounds(last.rounds),
        tr("column.port"): port_name(kind, last.port),
        tr("column.started"): format_instant(step.started_at),
        tr("runs.took"): time_taken(step.started_at, last.ended_at),
        tr("column.remark"): "" if last.failure else step.remark[:_LONGEST],
    }
    yield from (DetailRow("pair", text, name) for name, text in pairs.items() if text)
    if last.attempt > 1:
        yield DetailRow("section", tr("column.attempts"))
        yield from map(_attempt, step.attempts[-_MOST_LISTED:])
    if last.abridged:
        yield DetailRow("caption", tr("runs.step.abridged"))


def _attempt(entry: LedgerEntry) -> DetailRow:
    outcome = str(entry.failure.reason)[:200] if entry.failure else status_word(entry.status)
    return DetailRow("pair", f"{format_instant(entry.started_at)}\n{outcome}", str(entry.attempt))


def _failure(failure: Failure) -> Iterator[DetailRow]:
    yield DetailRow("error", str(failure.reason)[:_LONGEST], failure.code[:200])
    if causes := failure.causes:
        yield DetailRow("section", tr("column.causes"))
    for cause in causes:
        yield DetailRow(
            "link", tr("run.cause", run=cause.run, flow=cause.flow, node=cause.failure.node or "…"), run=cause.run
        )


def _links(heading: str, links: "Sequence[CallLink]") -> Iterator[DetailRow]:
    if links:
        yield DetailRow("section", heading)
    if len(links) > _MOST_LISTED:
        yield DetailRow("caption", tr("runs.page.last_calls", shown=_MOST_LISTED, total=len(links)))
    for link in links[-_MOST_LISTED:]:
        yield DetailRow("link", tr("run.of_flow", run=link.run, flow=link.flow), run=link.run, status=link.status)


class RunDetailsPanel(FormScrollArea):
    run_requested = Signal(object)  # run id

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("run_side")
        self.setAccessibleName(tr("column.details"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(240)
        self._details: RunDetails | None = None
        self._text_area, self.values = QWidget(), JsonTree(tr("runs.step.data"))
        self.values.setObjectName("step_data")
        self.values.setMinimumHeight(_LEAST_FOR_VALUES)
        inside = QWidget()
        self._column = QVBoxLayout(inside)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self._text_area)
        self._column.addWidget(self.values, 1)
        self._column.addStretch()
        self.setWidget(inside)

    def show_details(self, details: RunDetails) -> None:
        """The text is rebuilt only if it differs, so that a selection or the focus in it survives."""
        before, self._details = self._details, details
        if before is None or before[:-1] != details[:-1]:
            old, self._text_area = self._text_area, self._write(details)
            self._column.replaceWidget(old, self._text_area)
            chain_focus(self, self._text_area)
            old.hide()
            old.deleteLater()
        another = before is None or (before[:3], list(before.values)) != (details[:3], list(details.values))
        self.values.show_values(details.values, unfolded=another)
        self.values.setVisible(bool(details.values))

    def _write(self, details: RunDetails) -> QWidget:
        text_area = QWidget()
        form = QFormLayout(text_area, horizontalSpacing=14, verticalSpacing=8)
        form.setContentsMargins(16, 14, 16, 14)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(_heading(details))
        for row in details.rows:
            if row.look == "pair":
                form.addRow(Label(row.name, "muted"), _prose(row.text))
            elif row.look == "link":
                form.addRow(link := _RunLink(row))
                link.clicked.connect(partial(self._follow_link, row.run))
            elif row.look == "error":
                form.addRow(_error(row))
            else:
                form.addRow(_prose(row.text, row.look))
        return text_area

    def _follow_link(self, run: int | None) -> None:
        self.setFocus()  # the link is about to go
        self.run_requested.emit(run)


class _RunLink(Button):
    def __init__(self, row: DetailRow) -> None:
        super().__init__(row.text, "flat", None if row.status else "arrow-right")
        self.setObjectName(f"run_link:{row.run}")
        self.setProperty("link", True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setToolTip(tooltip(row.text))
        if row.status:
            self.setIcon(status_icon(row.status))
            self.setAccessibleDescription(status_word(row.status))

    def resizeEvent(self, event: QResizeEvent) -> None:
        shown = self.fontMetrics().elidedText(self.accessibleName(), Qt.TextElideMode.ElideMiddle, self.width() - 34)
        self.setText(shown.replace("&", "&&"))


def _heading(details: RunDetails) -> QHBoxLayout:
    names, row = QVBoxLayout(), QHBoxLayout()
    names.setSpacing(0)
    title, subtitle = ElidedLabel("lead"), ElidedLabel("caption")
    for line, text in ((title, details.title), (subtitle, details.subtitle)):
        line.say(text)
        names.addWidget(line)
    row.setSpacing(10)
    row.addWidget(IconTile(kind=details.kind) if details.kind else IconTile(icon_name="history"))
    row.addLayout(names, 1)
    return row


def _prose(text: str, look: LabelLook = "plain") -> Label:
    label = Label(text, look, wrap=True)
    label.setMinimumWidth(1)  # a word with no end must not widen the panel
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def _error(row: DetailRow) -> QFrame:
    frame = QFrame()
    frame.setObjectName("run_error")
    column = QVBoxLayout(frame)
    column.setContentsMargins(10, 8, 10, 8)
    column.setSpacing(3)
    column.addWidget(_prose(row.name, "danger"))
    if row.text:
        column.addWidget(_prose(row.text))
    return frame
