"""An open flow: what it holds now, its undo history, its findings and what is selected in it."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from loomwire_editor.document.idle_job import IdleJob
from loomwire_engine.flow import Flow, FlowChange, Node, WireKey
from loomwire_engine.validation import Finding, Structure, ValidationReport, Validator
from loomwire_engine.validation.spelling import corrected
from loomwire_engine.values.steps import Stepwise
from loomwire_i18n import language, tr

MOST_CHECKED_AT_ONCE = 200  # nodes

# The zoom and position at which a flow is looked at, which outlive its canvas.


class Viewpoint(NamedTuple):
    zoom: float
    centre: QPointF


@dataclass(frozen=True)
class Selection:
    nodes: frozenset[str] = frozenset()
    wires: frozenset[WireKey] = frozenset()


class Document(QObject):
    """An open flow: what it holds now, its undo history, its findings and what is selected in it."""

    changed = Signal(object)  # Change
    checked = Signal()  # the findings have changed, some time after the flow did
    selection_changed = Signal()

    def __init__(self, flow: Flow, path: Path | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.flow = flow
        self.path = path
        self.history = QUndoStack(self)
        self.selection = Selection()
        self._report: ValidationReport | None = None
        self._checked_with = language(), path  # findings quote the names of kinds, and read the flows beside it
        self._change: FlowChange | None = None
        self._last_checked: ValidationReport | None = None
        self._carried: tuple[ValidationReport, Flow, list[Finding]] | None = None
        self._checking = IdleJob(self)

    @property
    def report(self) -> ValidationReport:
        """Of the flow as it is now. Its structure is at hand, but reading its findings waits for the whole check."""
        if self._report is None or self._checked_with != (language(), self.path):
            self._checked_with, self._last_checked = (language(), self.path), None
            self._report = Validator().check(self.flow, self.path and self.path.parent)
        elif self._report.structure.flow is not self.flow:
            self._report = self._report.revised(self.flow, self._change)
        return self._report

    @property
    def is_large(self) -> bool:
        """Whether the flow is checked between events, since doing it within one would be felt."""
        return len(self.flow.nodes) > MOST_CHECKED_AT_ONCE

    @property
    def last_checked(self) -> ValidationReport:
        """The newest report that needs no waiting for. While it is behind the flow, `checked` is still to come."""
        report = self.report
        if self._last_checked is None or not self.is_large:
            self._last_checked = report
            self._checking.cancel()
        elif report is not self._last_checked and not self._checking.busy:
            # A check that has begun goes on to its end, or steady typing would keep the findings from ever changing.
            if report.is_checked and report.findings is self._last_checked.findings:  # nodes have only moved
                self._last_checked = report
            else:
                self._checking.start(Stepwise(report.steps), partial(self._take_checked, report))
        return self._last_checked

    @property
    def findings(self) -> list[Finding]:
        """To show, never to decide by: for a moment after an edit of a large flow, they are the earlier ones."""
        last = self.last_checked
        if last is self.report:
            return last.findings
        if self._carried is None or self._carried[0] is not last or self._carried[1] is not self.flow:
            self._carried = last, self.flow, _carried_over(last, self.report.structure)
        return self._carried[2]

    def report_on(self, node: str) -> ValidationReport:
        """For showing what a node can read: `last_checked`, unless the node has come or changed its place since."""
        last, now = self.last_checked, self.node(node)
        known = last.structure.nodes.get(node)
        return last if known and (known.kind, known.parent) == (now.kind, now.parent) else self.report

    def judge(self, flow: Flow) -> Stepwise[Finding | None]:
        """Why the rules refuse this edit, if they do. It is done on return, but for the races of a large flow."""
        verdict = Stepwise(partial(self.report.judge_change, flow))
        verdict.advance() if self.is_large else verdict.result()
        return verdict

    def recheck_calls(self) -> None:
        """A flow that this one calls may have been saved since."""
        if (before := self._report) and before.reads_other_flows:
            shown = self.findings
            self._report = ValidationReport(self.report.structure, folder=self.report.folder)
            if self.findings != shown:
                self.checked.emit()

    def _take_checked(self, report: ValidationReport) -> None:
        if self._checked_with == (language(), self.path):
            self._last_checked = report
        self.checked.emit()

    def correct(self, finding: Finding) -> None:
        if finding.correction and finding in (*self.report.findings, *self.report.advice(finding.node or "")):
            self.edit(tr("inspector.use_name", name=finding.correction.name), corrected(self.flow, finding))

    def node(self, node_id: str) -> Node:
        return self.report.structure.nodes[node_id]

    def edit(self, name: str, flow: Flow, *, merge_key: object = None) -> None:
        """One undo step. Edits in a row with an equal `merge_key`, such as typing in one field, share a step."""
        if flow is not self.flow:
            self.history.push(_EditCommand(self, name, flow, merge_key))

    def select(self, selection: Selection) -> None:
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def _become(self, flow: Flow) -> None:
        change, selected = FlowChange(self.flow, flow), self.selection
        self.flow, self._change = flow, change
        wires = selected.wires and selected.wires & {wire.key for wire in flow.wires}
        self.selection = Selection(selected.nodes - change.removed_nodes, wires)
        self.changed.emit(change)
        if self.selection != selected:
            self.selection_changed.emit()


def _carried_over(earlier: ValidationReport, now: Structure) -> list[Finding]:
    """An earlier flow's findings, less those on what has gone, and pointing into no text that may have changed."""
    wires = {wire.key for wire in now.flow.wires} if any(each.wire for each in earlier.findings) else set()
    carried = []
    for each in earlier.findings:
        if (each.node and each.node not in now.nodes) or (each.wire and each.wire not in wires):
            continue
        is_edited = each.node and now.nodes[each.node].config is not earlier.structure.nodes[each.node].config
        carried.append(replace(each, span=None, line=None, correction=None) if is_edited else each)
    return carried


class _EditCommand(QUndoCommand):
    def __init__(self, document: Document, name: str, after: Flow, merge_key: object) -> None:
        super().__init__(name)
        self._document, self._merge_key = document, merge_key
        self._before, self._after = document.flow, after

    def redo(self) -> None:
        self._document._become(self._after)

    def undo(self) -> None:
        self._document._become(self._before)

    def id(self) -> int:
        return -1 if self._merge_key is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _EditCommand) or other._merge_key != self._merge_key:
            return False
        self._after = other._after
        return True
