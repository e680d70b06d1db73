"""The stack machine. It is pure: time and answers come in as values, and requests go out as values."""

from loomwire_engine.walk.ledger import LedgerEntry, StepStatus
from loomwire_engine.walk.program import Program
from loomwire_engine.walk.repair import declare_done, refit, reopen
from loomwire_engine.walk.scope import Scope
from loomwire_engine.walk.state import OpenLoop, PendingVisit, RunEnding, RunState, WaitKind
from loomwire_engine.walk.walker import Transition, answer_by_clock, begin, resolve_request, step, withhold_request

__all__ = [
    "LedgerEntry",
    "OpenLoop",
    "PendingVisit",
    "Program",
    "RunEnding",
    "RunState",
    "Scope",
    "StepStatus",
    "Transition",
    "WaitKind",
    "answer_by_clock",
    "begin",
    "declare_done",
    "refit",
    "reopen",
    "resolve_request",
    "step",
    "withhold_request",
]
