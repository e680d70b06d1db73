"""The names that an expression sees at one point of a run, and the tracking of hidden values through it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from decimal import Decimal

from loomwire_engine.expressions import Read
from loomwire_engine.expressions.operators import look_up
from loomwire_engine.kinds.base import Failure, Here
from loomwire_engine.kinds.base.web_request import NO_REQUEST
from loomwire_engine.values import FileValue, Json, dump_json, format_iso
from loomwire_engine.values.hidden import MASK, NOTHING, Hidden, has_mask
from loomwire_engine.values.json import first_leaf
from loomwire_engine.values.matching import SHORTEST_ANYWHERE
from loomwire_engine.values.shape import spell_path
from loomwire_engine.walk.program import CompiledNode, Program
from loomwire_engine.walk.state import OpenLoop, RunState
from loomwire_i18n import Reason, Refusal

_NO_QUOTES = ("path", "status", "target")  # a reason's values that hold no data


class Scope(Here):
    __slots__ = ("_loops", "_program", "_state", "observer", "secrets")

    def __init__(self, program: Program, state: RunState, now: datetime, loops: list[OpenLoop] | None = None) -> None:
        Here.__init__(self, now)
        self._program, self._state = program, state
        self._loops = state.loops if loops is None else loops
        self.secrets: Mapping[str, Json] = {}
        self.observer = HiddenValueTracker(state, self) if state.hidden is not NOTHING and state.hidden else None

    def __getitem__(self, name: str) -> Json:
        if name in self.assigned:
            return self.assigned[name]
        for loop in self._loops[::-1]:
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
                return {**state.run, "request": state.run.get("request", NO_REQUEST)}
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


class HiddenValueTracker:
    """Observes one scope's expressions. It adds to the state's `hidden`, and to nothing else."""

    def __init__(self, state: RunState, variables: Scope) -> None:
        self._state, self._variables = state, variables
        self.follows = True  # not needed where the result is hidden whole
        self._short: list[str] = []  # made so far, and known only as whole words

    def reading(self, reads: tuple[Read, ...]) -> None:
        """A mask must never stand in for a value that is lost."""
        for read in reads if self._state.hidden.lost else ():
            with suppress(LookupError):
                value = self._variables[read.name]
                for key in read.keys:
                    value = value if value == MASK else look_up(value, key)
                if read.name != "secrets" and has_mask(value):
                    raise Refusal(Reason("hidden_value_lost", path=spell_path((read.name, *read.keys))))

    def made(self, value: Json, reads: tuple[Read, ...], changed: list[Json]) -> None:
        hidden = self._state.hidden
        if not self.follows:
            return
        is_sensitive = any(hidden.covers(".".join((read.name, *map(str, read.keys)))) for read in reads)
        if is_sensitive or self._is_changed_beyond_recognition(value, reads) or self._came_of_hidden(value, changed):
            self._state.hidden = hidden.with_all_of(value)
        if (
            isinstance(value, str | int)
            and len(text := str(value)) < SHORTEST_ANYWHERE
            and self._state.hidden.finds(text)
        ):
            self._short.append(text)

    def joined(self, text: str) -> None:
        """A template may have put letters or digits right beside a short hidden text."""
        hidden = self._state.hidden
        if any(each in hidden.text(text) for each in self._short if hidden.text(each) == MASK and len(each) > 1):
            self._state.hidden = hidden.with_texts([text])
        self._short.clear()

    def _is_changed_beyond_recognition(self, value: Json, reads: tuple[Read, ...]) -> bool:
        """A list or an object is judged by its first part, since a copy of a sensitive one is hidden in all of them."""
        hidden, changed = self._state.hidden, {str(at): read for at, read in enumerate(reads) if not read.bare}
        if not changed or isinstance(made := first_leaf(value), bool | None):
            return False
        sources = [part for part in map(first_leaf, self._variables.values_at(changed).values()) if hidden.finds(part)]
        if not sources or (isinstance(value, list | dict) and hidden.finds(made)):
            return False
        return isinstance(made, str) or not all(isinstance(each, str) for each in sources)  # a length tells little

    def _came_of_hidden(self, value: Json, changed: list[Json]) -> bool:
        """`changed` is what filters and comprehensions have put into the value in another form."""
        if not changed or isinstance(value, bool | None):
            return False
        hidden, sources = self._state.hidden, list({id(each): each for each in changed}.values())
        if all(isinstance(each, int | Decimal) for each in (value if isinstance(value, list) else [value])):
            # A length tells little.
            return hidden.finds([each for each in sources if isinstance(each, int | Decimal)])
        return hidden.finds(sources) or any(
            isinstance(each, FileValue) and hidden.finds_in_file(each) for each in sources
        )


def with_quotes(hidden: Hidden, compiled: CompiledNode, failure: Failure) -> Hidden:
    """For a failure that came of hidden values. It may quote them cut short or changed, and so past recognition."""
    settings = dump_json(compiled.node.config)
    return hidden.with_all_of(failure.data).with_texts(
        text for text in quotes_in(failure.reason) if text not in settings
    )


def quotes_in(reason: Reason | str) -> Iterator[str]:
    if isinstance(reason, str):
        yield reason
        return
    for name, value in reason.values.items():
        if isinstance(value, str | Reason) and name not in _NO_QUOTES:
            yield from quotes_in(value)
