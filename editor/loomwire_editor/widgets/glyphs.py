"""Icons that name their colour, so that what holds one can outlive a change of theme."""

from typing import Literal

from PySide6.QtGui import QColor, QIcon

from loomwire_editor.widgets.icons import icon
from loomwire_editor.widgets.theme import theme

Tone = Literal["muted", "accent", "success", "warning", "danger"]
Glyph = tuple[str, Tone]  # an icon's name, and its colour


def tone_color(tone: Tone) -> QColor:
    color: QColor = getattr(theme(), tone)
    return color


def glyph_icon(glyph: Glyph) -> QIcon:
    return icon(glyph[0], tone_color(glyph[1]))
