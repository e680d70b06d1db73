"""What the kinds that work outside the run have in common: a request, what it touches, and when it is made again."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from enum import Enum, auto
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import Field, StrictBool

from loomwire_engine.effects.context import EffectContext
from loomwire_engine.flow import ERROR, FAULT
from loomwire_engine.kinds.base.fields import Config, Duration, Variable
from loomwire_engine.kinds.base.foresight import Foresight
from loomwire_engine.kinds.base.here import Here
from loomwire_engine.kinds.base.kind import Family, Kind
from loomwire_engine.kinds.base.outcomes import Answer, Done, Effect, Failure, FailureKind, Outcome, Result
from loomwire_engine.kinds.base.pasting import Recognised
from loomwire_engine.shapes import Shape, shape_of_sample
from loomwire_engine.values import Json, dump_json
from loomwire_engine.values.time import MAX_DURATION


class Retryable(Enum):
    NEVER = auto()
    IF_IDEMPOTENT = auto()  # the work may have been done
    ALWAYS = auto()  # it surely was not


# These mean the same for every action.
SERVICE_ERRORS = MappingProxyType(
    {
        "service_unavailable": Retryable.ALWAYS,
        "service_error": Retryable.IF_IDEMPOTENT,
        "service_timeout": Retryable.IF_IDEMPOTENT,
        "outcome_unknown": Retryable.IF_IDEMPOTENT,
    }
)


class Touched(Enum):
    HOST = auto()
    COMMAND = auto()
    CODE = auto()  # source code, which is shown line by line
    FOLDER_READ = auto()
    FOLDER_CHANGED = auto()
    FLOW = auto()
    OTHER = auto()


class Touch(NamedTuple):
    """Something that a node can reach, for the question of trust. A template in it stays as it is written."""

    what: Touched
    name: str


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
    icon = "power-plug-outline"
    failure_ports = (FAULT, ERROR)
    reads_secrets = True
    reaches_out = True  # so a flow that has it must be trusted
    idempotent = False  # unless the node says otherwise
    sample_result: ClassVar[Any] = {}  # the shape of a result, with blank values; a new mock starts from it
    status_key: str | None = None  # the key of a result that says how it went; a saved case keeps it, even if sensitive
    content_key: str | None = None  # the key of a result that may hold a file; with none, a file is the whole result
    # Its usual codes. They decide retries by themselves, so that a mock is tried again just as the real thing is.
    faults: tuple[str, ...] = ()
    errors: Mapping[str, Retryable] = SERVICE_ERRORS

    def request(self, config: A, here: Here) -> dict[str, Json]:
        """What to do, with every template filled in. Pure."""
        raise NotImplementedError

    def perform(self, request: dict[str, Any], context: EffectContext) -> "Json | Result | Failure":
        """Does the work, on a worker's thread, and gives the result. It may raise `Fault` or `Error`."""
        raise NotImplementedError

    def touches(self, config: A, folder: Path) -> Iterable[Touch]:
        """`folder` is the flow's."""
        return [Touch(Touched.OTHER, dump_json(config.model_dump(by_alias=True, exclude_unset=True, mode="json")))]

    def sample_for(self, config: A) -> Any:
        """`sample_result`, where a node's settings say more about it."""
        return self.sample_result

    def result_shape(self, config: A, known: Foresight) -> Shape:
        return shape_of_sample(self.sample_for(config))

    def needs_folder(self, draft: dict[str, Any]) -> bool:
        """Whether its work depends on where the flow's file is."""
        return False

    def recognise(self, text: str) -> Recognised | None:
        """For text that is pasted on the canvas. Raises `Refusal` if it is this kind's, but cannot be read."""
        return None

    def needs_servers(self, request: dict[str, Any]) -> bool:
        return False

    def is_idempotent(self, config: A) -> bool:
        """Where the node does not say."""
        return self.idempotent

    def may_repeat(self, config: A) -> bool:
        return self.is_idempotent(config) if config.idempotent is None else config.idempotent

    def only_reads(self, config: A) -> bool:
        """Whether it surely changes nothing, so that a trial may do it without asking."""
        return False

    def retryable(self, failure: Failure, *, in_doubt: bool) -> Retryable:
        """`in_doubt`: the outcome of an earlier attempt is unknown."""
        if failure.kind is FailureKind.FAULT:
            return Retryable.NEVER
        return self.errors.get(failure.code) or SERVICE_ERRORS.get(failure.code, Retryable.NEVER)

    def step(self, config: A, here: Here) -> Outcome:
        return Effect(self.name, self.checked_request(config, here))

    def checked_request(self, config: A, here: Here) -> dict[str, Json]:
        here.duration(config.retry.delay, "retry.delay")  # a mistake here must show before the work, not after
        return self.request(config, here)

    def resume(self, config: A, here: Here, answer: Answer) -> Outcome:
        assert isinstance(answer, Result)
        return Done(result=answer.value)

    def pause_before_retry(
        self, config: A, here: Here, failure: Failure, attempts: int, *, in_doubt: bool = False
    ) -> timedelta | None:
        """None if the failure stands."""
        retryable = self.retryable(failure, in_doubt=in_doubt)
        safe = retryable is Retryable.ALWAYS or (self.may_repeat(config) and retryable is Retryable.IF_IDEMPOTENT)
        if not safe or attempts >= config.retry.attempts:
            return None
        doubled = here.duration(config.retry.delay, "retry.delay").total_seconds() * 2 ** (attempts - 1)
        seconds = max(doubled, (failure.retry_after or timedelta()).total_seconds())
        return timedelta(seconds=min(seconds, MAX_DURATION.total_seconds()))
