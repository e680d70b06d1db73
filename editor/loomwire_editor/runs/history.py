"""A run's steps, indexed as they come, so that following a long run costs only what is new."""

from bisect import insort
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from loomwire_editor.document.decorations import RunDecorations
from loomwire_editor.widgets.names import card_title
from loomwire_engine.flow import BODY, Node
from loomwire_engine.walk import LedgerEntry

if TYPE_CHECKING:
    from loomwire_engine.runtime import RunReport, Step

Rounds = tuple[int, ...]
PickedRounds = Mapping[str, int]  # by loop; one that is left out shows its latest round


class RunHistory:
    def __init__(self, report: "RunReport") -> None:
        self.report = report
        self.nodes: dict[str, Node] = {node.id: node for node in report.version.flow.nodes}
        self.visits: list[int] = []  # in the order in which they began
        self._attempts: dict[int, list[LedgerEntry]] = {}
        self._open: dict[int, Step] = {}
        self._regions: dict[tuple[str | None, Rounds], dict[str, int]] = {}  # each round's visits, by node
        self._rounds: dict[tuple[str, Rounds], int] = {}  # how many a loop has begun, within the rounds around it
        self._read = 0
        self.extend(report)

    def leads_to(self, report: "RunReport") -> bool:
        same = (report.run.key, report.version.id) == (self.report.run.key, self.report.version.id)
        return same and report.revealed == self.report.revealed and len(report.entries) >= self._read

    def extend(self, report: "RunReport") -> None:
        for entry in report.entries[self._read :]:
            self._place(entry).append(entry)
        self.report, self._read, self._open = report, len(report.entries), {}
        if state := report.state:
            visits = [each.visit for each in (*(loop.visit for loop in state.loops), state.pending) if each]
            ended = [entry for visit in visits for entry in self._attempts.get(visit, ())]
            self._open = {step.last.visit: step for step in replace(report, entries=ended).steps}
            for step in self._open.values():
                self._place(step.last)
            for depth, loop in enumerate(state.loops):
                self._rounds[loop.visit.node, state.rounds[:depth]] = loop.round

    def step(self, visit: int) -> "Step | None":
        from loomwire_engine.runtime import Step

        attempts = self._attempts.get(visit)
        return self._open.get(visit) or (Step(attempts[-1], tuple(attempts)) if attempts else None)

    def title(self, node: str) -> str:
        return card_title(self.nodes[node]) if node in self.nodes else node

    def loops_around(self, node: str) -> list[str]:
        """Outermost first."""
        parent = self.nodes[node].parent if node in self.nodes else None
        return [*self.loops_around(parent), parent] if parent else []

    def view(self, picked: PickedRounds) -> "tuple[RunDecorations, dict[str, Step]]":
        """One round of each loop: its marks for the canvas, and its steps by node."""
        steps: dict[str, Step] = {}
        rounds: dict[str, tuple[int, int]] = {}
        regions: list[tuple[str | None, Rounds]] = [(None, ())]
        for region in regions:
            for node, visit in self._regions.get(region, {}).items():
                if step := self.step(visit):
                    steps[node] = step
                if begun := self._rounds.get((node, region[1])):
                    rounds[node] = min(picked.get(node, begun), begun), begun
                    regions.append((node, (*region[1], rounds[node][0])))
        taken = {(node, step.last.port) for node, step in steps.items() if step.last.port}
        statuses = {node: step.last.status for node, step in steps.items()}
        taken |= {(loop, BODY) for loop in rounds}
        return RunDecorations(statuses, frozenset(taken), rounds, self._current(regions), self._planned(steps)), steps

    def _planned(self, shown: "dict[str, Step]") -> dict[str, int]:
        loops, visits = self.report.state.loops if self.report.state else (), {s.last.visit for s in shown.values()}
        return {loop.visit.node: loop.rounds for loop in loops if loop.rounds and loop.visit.visit in visits}

    def _current(self, shown: list[tuple[str | None, Rounds]]) -> str | None:
        state = self.report.state
        if state is None or state.node not in self.nodes or self.report.status.has_ended:
            return None
        return state.node if (self.nodes[state.node].parent, state.rounds) in shown else None

    def _place(self, entry: LedgerEntry) -> list[LedgerEntry]:
        if entry.visit not in self._attempts:
            self._attempts[entry.visit] = []
            insort(self.visits, entry.visit)
            loop = self.nodes[entry.node].parent if entry.node in self.nodes else None
            self._regions.setdefault((loop, entry.rounds), {})[entry.node] = entry.visit
            if loop and entry.rounds:
                place = loop, entry.rounds[:-1]
                self._rounds[place] = max(self._rounds.get(place, 0), entry.rounds[-1])
        return self._attempts[entry.visit]


def history_of(report: "RunReport", earlier: RunHistory | None) -> RunHistory:
    if earlier is None or not earlier.leads_to(report):
        return RunHistory(report)
    earlier.extend(report)
    return earlier
