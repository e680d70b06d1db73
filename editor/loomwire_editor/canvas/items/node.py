"""What cards, loops and notes have in common."""

from enum import Enum, auto

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from loomwire_editor.canvas.items.bounded import BoundedItem
from loomwire_editor.canvas.items.flags import draw_flags, draw_uncovered_node, draw_uncovered_port
from loomwire_editor.canvas.items.strokes import draw_badge, draw_line, draw_port, faded, font
from loomwire_editor.canvas.sheet import Sheet
from loomwire_editor.document import geometry
from loomwire_editor.document.edits import Socket
from loomwire_editor.widgets.icons import kind_color
from loomwire_editor.widgets.theme import theme
from loomwire_engine.flow import BODY
from loomwire_engine.validation import Severity

RADIUS = 10
GRIP = 18


class Part(Enum):
    HANDLE = auto()  # what a node is dragged by
    INSIDE = auto()  # the open ground of a loop
    GRIP = auto()
    FOLD = auto()
    BREAKPOINT = auto()
    ROUND_BEFORE = auto()
    ROUND_AFTER = auto()


class NodeItem(BoundedItem):
    def __init__(self, sheet: Sheet, node_id: str) -> None:
        super().__init__()
        self.sheet, self.node_id = sheet, node_id
        self.body = QRectF()

    def follow(self) -> None:
        """Takes its place and size from the plan."""
        plan = self.sheet.plan
        box = plan.boxes[self.node_id]
        if box.size != (self.body.width(), self.body.height()):
            self.resize(*box.size)
        self.setPos(box.x, box.y)
        self.setZValue(self.layer())
        self.setVisible(self.node_id not in plan.hidden)

    def resize(self, width: float, height: float) -> None:
        self.body = QRectF(0, 0, width, height)
        self.setRect(-12, -12, width + 24, height + 34)

    def layer(self) -> float:
        """Wires lie at 0."""
        return 1

    def frame(self) -> QRectF:
        return self.body.translated(self.pos())

    def offset(self, socket: Socket) -> QPointF:
        settings = self.sheet.plan.settings[self.node_id]
        if socket.port is None:
            return QPointF(*geometry.input_offset(settings))
        return QPointF(*geometry.port_offset(settings, socket.port, (self.body.width(), self.body.height())))

    def part_at(self, point: QPointF) -> Part | None:
        return Part.HANDLE if self.body.contains(point) else None

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.sheet.marks and self.sheet.marks.current == self.node_id:
            painter.setPen(QPen(faded(theme().accent, 0.3), 8))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.body.adjusted(-3, -3, 3, 3), RADIUS + 3, RADIUS + 3)
        if (self.node_id, None) in self.sheet.flags.uncovered:
            draw_uncovered_node(painter, self.body, RADIUS)
        self.paint_body(painter)
        for socket in self.sheet.shown_sockets(self.node_id):
            self._paint_socket(painter, socket)
        self._paint_badges(painter)
        inviting = self.sheet.hovered == self.node_id and self.takes_breakpoint
        draw_flags(painter, self.body, self.sheet.flags, self.node_id, inviting=inviting)

    def paint_body(self, painter: QPainter) -> None:
        raise NotImplementedError

    @property
    def is_selected(self) -> bool:
        return self.node_id in self.sheet.selection.nodes

    @property
    def takes_breakpoint(self) -> bool:
        return self.sheet.flags.can_break and not geometry.is_note(self.sheet.plan.settings[self.node_id])

    def outline_pen(self, color: QColor) -> QPen:
        return QPen(theme().accent, 2) if self.is_selected else QPen(color, 1)

    def grip_rect(self) -> QRectF:
        return QRectF(self.body.width() - GRIP, self.body.height() - GRIP, GRIP + 4, GRIP + 4)

    def paint_grip(self, painter: QPainter, color: QColor) -> None:
        if self.is_selected or self.sheet.hovered == self.node_id:
            corner = self.body.bottomRight() - QPointF(5, 5)
            painter.setPen(QPen(color, 1.3, c=Qt.PenCapStyle.RoundCap))
            for length in (4, 9):
                painter.drawLine(corner - QPointF(length, 0), corner - QPointF(0, length))

    def _paint_socket(self, painter: QPainter, socket: Socket) -> None:
        sheet, color = self.sheet, theme().port
        centre = self.offset(socket)
        if socket.port and sheet.is_failure(socket):
            color = theme().danger
            label = QRectF(centre.x() - 52, centre.y() + 4, 45, 14)
            name = sheet.port_name(self.node_id, socket.port)
            draw_line(painter, label, name, font(11), color, Qt.AlignmentFlag.AlignRight)
        elif socket.port == BODY and self.node_id in sheet.plan.loops:
            color = kind_color(sheet.plan.nodes[self.node_id].kind)
            label = QRectF(centre.x() + 8, centre.y() - 21, 48, 14)
            draw_line(painter, label, sheet.port_name(self.node_id, BODY), font(11), color)
        if socket.port and socket in sheet.flags.uncovered:
            draw_uncovered_port(painter, centre)
        draw_port(painter, centre, color, filled=sheet.is_wired(socket))

    def _paint_badges(self, painter: QPainter) -> None:
        corner = self.body.topRight() + QPointF(-3, 1)
        status = self.sheet.marks.statuses.get(self.node_id) if self.sheet.marks else None
        severities = [finding.severity for finding in self.sheet.findings.get(self.node_id, ())]
        # An error was made after the run, and is the newer fact.
        if badge := Severity.ERROR if Severity.ERROR in severities else status or next(iter(severities), None):
            draw_badge(painter, corner, badge)
