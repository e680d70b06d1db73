"""What can be wrong with the widgets in view. Each function yields a line for every flaw."""

import re
from collections import Counter
from itertools import combinations, pairwise

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QSlider,
    QTabBar,
    QTextEdit,
    QWidget,
)

from loomwire_editor.canvas.picker import Picker
from loomwire_editor.canvas.view import Canvas
from loomwire_editor.forms.text.source_box import SourceBox
from loomwire_editor.value_viewer.json_tree import JsonTree
from loomwire_editor.value_viewer.views import GridView
from loomwire_editor.widgets.basic import ElidedLabel
from loomwire_editor.widgets.direction import mirrored
from loomwire_editor.widgets.focus import laid_out
from loomwire_editor.window.command_palette import CommandPalette

AA_TEXT, AA_SHAPES = 4.5, 3
MARKS = re.compile("[\u2066-\u2069\u200f]")
_CONTROLS = QAbstractButton | QAbstractItemView | QAbstractSpinBox | QComboBox | QLineEdit | QPlainTextEdit | QSlider


def _shown(front, kind=QWidget):
    return [each for each in front.findChildren(QWidget) if isinstance(each, kind) and each.isVisibleTo(front)]


def _name(widget):
    text = widget.text() if isinstance(widget, QLabel | QAbstractButton) else widget.accessibleName()
    return f"{type(widget).__name__} {widget.objectName()} {text[:50]!r} in {type(widget.parent()).__name__}"


def _place(widget, front):
    """As it would be from left to right."""
    return mirrored(QRect(widget.mapTo(front, QPoint()), widget.size()), front.rect())


def _controls(front):
    own = (each for each in _shown(front, _CONTROLS | QTabBar) if each.window() is front)
    whole = QComboBox | QAbstractSpinBox | QLineEdit | QTabBar  # Qt's own parts of these are not controls
    return [each for each in own if not isinstance(each, QHeaderView) and not isinstance(each.parent(), whole)]


def unnamed(front):
    for each in _controls(front):
        if not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text())):
            yield f"no accessible name: {_name(each)}"


def out_of_order(front):
    """Tab goes down a column or on to one further right, and back up to the left only to start again."""
    chain, each = [], front.nextInFocusChain()
    wanted = {each for each in _controls(front) if each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus}
    wanted = {
        each for each in wanted if not isinstance(each.parent(), Picker | CommandPalette)
    }  # these float over the rest
    while each is not front:
        chain += [each] * (each in wanted)
        each = each.nextInFocusChain()
    backs, menus = [], {getattr(row, "last_tab_stop", None) for row in front.findChildren(QWidget)}
    chain = [each for each in chain if each not in menus]  # a row's menu is on its first line, and comes last
    for first, second in pairwise(chain + chain[:1]):
        if front.layoutDirection() not in (first.layoutDirection(), second.layoutDirection()):
            continue  # both are in a part that is not mirrored
        here, there = _place(first, front), _place(second, front)
        above, left = there.bottom() < here.top(), there.right() < here.left()
        in_view = not first.visibleRegion().isEmpty() and not second.visibleRegion().isEmpty()
        if in_view and ((above and there.left() <= here.left()) or (left and there.top() <= here.center().y())):
            backs.append(f"Tab goes back from {_name(first)} to {_name(second)}")
    if len(backs) > 1:
        yield from backs


def contrast(ink, ground):
    def luminance(color):
        parts = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in color.getRgbF()[:3])
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))

    dark, light = sorted((luminance(ink), luminance(ground)))
    return (light + 0.05) / (dark + 0.05)


def faint(front):
    """The colour of each text against the commonest colour that is really painted behind it."""
    picture = front.grab().toImage()
    scale = picture.devicePixelRatio()
    for each in _shown(front, QLabel | QAbstractButton | QLineEdit | QTextEdit):
        rect = each.visibleRegion().boundingRect().translated(each.mapTo(front, QPoint()))
        if each.window() is not front or not each.isEnabled() or rect.isEmpty() or not any(_texts(each)):
            continue
        spots = ((x, y) for x in range(rect.left(), rect.right(), 3) for y in range(rect.top(), rect.bottom(), 3))
        grounds = Counter(picture.pixel(int(x * scale), int(y * scale)) for x, y in spots)
        role = QPalette.ColorRole.Text if isinstance(each, QLineEdit | QTextEdit) else each.foregroundRole()
        if grounds and (ratio := contrast(each.palette().color(role), QColor(grounds.most_common(1)[0][0]))) < AA_TEXT:
            yield f"contrast {ratio:.1f}: {_name(each)}"


