"""What kinds, ports, nodes and rounds are called on the screen."""

from loomwire_engine.flow import Node
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Family
from loomwire_i18n import kind_text


def kind_name(kind: str) -> str:
    """A kind's name on the screen. A kind that is not installed is called as the file calls it."""
    return kind_text(kind, "name") or kind


def port_name(kind: str, port: str | None) -> str:
    return (kind_text(kind, "ports", port, "name") or port) if port else ""


def spell_rounds(rounds: tuple[int, ...]) -> str:
    """Round numbers as text, from the outermost loop inwards, such as 2.5."""
    return ".".join(map(str, rounds))


def card_title(node: Node) -> str:
    kind = KINDS.get(node.kind)
    # These read as one sentence with their summary: "For each invoice in rows".
    if not node.label and kind and kind.family in (Family.LOOP, Family.TRIGGER):
        return kind_name(node.kind)
    return node.title
