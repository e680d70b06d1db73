"""Finds where each sentence stands in a scene.

Every sentence that is looked up gets an invisible tag at both ends. So two with the same words are told apart, and one
is still found when it is cut short, wrapped or part of another.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum, auto
from itertools import accumulate
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QPoint, QRect, QRectF, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QMenu,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QTabBar,
    QTabWidget,
    QToolTip,
    QTreeView,
    QWidget,
)

from loomwire_editor.canvas.overlays import Minimap, ZoomBar
from loomwire_editor.widgets.basic import Label
from loomwire_editor.widgets.painted_text import PaintedLine, TextRun, bounds_of, painted_lines
from loomwire_i18n.direction import strong_directions
from loomwire_i18n.text import COUNT, Value, look_up

_DIGITS, _LENGTH = "\u2061\u2062\u2063\u2064", 7  # Unicode's invisible operators, which have no width or direction
_TAG = re.compile(f"[{_DIGITS}]{{{_LENGTH}}}")
_MOST_ROWS = 200


class Tagger:
    """The observer of look-ups."""

    def __init__(self) -> None:
        self.counts: dict[str, int] = {}  # by key, to show another plural form than the scene would
        self._tags: dict[str, str] = {}
        self._keys: dict[str, str] = {}
        self._values: dict[str, dict[str, Value]] = {}
        self.last: dict[str, str] = {}  # by key, with its tags

    def __call__(self, key: str, values: dict[str, Value], sentence: str) -> str:
        if key in self.counts and COUNT in values:
            sentence = look_up(key, values | {COUNT: self.counts[key]}) or sentence
        self._values[key], tag, words = values, self.tag_of(key), sentence.rstrip("…")
        self.last[key] = tag + words + tag + sentence[len(words) :]  # a dialog's title drops its button's dots
        return self.last[key]

    def tag_of(self, key: str) -> str:
        if key not in self._tags:
            number = len(self._tags)
            tag = self._tags[key] = "".join(_DIGITS[number >> 2 * place & 3] for place in range(_LENGTH))
            self._keys[tag] = key
        return self._tags[key]

    def keys_in(self, text: object) -> list[str]:
        return [self._keys[tag] for tag in _TAG.findall(text) if tag in self._keys] if isinstance(text, str) else []

    def reword(self, text: str | None) -> str | None:
        """A sentence that was looked up once and for all, as the catalog has it now."""
        key = next(iter(self.keys_in(text)), None)
        sentence = key and look_up(key, self._values[key])
        return self(key, self._values[key], sentence) if key and sentence else text


tagger = Tagger()


def untagged(text: str) -> str:
    return _TAG.sub("", text)


class Way(IntEnum):
    """How a sentence shows, the plainest first."""

    PAINTED = auto()
    LISTED = auto()  # in a row out of view, or a list that drops down
    TOOLTIP = auto()
    SPOKEN = auto()  # only to a screen reader


class Spot(NamedTuple):
    widget: QWidget
    way: Way
    covers: int  # how many of it and the widgets around it are hidden, until something else is chosen or happens
    part: Any = None  # the row of a view, the tab of a bar, the action of a menu
    text: str = ""

    @property
    def rank(self) -> tuple[bool, int, Way]:
        """The least is the best."""
        return self.way is Way.SPOKEN, self.covers, self.way


def widgets_in(tops: list[QWidget]) -> list[QWidget]:
    return [each for top in tops for each in (top, *top.findChildren(QWidget)) if each.window() is top]


def find_spots(tops: list[QWidget]) -> dict[str, Spot]:
    """The best one for each key."""
    found: dict[str, Spot] = {}
    for widget in widgets_in(tops):
        is_hidden = not widget.isVisible()
        for way, text, part in _texts(widget, is_hidden):
            for key in tagger.keys_in(text):
                spot = Spot(widget, way, _covers(widget), part, text)
                if key not in found or spot.rank < found[key].rank:
                    found[key] = spot
    return found


def _covers(widget: QWidget) -> int:
    parent = widget.parentWidget()
    return 0 if widget.isVisible() or parent is None else widget.isHidden() + _covers(parent)


def _texts(widget: QWidget, is_hidden: bool) -> Iterator[tuple[Way, Any, Any]]:
    if is_hidden:
        yield from ((Way.PAINTED, widget.property(name), None) for name in ("text", "placeholderText"))
    else:
        lines = (line for line in painted_lines(widget) if widget.rect().contains(line.rect.center().toPoint()))
        yield from ((Way.PAINTED, line.text, None) for line in lines)
    if isinstance(widget, QComboBox):
        yield from ((Way.LISTED, widget.itemText(row), row) for row in range(widget.count()))
    elif isinstance(widget, QPushButton) and widget.menu():
        yield from ((Way.LISTED, action.text(), action) for action in widget.menu().actions())
    elif isinstance(widget, QTabBar):
        yield from ((Way.TOOLTIP, widget.tabToolTip(tab), tab) for tab in range(widget.count()))
    elif isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView) and not is_hidden:
        for index in _cells(widget, widget.rootIndex()):
            yield Way.LISTED, index.data(), index
            yield Way.TOOLTIP, index.data(Qt.ItemDataRole.ToolTipRole), index
            yield Way.SPOKEN, index.data(Qt.ItemDataRole.AccessibleTextRole), index
    yield Way.TOOLTIP, widget.toolTip(), None
    yield from ((Way.SPOKEN, text, None) for text in (widget.accessibleName(), widget.accessibleDescription()))


def _cells(view: QAbstractItemView, parent: QModelIndex) -> Iterator[QModelIndex]:
    model = view.model()
    for row in range(min(model.rowCount(parent), _MOST_ROWS) if model else 0):
        cell = first = model.index(row, 0, parent)
        while cell.isValid():
            yield cell
            cell = cell.siblingAtColumn(cell.column() + 1)
        if isinstance(view, QTreeView) and view.isExpanded(first):
            yield from _cells(view, first)


def retype(key: str, spot: Spot) -> bool:
    """Puts the catalog's sentence into the label or the button that has the former one, if it is that simple."""
    widget, old = spot.widget, tagger.last.get(key, "")
    if spot.way is not Way.PAINTED or not isinstance(widget, Label | QAbstractButton) or old not in widget.text():
        return False
    new = tagger.reword(old) or ""
    widget.setText(widget.text().replace(old, new if isinstance(widget, Label) else new.replace("&", "&&")))
    top = widget.window()
    top.resize(top.width(), max(top.height(), top.heightForWidth(top.width()) if top.parentWidget() else 0))
    return True


