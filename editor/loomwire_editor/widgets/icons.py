"""Material Design icons in the theme's colours, and the tiles that show a kind's icon."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import qtawesome
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from loomwire_editor.widgets.theme import theme
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Kind
from loomwire_i18n import is_right_to_left

Tone = Literal["muted", "accent", "success", "warning", "danger"]
Glyph = tuple[str, Tone]  # an icon's name, and its colour


# These point along the line of reading. Play and the debugger's steps go with the flow, which is not mirrored.
_OPPOSITES = {"undo": "redo"} | {f"{each}-left": f"{each}-right" for each in ("arrow", "chevron", "subdirectory-arrow")}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


def icon(name: str, color: QColor | None = None, *, mirrors: bool = True) -> QIcon:
    if name in _OPPOSITES and mirrors and is_right_to_left():
        name = _OPPOSITES[name]
    return _icon(name, (color or theme().muted).name(), theme().border.name())


@lru_cache(maxsize=1024)
def _icon(name: str, color: str, disabled: str) -> QIcon:
    name = name if name in _font().charmap["mdi6"] else Kind.icon  # a plug-in may name one that the font lacks
    made: QIcon = _font().icon(f"mdi6.{name}", color=color, color_disabled=disabled)
    return made


@cache
def _font() -> qtawesome.IconicFont:
    """Loads the one icon font in use. QtAwesome's dozen others are slow to load."""
    folder = Path(qtawesome.get_fonts_info()[0])
    font, names = (next(folder.glob(f"materialdesignicons6-*.{suffix}")).name for suffix in ("ttf", "json"))
    return qtawesome.IconicFont(("mdi6", font, names))


def kind_color(kind: str) -> QColor:
    return theme().families[KINDS[kind].family] if kind in KINDS else theme().muted


def paint_kind_tile(painter: QPainter, rect: QRectF, kind: str, *, greyed: bool = False) -> None:
    """A kind's icon on a rounded wash of its family's colour."""
    color = theme().muted if greyed else kind_color(kind)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme().tint(color))
    painter.drawRoundedRect(rect, rect.width() / 4, rect.width() / 4)
    inset = rect.width() * 0.19
    glyph = icon(KINDS[kind].icon if kind in KINDS else "help", color, mirrors=False)
    glyph.paint(painter, rect.adjusted(inset, inset, -inset, -inset).toRect())
    painter.restore()


# Icons that name their colour, so that what holds one can outlive a change of theme.


def tone_color(tone: Tone) -> QColor:
    color: QColor = getattr(theme(), tone)
    return color


def glyph_icon(glyph: Glyph) -> QIcon:
    return icon(glyph[0], tone_color(glyph[1]))


# The square icon that heads a page about a node or a flow.


class IconTile(QWidget):
    """A kind's tile, or a grey one with any icon."""

    def __init__(self, *, kind: str = "", icon_name: str | None = None) -> None:
        super().__init__()
        self._kind, self._icon_name = kind, icon_name
        self.setFixedSize(34, 34)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._icon_name is None:
                paint_kind_tile(painter, QRectF(self.rect()), self._kind)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme().hover)
            painter.drawRoundedRect(self.rect(), 8.5, 8.5)
            icon(self._icon_name).paint(painter, self.rect().adjusted(7, 7, -7, -7))
