"""What a flow's input and its actions' answers look like, for a tester to start from."""

from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from loomwire_engine.flow import Flow, Node
from loomwire_engine.kinds import trigger
from loomwire_engine.values import FileValue, Json


class Sample(NamedTuple):
    result: Json
    faults: tuple[str, ...]  # the usual codes; any other will do too
    errors: tuple[str, ...]


_CALL = Sample({}, ("refused",), ("flow_unwired", "request_expired", "call_cancelled"))
_BY_KIND = {
    "http": Sample(
        {"status": 200, "body": "", "headers": {}, "cookies": []},
        ("http_status",),
        ("service_unavailable", "service_error", "service_timeout", "outcome_unknown"),
    ),
    "command": Sample(
        {"exit_code": 0, "stdout": "", "stderr": ""},
        ("command_failed",),
        ("service_unavailable", "service_timeout", "server_unknown", "outcome_unknown"),
    ),
    "file": Sample(
        "", ("file_not_found", "file_unreadable", "file_exists", "path_outside_folder"), ("outcome_unknown",)
    ),
    "await": _CALL._replace(errors=("response_timeout", *_CALL.errors[1:])),
}
_BLANKS: dict[str, Json] = {"text": "", "number": 0, "boolean": False, "list": [], "object": {}}


def sample_of(node: Node) -> Sample:
    return _BY_KIND.get(node.kind, _CALL)


def declared_inputs(flow: Flow) -> list[trigger.Input]:
    """None while the trigger's settings are wrong."""
    settings = next((node.config for node in flow.nodes if node.kind == trigger.KIND.name), {})
    with suppress(ValidationError):
        return trigger.TriggerConfig.model_validate(settings).inputs
    return []


def sample_input(flow: Flow) -> Json:
    """Each declared input, with its default or a blank."""
    return {each.name: _blank(each) if each.required else each.default for each in declared_inputs(flow)}


def _blank(declared: trigger.Input) -> Json:
    return FileValue.of((), declared.name) if declared.type == "file" else _BLANKS[declared.type]
