"""The `model` action: its settings, and the question that they make."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from threading import Event
from types import MappingProxyType
from typing import Annotated, Any, ClassVar

from pydantic import Field

from loomwire_engine.connections.model import MODEL
from loomwire_engine.effects.connections import Connection
from loomwire_engine.effects.context import EffectContext
from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base import (
    Action,
    ActionConfig,
    ConnectionOf,
    Duration,
    Entries,
    Failure,
    Here,
    Problem,
    Prose,
    Result,
    Retryable,
    Text,
    Touch,
    mismatch,
    unfit,
)
from loomwire_engine.kinds.base.action import SERVICE_ERRORS
from loomwire_engine.kinds.base.foresight import Foresight
from loomwire_engine.kinds.base.inputs import Input, input_problems, sample_values, shape_of_inputs
from loomwire_engine.shapes import ANY, NULL, TEXT, Shape, object_of, union
from loomwire_engine.values import FileValue, Json, JsonType, format_duration_code
from loomwire_engine.values.json import refuse_files
from loomwire_i18n import Reason, Refusal

MAX_IMAGE_MEGABYTES = 50  # of all of a question's together
_OWN_OPTIONS = ("messages", "stream")
_PAUSE_AFTER_UNFIT = timedelta(seconds=1)


class ModelConfig(ActionConfig):
    connection: Annotated[str, ConnectionOf(MODEL)]
    system: Prose = None
    prompt: Prose
    images: Text = None
    fields: list[Input] = Field(default_factory=list)
    temperature: Annotated[Decimal, Field(ge=0, le=2)] | None = None
    max_tokens: Annotated[int, Field(strict=True, ge=1)] | None = None
    options: Entries = Field(default_factory=dict)
    timeout: Duration = "5m"


class ModelKind(Action[ModelConfig]):
    name = "model"
    model = ModelConfig
    rank = 21
    icon = "creation-outline"
    expects = MappingProxyType({"images": (JsonType.FILE, JsonType.LIST, JsonType.NULL)})
    takes_files = ("images",)
    idempotent = True  # asking changes nothing
    sample_result: ClassVar = {"text": "", "usage": {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}}
    faults = ("model_refused", "http_status")
    errors = MappingProxyType({"answer_unfit": Retryable.ALWAYS, "answer_cut_off": Retryable.NEVER, **SERVICE_ERRORS})

    def check(self, config: ModelConfig) -> Iterator[Problem]:
        if not (to_text(config.prompt).strip() or config.images):
            yield Problem(("prompt",), Reason("shape_empty"))
        yield from input_problems(config.fields, "fields")
        for index, each in enumerate(config.fields):
            if each.type == "file":
                yield Problem(("fields", index, "type"), Reason("model_gives_no_file"))
        if isinstance(config.options, dict):
            yield from _option_problems(config.options)

    def summary(self, config: ModelConfig) -> str:
        return " ".join(to_text(config.prompt)[:200].split())

    def sample_for(self, config: ModelConfig) -> Json:
        return self.sample_result | ({"fields": sample_values(config.fields)} if config.fields else {})

    def touches(self, config: ModelConfig, folder: Path) -> list[Touch]:
        return []  # only its connection, which the question of trust names

    def pause_before_retry(
        self, config: ModelConfig, here: Here, failure: Failure, attempts: int, *, in_doubt: bool = False
    ) -> timedelta | None:
        """Waiting makes no answer better, so the usual pause is only for a service in trouble."""
        pause = super().pause_before_retry(config, here, failure, attempts, in_doubt=in_doubt)
        hurries = failure.code == "answer_unfit" and "delay" not in config.retry.model_fields_set
        return _PAUSE_AFTER_UNFIT if pause and hurries else pause

    def result_shape(self, config: ModelConfig, known: Foresight) -> Shape:
        usage = object_of(dict.fromkeys(self.sample_result["usage"], ANY), ANY)
        fields = {"fields": shape_of_inputs(config.fields)} if config.fields else {}
        return object_of({"text": TEXT, "usage": union(usage, NULL), **fields})

    def only_reads(self, config: ModelConfig) -> bool:
        return True

    def request(self, config: ModelConfig, here: Here) -> dict[str, Json]:
        prompt, images = here.text(config.prompt), _images(here.value(config.images))
        if not (prompt.strip() or images):
            raise unfit(("prompt",), Reason("shape_empty"))
        options = here.entries(config.options, "options")
        refuse_files(options)
        for problem in _option_problems(options):
            raise unfit(problem.path, problem.reason)
        options = {"temperature": config.temperature, "max_tokens": config.max_tokens} | options
        request: dict[str, Json] = {
            "connection": config.connection,
            "system": here.text(config.system),
            "prompt": prompt,
            "images": images,
            "fields": [each.model_dump(exclude_unset=True) for each in config.fields],
            "options": {name: value for name, value in options.items() if value is not None},
            "timeout": format_duration_code(here.duration(config.timeout, "timeout")),
        }
        return {name: value for name, value in request.items() if value}

    def perform(self, request: dict[str, Any], context: EffectContext) -> Result | Failure:
        from loomwire_engine.kinds.model.perform import perform

        return perform(request, context)

    def write_texts(
        self, connection: Connection[Any], cancelled: Event, system: str, prompt: str, names: Sequence[str]
    ) -> dict[str, str]:
        from loomwire_engine.kinds.model.asking import ask_for_texts

        return ask_for_texts(connection, cancelled, system, prompt, names)


def _option_problems(options: dict[str, Json]) -> Iterator[Problem]:
    for name in _OWN_OPTIONS:
        if name in options:
            yield Problem(("options", name), Reason("setting_reserved", name=name))


def _images(given: Json) -> list[Json]:
    """Each entry may give a file, a list of files, or null for none."""
    entries = given if isinstance(given, list) else [given]
    images: list[FileValue] = []
    for each in (item for entry in entries for item in (entry if isinstance(entry, list) else [entry])):
        if isinstance(each, FileValue):
            images.append(each)
        elif each is not None:
            raise mismatch("images", JsonType.FILE, each)
    for image in images:
        if not image.type.startswith("image/"):
            raise Refusal(Reason("request_invalid", detail=Reason("model_no_image", file=image.name, type=image.type)))
    if sum(image.size for image in images) > MAX_IMAGE_MEGABYTES * 2**20:
        raise Refusal(Reason("request_invalid", detail=Reason("model_images_large", megabytes=MAX_IMAGE_MEGABYTES)))
    return [*images]


KIND = ModelKind()
