"""Settings that a node has, but would not use."""

from collections.abc import Iterator
from typing import Any

from loomwire_engine.flow import Node
from loomwire_engine.kinds.base import Family, Kind
from loomwire_engine.validation.findings import Finding, Severity
from loomwire_i18n import Reason


def unused_settings(kind: Kind[Any], node: Node) -> Iterator[Finding]:
    """An error where the flow would do something else than it reads, and a warning for a mere leftover.

    `content` with no `op` reads the file that was to be written, and a `cron` on another trigger never fires.
    """
    config, unused = node.config, set(kind.unused_fields(node.config))
    selector = kind.selector or ""
    in_doubt = kind.family is Family.TRIGGER or selector not in config
    for field in kind.fields:
        name = field.name
        if name not in unused or config.get(name) in (None, field.default):
            continue
        if in_doubt and (choices := _choices_that_use(kind, config, name)):
            problem = Reason("setting_needs_choice", selector=selector, choices=", ".join(choices))
            yield Finding(Reason("config_invalid", field=name, problem=problem), node=node.id, path=(name,))
        else:
            yield Finding(Reason("setting_unused", field=name), Severity.WARNING, node.id, path=(name,))


def _choices_that_use(kind: Kind[Any], config: dict[str, Any], name: str) -> list[str]:
    return [
        choice
        for field in kind.fields
        if field.name == kind.selector
        for choice in field.choices
        if name not in kind.unused_fields(config | {field.name: choice})
    ]