def uncover(spot: Spot) -> None:
    """Shows its widget, on whichever page it is."""
    widget: QWidget | None = spot.widget
    while widget:
        parent = widget.parentWidget()
        if isinstance(parent, QStackedWidget):
            tabs = parent.parentWidget()
            (tabs if isinstance(tabs, QTabWidget) else parent).setCurrentWidget(widget)
        widget.show()
        widget = None if widget.isWindow() else parent


@contextmanager
def nothing_over(spot: Spot, marks: list[QRectF]) -> Iterator[None]:
    """Hides, for a while, what floats over a sentence on the canvas."""
    top = spot.widget.window()
    over = [
        each
        for each in (*top.findChildren(Minimap), *top.findChildren(ZoomBar))
        if each.isVisible()
        and not each.isAncestorOf(spot.widget)
        and any(mark.intersects(QRect(each.mapToGlobal(QPoint()), each.size())) for mark in marks)
    ]
    for each in over:
        each.hide()
    try:
        yield
    finally:
        for each in over:
            each.show()


def scroll_to(spot: Spot) -> None:
    area = spot.widget.parentWidget()
    while area:
        if isinstance(area, QScrollArea) and (inside := area.widget()) and inside.isAncestorOf(spot.widget):
            area.ensureWidgetVisible(spot.widget, 0, 150)
        area = area.parentWidget()
    if isinstance(spot.widget, QAbstractItemView) and spot.part is not None:
        spot.widget.scrollTo(spot.part)


def pop_up(spot: Spot) -> None:
    """Opens the list, the menu or the tooltip that the sentence is in."""
    widget, below = spot.widget, spot.widget.mapToGlobal(area_of(spot).bottomLeft())
    if spot.way is Way.TOOLTIP:
        QToolTip.showText(below - QPoint(0, 12), spot.text, widget)
    elif spot.way is Way.LISTED and isinstance(widget, QComboBox):
        widget.showPopup()
        widget.view().scrollTo(widget.model().index(spot.part, 0))
    elif spot.way is Way.LISTED and isinstance(widget, QPushButton):
        menu: QMenu = widget.menu()
        menu.popup(below)


def area_of(spot: Spot) -> QRect:
    """Of the control or the row, in the widget's coordinates."""
    widget = spot.widget
    if isinstance(widget, QAbstractItemView) and spot.part is not None:
        return widget.visualRect(spot.part).translated(widget.viewport().pos())
    if isinstance(widget, QTabBar) and spot.part is not None:
        return widget.tabRect(spot.part)
    return widget.rect()


def marks_of(key: str, widgets: list[QWidget]) -> list[QRectF]:
    """A rectangle on the screen for each line of the sentence, in the first of the widgets that has it in view."""
    tag = tagger.tag_of(key)
    for widget in widgets:
        seen = QRectF(widget.visibleRegion().boundingRect())
        rects = [] if seen.isEmpty() else _between_tags(painted_lines(widget), tag, widget)
        if shown := [each & seen for each in rects if each.intersects(seen)]:
            return [each.translated(widget.mapToGlobal(QPoint())) for each in shown]
    return []


def _between_tags(lines: list[PaintedLine], tag: str, widget: QWidget) -> list[QRectF]:
    """Those of its first showing. With no second tag below the first, it is cut short on its line."""
    counts = [_TAG.findall(line.text).count(tag) for line in lines]
    tagged = [place for place, count in enumerate(counts) if count]
    if not tagged:
        return []
    first = last = tagged[0]
    if counts[first] == 1 and tagged[1:] and not lines[first].text.endswith("…"):
        last = tagged[1]
    rects = []
    for place in range(first, last + 1):
        runs = lines[place].runs
        if "R" not in strong_directions(lines[place].text) and not isinstance(widget, QAbstractButton):
            lengths = list(accumulate(len(run.text) for run in runs))  # a change of font may part a tag
            ends = [bisect(lengths, found.start()) for found in _TAG.finditer(lines[place].text) if found[0] == tag]
            start = ends.pop(0) if place == first and ends else 0
            runs = runs[start : ends[0] + 1 if ends else None]
        rects.append(_inked(runs))
    return rects


def _inked(runs: list[TextRun]) -> QRectF:
    return bounds_of([run for run in runs if untagged(run.text).strip()] or runs)
