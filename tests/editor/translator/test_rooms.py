"""`rooms.json` against the real controls. If these fail, run `python -m tests.editor.survey`."""

import pytest
from PySide6.QtGui import QFontMetricsF

from loomwire_editor.widgets.theme import ui_font
from loomwire_editor.window.scenes import designing
from loomwire_editor.window.scenes.driver import Driver
from loomwire_editor.window.scenes.marking import find_spots, tagger
from loomwire_i18n.catalog import entries
from loomwire_i18n.text import observe_lookups
from loomwire_i18n.translating.fit import room_of, width_of
from tests.editor.rooms import Rooms

FONTS_DIFFER = 0.25


def test_the_recorded_rooms_are_those_of_the_window(visit, tmp_path):
    user, measured = visit(size=(1280, 720)), Rooms()
    observe_lookups(tagger)
    try:
        next(Driver(user.window, tmp_path).walk(designing.drawing))
        with measured.watching_painters():
            find_spots([user.window])
        measured.measure_widgets([user.window])
    finally:
        observe_lookups(None)
    recorded = {key: room_of(key) for key in measured.found}
    assert len(recorded) > 8
    assert [key for key, room in recorded.items() if room is None] == []
    # A sentence may have less room in another scene, but most have their least here.
    assert all(room < measured.found[key] * (1 + FONTS_DIFFER) for key, room in recorded.items())
    assert sum(room > measured.found[key] * (1 - FONTS_DIFFER) for key, room in recorded.items()) > len(recorded) / 2


@pytest.mark.parametrize("language", ["de", "pl"])
def test_a_width_from_the_table_is_near_the_real_one(qapp, language):
    text = entries(language)["translator.point.help"]
    assert width_of(text) == pytest.approx(QFontMetricsF(ui_font(100)).horizontalAdvance(text) / 100, FONTS_DIFFER)
