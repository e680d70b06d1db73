"""Reading and writing `NAME.flow.json`."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from loomwire_engine.flow.model import FORMAT, MAX_NODES, Flow, FlowRecord, Node, Wire, is_free_key, key_meant
from loomwire_engine.values import Json, JsonInvalid, JsonTooDeep, dump_json, parse_json
from loomwire_engine.values.files import read_bounded, replace_file
from loomwire_engine.values.shape import describe_error, spell_path
from loomwire_engine.values.steps import Steps, finished
from loomwire_i18n import Reason, Refusal, unwritable

SUFFIX = ".flow.json"
MAX_MEGABYTES = 50


def flow_name(flow: Flow, path: Path) -> str:
    return flow.name or path.name.removesuffix(SUFFIX)


def load_flow(path: Path | str) -> Flow:
    """Reads a flow file, drafts with findings included. Raises `Refusal`."""
    path = Path(path)
    return parse_flow(read_bounded(path, MAX_MEGABYTES), path.name)


def parse_flow(source: bytes | str, name: str) -> Flow:
    """`name` is what a refusal calls the source."""
    try:
        document = parse_json(source)
    except JsonTooDeep as refusal:
        raise Refusal(Reason("file_too_large", file=name, detail=refusal.reason)) from None
    except JsonInvalid as refusal:
        raise Refusal(Reason("file_invalid", file=name, detail=refusal.reason)) from None
    _check_size_and_format(document, name)
    try:
        return Flow.model_validate(document, by_name=False)
    except ValidationError as invalid:
        raise Refusal(Reason("file_invalid", file=name, detail=_misshapen(invalid.errors()[0]))) from None


def _misshapen(error: ErrorDetails) -> Reason:
    """A misspelled key is named with the required key that is missing because of it."""
    path = error["loc"]
    if error["type"] == "missing" and isinstance(error["input"], dict):
        record = Flow if len(path) == 1 else Node if path[0] == "nodes" else Wire
        for key in error["input"]:
            if not is_free_key(key) and key_meant(key, record) == path[-1]:
                return Reason("key_misspelled", key=spell_path((*path[:-1], key[:80])), meant=spell_path(path))
    return Reason("shape_at", key=spell_path(path), problem=describe_error(error))


def _check_size_and_format(document: Json, name: str) -> None:
    if not isinstance(document, dict):
        raise Refusal(Reason("file_invalid", file=name, detail=Reason("flow_not_object")))
    nodes, version = document.get("nodes"), document.get("format")
    if isinstance(nodes, list) and len(nodes) > MAX_NODES:
        raise Refusal(Reason("file_too_large", file=name, detail=Reason("flow_too_many_nodes", limit=MAX_NODES)))
    if type(version) is not int:
        raise Refusal(Reason("file_invalid", file=name, detail=Reason("flow_format_missing", format=FORMAT)))
    if version > FORMAT:
        raise Refusal(Reason("format_newer", file=name, format=version, known=FORMAT))


def save_flow(flow: Flow, path: Path | str) -> None:
    """Replaces the file at once, or leaves it as it was and raises `Refusal`."""
    path, content = Path(path), dump_flow(flow)
    # A file that could not be opened again must not replace one that can.
    if len(content) > MAX_MEGABYTES * 2**20 or len(flow.nodes) > MAX_NODES:
        raise Refusal(Reason("flow_too_large_to_save", nodes=MAX_NODES, megabytes=MAX_MEGABYTES))
    try:
        replace_file(path, content)
    except OSError as error:
        raise unwritable(path, error) from None


def dump_flow(flow: Flow) -> bytes:
    """A line for each node, wire and setting, so that a diff shows only what changed."""
    return finished(dump_in_steps(flow))


def dump_in_steps(flow: Flow) -> Steps[bytes]:
    lines = {key: dump_json(value) for key, value in record_json(flow).items() if key not in ("nodes", "wires")}
    for key, records, spell in (("nodes", flow.nodes, _node_text), ("wires", flow.wires, dump_json)):
        texts = []
        for record in records:
            yield
            texts.append(spell(record_json(record)))
        lines[key] = _block("[]", texts, depth=1)
    text = _block("{}", [f"{dump_json(key)}: {value}" for key, value in lines.items()], depth=0)
    # Half of a surrogate pair has no UTF-8 form, but its backslash escape is JSON.
    return f"{text}\n".encode(errors="backslashreplace")


def record_json(record: FlowRecord) -> dict[str, Any]:
    """A node or wire as its file spells it: known keys in a fixed order, less defaults, then the unknown keys."""
    result = {}
    for name, field in type(record).model_fields.items():
        value = getattr(record, name)
        if isinstance(value, FlowRecord):
            value = record_json(value)
        elif name in ("at", "size") and value:
            value = [int(number) if number == int(number) else number for number in value]
        if value != ({} if field.default_factory else field.default):
            result[field.serialization_alias or name] = value
    return result | (record.model_extra or {})


def _node_text(node: dict[str, Any]) -> str:
    settings = [f"{dump_json(key)}: {dump_json(value)}" for key, value in node.pop("config", {}).items()]
    head = dump_json(node)
    return f'{head[:-1]}, "config": {_block("{}", settings, depth=2)}}}' if settings else head


def _block(brackets: str, lines: list[str], depth: int) -> str:
    if not lines:
        return brackets
    margin = "  " * depth
    return brackets[0] + ",".join(f"\n{margin}  {line}" for line in lines) + f"\n{margin}{brackets[1]}"
