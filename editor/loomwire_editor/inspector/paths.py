"""Changed copies of a config and of the flow around it. What they leave alone is shared."""

from typing import Any

from loomwire_engine.flow import Flow
from loomwire_engine.kinds.base.fields import FieldPath


def value_at(value: Any, path: FieldPath) -> Any:
    """None where the path leads nowhere."""
    try:
        for part in path:
            value = value[part]
    except (LookupError, TypeError):
        return None
    return value


def with_value(outer: Any, path: FieldPath, value: Any) -> Any:
    """None removes the key."""
    part, rest = path[0], path[1:]
    copy = outer.copy()
    copy[part] = with_value(outer[part], rest, value) if rest else value
    if not rest and value is None:
        del copy[part]
    return copy


def rename_key(outer: Any, path: FieldPath, new: str) -> Any:
    """The entry keeps its place. If the new key is taken, nothing changes."""
    entries = value_at(outer, path[:-1])
    if new in entries:
        return outer
    return with_value(outer, path[:-1], {new if key == path[-1] else key: each for key, each in entries.items()})


def with_node(flow: Flow, node_id: str, **fields: object) -> Flow:
    """Of nodes that share an id, the first is the one that counts."""
    index = next(index for index, node in enumerate(flow.nodes) if node.id == node_id)
    changed = flow.nodes[index].model_copy(update=fields)
    return flow.model_copy(update={"nodes": (*flow.nodes[:index], changed, *flow.nodes[index + 1 :])})


def with_config(flow: Flow, node_id: str, config: dict[str, Any]) -> Flow:
    return with_node(flow, node_id, config=config)
