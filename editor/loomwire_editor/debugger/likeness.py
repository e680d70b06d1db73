"""Whether an edit changes what a flow does."""

from itertools import starmap

from loomwire_engine.flow import Flow, Node
from loomwire_engine.kinds import note
from loomwire_engine.values import dump_json


def runs_alike(one: Flow, other: Flow) -> bool:
    """Places, labels and notes make no difference."""
    if one is other:
        return True
    these, those = ([node for node in flow.nodes if node.kind != note.KIND.name] for flow in (one, other))
    return (
        one.limits == other.limits
        and len(these) == len(those)
        and all(starmap(_alike, zip(these, those, strict=True)))
        and [wire.key for wire in one.wires] == [wire.key for wire in other.wires]
    )


def _alike(one: Node, other: Node) -> bool:
    return one is other or _work(one) == _work(other)


def _work(node: Node) -> tuple[object, ...]:
    return node.id, node.kind, node.parent, node.join, dump_json(node.config)
