"""Material Design icons in the theme's colours."""

from functools import cache, lru_cache
from pathlib import Path

import qtawesome
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter

from loomwire_editor.widgets.theme import theme
from loomwire_engine.kinds import KINDS
from loomwire_engine.kinds.base import Kind


def icon(name: str, color: QColor | None = None) -> QIcon:
    return _icon(name, (color or theme().muted).name(), theme().border.name())


@lru_cache(maxsize=1024)
def _icon(name: str, color: str, disabled: str) -> QIcon:
    name = name if name in _font().charmap["mdi6"] else Kind.icon  # a plug-in may name one that the font lacks
    made: QIcon = _font().icon(f"mdi6.{name}", color=color, color_disabled=disabled)
    return made


@cache
def _font() -> qtawesome.IconicFont:
    """Only this one of QtAwesome's dozen fonts, which are slow to load."""
    folder = Path(qtawesome.get_fonts_info()[0])
    font, names = (next(folder.glob(f"materialdesignicons6-*.{suffix}")).name for suffix in ("ttf", "json"))
    return qtawesome.IconicFont(("mdi6", font, names))


def kind_color(kind: str) -> QColor:
    return theme().families[KINDS[kind].family] if kind in KINDS else theme().muted


def paint_kind_tile(painter: QPainter, rect: QRectF, kind: str) -> None:
    """A kind's icon on a rounded wash of its family's colour."""
    color = kind_color(kind)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme().tint(color))
    painter.drawRoundedRect(rect, rect.width() / 4, rect.width() / 4)
    inset = rect.width() * 0.19
    glyph = icon(KINDS[kind].icon if kind in KINDS else "help", color)
    glyph.paint(painter, rect.adjusted(inset, inset, -inset, -inset).toRect())
    painter.restore()
