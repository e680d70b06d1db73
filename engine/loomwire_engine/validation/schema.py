"""The flow file's JSON Schema, for editors and other tools. It states the shape, not the rules of the graph."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from loomwire_engine.flow import Flow
from loomwire_engine.kinds import KINDS
from loomwire_i18n import kind_text


def flow_schema() -> dict[str, Any]:
    models: list[type[BaseModel]] = [Flow, *(kind.model for kind in KINDS.values())]
    references, schema = models_json_schema([(model, "validation") for model in models])
    definitions = schema["$defs"]
    node = definitions["Node"]
    node["properties"]["kind"]["enum"] = list(KINDS)
    node["allOf"] = []
    for name, kind in KINDS.items():
        config = definitions[references[kind.model, "validation"]["$ref"].rpartition("/")[2]]
        config["description"] = kind_text(name, "description")
        for field, described in config["properties"].items():
            described["title"] = kind_text(name, "fields", field, "name")
            described["description"] = kind_text(name, "fields", field, "help")
        if kind.one_of:
            config["oneOf"] = [{"required": [field]} for field in kind.one_of]
        then: dict[str, Any] = {"properties": {"config": references[kind.model, "validation"]}}
        if "required" in config or kind.one_of:
            then["required"] = ["config"]
        node["allOf"].append({"if": {"properties": {"kind": {"const": name}}}, "then": then})
    definitions["Input"] |= {
        "if": {"properties": {"type": {"const": "file"}}, "required": ["type"]},
        "then": {"properties": {"default": {"type": "null"}}},
    }
    return {"$schema": GenerateJsonSchema.schema_dialect, **definitions.pop("Flow"), "$defs": definitions}
