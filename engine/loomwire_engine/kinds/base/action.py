"""What the kinds that work outside Loomwire have in common: a request, and when it may be made again."""

from datetime import timedelta
from typing import Annotated, TypeVar

from pydantic import Field, StrictBool

from loomwire_engine.flow import ERROR, FAULT
from loomwire_engine.kinds.base.fields import Config, Duration, Variable
from loomwire_engine.kinds.base.here import Here
from loomwire_engine.kinds.base.kind import Family, Kind
from loomwire_engine.kinds.base.outcomes import Answer, Done, Effect, Failure, FailureKind, Outcome, Result
from loomwire_engine.values import Json
from loomwire_engine.values.time import MAX_DURATION

NOT_DONE = frozenset({"service_unavailable", "server_unknown", "flow_unwired"})
PERHAPS_DONE = frozenset({"service_error", "service_timeout", "outcome_unknown"})


class Retry(Config):
    attempts: Annotated[int, Field(strict=True, ge=1, le=100)] = 5
    delay: Duration = "1m"


class ActionConfig(Config):
    save_as: Variable | None = None
    retry: Retry = Field(default_factory=Retry)
    idempotent: StrictBool | None = None
    sensitive: StrictBool = False


A = TypeVar("A", bound=ActionConfig)


class Action(Kind[A]):
    family = Family.ACTION
    failure_ports = (FAULT, ERROR)

    def request(self, config: A, here: Here) -> dict[str, Json]:
        """What to do, with every template filled in. Pure."""
        raise NotImplementedError

    def idempotent_by_default(self, config: A) -> bool:
        return True

    def step(self, config: A, here: Here) -> Outcome:
        here.duration(config.retry.delay, "retry.delay")  # a mistake here must show before the effect, not after
        return Effect(self.name, self.request(config, here))

    def resume(self, config: A, here: Here, answer: Answer) -> Outcome:
        assert isinstance(answer, Result)
        return Done(result=answer.value)

    def may_be_earlier_attempt(self, failure: Failure) -> bool:
        """Whether this fault may only mean that an earlier attempt is still under way."""
        return False

    def pause_before_retry(
        self, config: A, here: Here, failure: Failure, attempts: int, *, in_doubt: bool = False
    ) -> timedelta | None:
        """None if the failure stands. `in_doubt`: the outcome of an earlier attempt is unknown."""
        idempotent = self.idempotent_by_default(config) if config.idempotent is None else config.idempotent
        if failure.kind is FailureKind.FAULT:
            safe = idempotent and in_doubt and self.may_be_earlier_attempt(failure)
        else:
            safe = failure.code in NOT_DONE or (idempotent and failure.code in PERHAPS_DONE)
        if not safe or attempts >= config.retry.attempts:
            return None
        doubled = here.duration(config.retry.delay, "retry.delay").total_seconds() * 2 ** (attempts - 1)
        seconds = max(doubled, (failure.retry_after or timedelta()).total_seconds())
        return timedelta(seconds=min(seconds, MAX_DURATION.total_seconds()))
