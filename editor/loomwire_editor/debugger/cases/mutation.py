"""Check my tests: the check of one flow's cases, and the list of the mistakes that they do not notice."""

from collections import defaultdict
from threading import Event
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar

from loomwire_editor.background import JobRunner
from loomwire_editor.debugger.panel_column import PanelColumn
from loomwire_editor.debugger.session import DebugSession
from loomwire_editor.document.flow_comparison import behaves_the_same
from loomwire_editor.forms.controls import LinkButton
from loomwire_editor.lists.rows import ListRow, RowList
from loomwire_editor.widgets.basic import ElidedLabel
from loomwire_engine.debug.cases.model import Case
from loomwire_engine.flow import Flow, Node
from loomwire_engine.validation import Finding, FlowInvalid, Severity
from loomwire_i18n import Reason, Refusal, tr

if TYPE_CHECKING:
    from loomwire_engine.debug.mutation.checking import MutationResult, Survivor


class MutationCheck(QObject):
    """Its result holds for one version of the flow and of its cases. With any other it is stale."""

    changed = Signal()

    def __init__(self, parent: QObject, session: DebugSession) -> None:
        super().__init__(parent)
        self._session, self._jobs = session, JobRunner(self)
        self.result: MutationResult | None = None
        self.trouble: Reason | None = None
        self.is_stale = False
        self.progress = [0, 0]  # done and total, written by the job's thread
        self._cases: list[Case] = []
        self._checked: tuple[Flow, list[Case]] | None = None
        session.document.changed.connect(self._compare)

    @property
    def busy(self) -> bool:
        return self._jobs.busy

    @property
    def is_open(self) -> bool:
        return self._checked is not None

    @property
    def nodes(self) -> dict[str, Node]:
        return self._session.document.report.structure.nodes

    @property
    def marks(self) -> dict[str, list[str]]:
        """By node, what no case notices."""
        marks = defaultdict(list)
        for mutant, _ in self.result.survivors if self.result and not self.is_stale else ():
            marks[mutant.node].append(str(mutant.unnoticed))
        return dict(marks)

    def follow_cases(self, cases: list[Case]) -> None:
        self._cases = cases
        self._compare()

    def start(self) -> None:
        from loomwire_engine.debug.mutation.checking import check_cases

        session, cases, progress = self._session, self._cases, [0, 0]
        flow, name, flows = session.document.flow, session.name, session.called_flows()

        def note(done: int, total: int) -> None:
            progress[:] = done, total

        def work(cancelled: Event) -> "MutationResult":
            try:
                return check_cases(cases, flow, name, flows, note, cancelled.is_set)
            except FlowInvalid as errors:
                raise Refusal(Reason("case_flow_invalid", problem=errors.findings[0].reason)) from None

        self._jobs.start(work, self._take, self._refuse)
        self._checked, self.progress = (flow, cases), progress
        self.result, self.trouble, self.is_stale = None, None, False
        self.changed.emit()

    def close(self) -> None:
        self._jobs.cancel()
        self._checked, self.result, self.trouble, self.is_stale = None, None, None, False
        self.changed.emit()

    def _take(self, result: "MutationResult") -> None:
        self.result = result
        self.changed.emit()

    def _refuse(self, reason: Reason) -> None:
        self.trouble = reason
        self.changed.emit()

    def _compare(self) -> None:
        """Undoing an edit makes a result good again. A check that is under way is given up."""
        if self._checked is None:
            return
        flow, cases = self._checked
        is_same = cases == self._cases and behaves_the_same(flow, self._session.document.flow)
        if not is_same:
            self._jobs.cancel()
        if (is_stale := not is_same or not (self.result or self.trouble or self.busy)) != self.is_stale:
            self.is_stale = is_stale
            self.changed.emit()


class SurvivorList(PanelColumn):
    taken = Signal(object)  # a `Finding` that leads to the mistake's place
    check_requested = Signal()

    def __init__(self) -> None:
        rows = RowList(tr("mutation.survivors"))
        super().__init__("", rows)
        self.rows, self._summary = rows, ElidedLabel("caption")
        self._check: MutationCheck | None = None
        self._bar, self._again = QProgressBar(textVisible=False), LinkButton(tr("mutation.again"), "refresh")
        self._bar.setAccessibleName(tr("mutation.check"))
        self._bar.setFixedSize(120, 6)
        rows.setObjectName("survivors")
        self._summary.setObjectName("mutation_summary")
        self._bar.setObjectName("mutation_progress")
        self._again.setObjectName("check_again")
        line = QHBoxLayout()
        line.setSpacing(10)
        line.addWidget(self._summary, 1)
        line.addWidget(self._bar)
        line.addWidget(self._again)
        self._heading.insertLayout(0, line, 100)  # in place of a title, since the panel is low
        self.add_action("close_survivors", tr("mutation.close"), "close", "", self._close)
        self._again.clicked.connect(self.check_requested)
        rows.taken.connect(self._go_to)
        self._ticks = QTimer(self, interval=100)
        self._ticks.timeout.connect(self._show_progress)

    def follow(self, check: MutationCheck) -> None:
        self._check, result = check, check.result
        self.setVisible(check.is_open)
        self._bar.setVisible(check.busy)
        self._again.setVisible(check.is_stale)
        survivors = result.survivors if result else []
        self.rows.empty = tr("mutation.all_caught") if result and result.total and not check.is_stale else ""
        self.rows.show_rows([_row(each, check) for each in survivors if each.mutant.node in check.nodes])
        self.rows.viewport().update()
        self._ticks.stop()
        if check.busy:
            self._ticks.start()
            self._show_progress()
        elif check.is_stale:
            self._summary.say(tr("mutation.stale"))
        elif result and result.failing_cases:
            self._summary.say(f"{result} {tr('mutation.failing', number=result.failing_cases)}")
        else:
            self._summary.say(str(result or check.trouble or ""))

    def _close(self) -> None:
        assert self._check
        self._check.close()

    def _show_progress(self) -> None:
        assert self._check
        done, total = self._check.progress
        self._bar.setMaximum(total)
        self._bar.setValue(done)
        self._summary.say(tr("mutation.trying", done=done, total=total) if total else "")

    def _go_to(self, survivor: "Survivor") -> None:
        assert self._check
        mutant = survivor.mutant
        span = None if self._check.is_stale else mutant.span
        self.taken.emit(Finding(mutant.unnoticed, Severity.WARNING, node=mutant.node, path=mutant.path, span=span))


def _row(survivor: "Survivor", check: MutationCheck) -> ListRow:
    node, aside = check.nodes[survivor.mutant.node], "" if survivor.reached else tr("mutation.unreached")
    return ListRow(node.title, str(survivor.mutant.unnoticed), survivor, node.kind, aside=aside, greyed=check.is_stale)
