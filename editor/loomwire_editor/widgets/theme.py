"""The light and dark themes, and which one is on."""

import json
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from loomwire_editor.widgets.direction import mirrored_style_sheet
from loomwire_engine.kinds.base import Family

_THEMES = files("loomwire_resources") / "themes"


class ColorScheme(StrEnum):
    LIGHT = "light"
    DARK = "dark"


@dataclass(frozen=True)
class Theme:
    shade: ColorScheme
    surface: QColor  # panels and cards
    canvas: QColor
    hover: QColor
    line: QColor  # between panels
    border: QColor  # around cards and controls
    grid: QColor
    text: QColor
    muted: QColor
    wire: QColor
    port: QColor
    accent: QColor
    accent_soft: QColor
    on_accent: QColor
    danger: QColor
    warning: QColor
    success: QColor
    bubble: QColor
    on_bubble: QColor
    note: QColor
    note_border: QColor
    families: dict[Family, QColor]

    def tint(self, color: QColor, strength: float = 0.13) -> QColor:
        """An opaque wash of a colour over the surface, as behind a node's icon."""
        pairs = zip(color.toTuple()[:3], self.surface.toTuple()[:3], strict=True)  # type: ignore[index]
        return QColor(*(round(over * strength + under * (1 - strength)) for over, under in pairs))


class _Themes(QObject):
    changed = Signal()
    shade = ColorScheme.LIGHT


themes = _Themes()


def theme() -> Theme:
    """The current theme. Ask when painting, and keep no copy past `themes.changed`."""
    return _load(themes.shade)


@cache
def _load(shade: ColorScheme) -> Theme:
    colors = json.loads((_THEMES / f"{shade}.json").read_bytes())
    families = {Family(name): QColor(color) for name, color in colors.pop("families").items()}
    return Theme(shade, families=families, **{name: QColor(color) for name, color in colors.items()})


def ui_font(pixels: int = 13, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    font.setFamilies(["Inter", font.family()])
    font.setPixelSize(pixels)
    font.setWeight(weight)
    return font


def code_font(pixels: int = 12) -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPixelSize(pixels)
    return font


def apply_theme(app: QApplication, shade: ColorScheme) -> None:
    themes.shade = shade
    colors = theme()
    app.setStyleSheet("")  # going straight from one sheet to another takes Qt six times as long
    app.setStyle("Fusion")
    app.setFont(ui_font())
    app.setPalette(_palette(colors))
    names = {name: color.name() for name, color in vars(colors).items() if isinstance(color, QColor)}
    names |= {"shade": shade.value, "folder": Path(str(_THEMES)).as_posix()}
    sheets = sorted((each for each in _THEMES.iterdir() if each.name.endswith(".qss")), key=lambda each: each.name)
    app.setStyleSheet(
        mirrored_style_sheet("".join(Template(sheet.read_text("utf-8")).substitute(names) for sheet in sheets))
    )
    themes.changed.emit()


def _palette(colors: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colors.surface, colors.surface)
    for roles, color in (
        ((role.Window, role.Base, role.Button), colors.surface),
        ((role.WindowText, role.Text, role.ButtonText), colors.text),
        ((role.AlternateBase,), colors.canvas),
        ((role.PlaceholderText,), colors.muted),
        ((role.Highlight, role.Accent, role.Link), colors.accent),
        ((role.HighlightedText,), colors.on_accent),
        ((role.ToolTipBase,), colors.bubble),
        ((role.ToolTipText,), colors.on_bubble),
    ):
        for each in roles:
            palette.setColor(each, color)
    return palette
