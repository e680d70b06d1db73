"""What a drawing of the flow shows at one moment: each node's last step in the rounds that are on view."""

from typing import NamedTuple

from loomwire_engine.debug.timeline import Timeline
from loomwire_engine.flow import BODY
from loomwire_engine.walk import StepStatus


class FlowProgress(NamedTuple):
    statuses: dict[str, StepStatus]
    taken: set[tuple[str, str]]  # node, port
    rounds: dict[str, tuple[int, int]]  # by loop: its round, and how many it has as far as that is known


def progress_at(timeline: Timeline, position: int) -> FlowProgress:
    state, compiled_nodes = timeline.state_at(position), timeline.program_at(position).nodes
    picture = FlowProgress({}, set(), {})
    latest = {name: entry for name in compiled_nodes if (entry := timeline.latest_entry(name, position))}
    on_view: dict[str | None, tuple[int, ...]] = {None: ()}
    for entry in sorted(latest.values(), key=lambda entry: entry.visit):
        on_view[compiled_nodes[entry.node].node.parent] = entry.rounds
    for depth, loop in enumerate(state.loops, 1):
        name = loop.visit.node
        on_view[name] = state.rounds[:depth]
        picture.statuses[name] = StepStatus.FAILED if state.ending else StepStatus.WAITING
        picture.rounds[name] = (loop.round, loop.rounds or loop.round)

    for name, compiled in compiled_nodes.items():  # a loop comes before what it holds
        parent, last = compiled.node.parent, latest.get(name)
        if last and last.rounds == on_view.get(parent) and (parent is None or parent in picture.statuses):
            picture.statuses[name] = last.status
            if last.port:
                picture.taken.add((name, last.port))
            inner = on_view.get(name, ())
            if name not in picture.rounds and inner and inner[:-1] == last.rounds:
                picture.rounds[name] = (inner[-1], inner[-1])
        if picture.rounds.get(name, (0, 0))[0]:
            picture.taken.add((name, BODY))
        else:
            on_view.pop(name, None)
    if state.pending and not state.ending:
        picture.statuses[state.pending.node] = StepStatus.WAITING
    return picture
