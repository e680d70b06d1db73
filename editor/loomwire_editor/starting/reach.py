"""What a flow can touch outside Loomwire, as its kinds declare it."""

import re
from collections.abc import Iterator
from pathlib import Path

from loomwire_editor.document.document import Document
from loomwire_editor.widgets.names import kind_name
from loomwire_engine.flow import Flow, Node
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Action, Touch, Touched
from loomwire_engine.values import dump_json
from loomwire_i18n import tr

_SECRET = re.compile(r"\bsecrets\W+(\w+)")


def reaches_out(node: Node) -> bool:
    kind = KINDS.get(node.kind)
    return isinstance(kind, Action) and kind.reaches_out


def lacks_folder(document: Document) -> bool:
    """With no file of its own, it would work wherever the window happened to be started."""
    kinds = ((KINDS.get(node.kind), node.config) for node in document.flow.nodes)
    return document.path is None and any(isinstance(kind, Action) and kind.needs_folder(draft) for kind, draft in kinds)


def touches(node: Node, home: Path) -> list[Touch]:
    """The node has no errors."""
    kind = KINDS.get(node.kind)
    if not (isinstance(kind, Action) and kind.reaches_out):
        return []
    return list(kind.touches(kind.model.model_validate(node.config), home))


def reach_of(flow: Flow, home: Path) -> dict[str, list[str]]:
    """Lines under their headings. The flow has no errors."""
    found: dict[str, dict[str, None]] = {}
    for node in filter(reaches_out, flow.nodes):
        for heading, line in _lines(node, home):
            found.setdefault(heading, {})["".join(map(_visible, line))] = None
    return {heading: list(lines) for heading, lines in found.items()}


def _lines(node: Node, home: Path) -> Iterator[tuple[str, str]]:
    headings = {
        Touched.HOST: tr("runs.trust.hosts"),
        Touched.COMMAND: tr("runs.trust.commands"),
        Touched.FOLDER_READ: tr("runs.trust.reads"),
        Touched.FOLDER_CHANGED: tr("runs.trust.changes"),
        Touched.FLOW: tr("runs.trust.flows"),
        Touched.OTHER: kind_name(node.kind),
    }
    for what, name in touches(node, home):
        yield headings[what], name
    for name in _SECRET.findall(dump_json(node.config)):
        yield tr("runs.trust.secrets"), name


def _visible(character: str) -> str:
    """So that no line break or change of direction can hide the rest of a line."""
    return character if character.isprintable() else character.encode("unicode_escape").decode()
