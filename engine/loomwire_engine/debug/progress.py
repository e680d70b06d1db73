"""A run's progress as the canvas draws it: each node's last step in the rounds that are on view."""

from typing import NamedTuple

from loomwire_engine.debug.timeline import Timeline
from loomwire_engine.flow import BODY
from loomwire_engine.walk import StepStatus


class FlowProgress(NamedTuple):
    statuses: dict[str, StepStatus]
    taken: set[tuple[str, str]]  # node, port
    rounds: dict[str, tuple[int, int]]  # by loop: its round, and how many it has as far as that is known


def progress_at(timeline: Timeline, position: int) -> FlowProgress:
    state, nodes = timeline.state_at(position), timeline.program_at(position).nodes
    progress = FlowProgress({}, set(), {})
    latest = {name: entry for name in nodes if (entry := timeline.latest_entry(name, position))}
    on_view: dict[str | None, tuple[int, ...]] = {None: ()}
    for entry in sorted(latest.values(), key=lambda entry: entry.visit):
        on_view[nodes[entry.node].node.parent] = entry.rounds
    for depth, loop in enumerate(state.loops, 1):
        name = loop.visit.node
        on_view[name] = state.rounds[:depth]
        progress.statuses[name] = StepStatus.FAILED if state.ending else StepStatus.WAITING
        progress.rounds[name] = (loop.round, loop.rounds or loop.round)

    for name, compiled in nodes.items():  # a loop comes before what it holds
        parent, last = compiled.node.parent, latest.get(name)
        if last and last.rounds == on_view.get(parent) and (parent is None or parent in progress.statuses):
            progress.statuses[name] = last.status
            if last.port:
                progress.taken.add((name, last.port))
            inner = on_view.get(name, ())
            if name not in progress.rounds and inner and inner[:-1] == last.rounds:
                progress.rounds[name] = (inner[-1], inner[-1])
        if progress.rounds.get(name, (0, 0))[0]:
            progress.taken.add((name, BODY))
        else:
            on_view.pop(name, None)
    if state.pending and not state.ending:
        progress.statuses[state.pending.node] = StepStatus.WAITING
    return progress
