"""Mirrors what Qt does not mirror by itself for a right-to-left reader, and keeps code from being mirrored."""

import re
from typing import TypeVar

from PySide6.QtCore import QLocale, QRect, QRectF, Qt
from PySide6.QtGui import QClipboard
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QLabel,
    QLayout,
    QMenu,
    QPlainTextEdit,
    QStyledItemDelegate,
    QTextEdit,
    QWidget,
)

from loomwire_i18n import is_right_to_left
from loomwire_i18n.direction import (
    RIGHT_TO_LEFT_MARK,
    isolated,
    left_to_right,
    needs_marks,
    set_displaying,
    strong_directions,
    without_marks,
)

Rect = TypeVar("Rect", QRect, QRectF)
W = TypeVar("W", bound=QWidget)

_ENOUGH_TO_TELL = 200
_RULE = re.compile(r"([^{}]*)(\{[^{}]*\})")
_SIDE = re.compile(r"\b((?:border|margin|padding)-)(left|right)\b")
_FOUR_SIDES = re.compile(r"\b((?:margin|padding): [^\s;]+) ([^\s;]+) ([^\s;]+) ([^\s;]+);")


def apply_direction() -> None:
    """Follows the present language. Qt would ask its own translations, which it has for few languages."""
    QApplication.setLayoutDirection(reading_direction())
    set_displaying(is_right_to_left())


def reading_direction() -> Qt.LayoutDirection:
    return Qt.LayoutDirection.RightToLeft if is_right_to_left() else Qt.LayoutDirection.LeftToRight


def reading_start() -> Qt.AlignmentFlag:
    """The side on which the reader's lines begin, whatever the direction of the text or the painter."""
    side = Qt.AlignmentFlag.AlignRight if is_right_to_left() else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignAbsolute


def text_start(text: str) -> Qt.AlignmentFlag:
    """The side on which a user's text begins, by its first letter. With no letter, the reader's."""
    if not (directions := strong_directions(text[:_ENOUGH_TO_TELL])):
        return reading_start()
    side = Qt.AlignmentFlag.AlignRight if directions[0] == "R" else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignAbsolute


def align_text(box: QPlainTextEdit | QTextEdit, side: Qt.AlignmentFlag) -> None:
    option = box.document().defaultTextOption()
    if option.alignment() != side:
        option.setAlignment(side)
        box.document().setDefaultTextOption(option)


def mirrored(rect: Rect, within: QRect | QRectF) -> Rect:
    """Where the reader sees a rectangle that was laid out from left to right."""
    if not is_right_to_left():
        return rect
    return rect.translated(round(2 * (within.x() - rect.x()) + within.width() - rect.width()), 0)


def set_margins(around: QLayout | QWidget, start: int, top: int, end: int, bottom: int) -> None:
    """For margins that differ at the two sides."""
    left, right = (end, start) if is_right_to_left() else (start, end)
    around.setContentsMargins(left, top, right, bottom)


def popup_below(menu: QMenu, button: QWidget) -> None:
    """A mirrored menu opens to the left of its point."""
    rect = button.rect()
    menu.popup(button.mapToGlobal(rect.bottomRight() if is_right_to_left() else rect.bottomLeft()))


def mirrored_style_sheet(sheet: str) -> str:
    def mirror(rule: re.Match[str]) -> str:
        if "QPushButton" in rule[1]:  # the one padding that Qt mirrors
            return rule[0]
        body = _SIDE.sub(lambda found: found[1] + ("left" if found[2] == "right" else "right"), rule[2])
        return rule[1] + _FOUR_SIDES.sub(r"\1 \4 \3 \2;", body)

    return _RULE.sub(mirror, sheet) if is_right_to_left() else sheet


def keep_left_to_right(widget: W) -> W:
    """For code, expressions and JSON, even where a line begins with a Hebrew or Arabic text."""
    widget.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    if isinstance(widget, QPlainTextEdit):
        option = widget.document().defaultTextOption()
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        option.setAlignment(Qt.AlignmentFlag.AlignLeft)
        widget.document().setDefaultTextOption(option)
    return widget


def route(*stops: str) -> str:
    """Names with arrows between them, which go the way that a flow does."""
    return left_to_right(" → ".join(map(isolated, stops)))


def dotted(*parts: str | None) -> str:
    """The parts that are not empty, with dots between them, in the order of reading."""
    line = " · ".join(isolated(part) for part in parts if part)
    return RIGHT_TO_LEFT_MARK + line if line and needs_marks() else line


def isolate_cells(view: QAbstractItemView) -> None:
    """Gives each cell its own direction. Qt would move the first slash of a path, or a minus, to the other end."""
    if is_right_to_left():
        view.setItemDelegate(_IsolatingDelegate(view))


class _IsolatingDelegate(QStyledItemDelegate):
    def displayText(self, value: object, locale: QLocale | QLocale.Language) -> str:
        return super().displayText(isolated(value) if isinstance(value, str) else value, locale)


def unmark_copied_text(mode: QClipboard.Mode) -> None:
    """An address or an id that is copied out of a sentence must not take the marks around it along."""
    source, clipboard = QApplication.focusWidget(), QApplication.clipboard()
    if isinstance(source, QLabel):
        selected = source.selectedText()
    elif isinstance(source, QTextEdit) and source.isReadOnly():
        selected = source.textCursor().selectedText()
    else:
        return
    selected = selected.replace("\u2029", "\n")
    if (plain := without_marks(selected)) != selected and clipboard.text(mode) == selected:
        clipboard.setText(plain, mode)
