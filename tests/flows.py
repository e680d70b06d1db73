"""Short ways to write flows in tests."""

from contextlib import contextmanager
from itertools import pairwise
from unittest.mock import patch

from loomwire_engine.flow import parse_flow
from loomwire_engine.validation import ValidationReport
from loomwire_engine.values import dump_json

_NODE_KEYS = {"inside": "in", "join": "join", "label": "label", "at": "at", "size": "size"}


def node(id, kind, **settings):
    """`inside`, `join`, `label`, `at` and `size` go on the node, the rest in its config. Write `while_` for `while`."""
    made = {"id": id, "kind": kind, "config": {}}
    for name, value in settings.items():
        if name not in _NODE_KEYS:
            made["config"][name.removesuffix("_")] = value
        elif value is not None:
            made[_NODE_KEYS[name]] = value
    return made


def say(id, message=None, **settings):
    return node(id, "log", message=message or id, **settings)


def document(paths, *nodes, **top):
    """`paths` is like "start > each:body > a, each > b". A trigger `start` is added unless the nodes hold a trigger."""
    wires = []
    for path in filter(str.strip, paths.split(",")):
        stops = [stop.strip().split(":") for stop in path.split(">")]
        wires += [{"from": a[0], "port": a[1] if a[1:] else "next", "to": b[0]} for a, b in pairwise(stops)]
    trigger = [] if any(each["kind"] == "trigger" for each in nodes) else [node("start", "trigger")]
    return {"format": 1, **top, "nodes": [*trigger, *nodes], "wires": wires}


def flow(paths, *nodes, **top):
    return parse_flow(dump_json(document(paths, *nodes, **top)), "test")


@contextmanager
def laxly_stored(paths, *nodes, **top):
    """Gives a flow with an unknown key and a stray `cron`, and lets it into a store as the first release did."""
    with patch.object(ValidationReport, "raise_errors"):
        yield flow(paths, node("start", "trigger", cron="@daily") | {"colour": "red"}, *nodes, **top)
