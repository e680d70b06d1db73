"""Follows hidden values through expressions and failures, so that what is made of them is hidden too."""

from collections.abc import Iterator
from contextlib import suppress

from loomwire_engine.expressions import Read
from loomwire_engine.expressions.budget import Namespace
from loomwire_engine.expressions.operators import look_up
from loomwire_engine.kinds.base import Failure
from loomwire_engine.values import Json, dump_json
from loomwire_engine.values.hidden import MASK, Hidden, has_mask
from loomwire_engine.values.shape import spell_path
from loomwire_engine.walk.program import CompiledNode
from loomwire_engine.walk.state import RunState
from loomwire_i18n import Reason, Refusal

_NO_QUOTES = ("path", "status", "target")  # a reason's values that hold no data


class HiddenValueTracker:
    """Observes one scope's expressions. It adds to the state's `hidden`, and to nothing else."""

    def __init__(self, state: RunState, variables: Namespace) -> None:
        self._state, self._variables = state, variables
        self.follows = True  # not needed where the result is hidden whole

    def reading(self, reads: tuple[Read, ...]) -> None:
        """A mask must never stand in for a value that is lost."""
        for read in reads if self._state.hidden.lost else ():
            with suppress(LookupError):
                value = self._variables[read.name]
                for key in read.keys:
                    value = value if value == MASK else look_up(value, key)
                if read.name != "secrets" and has_mask(value):
                    raise Refusal(Reason("hidden_value_lost", path=spell_path((read.name, *read.keys))))

    def made(self, value: Json, reads: tuple[Read, ...]) -> None:
        hidden = self._state.hidden
        if self.follows and any(hidden.covers(".".join((read.name, *map(str, read.keys)))) for read in reads):
            self._state.hidden = hidden.with_all_of(value)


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
