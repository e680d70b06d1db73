"""The scene's items for cards, loops and notes. Each holds an id, and paints from the scene's state."""

from enum import Enum, auto

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QTextOption
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from loomwire_editor.canvas.painting import (
    BoundedItem,
    draw_badge,
    draw_icon,
    draw_line,
    draw_markers,
    draw_port,
    draw_uncovered_node,
    draw_uncovered_port,
    faded,
    font,
    square,
)
from loomwire_editor.canvas.scene_state import SceneState
from loomwire_editor.document import geometry
from loomwire_editor.document.edits import Socket
from loomwire_editor.document.geometry import LOOP_HEAD
from loomwire_editor.widgets.direction import text_start
from loomwire_editor.widgets.icons import kind_color, paint_kind_tile, tone_color
from loomwire_editor.widgets.statuses import PHASE_GLYPHS, phase_count
from loomwire_editor.widgets.theme import code_font, theme
from loomwire_engine.flow import BODY, FAULT, Point
from loomwire_engine.kinds.base import Loop
from loomwire_engine.store.statuses import RoundPhase
from loomwire_engine.validation import Severity
from loomwire_i18n import format_number, tr

RADIUS = 10
GRIP = 18

_TILE = QRectF(12, 14, 32, 32)
_TEXT_LEFT, _TEXT_RIGHT = 53, 10

_BORDER = 7  # how far in from its edge a loop can be grabbed
_BUTTON = 24
_MIDDLE = LOOP_HEAD / 2
_TAGS_LEFT, _TAGS_RIGHT, _TAG_GAP = 35, 20, 4

_LONGEST_TEXT = 10_000


class NodePart(Enum):
    """The part of a node that a point is on."""

    HANDLE = auto()  # what a node is dragged by
    INSIDE = auto()  # the open ground of a loop
    GRIP = auto()
    FOLD = auto()
    BREAKPOINT = auto()
    ROUND_BEFORE = auto()
    ROUND_AFTER = auto()
    ROUNDS_DONE = auto()
    ROUNDS_RUNNING = auto()
    ROUNDS_WAITING = auto()
    ROUNDS_FAILED = auto()


# The counts on the header of a parallel loop, from left to right.
COUNTED = {
    NodePart.ROUNDS_DONE: RoundPhase.DONE,
    NodePart.ROUNDS_RUNNING: RoundPhase.RUNNING,
    NodePart.ROUNDS_WAITING: RoundPhase.WAITING,
    NodePart.ROUNDS_FAILED: RoundPhase.FAILED,
}


