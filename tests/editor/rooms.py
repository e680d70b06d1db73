"""Measures, in the scenes, the room of each sentence whose control cannot grow."""

import json
import string
import sys
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from PySide6.QtCore import QObject
from PySide6.QtGui import QFontMetrics, QFontMetricsF
from PySide6.QtWidgets import QAbstractButton, QHeaderView, QLabel, QLineEdit, QStyle, QStyleOptionFrame

from loomwire_editor.panels.palette import NodePalette
from loomwire_editor.widgets.basic import ElidedLabel
from loomwire_editor.widgets.theme import ui_font
from loomwire_editor.window.scenes.marking import tagger, untagged, widgets_in
from loomwire_i18n.catalog import entries
from loomwire_i18n.text import names_in
from loomwire_i18n.translating import fit

# In pixels. Wider room comes with the window's width, and is not the control's own.
WIDEST = 270


def write_letters():
    """Comes first, since rooms are measured in these widths."""
    metrics, letters = QFontMetricsF(ui_font(100)), defaultdict(str)
    for letter in f" \u00a0{string.ascii_letters}{string.digits}{string.punctuation}ßæœøłđÆŒØŁ‘’“”„«»…–·":
        letters[f"{metrics.horizontalAdvance(letter) / 100:.2f}"] += letter
    write({"letters": dict(sorted(letters.items()))})


def write_rooms(found, keys, keeping):
    kept = json.loads(fit.ROOMS.read_bytes())["rooms"] if keeping else {}
    rooms = {key: min(room, kept.get(key, room)) for key, room in (kept | found).items() if key in keys}
    write({"rooms": dict(sorted(rooms.items()))})


def write(parts):
    stored = json.loads(fit.ROOMS.read_bytes()) | parts
    fit.ROOMS.write_text(json.dumps(stored, indent=1, ensure_ascii=False) + "\n", "utf-8")
    fit._measures.cache_clear()


class Rooms:
    def __init__(self):
        self.found = {}

    def note(self, text, pixels, metrics):
        """Only for a sentence that is the whole text, in a room that is not made to measure and fits the English."""
        keys, shown = tagger.keys_in(text), untagged(text)
        if not keys or not text.rstrip("…").endswith(tag := tagger.tag_of(keys[0])) or not text.startswith(tag):
            return
        english = entries("en").get(keys[0]) or entries("en")[f"{keys[0]}_other"]
        needed = metrics.horizontalAdvance(shown)
        if pixels <= WIDEST and abs(pixels - needed) > 3:
            # Against the English, so that a heading's capitals count as less room.
            room = round(pixels * fit.width_of(shown if names_in(english) else english) / needed, 1)
            if fit.width_of(fit.at_its_shortest(english)) <= room < self.found.get(keys[0], WIDEST):
                self.found[keys[0]] = room

    @contextmanager
    def watching_painters(self):
        def watched(elide):
            def elided(metrics, text, mode, width, *rest):
                if _cannot_grow(sys._getframe(1)):
                    self.note(text, width, metrics)
                return elide(metrics, text, mode, width, *rest)

            return elided

        with ExitStack() as stack:
            for kind in (QFontMetrics, QFontMetricsF):
                stack.enter_context(patch.object(kind, "elidedText", watched(kind.elidedText)))
            yield

    def measure_widgets(self, tops):
        for widget in (each for each in widgets_in(tops) if each.isVisible()):
            for text, pixels in _rooms_in(widget):
                self.note(text, pixels, widget.fontMetrics())


def _cannot_grow(cutter):
    """Whether a text is being cut for a card, a port or the palette. Tags grow, and other lists can be widened."""
    painter = cutter.f_back
    if cutter.f_code.co_name == "draw_line":
        return painter.f_code.co_name in ("paint_body", "_paint_socket")
    owner = painter.f_locals.get("self") if cutter.f_code.co_name == "write_line" else None
    while isinstance(owner, QObject) and not isinstance(owner, NodePalette):
        owner = QObject.parent(owner)
    return isinstance(owner, NodePalette)


def _rooms_in(widget):
    is_fixed = widget.maximumWidth() <= widget.width()
    if isinstance(widget, QLineEdit):
        widget.initStyleOption(option := QStyleOptionFrame())
        inside = widget.style().subElementRect(QStyle.SubElement.SE_LineEditContents, option, widget)
        yield widget.placeholderText(), inside.width() - 4
    elif isinstance(widget, QHeaderView) and widget.model():
        for place in range(widget.count()):
            text = widget.model().headerData(place, widget.orientation())
            if isinstance(text, str) and widget.sectionResizeMode(place) is QHeaderView.ResizeMode.Fixed:
                spare = widget.sectionSize(place) - widget.sectionSizeHint(place)
                yield text, widget.fontMetrics().horizontalAdvance(text) + spare
    elif is_fixed and isinstance(widget, QAbstractButton | QLabel) and not widget.property("wordWrap"):
        spare = 0 if isinstance(widget, ElidedLabel) else widget.width() - widget.sizeHint().width()
        yield widget.text(), widget.fontMetrics().horizontalAdvance(widget.text()) + spare
