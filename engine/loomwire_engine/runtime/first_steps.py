"""Starts a run and takes its first steps in the same transaction, so that a short one needs one commit and no claim.

Other writers wait meanwhile. So only steps that compute, succeed and are quick are taken here. The first that is
otherwise leaves no trace, since the walker does no I/O, and a worker takes it in the usual way. So it is with a
node that this process has not visited yet, since parsing its expressions may take long.
"""

import time
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from loomwire_engine.expressions.budget import briefly
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Action
from loomwire_engine.runtime.endings import end_run
from loomwire_engine.runtime.recording import StepRecord
from loomwire_engine.runtime.starting import add_run, enqueue_run
from loomwire_engine.store import calls
from loomwire_engine.store.columns import MILLISECOND
from loomwire_engine.store.database import Store
from loomwire_engine.store.publications import Publication
from loomwire_engine.store.statuses import RunStatus
from loomwire_engine.store.stored_state import StoredState
from loomwire_engine.values import Json
from loomwire_engine.walk import Program, RunState, step

CPU_SECONDS = 0.003  # for a run
MOST_WORK = 10_000  # for an expression, which is some milliseconds


class Started(NamedTuple):
    run: int
    response: Json = None
    has_ended: bool = False


def start_and_walk(connection: sa.Connection, published: Publication, given: Json, request: dict[str, Json]) -> Started:
    """As `start_run` for a trigger, in a process that may walk the flow's runs."""
    version, record = published.version, StepRecord()
    run, state = add_run(connection, version, given, pool=published.pool, starter=version.author, request=request)
    now = run.started_at
    if version.flow.limits.concurrent is None:  # or the queue decides when it may begin
        state, now = _walk(version.program, state, now, record)
    if state.ending and run.linked:
        calls.lock_linked_runs(connection)
    stored = StoredState(Store.of(connection))
    record.pack(run, state, stored)(connection)
    if state.ending:
        end_run(connection, run, RunStatus(state.ending), stored.continuation, now)
    else:
        enqueue_run(connection, run, version, stored.continuation)
    return Started(run.id, record.response, state.ending is not None)


def _walk(program: Program, state: RunState, start: datetime, record: StepRecord) -> tuple[RunState, datetime]:
    """Gives the last state, and its time."""
    now, ticks, until = start, time.monotonic(), time.thread_time() + CPU_SECONDS
    plugged_in = [each.kind for each in KINDS.plugins]  # nothing bounds their steps
    state.forks = True
    with suppress(Exception), briefly(MOST_WORK, until):  # the worker meets a real error again, and reports it
        while state.node and not state.ending and time.thread_time() < until:
            node = program.nodes[state.node]
            if isinstance(node.kind, Action) or node.kind in plugged_in or not node.is_compiled:
                break
            now = start + int((time.monotonic() - ticks) * 1000) * MILLISECOND
            after = (transition := step(program, state, now)).state
            if transition.request or after.pending or after.is_forked or after.failure:
                break
            record.note(transition)
            state = after
    return state, now
