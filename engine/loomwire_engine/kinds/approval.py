from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum
from types import MappingProxyType
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from loomwire_engine.connections.mail import MAIL
from loomwire_engine.expressions import to_text
from loomwire_engine.kinds.base import (
    Answer,
    Ask,
    Config,
    ConnectionOf,
    Decision,
    Done,
    Duration,
    Family,
    Here,
    Kind,
    Problem,
    Prose,
    Suggested,
    Template,
    Text,
    Variable,
    Verdict,
)
from loomwire_engine.kinds.base.asking import DetailTable, defaults_of
from loomwire_engine.kinds.base.foresight import Foresight
from loomwire_engine.kinds.base.here import mismatch, unfit
from loomwire_engine.kinds.base.inputs import Input, input_problems
from loomwire_engine.shapes import BOOLEAN, NULL, TEXT, Shape, object_of, shape_of_type, union
from loomwire_engine.values import FileValue, Json, JsonType, dump_json, format_iso, parse_duration
from loomwire_i18n import Reason, Refusal, tr


class OnExpiry(StrEnum):
    APPROVE = "approve"
    REJECT = "reject"
    SKIP = "skip"


_VERDICTS = {OnExpiry.APPROVE: Verdict.APPROVED, OnExpiry.REJECT: Verdict.REJECTED, OnExpiry.SKIP: Verdict.SKIPPED}


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


_one_or_several = BeforeValidator(_listed, json_schema_input_type=list[str] | str)


class ApprovalField(Input):
    """An input whose default is a template."""

    default: Template = None

    def with_default(self, value: Json) -> Input:
        """An order's number will do for a text."""
        is_spelled = self.type == "text" and isinstance(value, int | Decimal)
        return self if self.required else self.model_copy(update={"default": to_text(value) if is_spelled else value})


class ApprovalConfig(Config):
    title: Text
    details: Prose = None
    fields: list[ApprovalField] = Field(default_factory=list)
    deciders: Annotated[list[Text], _one_or_several] = Field(default_factory=list)
    mail: Annotated[str | None, ConnectionOf(MAIL)] = None
    timeout: Duration = "3d"
    on_expiry: OnExpiry = OnExpiry.REJECT
    table: Text = None
    files: Annotated[list[Text], _one_or_several] = Field(default_factory=list)
    save_as: Variable | None = None

    @property
    def literal_fields(self) -> list[Input]:
        """As far as they are known before a run: null stands for a default with an expression in it."""
        return [each.with_default(None if "{{" in dump_json(each.default) else each.default) for each in self.fields]


def _fields(config: ApprovalConfig, here: Here) -> tuple[Input, ...]:
    """With their defaults worked out. One that gives null leaves its field optional and empty."""
    made = [each.with_default(here.value(each.default)) for each in config.fields]
    for problem in input_problems(made, "fields"):
        raise unfit(problem.path, problem.reason)
    return tuple(made)


def _table(value: Json) -> tuple[DetailTable | None, list[FileValue]]:
    """And the files in its cells, for which their names then stand."""
    if not isinstance(value, list | dict | None):
        raise mismatch("table", JsonType.LIST, value)
    if not value:
        return None, []
    table, files = DetailTable.of(value), []

    def named(cell: Json) -> Json:
        if isinstance(cell, list):
            return [named(item) for item in cell]
        if isinstance(cell, dict):
            return {key: named(item) for key, item in cell.items()}
        if isinstance(cell, FileValue):
            files.append(cell)
            return cell.name
        return cell

    return table._replace(rows=[[named(cell) for cell in row] for row in table.rows]), files


def _files(config: ApprovalConfig, here: Here) -> Iterator[FileValue]:
    for value in map(here.value, config.files):
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, FileValue):
                yield each
            elif each is not None:
                raise mismatch("files", JsonType.FILE, each)


class ApprovalKind(Kind[ApprovalConfig]):
    name = "approval"
    model = ApprovalConfig
    family = Family.WAITING
    rank = 1
    icon = "account-check-outline"
    expects = MappingProxyType({"table": (JsonType.LIST, JsonType.OBJECT, JsonType.NULL)})
    takes_files = ("table", "files")
    ports = (Verdict.APPROVED.value, Verdict.REJECTED.value)
    optional_in_view = 5
    suggestions = MappingProxyType({"deciders": Suggested.ACCOUNTS})

    def hidden_parts(self, draft: dict[str, Any]) -> Iterator[str]:
        for each in fields if isinstance(fields := draft.get("fields"), list) else ():
            if isinstance(each, dict) and each.get("sensitive") and each.get("type") == "boolean":
                yield f"fields.{each.get('name')}"

    def check(self, config: ApprovalConfig) -> Iterator[Problem]:
        return input_problems(config.literal_fields, "fields")

    def may_skip(self, config: ApprovalConfig) -> bool:
        return config.on_expiry is OnExpiry.SKIP

    def summary(self, config: ApprovalConfig) -> str:
        timeout = parse_duration(config.timeout) or config.timeout
        match config.on_expiry:
            case OnExpiry.APPROVE:
                return tr("summary.approval_approve", timeout=timeout)
            case OnExpiry.REJECT:
                return tr("summary.approval_reject", timeout=timeout)
            case OnExpiry.SKIP:
                return tr("summary.approval_skip", timeout=timeout)

    def step(self, config: ApprovalConfig, here: Here) -> Ask:
        named = [here.value(template) for template in config.deciders]
        names = [to_text(name) for value in named for name in (value if isinstance(value, list) else [value])]
        deciders = tuple(dict.fromkeys(filter(None, names)))
        # Data that names nobody must not open the decision to everybody.
        if config.deciders and not deciders:
            raise Refusal(Reason("value_missing", path="deciders"))
        deadline = here.now + here.duration(config.timeout, "timeout")
        title, details = here.text(config.title), here.text(config.details)
        table, in_cells = _table(here.value(config.table))
        files = tuple(dict.fromkeys((*_files(config, here), *in_cells)))
        on_expiry = _VERDICTS[config.on_expiry]
        return Ask(title, details, deadline, deciders, on_expiry, _fields(config, here), table, files, config.mail)

    def result_shape(self, config: ApprovalConfig, known: Foresight) -> Shape:
        fields = {"fields": object_of({each.name: union(shape_of_type(each.type), NULL) for each in config.fields})}
        said = union(TEXT, NULL)
        decision = {"outcome": TEXT, "expired": BOOLEAN, "by": said, "comment": said, "at": TEXT}
        return object_of(decision | (fields if config.fields else {}))

    def resume(self, config: ApprovalConfig, here: Here, answer: Answer) -> Done:
        assert isinstance(answer, Decision)
        verdict = answer.verdict or _VERDICTS[config.on_expiry]
        result: dict[str, Json] = {
            "outcome": verdict.value,
            "expired": answer.verdict is None,
            "by": answer.by,
            "comment": answer.comment,
            "at": format_iso(answer.at),
        }
        if config.fields:
            defaults = defaults_of(_fields(config, here))
            result["fields"] = {name: answer.corrections.get(name, default) for name, default in defaults.items()}
        return Done(None if verdict is Verdict.SKIPPED else verdict.value, result)


KIND = ApprovalKind()