class NodeItem(BoundedItem):
    """What cards, loops and notes have in common."""

    def __init__(self, state: SceneState, node_id: str) -> None:
        super().__init__()
        self.state, self.node_id = state, node_id
        self.body = QRectF()

    def follow(self) -> None:
        """Takes its place and size from the arrangement."""
        arrangement = self.state.arrangement
        box = arrangement.boxes[self.node_id]
        if box.size != (self.body.width(), self.body.height()):
            self.resize(*box.size)
        self.setPos(box.x, box.y)
        self.setZValue(self.layer())
        self.setVisible(self.node_id not in arrangement.hidden)

    def resize(self, width: float, height: float) -> None:
        self.body = QRectF(0, 0, width, height)
        self.setRect(-12, -12, width + 24, height + 34)

    def layer(self) -> float:
        """The z value of the item. Wires lie at 0."""
        return 1

    def frame(self) -> QRectF:
        return self.body.translated(self.pos())

    def offset(self, socket: Socket) -> QPointF:
        return QPointF(*self.place_of(socket.port))

    def place_of(self, port: str | None) -> Point:
        """Of a port, or with None of the input, from the item's corner."""
        settings = self.state.arrangement.settings[self.node_id]
        if port is None:
            return geometry.input_offset(settings)
        return geometry.port_offset(settings, port, (self.body.width(), self.body.height()))

    def part_at(self, point: QPointF) -> NodePart | None:
        return NodePart.HANDLE if self.body.contains(point) else None

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.state.decorations and self.state.decorations.current == self.node_id:
            painter.setPen(QPen(faded(theme().accent, 0.3), 8))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.body.adjusted(-3, -3, 3, 3), RADIUS + 3, RADIUS + 3)
        if (self.node_id, None) in self.state.markers.uncovered:
            draw_uncovered_node(painter, self.body, RADIUS)
        self.paint_body(painter)
        for socket in self.state.shown_sockets(self.node_id):
            self._paint_socket(painter, socket)
        self._paint_badges(painter)
        inviting = self.state.hovered == self.node_id and self.takes_breakpoint
        draw_markers(painter, self.body, self.state.markers, self.node_id, inviting=inviting)

    def paint_body(self, painter: QPainter) -> None:
        raise NotImplementedError

    @property
    def is_selected(self) -> bool:
        return self.node_id in self.state.selection.nodes

    @property
    def is_off(self) -> bool:
        return self.node_id in self.state.switched_off

    @property
    def color(self) -> QColor:
        return theme().muted if self.is_off else kind_color(self.state.arrangement.nodes[self.node_id].kind)

    @property
    def takes_breakpoint(self) -> bool:
        return self.state.markers.can_break and not geometry.is_note(self.state.arrangement.settings[self.node_id])

    def outline_pen(self, color: QColor) -> QPen:
        style = Qt.PenStyle.DashLine if self.is_off else Qt.PenStyle.SolidLine
        return QPen(theme().accent, 2, style) if self.is_selected else QPen(color, 1, style)

    def grip_rect(self) -> QRectF:
        return QRectF(self.body.width() - GRIP, self.body.height() - GRIP, GRIP + 4, GRIP + 4)

    def paint_grip(self, painter: QPainter, color: QColor) -> None:
        if self.is_selected or self.state.hovered == self.node_id:
            corner = self.body.bottomRight() - QPointF(5, 5)
            painter.setPen(QPen(color, 1.3, c=Qt.PenCapStyle.RoundCap))
            for length in (4, 9):
                painter.drawLine(corner - QPointF(length, 0), corner - QPointF(0, length))

    def _paint_socket(self, painter: QPainter, socket: Socket) -> None:
        state, color = self.state, theme().port
        centre = self.offset(socket)
        if socket.port and state.is_failure(socket):
            color = theme().danger
            room = 80 if socket.port == FAULT else 45  # no other port is to its left
            label = QRectF(centre.x() - 7 - room, centre.y() + 4, room, 14)
            name = state.port_name(self.node_id, socket.port)
            draw_line(painter, label, name, font(11), color, Qt.AlignmentFlag.AlignRight)
        elif socket.port == BODY and self.node_id in state.arrangement.loops:
            color = self.color
            label = QRectF(centre.x() + 8, centre.y() - 21, 48, 14)
            draw_line(painter, label, state.port_name(self.node_id, BODY), font(11), color)
        if socket.port and socket in state.markers.uncovered:
            draw_uncovered_port(painter, centre)
        draw_port(painter, centre, color, filled=state.is_wired(socket))

    def _paint_badges(self, painter: QPainter) -> None:
        corner = self.body.topRight() + QPointF(-3, 1)
        status = self.state.decorations.statuses.get(self.node_id) if self.state.decorations else None
        severities = [finding.severity for finding in self.state.findings.get(self.node_id, ())]
        # An error was made after the run, and is the newer fact.
        if badge := Severity.ERROR if Severity.ERROR in severities else status or next(iter(severities), None):
            draw_badge(painter, corner, badge)


class CardItem(NodeItem):
    """The card of an ordinary node: its icon, title, summary and ports."""

    def paint_body(self, painter: QPainter) -> None:
        state, name, colors = self.state, self.node_id, theme()
        # A painted edge in place of a shadow effect, which is 15 times slower.
        painter.setPen(Qt.PenStyle.NoPen)
        for drop, alpha in () if self.is_off else ((3, 6), (1.5, 12)):
            painter.setBrush(QColor(10, 15, 40, alpha))
            painter.drawRoundedRect(self.body.adjusted(0, drop, 0, drop), RADIUS, RADIUS)
        painter.setPen(self.outline_pen(colors.wire if self.is_off else colors.border))
        painter.setBrush(colors.tint(colors.muted, 0.08) if self.is_off else colors.surface)
        painter.drawRoundedRect(self.body, RADIUS, RADIUS)
        paint_kind_tile(painter, _TILE, state.arrangement.nodes[name].kind, greyed=self.is_off)

        settings, summary = state.arrangement.settings[name], state.summary(name)
        if self.is_off:
            summary = tr("outline.disabled")
        elif summary is None:
            summary = tr("canvas.card.not_set_up") if settings.kind else tr("canvas.card.unknown_kind")
        line = QRectF(_TEXT_LEFT, 12 if summary else 21, self.body.width() - _TEXT_LEFT - _TEXT_RIGHT, 18)
        draw_line(painter, line, state.title(name), font(13, strong=True), colors.muted if self.is_off else colors.text)
        draw_line(painter, line.translated(0, 18), summary, font(11), colors.muted)

        for port in geometry.row_ports(settings):
            row = QRectF(12, self.offset(Socket(name, port)).y() - 9, self.body.width() - 25, 18)
            draw_line(painter, row, state.port_name(name, port), font(11), colors.muted, Qt.AlignmentFlag.AlignRight)


