"""What happens at a beacon: the end of one round, and whether another starts."""

from datetime import datetime
from typing import NamedTuple

from loomwire_engine.expressions import check_weight, weigh
from loomwire_engine.kinds.base import Loop
from loomwire_engine.walk.program import Program
from loomwire_engine.walk.scope import Scope
from loomwire_engine.walk.state import OpenLoop, RunState
from loomwire_i18n import Reason, Refusal


class RoundDecision(NamedTuple):
    loop: OpenLoop
    goes_on: bool
    missing: str | None = None


def next_round(program: Program, state: RunState, now: datetime) -> RoundDecision:
    """Changes nothing, so that after a `Refusal` the same turn can be tried again."""
    loop = state.loops[-1]
    current = program.nodes[loop.visit.node]
    kind, config = current.kind, current.config
    assert isinstance(kind, Loop)

    if loop.round:
        scope = Scope(program, state, now)
        if config.collect is not None and (config.collect_when is None or scope.holds(config.collect_when)):
            value = scope.evaluate(config.collect)
            loop = loop.with_collected(value, weigh(value))
            check_weight(loop.weight)
        if kind.was_last_round(config, scope):
            return RoundDecision(loop, goes_on=False)
    if loop.round == loop.rounds:
        return RoundDecision(loop, goes_on=False)

    coming = loop._replace(round=loop.round + 1, item=loop.items[loop.round] if loop.items else None)
    scope = Scope(program, state, now, [*state.loops[:-1], coming])
    if not kind.starts_round(config, scope):
        return RoundDecision(loop, goes_on=False, missing=scope.missing)
    limit = kind.round_limit(config, program.limits.rounds)
    if (loop.rounds or coming.round) > limit:
        detail = Reason("rounds_needed", count=loop.rounds) if loop.rounds else Reason("rounds_one_more")
        raise Refusal(Reason("loop_limit_exceeded", detail=detail, limit=limit))
    return RoundDecision(coming, goes_on=True)
