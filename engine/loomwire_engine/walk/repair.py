"""Makes a failed run ready to go on. Nothing here walks it."""

from collections.abc import Mapping

from loomwire_engine.flow import BODY, NEXT
from loomwire_engine.kinds.base import Result
from loomwire_engine.values import Json
from loomwire_engine.walk.program import Program
from loomwire_engine.walk.state import Frame, Mark, State, Wait
from loomwire_i18n import Reason, Refusal


def reopen(program: Program, failed: State, variables: Mapping[str, Json]) -> State:
    """The state that tries the failed step again, with fresh attempts and as no new visit."""
    state = failed.copy()
    state.ending = state.failure = None
    for name, value in variables.items():
        if name == "input":
            state.input = program.trigger_config.admit(value)
        else:
            state.assign(program, name, value)
    if state.pending and state.pending.wait is Wait.ATTEMPT:
        state.pending = state.pending._replace(earlier_attempts=state.pending.attempt, until=None)
    elif _at_beacon(state):
        visit = state.loops[-1].visit
        visit = visit._replace(attempt=visit.attempt + 1, earlier_attempts=visit.attempt)
        state.loops[-1] = state.loops[-1]._replace(visit=visit)
    return state


def declare_done(program: Program, reopened: State, result: Json) -> State:
    """The state that takes the failed step's `next` port with this result. Raises `Refusal` if it has none."""
    place = program.places[reopened.node or ""]
    if NEXT not in place.kind.ports or not (reopened.pending or _at_beacon(reopened)):
        raise Refusal(Reason("step_cannot_be_done", node=place.node.title))
    state = reopened.copy()
    state.declared = Result(result)
    return state


def refit(old: Program, new: Program, failed: State, ports: Mapping[str, str | None]) -> State:
    """The same state on a corrected flow. Raises `Refusal` if its shape no longer fits.

    `ports` has the port taken by each node that has finished in the rounds that are open. Nodes come off the stack
    in one fixed order, so settling those ports again leads to the failed node, with the stack that belongs there.
    """
    goal, open_loops = failed.node or "", [loop.visit.node for loop in failed.loops]
    for name in (goal, *open_loops):
        if name not in new.places or new.places[name].kind is not old.places[name].kind:
            raise _misfit(Reason("misfit_node_gone", node=old.places[name].node.title))
    regions = (None, *open_loops)
    finished = {name for name in ports if name in new.places and new.places[name].node.parent in regions}

    state = failed.copy()
    state.stack, state.arrivals = [Frame(new.trigger, Mark.RUN)], {}
    to_enter = open_loops.copy()
    while state.stack and state.stack[-1].mark is not Mark.BEACON and state.stack[-1] != (goal, Mark.RUN):
        name, mark = state.stack.pop()
        place = new.places[name]
        if mark is Mark.RUN and to_enter[:1] == [name]:
            state.stack.append(Frame(to_enter.pop(0), Mark.BEACON))
            state.settle(new, place.body, BODY)
        elif mark is Mark.PASS or name in finished:
            finished.discard(name)
            state.settle(new, place.wires, ports[name] if mark is Mark.RUN else None)
        else:
            raise _misfit(Reason("misfit_node_before", node=place.node.title, failed=new.places[goal].node.title))

    at_beacon = _at_beacon(failed)
    if state.stack[-1:] != [(goal, Mark.RUN)] or to_enter != ([goal] if at_beacon else []):
        raise _misfit(Reason("misfit_node_moved", node=new.places[goal].node.title))
    if again := [name for name in finished if not at_beacon or new.places[name].node.parent != goal]:
        raise _misfit(Reason("misfit_node_again", node=new.places[min(again)].node.title))
    if failed.pending or at_beacon:
        state.stack[-1:] = [Frame(goal, Mark.BEACON)] if at_beacon else []
    return state


def _at_beacon(state: State) -> bool:
    return state.pending is None and bool(state.stack) and state.stack[-1].mark is Mark.BEACON


def _misfit(detail: Reason) -> Refusal:
    return Refusal(Reason("flow_does_not_fit", detail=detail))
