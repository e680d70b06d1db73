"""The names that an expression sees at one point of a run."""

from collections.abc import Mapping
from datetime import datetime

from loomwire_engine.expressions import Read
from loomwire_engine.expressions.operators import look_up
from loomwire_engine.kinds.base import Here
from loomwire_engine.values import Json, format_iso
from loomwire_engine.walk.disclosure import HiddenValueTracker
from loomwire_engine.walk.program import Program
from loomwire_engine.walk.state import OpenLoop, RunState
from loomwire_i18n import Refusal


class Scope(Here):
    __slots__ = ("_loops", "_program", "_state", "observer", "secrets")

    def __init__(self, program: Program, state: RunState, now: datetime, loops: list[OpenLoop] | None = None) -> None:
        super().__init__(now)
        self._program, self._state = program, state
        self._loops = state.loops if loops is None else loops
        self.secrets: Mapping[str, Json] = {}
        self.observer = HiddenValueTracker(state, self) if state.hidden.paths or state.hidden.lost else None

    def __getitem__(self, name: str) -> Json:
        if name in self.assigned:
            return self.assigned[name]
        for loop in reversed(self._loops):
            if self._program.nodes[loop.visit.node].item_name == name:
                return loop.item
        variables = self._state.variables
        return variables[name] if name in variables else self._reserved(name)

    def _reserved(self, name: str) -> Json:
        state = self._state
        match name:
            case "input":
                return state.input
            case "loop" if self._loops:
                return _loop_facts(self._loops[-1])
            case "error" if state.error:
                return state.error.shown(as_worded=True)
            case "now":
                return format_iso(self.now)
            case "run":
                return state.run
            case "secrets":
                return dict(self.secrets)
        raise KeyError(name)

    def values_at(self, reads: Mapping[str, Read]) -> dict[str, Json]:
        """The value at each path that has one."""
        found = {}
        for path, read in reads.items():
            try:
                value = self[read.name]
                for key in read.keys:
                    value = look_up(value, key)
            except (LookupError, Refusal):
                continue
            found[path] = value
        return found


def _loop_facts(loop: OpenLoop) -> Json:
    facts: dict[str, Json] = {"index": loop.round, "index0": loop.round - 1, "first": loop.round == 1}
    if loop.items is not None:
        facts |= {"last": loop.round == len(loop.items), "length": len(loop.items)}
    return facts