class LoopItem(NodeItem):
    """A region with a header, which holds the nodes that run each round."""

    def layer(self) -> float:
        """The z value of a loop: below notes, and above the loop that holds it."""
        return -2 - 1 / (self.state.arrangement.regions.depth[self.node_id] + 1)

    @property
    def is_collapsed(self) -> bool:
        return self.node_id in self.state.arrangement.collapsed

    def buttons(self) -> dict[NodePart, QRectF]:
        fold = square(QPointF(self.body.width() - 28, _MIDDLE), _BUTTON)
        if not self._rounds():
            return {NodePart.FOLD: fold}
        after = fold.translated(-_BUTTON - 8, 0)
        before = after.translated(-_BUTTON - self._remark_width(), 0)
        return {NodePart.FOLD: fold, NodePart.ROUND_BEFORE: before, NodePart.ROUND_AFTER: after}

    def part_at(self, point: QPointF) -> NodePart | None:
        if counted := next((part for part, (tag, _) in self.count_tags().items() if tag.contains(point)), None):
            return counted
        if not self.is_collapsed and self.grip_rect().contains(point):
            return NodePart.GRIP
        if self.body.adjusted(_BORDER, LOOP_HEAD, -_BORDER, -_BORDER).contains(point) and not self.is_collapsed:
            return NodePart.INSIDE
        return next((part for part, rect in self.buttons().items() if rect.contains(point)), super().part_at(point))

    def paint_body(self, painter: QPainter) -> None:
        color = self.color
        whole, strip = QPainterPath(), QPainterPath()
        whole.addRoundedRect(self.body, RADIUS + 2, RADIUS + 2)
        strip.addRect(0, 0, self.body.width(), LOOP_HEAD)
        painter.fillPath(whole, faded(color, 0.05))
        painter.fillPath(whole.intersected(strip), theme().tint(color, 0.15))
        painter.strokePath(whole, self.outline_pen(theme().tint(color, 0.55)))
        if not self.is_collapsed:
            self.paint_grip(painter, color)
        self._paint_title(painter, right=self._paint_controls(painter))
        self._paint_pace(painter, color)
        self._paint_counts(painter)

    def _paint_title(self, painter: QPainter, right: float) -> None:
        state, name = self.state, self.node_id
        kind, color = state.arrangement.settings[name].kind, self.color
        draw_icon(painter, QPointF(26, _MIDDLE), kind.icon if kind else "help", color)
        line = QRectF(43, 0, right - 53, LOOP_HEAD)
        width = draw_line(
            painter, line, state.title(name), font(13, strong=True), color if self.is_off else theme().text
        )
        line.setLeft(line.left() + width + 8)
        if self.is_off:
            draw_line(painter, line, tr("outline.disabled"), font(11), color)
        elif isinstance(kind, Loop) and (config := state.arrangement.settings[name].config):
            draw_line(painter, line, kind.heading(config), code_font(), color)
        elif kind:
            draw_line(painter, line, tr("canvas.card.not_set_up"), font(11), theme().muted)

    def pace(self) -> str:
        settings = self.state.arrangement.settings[self.node_id]
        return settings.kind.pace(settings.config) if isinstance(settings.kind, Loop) and settings.config else ""

    def _paint_pace(self, painter: QPainter, color: QColor) -> None:
        """A tag on the header's upper edge, where a long title or a run's controls cannot crowd it out."""
        if not (pace := self.pace()):
            return
        lettering = font(11, strong=True)
        right = min((tag.left() for tag, _ in self.count_tags().values()), default=self.body.width() - _TAGS_RIGHT)
        tag = QRectF(_TAGS_LEFT, -9, min(_tag_width(pace), right - _TAG_GAP - _TAGS_LEFT), 18)
        painter.setPen(QPen(theme().tint(color, 0.55), 1))
        painter.setBrush(theme().surface)
        painter.drawRoundedRect(tag, 9, 9)
        draw_line(painter, tag.adjusted(8, 0, -8, 0), pace, lettering, color, Qt.AlignmentFlag.AlignHCenter)

    def count_tags(self) -> dict[NodePart, tuple[QRectF, str]]:
        """A tag for each phase that some of its parallel rounds are in. Without room for words, only the numbers."""
        phases = self.state.decorations.phases.get(self.node_id, {}) if self.state.decorations else {}
        counts = {part: len(phases[phase]) for part, phase in COUNTED.items() if phases.get(phase)}
        if not counts:
            return {}
        right, tags = self.body.width() - _TAGS_RIGHT, {}
        texts = {part: phase_count(COUNTED[part], count) for part, count in counts.items()}
        needed = sum(_tag_width(text, has_icon=True) + _TAG_GAP for text in texts.values())
        if _TAGS_LEFT + _tag_width(self.pace()) + needed > right:
            texts = {part: format_number(count) for part, count in counts.items()}
        for part, text in reversed(texts.items()):
            width = _tag_width(text, has_icon=True)
            tags[part] = QRectF(right - width, -9, width, 18), text
            right -= width + _TAG_GAP
        return tags

    def _paint_counts(self, painter: QPainter) -> None:
        for part, (tag, text) in self.count_tags().items():
            glyph, tone = PHASE_GLYPHS[COUNTED[part]]
            painter.setPen(QPen(theme().tint(tone_color(tone), 0.55), 1))
            painter.setBrush(theme().surface)
            painter.drawRoundedRect(tag, 9, 9)
            draw_icon(painter, QPointF(tag.left() + 10, tag.center().y()), glyph, tone_color(tone), 14)
            draw_line(painter, tag.adjusted(20, 0, 0, 0), text, font(11, strong=True), theme().text)

    def _paint_controls(self, painter: QPainter) -> float:
        """Paints the header's controls, and returns the x at which they begin."""
        colors, buttons = theme(), self.buttons()
        fold = buttons[NodePart.FOLD]
        draw_icon(painter, fold.center(), "chevron-down" if self.is_collapsed else "chevron-up", colors.muted)
        if not (rounds := self._rounds()):
            remark = QRectF(fold.left() - self._remark_width(), 0, self._remark_width(), LOOP_HEAD)
            draw_line(painter, remark, self._remark(), font(11), colors.muted, Qt.AlignmentFlag.AlignHCenter)
            return remark.left()
        before, after = buttons[NodePart.ROUND_BEFORE], buttons[NodePart.ROUND_AFTER]
        picker = before.united(after)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colors.surface)
        painter.drawRoundedRect(picker, 7, 7)
        draw_icon(painter, before.center(), "chevron-left", colors.text if rounds[0] > 1 else colors.border)
        draw_icon(painter, after.center(), "chevron-right", colors.text if rounds[0] < rounds[1] else colors.border)
        draw_line(painter, picker, self._remark(), font(11), colors.text, Qt.AlignmentFlag.AlignHCenter)
        return picker.left()

    def _rounds(self) -> tuple[int, int] | None:
        rounds = self.state.decorations.rounds.get(self.node_id) if self.state.decorations else None
        return rounds if rounds and rounds[1] else None

    def _remark(self) -> str:
        arrangement = self.state.arrangement
        settings = arrangement.settings[self.node_id]
        if (rounds := self._rounds()) and (decorations := self.state.decorations):
            return tr("canvas.loop.round", round=rounds[0], rounds=decorations.planned.get(self.node_id, rounds[1]))
        if self.is_collapsed:
            return tr("inspector.several.nodes", count=len(arrangement.regions.contents(self.node_id)))
        if isinstance(settings.kind, Loop) and settings.config and self.body.width() > 500:
            return tr("canvas.loop.limit", count=settings.kind.round_limit(settings.config, self.state.round_limit))
        return ""

    def _remark_width(self) -> float:
        return QFontMetricsF(font(11)).horizontalAdvance(self._remark()) + 8


def _tag_width(text: str, *, has_icon: bool = False) -> float:
    return QFontMetricsF(font(11, strong=True)).horizontalAdvance(text) + (27 if has_icon else 18)


class NoteItem(NodeItem):
    """A sticky note."""

    def layer(self) -> float:
        return -1

    def part_at(self, point: QPointF) -> NodePart | None:
        return NodePart.GRIP if self.grip_rect().contains(point) else super().part_at(point)

    def paint_body(self, painter: QPainter) -> None:
        colors = theme()
        painter.setPen(self.outline_pen(colors.note_border))
        painter.setBrush(colors.note)
        painter.drawRoundedRect(self.body, 8, 8)
        self.paint_grip(painter, colors.muted)

        text = self.state.summary(self.node_id) or self.state.arrangement.nodes[self.node_id].label
        if not (text or self.state.on_screen):
            return
        wrapping = QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        painter.setFont(font(13))
        painter.setPen(colors.text if text else colors.muted)
        shown = text[:_LONGEST_TEXT] if text else tr("canvas.card.empty_note")
        wrapping.setAlignment(text_start(shown))
        painter.drawText(self.body.adjusted(12, 10, -12, -8), shown, wrapping)
