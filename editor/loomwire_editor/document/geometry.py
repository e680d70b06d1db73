"""How large nodes are and where their ports sit, from a node's top left corner. Painting and layout both ask here."""

from functools import lru_cache
from typing import Any

from loomwire_engine.flow import BODY, NEXT, Node, Point
from loomwire_engine.kinds.base import Family, Kind, Loop
from loomwire_engine.validation import ParsedConfig

GRID = 10

CARD_WIDTH = 190
CARD_HEAD = 60
PORT_ROW = 20
NOTE_SIZE = (240, 80)

LOOP_HEAD = 40
LOOP_MIN_SIZE = (360, 170)
# The room between a loop's border and what it holds.
LOOP_LEFT, LOOP_TOP, LOOP_RIGHT, LOOP_BOTTOM = 60, 70, 40, 40

FAILURE_PORT_GAP = 60


def is_loop(settings: ParsedConfig) -> bool:
    return isinstance(settings.kind, Loop)


def is_note(settings: ParsedConfig) -> bool:
    return settings.kind is not None and settings.kind.family is Family.NOTE


def failure_ports(settings: ParsedConfig) -> tuple[str, ...]:
    """A node's failure ports. They sit on its bottom edge, so that showing them changes no size."""
    return settings.kind.failure_ports if settings.kind else ()


def row_ports(settings: ParsedConfig) -> tuple[str, ...]:
    """The ports that have a named row on a card. A lone `next` needs no name."""
    return _row_ports(settings.kind, settings.ports)


@lru_cache(maxsize=256)
def _row_ports(kind: Kind[Any] | None, ports: tuple[str, ...]) -> tuple[str, ...]:
    named = tuple(port for port in ports if not (kind and port in kind.failure_ports))
    return () if isinstance(kind, Loop) or named == (NEXT,) else named


def own_size(node: Node, settings: ParsedConfig) -> Point:
    """A node's size. That of a loop is the one before it grows to hold its nodes."""
    if is_loop(settings):
        width, height = node.size or LOOP_MIN_SIZE
        return max(width, LOOP_MIN_SIZE[0]), max(height, LOOP_MIN_SIZE[1])
    if is_note(settings):
        width, height = node.size or NOTE_SIZE
        return max(width, 100), max(height, 40)
    return CARD_WIDTH, CARD_HEAD + PORT_ROW * len(row_ports(settings))


def input_offset(settings: ParsedConfig) -> Point:
    return 0, (LOOP_HEAD if is_loop(settings) else CARD_HEAD) / 2


def port_offset(settings: ParsedConfig, port: str, size: Point) -> Point:
    width, height = size
    failures, rows = failure_ports(settings), row_ports(settings)
    if port in failures:
        return width - 30 - FAILURE_PORT_GAP * failures[::-1].index(port), height
    if port == BODY and is_loop(settings):
        return 0, LOOP_TOP + CARD_HEAD / 2
    if port in rows:
        return width, CARD_HEAD + PORT_ROW * rows.index(port) + 4
    return width, input_offset(settings)[1]
