"""Every view and dialog, on a small screen."""

import getpass
import re
from calendar import month_abbr

import pytest
from PySide6.QtWidgets import QLabel, QLineEdit, QVBoxLayout, QWidget

from loomwire_editor.preferences import Key, Preferences
from loomwire_editor.widgets.theme import ColorScheme, apply_theme, theme
from loomwire_engine.flow import dump_flow
from loomwire_engine.store.statuses import Right
from loomwire_i18n import PSEUDO_LANGUAGE, PSEUDO_RTL_LANGUAGE, is_right_to_left
from tests.editor.tour import FLOWS, tour
from tests.editor.window import flaws

ROOM = (1280, 720)
ENDED_ISOLATE = re.compile("(\u2066|\u2068).{1,200}\u2069".encode() + rb"|\\u2069")
# What reads the same in every language, or is worded by Qt and Babel, which know no pseudo-language.
NAMES = " ".join(
    ["Loomwire English Nederlands Ctrl Shift Alt Del Ins Return default local item loop UTC GET", *Right, *month_abbr]
)
NAMES += " GitHub Google Sheets Slack Telegram https postMessage channel text"  # of services, and their own words
NAMES += " INBOX HOST PORT office def main rows len SELECT WHERE orders"  # in addresses, and in examples of code
NAMES += " JSON now"  # a format, and a variable that every flow has


def sweep(user, folder, check):
    found = {}
    for stop in tour(user, folder):
        for flaw in check(user.dialog or user.window):
            found.setdefault(flaw, stop)
    assert not found, "\n".join(f"{stop}: {flaw}" for flaw, stop in found.items())


@pytest.mark.parametrize(("shade", "language"), [(ColorScheme.LIGHT, "en"), (ColorScheme.DARK, PSEUDO_RTL_LANGUAGE)])
def test_every_control_is_named_in_order_legible_and_whole(visit, tmp_path, monkeypatch, shade, language):
    def check(front):
        yield from (*flaws.unnamed(front), *flaws.out_of_order(front), *flaws.faint(front), *flaws.clipped(front, ROOM))
        yield from flaws.unmirrored(front) if is_right_to_left() else ()

    monkeypatch.setenv("LOOMWIRE_LANG", language)
    Preferences().set(Key.SHADE, shade)
    sweep(visit(size=ROOM), tmp_path, check)
    kept = [file for file in tmp_path.rglob("*") if file.is_file()]  # flows, their tests and the store
    assert [file for file in kept if ENDED_ISOLATE.search(file.read_bytes()) or flaws.MARKS.search(file.name)] == []


def test_in_the_pseudo_language_no_text_is_untranslated_or_clipped(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("LOOMWIRE_LANG", PSEUDO_LANGUAGE)
    own = " ".join(
        [NAMES, getpass.getuser(), str(tmp_path), *FLOWS, *(dump_flow(each).decode() for each in FLOWS.values())]
    )
    data = set(re.findall("[a-z]+", own.lower()))
    sweep(visit(size=ROOM), tmp_path, lambda front: [*flaws.untranslated(front, data), *flaws.clipped(front, ROOM)])


@pytest.mark.parametrize("shade", ColorScheme)
def test_the_colours_that_are_painted_by_hand_have_contrast(qapp, shade):
    apply_theme(qapp, shade)
    colors = theme()
    grounds = ("surface", "canvas", "hover", "accent_soft")
    texts = [(ink, ground) for ink in ("text", "muted", "accent", "danger", "warning", "success") for ground in grounds]
    texts += [("on_accent", "accent"), ("on_bubble", "bubble"), ("text", "note"), ("surface", "warning")]
    ratios = {pair: flaws.contrast(*(getattr(colors, name) for name in pair)) for pair in texts}
    assert {pair for pair, ratio in ratios.items() if ratio < flaws.AA_TEXT} == set()
    shapes = [(colors.wire, colors.canvas), *((each, colors.tint(each)) for each in colors.families.values())]
    assert [ink.name() for ink, ground in shapes if flaws.contrast(ink, ground) < flaws.AA_SHAPES] == []


def test_each_check_finds_its_flaw(qtbot):
    qtbot.addWidget(front := QWidget())
    column, boxes = QVBoxLayout(front), [QLineEdit(), QLineEdit(), QLineEdit()]
    label = QLabel("Plain words", styleSheet="color: #ddd; background: white", maximumWidth=20)
    for each in (label, *boxes):
        column.addWidget(each)
    QWidget.setTabOrder(boxes[2], boxes[1])
    front.show()
    found = flaws.unnamed(front), flaws.out_of_order(front), flaws.faint(front), flaws.clipped(front, ROOM)
    assert [len(list(each)) for each in (*found, flaws.untranslated(front, set()))] == [3, 2, 1, 1, 1]
    boxes[0].setText("\u2068a\u2069")
    assert len(list(flaws.unmirrored(front))) == 3
