"""Makes a failed run ready to go on. Nothing here walks it."""

from collections.abc import Mapping
from dataclasses import replace

from loomwire_engine.flow import BODY, NEXT
from loomwire_engine.kinds.base import Result
from loomwire_engine.values import Json
from loomwire_engine.values.credentials import credentials_in
from loomwire_engine.walk.entries import Entry
from loomwire_engine.walk.program import Program
from loomwire_engine.walk.state import Frame, Mark, State, Wait
from loomwire_i18n import Reason, Refusal


def reopen(program: Program, failed: State, variables: Mapping[str, Json]) -> State:
    """The state that tries the failed step again, with fresh attempts and as no new visit."""
    state = failed.copy()
    state.ending = state.failure = None
    for name, value in variables.items():
        if name == "input":
            state.take_input(program, value)
        else:
            state.hidden = state.hidden.with_texts(credentials_in({name: value}))
            state.assign(program, name, value)
    if state.pending and state.pending.wait is Wait.ATTEMPT:
        state.pending = state.pending._replace(earlier_attempts=state.pending.attempt, until=None)
    elif _at_beacon(state):
        visit = state.loops[-1].visit
        visit = visit._replace(attempt=visit.attempt + 1, earlier_attempts=visit.attempt)
        state.loops[-1] = state.loops[-1]._replace(visit=visit)
    return state


def declare_done(program: Program, failed: State, result: Json) -> State:
    """Once reopened, it takes the failed step's `next` port with this result. Raises `Refusal` if it has none."""
    place = program.places[failed.node or ""]
    if NEXT not in place.kind.ports or not (failed.pending or _at_beacon(failed)):
        raise Refusal(Reason("step_cannot_be_done", node=place.node.title))
    state = failed.copy()
    state.declared = Result(result)
    return state


def refit(old: Program, new: Program, failed: State, ended: Mapping[str, Entry]) -> State:
    """The same state on a corrected flow. Raises `Refusal` if its shape no longer fits.

    `ended` has the entry of each node that has finished in the rounds that are open. Nodes come off the stack
    in one fixed order, so settling their ports again leads to the failed node, with the stack that belongs there.
    """
    goal, open_loops = failed.node or "", [loop.visit.node for loop in failed.loops]
    for name in (goal, *open_loops):
        if name not in new.places or new.places[name].kind is not old.places[name].kind:
            raise _misfit(Reason("misfit_node_gone", node=old.places[name].node.title))
    regions = (None, *open_loops)
    finished = {name for name in ended if name in new.places and new.places[name].node.parent in regions}

    state = failed.copy()
    state.stack, state.arrivals, state.errors = [Frame(new.trigger, Mark.RUN)], {}, {}
    state.hidden = state.hidden.with_paths(new.sensitive_paths)
    to_enter = open_loops.copy()
    while state.stack and state.stack[-1].mark is not Mark.BEACON and state.stack[-1] != (goal, Mark.RUN):
        name, mark = state.stack.pop()
        place, state.error = new.places[name], state.errors.pop(name, None)
        if mark is Mark.RUN and to_enter[:1] == [name]:
            state.stack.append(Frame(to_enter.pop(0), Mark.BEACON))
            state.settle(new, place.body, BODY)
        elif mark is Mark.PASS or name in finished:
            finished.discard(name)
            entry = ended[name] if mark is Mark.RUN else None
            if entry and entry.failure:
                state.error = replace(entry.failure, visit=entry.visit)
            state.settle(new, place.wires, entry.port if entry else None)
        else:
            raise _misfit(Reason("misfit_node_before", node=place.node.title, failed=new.places[goal].node.title))

    at_beacon = _at_beacon(failed)
    if state.stack[-1:] != [(goal, Mark.RUN)] or to_enter != ([goal] if at_beacon else []):
        raise _misfit(Reason("misfit_node_moved", node=new.places[goal].node.title))
    if again := [name for name in finished if not at_beacon or new.places[name].node.parent != goal]:
        raise _misfit(Reason("misfit_node_again", node=new.places[min(again)].node.title))
    state.error = state.errors.pop(goal, None) or failed.error
    state.errors |= {name: failed.errors[name] for name in open_loops if name in failed.errors}
    if failed.pending or at_beacon:
        state.stack[-1:] = [Frame(goal, Mark.BEACON)] if at_beacon else []
    return state


def _at_beacon(state: State) -> bool:
    return state.pending is None and bool(state.stack) and state.stack[-1].mark is Mark.BEACON


def _misfit(detail: Reason) -> Refusal:
    return Refusal(Reason("flow_does_not_fit", detail=detail))