def clipped(front, room):
    if front.width() > room[0] or front.height() > room[1]:
        yield f"{front.width()}x{front.height()} does not fit the screen"
    for each in _shown(front, QLabel | QAbstractButton):
        if isinstance(each, ElidedLabel) or isinstance(each.parent(), QLineEdit):
            continue  # the one ends in an ellipsis by design, the other shows only its icon
        if isinstance(each, QLabel) and each.wordWrap():
            short = each.heightForWidth(each.width()) > each.height() + 1
        else:
            short = each.text() and each.sizeHint().width() > each.width() + 1
        if short:
            yield f"clipped: {_name(each)}"
    for area in _shown(front, QScrollArea):
        if area.widget() and area.widget().width() > area.viewport().width():
            yield f"wider than its room: {_name(area.widget())}"
    for holder in filter(QWidget.layout, [front, *_shown(front)]):
        parts = [each for each in holder.children() if isinstance(each, QWidget) and each.isVisible()]
        for first, second in combinations(laid_out(holder.layout(), parts), 2):
            if first.geometry().intersects(second.geometry()):
                yield f"{_name(first)} overlaps {_name(second)}"


def unmirrored(front):
    """For a right-to-left language."""
    if not front.isRightToLeft():
        yield f"not mirrored: {_name(front)}"
    for each in _shown(front):
        if isinstance(each, Canvas | SourceBox | JsonTree | GridView) and each.isRightToLeft():
            yield f"code or a flow is mirrored: {_name(each)}"
        if isinstance(each, QLabel) and each.text() and each.alignment() & Qt.AlignmentFlag.AlignLeft:
            yield f"English would stand at the far end: {_name(each)}"
        if isinstance(each, QLineEdit | QPlainTextEdit) and not each.isReadOnly():
            typed = each.text() if isinstance(each, QLineEdit) else each.toPlainText()
            if MARKS.search(typed):
                yield f"direction marks would be saved: {_name(each)}"


def _texts(widget):
    if isinstance(widget, QLabel | QAbstractButton):
        yield widget.text()
    elif isinstance(widget, QLineEdit | QPlainTextEdit):
        yield widget.placeholderText()
    elif isinstance(widget, QTextEdit):
        yield widget.toPlainText()
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    elif isinstance(widget, QComboBox):
        yield widget.currentText()
    elif isinstance(widget, QHeaderView) and widget.model():
        yield from (widget.model().headerData(place, widget.orientation()) for place in range(widget.count()))
    elif isinstance(widget, QAbstractItemView) and (model := widget.model()):
        yield from (model.index(row, 0).data() for row in range(min(model.rowCount(), 30)))


# These hold English, notes and other languages on purpose.
_FOR_TRANSLATORS = ("source_text", "translation_form", "translation_hints", "concepts", "replacements")


def untranslated(front, data):
    """The pseudo-language is in brackets. A word outside them is a key, a path or in `data`, or is from no catalog."""
    parts = [part for name in _FOR_TRANSLATORS for part in front.findChildren(QWidget, name)]
    for each in _shown(front):
        if any(part.isAncestorOf(each) for part in parts):
            continue
        if each.objectName() in ("english", "sentences", "languages", "all_languages"):
            continue  # a translator reads English there, and the names of languages
        for text in filter(None, (*_texts(each), each.accessibleName(), each.toolTip())):
            outside = re.sub(r"<[^>]*>|\[.*(\]|…)|\w+\.\w+\S*|\w+/\S+", "", str(text), flags=re.DOTALL)
            if words := {word for word in re.findall(r"\b[A-Za-z]{3,}\b", outside) if word.lower() not in data}:
                yield f"untranslated {sorted(words)}: {_name(each)}"
